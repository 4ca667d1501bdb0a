"""The odds of a fight, and the tally of endings that they are made from."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from math import sqrt
from statistics import fmean
from typing import Any, Literal, NamedTuple

from mindfray.core import Fighter, Track
from mindfray.core.clocks import Clock
from mindfray.core.errors import listed
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.saved import resolved
from mindfray.referee.targeting import targeting_of
from mindfray.text import in_words, plus_or_minus, whole_percent

Z95 = 1.959964
ROUGH = " Good play is only roughly learnt in a fight of this size."
_ROUNDING = 1e-10
_WIDE_MARGIN = 0.025
"""A summary mentions a wider one."""
_SLOG = 1 / 20
"""Of the clock's limit: 500 ticks, or 25 rounds."""
_OFTEN = 0.02


@dataclass(frozen=True)
class Left:
    mean: float
    most: int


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
    left: dict[str, Left] = field(default_factory=dict)
    """Each track, on average over some fights that they end on their feet. It needs `spread`."""

    def tracks_left(self) -> str:
        return ", ".join(
            f"{name} {each.mean:.1f} of {each.most}" for name, each in self.left.items()
        )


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
class GoodPlay:
    """The odds of the same fight, if some of its fighters were experts."""

    who: Literal["foes", "everyone"]
    when: str
    """Such as "if the foes play well"."""
    side: str
    """The players' side, or else the first. The foes are all the others."""
    odds: "Odds"
    rough: bool = False
    """The fight is so large that its experts may be well short of their best."""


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
    before_action: bool = False
    """An action is waiting for an answer, and these figures are from before it."""
    figures: dict[str, Any] = field(default_factory=dict)
    """The numbers of the rules that the encounter replaces."""
    house_rules: list[dict[str, Any]] = field(default_factory=list)
    """Each with its `name`, `who` and `add`. The notes put these and the figures into words."""
    playbook: dict[str, list[str]] = field(default_factory=dict)
    """How each expert fights, by name, in a few sentences that a GM could follow."""
    good_play: list[GoodPlay] = field(default_factory=list)
    """Where it was asked for: if the foes play well, and then if everyone does."""
    warning: str = ""
    """A sentence, if the fight drags or may never end."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def outcomes(self) -> list[tuple[str, float]]:
        """Each side's chance, and then those of a draw and a stalemate if they can happen."""
        others = [("Draw", self.draw), ("Stalemate", self.stalemate)]
        return [*self.win.items(), *((name, chance) for name, chance in others if chance > 1e-12)]

    def as_played(self) -> str:
        """What sets these odds apart from those of good play."""
        is_usual = all(fate.tactic == "smart" for fate in self.fighters)
        return "as usually played" if is_usual else "with these tactics"

    def summary(self, side: str | None = None) -> str:
        """One side's chances in one sentence. By default it is the side that faces the foes."""
        side = side or next((each.side for each in self.good_play), next(iter(self.win)))
        whens, found = zip(*self.ways(), strict=True)
        chances = (
            f"{whole_percent(odds.win[side])} {when}"
            for when, odds in zip(in_one_breath(whens), found, strict=True)
        )
        margin = max(odds.margin for odds in found)
        doubt = f" (up to {plus_or_minus(margin)} points)" if margin > _WIDE_MARGIN else ""
        rough = ROUGH * any(each.rough for each in self.good_play)
        return f"{side} wins {'; '.join(chances)}{doubt}.{rough}"

    def ways(self) -> list[tuple[str, "Odds"]]:
        """These odds and then good play's, each with the words for how it is played."""
        return [(self.as_played(), self), *((each.when, each.odds) for each in self.good_play)]

    def playbooks(self) -> list[dict[str, list[str]]]:
        """One for each of `ways`, without those who had nothing to decide."""
        books = (odds.playbook for _, odds in self.ways())
        return [{name: lines for name, lines in book.items() if lines} for book in books]

    def conditions(self) -> list[str]:
        """The tactics, rulings and caveats behind the figures, as sentences."""
        users: dict[str, list[str]] = defaultdict(list)
        for fate in self.fighters:
            users[f"{fate.tactic}, targeting {fate.targeting}"].append(fate.name)
        tactics = (
            way if len(users) == 1 else f"{way} for {listed(names, 'and')}"
            for way, names in users.items()
        )
        return [f"Tactics: {'; '.join(tactics)}.", _say_rulings(self.rulings), *self.notes]

    def how(self) -> str:
        """The method, in a few words."""
        when = ", from before this action" if self.before_action else ""
        if self.method == "exact":
            return f"exact, over {self.states:,} states{when}"
        margin = f"95% margin {plus_or_minus(self.margin)} points"
        return f"simulated, {self.fights:,} fights, seed {self.seed}, {margin}{when}"


def rules_in_force(encounter: Encounter) -> list[str]:
    """The rulings, figures, house rules and caveats that any figures rest on, as sentences."""
    return [_say_rulings(encounter.changed_rulings()), *_notes(encounter)]


def is_a_slog(clock: Clock[Any, Any], length: float) -> bool:
    return length > _SLOG * clock.limit


def _say_rulings(changed: Mapping[str, Any]) -> str:
    rulings = ", ".join(f"{name} = {json.dumps(value)}" for name, value in changed.items())
    return f"Rulings: {rulings or 'our defaults'}."


def _notes(encounter: Encounter) -> list[str]:
    return [*_departures(encounter), *encounter.system.caveats(Answerer(encounter))]


