"""The odds engine, beside its peers. Each row is what was measured, the figure and the target."""

import json
import random
import re
from importlib.util import find_spec
from math import sqrt
from statistics import median

from bench import peers, prism
from bench.measure import ENCOUNTERS, tables, timed, whole_process
from mindfray import api
from mindfray.files import examples
from mindfray.odds.solve.forecast import USUAL_FIGHTS
from mindfray.odds.solve.simulate import BLOCK, Simulation
from mindfray.referee.position import Position
from mindfray.systems import system_ids
from mindfray.text import percent

WARM_MOVES = 7


def against_peers():
    duel = tables("mindscape-duel", willpower=4)
    encounter, cast = api.load(duel), peers.minds(duel["fighter"])
    theirs, their_time, ours, our_time = _in_turns(lambda: peers.icepool_duel(cast), encounter, 15)
    assert abs(ours.win["party"] - theirs) < 1e-9, "icepool disagrees"
    times = f"{1000 * our_time:.0f} ms against {their_time:.2f} s"
    figure = f"{their_time / our_time:.0f} times icepool ({times})"
    yield "Exact mindscape-duel at Willpower 4", figure, "300 times"

    yield _against_d20("mindscape-party", 1_000, 100_000, "400 times")
    yield _against_d20("mindscape-melee", 400, 20_000, "60 times")


def against_storm():
    what, target = "Exact mindscape-party", "3 times"
    if not find_spec("stormpy"):
        yield what, "skipped: Storm is not installed (`pip install -e '.[storm]'`)", target
        return
    party = tables("mindscape-party")
    solve = prism.storm_solver(peers.minds(party["fighter"]))
    theirs, their_time, ours, our_time = _in_turns(solve, api.load(party))
    assert abs(ours.win["party"] - theirs) < 1e-6, "Storm disagrees"  # That is its precision.
    times = f"{our_time:.2f} s against {their_time:.2f} s"
    yield what, f"{their_time / our_time:.1f} times Storm ({times})", target


def _in_turns(peer, encounter, our_runs=1):
    """The peer's answer and time, and our exact odds and time, from the median of five turns."""
    api.odds(encounter, exact=True)  # For the imports.
    turns = [
        (*timed(peer), *timed(lambda: api.odds(encounter, exact=True), our_runs)) for _ in range(5)
    ]
    return sorted(turns, key=lambda turn: turn[1] / turn[3])[2]


def _against_d20(name, their_fights, our_fights, target):
    data = tables(name)
    cast = peers.minds(data["fighter"])
    random.seed(0)
    wins, their_time = timed(
        lambda: sum(peers.d20_fight(cast) == "party" for _ in range(their_fights))
    )
    ours, our_time = timed(lambda: api.odds(data, simulate=our_fights))
    assert abs(wins / their_fights - ours.win["party"]) < 2 / sqrt(their_fights), "d20 disagrees"
    theirs, rate = their_fights / their_time, our_fights / our_time
    return (
        f"Simulating {name}",
        f"{rate / theirs:.0f} times d20 ({rate:,.0f} fights a second against {theirs:.0f})",
        target,
    )


def whole_commands():
    _, seconds, memory = _usual_odds(ENCOUNTERS / "mindscape-party.toml", "--exact")
    yield (
        "`odds --quick --exact` on mindscape-party",
        f"{seconds:.1f} s, {memory:.0f} MB",
        "20 s, 1 GB",
    )
    _, seconds, _ = _usual_odds(ENCOUNTERS / "mindscape-melee.toml", "--simulate", 20_000)
    yield "20,000 fights of mindscape-melee", f"{seconds:.1f} s", "10 s"
    for name in ("mindscape-melee", "supermen-party"):
        printed, seconds, memory = _usual_odds(ENCOUNTERS / f"{name}.toml", "--exact")
        assert "--simulate" in printed
        yield f"`--exact` refusing {name}", f"{seconds:.1f} s, {memory:.0f} MB", "seconds"
    for name in examples():
        printed, seconds, _ = sorted(
            (_usual_odds(name, "--json") for _ in range(3)), key=lambda run: run[1]
        )[1]
        margin = json.loads(printed)["margin"]
        yield (
            f"`odds {name} --quick`",
            f"{seconds:.1f} s, {f'±{100 * margin:.1f}' if margin else 'exact'}",
            "3 s, ±1.5",
        )


