"""Powers in the Guild system, with scripted dice."""

import pytest

from mindfray import api
from mindfray.core.errors import IllegalMove
from mindfray.referee.encounter import Answerer
from mindfray.systems.guild.powers import TOTALS
from tests.systems.guild_kit import HIT, MISS, damage, duel, one_against_two

STRIKE = f"defend nothing {HIT} damage=7"
"""(7 - 4) x 2 = 6 damage, which takes 3 Endurance."""


def having(name="Knack", **power):
    return {"powers": [{"name": name, **power}]}


DODGED = f"Ann attack defend dodge {HIT} Ann.speed=7 dodge=8"
ROLLS = {
    "sneak_bonus": ("Ann", "Ann sneak sneak=9 notice=7", "sneak roll"),
    "notice_bonus": ("Bob", "Ann sneak sneak=9 notice=7", "notice roll"),
    "accuracy_bonus": ("Ann", DODGED, "accuracy roll"),
    "speed_bonus": ("Ann", DODGED, "speed roll"),
    "dodge_bonus": ("Bob", DODGED, "dodge roll"),
    "damage_bonus": ("Ann", f"Ann attack {STRIKE}", "damage roll"),
    "defence_bonus": ("Bob", f"Ann attack defend block {HIT} damage=7 block=7", "block roll"),
}


@pytest.mark.parametrize("total", ROLLS)
def test_a_bonus_of_4_raised_by_2_rolls_as_a_6_for_its_owner_alone(total):
    whose, line, roll = ROLLS[total]
    for owner in ("Ann", "Bob"):
        fight = duel(**{owner.lower(): having(add={total: 2})})
        fight.do(line)
        assert f"{whose}'s {roll}, {'6+d4' if owner == whose else '4+d6'}" in fight.said


def test_this_file_tries_every_total():
    others = {"initiative_bonus", "net_damage", "damage_taken", "recovery"}
    assert {total.key for total in TOTALS} == {*ROLLS, *others}


@pytest.mark.parametrize(("added", "dice"), [(2, "6+d4"), (8, "12+d1"), (-9, "d10")])
def test_initiative_and_the_ends_of_a_bonus(added, dice):
    fight = duel(having(add={"initiative_bonus": added}), start="")
    log = [line.text for entry in fight.view().log for line in entry]
    assert f"Ann's speed roll, {dice}" in " ".join(log) or dice in fight.question.prompt


@pytest.mark.parametrize(
    ("cast", "dealt"),
    [
        ({"ann": having(add={"net_damage": 2})}, (7 - 4 + 2) * 2),
        ({"bob": having(add={"net_damage": 2})}, 6),
        ({"bob": having(add={"damage_taken": -1})}, 6 - 1),
        ({"bob": having(add={"damage_taken": -9})}, 0),
        ({"ann": having(add={"damage_taken": -1})}, 6),
        ({"bob": having(add={"defence_bonus": 2})}, (7 - 6) * 2),
        ({"ann": having(add={"defence_bonus": -2}, on="target")}, (7 - 2) * 2),
        ({"ann": having(add={"net_damage": 2}, verbs=["cast"])}, 6),
    ],
)
def test_damage_under_a_power_that_is_always_on(cast, dealt):
    assert damage(f"attack {STRIKE}", **cast) == dealt


def test_recovery():
    fight = duel(having(add={"recovery": 2}))
    for line in ("set Ann endurance 5", "Ann rest", "Bob pass"):
        fight.do(line)
    assert fight["Ann"].endurance == 5 + 3 + 2


def test_the_card_shows_raised_defences():
    fight = duel(having(add={"defence_bonus": 1, "dodge_bonus": 3}))
    card = fight.encounter.rules.status(Answerer(fight.encounter), fight["Ann"])
    assert card.defences == {"Block": "5+d5", "Dodge": "7+d3"}


class TestOnAnAttack:
    def test_it_is_paid_for_beside_the_action_and_goes_into_one_attack(self):
        fight = duel(having(use="attack", cost={"endurance": 2}, add={"net_damage": 3}))
        fight.do(f"Ann attack using Knack {STRIKE} + attack {STRIKE}")
        assert (fight["Ann"].endurance, fight["Bob"].endurance) == (20 - 2 - 1, 20 - 6 - 3)

    def test_the_two_costs_together_must_leave_1(self):
        ann = having(use="attack", cost={"endurance": 2}) | {"endurance": 3}
        with pytest.raises(IllegalMove, match="must keep 1"):
            duel(ann).do("Ann attack using Knack")

    @pytest.mark.parametrize(
        ("rolls", "left", "wounds"), [(HIT + " damage=7", 13, 3), (MISS, 20, 0)]
    )
    def test_a_spell_drains_if_it_hits_and_that_is_no_wound(self, rolls, left, wounds):
        fight = duel(having(use="attack", drain={"endurance": 4}))
        fight.do(f"Ann cast using Knack defend nothing {rolls}")
        assert (fight["Bob"].endurance, fight["Bob"].wounds) == (left, wounds)


