"""Powers in the mindscape, with typed dice. mindscape_kit.py has the duel's usual numbers."""

import pytest

from mindfray import api
from tests.kit import ScriptedFight
from tests.systems.exalted_kit import next_due, refused, totals
from tests.systems.mindscape_kit import ARA, LATE_WARDEN, blow, duel, duel_under, tables

SHAPER = {"graces": {"sword": 2}, "dexterity": 3, "strength": 4}
BLADE = {"name": "Whirling Blade", "cost": 2, "minimum": 4}


def having(name="Gift", **power):
    return {"powers": [{"name": name, **power}]}


def charmed(use, charm=BLADE, **power):
    return {"charms": [charm], **having(charm["name"], use=use, **power)}


def test_a_power_that_is_always_on_is_itemised_and_shows_on_the_card():
    fight = duel(having(add={"pool": 2}), having("Wall", add={"mdv": 1, "parry_mdv": 4}))
    assert fight.view().fighters[1].defences == {"Dodge MDV": "6", "Parry MDV": "7"}
    fight.do("Ara direct attack=0")
    assert "2 focus + 2 Gift = 12" in fight.said
    assert "Parry MDV 2 + 4 Wall = 6" in fight.said
    assert totals(fight, "MDV") == [7]


def test_an_attack_power_is_paid_for_and_goes_into_that_attack_alone():
    fight = duel(having(use="attack", cost={"motes": 3, "willpower": 1}, add={"pool": 4}))
    refused(fight, "Ara direct using Gift first 8 minimum 1 cost 10", "costs 18 motes.* has 17")
    fight.do("Ara direct using Gift attack=0 + direct attack=0")
    assert totals(fight, "Pool") == [10 - 2 + 4, 10 - 3]
    assert (fight["Ara"].motes, fight["Ara"].willpower) == (17, 5)


def test_a_power_can_hasten_an_attack():
    fight = duel(having(use="attack", add={"speed": -1}))
    fight.do("Ara direct using Gift attack=0")
    assert next_due(fight, "Ara") == 4 - 1


def test_a_cost_leaves_the_last_point_of_willpower():
    fight = duel(having(use="attack", cost={"willpower": 1}) | {"current_willpower": 1})
    refused(fight, "Ara direct using Gift", "must keep 1")


@pytest.mark.parametrize(
    ("line", "dice", "lost"),
    [
        ("direct attack=9 damage=4", 4 + 2 - 1, 2 + 2 - 1),
        ("sword aim willpower attack=9 damage=4", 4 + 4 + 2 - 1, 4 + 2 - 1),
    ],
)
def test_damage_is_raised_by_the_attacker_and_lowered_by_the_target(line, dice, lost):
    ara = SHAPER | having(add={"damage_dice": 2, "damage_dealt": 2})
    fight = duel(ara, having("Hide", add={"soak": 1, "damage_taken": -1}))
    fight.do(f"Ara {line}")
    assert (totals(fight, "Damage dice"), fight["Warden"].willpower) == ([dice], 6 - lost)


def test_a_ward_raises_mdv_before_the_defence_is_chosen():
    fight = duel(warden=having(use="defend", cost={"motes": 3}, add={"mdv": 2}))
    fight.do("Ara direct defend second 1 attack=0")
    fight.do("Gift", player="Warden")
    assert (totals(fight, "MDV"), fight["Warden"].motes) == ([5 + 1 + 2], 20 - 3 - 2)


@pytest.mark.parametrize("attack", ["direct", "sword"])
def test_a_negated_attack_rolls_nothing_and_is_still_paid_for(attack):
    fight = duel(SHAPER, having(use="defend", cost={"motes": 3}, negates=True))
    fight.do("ask Warden")
    fight.do(f"Ara {attack} first 2 ward=Gift")
    assert "Gift turns it aside" in fight.said
    assert (fight.question, fight["Ara"].motes, fight["Warden"].willpower) == (None, 18, 6)


@pytest.mark.parametrize(
    ("rolls", "left"), [(blow(1), (3, 16, {"valor"})), ("attack=0", (6, 20, set()))]
)
def test_only_a_hit_drains(rolls, left):
    fight = duel(having(use="attack", drain={"willpower": 2, "motes": 4, "valor": 2}))
    fight.do(f"Ara direct using Gift {rolls}")
    warden = fight["Warden"]
    assert (warden.willpower, warden.motes, warden.ravished) == left


def test_a_drain_is_damage_so_it_waits_for_the_end_of_the_tick():
    ara = having(use="action", on="target", drain={"willpower": 6})
    fight = duel(ara, start="Ara.join=2 Warden.join=2")
    fight.do("Ara afflict Warden Gift")
    fight.do(f"Warden direct {blow(1)}")
    assert (fight["Warden"].out, fight["Warden"].lost, fight["Ara"].willpower) == ("expelled", 6, 5)


