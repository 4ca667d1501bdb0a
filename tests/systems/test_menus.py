"""The good moves that each system's menus must offer, and the idle ones that they must not."""

import pytest

from tests.kit import scripted
from tests.systems import dream_kit, mindscape_kit

DRAINS_MOTES = {"name": "Leech", "use": "defend", "drain": {"motes": 5}}


def facing(system, ann=(), bob=(), start=""):
    cast = dict(ann, name="Ann", side="a"), dict(bob, name="Bob", side="b")
    return scripted(system, *cast, start=start)


class TestMindscape:
    @pytest.mark.parametrize(("motes", "dice"), [(20, 8), (7, 3)])
    def test_a_flurry_shares_the_motes_up_to_the_cap(self, motes, dice):
        """Charisma 4 and Presence 4 cap each attack at 8 dice."""
        moves = mindscape_kit.duel({"motes": motes}).moves()
        assert f"Ara direct Warden first {dice} x2" in moves

    def test_it_counts_on_no_motes_that_a_ward_could_drain(self):
        moves = mindscape_kit.duel(warden={"powers": [DRAINS_MOTES]}).moves()
        assert not any("first" in move and "x2" in move for move in moves)

    def test_the_strongest_attack_takes_an_excellency(self):
        """Manipulation 5 and Presence 4."""
        assert "Ara guile Warden first 9" in mindscape_kit.duel({"manipulation": 5}).moves()

    @pytest.mark.parametrize(("motes", "most"), [(20, 5), (9, 4)])
    def test_a_defender_can_buy_all_that_the_cap_and_the_motes_allow(self, motes, most):
        """Willpower 8 and Integrity 2 cap Dodge MDV's Excellency at 10 dice, or 5 points."""
        fight = mindscape_kit.duel(warden={"willpower": 8, "motes": motes})
        fight.do("Ara direct defend ?")
        bought = [each for each in fight.question.options if each.startswith("second")]
        assert bought == [f"second {points}" for points in (1, 2, 3, most)]


class TestDream:
    def test_a_charm_with_figures_is_offered_while_it_can_be_paid_for(self):
        charms = [{"name": "Spark", "dice": 2}, {"name": "Blaze", "dice": 5, "cost": 8}]
        for motes, name in ((8, "Blaze"), (7, "Spark")):
            moves = dream_kit.duel({"charms": charms, "motes": motes}).moves()
            assert [name in move for move in moves if "called" in move] == [True]

    def test_a_defender_is_never_offered_their_last_willpower(self):
        fight = dream_kit.duel(hag={"current_willpower": 1})
        fight.do("Ara attack defend ?")
        assert fight.question.options == ("nothing", "parry", "dodge")


class TestGuild:
    START = "Ann.speed=10 Bob.speed=9"

    def test_turns_run_to_two_past_the_allowance(self):
        moves = facing("guild", {"allowance": 5}, start=self.START).moves()
        assert "Ann cast Bob + attack Bob x7" in moves

    def test_from_hiding_either_attack_can_lead_and_nobody_rests_for_ever(self):
        fight = facing("guild", start=self.START)
        fight.do("Ann sneak sneak=10 notice=5")
        assert {move.split()[1] for move in fight.moves() if "+" in move} == {"attack", "cast"}
        assert not {"Ann rest", "Ann pass"} & set(fight.moves())
        fight.do("set Ann endurance 10")
        assert "Ann rest" in fight.moves()


class TestVers:
    def test_any_deed_can_keep_the_turn_open_until_an_extra_action_is_wild(self):
        """Deception 1 needs 8 or less in the fourth action, one chance in four, and then less."""
        fight = facing("vers", {"deception": 1})
        fight.do("Ann act x2")
        assert {"Ann deceive Bob more", "Ann intimidate Bob more"} <= set(fight.moves())
        fight.do("Ann act more")
        assert not any("more" in move for move in fight.moves())


class TestSupermen:
    def with_q(self, q, **traits):
        sheet = {"learning": 12, "charisma": 12, "newoen": 10, "constitution": 10, "agility": 10}
        sheet |= {"strength": 10, "mass": 70, "combat_roll": 14, "pool": 0}
        start = f"Ann.combat={14 - q} Bob.combat=3"
        return facing("supermen", sheet | traits, sheet, start).moves()

    def test_q_goes_on_mental_strength_where_that_hits_harder(self):
        """On Damage, 4 or 5 Q add 3. The fifth makes Charisma 15 into 16, which adds 1 more."""
        assert "Ann attack Bob damage 4 strength 1" in self.with_q(5, charisma=15)
        assert not any("strength" in move for move in self.with_q(5))

    def test_speed_and_damage_go_together(self):
        assert "Ann attack Bob damage 2 speed 3" in self.with_q(5)

    def test_a_failed_roll_can_be_set_aside(self):
        assert "Ann pass" in self.with_q(-2)
