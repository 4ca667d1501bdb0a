"""VERS with scripted dice: turns, tricks, being Distraught and recovery."""

import pytest

from mindfray import api
from mindfray.core import Ask
from mindfray.core.errors import IllegalMove
from mindfray.referee import loop
from mindfray.systems.vers import SYSTEM
from mindfray.systems.vers.ladders import CLEAR
from tests.fight.saves_kit import exported
from tests.kit import scripted
from tests.systems.vers_kit import MIND, MISS, duel


def group(bob=(), cy=(), **rulings):
    """Bob and Cy go before Ann and Di."""
    return scripted(
        "vers",
        dict(MIND, name="Ann", side="a", tactics=2, leadership=3),
        {**MIND, "name": "Bob", "side": "b", "intuition": 1, **dict(bob)},
        {**MIND, "name": "Cy", "side": "b", "intuition": 1, "composure": 2, **dict(cy)},
        dict(MIND, name="Di", side="a"),
        rulings=rulings,
    )


def up(fight):
    return fight.position.fighters[loop.ready(Ask(fight.encounter), fight.position)[0]].name


def after(*conditions, **ann):
    fight = duel({"conditions": conditions, **ann})
    fight.do("end")
    return fight


class TestTheTurn:
    def test_order_is_by_intuition_and_then_the_file(self):
        assert [up(duel()), up(duel(bob={"intuition": 1}))] == ["Ann", "Bob"]

    def test_it_holds_three_simple_actions(self):
        fight = duel()
        fight.do(f"Ann deceive {MISS} + act")
        assert up(fight) == "Ann"
        fight.do(f"Ann deceive {MISS}")
        assert up(fight) == "Bob"

    def test_each_extra_action_takes_3_more_off(self):
        fight = duel()
        fight.do("Ann act x3 more")
        fight.do("Ann deceive more attack=9")
        fight.do("Ann deceive attack=7")
        assert (fight["Bob"].focus, up(fight)) == ((1, 0, 0, 0), "Bob")
        fight.do("Bob pass")
        fight.do("Ann deceive attack=12")
        assert fight["Bob"].focus == (2, 0, 0, 0)

    def test_an_attack_can_end_it(self):
        fight = duel(attacks_per_turn=1)
        with pytest.raises(IllegalMove, match="one attack"):
            fight.do("Ann deceive x2")
        fight.do(f"Ann deceive more {MISS}")
        assert up(fight) == "Bob"

    def test_a_combined_attack_is_one_action_with_two_rolls(self):
        fight = duel()
        fight.do("Ann deceive attack=12 + strike combined dv 3 attack=8")
        assert (fight["Bob"].focus, fight["Bob"].health) == ((1, 0, 0, 0), (0, 1, 0, 0))
        assert fight["Ann"].actions == 1

    @pytest.mark.parametrize(
        ("line", "out"),
        [
            ("deceive attack=3 + intimidate combined", "bewildered"),
            ("intimidate attack=3 + deceive combined", "cowed"),
        ],
    )
    def test_its_parts_land_in_the_attackers_order(self, line, out):
        fight = duel({"logic": 9, "presence": 9}, {"conditions": ["distraught", "demoralized"]})
        fight.do(f"Ann {line}")
        assert fight["Bob"].out == out

    @pytest.mark.parametrize(
        "line",
        ["deceive + deceive combined", "strike + intimidate combined", "strike combined + deceive"],
    )
    def test_it_needs_a_mental_part_and_another(self, line):
        with pytest.raises(IllegalMove, match="combined"):
            duel().do(f"Ann {line}")


