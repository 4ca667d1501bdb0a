import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from pytest import approx

from mindfray import api
from mindfray.odds.batch import action_cache, packing
from mindfray.odds.solve import budget, forecast, markov, simulate
from mindfray.odds.workers import processes
from mindfray.referee.position import Position
from tests.kit import ENCOUNTERS, reference
from tests.odds.toy import IN_TURN, TOGETHER, Aim, Blow, Sum, Verb, toy

EXPECTED = json.loads((ENCOUNTERS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != "supermen-party.toml"])
def test_exact_odds_match_the_independent_model(name):
    found = api.odds(ENCOUNTERS / name, exact=True)
    assert found.win == approx(EXPECTED[name]["win"], abs=1e-9)
    assert (found.draw, found.stalemate, found.margin) == approx(
        (EXPECTED[name]["draw"], 0, 0), abs=1e-9
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_simulated_odds_match_it_within_twice_their_margin(name):
    found = api.odds(ENCOUNTERS / name, simulate=20_000, seed=1)
    assert found.win == approx(EXPECTED[name]["win"], abs=2 * found.margin)
    assert found.draw == approx(EXPECTED[name]["draw"], abs=2 * found.margin)


@pytest.mark.parametrize("system", ["mindscape", "dream", "vers", "guild"])
def test_the_reference_duels_are_solved_exactly_without_being_asked(system):
    assert api.odds(reference(f"{system}-duel")).method == "exact"


def test_a_fight_too_large_is_simulated_or_if_that_was_ruled_out_refused():
    found = api.odds(reference("mindscape-melee"))
    assert (found.method, found.fights) == ("simulated", 5_000)
    assert found.win["party"] == approx(0.4275, abs=2 * found.margin)  # From the independent model.
    with pytest.raises(api.TooLarge, match=r"more than [\d,]+ .*--simulate"):
        api.odds(reference("mindscape-melee"), exact=True)


def test_a_fight_whose_states_branch_hugely_is_refused_after_a_few():
    with pytest.raises(api.TooLarge, match="100 states that branch over 20,000 ways"):
        api.odds(reference("supermen-party"), exact=True)


def test_taking_turns():
    # Half the jabs land. a wins 1/2 + 1/8 + ... = 2/3, and a round decides it 3 times in 4.
    found = api.odds(toy(IN_TURN, a={}, b={}))
    assert found.win == approx({"a": 2 / 3, "b": 1 / 3})
    assert (found.length.mean, found.length.sd) == approx((4 / 3, 2 / 3))
    assert [fate.out for fate in found.fighters] == approx([1 / 3, 2 / 3])
    assert found.fighters[0].fates == approx({"down": 1 / 3})


def test_simultaneous_blows_can_draw():
    found = api.odds(toy(TOGETHER, a={}, b={}))
    assert (found.win["a"], found.win["b"], found.draw) == approx((1 / 3, 1 / 3, 1 / 3))
    assert found.length.mean == approx(1 / 3)  # The first tick is 0.


@pytest.mark.parametrize("method", [{"exact": True}, {"simulate": 20_000}])
def test_ties_for_initiative_are_rolled_again(method):
    # a rolls 2 or 3 and b rolls 1 or 2. They tie 1 time in 4, and b can never be higher.
    sure = {"jab": 6, "die": 2}
    assert api.odds(toy(IN_TURN, b=sure, a={**sure, "quick": 1}), **method).win["a"] == 1
    # Against a fixed 2, a d4 is higher twice and lower once in the three rolls that don't tie.
    found = api.odds(toy(IN_TURN, a={"jab": 6, "quick": 1}, b={"jab": 6, "die": 4}), **method)
    assert found.win["b"] == approx(2 / 3, abs=2 * found.margin + 1e-12)


@pytest.mark.parametrize("method", [{"exact": True}, {"simulate": 400}])
def test_a_fight_that_may_never_end(method):
    found = api.odds(toy(TOGETHER, a1={}, b1={}, a2={"jab": 0}, b2={"jab": 0}), **method)
    # Both dangerous fighters fall together 1 time in 3, and the harmless ones are left for ever.
    assert found.stalemate == approx(1 / 3, abs=2 * found.margin + 1e-12)
    assert found.fighters[0].out == approx(2 / 3, abs=2 * found.margin + 1e-12)


def test_a_fight_that_cannot_end_has_no_length():
    found = api.odds(toy(IN_TURN, a={"jab": 0}, b={"jab": 0}))
    assert (found.stalemate, found.length.mean) == (1, None)


@pytest.mark.parametrize(
    ("targeting", "chance"),
    [("first", 0), ("weakest", 1), ("dangerous", 1), ("best", 1), ("b2", 1), ("random", 0.5)],
)
@pytest.mark.parametrize("method", [{"exact": True}, {"simulate": 6_000}])
def test_targeting(targeting, chance, method):
    # a wins only by dropping b2 before b2 acts.
    cast = {"a": {"jab": 6, "targeting": targeting}, "b1": {"jab": 0, "life": 2}, "b2": {"jab": 6}}
    found = api.odds(toy(IN_TURN, **cast), **method)
    assert found.win["a"] == approx(chance, abs=2 * found.margin + 1e-12)


def test_summing_step_by_step_gives_what_factorising_does(monkeypatch):
    monkeypatch.setattr(markov, "_MOST_FILL", -(10**12))
    found = api.odds(reference("mindscape-duel"), exact=True)
    assert found.win == approx(EXPECTED["mindscape-duel.toml"]["win"], abs=1e-9)


def test_one_seed_gives_the_same_figures_however_the_work_is_divided():
    encounter, fights = api.load("dream-duel"), 2 * simulate.BLOCK + 7
    alone = api.odds(encounter, simulate=fights, seed=5)
    with ThreadPoolExecutor(3) as threads, processes(2) as pool:
        assert api.odds(encounter, simulate=fights, seed=5, executor=threads) == alone
        assert api.odds(encounter, simulate=fights, seed=5, executor=pool) == alone
    assert api.odds(encounter, simulate=fights, seed=6).win != alone.win


def test_giving_up_on_the_action_cache_in_mid_fight_changes_nothing(monkeypatch):
    monkeypatch.setattr(action_cache, "_HEAD_START", 50)
    monkeypatch.setattr(action_cache, "_ACTIONS_AN_OUTCOME", 400)
    answers, act = [], action_cache.ActionCache._act
    monkeypatch.setattr(
        action_cache.ActionCache, "_act", lambda *given: answers.append(act(*given)) or answers[-1]
    )
    found = api.odds(reference("guild-party"), simulate=20_000)
    assert (answers[0], answers[-1]) == (True, False)
    assert found.win == approx(EXPECTED["guild-party.toml"]["win"], abs=2 * found.margin)


@pytest.mark.parametrize(("head_start", "branches"), [(10**6, 10**6), (3_000, 10**6), (3_000, 400)])
def test_actions_that_earlier_blocks_listed_change_no_fight(head_start, branches, monkeypatch):
    monkeypatch.setattr(simulate, "BLOCK", 300)
    monkeypatch.setattr(simulate, "_FEW", 0)
    monkeypatch.setattr(action_cache, "_HEAD_START", head_start)
    monkeypatch.setattr(action_cache, "_PATIENCE", replace(budget.QUICK, transitions=branches))
    encounter = api.load(reference("guild-party"))
    run = simulate.Simulation(encounter, Position.before(encounter), 1_200, seed=1)
    assert run.run() == run.tally(run.block).simulated(encounter, run.position, run.seed)


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("dream-party", {"rules": 700}),
        ("guild-party", {"states": 300}),
        ("mindscape-party", {"rules": 700}),
    ],
)
def test_tables_from_an_exact_attempt_change_no_fight(name, limit, monkeypatch):
    monkeypatch.setattr(forecast, "QUICK", replace(budget.QUICK, **limit))
    monkeypatch.setattr(forecast, "USUAL_FIGHTS", 30)
    encounter = api.load(name)
    assert api.odds(encounter) == api.odds(encounter, simulate=30)


