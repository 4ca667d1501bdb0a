"""`python -m bench.expert gains|distance [ENCOUNTER...]`: how well does `expert` play?

`gains` finds what other ways of playing gain against it, and takes about two hours.
`distance` sets it beside best play in small duels, and takes about ten minutes.
"""

import os
import sys
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory
from unittest.mock import patch

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from bench.measure import tables, timed
from mindfray import api
from mindfray.odds.expert import options
from mindfray.odds.expert.lessons import usual_work
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.player import Expert
from mindfray.odds.expert.practice import practise
from mindfray.odds.solve.simulate import Simulation
from mindfray.referee.position import Position
from mindfray.systems import system_ids

SIDES = ("party", "foes")
FIGHTS, FIGHTS_FOR_A_RULE, FIGHTS_TO_SIFT = 20_000, 5_000, 2_000
REPLY_WORK = 5
SMALL_FIGHTS = {  # Changes that let `optimal` solve each example.
    "mindscape-duel": {"all.willpower": 3, "all.motes": 4},
    "dream-duel": {"all.willpower": 5},
    "supermen-duel": {"all.mental_vp": 1, "all.mind_dp": 3, "all.endurance": 8},
    "vers-duel": {},
    "guild-duel": {"all.endurance": 8},
}


def gains(*names):
    """A name is an example's, or with `tests/` before it that of an encounter of the tests."""
    yield "Encounter", "Seconds", "Party wins", "A rule gains", "A reply gains"
    kinds = ("duel", "party", "veterans")
    examples = [f"{system}-{kind}" for kind in kinds for system in system_ids()]
    for name in names or [*examples, "tests/mindscape-veterans"]:
        source = tables(name.removeprefix("tests/")) if "/" in name else name
        encounter = api.load(source, {"all.tactic": "expert"})
        everyone = range(len(encounter.sheets))
        lesson, seconds = timed(partial(practise, encounter, everyone, usual_work(encounter), 0))
        usual = _scores(encounter, [partial(Expert, lesson, everyone)], FIGHTS)
        gained = (
            ", ".join(f"{way(encounter, lesson, side) - usual[side]:+.1f}" for side in SIDES)
            for way in (_by_the_best_rule, _by_a_reply)
        )
        yield name, f"{seconds:.0f}", f"{usual['party']:.0f}%", *gained


def _by_the_best_rule(encounter, lesson, side):
    """The side's score as `smart`, as `plain`, or as `smart` going for some one foe."""
    _, others = _seats(encounter, side)
    rivals, smart = [partial(Expert, lesson, others)], {f"{side}.tactic": "smart"}
    ways = [smart, {f"{side}.tactic": "plain"}]
    if len(others) > 1:
        ways += [smart | {f"{side}.targeting": encounter.sheets[seat].name} for seat in others]
    ruled = [api.load(encounter, changes) for changes in ways]
    best = max(ruled, key=lambda each: _scores(each, rivals, FIGHTS_TO_SIFT)[side])
    return _scores(best, rivals, FIGHTS_FOR_A_RULE)[side]


def _by_a_reply(encounter, lesson, side):
    """The side's score once it has learnt afresh, for longer, against the others as they are."""
    own, others = _seats(encounter, side)
    rivals = [partial(Expert, lesson, others)]
    reply = practise(encounter, own, REPLY_WORK * usual_work(encounter), 1, rivals=rivals)
    return _scores(encounter, [partial(Expert, reply, own), *rivals], FIGHTS)[side]


def _seats(encounter, side):
    """The side's, and the rest."""
    seats = range(len(encounter.sheets))
    own = [seat for seat in seats if encounter.sheets[seat].side == side]
    return own, [seat for seat in seats if seat not in own]


def _scores(encounter, players, fights):
    loop = partial(ExpertLoop, players)
    return _points(Simulation(encounter, Position.before(encounter), fights, 0, loop=loop).run())


def _points(odds):
    """Each side's chance of winning, with its share of the draws."""
    return {side: 100 * (win + odds.draw / len(odds.win)) for side, win in odds.win.items()}


def distance(*names):
    """`optimal` makes no opening and leaves choices to the tactic, so here `expert` does too."""
    yield "Small duel", "Party's score", "`smart` loses", "`expert` loses"
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, MINDFRAY_HOME=home),
        patch.object(options, "openings", lambda *_: []),
        patch.object(options, "answers_on_offer", lambda *_: ()),
    ):
        for name in names or SMALL_FIGHTS:
            best = _against_best_play(name, "party", "optimal")
            lost = (
                ", ".join(
                    f"{best[side] - _against_best_play(name, side, tactic)[side]:.1f}"
                    for side in SIDES
                )
                for tactic in ("smart", "expert")
            )
            yield name, f"{best['party']:.0f}%", *lost


def _against_best_play(name, side, tactic):
    """Each side's score as `optimal` counts it, with half of the draws and the stalemates."""
    tactics = {f"{each}.tactic": tactic if each == side else "optimal" for each in SIDES}
    changed = replace(api.load(name, SMALL_FIGHTS[name] | tactics), varied_from=None)
    odds = api.odds(changed, exact=True)
    return {each: points + 50 * odds.stalemate for each, points in _points(odds).items()}


def main(part="gains", *names):
    rows = {"gains": gains, "distance": distance}[part](*names)
    heading = next(rows)
    print("|", " | ".join(heading), "|\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
