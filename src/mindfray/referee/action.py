"""All that a fighter does at once."""

from typing import NamedTuple

from mindfray.core import Moves


class Action(NamedTuple):
    """All that a fighter does in one line: some moves, and the seat that each is aimed at."""

    actor: int
    moves: Moves
    targets: tuple[int | None, ...]
