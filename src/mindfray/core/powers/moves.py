"""How a move or an answer names the powers that go into it."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core.fighter import Sheet
from mindfray.core.moves import Move, Option
from mindfray.core.power_data import Power, say_amounts

USING = "using"


def names_in(move: Move) -> list[str]:
    """What was typed after `using`, a name at a time."""
    return [name.strip() for name in getattr(move, USING, "").split(",") if name.strip()]


def called(sheet: Sheet, typed: str) -> list[Power]:
    """The power of that very name, or else all whose names begin so."""
    typed = typed.casefold()
    alike = [each for each in sheet.known_powers() if each.name.casefold().startswith(typed)]
    return [each for each in alike if each.name.casefold() == typed] or alike


def _say_using(sheet: Sheet, move: Move) -> str:
    def said(typed: str) -> str:
        powers = called(sheet, typed)
        if len(powers) != 1:
            return typed
        return ": ".join(filter(None, (powers[0].name, say_amounts(powers[0].cost))))

    return "; ".join(map(said, names_in(move)))


Using = Annotated[str, Option("Powers to use, by name", label="Powers", says=_say_using)]
"""The type of an attack's `using` field. Powers go into, and meet, any move that has one."""


class Invoke(NamedTuple):
    """A power that is used as an action."""

    on: Literal["self", "target", "ally"]
    using: Using = ""


class Ward(NamedTuple):
    """The powers that an attack is met with."""

    using: Using = ""


class Incoming(NamedTuple):
    """The attack that a ward would meet."""

    attacker: Sheet
    verb: str


def is_attack(move: Move) -> bool:
    return hasattr(move, USING) and not isinstance(move, Invoke | Ward)
