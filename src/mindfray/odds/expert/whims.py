"""In some practice fights, one side keeps to one kind of move or target for a while.

Single strays never add up to a plan, such as guarding until the foe has spent everything. Whims
do, so each side learns what such plans are worth, and how to meet them.
"""

import numpy as np

from mindfray.odds.batch.arrays import Growing, Ints, fingerprint, scrambled, top_bits
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.catalogue import Catalogue
from mindfray.odds.expert.decisions import Decisions
from mindfray.odds.expert.network import Matrix
from mindfray.odds.expert.options import MOVES, TARGET, kind_of

_ABOUT_TARGETS = 0.6
"""The share of whims that are for one foe, where there are several. These last the fight."""
_SWAY = 0.9
"""The share of a side's decisions that follow its whim."""
_LONGEST = 1 / 4
"""That a whim for a move lasts, as a share of the expert's patience."""
_LIKING_BITS = 20
_LEAST_CHANCE = 1e-6


class Whims:
    """A fight's `origin` is the number of its whim. Whim 0 is nobody's."""

    def __init__(self, cast: Cast, catalogue: Catalogue, generator: np.random.Generator) -> None:
        self._cast, self._catalogue, self._generator = cast, catalogue, generator
        self._sides, self._ends, self._is_for_a_foe = Growing(), Growing(), Growing(bool)
        self._sides.extend([-1])
        self._ends.extend([0])
        self._is_for_a_foe.extend([False])
        self._kinds = Growing()
        self._kind_numbers: dict[str, int] = {}

    def deal(self, fights: Fights, share: float, patience: int) -> None:
        """Give whims to a share of these new fights."""
        generator = self._generator
        rows = np.flatnonzero(generator.random(len(fights)) < share)
        fights.origin[rows] = len(self._sides) + np.arange(len(rows))
        sides = generator.integers(len(self._cast.position.sides), size=len(rows))
        has_many_foes = (self._cast.side != sides[:, None]).sum(axis=1) > 1
        is_for_a_foe = has_many_foes & (generator.random(len(rows)) < _ABOUT_TARGETS)
        ends = 1 + generator.integers(1 + int(_LONGEST * patience), size=len(rows))
        self._sides.extend(sides)
        self._is_for_a_foe.extend(is_for_a_foe)
        self._ends.extend(np.where(is_for_a_foe, patience, ends))

    def sway(self, fights: Fights, decisions: Decisions, chances: Matrix) -> Matrix:
        """The chances of the options, once whims have had their say."""
        if decisions.matter not in (TARGET, MOVES):
            return chances
        menus, whims = decisions.menus, fights.origin.take(decisions.rows)
        is_theirs = self._sides.array.take(whims) == self._cast.side.take(decisions.seats)
        is_swayed = is_theirs & (fights.time.take(decisions.rows) < self._ends.array.take(whims))
        is_swayed &= self._is_for_a_foe.array.take(whims) == (decisions.matter == TARGET)
        keys = fingerprint([menus.for_each_option(whims), self._kinds_of(menus.options)])
        liking = top_bits(scrambled(keys), _LIKING_BITS).astype(np.float32)
        is_liked = liking == menus.for_each_option(liking.take(menus.highest(liking)))
        liked = is_liked * (chances + _LEAST_CHANCE)
        liked /= menus.for_each_option(menus.sums(liked))
        swayed: Matrix = chances + menus.for_each_option(_SWAY * is_swayed) * (liked - chances)
        return swayed.astype(np.float32)

    def _kinds_of(self, options: Ints) -> Ints:
        numbers = self._kind_numbers
        unmet = self._catalogue.options[len(self._kinds) :]
        kinds = [kind_of(self._cast.system, each) for each in unmet]
        self._kinds.extend([numbers.setdefault(kind, len(numbers)) for kind in kinds])
        return self._kinds.array.take(options)
