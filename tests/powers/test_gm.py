"""The GM's effects, and powers that are learnt in mid-fight."""

import pytest

from mindfray import api
from mindfray.core import limits
from tests.powers.duel import having, played

KEEN = {"name": "Keen Eye", "use": "attack", "cost": {"mana": 2}, "add": {"aim": 2}}


def conditions(fight, **viewer):
    return {card.name: list(card.conditions) for card in fight.view(**viewer).fighters}


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("effect Bo Shaken", "Shaken (scene)"),
        ("effect bo Out for Blood for 2 turns", "Out for Blood (2 turns)"),
        ('effect B "Hold for 2" for a turn', "Hold for 2 (1 turn)"),
        ("effect Bo Slow aim=-1 for the scene", "Slow (scene)"),
    ],
)
def test_everybody_sees_a_condition(line, shown):
    fight = played(Ann={}, Bo={})
    fight.do(line)
    assert conditions(fight, player="Ann") == {"Ann": [], "Bo": [shown]}


def test_only_its_bearers_side_sees_an_effects_figures():
    fight = played(Ann={}, Bo={})
    fight.do("effect Bo Slow aim=-3")
    assert "-3 aim" in str(fight.view(player="Bo"))
    assert "-3 aim" not in str(fight.view(player="Ann"))


def test_an_effect_counts_in_the_odds_and_ends_by_itself():
    fight = played(Ann={"life": 1}, Bo={"life": 1})
    fight.do("effect Ann Blind for 1 aim=-9")
    # Ann misses once. Then Bo is the first of two who each hit half the time, and wins 2 in 3.
    assert api.odds(fight, exact=True).win["A"] == pytest.approx(1 / 3, abs=1e-9)
    fight.do("jab blow=6")
    assert "Ann is no longer under Blind." in fight.said
    assert (fight["Bo"].life, conditions(fight)["Ann"]) == (1, [])


def test_an_effect_is_replaced_lifted_undone_and_exported():
    fight = played(Ann={}, Bo={})
    fight.do("effect all Fog aim=-1")
    fight.do("effect Ann fog for 3 aim+=2 negates")
    assert [(each.add, each.turns) for each in fight["Ann"].active_effects] == [((("aim", 2),), 3)]
    assert api.Fight.restore(fight.export()).position == fight.position
    fight.do("lift all fo")
    assert conditions(fight) == {"Ann": [], "Bo": []}
    fight.do("undo")
    assert conditions(fight, public=True) == {"Ann": ["fog (3 turns)"], "Bo": ["Fog (scene)"]}


def test_an_effect_reaches_an_attack_that_is_waiting():
    fight = played(Ann={}, Bo={})
    fight.do("jab")
    fight.do("effect Ann Lucky aim=+3")
    fight.do("1")
    assert fight["Bo"].life == 3


def test_a_power_is_learnt_changed_replaced_and_forgotten():
    fight = played(Ann={}, Bo={"life": 9})
    fight.do("learn Ann Heavy Hand use=attack cost.mana=1 add.damage=1")
    assert "Ann learns Heavy Hand. On an attack, for 1 mana: +1 damage." in fight.said
    fight.do("learn Ann heavy add.damage+=2")
    fight.do("jab using Heavy blow=6")
    assert (fight["Ann"].mana, fight["Bo"].life) == (5, 5)
    fight.do('learn Ann Heavy Hand {"add": {"aim": 1}}')
    assert [(each.use, each.add) for each in fight["Ann"].sheet.powers] == [("always", {"aim": 1})]
    fight.do('learn "Ann" "Heavy Hand" {}')
    assert fight["Ann"].sheet.powers[0].add == {}
    fight.do("forget Ann heavy")
    assert fight["Ann"].sheet.powers == ()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("effect Bo", "Type the effect's name"),
        ("effect Bo Weak aim -2", "with an equals sign"),
        ("effect Bo Slow 2", "for 2"),
        ("effect Cy Slow", "Nobody here is called 'Cy'"),
        ("effect Bo Slow for 0", "1 to 100 turns"),
        ("effect Bo Slow for -1", "1 to 100 turns"),
        ("effect Bo Slow aim=lots", "whole number"),
        ("effect Bo Slow aim=99", "less than or equal to 50"),
        ("effect Bo Slow aims=1", "It has aim, damage, speed and guard"),
        ("lift Bo Slow", "No effect of theirs is called 'Slow'"),
        ("learn Ann Gift", "Say what the power does"),
        ("learn Ann Gift ad.aim=1", "key=value"),
        ("learn Ann Gift use=action restore.life=1", "restore for ever"),
        ("learn Ann Keen Eye cost.mana=-1", "greater than or equal to 0"),
        ("forget Ann Gift", "There is Keen Eye"),
    ],
)
def test_bad_input_changes_nothing(line, cause):
    fight = played(Ann=having(KEEN), Bo={})
    before = fight.position
    with pytest.raises(api.MindfrayError, match=cause):
        fight.do(line)
    assert fight.position == before


def test_an_empty_list_of_powers_is_saved_and_can_be_set():
    fight = played(Ann=having(), Bo={})
    fight.do("set Bo powers +={name = Focus, add = {aim = 1}}")
    fight.do("set Bo powers none")
    assert api.Fight.restore(fight.export())["Bo"].sheet.powers == ()


def test_effects_are_limited():
    fight = played(Ann={}, Bo={})
    for number in range(limits.EFFECTS):
        fight.do(f"effect Bo Mark{number}")
    with pytest.raises(api.IllegalMove, match="can bear 20 effects"):
        fight.do("effect Bo More")


@pytest.mark.parametrize("line", ["effect Ann Blessed aim=5", "learn Ann Gift add.aim=5"])
def test_a_player_may_not(line):
    with pytest.raises(api.NotAllowed):
        played(Ann={}, Bo={}).do(line, player="Ann")


def test_a_fighter_may_have_a_commands_name():
    fight = played(Lift={}, Bo={})
    fight.do("Lift Bo blow=6")
    assert fight["Bo"].life == 3
