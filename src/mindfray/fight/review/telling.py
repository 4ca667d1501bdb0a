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
from mindfray.odds.lab.review.appraise import Chances
from mindfray.odds.lab.review.result import Mistake, Review, Rolls, Step, Tally
from mindfray.referee.position import Position
from mindfray.store.records import Entry, Event
from mindfray.text import points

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
_UNDECIDED = "The fight has not been decided, so this ends at its last finished action."
_SECRET_PART = "The players did not see {} points of your hand. Their version counts that as luck."
_OTHER_RULES = "Today's rules would play {} otherwise, so all of that swing is counted as luck."


@dataclass
class _Seen:
    """A swing, as much of it as is known to the reader."""

    swing: Swing
    label: str
    fighter: str | None
    judged: list[Judged]
    override: str
    unseen: Chances
    """The change from what the reader did not see since the last one."""

    @property
    def is_whole(self) -> bool:
        """Whether nothing that the reader missed has been counted in it."""
        has_a_secret = self.swing.is_the_gms and not self.override
        return not (has_a_secret or any(map(abs, self.unseen.values())))

    def change(self, side: str) -> float:
        return self.swing.change.get(side, 0) + self.unseen.get(side, 0)

    def by_decisions(self, side: str) -> float:
        if self.swing.is_foregone and self.judged == self.swing.judged:
            return self.swing.change.get(side, 0)
        return sum(each.verdict.change.get(side, 0) for each in self.judged)

    def by_the_gm(self, side: str) -> float:
        if not (self.swing.is_the_gms and self.override):
            return 0
        decided = sum(each.verdict.change.get(side, 0) for each in self.swing.judged)
        return self.swing.change.get(side, 0) - decided

    def by_luck(self, side: str) -> float:
        return round(self.change(side) - self.by_decisions(side) - self.by_the_gm(side), 14)


def check_side(side: str | None, position: Position) -> None:
    if side is not None:
        side_named(side, position.sides)


def tell(story: Story, side: str | None, *, shared: bool) -> Review:
    sight = Sight(story.encounter, story.position, story.table, PUBLIC if shared else GM)
    if sight.hidden:
        raise BadInput(
            f"The chances would give away {listed(sight.hidden, 'and')}, whom the players don't "
            "know of. To share a review, first type: reveal WHO name"
        )
    seen = _seen(story.swings, sight)
    sides = story.position.sides
    side = side_named(side or story.encounter.players_side(sides) or sides[0], sides)
    start = story.start.get(side, 0)
    steps = list(_steps(seen, side, start, sight))
    mistakes = [each for n, one in enumerate(seen, 1) for each in _mistakes(n, one, sight)]
    told = [step for step, each in zip(steps, seen, strict=True) if _is_worth_telling(each)]
    turns = _largest(((each.swing, each) for each in told), _LEAST_TURN)
    return Review(
        title=titles.title(sight),
        side=side,
        start=start,
        end=steps[-1].chance,
        actions=steps,
        turning_points=sorted(turns),
        luckiest=_largest(((each.luck, each) for each in told), _LEAST_LUCK),
        mistakes=sorted(mistakes, key=lambda each: -each.cost),
        fighters=[_tally(name, story.position, seen, sight) for name in sight.names],
        method="exact" if story.standard == "best play" else "simulated",
        shared=shared,
        notes=list(_notes(story, seen, side, shared)),
    )


def _seen(swings: Sequence[Swing], sight: Sight) -> list[_Seen]:
    seen: list[_Seen] = []
    unseen: defaultdict[str, float] = defaultdict(float)
    for swing in swings:
        if label := _label(swing, sight):
            # Anyone can see a move. An answer may be a secret.
            judged = [j for j in swing.judged if j.is_a_move or sight.knows_numbers((j.fighter,))]
            seen.append(_Seen(swing, label, _doer(swing), judged, _override(swing, sight), unseen))
            unseen = defaultdict(float)
        else:
            for side, amount in swing.change.items():
                unseen[side] += amount
    for side, amount in unseen.items():
        seen[-1].unseen[side] += amount
    return seen


def _is_worth_telling(seen: _Seen) -> bool:
    """A new scene turns nothing, and a secret must not be pointed at."""
    return seen.is_whole and seen.swing.entry.position["stage"] != "unstarted"


def _doer(swing: Swing) -> str | None:
    movers = [name for each in swing.entry.events if each.kind == "move" for name in each.about]
    doers = set(swing.trace.doers if swing.trace else movers)
    return doers.pop() if len(doers) == 1 else None


