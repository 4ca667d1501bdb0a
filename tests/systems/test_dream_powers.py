"""Powers and Charms in the duel of dream_kit. Ara has 10 motes, and each side's soak is 2."""

import tomllib
from importlib.resources import files

import pytest

from mindfray import api
from mindfray.core.errors import MalformedCommand
from mindfray.systems.dream.powers import POWERS
from tests.systems.dream_kit import blow, duel, duel_of, tables, up
from tests.systems.exalted_kit import refused, totals

HIT = "attack=2 damage=1"
FLARE = {"name": "Flare", "use": "attack", "cost": {"motes": 3}, "add": {"pool": 2}}
SHELL = {"name": "Shell", "use": "defend", "cost": {"motes": 2}, "add": {"soak_dice": 2}}
MIST = {"name": "Mist", "use": "defend", "negates": True, "uses": 1}
GROW = {"name": "Grow", "use": "action", "add": {"pool": 3}, "lasts": 1}
LANTERN = {"name": "Lantern of Waking"}


def having(*powers, **traits):
    return {"powers": list(powers), **traits}


# The Hag dodges with 5 - 2 dice, and parries with 7 - 3. Of 6 successes, each cancels one.
WHAT_ONE_MORE_MAKES = {
    "pool": ("Ara", "Pool", [9]),
    "attack_successes": ("Ara", "Margin", [6, 5]),
    "margin": ("Ara", "Margin", [6, 6]),
    "damage_dice": ("Ara", "Damage dice", [3 + 4 - 2 + 1]),
    "damage_dealt": ("Ara", "Hag's health", [10 - 3]),
    "dodge_pool": ("Hag", "Dodge pool", [4]),
    "dodge_successes": ("Hag", "Margin", [4, 3]),
    "parry_pool": ("Hag", "Parry pool", [5]),
    "parry_successes": ("Hag", "Margin", [5, 3]),
    "soak_dice": ("Hag", "Damage dice", [3 + 4 - 3]),
    "damage_taken": ("Hag", "Hag's health", [10 - 3]),
}


@pytest.mark.parametrize("total", [each.key for each in POWERS.totals[1:]])
def test_each_total_counts_for_its_own_party_alone(total):
    whose, shown, expected = WHAT_ONE_MORE_MAKES[total]

    def seen(who):
        rules = [{"name": "Luck", "who": who, "add": {total: 1}}] if who else []
        fight = duel_of(tables(house_rule=rules), "Ara.initiative=[1] Hag.initiative=[9]")
        fight.do("Hag guard keep 2")
        fight.do("Ara attack defend both attack=6 dodge=1 parry=1 damage=2")
        return [fight["Hag"].health] if "health" in shown else totals(fight, shown)

    assert seen(whose) == expected
    assert seen("Hag" if whose == "Ara" else "Ara") == seen(None) != expected


def test_a_power_adds_to_initiative():
    quick = having({"name": "Quick", "add": {"initiative_bonus": 3}})
    assert up(duel(hag=quick, start="Ara.initiative=[5] Hag.initiative=[4]")) == "Hag"  # 13 to 12.


def test_the_card_counts_a_power_once():
    fight = duel(having({"name": "Nimble", "add": {"dodge_pool": 2}}))
    assert dict(fight.view().fighters[0].defences) == {"Dodge": "9", "Parry": "8"}


