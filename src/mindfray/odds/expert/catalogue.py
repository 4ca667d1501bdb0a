"""Numbers for the options that are met, so that many decisions can be held in arrays."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from mindfray.odds.batch.arrays import Growing, Index, Ints, Mask, fingerprint, spread
from mindfray.odds.batch.cast import Cast
from mindfray.odds.expert.menus import Menus
from mindfray.odds.expert.options import TARGET, Option


class Catalogue:
    def __init__(self, cast: Cast) -> None:
        self._tables = cast.tables
        self.options: list[Option] = []
        self.ids = Growing()
        """For each option, the id of what it chooses."""
        self.is_usual = Growing(bool)
        self._numbers: dict[Hashable, int] = {}
        self._menus, self._start, self._size, self._listed = (
            Index(),
            Growing(),
            Growing(),
            Growing(),
        )
        self._targets = np.full((len(cast.names), len(cast.names), 2), -1)
        """Indexed [seat, target, whether it is the usual one]."""

    def menus(self, matter: str, seats: Ints, usual: Ints, others: Ints) -> Menus:
        """For each decision, from the ids of its usual option and of a tuple of others."""
        keys = fingerprint([seats, usual, others, np.full(len(seats), self._tables.intern(matter))])
        menus, new = self._menus.number(keys)
        if len(new):
            values = self._tables.values
            unmet = zip(*(each.take(new).tolist() for each in (seats, usual, others)), strict=True)
            listed = [
                self._listing(seat, matter, first, values[rest]) for seat, first, rest in unmet
            ]
            sizes = np.array([len(each) for each in listed])
            self._start.extend(len(self._listed) + sizes.cumsum() - sizes)
            self._size.extend(sizes)
            self._listed.extend([number for each in listed for number in each])
            self._menus.add(keys[new])
        sizes = self._size.array.take(menus)
        return Menus(
            sizes, self._listed.array.take(spread(self._start.array.take(menus), sizes)[1])
        )

    def targets(self, seats: Ints, usual: Ints, open_to_attack: Mask) -> Menus:
        """`open_to_attack` is indexed [decision, seat]."""
        decisions, targets = np.nonzero(open_to_attack)
        where = seats.take(decisions), targets, (targets == usual.take(decisions)).astype(np.int64)
        unmet = self._targets[where] < 0
        for seat, target, is_usual in sorted(
            set(zip(*(each[unmet].tolist() for each in where), strict=True))
        ):
            number = self._number(seat, TARGET, self._tables.intern(target), bool(is_usual))
            self._targets[seat, target, is_usual] = number
        return Menus(open_to_attack.sum(axis=1), self._targets[where])

    def _listing(self, seat: int, matter: str, usual: int, others: Sequence[Any]) -> list[int]:
        ids = dict.fromkeys([usual, *map(self._tables.intern, others)])
        return [self._number(seat, matter, each, each == usual) for each in ids]

    def _number(self, seat: int, matter: str, chosen: int, is_usual: bool) -> int:
        number = self._numbers.setdefault((seat, matter, chosen, is_usual), len(self.options))
        if number == len(self.options):
            self.options.append(Option(seat, matter, self._tables.values[chosen], is_usual))
            self.ids.extend([chosen])
            self.is_usual.extend([is_usual])
        return number