def test_a_power_used_as_an_action_is_a_miscellaneous_action():
    fight = duel(having(use="action", add={"pool": 3}, lasts=1), start=LATE_WARDEN)
    refused(fight, "Ara invoke Gift + invoke Gift", "only one power")
    refused(fight, "Ara invoke Gift + guard", "part of a flurry")
    fight.do("Ara invoke Gift")
    assert fight.position.time == 5
    fight.do("Ara direct attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].active_effects) == ([13], ())


def test_a_power_can_open_a_flurry():
    fight = duel(having(use="action", on="target", add={"mdv": -2}, lasts=2))
    fight.do("Ara afflict Warden Gift + direct attack=0")
    assert (totals(fight, "Pool"), totals(fight, "MDV")) == ([10 - 3], [5 - 2])
    assert (next_due(fight, "Ara"), fight["Ara"].penalty) == (5, 2 + 2)


def test_an_ally_is_restored_and_rest_gives_back_no_more_than_is_still_lost():
    party = tables(having(use="action", on="ally", restore={"willpower": 2, "valor": 9}, uses=1))
    party["fighter"].append(ARA | {"name": "Pell"})
    start = "Warden.join=2 Ara.join=1 Pell.join=0"
    fight = ScriptedFight.start(api.load(party), typed=["all"], rolls=start)
    fight.do(f"Warden direct Pell pool=9 {blow(3)} + direct Pell aim valor pool=9 {blow(1)}")
    fight.do("Ara aid Pell Gift")
    pell = fight["Pell"]
    assert (pell.willpower, pell.lost, pell.valor_track) == (5, 1, 3)


@pytest.mark.parametrize("naming", ["charm whirl", "using whirl", "charm whirl using whirl"])
@pytest.mark.parametrize(("own_cost", "paid"), [({}, 2), ({"motes": 5}, 5)])
def test_a_charm_gives_focus_and_its_power_for_one_price(naming, own_cost, paid):
    fight = duel(charmed("attack", add={"pool": 1}, cost=own_cost))
    fight.do(f"Ara direct {naming} attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([8 + 4 + 1], 20 - paid)


def test_a_charm_whose_power_is_always_on_is_paid_for_when_it_gives_focus():
    fight = duel(charmed("always", add={"pool": 1}))
    fight.do("Ara direct charm whirl attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([8 + 4 + 1], 18)


def test_a_charm_with_a_power_lacks_only_its_minimum():
    fight = duel(charmed("attack", {"name": "Blade"}, cost={"motes": 3}, add={"pool": 1}))
    fight.do("Ara direct charm blade attack=0")
    fight.do("minimum 2")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([8 + 3 + 1], 17)


@pytest.mark.parametrize("defence", ["", "defend charm whirl"])
def test_a_charm_raised_as_a_ward_adds_to_parry(defence):
    fight = duel(warden=charmed("defend", add={"mdv": 1}) | {"charisma": 5, "presence": 5})
    refused(fight, "Ara direct ward=none defend charm whirl", "name it as the ward")
    fight.do(f"Ara direct ward=Whirling {defence} attack=0")
    assert (totals(fight, "MDV"), fight["Warden"].motes) == ([(10 + 2) // 2 + 1], 18)


def test_a_charm_is_refused_where_its_power_does_not_fit():
    fight = duel(charmed("defend"), charmed("attack"))
    refused(fight, "Ara direct charm whirl", "is a defence")
    refused(fight, "Ara direct defend charm whirl", "no defence")


def test_smart_sees_a_house_rule_that_raises_its_targets_mdv():
    """A flurry pays against MDV 1, and not against MDV 10."""
    weak = {"charisma": 1, "presence": 0, "integrity": 0, "willpower": 1, "essence": 1}
    assert "x2" in duel(warden=weak).moves()[0]
    ground = [{"name": "Home ground", "who": "foes", "add": {"mdv": 9}}]
    assert "x2" not in duel_under(warden=weak, house_rule=ground).moves()[0]


@pytest.mark.parametrize(("motes", "is_used"), [(2, True), (19, False)])
def test_smart_takes_a_fair_power_and_leaves_a_dear_one(motes, is_used):
    ara = having(use="attack", cost={"motes": motes}, add={"damage_dice": 3})
    assert ("Gift" in duel(ara, {"charisma": 5, "presence": 5}).moves()[0]) is is_used


def test_the_veterans_fight_it_out_with_powers_of_every_use():
    encounter = api.load("mindscape-veterans")
    fight = api.Fight.start(encounter, seed=1)
    said = str(fight.do("auto all"))
    powers = [power for sheet in encounter.sheets for power in sheet.powers]
    assert {each.use for each in powers if f"uses {each.name}." in said} == {
        "attack",
        "defend",
        "action",
    }
    assert fight.position.decided
