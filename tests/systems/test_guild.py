"""The Roleplayer Guild system in play, with scripted dice."""

import pytest

from mindfray.core import Ask
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.fight.tactics import PythonPilot
from mindfray.referee import loop
from mindfray.systems.guild import SYSTEM
from tests.systems.guild_kit import HIT, MISS, damage, duel, one_against_two


def up(fight):
    return fight.position.fighters[loop.ready(Ask(fight.encounter), fight.position)[0]].name


class TestSpeedAndSneaking:
    def test_the_higher_dexterity_roll_goes_first_and_ties_roll_again(self):
        assert up(duel(start="Ann.speed=6 Bob.speed=7")) == "Bob"
        assert up(duel(start="Ann.speed=7 Bob.speed=7 Ann.speed=5 Bob.speed=6")) == "Bob"

    def test_a_sneak_must_hold_against_every_enemy_whoever_is_named(self):
        fight = one_against_two()
        fight.do("Ann sneak Bob sneak=7 Bob.notice=5 Cy.notice=8")
        assert not fight["Ann"].hidden
        fight.do("amend !")
        assert fight["Ann"].hidden

    def test_a_python_tactic_must_hide_from_every_enemy_too(self):
        fight = one_against_two()
        pilot = PythonPilot(fight.encounter, lambda turn: "hide Bob")
        assert pilot(fight.position, 0).targets == (1, 2)

    def test_two_who_always_tie_keep_their_places_in_the_file(self):
        assert up(duel({"speed": 9}, {"speed": 9}, start="")) == "Ann"

    @pytest.mark.parametrize(("notice", "first"), [(7, "Bob"), (8, "Ann")])
    def test_only_a_higher_intelligence_roll_foils_a_sneak(self, notice, first):
        fight = duel()
        fight.do(f"Bob sneak sneak=7 notice={notice}")
        assert fight["Bob"].hidden == (first == "Bob")
        assert (up(fight), fight["Bob"].endurance) == (first, 20)
        with pytest.raises(IllegalMove, match="one free attempt"):
            fight.do("Bob sneak")

    def test_it_must_hold_against_every_enemy(self):
        fight = one_against_two()
        fight.do("Ann sneak sneak=7 Bob.notice=5 Cy.notice=8")
        assert (fight["Ann"].hidden, fight.question) == (False, None)

    @pytest.mark.parametrize(("stack", "dealt"), [(True, 12), (False, 6)])
    def test_a_sneak_doubles_damage(self, stack, dealt):
        assert damage(f"attack {HIT} damage=7", sneaking=True, stack_doubling=stack) == dealt

    def test_the_unaware_cannot_defend_until_the_first_attack_reveals_the_sneak(self):
        with pytest.raises(IllegalMove, match="unaware"):
            damage("attack defend block", sneaking=True)
        line = f"attack {MISS} + attack defend block {HIT} damage=9 block=6"
        assert damage(line, sneaking=True) == 3

    def test_hiding_in_mid_fight_is_an_action(self):
        fight = duel()
        fight.do("Ann hide sneak=7 notice=5")
        assert (fight["Ann"].hidden, fight["Ann"].endurance, up(fight)) == (True, 19, "Bob")


class TestAccuracy:
    @pytest.mark.parametrize(("dexterity", "chance"), [(1, 10), (5, 50)])
    def test_each_point_is_ten_per_cent(self, dexterity, chance):
        # The post's own figures.
        lines = (
            f"attack defend nothing accuracy={dexterity} d10={face} damage=7"
            for face in range(1, 11)
        )
        assert sum(10 for line in lines if damage(line, ann={"dexterity": 0})) == chance

    @pytest.mark.parametrize(("dice", "chance"), [("spread", 0.75), ("d10_plus", 0.85)])
    def test_the_sheets_chance_to_hit(self, dice, chance):
        fight = duel(stat_dice=dice)
        assert SYSTEM.derived(Ask(fight.encounter), fight["Ann"].sheet)["hit_chance"] == chance

    def test_a_stat_can_be_a_whole_d10(self):
        assert damage(f"attack defend nothing {HIT} damage=14", stat_dice="d10_plus") == 20
        with pytest.raises(MalformedCommand):
            damage(f"attack defend nothing {HIT} damage=14")

    def test_the_gm_can_waive_it(self):
        assert damage("attack sure defend nothing damage=7") == 6


