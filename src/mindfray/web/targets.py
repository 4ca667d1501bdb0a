"""Whom a draft's fighters are told to attack first, while their targets are renamed."""

from typing import NamedTuple

from mindfray.files.spelling import name_key
from mindfray.referee.encounter import TARGETINGS
from mindfray.web.players_side import FighterTable


class _Aim(NamedTuple):
    attacker: FighterTable
    target: FighterTable
    written: str
    """The attacker's `targeting`. If that changes, the GM has picked somebody else."""


class Targets:
    """Keeps each `targeting` on its fighter.

    A name is changed one letter at a time, and may be blank or somebody else's on the way. So this
    remembers the fighter, and not the name.
    """

    def __init__(self, cast: list[FighterTable], seats: dict[int, int]) -> None:
        """`seats` is what the property of that name last gave."""
        self._cast = cast
        self._aims = [
            _Aim(cast[attacker], cast[target], _targeting(cast[attacker]))
            for attacker, target in seats.items()
            if {attacker, target} <= set(range(len(cast)))
        ]
        self.follow()

    @property
    def seats(self) -> dict[int, int]:
        """The seat of each attacker's target."""
        seat_of = {id(fighter): seat for seat, fighter in enumerate(self._cast)}
        return {seat_of[id(aim.attacker)]: seat_of[id(aim.target)] for aim in self._aims}

    def follow(self) -> None:
        """Catch up with a change to the cast."""
        aims = []
        for attacker in self._cast:
            target = self._remembered(attacker)
            if target is None:
                target = self._named(_targeting(attacker))
            elif name := _name(target):
                attacker["targeting"] = name
            if target is not None:
                aims.append(_Aim(attacker, target, _targeting(attacker)))
        self._aims = aims

    def _remembered(self, attacker: FighterTable) -> FighterTable | None:
        for aim in self._aims:
            if aim.attacker is attacker and aim.written == _targeting(attacker):
                return next((each for each in self._cast if each is aim.target), None)
        return None

    def _named(self, name: str) -> FighterTable | None:
        if not name or name in TARGETINGS:
            return None
        return next((each for each in self._cast if name_key(_name(each)) == name_key(name)), None)


def _name(fighter: FighterTable) -> str:
    return str(fighter.get("name") or "").strip()


def _targeting(fighter: FighterTable) -> str:
    return str(fighter.get("targeting") or "")