def warm_odds():
    """As the table asks for them: simulated, after each of a seeded fight's first moves."""
    real_size = ENCOUNTERS / "mindscape-veterans.toml"
    for kind, sources in (
        ("the shipped parties", [f"{system}-party" for system in system_ids()]),
        ("mindscape-veterans", [real_size]),
        ("the shipped veterans", [f"{system}-veterans" for system in system_ids()]),
    ):
        seconds = sorted(map(_odds_move_by_move, sources))
        spread = " to ".join(dict.fromkeys(f"{each:.2f}" for each in (seconds[0], seconds[-1])))
        yield f"Warm odds on {kind}", f"{spread} s", "0.5 s"
    printed, refused_in, _ = _usual_odds("guild-duel", "--tactic", "optimal")
    assert "expert" in printed
    yield "`optimal` refusing guild-duel", f"{refused_in:.1f} s", "5 s"


def _odds_move_by_move(source):
    """The median time, the first odds aside."""
    fight, seconds = api.Fight.start(api.load(source), seed=0), []
    while len(seconds) <= WARM_MOVES and not fight.position.decided:
        seconds.append(timed(lambda: api.odds(fight, simulate=USUAL_FIGHTS))[1])
        fight.do("go")
        while fight.question:
            fight.do(fight.question.options[0])
    return median(seconds[1:])


def smart():
    for system in system_ids():
        data = tables(f"{system}-party", tactic="smart")
        _, seconds = timed(lambda data=data: api.odds(data, simulate=2 * BLOCK))
        yield (
            f"Simulating {system}-party with `smart`",
            f"{2 * BLOCK / seconds:,.0f} fights a second",
            "2,000",
        )


def mirrors():
    for system in system_ids():
        data, shares = tables(f"{system}-duel"), []
        for twin in data["fighter"]:
            cast = [
                {**twin, "name": tactic, "side": tactic, "tactic": tactic}
                for tactic in ("smart", "plain")
            ]
            wins = [
                api.odds({**data, "fighter": order}, simulate=BLOCK).win
                for order in (cast, cast[::-1])
            ]
            won, lost = (sum(win[side] for win in wins) for side in ("smart", "plain"))
            shares.append(percent(won / (won + lost)))
        yield f"`smart` against `plain` in {system} mirror duels", " and ".join(shares), "55%"


def scaling():
    few, many = (
        _usual_odds("dream-party", "--simulate", fights)[2] for fights in (40_000, 800_000)
    )
    yield "Memory for 40,000 and 800,000 fights", f"{few:.0f} MB and {many:.0f} MB", "no growth"
    for system in system_ids():
        figures = []
        for tactic in ("plain", "smart"):
            small, large = (_cost_of_an_action(_crowd(system, tactic, size)) for size in (4, 100))
            figures.append(f"`{tactic}` {large / small:.1f} times ({small:.1f} and {large:.1f} µs)")
        yield f"An action among 100 in {system}, against 4", ", ".join(figures), "3 times"


def crowds():
    for name in ("supermen-crowd", "mindscape-veterans"):
        path = ENCOUNTERS / f"{name}.toml"
        odds, advice = _usual_odds(path), whole_process("advise", path)
        rollouts = re.search(r"[\d,]+ rollouts a move, .*points", advice[0])[0]
        yield f"`odds --quick` on {name}", f"{odds[1]:.1f} s", "5 s"
        yield f"`advise` on {name}", f"{advice[1]:.1f} s, {rollouts}", "2 s and start-up"
    seconds = []
    for system in system_ids():
        fight = api.Fight.start(_crowd(system, "smart", 100), seed=0)
        seconds.append(timed(lambda fight=fight: api.advise(fight))[1])
    yield "Advice among 100, in each system", f"{min(seconds):.1f} to {max(seconds):.1f} s", "2 s"


def _usual_odds(*arguments):
    """The whole `odds` command, without its wait for good play."""
    return whole_process("odds", *arguments, "--quick")


def _crowd(system, tactic, size):
    """The reference duel, with each of its two fighters copied."""
    data = tables(f"{system}-duel", tactic=tactic)
    cast = [
        {**fighter, "name": f"{fighter['name']} {copy}"}
        for fighter in data["fighter"]
        for copy in range(size // 2)
    ]
    return api.load({**data, "fighter": cast})


def _cost_of_an_action(encounter):
    simulation = Simulation(encounter, Position.before(encounter), USUAL_FIGHTS, seed=0)
    tally, seconds = timed(lambda: simulation.block(0))
    return 1e6 * seconds / tally.actions