class TestDefending:
    @pytest.mark.parametrize(
        ("response", "dealt"),
        [
            ("block Bob.block=6", 3),
            ("block Bob.block=10", 0),
            ("nothing", 10),
            ("dodge Ann.speed=6 dodge=7", 0),
            ("dodge Ann.speed=6 dodge=6", 5),
            ("dodge Ann.speed=6 dodge=4", 5),
            ("dodge Ann.speed=6 dodge=3", 10),
        ],
    )
    def test_each_response_to_a_roll_of_9(self, response, dealt):
        assert damage(f"attack defend {response} {HIT} damage=9", bob={"dexterity": 0}) == dealt

    def test_the_defender_chooses_before_any_dice_and_pays_even_for_a_miss(self):
        fight = duel()
        fight.do("Ann attack Bob")
        assert (fight.question.answerer, fight.question.purpose) == ("Bob", "defend")
        for answer in ("block", "7", "10"):
            fight.do(answer)
        assert (fight["Bob"].endurance, fight["Bob"].actions) == (19, 1)

    def test_defending_can_be_free(self):
        fight = duel(defending_costs=False)
        fight.do(f"Ann attack defend block {MISS}")
        assert fight["Bob"].endurance == 20


class TestRealmsAndTypes:
    def test_a_psychological_attack_is_intelligence_against_intelligence(self):
        assert damage(f"cast defend nothing {HIT} damage=9", bob={"intelligence": 7}) == 4
        assert damage(f"cast defend nothing {HIT} damage=9", bob={"psychological_defence": 1}) == 16

    def test_it_can_be_blocked_but_not_dodged(self):
        assert damage(f"cast defend block {HIT} damage=9 block=8") == 1
        with pytest.raises(IllegalMove, match="not dodged"):
            damage("cast defend dodge")

    def test_spiritual_damage_mostly_harms_the_ethereal(self):
        line = f"defend nothing {HIT} damage=7"
        assert damage(f"smite defend nothing {HIT}") == 0
        assert damage(f"smite {line}", bob={"ethereal": True}) == 6
        assert damage(f"smite manifest {line}") == 6

    @pytest.mark.parametrize(("kind", "dealt"), [("slashing", 5), ("Freezing", 2), ("burning", 10)])
    def test_a_type_matters_only_if_the_sheet_says(self, kind, dealt):
        bob = {"resists": ["freezing"], "vulnerable": ["Burning"]}
        assert damage(f"attack type {kind} defend block {HIT} damage=10 block=5", bob=bob) == dealt