def _label(swing: Swing, sight: Sight) -> str:
    """It is empty if the reader saw nothing of it."""
    entry = swing.entry
    if entry.kind == "action":
        moves = _lines((each for each in entry.events if each.kind == "move"), sight)
        runs = ((line, len(list(run))) for line, run in groupby(moves))
        return "; ".join(f"{line} ×{times}" if times > 1 else line for line, times in runs)
    if entry.kind == "gm":
        told = _lines((each for each in entry.events if each.kind in ("gm", "note")), sight)
        return " ".join(told) or entry.command * sight.viewer.is_gm
    if swing.before.stage == "unstarted":
        return "The opening rolls"
    if doers := [f"{name}'s" for name in (swing.trace.doers if swing.trace else ())]:
        return f"{listed(doers, 'and')} attack{'s arrive' if doers[1:] else ' arrives'}"
    return "The dice, as time passes"


def _override(swing: Swing, sight: Sight) -> str:
    if swing.entry.kind == "gm":
        return _label(swing, sight)
    repeated = (each for each in swing.entry.events[:1] if each.kind == "gm")
    events = [each for each in repeated if not is_of_a_stand_in(each.secret)]
    events += swing.trace.overrides if swing.trace else []
    return " ".join(f"{line.removesuffix('.')}." for line in dict.fromkeys(_lines(events, sight)))


def _lines(events: Iterable[Event], sight: Sight) -> list[str]:
    return list(filter(None, map(sight.line, events)))


def _steps(seen: Sequence[_Seen], side: str, chance: float, sight: Sight) -> Iterator[Step]:
    for number, each in enumerate(seen, 1):
        entry, chance = each.swing.entry, chance + each.change(side)
        is_typed = sight.viewer.is_gm and entry.kind != "clock"
        yield Step(
            number=number,
            kind=_KINDS[entry.kind],  # type: ignore[arg-type]
            when=_when(entry, sight.encounter.system.clock.unit),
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


def _when(entry: Entry, unit: str) -> str:
    scene, time = entry.table.scene, f"{unit} {entry.position['time']}"
    if entry.position["stage"] == "unstarted":
        return f"Scene {scene}"
    return f"Scene {scene}, {time}" if scene > 1 else time.capitalize()


def _largest(amounts: Iterable[tuple[float, Step]], least: float) -> list[int]:
    real = [(-abs(x), step.number) for x, step in amounts if abs(x) > max(least, step.margin)]
    return [number for _, number in sorted(real)[:_MOST_LISTED]]


def _mistakes(number: int, seen: _Seen, sight: Sight) -> Iterator[Mistake]:
    for fighter, _, (_, cost, margin, played, rival) in seen.judged:
        if sight.knows_numbers((fighter,)) and cost > max(_LEAST_MISTAKE, _BEYOND_DOUBT * margin):
            said = {"played": played.label, "better": rival.label, "command": rival.command}
            yield Mistake(number=number, fighter=fighter, cost=cost, margin=margin, **said)


def _tally(name: str, position: Position, seen: Sequence[_Seen], sight: Sight) -> Tally:
    side = position.fighters[position.seat(name)].side
    verdicts = [each.verdict for one in seen for each in one.judged if each.fighter == name]
    own = [each for each in seen if each.fighter == name and each.by_luck(side)]
    traces = filter(None, (each.swing.trace for each in seen))
    facts = [each for trace in traces for each in trace.facts if each.fighter == name]
    known = [each for each in facts if sight.knows_numbers(each.about)]
    hits = [each for each in facts if each.kind == "hit"]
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
        attacks=sum(each.kind == "attack" for each in facts),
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


def _notes(story: Story, seen: Sequence[_Seen], side: str, shared: bool) -> Iterator[str]:
    yield _STANDARDS[story.standard].format(rollouts=story.rollouts)
    if not story.position.as_fought.decided:
        yield _UNDECIDED
    if shared:
        yield _UNSEEN
    elif secret := _secret_part(story, side):
        yield _SECRET_PART.format(points(secret))
    lost = [n for n, each in enumerate(seen, 1) if not (each.swing.trace or each.swing.is_the_gms)]
    if lost:
        yield _OTHER_RULES.format(f"step {listed(map(str, lost), 'and')}")


def _secret_part(story: Story, side: str) -> float:
    """What the GM has added to the side's chance, out of the players' sight."""
    public = Sight(story.encounter, story.position, story.table, PUBLIC)
    secret = (each for each in story.swings if each.is_the_gms and not _override(each, public))
    return sum(
        each.change.get(side, 0) for each in secret if abs(each.change.get(side, 0)) > each.margin
    )
