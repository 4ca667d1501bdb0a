"""How a move or an answer names the powers that go into it."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core.fighter import Sheet
from mindfray.core.moves import Move, Option, slots
from mindfray.core.power_data import Power, say_amounts

USING = "using"


def names_in(move: Move) -> list[str]:
    """What was typed after `using`, a name at a time."""
    typed = getattr(move, field) if (field := powers_field(move)) else ""
    return [name.strip() for name in typed.split(",") if name.strip()]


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


POWERS_OPTION = Option("Powers to use, by name", label="Powers", says=_say_using)
Using = Annotated[str, POWERS_OPTION]
"""The type of an attack's `using` field. Powers go into, and meet, any move that has one.

Where `using` already means something, call the field something else. `using NAME` still reaches it.
"""


def powers_field(move: Move) -> str:
    """The name of the move's `Using` field. It is empty if there is none."""
    return next((name for name, slot in slots(move).items() if slot.option is POWERS_OPTION), "")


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
    return bool(powers_field(move)) and not isinstance(move, Invoke | Ward)