@pytest.mark.parametrize(
    ("options", "pool"),
    [("using Flare", 10), ("power fl", 10), ("called fl", 10), ("using perf using fl", 5 + 2)],
)
def test_a_power_goes_into_an_attack(options, pool):
    fight = duel(having(FLARE))
    fight.do(f"Ara attack {options} attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([pool], 7)


@pytest.mark.parametrize(("options", "pool"), [("using perf", 5), ("using Performance of", 10)])
def test_a_word_that_could_be_either_is_the_ability(options, pool):
    fight = duel(having(FLARE | {"name": "Performance of a Lifetime"}))
    fight.do(f"Ara attack {options} attack=0")
    assert totals(fight, "Pool") == [pool]


def test_changing_weapons_is_no_attack():
    fight = duel(having(FLARE), having(SHELL))
    fight.do("Ara wield spear using melee")
    assert (fight["Ara"].weapon.name, fight.question) == ("spear", None)


def test_a_ward_is_asked_for_and_soaks():
    fight = duel(hag=having(SHELL, motes=5))
    fight.do(f"Ara attack {HIT}")
    fight.do("Shell")
    assert (totals(fight, "Damage dice"), fight["Hag"].motes) == ([3 + 2 - 4], 3)


def test_a_negated_attack_is_paid_for_and_costs_the_defender_no_action():
    fight = duel(having(FLARE), having(MIST), start="Ara.initiative=[1] Hag.initiative=[9]")
    fight.do("Hag guard")
    fight.do("Ara attack using Flare ward=Mist + attack ward=none")
    assert "Mist turns it aside" in fight.said
    fight.do("parry")
    assert (fight["Ara"].motes, totals(fight, "Parry pool")) == (7, [7])


def test_a_defence_power_in_the_dodge_is_refused_with_the_way_to_use_it():
    fight = duel(hag=having(SHELL))
    refused(fight, f"Ara attack ward=none defend dodge called Shell {HIT}", "given as the ward")


@pytest.mark.parametrize(("rolls", "left"), [("attack=0", (10, 10, 9)), (HIT, (7, 6, 5))])
def test_only_a_hit_drains(rolls, left):
    leech = {"name": "Leech", "use": "attack", "drain": {"health": 2, "willpower": 1, "motes": 4}}
    fight = duel(having(leech), {"motes": 9})
    fight.do(f"Ara attack using Leech {rolls}")
    assert (fight["Hag"].health, fight["Hag"].willpower, fight["Hag"].motes) == left


@pytest.mark.parametrize(
    ("resource", "ruling", "out"),
    [("health", "both", "woken"), ("willpower", "both", ""), ("willpower", "single", "woken")],
)
def test_a_drain_can_end_the_fight(resource, ruling, out):
    dread = {"name": "Dread", "use": "action", "on": "target", "drain": {resource: 12}}
    fight = duel(having(dread), willpower=ruling)
    fight.do("Ara afflict Hag Dread")
    assert fight["Hag"].out == out


@pytest.mark.parametrize(("ruling", "left"), [("both", (9, 6)), ("single", (9, 9))])
def test_healing(ruling, left):
    mend = {"name": "Mend", "use": "action", "restore": {"health": 3}, "uses": 1}
    fight = duel(hag=having(mend), willpower=ruling)
    fight.do(f"Ara attack {blow(4)}")
    fight.do("Hag invoke Mend")
    assert (fight["Hag"].health, fight["Hag"].willpower) == left


def test_a_cost_leaves_a_point_of_willpower():
    fight = duel(having(FLARE | {"cost": {"willpower": 1}}, current_willpower=1))
    refused(fight, "Ara attack using Flare", "must keep 1")


def test_an_action_shares_a_split_pool_and_lasts_through_the_next_turn():
    fight = duel(having(GROW))
    refused(fight, "Ara invoke Grow + invoke Grow", "Only one action")
    refused(fight, "Ara invoke Grow + dodge", "whole turn")
    fight.do("Ara invoke Grow + attack attack=0")
    pools = totals(fight, "Pool")
    for _ in range(2):
        fight.do("Hag pass Ara.initiative=[9] Hag.initiative=[1]")
        fight.do("Ara attack attack=0")
        pools += totals(fight, "Pool")
    assert pools == [8 - 3 + 3, 8 + 3, 8]


def test_an_action_on_an_ally():
    encounter = tables(having(GROW | {"on": "ally"}))
    encounter["fighter"].append({"name": "Pip", "side": "party", "willpower": 5})
    fight = duel_of(encounter, "Ara.initiative=[9] Pip.initiative=[9] Hag.initiative=[1]")
    fight.do("Ara aid Pip Grow")
    fight.do("Pip attack attack=0")
    assert totals(fight, "Pool") == [2 + 3]


@pytest.mark.parametrize(
    ("cost", "motes"), [({}, 6), ({"willpower": 1}, 6), ({"motes": 1}, 9), ({"motes": 0}, 10)]
)
@pytest.mark.parametrize("option", ["using", "called", "using Flare called"])
def test_a_charm_is_the_power_of_its_name_and_is_paid_for_once(option, cost, motes):
    fight = duel(having(FLARE | {"cost": cost}, charms=[{"name": "flare", "cost": 4}]))
    fight.do(f"Ara attack {option} Flare attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([10], motes)


def test_the_gm_is_asked_once_for_a_charms_figures(tmp_path):
    fight = duel({"charms": [LANTERN | {"cost": 4}]})
    fight.do("Ara attack called lantern attack=0", player="Ara")
    assert (fight.question.purpose, fight.question.answerer) == ("figures", None)
    fight.do("charm 3 dmg 2")
    fight.do("Hag pass Ara.initiative=[9] Hag.initiative=[1]")
    assert fight["Ara"].motes == 6

    fight = type(fight).restore(fight.export(), api.Store(tmp_path))
    fight.do(f"Ara attack called lantern {HIT}")
    assert totals(fight, "Pool") + totals(fight, "Damage dice") == [8 + 3, 3 + 2 + 2 - 2]
    assert fight["Ara"].motes == 2


@pytest.mark.parametrize(
    ("answer", "pool", "motes"),
    [("charm 3", 11, 7), ("charm 3 cost 0", 11, 10), ("charm 3 cost 11", 8, 10), ("none", 8, 10)],
)
def test_the_move_goes_ahead_whatever_the_gm_says(answer, pool, motes):
    fight = duel({"charms": [LANTERN]})
    fight.do("Ara attack called lantern attack=0")
    fight.do(answer)
    assert (totals(fight, "Pool"), fight["Ara"].motes, up(fight)) == ([pool], motes, "Hag")


def test_a_charm_on_a_defence_is_asked_about_too():
    fight = duel(hag={"charms": [LANTERN], "motes": 5})
    fight.do("Ara attack defend dodge called lantern attack=1 dodge=1")
    fight.do("charm 2 cost 1")
    assert (totals(fight, "Dodge pool"), fight["Hag"].motes) == ([5 + 2], 4)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("called Torch", "must name one of Ara's Charms: Lantern of Waking or Ladder"),
        ("called la", "must name one"),
        ("called ladder", "costs 11 motes"),
        ("called lantern charm 1", "need a 'combo'"),
    ],
)
def test_a_charm_that_cannot_be_used(options, reason):
    fight = duel({"charms": [LANTERN, {"name": "Ladder", "dice": 1, "cost": 11}]})
    refused(fight, f"Ara attack {options}", reason)


