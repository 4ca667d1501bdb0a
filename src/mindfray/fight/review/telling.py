"""A review for the GM, or one for the players. Each part of it is put in through a `Sight`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import hypot

from mindfray.core.errors import BadInput, listed
from mindfray.fight.experts.wording import is_of_a_stand_in
from mindfray.fight.review.retrace import Fact
from mindfray.fight.review.swings import Judged, Story, Swing
from mindfray.fight.views import titles
from mindfray.fight.views.viewer import GM, PUBLIC
from mindfray.fight.views.visibility import Sight
from mindfray.odds.lab.balance import side_named
from mindfray.odds.lab.review.result import Mistake, Review, Rolls, Step, Tally
from mindfray.referee.position import Position
from mindfray.store.records import Event

_BEYOND_DOUBT = 1.5
"""In margins: three standard errors, since a fight has many decisions for noise to fake."""
_LEAST_MISTAKE, _LEAST_LUCK, _LEAST_TURN = 0.005, 0.02, 0.1
_MOST_LISTED = 5
_KINDS = {"action": "action", "clock": "time", "gm": "gm"}
_STANDARDS = {
    "best play": "The chances are exact, with best play from each point on. Each move is set "
    "beside the best on the menu, and each defence beside smart's.",
    "expert": "Each chance is from {rollouts:,} fights, with experts on all sides from that point "
    "on. Each decision is set beside an expert's, on the same dice.",
    "smart": "Each chance is from {rollouts:,} fights, with everyone as smart from that point on. "
    "Each decision is set beside smart's, on the same dice, so a mistake that smart would make "
    "too is missed. Good play finds more, and takes longer.",
}
_UNSEEN = "Whatever the players did not see is counted as luck."
_OTHER_RULES = "Today's rules would play {} otherwise, so all of that swing is counted as luck."


@dataclass
class _Seen:
    """A swing, as much of it as is known to the reader."""

    swing: Swing
    label: str
    fighter: str | None
    judged: list[Judged]
    override: str
    change: defaultdict[str, float]
    """With that of any unseen swings before it."""

    def by_decisions(self, side: str) -> float:
        if self.swing.is_foregone and self.change == self.swing.change:
            return self.change[side]
        return sum(each.verdict.change.get(side, 0) for each in self.judged)

    def by_the_gm(self, side: str) -> float:
        is_the_gms = self.swing.is_the_gms and self.override
        return self.change[side] - self.by_decisions(side) if is_the_gms else 0

    def by_luck(self, side: str) -> float:
        return self.change[side] - self.by_decisions(side) - self.by_the_gm(side)


def check_side(side: str | None, position: Position) -> None:
    if side is not None:
        side_named(side, position.sides)


def tell(story: Story, side: str | None, *, shared: bool) -> Review:
    sight = Sight(story.encounter, story.position, story.table, PUBLIC if shared else GM)
    seen = _seen(story.swings, sight)
    if not (seen and sight.sides):
        raise BadInput("The players have seen nothing of this fight, so there is nothing to share.")
    players = story.encounter.players_side(story.position.sides)
    side = side_named(side or (players if players in sight.sides else sight.sides[0]), sight.sides)
    start = story.start.get(side, 0)
    steps = list(_steps(seen, side, start, sight))
    mistakes = [each for n, one in enumerate(seen, 1) for each in _mistakes(n, one, sight)]
    turns = _largest(((each.swing, each) for each in steps), _LEAST_TURN)
    return Review(
        title=titles.title(sight),
        side=side,
        start=start,
        end=steps[-1].chance,
        actions=steps,
        turning_points=sorted(turns),
        luckiest=_largest(((each.luck, each) for each in steps), _LEAST_LUCK),
        mistakes=sorted(mistakes, key=lambda each: -each.cost),
        fighters=[_tally(name, story.position, seen, sight) for name in sight.names],
        method="exact" if story.standard == "best play" else "simulated",
        shared=shared,
        notes=list(_notes(story, seen, shared)),
    )


def _seen(swings: Sequence[Swing], sight: Sight) -> list[_Seen]:
    seen: list[_Seen] = []
    change: defaultdict[str, float] = defaultdict(float)
    for swing in swings:
        for side, amount in swing.change.items():
            change[side] += amount
        if label := _label(swing, sight):
            judged = [each for each in swing.judged if _is_known(each, sight)]
            seen.append(
                _Seen(swing, label, _doer(swing, sight), judged, _override(swing, sight), change)
            )
            change = defaultdict(float)
    for side, amount in change.items() if seen else ():
        seen[-1].change[side] += amount
    return seen


def _is_known(judged: Judged, sight: Sight) -> bool:
    """Anyone can see a move. An answer may be a secret."""
    name = judged.fighter
    return sight.knows_of(name) if judged.is_a_move else sight.knows_numbers((name,))


def _doer(swing: Swing, sight: Sight) -> str | None:
    movers = [name for each in swing.entry.events if each.kind == "move" for name in each.about]
    doers = set(swing.trace.doers if swing.trace else movers)
    return next((name for name in doers if len(doers) == 1 and sight.knows_of(name)), None)


def _label(swing: Swing, sight: Sight) -> str:
    """It is empty if the reader saw nothing of it."""
    entry = swing.entry
    if entry.kind == "action":
        moves = _lines((each for each in entry.events if each.kind == "move"), sight)
        runs = ((line, len(list(run))) for line, run in groupby(moves))
        return "; ".join(f"{line} ×{times}" if times > 1 else line for line, times in runs)
    if entry.kind == "gm":
        told = " ".join(_lines((each for each in entry.events if each.kind == "gm"), sight))
        return told or entry.command * sight.viewer.is_gm
    if swing.before.stage == "unstarted":
        return "The opening rolls"
    doers = swing.trace.doers if swing.trace else []
    if known := [f"{name}'s" for name in doers if sight.knows_of(name)]:
        return f"{listed(known, 'and')} attack{'s arrive' if known[1:] else ' arrives'}"
    is_seen = _lines((each for each in entry.events if each.kind != "clock"), sight)
    return "Time passes" if is_seen or sight.viewer.is_gm else ""


def _override(swing: Swing, sight: Sight) -> str:
    if swing.entry.kind == "gm":
        return _label(swing, sight)
    repeated = (each for each in swing.entry.events[:1] if each.kind == "gm")
    events = [each for each in repeated if not is_of_a_stand_in(each.secret)]
    events += swing.trace.overrides if swing.trace else []
    return " ".join(dict.fromkeys(_lines(events, sight)))


def _lines(events: Iterable[Event], sight: Sight) -> list[str]:
    return list(filter(None, map(sight.line, events)))


def _steps(seen: Sequence[_Seen], side: str, chance: float, sight: Sight) -> Iterator[Step]:
    unit = sight.encounter.system.clock.unit.capitalize()
    for number, each in enumerate(seen, 1):
        entry, chance = each.swing.entry, chance + each.change[side]
        is_typed = sight.viewer.is_gm and entry.kind != "clock"
        yield Step(
            number=number,
            kind=_KINDS[entry.kind],  # type: ignore[arg-type]
            when=f"{unit} {entry.position['time']}",
            fighter=each.fighter,
            command=entry.command if is_typed else each.label,
            label=each.label,
            decision=each.by_decisions(side) + each.by_the_gm(side),
            luck=each.by_luck(side),
            margin=each.swing.margin,
            chance=min(1.0, max(0.0, round(chance, 12))),
            gm=each.by_the_gm(side),
            override=each.override,
            rolls=_lines((event for event in entry.events if event.kind == "roll"), sight),
        )


def _largest(amounts: Iterable[tuple[float, Step]], least: float) -> list[int]:
    real = [(-abs(x), step.number) for x, step in amounts if abs(x) > max(least, step.margin)]
    return [number for _, number in sorted(real)[:_MOST_LISTED]]


def _mistakes(number: int, seen: _Seen, sight: Sight) -> Iterator[Mistake]:
    for fighter, _, (_, cost, margin, played, rival) in seen.judged:
        words = " ".join([played.label, *rival])
        is_open = sight.knows_numbers((fighter,)) and sight.masked(words) == words
        if is_open and cost > max(_LEAST_MISTAKE, _BEYOND_DOUBT * margin):
            said = {"played": played.label, "better": rival.label, "command": rival.command}
            yield Mistake(number=number, fighter=fighter, cost=cost, margin=margin, **said)


def _tally(name: str, position: Position, seen: Sequence[_Seen], sight: Sight) -> Tally:
    side = position.fighters[position.seat(name)].side
    verdicts = [each.verdict for one in seen for each in one.judged if each.fighter == name]
    own = [each for each in seen if each.fighter == name and each.by_luck(side)]
    traces = filter(None, (each.swing.trace for each in seen))
    facts = [each for trace in traces for each in trace.facts if each.fighter == name]
    witnessed = [each for each in facts if all(map(sight.knows_of, each.about))]
    known = [each for each in witnessed if sight.knows_numbers(each.about)]
    hits = [each for each in witnessed if each.kind == "hit"]
    spent: Counter[str] = Counter()
    for fact in (each for each in known if each.kind == "spent"):
        spent[fact.key] += fact.amount
    return Tally(
        fighter=name,
        side=side,
        decisions=sum(each.change.get(side, 0) for each in verdicts),
        luck=sum(each.by_luck(side) for each in own),
        decisions_margin=hypot(*(each.margin for each in verdicts)),
        luck_margin=hypot(*(each.swing.margin for each in own)),
        attacks=sum(each.kind == "attack" for each in witnessed),
        hits=len(hits),
        damage=sum(each.amount for each in hits) if set(hits) <= set(known) else None,
        spent=dict(spent),
        rolls=_rolls([each for each in known if each.kind == "roll"]),
    )


def _rolls(facts: Sequence[Fact]) -> list[Rolls]:
    by_purpose: defaultdict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        by_purpose[fact.key].append(fact)
    return [
        Rolls(purpose, len(rolls), sum(r.amount for r in rolls), sum(r.expected for r in rolls))
        for purpose, rolls in by_purpose.items()
    ]


def _notes(story: Story, seen: Sequence[_Seen], shared: bool) -> Iterator[str]:
    yield _STANDARDS[story.standard].format(rollouts=story.rollouts)
    if shared:
        yield _UNSEEN
    lost = [n for n, each in enumerate(seen, 1) if not (each.swing.trace or each.swing.is_the_gms)]
    if lost:
        yield _OTHER_RULES.format(f"step {listed(map(str, lost), 'and')}")
