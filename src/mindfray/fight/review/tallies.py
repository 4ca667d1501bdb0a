"""What one fighter did in a fight, summed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import hypot

from mindfray.fight.review.retrace import Fact
from mindfray.fight.review.seen import Seen
from mindfray.fight.views.visibility import Sight
from mindfray.odds.lab.review.result import Rolls, Tally
from mindfray.referee.position import Position


def tally(name: str, position: Position, seen: Sequence[Seen], sight: Sight) -> Tally:
    side = position.fighters[position.seat(name)].side
    names = {name, *(old for old, new in sight.table.renamed.items() if new == name)}
    verdicts = [each.verdict for one in seen for each in one.judged if each.fighter in names]
    own = [each for each in seen if each.fighter in names and each.by_luck(side)]
    traces = filter(None, (each.swing.trace for each in seen))
    facts = [each for trace in traces for each in trace.facts if each.fighter in names]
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
