"""Changing figures, house rules and powers, and odds that say what was changed."""

from dataclasses import replace

import pytest
from pytest import approx

from mindfray import api, core
from mindfray.odds.lab.vary import read_changes
from tests.powers.duel import DUEL


class Figures(core.Settings):
    armour: int = core.figure(0, "Added to every guard", ge=-2, le=2)
    reach: int = core.figure(1, "It shares its name with a switch", ge=1, le=3)


class Rulings(core.Settings):
    reach: bool = core.switch(False, page="", ours="")


def enter(ask, sheet):
    return DUEL.enter(ask, sheet.model_copy(update={"guard": sheet.guard + ask.figures.armour}))


SYSTEM = replace(DUEL, figures=Figures, rulings=Rulings, enter=enter)
SHIELD = {"name": "St. Elmo's Shield", "add": {"guard": 0}}
HOME = {"name": "Home ground", "who": "foes", "add": {"aim": 1}}
SUDDEN_DEATH = {
    "system": SYSTEM,
    "fighter": [
        {"name": "Ara", "side": "party", "life": 1, "powers": [SHIELD]},
        {"name": "Bram", "side": "foes", "life": 1},
    ],
}


def first_wins(ara, bram):
    """Ara's chance, given the faces of a d6 on which each hits. Unchanged, each has three."""
    return approx(ara / 6 / (1 - (1 - ara / 6) * (1 - bram / 6)))


def changed(*typed, rules=()):
    return api.load(SUDDEN_DEATH | {"house_rule": list(rules)}, read_changes(typed))


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        (["figures.armour=1"], (2, 2)),
        (["Armor-=1"], (4, 4)),
        (["house_rule.foes.aim=1"], (3, 4)),
        (["House rules.ARA.Aim+=2", "house_rule.Ara.guard=1"], (5, 2)),
        (["house_rule.all.aim=-1"], (2, 2)),
        (["house_rule.Fog.add.aim=-2"], (1, 1)),
        (["house_rule.Fog.who=bram", "house_rule.Fog.add.aim=-2"], (3, 1)),
        (["house_rule+={name = Fog, who = party, add = {aim = -1}}"], (2, 3)),
        (["ara.powers.st. elmo's shield.add.Guard=2"], (3, 1)),
        (["all.powers.St. Elmo's Shield.add.aim+=1"], (4, 3)),
        (["Bram.powers+={name = Keen, add = aim +2}"], (3, 5)),
    ],
)
def test_a_change_moves_the_odds(typed, faces):
    assert api.odds(changed(*typed)).win["party"] == first_wins(*faces)


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("house_rule.home ground.add.aim=2", (3, 5)),
        ("house_rule.Home ground.aim+=1", (3, 5)),
        ("house_rule.Home ground.who=party", (4, 3)),
        ("house_rule.foes.aim=1", (3, 5)),
        ("house_rule-=Home ground", (3, 3)),
        ("house_rule=none", (3, 3)),
    ],
)
def test_a_house_rule_in_force_can_be_changed(typed, faces):
    assert api.odds(changed(typed, rules=[HOME])).win["party"] == first_wins(*faces)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("reach=2", "could be rulings.reach or figures.reach"),
        ("figures.luck=2", "Use armour or reach"),
        ("figures.armour=3", "armour should be less than or equal to 2"),
        ("armur=1", "Did you mean 'armour'"),
        ("house_rule.foez.aim=1", "WHO is Home ground, all, party, foes, Ara or Bram"),
        ("house_rule.Home grond.add.aim=1", "Did you mean 'Home ground'"),
        ("house_rule.foes.luck=1", "It has aim, damage, speed and guard"),
        ("house_rule.Home ground.who=Cato", "who should be all, party, foes, Ara or Bram"),
        ("Ara.powers.Sword.add.aim=1", "The powers of Ara are St. Elmo's Shield"),
        ("Bram.powers.Sword.add.aim=1", "The powers of Bram are none"),
        ("Ara.powers.St. Elmo's Shield.aim=1", "Use use, cost, add"),
    ],
)
def test_a_bad_change_lists_what_is_allowed(typed, cause):
    with pytest.raises(api.BadInput, match=cause):
        changed(typed, rules=[HOME])


def test_odds_name_the_figures_and_the_house_rules():
    found = api.odds(changed("armour=1", rules=[HOME]))
    assert (found.figures, found.house_rules) == ({"armour": 1}, [HOME])
    for sentence in (
        "Changed figure: armour = 1, in place of 0.",
        "House rule for foes: aim +1 (Home ground).",
    ):
        assert sentence in found.conditions()
        assert sentence in api.report(found)


def test_a_sweep_names_what_it_does_not_vary():
    encounter = changed("figures.reach=2", "house_rule.Home ground.speed=-1", rules=[HOME])
    found = api.sweep(encounter, {"armour": [1, 2], "house_rule.home ground.aim": [0, 2]})
    assert list(found.axes) == ["figures.armour", "house_rule.Home ground.aim"]
    faces = [(2, 2), (2, 4), (1, 1), (1, 3)]
    assert [row["win party"] for row in found.rows()] == [first_wins(*each) for each in faces]
    assert found.conditions()[2:] == [
        "Changed figure: reach = 2, in place of 1.",
        "House rule for foes: speed -1 (Home ground).",
    ]


@pytest.mark.parametrize(
    ("key", "value"),
    [("house_rule.foes.aim", -2), ("Ara.powers.St. Elmo's Shield.add.guard", 2), ("armour", -2)],
)
def test_balance_takes_them(key, value):
    found = api.balance(SUDDEN_DEATH, key, side="party", target=6 / 7)
    assert (found.value, found.win) == (value, approx(6 / 7))
