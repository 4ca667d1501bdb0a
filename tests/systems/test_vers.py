"""VERS with scripted dice: the sheet, the roll and its damage."""

import pytest

from mindfray.api import load
from mindfray.core import Ask
from mindfray.core.errors import BadInput, IllegalMove
from mindfray.systems.vers import SYSTEM
from mindfray.systems.vers.ladders import CLEAR
from tests.kit import encounter_of
from tests.systems.vers_kit import duel


def needs(line, track="focus", **cast):
    """The highest roll with which Ann's attack leaves a mark, given damage to spare."""

    def lands(roll):
        fight = duel(**cast)
        fight.do(f"Ann {line} dv 5 attack={roll}")
        return fight["Bob"].ladder(track) != CLEAR

    return next(roll for roll in range(18, 2, -1) if lands(roll))


class TestTheSheet:
    def derived(self, **traits):
        fight = duel(traits)
        return SYSTEM.derived(Ask(fight.encounter), fight["Ann"].sheet)

    def test_discipline_and_dodge(self):
        assert self.derived(resolve=2, composure=-1, intuition=3, agility=1) == {
            "discipline": 1,
            "dodge": 4,
        }

    def test_a_simple_npc_has_one_attribute_a_column(self):
        npc = {"name": "Guard", "side": "a", "mental": 1, "social": 2, "physical": 4, "agility": 3}
        sheet = encounter_of("vers", npc, {"name": "Bob", "side": "b"}).sheets[0]
        assert (sheet.discipline, sheet.dodge, sheet.logic, sheet.stamina) == (3, 4, 1, 4)

    def test_changing_a_column_changes_the_attributes_that_were_not_written(self):
        npc = {"name": "Guard", "side": "a", "mental": 1, "logic": 2}
        sheet = load(
            encounter_of("vers", npc, {"name": "Bob", "side": "b"}), {"Guard.mental": 4}
        ).sheets[0]
        assert (sheet.logic, sheet.intuition, sheet.resolve) == (2, 4, 4)

    def test_common_skills_can_be_written_beside_the_others(self):
        thief = {"name": "Ann", "side": "a", "stealth": 3, "Sleight of Hand": 2}
        sheet = load({"system": "vers", "fighter": [thief, {"name": "Bob", "side": "b"}]}).sheets[0]
        assert sheet.skills == {"stealth": 3, "sleight_of_hand": 2}

    def test_both_of_the_pages_names_are_accepted(self):
        for names in "confused dazed disarrayed", "flustered disoriented distraught":
            assert duel({"conditions": names.split()})["Ann"].focus == (0, 1, 1, 1)

    @pytest.mark.parametrize(
        ("traits", "cause"),
        [
            ({"deception": -1}, "deception"),
            ({"skills": {"Close Combat": 1}}, "close_combat is already"),
            ({"skills": {"Discipline": 1}}, "discipline is already"),
            ({"abilities": [{"name": "Fog", "rank": 1}, {"name": "fog", "rank": 2}]}, "same name"),
            ({"conditions": ["distraught", "distraught"]}, "must start standing"),
        ],
    )
    def test_a_bad_sheet_names_its_fault(self, traits, cause):
        with pytest.raises(BadInput, match=cause):
            duel(traits)


class TestTheRoll:
    @pytest.mark.parametrize(
        ("line", "cast", "target"),
        [
            ("deceive", {}, 12),
            ("deceive", {"bob": {"composure": 2}}, 10),
            ("deceive", {"ann": {"deception": 0}}, 9),
            ("deceive", {"base_target": 8}, 10),
            ("deceive bonus -3", {}, 9),
            ("deceive attribute intuition", {"ann": {"intuition": 4}}, 14),
            ("deceive skill stealth", {"ann": {"skills": {"Stealth": 3}, "intuition": 1}}, 13),
            ("trick", {"ann": {"tactics": 1}}, 11),
            ("trick skill leadership", {"ann": {"leadership": 1, "aura_of_command": True}}, 12),
            ("trick skill influence", {"ann": {"influence": 1, "attractive": True}}, 12),
            ("trick skill influence interested", {"ann": {"influence": 1, "attractive": True}}, 14),
            ("use", {"ann": {"abilities": [{"name": "Fog", "rank": 3}]}}, 13),
            ("use", {"ann": {"abilities": [{"name": "Fog", "rank": 3, "skill": "deception"}]}}, 11),
        ],
    )
    def test_a_mental_attack_is_rolled_against_discipline(self, line, cast, target):
        assert needs(line, **cast) == target

    def test_social_attacks_meet_discipline_and_physical_ones_dodge(self):
        cast = {
            "ann": {"presence": 1, "intimidation": 2, "close_combat": 1, "intuition": 3},
            "bob": {"agility": 3},
        }
        assert needs("intimidate", "morale", **cast) == 10 + 1 + 2 - 1
        assert needs("influence", "morale", **cast) == 10 + 2 - 2 - 1
        assert needs("strike", "health", **cast) == 10 + 1 - 3

    @pytest.mark.parametrize(
        ("conditions", "penalty"),
        [
            (["distracted"] * 2, 0),
            (["flustered"], 1),
            (["flustered"] * 2, 2),
            (["disoriented"], 2),
            (["flustered", "flustered", "disoriented"], 4),
            (["flustered", "shaken", "wounded"], 4),
        ],
    )
    def test_conditions_lower_skills(self, conditions, penalty):
        assert needs("deceive", ann={"conditions": conditions}) == 12 - penalty

    def test_conditions_leave_defences_alone(self):
        assert needs("deceive", bob={"conditions": ["disheartened"]}) == 12

    @pytest.mark.parametrize(
        ("rolls", "focus"),
        [
            ("attack=14", CLEAR),
            ("attack=10 defence=7", CLEAR),
            ("attack=10 defence=8", (1, 0, 0, 0)),
            ("attack=7 defence=10", (1, 0, 0, 0)),
            ("attack=7 defence=15", (0, 1, 0, 0)),
        ],
    )
    def test_both_may_roll(self, rolls, focus):
        fight = duel(opposed=True)  # 13 to attack and 11 to resist.
        fight.do(f"Ann deceive Bob {rolls}")
        assert (fight["Bob"].focus, fight.question) == (focus, None)

    @pytest.mark.parametrize(
        ("line", "cause"),
        [("deceive skill decepton", "Did you mean 'deception'"), ("use", "no abilities")],
    )
    def test_what_the_sheet_lacks_is_refused(self, line, cause):
        with pytest.raises(IllegalMove, match=cause):
            duel().do(f"Ann {line}")


