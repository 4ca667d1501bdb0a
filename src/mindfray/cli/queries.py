"""The words that the terminal answers itself, and doesn't pass on to the fight."""

from collections.abc import Callable
from typing import NamedTuple

from mindfray.fight.fight import Fight
from mindfray.fight.language.words import clean


class Query(NamedTuple):
    usage: str
    meaning: str


QUERIES = {
    "status": Query("", "Everyone's tracks, defences and turn"),
    "moves": Query("", "Some moves, with their chances to hit and their damage"),
    "odds": Query("", "Who will win from here"),
    "advise": Query("", "The moves, ranked by the chance of winning"),
    "log": Query("[N]", "The latest entries"),
    "post": Query("[discord|bbcode]", "What is new, for a forum or a chat"),
    "sheet": Query("[NAME]", "Traits and derived figures"),
    "rules": Query("", "The system's moves and switches"),
    "import": Query("FILE [SIDE] [hidden]", "Bring in the fighters of a character file"),
    "help": Query("[WORD]", ""),
}


def answer(fight: Fight, line: str, do: Callable[[str], None]) -> bool:
    """Answer the line if it is a query, and say whether it was. `do` gives a GM's command."""
    word = clean(line).partition(" ")[0]
    rest = line.strip().removeprefix(word).strip()  # A path keeps its spaces as they were typed.
    query = "help" if word == "?" else word.casefold()
    is_a_name = any(word == each.name for each in fight.position.fighters)
    if is_a_name or query not in QUERIES:
        return False
    from mindfray.cli.answers import Answers

    getattr(Answers(fight, QUERIES, do), f"to_{query}")(rest)
    return True
