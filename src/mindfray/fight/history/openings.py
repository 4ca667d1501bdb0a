"""What the opening of a line makes it: one of the GM's commands, or narration alone."""

from mindfray.core.errors import NotAllowed
from mindfray.fight.history import gm
from mindfray.fight.language.context import Context
from mindfray.fight.language.story import SAY, split_story
from mindfray.fight.language.words import Words
from mindfray.fight.views.viewer import Viewer
from mindfray.referee.notation import quoted
from mindfray.store.records import Question


def command_in(
    context: Context, line: str, viewer: Viewer, question: Question | None
) -> tuple[str | None, str]:
    """The command and the rest of the line. None for a move or an answer."""
    if command := _gm_command(context, line, question):
        return command, line.partition(" ")[2]
    told = _narration_alone(context, line, viewer, question)
    return (SAY, told) if told else (None, line)


def _narration_alone(context: Context, line: str, viewer: Viewer, question: Question | None) -> str:
    """What `say` is given for `NAME say TEXT`, which is no move."""
    before, story = split_story(context, line)
    if not story:
        return ""
    words = Words(before)
    # While a question is open, what is only the start of a name is likelier to be its answer.
    is_a_word = question or any(word.startswith(before.casefold()) for word in context.verbs)
    named = words.whole_name(context.names)
    if not (named or is_a_word) and len(words.rest()) == 1:
        named = words.name(context.names)
    if not named or words:
        return ""
    if not (viewer.is_gm or named == viewer.fighter):
        raise NotAllowed(f"You can speak only for {viewer.fighter}.")
    return f"@{quoted(named)} {story}" if viewer.is_gm else story


def _gm_command(context: Context, line: str, question: Question | None) -> str | None:
    """The GM's command that begins the line, unless that word is a verb, a name or an answer."""
    word, _, rest = line.partition(" ")
    command = word.casefold()
    if command not in gm.COMMANDS or command in context.verbs:
        return None
    if question and command == question.purpose and gm.COMMANDS[command].gives_way:
        return None
    could_act = gm.COMMANDS[command].gives_way or rest.partition(" ")[0] in context.verbs
    return None if word in context.names and could_act else command
