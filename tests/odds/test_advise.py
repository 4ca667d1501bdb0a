from dataclasses import replace

import pytest
from pytest import approx

from mindfray import api
from mindfray.core import Ask
from mindfray.odds.lab import analyst, race
from mindfray.odds.solve import budget
from mindfray.referee import loop
from mindfray.referee.position import Position
from mindfray.systems import system_ids
from tests.kit import ENCOUNTERS, reference, scripted
from tests.odds.toy import IN_TURN, TOGETHER, toy


@pytest.fixture(autouse=True)
def nothing_kept(monkeypatch):
    monkeypatch.setattr(analyst._kept, "analysts", [])


# b needs 2 damage, and drops a with half of its jabs. a's jab is sure.
# Its swing lands 2 times in 6.
#   Jab, survive, jab: 1/2.
#   Swing: 1/3 + 2/3 * 1/2 * V, where V is a's chance at best. Always swinging gives 1/2 too.
#   With a swing of 3 in 6, V = 1/2 + 1/4 V = 2/3. Jabbing still gives 1/2, and waiting V / 2 = 1/3.
def gamble(swing, **more):
    return toy(IN_TURN, a={"jab": 6, "swing": swing, **more}, b={"life": 2})


def begun(encounter):
    return api.Snapshot(encounter, loop.upkeep(Sure(encounter), Position.before(encounter)))


class Sure(Ask):
    def roll(self, purpose, dice, by=None):
        (result,) = dice.chances()
        return result


def wins(advice):
    return {move.command: move.win for move in advice.moves}


def test_best_play_is_solved():
    advice = api.advise(begun(gamble(3)))
    assert advice.method == "exact"
    assert list(wins(advice)) == ["a swing b", "a jab b", "a wait"]
    assert list(wins(advice).values()) == approx([2 / 3, 1 / 2, 1 / 3])
    assert advice.clear_best.command == "a swing b"


def test_equal_moves_are_tied_in_smarts_order():
    advice = api.advise(begun(gamble(2)))
    assert [(move.command, move.tied) for move in advice.moves] == [
        ("a jab b", True),
        ("a swing b", True),
        ("a wait", False),
    ]
    assert advice.clear_best is None


def test_the_foe_is_taken_to_play_its_best_too():
    # b's tactic would jab, and never land. At its best it swings, and lands half the time.
    encounter = toy(IN_TURN, a={}, b={"jab": 0, "swing": 3})
    assert api.odds(encounter).win["a"] == approx(1)
    assert wins(api.advise(begun(encounter)))["a jab b"] == approx(2 / 3)


def test_simultaneous_moves_are_taken_in_turn_and_land_together():
    advice = api.advise(begun(toy(TOGETHER, a={}, b={})))
    assert wins(advice)["a jab b"] == approx(1 / 3)
    assert "taken in turn" in advice.notes[0]


@pytest.mark.parametrize("method", [{}, {"simulate": 4_000}])
def test_the_optimal_tactic_plays_what_was_solved(method):
    assert api.odds(gamble(3)).win["a"] == approx(1 / 2)
    found = api.odds(gamble(3, tactic="optimal"), **method)
    assert found.win["a"] == approx(2 / 3, abs=2 * found.margin + 1e-9)


def test_a_winner_who_could_wait_for_ever_gets_on_with_it():
    assert api.odds(toy(IN_TURN, a={"jab": 0, "swing": 1, "tactic": "optimal"}, b={"jab": 0})).win[
        "a"
    ] == approx(1)


def test_optimal_is_refused_where_it_cannot_be_solved():
    with pytest.raises(api.TooLarge, match="more than two sides"):
        api.odds(toy(IN_TURN, a={"tactic": "optimal"}, b={}, c={}))


def test_rollouts_give_margins_and_do_not_rank_noise(monkeypatch):
    monkeypatch.setattr(budget, "GAME", replace(budget.GAME, states=1))
    # After its first move a jabs, so a swing of 2 in 6 gives 1/3 + 2/3 * 1/2 * 1/2.
    advice = api.advise(begun(gamble(2)), seconds=1e-6)
    assert advice.method == "simulated"
    assert advice.moves[2].command == "a wait"
    assert [move.tied for move in advice.moves] == [True, True, False]
    for move, chance in zip(advice.moves, (1 / 2, 1 / 2, 1 / 4), strict=True):
        assert move.win == approx(chance, abs=2 * move.margin)
        assert move.behind == approx(1 / 2 - chance, abs=2 * move.behind_margin)


@pytest.mark.parametrize("system", system_ids())
def test_advice_on_a_file_is_accepted_by_the_fight_with_its_seed(system):
    advice = api.advise(f"{system}-party", seconds=0.01, seed=3)
    assert advice.moves
    for move in advice.moves:
        assert advice.fighter in str(
            api.Fight.start(api.load(f"{system}-party"), seed=3).do(move.command)
        )


