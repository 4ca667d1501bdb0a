"""Who may see what. Everything shown to a player or posted passes through `Sight`."""

import re

from mindfray.referee.position import Position
from mindfray.store.records import Event, Question, Reveal, TableState

_PLAYERS_SIDES = ("party", "players", "heroes", "pcs")


def players_side(position: Position) -> str:
    """The side that posts and a shared screen are for: one named like a party, or else the first."""
    return next(
        (side for side in position.sides if side.casefold() in _PLAYERS_SIDES), position.sides[0]
    )


class Sight:
    """What the GM, one fighter's player, or (with neither) the public may know."""

    def __init__(
        self, position: Position, table: TableState, *, gm: bool = False, player: str | None = None
    ) -> None:
        self.gm, self.player = gm, player
        sides = {fighter.name: fighter.side for fighter in position.fighters}
        own = sides.get(player or "")
        open_to_public = None if player else players_side(position)
        self.levels: dict[str, Reveal] = {
            name: "full"
            if gm or side == own
            else table.reveal.get(name, "full" if side == open_to_public else "name")
            for name, side in sides.items()
        }
        self.names = [name for name, level in self.levels.items() if level != "hidden"]
        longest_first = sorted(self.levels, key=len, reverse=True)
        self._any_name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")

    def knows_of(self, name: str) -> bool:
        return self.levels.get(name, "hidden") != "hidden"

    def knows_numbers(self, names: tuple[str, ...]) -> bool:
        return self.gm or (bool(names) and all(self.levels.get(name) == "full" for name in names))

    def line(self, event: Event) -> str:
        """As much of an event as may be seen."""
        if self.gm:
            return " ".join(filter(None, (event.text, event.detail, event.secret)))
        text = event.text if all(map(self.knows_of, event.about)) else ""
        detail = event.detail if self.knows_numbers(event.about) else ""
        return self.masked(" ".join(filter(None, (text, detail))))

    def may_answer(self, question: Question) -> bool:
        """A roll whose size would give away a foe's numbers is the GM's to make."""
        return self.gm or (
            bool(self.player)
            and question.answerer == self.player
            and self.knows_numbers(question.about)
        )

    def masked(self, text: str, unless_in: str = "") -> str:
        """The text without the names of hidden fighters. Masking a name that was guessed would confirm it."""
        if len(self.names) == len(self.levels):
            return text
        return self._any_name.sub(
            lambda found: (
                found[0] if self.knows_of(found[0]) or found[0] in unless_in else "someone"
            ),
            text,
        )
