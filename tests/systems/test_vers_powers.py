"""VERS powers with scripted dice. Deception needs 12, and its NDV starts at 0."""

import pytest

from mindfray import api
from mindfray.core import Ask
from mindfray.core.errors import IllegalMove
from mindfray.systems.vers import SYSTEM
from mindfray.systems.vers.ladders import CLEAR
from tests.kit import scripted
from tests.systems.vers_kit import MIND, MISS, duel

ONE, TWO = (1, 0, 0, 0), (2, 0, 0, 0)
SURPRISED = {"conditions": ["distracted"]}


def having(use="always", **keys):
    return {"powers": [{"name": "Knack", "use": use, **keys}]}


# A total, whose it is, their traits, the rulings, and lines whose last roll is 1 from turning.
TOTALS = [
    ("tn", "ann", {}, {}, "deceive attack=13"),
    ("ndv", "ann", {}, {}, "deceive dv 2 attack=12"),
    ("discipline_defence", "bob", {}, {}, "deceive attack=12"),
    ("dodge", "bob", {}, {}, "strike attack=8"),
    ("defence_tn", "bob", {}, {"opposed": True}, "deceive attack=13 defence=11"),
    ("focus_rv", "bob", {}, {}, "deceive attack=12"),
    ("morale_rv", "bob", {}, {}, "intimidate attack=7"),
    ("health_rv", "bob", {}, {}, "strike attack=8"),
    ("discipline_tn", "ann", {"conditions": ["distraught"]}, {}, "act discipline=12"),
    ("danger_sense_tn", "bob", {"danger_sense": True}, {}, "ambush attack=8 danger_sense=9"),
    ("meditation_tn", "ann", SURPRISED, {}, "end; Ann meditate meditation=8 focus_recovery=11"),
    ("focus_tn", "ann", SURPRISED, {}, "recover focus_recovery=8"),
    ("morale_tn", "ann", {"conditions": ["unnerved"]}, {}, "recover morale_recovery=8"),
    ("health_tn", "ann", {"conditions": ["grazed"]}, {}, "recover health_recovery=8"),
]


@pytest.mark.parametrize(("total", "owner", "traits", "rulings", "lines"), TOTALS)
def test_each_total_counts_for_its_owner_alone(total, owner, traits, rulings, lines):
    def played(gifted):
        cast = {"ann": {}, "bob": {}, owner: traits}
        if gifted:
            cast[gifted] = cast[gifted] | having(add={total: 1})
        fight = duel(**cast, **rulings)
        for line in lines.split("; "):
            fight.do(line)
        assert fight.question is None
        return [
            (each.focus, each.morale, each.health, each.out) for each in fight.position.fighters
        ]

    assert played(owner) != played(None) == played("bob" if owner == "ann" else "ann")


def test_every_total_is_tried():
    assert {each.key for each in SYSTEM.powers.totals} == {"initiative", *(t[0] for t in TOTALS)}


def test_initiative_changes_the_order():
    assert duel(bob=having(add={"initiative": 1})).moves()[0].startswith("Bob")


def test_the_card_and_the_log_show_a_defence():
    fight = duel(bob=having(add={"discipline_defence": 2, "focus_rv": 1}))
    card = fight.encounter.rules.status(Ask(fight.encounter), fight["Bob"])
    assert card.defences == {"Discipline": 3, "Dodge": 0}
    fight.do("deceive attack=8")
    assert "Discipline defence 1 + 2 Knack = 3" in fight.said
    assert "NDV 1 Logic + 1 for 2 degrees - 2 RV = 0" in fight.said


class TestAttacks:
    def test_a_power_goes_into_one_attack_and_costs_conditions(self):
        fight = duel(having("attack", cost={"morale": 3}, add={"tn": 3}))
        fight.do("deceive using Knack attack=14")  # The third point is Shaken, for -1.
        fight.do("deceive attack=12")
        assert (fight["Ann"].morale, fight["Bob"].focus) == ((2, 1, 0, 0), ONE)

    def test_a_cost_must_leave_a_slot(self):
        with pytest.raises(IllegalMove, match="must keep 1"):
            duel(having("attack", cost={"focus": 6})).do("deceive using Knack")

    @pytest.mark.parametrize(
        ("roll", "bob", "morale"),
        [
            (12, {}, TWO),
            (13, {}, CLEAR),
            (12, {"focus_protection": 5}, TWO),
            (12, {"immune": ["focus"]}, CLEAR),
        ],
    )
    def test_any_hit_drains_unless_immunity_cancels_it(self, roll, bob, morale):
        fight = duel(having("attack", drain={"morale": 2}), bob)
        fight.do(f"deceive using Knack attack={roll}")
        assert fight["Bob"].morale == morale

    def test_an_effect_lasts_through_all_the_actions_of_a_turn(self):
        fight = duel(having("attack", add={"tn": 1}, lasts="turn"))
        fight.do(f"deceive using Knack {MISS}")
        fight.do("deceive attack=13 + deceive attack=13")
        fight.do("Bob pass")
        fight.do("deceive attack=13")
        assert fight["Bob"].focus == TWO

    def test_a_trick_pays_on_each_target(self):
        ann = MIND | having("attack", cost={"morale": 1}, add={"tn": 1})
        foes = (dict(MIND, name=name, side="b") for name in ("Bob", "Cy"))
        fight = scripted("vers", dict(ann, name="Ann", side="a"), *foes)
        fight.do("trick using Knack attack=9")
        assert (fight["Ann"].morale, fight["Bob"].focus, fight["Cy"].focus) == (TWO, ONE, ONE)