def test_optimal_plays_at_the_table():
    encounter = api.load(
        reference("dream-duel"), {"all.willpower": 2, "all.tactic": "optimal", "all.kind": "mortal"}
    )
    fight = api.Fight.start(encounter, seed=1)
    advice = api.advise(fight)
    assert advice.method == "exact"
    fight.do("go")
    assert fight.export()["log"][2]["command"] in [
        move.command for move in advice.moves if move.tied
    ]
    fight.do("auto all")
    assert fight.position.decided


def test_a_preview_gives_each_moves_damage():
    jab, swing, wait = api.preview(begun(gamble(2)))
    assert (jab.hit, jab.damage) == (approx(1), approx({1: 1}))
    assert (swing.hit, swing.mean, swing.damage) == (
        approx(1 / 3),
        approx(2 / 3),
        approx({0: 2 / 3, 2: 1 / 3}),
    )
    assert (wait.target, wait.hit) == (None, 0)


def test_a_preview_of_ten_dice_against_mdv_four():
    # Worked out apart from this engine: 57.2% to hit, and 0.149 damage an attack.
    ara = {"name": "Ara", "side": "a", "charisma": 5, "presence": 5, "willpower": 5}
    foe = {"name": "Foe", "side": "b", "willpower": 7, "essence": 1}
    fight = scripted("mindscape", ara, foe, start="Ara.join=2 Foe.join=0")
    (move,) = (move for move in api.preview(fight) if move.command == "Ara direct Foe")
    assert (move.hit, move.mean) == approx((0.572, 0.149), abs=5e-4)


def test_a_preview_counts_q_that_the_target_has_yet_to_divide():
    rolls = "Lumen.combat=2,3 Cuckoo.combat=4,4"
    fight = api.Fight.start(api.load("supermen-duel"), seed=0, rolls=rolls, auto=["Lumen"])
    # Lumen has 10 Q in hand, and parries whatever Cuckoo does with 6.
    (move,) = (move for move in api.preview(fight) if move.command.endswith("Lumen speed 6"))
    assert move.hit == 0
    assert "misses Lumen" in str(fight.do(move.command))


def test_a_preview_counts_the_roll_that_the_target_makes_before_the_attack_arrives():
    traits = dict.fromkeys(("charisma", "newoen", "constitution", "agility", "strength"), 10)
    traits |= {"learning": 10, "mass": 60, "combat_roll": 10, "pool": 0, "tactic": "plain"}
    ann, bob = {"name": "Ann", "side": "a"}, {"name": "Bob", "side": "b", "surprise": 5}
    fight = scripted("supermen", ann | traits, bob | traits, start="Ann.combat=5,5")
    # Ann's Attack is 0. Bob rolls on segment 5. On 4 or less, plain has 6 Q and a Defense of 1.
    # A die is 2 to 10, or 1 less another die. Two of them come to 4 or less with this chance:
    die = [*range(2, 11)] * 10 + [1 - face for face in range(1, 11)]
    parried = sum(first + second <= 4 for first in die for second in die) / 100**2
    (move,) = api.preview(fight)
    assert move.hit == approx(1 - parried)
    assert sum(move.damage.values()) == approx(1)


def test_rollouts_that_time_cuts_short_say_so_and_rank_nothing(monkeypatch):
    monkeypatch.setattr(budget, "GAME", replace(budget.GAME, states=1))
    monkeypatch.setattr(race, "_LEAST_SECONDS", 1e-9)
    advice = api.advise(begun(toy(IN_TURN, a={"life": 60}, b={"life": 20})), seconds=1e-9)
    assert "Time ran out with 100.0% of the rollouts unfinished" in advice.notes[1]
    assert [(move.margin, move.tied) for move in advice.moves] == [(1, True)] * 3
    assert list(wins(advice)) == ["a jab b", "a swing b", "a wait"]
    assert [move.win for move in advice.moves] == approx([3 / 4] * 3, abs=0.02)


def test_in_a_crowd_only_the_likeliest_targets_are_weighed():
    foes = {f"b{life}": {"life": life} for life in range(9, 0, -1)}
    game = replace(
        IN_TURN, tactics={"plain": replace(IN_TURN.tactic("plain"), targeting="weakest")}
    )
    advice = api.advise(begun(toy(game, a={}, **foes)), seconds=0.01)
    jabs = {move.command for move in advice.moves if "jab" in move.command}
    assert jabs == {f"a jab b{life}" for life in range(1, 7)}
    assert "Only moves on the 6 likeliest targets were weighed." in advice.notes


@pytest.mark.parametrize("name", ["supermen-crowd", "mindscape-veterans"])
def test_fights_of_a_real_size_get_odds_and_advice(name):
    encounter = api.load(ENCOUNTERS / f"{name}.toml")
    assert api.odds(encounter, simulate=200).stalemate == 0
    advice = api.advise(encounter, seconds=0.1)
    assert api.Fight.start(encounter, seed=0).do(advice.moves[0].command).log
