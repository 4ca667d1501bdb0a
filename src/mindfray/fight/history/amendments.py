"""What an earlier command becomes when the GM amends it or has it rolled again."""

from mindfray.core.moves import slots
from mindfray.fight.history.pending import Pending
from mindfray.fight.language.forms import as_ruled, read_value
from mindfray.fight.language.parse import ANY_ROLL, read_sentence
from mindfray.fight.language.story import split_story, with_story
from mindfray.fight.language.words import Words
from mindfray.fight.views.viewer import GM
from mindfray.store.records import Entry


def past_rolls(answered: dict[str, int], entries: list[Entry]) -> dict[str, int]:
    """Dice are picked by how many questions came before, so these counts skip what was seen."""
    rolls = (
        answer.key.rpartition("/") for entry in entries for answer in entry.answers if answer.dice
    )
    return {**answered, **{tally: int(count) for tally, _, count in rolls}}


def amended(pending: Pending, entry: Entry, changes: str) -> str:
    """The entry's command with these changes, or a new line if they begin with the actor's name."""
    context = pending.context(GM)
    sentence = read_sentence(context, entry.command)
    changes, retold = split_story(context, changes)
    sentence.story = retold or sentence.story
    words = Words(changes)
    names_actor = sentence.actor and words.whole_name([sentence.actor])
    if names_actor and not words.peek().key.startswith("."):
        return with_story(changes, sentence.story)
    rolled = {answer.purpose for answer in entry.answers if answer.dice}
    granted = [answer for answer in entry.answers if answer.origin == "chosen"]
    retyped = {word.key.rpartition(".")[2] for word in Words(changes).rest()}
    for clause in sentence.clauses:
        # Typed dice are kept as answers instead, which copes with a pool that has changed.
        dropped = {*rolled, *retyped, *([ANY_ROLL] if rolled else [])}
        clause.presets = [preset for preset in clause.presets if preset.purpose not in dropped]
        for name, slot in slots(clause.move).items():
            wanted = entry.player and getattr(clause.move, name) != getattr(clause.verb.move, name)
            answer = next(
                (each for each in granted if each.key.startswith(f"{sentence.actor}/{name}/")), None
            )
            if answer and (wanted or name in clause.waits):
                granted.remove(answer)
                clause.move = as_ruled(clause.move, slot, read_value(slot, answer.text))
                clause.waits = [each for each in clause.waits if each != name]
    return read_sentence(context, sentence.spell(pending.system), changes).spell(pending.system)