class TestOnADefence:
    def test_it_goes_with_a_block(self):
        fight = duel(bob=having(use="defend", cost={"endurance": 2}, add={"damage_taken": -2}))
        fight.do(f"Ann attack ward=Knack defend block {HIT} damage=10 block=6")
        assert fight["Bob"].endurance == 20 - 2 - 1 - (10 - 6 - 2) // 2

    def test_one_that_negates_needs_no_block_and_no_dice(self):
        fight = duel(bob=having(use="defend", negates=True))
        fight.do("Ann attack ward=Knack")
        assert (fight["Ann"].endurance, fight["Bob"].endurance, fight.question) == (19, 20, None)
        assert fight.said.count("Knack turns it aside.") == 1

    def test_tactics_plan_no_attack_that_a_reprisal_could_leave_unpaid(self):
        thorns = having(use="defend", drain={"endurance": 2})
        cast = [
            {"name": "Ann", "side": "a", "endurance": 3},
            {"name": "Bob", "side": "b", **thorns},
        ]
        odds = api.odds({"system": "guild", "fighter": cast}, simulate=300, seed=1)
        assert odds.win["b"] > 0.9


class TestAsAnAction:
    def test_it_is_the_turns_free_spell(self):
        fight = duel(having(use="action", add={"net_damage": 1}, lasts=1))
        with pytest.raises(IllegalMove, match="counts as one"):
            fight.do("Ann invoke Knack + cast Bob")
        fight.do(f"Ann invoke Knack + attack Bob x2 {STRIKE} {HIT} damage=7")
        assert (fight["Ann"].endurance, fight["Bob"].endurance) == (19, 20 - 4 - 4)

    def test_it_joins_the_tally_where_spells_do(self):
        ann = having(use="action", add={"net_damage": 1}, lasts=1)
        fight = duel(ann, spells_are_actions=True)
        fight.do("Ann invoke Knack + exert x2")
        assert fight["Ann"].endurance == 17
        with pytest.raises(IllegalMove, match="must keep 1"):
            duel(ann | {"endurance": 1}, spells_are_actions=True).do("Ann invoke Knack")

    def test_on_a_foe_it_ends_hiding_and_can_put_them_out(self):
        fight = duel(having(use="action", on="target", drain={"endurance": 20}))
        fight.do("Ann sneak sneak=10 notice=5")
        fight.do("Ann afflict Bob Knack")
        assert "Ann strikes from hiding." in fight.said
        assert (fight["Bob"].out, fight.winner) == ("exhausted", "a")

    def test_on_an_ally_it_restores(self):
        broth = having(use="action", on="ally", restore={"endurance": 4}, uses=1)
        fight = one_against_two(bob=broth)
        fight.do(f"Ann attack Cy {STRIKE}")
        fight.do("Bob aid Cy Knack")
        assert (fight["Cy"].endurance, fight["Cy"].wounds, fight["Bob"].endurance) == (20, 3, 20)
        assert "Cy's Endurance 17 + 3 = 20" in fight.said

    def test_the_log_shows_what_it_costs_and_drains(self):
        leech = having(use="action", on="target", cost={"endurance": 2}, drain={"endurance": 5})
        fight = duel(leech)
        fight.do("Ann afflict Bob Knack")
        assert "Ann's Endurance 20 - 2 = 18" in fight.said
        assert "Bob's Endurance 20 - 5 = 15" in fight.said


class TestSmart:
    def test_it_leads_with_the_attack_that_a_power_fits_and_still_casts(self):
        fight = duel(having(use="attack", verbs=["attack"], add={"net_damage": 4}))
        best = fight.moves()[0]
        assert best.startswith("Ann attack Bob using") and "cast Bob" in best

    @pytest.mark.parametrize(("cost", "is_used"), [(1, True), (9, False)])
    def test_it_takes_a_fair_price_and_leaves_a_dear_one(self, cost, is_used):
        fight = duel(having(use="attack", cost={"endurance": cost}, add={"net_damage": 5}))
        assert ("Knack" in fight.moves()[0]) == is_used

    def test_it_spends_nothing_on_a_foe_who_turns_every_attack_aside(self):
        fight = duel(having(use="action", negates=True, lasts=2, uses=1))
        fight.do("Ann invoke Knack")
        assert fight.moves()[0] == "Bob pass"