def test_a_charm_by_name_is_the_rounds_charm():
    fight = duel({"charms": [LANTERN | {"dice": 1}]})
    fight.do("Ara attack keep 1 called lantern attack=0")
    refused(fight, "Hag attack defend dodge called lantern attack=0", "used a Charm to attack")


@pytest.mark.parametrize(("motes", "is_used"), [(2, True), (30, False)])
def test_smart_takes_a_fair_price_and_leaves_a_dear_one(motes, is_used):
    fight = duel(having(FLARE | {"cost": {"motes": motes}}, motes=40))
    fight.do("go")
    assert ("uses Flare" in fight.said) == is_used


def test_smart_can_pay_for_its_whole_turn_against_a_ward_that_drains():
    thorns = {"name": "Thorns", "use": "defend", "drain": {"willpower": 9, "motes": 10}}
    odds = api.odds(tables({"charm_dice": 2}, having(thorns, willpower=4)), simulate=20).to_json()
    assert sum(odds["win"].values()) == pytest.approx(1)


def test_the_veterans_fight_it_out_with_their_powers():
    text = (files("mindfray") / "examples" / "dream-veterans.toml").read_text("utf-8")
    fight = api.Fight.start(api.load(tomllib.loads(text)), seed=1)
    said = str(fight.do("auto all"))
    assert fight.winner
    assert all(f"{each.name} uses" in said for each in fight.position.fighters)


@pytest.mark.parametrize("typed", ["Lantern", "lantern of waking", '"Lantern of"'])
def test_using_takes_a_charm_that_has_no_power(typed):
    fight = duel(having(FLARE, charms=[LANTERN | {"dice": 3}]))
    fight.do(f"Ara attack Hag using {typed} using Flare attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([8 + 3 + 2], 10 - 3 - 3)


def test_a_slip_after_using_is_told_the_nearest_name():
    fight = duel(having(FLARE, charms=[LANTERN]))
    for typed, hint in {
        "Flaer": "Did you mean 'Flare'",
        "Lantren of Waking": "Did you mean 'Lantern of Waking'",
        "ocult": "Did you mean 'occult'",
        "Zzz": "archery.*From the sheet, it can be Flare or Lantern of Waking",
    }.items():
        with pytest.raises(MalformedCommand, match=hint):
            fight.do(f"Ara attack Hag using {typed}")
