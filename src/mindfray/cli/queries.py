"""The words that the terminal answers itself, and doesn't pass on to the fight."""

from collections.abc import Callable
from typing import NamedTuple

from mindfray.core.errors import NotAllowed, listed
from mindfray.fight.fight import Fight
from mindfray.fight.language.words import clean
from mindfray.fight.views.viewer import Viewer


class Query(NamedTuple):
    usage: str
    meaning: str


QUERIES = {
    "status": Query("", "Everyone's tracks, defences and turn"),
    "moves": Query("", "Some moves, with their chances to hit and their damage"),
    "odds": Query("", "Who will win from here"),
    "advise": Query("", "The moves, ranked by the chance of winning"),
    "playbook": Query("", "How each expert fights"),
    "log": Query("[N]", "The latest entries"),
    "post": Query("[discord|bbcode] [brief]", "What is new, for a forum or a chat"),
    "sheet": Query("[NAME]", "Traits and derived figures"),
    "rules": Query("", "The system's moves and switches"),
    "import": Query(
        "FILE [SIDE] [hidden]", "Bring in a character file's fighters, or their newer sheets"
    ),
    "carry": Query("[CAMPAIGN]", "What would carry over into the campaign"),
    "keep": Query("[CAMPAIGN] [replace]", "Keep the party as they stand"),
    "help": Query("[WORD]", ""),
}
_FOR_PLAYERS = ("status", "moves", "log", "rules", "help")


def answer(fight: Fight, viewer: Viewer, line: str, do: Callable[[str], None]) -> bool:
    """Answer the line if it is a query, and say whether it was. `do` gives a GM's command."""
    word = clean(line).partition(" ")[0]
    rest = line.strip().removeprefix(word).strip()  # A path keeps its spaces as they were typed.
    query = "help" if word == "?" else word.casefold()
    if query not in QUERIES:
        return False
    if query in ("carry", "keep") and _is_the_systems(fight, query):
        return False
    if any(word == card.name for card in fight.view_as(viewer, entries=1).fighters):
        return False
    if not (viewer.is_gm or query in _FOR_PLAYERS):
        raise NotAllowed(
            f"Only the GM can use '{query}'. A player has {listed(_FOR_PLAYERS, 'and')}."
        )
    from mindfray.cli.answers import Answers

    getattr(Answers(fight, viewer, QUERIES, do), f"to_{query}")(rest)
    return True


def _is_the_systems(fight: Fight, word: str) -> bool:
    """A plug-in may have had the word first, for a move or for an answer."""
    verbs = (each for verb in fight.encounter.system.verbs for each in (verb.word, *verb.aliases))
    answers = (fight.question.purpose, *fight.question.options) if fight.question else ()
    return word in (*verbs, *answers)
