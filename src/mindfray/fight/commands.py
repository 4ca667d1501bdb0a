"""Decide what a line means for the log: an answer, an action, a GM's command, or a move through history."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mindfray.core.errors import CommandError, IllegalMove, MalformedCommand, NotAllowed
from mindfray.core.moves import slots
from mindfray.fight import gm
from mindfray.fight.draft import Draft
from mindfray.fight.forms import read_value
from mindfray.fight.parse import ANY_ROLL, read_order, take_presets
from mindfray.fight.recorder import Script
from mindfray.fight.records import Entry
from mindfray.fight.store import Store
from mindfray.fight.visibility import Sight
from mindfray.fight.words import Words


class Change(NamedTuple):
    """The log becomes its first `kept` entries and then the draft's."""

    kept: int
    draft: Draft
    notice: str = ""


@dataclass(frozen=True)
class Log:
    """A fight's entries at one revision."""

    store: Store
    fight: str
    length: int
    last: Entry
    draft_after: Callable[[Entry], Draft]

    def entries(self, start: int, stop: int | None) -> list[Entry]:
        return self.store.entries(self.fight, start, stop)

    def draft_at(self, length: int) -> Draft:
        return self.draft_after(self.entries(length - 1, length)[0])

    def interpret(self, line: str, player: str | None) -> Change:
        draft = self.draft_after(self.last)
        word, _, rest = line.partition(" ")
        verbs = draft.context().verbs
        is_a_name = word in draft.context().names and rest.partition(" ")[0] in verbs
        command = word.casefold() if word.casefold() in gm.COMMANDS.keys() - verbs.keys() and not is_a_name else None
        if command and player:
            raise NotAllowed(f"Only the GM can use '{command}'.")
        if command in ("undo", "redo", "reroll", "cancel", "go"):
            Words(rest).finish()
        match command:
            case "undo" | "cancel":
                return self._undo(cancelling=command == "cancel")
            case "redo":
                return self._redo()
            case "amend" | "reroll":
                return self._repeat(rest, reroll=command == "reroll")
            case None | "go" if self.last.question:
                return self._answer(draft, "" if command else line, player)
        undone = [answer for entry in self.entries(self.length, None) for answer in entry.answers]
        draft.keep(answer for answer in undone if answer.dice)
        notice = ""
        if command and command != "go":
            draft.run("gm", f"{command} {rest}".rstrip(), Script())
            notice = self._carry_pause(draft, command)
        elif line:
            draft.run("action", draft.by_tactic(draft.up_next()) if command else line, Script(player=player))
        else:
            raise MalformedCommand("Type a move, or 'help'.")
        draft.go_on()
        draft.check_spare()
        return Change(self.length, draft, notice)

    def _carry_pause(self, draft: Draft, command: str) -> str:
        """The GM may step in while an action waits. It is then replayed on what the GM changed.

        The paused entry stays in the log, unseen, so that undoing the GM's command brings it back.
        Returns anything that the GM should be told.
        """
        if not self.last.question:
            return ""
        if draft.paused or (command in ("end", "scene") and self.last.kind != "clock"):
            raise IllegalMove(f"First answer this, or type 'cancel'. {self.last.question.prompt}")
        if self.last.kind == "clock" and (command in ("end", "scene") or draft.position.decided):
            return ""
        try:
            draft.resume(self.last, None)
        except CommandError:
            return f"This can no longer be done, so it is dropped: {self.last.command}"
        return ""

    def _answer(self, draft: Draft, line: str, player: str | None) -> Change:
        question = self.last.question
        assert question
        if not Sight(draft.position, draft.table, gm=player is None, player=player).may_answer(question):
            raise NotAllowed("The fight is waiting for someone else's answer.")
        # People often repeat the question's word: "damage=3", "defend dodge".
        for lead in (f"{question.fighter}.", f"{question.fighter} ", f"{question.purpose}=", f"{question.purpose} "):
            if line.casefold().startswith(lead.casefold()):
                line = line[len(lead) :].lstrip()
        try:
            draft.resume(self.last, line.removeprefix(f"{ANY_ROLL} "))
        except MalformedCommand as error:
            way_out = "" if player else " (or 'cancel')"
            raise MalformedCommand(f"{error} Waiting for this{way_out}: {question.prompt}") from None
        draft.go_on()
        return Change(self.length - 1, draft)

    def _undo(self, cancelling: bool) -> Change:
        if cancelling and not self.last.question:
            raise IllegalMove("Nothing is waiting for an answer. 'undo' takes back the last command.")
        start = self.store.command_before(self.fight, self.length)
        if self.last.question and not cancelling and start > 2 and self.entries(start - 2, start - 1)[0].question:
            start -= 1  # The GM stepped in while this waited, and that is the command to take back.
        if start == 0:
            raise IllegalMove("There is nothing to undo.")
        before, undone = self.entries(start - 1, start + 1)
        return Change(start, self.draft_after(before), f"Undone: {undone.command[:200]}")

    def _redo(self) -> Change:
        undone = self.entries(self.length, None)
        if not undone:
            raise IllegalMove("There is nothing to redo.")
        count = next((place for place, entry in enumerate(undone) if place and not entry.follows), len(undone))
        draft = self.draft_after(undone[count - 1])
        return Change(self.length + count, draft, f"Redone: {undone[0].command[:200]}")

    def _repeat(self, changes: str, reroll: bool) -> Change:
        """Run the last command again: amended with its dice kept, or as it was with new ones."""
        if not (changes or reroll):
            raise MalformedCommand("Say what to change, as in 'amend stunt 2' or 'amend damage=3'.")
        start = self.store.command_before(self.fight, self.length)
        old = self.entries(start, self.length)
        draft = self.draft_at(max(start, 1))
        answers = [answer for entry in old for answer in (*entry.kept, *entry.answers)]
        if reroll and not any(answer.dice for answer in answers):
            raise IllegalMove("The last command rolled no dice.")
        if reroll:
            # Dice are picked by how many questions came before, so skip past the ones that were seen.
            draft.table = draft.table.but(answered=_past(draft.table.answered, old))
        else:
            draft.keep(answers)
        preface = "The GM rerolled this." if reroll else f"The GM amended this: {changes}"
        if old[0].kind == "action":
            draft.run("action", _amended(draft, old[0], changes), Script(), preface=preface)
        else:
            presets = take_presets(self.draft_after(self.last).context(), Words(changes))
            if start:
                draft.run("gm", old[0].command, Script(presets=presets), preface=preface)
            else:
                draft.spare = presets
        draft.go_on()
        draft.check_spare()
        return Change(max(start, 1), draft)