class TestDefences:
    @pytest.mark.parametrize(("ward", "focus"), [("Knack", CLEAR), ("none", ONE)])
    def test_a_ward_raises_discipline(self, ward, focus):
        fight = duel(bob=having("defend", add={"discipline_defence": 1}))
        fight.do(f"deceive attack=12 ward={ward}")
        assert fight["Bob"].focus == focus

    def test_one_that_negates_leaves_nothing_to_roll(self):
        fight = duel(bob=having("defend", negates=True, uses=1))
        fight.do("deceive ward=Knack")
        assert (fight["Bob"].focus, fight["Ann"].actions, fight.question) == (CLEAR, 1, None)

    def test_an_ambush_that_is_negated_does_not_lead(self):
        fight = duel(bob=having("defend", negates=True) | {"intuition": 1})
        fight.do("Ann ambush attack=3 ward=Knack")
        assert fight.moves()[0].startswith("Bob")


class TestActions:
    def test_one_is_a_simple_action_but_never_an_extra_one(self):
        fight = duel(having("action", add={"tn": 1}, lasts="scene"))
        fight.do("invoke Knack")
        fight.do("deceive attack=13 + act more")
        assert (fight["Ann"].actions, fight["Bob"].focus) == (3, ONE)
        with pytest.raises(IllegalMove, match="can't be an extra action"):
            fight.do("invoke Knack")

    @pytest.mark.parametrize(
        ("roll", "out", "morale", "drained"),
        [(11, "", ONE, ONE), (12, "unconscious", CLEAR, CLEAR)],
    )
    def test_the_distraught_must_roll_for_one_and_despair(self, roll, out, morale, drained):
        fight = duel(
            having("action", on="target", drain={"health": 1}) | {"conditions": ["distraught"]}
        )
        fight.do(f"afflict Bob using Knack discipline={roll}")
        assert (fight["Ann"].out, fight["Ann"].morale, fight["Bob"].health) == (
            out,
            morale,
            drained,
        )

    def test_aid_removes_the_slightest_conditions_that_can_be_recovered(self):
        fight = scripted(
            "vers",
            dict(having("action", on="ally", restore={"focus": 2}, uses=1), name="Ann", side="a"),
            {"name": "Di", "side": "a", "conditions": ["distracted", "flustered", "disoriented"]},
            {"name": "Bob", "side": "b"},
        )
        fight.do("Di surroundings distracted")
        fight.do("Ann aid Di using Knack")
        assert fight["Di"].focus == (1, 0, 1, 0)


class TestAnAbilitysPower:
    def gifted(self, **power):
        abilities = [{"name": "Knack", "rank": 2}, {"name": "Fog", "rank": 1}]
        return duel(having("attack", **power) | {"abilities": abilities}, {"immune": ["morale"]})

    @pytest.mark.parametrize("line", ["use", "use using Knack"])
    def test_it_goes_with_the_ability_and_is_paid_for_once(self, line):
        fight = self.gifted(cost={"health": 1}, drain={"health": 2})
        fight.do(f"{line} attack=12")
        assert (fight["Ann"].health, fight["Bob"].health) == (ONE, TWO)

    @pytest.mark.parametrize("line", ["deceive", "use ability Fog", "trick"])
    def test_it_goes_with_nothing_else(self, line):
        with pytest.raises(IllegalMove, match="goes only with"):
            self.gifted(add={"tn": 1}).do(f"{line} using Knack")

    def test_smart_leaves_the_ability_once_its_power_is_used_up(self):
        fight = self.gifted(uses=1, add={"tn": 1})
        assert fight.moves()[0] == "Ann use Bob"
        fight.do(f"use {MISS}")
        assert fight.moves()[0] == "Ann deceive Bob"

    def test_smart_leaves_one_that_costs_more_than_it_deals(self):
        assert self.gifted(cost={"health": 4}).moves()[0] == "Ann deceive Bob"


class TestSmart:
    def opening(self, ann=(), bob=()):
        return duel(ann, bob).moves()[0]

    def test_it_sees_the_targets_powers(self):
        assert "deceive" not in self.opening(bob=having(add={"focus_rv": 9}))

    def test_it_takes_a_cheap_power_and_leaves_a_dear_one(self):
        bonus = {"tn": 3, "ndv": 6}
        assert "Knack" in self.opening(having("attack", cost={"health": 1}, add=bonus))
        assert "Knack" not in self.opening(having("attack", cost={"health": 4}, add=bonus))

    def test_it_values_a_harder_hit(self):
        assert "Knack" in self.opening(having("attack", uses=1, add={"ndv": 3}))

    def test_the_veterans_are_evenly_matched(self):
        assert 0.3 < api.odds("vers-veterans", simulate=150, seed=1).win["party"] < 0.7
