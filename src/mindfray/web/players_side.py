"""Which side of a draft is the players', while its fighters come, go and change sides."""

from typing import Any

from mindfray.files.spelling import name_key
from mindfray.referee.encounter import PARTY_NAMES
from mindfray.web.drafts import Draft

FighterTable = dict[str, Any]


def side_of(fighter: FighterTable) -> str:
    return str(fighter.get("side") or "").strip()


class PlayersSide:
    """Keeps a draft's `players` true.

    A side is renamed one fighter and one letter at a time, and may pass through another side's
    name on the way. So this remembers who the players' fighters are, and goes where they all go.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._name = self.name or ""
        self._fighters = self._on(self._name)

    @property
    def sides(self) -> list[str]:
        """Each side, as it is first spelt."""
        spellings: dict[str, str] = {}
        for side in filter(None, map(side_of, self._draft["fighter"])):
            spellings.setdefault(name_key(side), side)
        return list(spellings.values())

    @property
    def name(self) -> str | None:
        """What `Encounter.players_side` will say, once the draft is fit to be an encounter."""
        chosen = self._draft.get("players")
        wanted = [name_key(chosen)] if chosen else PARTY_NAMES
        return next((side for side in self.sides if name_key(side) in wanted), None)

    def includes(self, fighter: FighterTable) -> bool:
        return _among(fighter, self._on(self.name or ""))

    def choose(self, side: str) -> None:
        self._draft["players"] = self._name = side
        self._fighters = self._on(side)

    def follow(self) -> None:
        """Catch up with a change to the cast."""
        still_there = [each for each in self._on(self._name) if _among(each, self._fighters)]
        if not all(_among(each, self._draft["fighter"]) for each in self._fighters):
            # Somebody was removed. Those who had left the side must not inherit it.
            self._fighters = still_there
        if still_there:
            self._fighters += [
                each for each in self._on(self._name) if not _among(each, self._fighters)
            ]
            if name_key(self.name) != name_key(self._name):
                self._draft["players"] = self._name
        elif renamed := self._new_name():
            self.choose(renamed)
        else:
            self._draft.pop("players", None)

    def _new_name(self) -> str | None:
        """The side that holds all of the players' fighters, and nobody else."""
        theirs = {id(each) for each in self._fighters}
        for side in self.sides:
            if {id(each) for each in self._on(side)} == theirs:
                return side
        return None

    def _on(self, side: str) -> list[FighterTable]:
        cast = self._draft["fighter"] if side else []
        return [each for each in cast if name_key(side_of(each)) == name_key(side)]


def _among(fighter: FighterTable, fighters: list[FighterTable]) -> bool:
    """Two tables that are alike are still two fighters."""
    return any(each is fighter for each in fighters)