def _past(answered: dict[str, int], entries: list[Entry]) -> dict[str, int]:
    rolls = (answer.key.rpartition("/") for entry in entries for answer in entry.answers if answer.dice)
    return {**answered, **{tally: int(count) for tally, _, count in rolls}}


def _amended(draft: Draft, entry: Entry, changes: str) -> str:
    """The entry's command with these changes. Changes that begin with the actor's name are a whole new line."""
    context = draft.context()
    order = read_order(context, entry.command)
    words = Words(changes)
    if order.actor and words.whole_name([order.actor]) and not words.peek().key.startswith("."):
        return changes
    rolled = {answer.purpose for answer in entry.answers if answer.dice}
    granted = [answer for answer in entry.answers if answer.origin == "chosen"]
    retyped = {word.key.rpartition(".")[2] for word in Words(changes).rest()}
    for clause in order.clauses:
        # Typed dice are kept as answers instead, which copes with a pool that has changed.
        dropped = {*rolled, *retyped, *([ANY_ROLL] if rolled else [])}
        clause.presets = [preset for preset in clause.presets if preset.purpose not in dropped]
        for name, slot in slots(clause.move).items():
            wanted = entry.player and getattr(clause.move, name) != getattr(clause.verb.move, name)
            answer = next((each for each in granted if each.purpose == name), None)
            if answer and (wanted or name in clause.waits):
                granted.remove(answer)
                clause.move = clause.move._replace(**{name: read_value(slot, answer.text)})
                clause.waits = [each for each in clause.waits if each != name]
    return read_order(context, order.spell(draft.system), changes).spell(draft.system)