def test_tables_are_kept_from_block_to_block_until_they_are_too_large(monkeypatch):
    used, together = [], simulate.Simulation.together
    monkeypatch.setattr(
        simulate.Simulation, "together", lambda *given: used.append(given[2]) or together(*given)
    )
    monkeypatch.setattr(simulate, "BLOCK", 10)
    kept = api.odds(reference("guild-duel"), simulate=30)
    assert len(set(used)) == 1

    used.clear()
    monkeypatch.setattr(simulate, "_MOST_ROWS_KEPT", 1)
    assert api.odds(reference("guild-duel"), simulate=30) == kept
    assert len(set(used)) == 3


@pytest.mark.parametrize("method", [{"exact": True}, {"simulate": 6_000}])
def test_fighters_who_take_many_words_have_the_same_odds(method, monkeypatch):
    monkeypatch.setattr(packing, "WORD_BITS", 2)
    found = api.odds(reference("dream-duel"), **method)
    assert found.win == approx(EXPECTED["dream-duel.toml"]["win"], abs=2 * found.margin + 1e-9)


def test_the_method_is_decided_by_the_budget(monkeypatch):
    monkeypatch.setattr(forecast, "QUICK", replace(budget.QUICK, states=2))
    assert api.odds(toy(IN_TURN, a={}, b={})).method == "simulated"


