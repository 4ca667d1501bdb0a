"""An expert in training: it tries options other than its best, and learns what each is worth."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.catalogue import Catalogue
from mindfray.odds.expert.decisions import Decisions
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.menus import Menus
from mindfray.odds.expert.network import Adam, Matrix, batches, lengthened
from mindfray.odds.expert.player import Expert
from mindfray.odds.expert.regimen import Regimen
from mindfray.odds.expert.whims import Whims


class Tries(NamedTuple):
    """Some decisions that were made."""

    rows: Ints
    seats: Ints
    seen: Matrix
    sizes: Ints
    options: Ints
    chances: Matrix
    """With which each option might have been taken."""
    taken: Ints
    """Its place on its own menu."""
    trust: Matrix
    """Below 1 if the student strayed, so that what followed says less about its real play."""

    @classmethod
    def joined(cls, tries: "list[Tries]") -> "Tries":
        return cls(*map(np.concatenate, zip(*tries, strict=True)))


class Student(Expert):
    def __init__(
        self,
        lesson: Lesson,
        seats: Collection[int],
        regimen: Regimen,
        generator: np.random.Generator,
        cast: Cast,
        catalogue: Catalogue,
    ) -> None:
        super().__init__(lesson, seats, cast, catalogue)
        self._regimen, self._generator = regimen, generator
        self._climber = Adam(lesson.chooser)
        self._tries: list[Tries] = []
        self.straying = 0.0
        self.whims = Whims(cast, catalogue, generator)

    def pick(self, fights: Fights, decisions: Decisions) -> Ints:
        menus, seen = decisions.menus, self.sight.decisions(fights, decisions)
        scores = self._scores(self.lesson.chooser.hidden(seen), menus)
        meant, stray = menus.softmax(scores), menus.softmax(scores / self._regimen.stray_heat)
        chances = meant + self.straying * (stray - meant)
        chances = self.whims.sway(fights, decisions, chances)
        places = menus.draw(chances, self._generator)
        trust = np.minimum(1, meant.take(places) / chances.take(places))
        taken = places - menus.starts
        self._tries.append(
            Tries(
                decisions.rows,
                decisions.seats,
                seen,
                menus.sizes,
                menus.options,
                chances,
                taken,
                trust,
            )
        )
        return menus.options.take(places)

    def hand_in(self) -> list[Tries]:
        """Its decisions since this was last called."""
        tries, self._tries = self._tries, []
        return tries

    def study(self, tries: Tries, gains: Matrix, stakes: Matrix, rate: float) -> None:
        """Fit each option's worth, less its menu's average, times the stakes, to what it gained."""
        self._meet_new_options()
        chooser, all_menus = self.lesson.chooser, Menus(tries.sizes, tries.options)
        starts = np.append(self._cue_starts.array, len(self._cue_numbers))
        shape = len(self._cue_starts), len(chooser.outer)
        cues = csr_array((self._cue_amounts.array, self._cue_numbers.array, starts), shape)
        for some in batches(len(gains), self._regimen.batch, self._generator):
            seen, menus = tries.seen.take(some, axis=0), all_menus.take(some)
            chances = tries.chances.take(all_menus.places(some))
            taken = menus.starts + tries.taken.take(some)
            hidden = chooser.hidden(seen)
            worths = self._worths(hidden, menus)
            expected = worths.take(taken) - menus.sums(chances * worths)
            surprise = (gains.take(some) - stakes.take(some) * expected) / len(some)

            by_worth = -chances * menus.for_each_option(surprise)
            by_worth[taken] += surprise
            ends = np.append(menus.starts, len(by_worth))
            by_option = csr_array((by_worth, menus.options, ends), (len(some), len(self._tastes)))
            inner = chooser.slopes(seen, hidden, by_option @ self._tastes)
            self._climber.climb([*inner, cues.T @ (by_option.T @ hidden)], rate)
            self._tastes = cues @ chooser.outer

    def _number_of(self, cue: str) -> int:
        number = self.lesson.cues.setdefault(cue, len(self.lesson.cues))
        self.lesson.chooser.outer = lengthened(self.lesson.chooser.outer, number + 1)
        return number