class TestEndurance:
    @pytest.mark.parametrize(("odd", "left"), [("carry", [19, 18]), ("drop", [19, 19])])
    def test_three_damage_and_then_one(self, odd, left):
        # From the second draft, roleplayerguild.com/posts/3944704.
        fight, seen = duel(odd_damage=odd, defending_costs=False), []
        for roll in (8, 6):
            fight.do(f"Ann attack defend block {HIT} damage={roll} block=5")
            fight.do("Bob pass")
            seen.append(fight["Bob"].endurance)
        assert seen == left

    @pytest.mark.parametrize(
        ("settings", "costs"),
        [
            ({}, [1, 1, 3, 5, 7]),  # From two actions up, the post's example.
            ({"rushing": "prose"}, [1, 1, 2, 3, 4]),
            ({"lone_action_costs": False}, [0, 1, 3, 5, 7]),
            ({"ann": {"allowance": 3}}, [1, 1, 1, 3, 5]),
        ],
    )
    def test_the_cost_of_one_to_five_actions(self, settings, costs):
        for actions, cost in enumerate(costs, 1):
            fight = duel(**settings)
            fight.do(f"Ann exert x{actions}")
            assert fight["Ann"].endurance == 20 - cost

    def test_blocks_and_attacks_share_a_tally_that_starts_again_each_round(self):
        fight = duel()
        fight.do(f"Ann attack defend block {MISS}")
        fight.do("Bob exert x2")
        assert (fight["Bob"].endurance, fight["Bob"].actions) == (17, 0)

    def test_speech_and_walking_are_free_but_one_spell_a_turn(self):
        fight = duel()
        with pytest.raises(IllegalMove, match="one spell"):
            fight.do("Ann cast x2")
        fight.do(f"Ann cast defend nothing {MISS} + pass")
        assert fight["Ann"].endurance == 20

    def test_spells_can_be_actions(self):
        fight = duel(spells_are_actions=True)
        fight.do(f"Ann cast x3 defend nothing {MISS} {MISS} {MISS}")
        assert fight["Ann"].endurance == 17

    def test_the_last_point_cannot_be_spent_but_an_action_that_adds_nothing_is_allowed(self):
        fight = duel({"endurance": 2})
        with pytest.raises(IllegalMove, match="must keep 1"):
            fight.do("Ann exert x3")
        fight.do("Ann exert x2")
        assert fight["Ann"].endurance == 1

    def test_at_0_a_fighter_is_out(self):
        fight = duel(bob={"endurance": 3})
        fight.do(f"Ann attack defend nothing {HIT} damage=7")
        assert (fight["Bob"].out, fight.winner) == ("exhausted", "a")


class TestRest:
    @pytest.mark.parametrize(("roll", "left"), [(5, 8), (7, 5 + 3), (8, 4 + 1), (10, 2 + 0)])
    def test_it_gives_less_to_the_injured_and_never_passes_the_maximum(self, roll, left):
        fight = duel(bob={"endurance": 8})
        fight.do(f"Ann attack defend nothing {HIT} damage={roll}")
        fight.do("Bob rest")
        assert fight["Bob"].endurance == left

    def test_any_action_in_the_round_spoils_it(self):
        fight = duel()
        fight.do("set Ann endurance 10")
        fight.do("Ann rest")
        fight.do(f"Bob attack defend block {MISS}")
        assert fight["Ann"].endurance == 9
        fight.do(f"Ann attack defend block {MISS}")
        with pytest.raises(IllegalMove, match="can't rest"):
            fight.do("Bob rest")

    def test_sleep_refills_endurance_once_wounds_are_healed(self):
        fight = duel(bob={"endurance": 4})
        blocked = f"attack defend block {HIT} damage=10 block=5"
        fight.do(f"Ann {blocked} + attack defend nothing {HIT} damage=5")
        assert SYSTEM.harms(Ask(fight.encounter), fight["Bob"]) == ("severely injured",)
        fight.do("all sleep")
        assert (fight["Ann"].endurance, fight["Bob"].endurance) == (20, 1)
        fight.do("all heal + sleep")
        assert (fight["Bob"].endurance, fight["Bob"].carried, fight["Bob"].out) == (4, 0, "")

    def test_a_breath_between_scenes_is_a_turns_rest(self):
        fight = duel()
        fight.do("Ann exert x5")
        fight.do("end")
        fight.do("all breathe")
        assert fight["Ann"].endurance == 13 + 3

    def test_it_takes_the_whole_turn(self):
        with pytest.raises(IllegalMove, match="whole turn"):
            duel().do("Ann rest + cast Bob")


def test_a_defender_cannot_spend_the_last_point():
    with pytest.raises(IllegalMove, match="Bob must keep 1"):
        duel(bob={"endurance": 1}).do("Ann attack Bob defend dodge")
