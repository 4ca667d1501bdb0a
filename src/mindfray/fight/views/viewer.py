"""Who is looking at a fight, or giving it a command: the GM, a player or the public."""

from dataclasses import dataclass
from typing import Literal

from mindfray.core.errors import NotAllowed
from mindfray.referee.position import Position


@dataclass(frozen=True)
class Viewer:
    """Nothing takes one by default, so a viewer who was left out can't pass for the GM."""

    role: Literal["gm", "player", "public"]
    fighter: str | None = None
    """A player's fighter."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Viewer("gm")
PUBLIC = Viewer("public")


def player_of(fighter: str) -> Viewer:
    return Viewer("player", fighter)


def viewer_for(position: Position, player: str | None, *, public: bool = False) -> Viewer:
    """The viewer meant by the public API's arguments, or by the terminal's `--as`."""
    if public:
        return PUBLIC
    if player is None:
        return GM
    if all(fighter.name != player for fighter in position.fighters):
        raise NotAllowed(f"A player is named by their fighter, and nobody is called {player!r}.")
    return player_of(player)