def in_one_breath(whens: Sequence[str]) -> list[str]:
    """The usual way, the foes' and everyone's read better without saying "well" twice."""
    return [*whens[:2], *("if everyone does" for _ in whens[2:])]


class Ending(NamedTuple):
    """All that the odds keep of a fighter once they are out, or the fight is over."""

    name: str
    out: str
    harms: tuple[str, ...]


def ending(ask: Answerer, fighter: Fighter[Any]) -> Ending:
    return Ending(fighter.name, fighter.out, tuple(ask.encounter.system.harms(ask, fighter)))


def tracks_of(ask: Answerer, fighter: Fighter[Any]) -> tuple[Track, ...]:
    return tuple(ask.encounter.system.status(ask, fighter).tracks)


def left_of(cards: Sequence[Sequence[Track]]) -> dict[str, Left]:
    """From a fighter's tracks at the end of some fights. A card may leave out a full one."""
    most = {track.name: track.most for tracks in cards for track in tracks}
    lefts = [most | {track.name: track.left for track in tracks} for tracks in cards]
    return {name: Left(fmean(each[name] for each in lefts), most[name]) for name in most}


def margin_of(share: float, fights: int) -> float:
    """The half-width of Wilson's 95% interval, which is not 0 even if all fights went one way."""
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
    left: dict[str, dict[str, Left]] = field(default_factory=dict)
    """By fighter."""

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
        self.left = other.left | self.left

    def simulated(self, encounter: Encounter, position: Position, seed: int) -> Odds:
        """The odds, if the weights are counts of fights."""
        fights = round(self.total)
        spread = {time: count / fights for time, count in sorted(self.lengths.items())}
        return self._odds(
            encounter,
            position,
            self._moments(),
            spread,
            out_of=fights,
            method="simulated",
            fights=fights,
            seed=seed,
            margin=max(margin_of(count / fights, fights) for count in self.results.values()),
        )

    def exact(
        self, encounter: Encounter, position: Position, moments: list[float] | None, states: int
    ) -> Odds:
        """The odds, if the weights are probabilities.

        They are not scaled to sum to 1, which would hide any that a solver had lost.
        """
        return self._odds(
            encounter, position, moments, None, out_of=1, method="exact", margin=0.0, states=states
        )

    def _moments(self) -> list[float] | None:
        """The means of the length and of its square, among the fights that ended."""
        ended = sum(self.lengths.values())
        if not ended:
            return None
        lengths = sorted(self.lengths.items())
        return [sum(time**power * count for time, count in lengths) / ended for power in (1, 2)]

    def _odds(
        self,
        encounter: Encounter,
        position: Position,
        moments: list[float] | None,
        spread: dict[int, float] | None,
        out_of: int,
        **method: Any,
    ) -> Odds:
        def chance(result: int) -> float:
            return _share(self.results.get(result, 0), out_of)

        system = encounter.system
        length = _length(system.clock.unit, moments, spread)
        return Odds(
            win={side: chance(number) for number, side in enumerate(position.sides)},
            draw=chance(DRAW),
            stalemate=chance(STALEMATE),
            fighters=[self._fate(encounter, fighter, out_of) for fighter in position.fighters],
            length=length,
            system=system.id,
            rulings=encounter.changed_rulings(),
            figures=encounter.changed_figures(),
            house_rules=[resolved(rule) for rule in encounter.house_rules],
            notes=_notes(encounter),
            warning=_warning(system.clock, length, position.time, chance(STALEMATE)),
            **method,
        )

    def _fate(self, encounter: Encounter, fighter: Fighter[Any], out_of: int) -> Fate:
        own = sorted(
            (each, weight) for each, weight in self.endings.items() if each.name == fighter.name
        )
        fates: dict[str, float] = defaultdict(float)
        for each, weight in own:
            for fate in filter(None, dict.fromkeys((each.out, *each.harms))):
                fates[fate] += weight
        return Fate(
            fighter.name,
            fighter.side,
            fighter.sheet.tactic,
            targeting_of(encounter.system, fighter.sheet),
            out=_share(sum(weight for each, weight in own if each.out), out_of),
            harmed=_share(sum(weight for each, weight in own if each.harms), out_of),
            fates={fate: _share(weight, out_of) for fate, weight in fates.items()},
            left=self.left.get(fighter.name, {}),
        )


def _departures(encounter: Encounter) -> Iterator[str]:
    """A sentence for each number, so that a sweep can name those that it does not vary."""
    usual = resolved(encounter.system.figures())
    for name, value in encounter.changed_figures().items():
        yield f"Changed figure: {name} = {in_words(value)}, in place of {in_words(usual[name])}."
    for rule in encounter.house_rules:
        for total, amount in rule.add.items():
            yield f"House rule for {rule.who}: {total} {amount:+} ({rule.name})."


def _warning(clock: Clock[Any, Any], length: Length, now: int, stalemate: float) -> str:
    if stalemate >= _OFTEN:
        return f"This may never end: {whole_percent(stalemate)} of fights are stalemates."
    if length.mean and is_a_slog(clock, length.mean - now):
        return f"This is a slog: it takes {length.mean - now:,.0f} {clock.unit}s on average."
    return ""


def _share(weight: float, out_of: int) -> float:
    """A certainty is exactly 1, whatever rounding has done to the sum of its parts."""
    share = weight / out_of
    return 1.0 if abs(share - 1) < _ROUNDING else share


def _length(unit: str, moments: list[float] | None, spread: dict[int, float] | None) -> Length:
    if not moments:
        return Length(unit, None, None, spread)
    mean, mean_square = moments
    return Length(unit, mean, sqrt(max(0, mean_square - mean**2)), spread)
