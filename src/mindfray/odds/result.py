"""The odds of a fight, and the tally of endings that they are made from."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from math import sqrt
from typing import Any, Literal, NamedTuple

from mindfray.core import Fighter
from mindfray.core.errors import listed
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.targeting import targeting_of
from mindfray.text import plus_or_minus

Z95 = 1.959964


@dataclass(frozen=True)
class Fate:
    """How one fighter ends the fight."""

    name: str
    side: str
    tactic: str
    targeting: str
    out: float
    """The chance of dropping."""
    harmed: float
    """The chance of any lasting harm."""
    fates: dict[str, float]
    """The chance of each way of dropping, and of each harm."""


@dataclass(frozen=True)
class Length:
    """The tick or round on which the fight ends, among the fights that do."""

    unit: str
    mean: float | None
    sd: float | None
    spread: dict[int, float] | None
    """The share of all fights that end at each time. Only a simulation gives it."""

    def __str__(self) -> str:
        if self.mean is None:
            return "it never ends"
        return f"it ends on {self.unit} {self.mean:.1f} on average, give or take {self.sd:.1f}"


@dataclass(frozen=True)
class Odds:
    """Who wins, at what cost, and how we know."""

    method: Literal["exact", "simulated"]
    win: dict[str, float]
    draw: float
    stalemate: float
    margin: float
    """The largest 95% half-width among those chances. It is 0 when they are exact."""
    fighters: list[Fate]
    length: Length
    system: str
    rulings: dict[str, Any]
    """The switches that differ from their defaults."""
    notes: list[str]
    states: int | None = None
    fights: int | None = None
    seed: int | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def outcomes(self) -> list[tuple[str, float]]:
        """Each side's chance, and then those of a draw and a stalemate if they can happen."""
        others = [("Draw", self.draw), ("Stalemate", self.stalemate)]
        return [*self.win.items(), *((name, chance) for name, chance in others if chance > 1e-12)]

    def conditions(self) -> list[str]:
        """The tactics, rulings and caveats behind the figures, as sentences."""
        users: dict[str, list[str]] = defaultdict(list)
        for fate in self.fighters:
            users[f"{fate.tactic}, targeting {fate.targeting}"].append(fate.name)
        tactics = (
            way if len(users) == 1 else f"{way} for {listed(names, 'and')}"
            for way, names in users.items()
        )
        rulings = ", ".join(f"{name} = {json.dumps(value)}" for name, value in self.rulings.items())
        return [
            f"Tactics: {'; '.join(tactics)}.",
            f"Rulings: {rulings or 'our defaults'}.",
            *self.notes,
        ]

    def how(self) -> str:
        """The method, in a few words."""
        if self.method == "exact":
            return f"exact, over {self.states:,} states"
        return f"simulated, {self.fights:,} fights, seed {self.seed}, 95% margin {plus_or_minus(self.margin)} points"


class Ending(NamedTuple):
    """All that the odds keep of a fighter once they are out, or the fight is over."""

    name: str
    out: str
    harms: tuple[str, ...]


def ending(ask: Answerer, fighter: Fighter[Any]) -> Ending:
    return Ending(fighter.name, fighter.out, tuple(ask.encounter.system.harms(ask, fighter)))


def margin_of(share: float, fights: int) -> float:
    """The half-width of Wilson's 95% interval, which is not 0 even when every fight went one way."""
    return (
        Z95 * sqrt(share * (1 - share) / fights + Z95**2 / (4 * fights**2)) / (1 + Z95**2 / fights)
    )


DRAW, STALEMATE = -1, -2


@dataclass
class Tally:
    """Weights, which are counts of fights or probabilities."""

    results: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    """By the winning side's number, or DRAW or STALEMATE."""
    endings: dict[Ending, float] = field(default_factory=lambda: defaultdict(float))
    lengths: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    actions: int = 0

    @property
    def total(self) -> float:
        return sum(self.results.values())

    def add(self, other: "Tally") -> None:
        pairs: list[tuple[dict[Any, float], dict[Any, float]]] = [
            (self.results, other.results),
            (self.endings, other.endings),
            (self.lengths, other.lengths),
        ]
        for ours, theirs in pairs:
            for key, weight in theirs.items():
                ours[key] += weight
        self.actions += other.actions

    def simulated(self, encounter: Encounter, position: Position, seed: int) -> Odds:
        fights, ended = round(self.total), sum(self.lengths.values())
        lengths = sorted(self.lengths.items())
        moments = (
            [sum(time**power * n for time, n in lengths) / ended for power in (1, 2)]
            if ended
            else None
        )
        return self._odds(
            encounter,
            position,
            moments,
            {time: count / fights for time, count in lengths},
            method="simulated",
            fights=fights,
            seed=seed,
            margin=max(margin_of(count / fights, fights) for count in self.results.values()),
        )

    def exact(
        self, encounter: Encounter, position: Position, moments: list[float] | None, states: int
    ) -> Odds:
        return self._odds(
            encounter, position, moments, None, method="exact", margin=0.0, states=states
        )

    def _odds(
        self,
        encounter: Encounter,
        position: Position,
        moments: list[float] | None,
        spread: dict[int, float] | None,
        **method: Any,
    ) -> Odds:
        system, total = encounter.system, self.total
        mean, sd = (
            (moments[0], sqrt(max(0, moments[1] - moments[0] ** 2))) if moments else (None, None)
        )
        return Odds(
            win={
                side: self.results.get(number, 0) / total
                for number, side in enumerate(position.sides)
            },
            draw=self.results.get(DRAW, 0) / total,
            stalemate=self.results.get(STALEMATE, 0) / total,
            fighters=[self._fate(encounter, fighter) for fighter in position.fighters],
            length=Length(system.clock.unit, mean, sd, spread),
            system=system.id,
            rulings=encounter.changed_rulings(),
            notes=list(system.caveats(Answerer(encounter))),
            **method,
        )

    def _fate(self, encounter: Encounter, fighter: Fighter[Any]) -> Fate:
        own = sorted(
            (each, weight) for each, weight in self.endings.items() if each.name == fighter.name
        )
        fates: dict[str, float] = defaultdict(float)
        for each, weight in own:
            for fate in filter(None, dict.fromkeys((each.out, *each.harms))):
                fates[fate] += weight
        total = self.total
        return Fate(
            fighter.name,
            fighter.side,
            fighter.sheet.tactic,
            targeting_of(encounter.system, fighter.sheet),
            out=min(1.0, sum(weight for each, weight in own if each.out) / total),
            harmed=min(1.0, sum(weight for each, weight in own if each.harms) / total),
            fates={fate: min(1.0, weight / total) for fate, weight in fates.items()},
        )