def test_a_simulation_that_went_all_one_way_still_has_a_margin():
    # Wilson's half-width at p = 1 is z² / (2 (n + z²)).
    found = api.odds(toy(IN_TURN, a={"jab": 6}, b={}), simulate=100)
    assert (found.win["a"], found.margin) == approx((1, 1.96**2 / (2 * (100 + 1.96**2))), rel=1e-4)


def test_an_exchange_that_tests_a_value_is_told_why_it_cannot():
    def attack(ask, attacker, target, move):
        return (attacker, target) if attacker.life > 1 else (target, attacker)

    careless = replace(IN_TURN, verbs=[Verb("jab", "", Blow("jab"), attack, Aim.FOE)])
    with pytest.raises(TypeError, match="may only chain steps"):
        api.odds(toy(careless, a={}, b={}))


def test_an_exchange_that_rolls_is_told_which_roll_to_put_in_a_step():
    def attack(ask, attacker, target, move):
        ask.roll("blow", Sum(1, 6))
        return attacker, target

    careless = replace(IN_TURN, verbs=[Verb("jab", "", Blow("jab"), attack, Aim.FOE)])
    with pytest.raises(api.BadInput, match="the blow roll is made outside a step"):
        api.odds(toy(careless, a={}, b={}))


def test_a_python_tactic_sees_the_fight_and_types_a_command():
    def finisher(turn):
        return f"{'swing' if turn.foes[0].life == 2 else 'jab'} {turn.foes[0].name}"

    encounter = toy(IN_TURN, a={"jab": 6, "swing": 6}, b={"life": 2, "jab": 6})
    assert api.odds(encounter).win["a"] == 0
    found = api.odds(encounter, tactics={"a": finisher}, simulate=30)
    assert (found.win["a"], found.fighters[0].tactic) == (1, "python")
    with pytest.raises(api.IllegalMove, match="a's tactic returned 'dance'"):
        api.odds(encounter, tactics={"a": lambda turn: "dance"})
    with pytest.raises(api.BadInput, match="only be simulated"):
        api.odds(encounter, tactics={"a": finisher}, exact=True)


@pytest.mark.parametrize(
    "method", [{"exact": True, "simulate": 5}, {"simulate": 0}, {"simulate": 10**9}, {"seed": -1}]
)
def test_a_senseless_method_is_refused(method):
    with pytest.raises(api.BadInput):
        api.odds("guild-duel", **method)
