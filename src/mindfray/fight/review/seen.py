"""A fight's swings, as much of each as one reader may know."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from mindfray.core.errors import listed
from mindfray.fight.experts.wording import is_of_a_stand_in
from mindfray.fight.review.swings import Judged, Swing
from mindfray.fight.views.visibility import Sight
from mindfray.odds.lab.review.appraise import Chances
from mindfray.store.records import Event


@dataclass
class Seen:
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


def as_seen(swings: Sequence[Swing], sight: Sight) -> list[Seen]:
    seen: list[Seen] = []
    unseen: defaultdict[str, float] = defaultdict(float)
    for swing in swings:
        if label := _label(swing, sight):
            # Anyone can see a move. An answer may be a secret.
            judged = [j for j in swing.judged if j.is_a_move or sight.knows_numbers((j.fighter,))]
            seen.append(Seen(swing, label, _doer(swing), judged, override_of(swing, sight), unseen))
            unseen = defaultdict(float)
        else:
            for side, amount in swing.change.items():
                unseen[side] += amount
    for side, amount in unseen.items():
        seen[-1].unseen[side] += amount
    return seen


def _doer(swing: Swing) -> str | None:
    movers = [name for each in swing.entry.events if each.kind == "move" for name in each.about]
    doers = set(swing.trace.doers if swing.trace else movers)
    return doers.pop() if len(doers) == 1 else None


def _label(swing: Swing, sight: Sight) -> str:
    """It is empty if the reader saw nothing of it."""
    entry = swing.entry
    if entry.kind == "action":
        moves = lines_of((each for each in entry.events if each.kind == "move"), sight)
        runs = ((line, len(list(run))) for line, run in groupby(moves))
        return "; ".join(f"{line} ×{times}" if times > 1 else line for line, times in runs)
    if entry.kind == "gm":
        told = lines_of((each for each in entry.events if each.kind in ("gm", "note")), sight)
        return " ".join(told) or entry.command * sight.viewer.is_gm
    if swing.before.stage == "unstarted":
        return "The opening rolls"
    if doers := [f"{name}'s" for name in (swing.trace.doers if swing.trace else ())]:
        return f"{listed(doers, 'and')} attack{'s arrive' if doers[1:] else ' arrives'}"
    return "The dice, as time passes"


def override_of(swing: Swing, sight: Sight) -> str:
    if swing.entry.kind == "gm":
        return _label(swing, sight)
    repeated = (each for each in swing.entry.events[:1] if each.kind == "gm")
    events = [each for each in repeated if not is_of_a_stand_in(each.secret)]
    events += swing.trace.overrides if swing.trace else []
    return " ".join(f"{line.removesuffix('.')}." for line in dict.fromkeys(lines_of(events, sight)))


def lines_of(events: Iterable[Event], sight: Sight) -> list[str]:
    return list(filter(None, map(sight.line, events)))
