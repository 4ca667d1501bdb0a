"""A decision that is put to a player, in many fights at once."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.packing import Packed
from mindfray.odds.expert.catalogue import Catalogue
from mindfray.odds.expert.menus import Menus


class Decisions(NamedTuple):
    matter: str
    rows: Ints
    seats: Ints
    """Who decides."""
    menus: Menus
    others: Ints | None = None
    """The seat that is being attacked, or that is attacking."""
    fighters: Packed | None = None
    """Those who decide, if an exchange has changed them from what their fights hold."""
    situations: Ints | None = None

    def take(self, some: Ints) -> "Decisions":
        def cut(column: Ints | None) -> Ints | None:
            return None if column is None else column.take(some, axis=-1)

        return Decisions(
            self.matter,
            self.rows.take(some),
            self.seats.take(some),
            self.menus.take(some),
            cut(self.others),
            cut(self.fighters),
            cut(self.situations),
        )


class Player(Protocol):
    seats: Mask
    """Those that it decides for."""

    def pick(self, fights: Fights, decisions: Decisions) -> Ints:
        """The option that each decision comes to."""


Entrant = Callable[[Cast, Catalogue], Player]
