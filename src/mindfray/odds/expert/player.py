"""An expert at play: it weighs each option by what it has learnt, and takes the best."""

from collections.abc import Collection

import numpy as np

from mindfray.odds.batch.arrays import Growing, Ints
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.catalogue import Catalogue
from mindfray.odds.expert.decisions import Decisions
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.menus import Menus
from mindfray.odds.expert.network import Matrix, zeros
from mindfray.odds.expert.options import cues
from mindfray.odds.expert.sight import Sight

UNKNOWN_CUE = 0
_NUMBERS_AT_ONCE = 1_000_000


class Expert:
    def __init__(
        self, lesson: Lesson, seats: Collection[int], cast: Cast, catalogue: Catalogue
    ) -> None:
        self.lesson, self._cast, self._catalogue = lesson, cast, catalogue
        self.seats = np.isin(np.arange(len(cast.names)), [*{*seats} - {*lesson.failed}])
        self.sight = Sight(cast, lesson.of_fighters, lesson.of_situations)
        self._cue_starts, self._cue_numbers = Growing(), Growing()
        self._cue_amounts = Growing(np.float32)
        self._tastes = zeros(0, lesson.chooser.outer.shape[1])
        """For each option, the sum of its cues' weights."""

    def pick(self, fights: Fights, decisions: Decisions) -> Ints:
        rows = len(decisions.rows)
        parts = 1 + rows * len(self.lesson.chooser.inner) // _NUMBERS_AT_ONCE
        shares = np.array_split(np.arange(rows), min(parts, rows))
        return np.concatenate([self._best(fights, decisions.take(each)) for each in shares])

    def _best(self, fights: Fights, decisions: Decisions) -> Ints:
        menus, seen = decisions.menus, self.sight.decisions(fights, decisions)
        is_patient = self._cast.position.time + fights.time[decisions.rows] <= self.lesson.patience
        hidden = self.lesson.chooser.hidden(seen) * is_patient[:, None]
        return menus.options.take(menus.highest(self._scores(hidden, menus)))

    def _scores(self, hidden: Matrix, menus: Menus) -> Matrix:
        """`smart`'s choice has a head start, so an untrained expert takes that."""
        head_starts = self._catalogue.is_usual.array.take(menus.options)
        scores: Matrix = self._worths(hidden, menus) / self.lesson.temperature + head_starts
        return scores

    def _worths(self, hidden: Matrix, menus: Menus) -> Matrix:
        self._meet_new_options()
        tastes = self._tastes.take(menus.options, axis=0)
        worths: Matrix = np.einsum("ij,ij->i", menus.for_each_option(hidden), tastes)
        return worths

    def _meet_new_options(self) -> None:
        known, cues_known = len(self._cue_starts), len(self._cue_numbers)
        for option in self._catalogue.options[known:]:
            found = cues(self._cast.system, option)
            numbers = [self._number_of(cue) for cue in found]
            self._cue_starts.extend([len(self._cue_numbers)])
            self._cue_numbers.extend(numbers)
            self._cue_amounts.extend(list(found.values()))
        if known < len(self._cue_starts):
            weights = self.lesson.chooser.outer.take(self._cue_numbers.array[cues_known:], axis=0)
            weights *= self._cue_amounts.array[cues_known:, None]
            sums = np.add.reduceat(weights, self._cue_starts.array[known:] - cues_known)
            self._tastes = np.concatenate([self._tastes, sums])

    def _number_of(self, cue: str) -> int:
        return self.lesson.cues.get(cue, UNKNOWN_CUE)
