"""How well `expert` plays: what others gain against it, and how far it is from best play."""

from dataclasses import replace
from functools import partial
from unittest.mock import patch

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

FIGHTS, FIGHTS_TO_SIFT = 20_000, 2_000
REPLY_WORK = 5
SMALL_FIGHTS = {  # Changes that let `optimal` solve each example.
    "mindscape-duel": {"all.willpower": 3, "Doubt.motes": 8},
    "dream-duel": {"all.willpower": 5},
    "supermen-duel": {"all.mental_vp": 3, "all.mind_dp": 6, "all.endurance": 8},
    "vers-duel": {},
    "guild-duel": {"all.endurance": 10},
}


def exploitability(*names):
    """A name is an example's, or with `tests/` before it that of an encounter of the tests."""
    kinds = ("duel", "party", "veterans")
    examples = [f"{system}-{kind}" for kind in kinds for system in system_ids()]
    for name in names or [*examples, "tests/mindscape-veterans"]:
        source = tables(name.removeprefix("tests/")) if "/" in name else name
        encounter = api.load(source, {"all.tactic": "expert"})
        everyone = range(len(encounter.sheets))
        lesson, seconds = timed(partial(practise, encounter, everyone, usual_work(encounter), 0))
        usual = _scores(encounter, [partial(Expert, lesson, everyone)])
        gains = (_gains(encounter, lesson, side, score) for side, score in usual.items())
        yield f"`expert` on {name}", f"{seconds:.0f} s; {'; '.join(gains)}", "3 points"


def _gains(encounter, lesson, side, usual):
    """What a side gains by playing in other ways, while the rest stay as they are."""
    seats = [seat for seat, sheet in enumerate(encounter.sheets) if sheet.side == side]
    others = [seat for seat in range(len(encounter.sheets)) if seat not in seats]
    rivals = [partial(Expert, lesson, others)]

    smart = {f"{side}.tactic": "smart"}
    ways = [smart, {f"{side}.tactic": "plain"}]
    if len(others) > 1:
        ways += [smart | {f"{side}.targeting": encounter.sheets[seat].name} for seat in others]
    fixed = [api.load(encounter, changes) for changes in ways]
    best = max(fixed, key=lambda each: _scores(each, rivals, FIGHTS_TO_SIFT)[side])
    by_rule = _scores(best, rivals, FIGHTS // 4)[side]

    reply = practise(encounter, seats, REPLY_WORK * usual_work(encounter), 1, rivals=rivals)
    by_reply = _scores(encounter, [partial(Expert, reply, seats), *rivals])[side]
    return f"{side} {usual:.1f}%, {by_rule - usual:+.1f} by rule, {by_reply - usual:+.1f} by reply"


def _scores(encounter, players, fights=FIGHTS):
    loop = partial(ExpertLoop, players)
    return _points(Simulation(encounter, Position.before(encounter), fights, 0, loop=loop).run())


def _points(odds):
    """Each side's chance of winning, with its share of the draws."""
    return {side: 100 * (win + odds.draw / len(odds.win)) for side, win in odds.win.items()}


def distance(*names):
    """`optimal` makes no opening and leaves choices to the tactic, so here `expert` does too."""
    with (
        patch.object(options, "openings", lambda *_: []),
        patch.object(options, "answers_on_offer", lambda *_: ()),
    ):
        for name in names or SMALL_FIGHTS:
            encounter = api.load(name, SMALL_FIGHTS[name])
            behind = (_behind(encounter, side) for side in Position.before(encounter).sides)
            yield f"`expert` beside `optimal` on a small {name}", "; ".join(behind), "2 points"


def _behind(encounter, side):
    best = _points(api.odds(encounter, {f"{side}.tactic": "optimal"}, exact=True))[side]
    usual = _points(api.odds(encounter, exact=True))[side]
    experts = replace(api.load(encounter, {f"{side}.tactic": "expert"}), varied_from=None)
    learnt = _points(api.odds(experts, simulate=5 * FIGHTS))[side]
    return f"{side} {learnt:.1f}% against {best:.1f}% (`smart` {usual:.1f}%)"