class TestDamage:
    def level(self, line="deceive", roll=12, track="focus", **cast):
        fight = duel(**cast)
        fight.do(f"Ann {line} attack={roll}")
        ladder = fight["Bob"].ladder(track)
        return ladder.index(1) + 1 if any(ladder) else 0

    @pytest.mark.parametrize(
        ("ndv", "level"),
        [(-1, 0), (0, 1), (2, 1), (3, 2), (5, 2), (6, 3), (8, 3), (9, 4), (10, 4), (20, 4)],
    )
    def test_the_bands(self, ndv, level):
        assert self.level(f"deceive dv {ndv}") == level

    def test_nine_can_be_disoriented(self):
        assert self.level("deceive dv 9", ndv_nine="disoriented") == 3
        assert self.level("deceive dv 10", ndv_nine="disoriented") == 4

    def test_two_degrees_add_one(self):
        assert [self.level(roll=roll) for roll in (7, 6)] == [1, 2]

    def test_an_ability_adds_its_rank(self):
        ann = {
            "abilities": [
                {"name": "Dread", "rank": 1, "track": "morale"},
                {"name": "Mind fog", "rank": 3},
            ]
        }
        assert self.level('use ability "mind"', 13, ann=ann) == 2
        assert self.level("use", 10, "morale", ann=ann) == 1

    def test_a_skill_can_add_its_rank(self):
        assert self.level("deceive dv 2", skill_adds_damage=True) == 2

    def test_the_attribute_need_not_resist(self):
        assert self.level("deceive dv 2", attribute_resists=False) == 2

    def test_a_negative_rv_adds(self):
        assert self.level(bob={"resolve": -2, "composure": 3}) == 2

    def test_protection_and_weapons(self):
        assert self.level(bob={"focus_protection": 1}) == 0
        assert self.level("strike", 8, "health", ann={"weapon": 4}, bob={"armour": 1}) == 2
        assert self.level("strike", 8, "health", ann={"weapon": 4}, bob={"armour": 2}) == 1

    def test_immunity_cancels_a_track_or_a_kind(self):
        assert self.level(roll=3, bob={"immune": ["Focus"]}) == 0
        assert self.level("deceive kind illusion", bob={"immune": ["illusion"]}) == 0
        assert self.level(bob={"immune": ["illusion"]}) == 1

    def test_full_levels_upgrade_and_a_seventh_condition_is_defeat(self):
        fight, held = duel(), []
        for _ in range(7):
            fight.do("Bob suffer distracted")
            held.append(fight["Bob"].focus)
        assert held[:6] == [
            (1, 0, 0, 0),
            (2, 0, 0, 0),
            (2, 1, 0, 0),
            (2, 2, 0, 0),
            (2, 2, 1, 0),
            (2, 2, 1, 1),
        ]
        assert (fight["Bob"].out, fight.winner) == ("bewildered", "a")

    def test_a_second_disoriented_is_distraught(self):
        fight = duel(bob={"conditions": ["disoriented"]})
        fight.do("Ann deceive dv 6 attack=12")
        assert fight["Bob"].focus == (0, 0, 1, 1)

    def test_level_four_can_end_it(self):
        fight = duel(out_at_level_four=True)
        fight.do("Ann deceive dv 9 attack=12")
        assert fight.winner == "a"
