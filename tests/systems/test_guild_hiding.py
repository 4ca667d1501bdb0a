"""Someone who is sneaking unnoticed can't be attacked."""

from random import Random

import pytest

from mindfray import api
from mindfray.core.errors import IllegalMove
from mindfray.fight.tactics import PythonPilot
from mindfray.referee import autopilot
from mindfray.referee.encounter import Answerer
from tests.fight.saves_kit import exported
from tests.odds.test_lockstep import Lockstep
from tests.systems.guild_kit import HIT, MISS, duel, one_against_two

STRIKE = f"defend nothing {HIT} damage=7"


def bob_hidden(ann=(), bob=(), **rulings):
    """It is Ann's turn."""
    fight = duel(ann, bob, **rulings)
    fight.do("Bob sneak sneak=10 notice=5")
    fight.do("Bob pass")
    return fight


@pytest.mark.parametrize("verb", ["attack", "cast", "smite"])
def test_no_attack_can_be_made_on_the_hidden(verb):
    with pytest.raises(IllegalMove, match="Bob is hidden, and can't be attacked"):
        bob_hidden().do(f"Ann {verb} Bob")


def test_the_gm_can_force_one():
    fight = bob_hidden()
    fight.do(f"Ann attack Bob {STRIKE} !")
    assert fight["Bob"].endurance == 17


def test_the_switch_allows_one():
    fight = bob_hidden(sneaking_protects=False)
    fight.do(f"Ann attack Bob {STRIKE}")
    assert fight["Bob"].endurance == 17


def test_their_own_attack_ends_it():
    fight = duel()
    fight.do("Bob sneak sneak=10 notice=5")
    fight.do(f"Bob attack {MISS}")
    fight.do(f"Ann attack Bob {STRIKE}")
    assert fight["Bob"].wounds == 3


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_fight_saved_before_the_ruling_does_without_it(folder):
    assert api.Fight.restore(exported(folder, "guild")).encounter.rulings.sneaking_protects is False


@pytest.mark.parametrize(
    ("tactic", "endurance", "after"), [("plain", 10, 10), ("smart", 10, 13), ("smart", 20, 20)]
)
def test_with_no_foe_in_sight_plain_passes_and_smart_rests(tactic, endurance, after):
    fight = bob_hidden({"tactic": tactic})
    fight.do(f"set Ann endurance {endurance}")
    fight.do("auto Ann")
    assert (fight["Ann"].endurance, fight["Bob"].hidden, fight.question) == (after, True, None)


def test_the_menu_offers_no_attack():
    assert set(bob_hidden().moves()) == {"Ann pass", "Ann rest"}


def test_a_players_buttons_offer_no_attack():
    assert bob_hidden().moves(player="Ann") == ["Ann rest"]


def test_advice_offers_no_attack():
    fight = bob_hidden({"endurance": 1}, {"endurance": 1})
    assert {move.command for move in api.advise(fight).moves} == {"Ann pass", "Ann rest"}


def test_two_who_are_both_hidden_never_meet():
    fight = duel()
    for name in ("Ann", "Bob"):
        fight.do(f"{name} sneak sneak=10 notice=5")
    assert api.odds(fight, exact=True).stalemate == pytest.approx(1)


def test_the_odds_give_the_hidden_the_first_blow():
    # Bob always hits for (10 - 4) x 4 = 24 damage, which is all of Ann's 12 Endurance.
    bob = {"dexterity": 9, "damage": 9, "endurance": 2, "tactic": "plain"}
    fight = duel({"endurance": 12, "tactic": "plain"}, bob, start="Ann.speed=9")
    fight.do("Bob sneak notice=5")
    fight.do("Bob pass")
    assert api.odds(fight, exact=True).win["b"] == pytest.approx(1)
    assert api.odds(fight, simulate=200).win["b"] == 1


def one_of_two_hidden(**ann):
    """Bob is hidden, and is the foe whom every targeting would pick. It is Ann's turn."""
    fight = one_against_two({"tactic": "plain", **ann}, {"endurance": 5, "damage": 9})
    fight.do("Bob sneak sneak=10 notice=5")
    fight.do("Bob pass")
    return fight


@pytest.mark.parametrize("targeting", ["first", "random", "weakest", "dangerous", "best", "Bob"])
def test_every_targeting_goes_for_the_foe_in_sight_in_both_loops(targeting):
    fight = one_of_two_hidden(targeting=targeting)
    ask = Answerer(fight.encounter)
    picked = {autopilot.by_tactic(ask, fight.position, 0, Random(seed)).target for seed in range(9)}
    assert picked == {fight.position.seat("Cy")}
    for line in ("set Cy hidden false", "set Cy hidden true"):
        fight.do(line)
        lockstep = Lockstep(fight.encounter)
        lockstep.tactic(fight.position, 0)
        assert lockstep.compared["a tactic"] == 1


def test_menus_aim_only_at_the_foe_in_sight():
    fight = one_of_two_hidden()
    for moves in (fight.moves(), fight.moves(player="Ann")):
        assert "Ann attack Cy" in moves
        assert not any("Bob" in move for move in moves)


def test_the_default_target_is_the_foe_in_sight():
    fight = one_of_two_hidden()
    assert PythonPilot(fight.encounter, lambda turn: "attack")(fight.position, 0).target == 2
    fight.do(f"Ann attack {STRIKE}")
    assert fight["Cy"].wounds == 3