class TestTricks:
    def test_an_ambush_is_one_free_roll_and_puts_the_side_first(self):
        fight = group()
        fight.do("Ann ambush attack=11")  # 12 against Bob, and 10 against Cy.
        assert (fight["Bob"].focus, fight["Cy"].focus, fight["Ann"].actions) == (
            (1, 0, 0, 0),
            CLEAR,
            0,
        )
        order = []
        for _ in range(4):
            order.append(up(fight))
            fight.do("pass")
        assert order == ["Ann", "Di", "Bob", "Cy"]

    @pytest.mark.parametrize(
        ("rulings", "roll", "first"),
        [
            ({}, 12, "Ann"),
            ({}, 13, "Bob"),
            ({"ambush_leads": "always"}, 18, "Ann"),
            ({"ambush_leads": "never"}, 3, "Bob"),
        ],
    )
    def test_an_ambush_must_hit_someone_to_lead_unless_switched(self, rulings, roll, first):
        fight = group(**rulings)
        fight.do(f"Ann ambush attack={roll}")
        assert up(fight) == first
        assert ("puts Ann's side first" in fight.said) == (first == "Ann")

    def test_an_ambush_that_is_sensed_does_not_lead(self):
        fight = group({"danger_sense": True})
        fight.do("Ann ambush Bob attack=3 danger_sense=3")
        assert up(fight) == "Bob"

    @pytest.mark.parametrize("folder", ["format-1", "format-2"])
    def test_in_a_fight_saved_by_version_1_an_ambush_always_leads(self, folder):
        assert (
            api.Fight.restore(exported(folder, "vers")).encounter.rulings.ambush_leads == "always"
        )

    @pytest.mark.parametrize(
        ("first", "again"),
        [
            ('called "Look out"', 'called "LOOK, out!"'),
            ('called "don\'t look"', 'called "dont-look."'),
            ('called "look out"', 'called "lookout"'),
            ('called "Straße"', 'called "STRASSE"'),
            ("", 'called "?!"'),
            ('called "..."', "skill deception"),
        ],
    )
    def test_another_spelling_is_the_same_trick(self, first, again):
        fight = duel()
        fight.do(f"Ann trick {first} {MISS}")
        with pytest.raises(IllegalMove, match="seen that before"):
            fight.do(f"Ann trick {again} {MISS}")

    @pytest.mark.parametrize("names", [("plan 1", "plan 2"), ("火", "煙"), ("कल", "काल")])
    def test_other_letters_or_numbers_make_another(self, names):
        fight = duel()
        for name in names:
            fight.do(f'Ann trick called "{name}" attack=8')
        assert fight["Bob"].focus == (2, 0, 0, 0)

    def test_an_ambush_comes_before_the_first_turn(self):
        fight = group()
        fight.do("Bob act")
        with pytest.raises(IllegalMove, match="before"):
            fight.do("Ann ambush attack=11")

    @pytest.mark.parametrize(("roll", "focus"), [(12, CLEAR), (13, (1, 0, 0, 0))])
    def test_danger_sense_may_see_it_coming(self, roll, focus):
        fight = group({"danger_sense": True, "insight": 1})
        fight.do(f"Ann ambush attack=11 danger_sense={roll}")
        assert fight["Bob"].focus == focus

    def test_a_trick_is_spent_even_by_a_miss(self):
        fight = duel()
        fight.do(f'Ann trick called "False alarm" {MISS}')
        with pytest.raises(IllegalMove, match="seen that before"):
            fight.do('Ann trick called "false alarm" attack=3')
        fight.do('Ann trick called "smoke" attack=8')
        assert (fight["Bob"].focus, fight["Ann"].actions) == ((1, 0, 0, 0), 2)

    def test_it_still_works_on_those_who_have_not_seen_it(self):
        fight = group()
        fight.do("Bob pass")
        fight.do("Cy pass")
        fight.do(f"Ann trick Bob {MISS}")
        fight.do("Ann trick attack=10")
        assert (fight["Bob"].focus, fight["Cy"].focus, fight["Ann"].actions) == (
            CLEAR,
            (1, 0, 0, 0),
            2,
        )


class TestBeingDistraught:
    def distraught(self, *others, bob=()):
        return duel({"conditions": ["distraught", *others]}, bob)

    def test_there_is_one_action_at_half_speed(self):
        fight = self.distraught()
        assert (
            "one action at half speed"
            in SYSTEM.status(Ask(fight.encounter), fight["Ann"]).conditions
        )
        with pytest.raises(IllegalMove, match="one Simple Action"):
            fight.do("Ann deceive x2")
        fight.do("Ann deceive more discipline=11 attack=12")
        assert (fight["Bob"].focus, up(fight)) == ((1, 0, 0, 0), "Bob")

    def test_a_failed_discipline_roll_is_unconsciousness(self):
        fight = self.distraught()
        fight.do("Ann deceive discipline=12")
        assert (fight["Ann"].out, fight["Bob"].focus, fight.question) == (
            "unconscious",
            CLEAR,
            None,
        )

    def test_passing_is_safe(self):
        fight = self.distraught()
        fight.do("Ann pass")
        assert (fight["Ann"].morale, up(fight)) == (CLEAR, "Bob")

    @pytest.mark.parametrize(
        ("held", "morale"),
        [
            ([], (1, 0, 0, 0)),
            (["unnerved"] * 2, (1, 1, 0, 0)),
            (["unnerved", "disheartened"], (1, 0, 0, 1)),
        ],
    )
    def test_any_action_raises_the_worst_morale_condition(self, held, morale):
        fight = self.distraught(*held)
        fight.do("Ann act discipline=11")
        assert fight["Ann"].morale == morale

    def test_even_after_a_winning_blow(self):
        fight = self.distraught("demoralized", bob={"conditions": ["distraught"]})
        fight.do("Ann deceive dv 9 discipline=11 attack=12")
        assert (fight["Ann"].out, fight["Bob"].out) == ("cowed", "bewildered")

    @pytest.mark.parametrize(
        ("condition", "out"), [("demoralized", "cowed"), ("disabled", "unconscious")]
    )
    def test_the_other_tracks_limit_but_do_not_worsen(self, condition, out):
        fight = duel({"conditions": [condition]})
        before = fight["Ann"]
        fight.do("Ann act discipline=11")
        assert fight["Ann"] == before
        fight.do("Bob pass")
        fight.do("Ann act discipline=12")
        assert fight["Ann"].out == out


