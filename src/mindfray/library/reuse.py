"""A kept character, foe or power goes into an encounter that is being built, or into play."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from mindfray.core import limits
from mindfray.core.errors import BadInput, NotFound, TooLarge, did_you_mean, listed
from mindfray.fight.fight import Fight
from mindfray.fight.history.gm.cast import join_line
from mindfray.files import tidy_sheet
from mindfray.files.copies import copies, how_many
from mindfray.files.documents import toml_value
from mindfray.files.spelling import name_key
from mindfray.library.drafts import Draft
from mindfray.referee.encounter import PARTY_NAMES
from mindfray.referee.notation import quoted
from mindfray.store.shelves import Kind

Table = dict[str, Any]


@dataclass(frozen=True)
class Use:
    kind: Kind
    table: Table
    count: int = 1
    side: str | None = None
    """By default, the players' for a character and another for a foe."""
    fighter: str = ""
    """Who gets a power."""

    def line_in(self, fight: Fight, *, hidden: bool = False) -> str:
        """The GM's command that does it."""
        position, table = fight.position, self.table
        if self.kind == "power":
            keys = {key: value for key, value in table.items() if key != "name"}
            return f"learn {quoted(self._bearer())} {quoted(table['name'])} {toml_value(keys)}"
        players = fight.encounter.players_side(position.sides)
        names = [*(each.name for each in position.fighters), *fight.table.renamed]
        side = players if fight.table.camp else self._side(position.sides, players)
        first, *others = self._fighters(side, names)
        sheet = tidy_sheet(fight.encounter.system, first)
        return join_line(sheet, hidden=hidden, count=1 + len(others))

    def add_to(self, draft: Draft) -> str:
        """Change the draft in place, and say how."""
        cast: list[Table] = draft["fighter"]
        names = [str(each.get("name") or "") for each in cast]
        if self.kind == "power":
            return self._teach(cast, names)
        sides = list(dict.fromkeys(str(each["side"]) for each in cast if each.get("side")))
        usual = (side for side in sides if side.casefold() in PARTY_NAMES)
        side = self._side(sides, draft.get("players") or next(usual, None))
        newcomers = self._fighters(side, names)
        if len(cast) + len(newcomers) > limits.FIGHTERS:
            raise TooLarge(f"A fight can hold {limits.FIGHTERS} fighters.")
        cast += newcomers
        return f"Added to {side}: {listed((each['name'] for each in newcomers), 'and')}."

    def _bearer(self) -> str:
        if not self.fighter:
            raise BadInput(f"{self.table['name']} is a power. Say which fighter gets it.")
        return self.fighter

    def _teach(self, cast: list[Table], names: list[str]) -> str:
        wanted, keys = self._bearer(), list(map(name_key, names))
        if name_key(wanted) not in keys:
            raise NotFound(f"Nobody there is called {wanted[:60]!r}.{did_you_mean(wanted, names)}")
        bearer, power = cast[keys.index(name_key(wanted))], self.table["name"]
        known = bearer.get("powers", [])
        if any(name_key(each.get("name")) == name_key(power) for each in known):
            raise BadInput(f"{bearer['name']} has a power called {power} already.")
        bearer["powers"] = [*known, deepcopy(self.table)]
        return f"{bearer['name']} learns {power}."

    def _side(self, sides: Sequence[str], players: str | None) -> str:
        own = str(self.table["side"])
        if self.kind == "character":
            return self.side or players or own
        others = [side for side in sides if side != players]
        if own in others:
            return self.side or own
        return self.side or (others[-1] if others else "foes")

    def _fighters(self, side: str | None, taken: Sequence[str]) -> list[Table]:
        """They are numbered if there are several, or if the name is taken."""
        table, count = self.table | {"side": side}, how_many(self.count)
        numbered = copies(table, count, taken)
        is_the_first = numbered == copies(table, count)
        return deepcopy([table] if count == 1 and is_the_first else numbered)
