"""A first look at an encounter: a few fights, to find what varies in it and how long it lasts."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial

import numpy as np
from scipy.special import logit

from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.catalogue import Catalogue
from mindfray.odds.expert.decisions import Decisions, Entrant
from mindfray.odds.expert.judge import rewards
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.network import Network
from mindfray.odds.expert.numbers import scales_of
from mindfray.odds.expert.player import UNKNOWN_CUE
from mindfray.odds.expert.regimen import Regimen
from mindfray.odds.expert.sight import Sight, fields_in_sight

_MOST_ACTIONS = 500
_STRAGGLERS = 0.1
_USUAL_SHARE = 0.75
_ONE_KEPT_IN = 8
_PATIENCE = 3
"""Times as long as it took for all but the stragglers to end."""
_POSITIONS_SAMPLED = 2_000


class _Scout:
    """Mostly does as `smart` would, and keeps some of the decisions that it is put."""

    def __init__(
        self,
        seats: Collection[int],
        generator: np.random.Generator,
        cast: Cast,
        catalogue: Catalogue,
    ) -> None:
        self.seats = np.isin(np.arange(len(cast.names)), list(seats))
        self._generator, self._catalogue = generator, catalogue
        self.kept: list[tuple[Fights, Decisions]] = []

    def pick(self, fights: Fights, decisions: Decisions) -> Ints:
        some = np.arange(0, len(decisions.rows), _ONE_KEPT_IN)
        kept = decisions.take(some)
        self.kept.append((fights.take(kept.rows), kept._replace(rows=np.arange(len(some)))))
        menus = decisions.menus
        is_usual = self._catalogue.is_usual.array.take(menus.options)
        chances = is_usual * _USUAL_SHARE + menus.for_each_option((1 - _USUAL_SHARE) / menus.sizes)
        return menus.options.take(menus.draw(chances, self._generator))


class Survey:
    def __init__(
        self,
        cast: Cast,
        seats: Collection[int],
        rivals: Sequence[Entrant],
        fights: int,
        generator: np.random.Generator,
        tick: Callable[[], None],
    ) -> None:
        self._cast, self._generator = cast, generator
        loop = ExpertLoop([partial(_Scout, seats, generator), *rivals], cast)
        running = loop.start(fights)
        moments, ends = [running.take(np.arange(fights))], []
        while len(running) > _STRAGGLERS * fights and len(moments) < _MOST_ACTIONS:
            tick()
            loop.advance(running)
            ends.append(running.take(np.flatnonzero(running.over())))
            running = running.take(np.flatnonzero(~running.over()))
            moments.append(running.take(np.arange(len(running))))

        self.moments = Fights.joined(moments)
        """Every position that was met."""
        self._ends = Fights.joined([*ends, running])
        self.length = len(self.moments) / fights
        """In actions."""
        has_ended = len(moments) < _MOST_ACTIONS
        longest = 1 + int(self.moments.time.max())
        self.patience = _PATIENCE * longest if has_ended else loop.clock.limit
        scout = loop.players[0]
        assert isinstance(scout, _Scout)
        self._decisions = scout.kept

    def some_moments(self, count: int) -> Fights:
        return self.moments.take(self._generator.integers(len(self.moments), size=count))

    def blank_lesson(self, regimen: Regimen) -> Lesson:
        """One that looks at all that varies here, and has learnt nothing."""
        cast, generator = self._cast, self._generator
        states = {name: field.values.values() for name, field in fields_in_sight(cast).items()}
        of_fighters, of_situations = scales_of(states), scales_of(self._situations())
        sight = Sight(cast, of_fighters, of_situations)
        sample = self.some_moments(_POSITIONS_SAMPLED)
        positions = sight.fights(sample, np.arange(len(sample)))
        decisions = [sight.decisions(*each) for each in self._decisions]
        seen = np.concatenate(decisions) if decisions else sight.no_decision()
        judge = Network.untrained(
            positions, regimen.judge_units, len(cast.position.sides), generator
        )
        # A judge that began too hopeful would teach it to put off the end.
        judge.outer[:, 0] = logit(rewards(cast, sight, self._ends).mean(axis=0).clip(0.01, 0.99))
        return Lesson(
            of_fighters,
            of_situations,
            chooser=Network.untrained(seen, regimen.chooser_units, 1, generator),
            cues={"": UNKNOWN_CUE},
            judge=judge,
            patience=self.patience,
            temperature=1,
        )

    def _situations(self) -> dict[str, list[object]]:
        ids: defaultdict[str, set[int]] = defaultdict(set)
        for _, decisions in self._decisions:
            if decisions.situations is not None:
                ids[decisions.matter].update(decisions.situations.tolist())
        values = self._cast.tables.values
        return {word: [values[each] for each in theirs] for word, theirs in ids.items()}