class TestRecovery:
    def test_in_combat_it_takes_the_turn_and_a_roll_at_minus_4_for_each_track(self):
        fight = duel({"conditions": ["distracted", "distracted", "flustered", "unnerved"]})
        fight.do("Ann recover focus_recovery=7 morale_recovery=8")
        assert (fight["Ann"].focus, fight["Ann"].morale, up(fight)) == (
            (0, 1, 0, 0),
            (1, 0, 0, 0),
            "Bob",
        )

    @pytest.mark.parametrize(
        ("conditions", "line"),
        [
            (["distracted", "distraught"], "recover"),
            (["distracted"], "act + recover"),
            (["flustered"], "recover"),
        ],
    )
    def test_it_needs_a_complex_action_and_something_to_clear(self, conditions, line):
        with pytest.raises(IllegalMove, match=r"Complex Action|no level 1"):
            duel({"conditions": conditions}).do(f"Ann {line}")

    def test_after_combat_it_clears_level_one_with_no_roll_and_wakes(self):
        fight = duel({"conditions": ["distracted", "distracted", "distraught", "grazed"]})
        fight.do("Ann act discipline=18")
        fight.do("Ann breather")
        assert (fight["Ann"].focus, fight["Ann"].health, fight["Ann"].out) == (
            (0, 0, 0, 1),
            CLEAR,
            "",
        )

    @pytest.mark.parametrize(
        ("condition", "penalty"),
        [("distracted", 1), ("confused", 2), ("dazed", 4), ("disarrayed", 6)],
    )
    def test_the_daily_roll_is_resolve_less_the_worst_conditions_penalty(self, condition, penalty):
        fight = after(condition)
        fight.do(f"Ann rest focus_recovery={12 - penalty}")
        assert fight["Ann"].focus != CLEAR
        fight.do(f"Ann rest focus_recovery={11 - penalty}")
        assert fight["Ann"].focus == CLEAR

    @pytest.mark.parametrize(
        ("roll", "focus"), [(8, (1, 2, 0, 0)), (7, (1, 1, 0, 0)), (4, (1, 0, 0, 0))]
    )
    def test_every_3_degrees_remove_another_worst_first(self, roll, focus):
        fight = after("distracted", "flustered", "flustered", "disoriented", resolve=4)
        fight.do(f"Ann rest focus_recovery={roll}")
        assert fight["Ann"].focus == focus

    @pytest.mark.parametrize(("meditation", "needed"), [(18, 9), (11, 9), (10, 10), (7, 11)])
    def test_meditation_adds_half_its_degrees(self, meditation, needed):
        fight = after("flustered", meditation=2)  # 10 + 1 + 2 - 1 to meditate.
        fight.do(f"Ann meditate meditation={meditation} focus_recovery={needed + 1}")
        assert fight["Ann"].focus != CLEAR
        fight.do(f"Ann meditate meditation={meditation} focus_recovery={needed}")
        assert fight["Ann"].focus == CLEAR

    def test_each_track_has_its_own_daily_roll(self):
        fight = after("distracted", "unnerved", "grazed", composure=2, stamina=-1)
        fight.do("Ann rest focus_recovery=11 morale_recovery=11 health_recovery=9")
        ann = fight["Ann"]
        assert (ann.focus, ann.morale, ann.health) == ((1, 0, 0, 0), CLEAR, (1, 0, 0, 0))

    def test_what_the_surroundings_cause_stays_until_they_are_left(self):
        fight = after("distracted")
        fight.do("Ann surroundings distracted")
        fight.do("Ann surroundings distracted")
        fight.do("Ann breather")
        fight.do("Ann rest")
        assert (fight["Ann"].focus, fight.question) == ((1, 1, 0, 0), None)
        fight.do("Ann escape")
        fight.do("Ann rest focus_recovery=6")
        assert fight["Ann"].focus == CLEAR

    def test_the_gm_can_take_a_condition_away(self):
        fight = duel()
        fight.do("Ann surroundings dazed")
        fight.do("Ann shed disoriented")
        assert (fight["Ann"].focus, fight["Ann"].pinned) == (CLEAR, CLEAR)
        with pytest.raises(IllegalMove, match="not Disoriented"):
            fight.do("Ann shed dazed")

    def test_conditions_and_spent_tricks_outlast_the_scene(self):
        fight = duel()
        fight.do("Ann trick attack=8")
        fight.do("Bob yield")
        fight.do("scene")
        assert (fight["Bob"].out, fight["Bob"].focus) == ("", (1, 0, 0, 0))
        with pytest.raises(IllegalMove, match="seen that before"):
            fight.do("Ann trick attack=8")
