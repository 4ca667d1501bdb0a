"""Ratings as people draw them and as character builders save them."""

import json
from pathlib import Path

import pytest

from mindfray.core.errors import BadInput
from mindfray.files import import_characters
from mindfray.systems import find_system

MISREAD = Path(__file__).parent / "samples" / "misread"
EXPECTED = json.loads((MISREAD / "expected.json").read_text(encoding="utf-8"))


def read(data, system="mindscape"):
    text = data if isinstance(data, str) else json.dumps(data)
    (imported,) = import_characters(text.encode(), "pasted", find_system(system))
    return imported


def written(imported):
    return imported.sheet.model_dump(mode="json", exclude_unset=True, exclude={"name", "side"})


def warned(imported, words):
    return any(words in warning for warning in imported.warnings)


@pytest.mark.parametrize("name", EXPECTED)
def test_layouts_met_in_public(name):
    case = EXPECTED[name]
    traits = read((MISREAD / name).read_text(encoding="utf-8"), case["system"]).sheet.traits()
    assert {key: traits[key] for key in case["traits"]} == case["traits"]


@pytest.mark.parametrize(
    "row",
    [
        "Presence ●●● Sail x Lore ● Melee ●●●●●",
        "Presence 3, Sail X, Lore 1, Melee 5",
        "Presence ●●● Sail - Lore ● Melee ●●●●●",
        "Presence ●●●oo Sail ooooo Lore ●oooo Melee ●●●●●",
        "Presence ●●●00 Sail 00000 Lore ●0000 Melee ●●●●●",
        "Presence ● ● ● o o  Sail ○ ○ ○ ○ ○  Lore ● o o o o  Melee ● ● ● ● ●",
        "Presence ●●● Sail x Firearms x Lore ● Melee ●●●●●",
        "■ Presence ●●●○○ □ Sail ■ Lore ● ■ Melee ●●●●●",
        "● Presence ●●● o Sail ○○○○○ ● Melee ●●●●● ● Lore ●",
        "Presence ●●●○○ ● Sail ○○○○○ Lore ● Melee ●●●●●",
        "[x] Presence 3  [ ] Sail 0  ☐ Lore 1  ☑ Melee 5",
        "x Presence ●●●  Sail x  x Lore ●  Melee x ●●●●●",
        "●-Presence___●●●oo o-Sail____ooooo o-Lore_●oooo ●-Melee__●●●●●",
        "Presence.....●●●..  Sail . . . . 0  Lore-----1  Melee_5",
        "Presence ***  Sail x  Lore *  Melee *****",
        "Presence: XXXoo\nSail: ooooo\nLore: Xoooo\nMelee: XXXXX",
        "Presence OOO\nSail 0\nLore O\nMelee OOOOO",
        "Presence 3/5, Sail 0/5, Lore 1/5, Melee 5/5",
        "Presence (3), Sail [0], Lore-1, Melee (5)",
        "Presence/Sail/Lore/Melee: 3/0/1/5",
        "3 Presence 0 Sail 1 Lore 5 Melee",
        "Abilities: 3 Presence, 0 Sail, 1 Lore, 5 Melee",
        "3 Presence\n0 Sail\n1 Lore\n5 Melee",
        "●●● Presence ○ Sail ● Lore ●●●●● Melee",
        "PRES 3, Sail 0, Lore 1, Melee 5",
    ],
)
def test_every_way_to_draw_a_row(row):
    expected = {"willpower": 6, "presence": 3, "sail": 0, "lore": 1, "melee": 5}
    assert written(read(f"Ara\nWillpower 6\n{row}")) == expected


def test_a_short_name_follows_its_heading():
    traits = written(read("Val\nAbilities: Int 2, Per 3\nAttributes: Int 4, Per 1\nWP 5"))
    assert traits == {
        "integrity": 2, "performance": 3, "intelligence": 4, "perception": 1, "willpower": 5,
    }  # fmt: skip


@pytest.mark.parametrize(
    "line",
    [
        "Willpower: 5/7",
        "WP 7 / 5",
        "Willpower 5 of 7",
        "Willpower: Perm 7, Temp 5",
        "Willpower\nPermanent: 7\nTemporary: 5",
        "Backgrounds:\nCult\nWillpower: 5/7",
    ],
)
def test_willpower_and_what_is_left_of_it(line):
    assert written(read(f"Ara\n{line}")) == {"willpower": 7, "current_willpower": 5}


@pytest.mark.parametrize(
    "pools",
    [
        "Actions: Swimming: 6; Feats of\nStrength: 9; Senses: 4",
        "Actions: Swimming: 6; Senses: 5;\nStealth: 9; Tracking: 4",
        "Senses: 4 dice\nStealth: 9 dice",
        "Dice pools: Senses 6,\nStealth 9",
        "Pools\nStealth 9",
        "Presence: Speed 4, Accuracy 7, Rate 2",
        "Soak: 4  Committed\nEssence: 9",
    ],
)
def test_a_pool_is_not_a_trait(pools):
    assert written(read(f"Ara\nWillpower 6\n{pools}")) == {"willpower": 6}


@pytest.mark.parametrize("said", ["Lore 3+2", "Lore 3/4", "Lore: 7 dice", "Forbidden Lore 3"])
def test_a_rating_that_is_passed_over_is_warned_of_unless_another_is_read(said):
    assert warned(read(f"Ara\nWillpower 6\n{said}"), "lore could not be read")
    assert not warned(read(f"Ara\nWillpower 6, Lore 2\n{said}"), "lore")


def test_a_lone_trait_under_charms_is_read_with_a_warning():
    imported = read("Ara\nWillpower 6\nCharms\nKeen Blade\nEssence 2")
    assert imported.sheet.essence == 2
    assert warned(imported, "which is under Charms")


@pytest.mark.parametrize("heading", ["Social Combat", "Combat Stats:\n", "Familiar: Wolf"])
def test_a_later_mention_gives_way_to_the_trait_or_is_warned_of(heading):
    imported = read(f"Ara\nWillpower 6, Presence 3\n\n{heading}\nPresence 9\nDodge 7\n\nLore 1")
    assert written(imported) == {"willpower": 6, "presence": 3, "dodge": 7, "lore": 1}
    assert warned(imported, "dodge is read from 'Dodge 7', which is under")
    assert not warned(imported, "lore is read")


def test_a_rating_that_is_wrapped_away_from_its_name_is_warned_of():
    assert warned(read("Ara\nWillpower 6 Presence\n4 Lore 2"), "presence could not be read")


def test_a_refusal_names_the_rating_that_it_could_not_take():
    with pytest.raises(BadInput, match="'Willpower 5-7' can't be taken for willpower"):
        read("Ara\nWits 2, Willpower 5-7")


def test_a_row_of_attributes_gives_way_to_one_of_its_own():
    sheet = read("Hound\nPower 3, Finesse 2, Logic -2", "vers").sheet
    assert (sheet.logic, sheet.strength, sheet.presence, sheet.agility) == (-2, 3, 3, 2)


@pytest.mark.parametrize(
    "table",
    [
        {
            "characterName": "Ara",
            "willpower": {"rating": 7, "channeled": 0},
            "appearance": "tall",
            "attributes": {"social": {"cha": 4, "appearance": 1}},
            "abilities": {"Martial Arts": {"dots": 3, "favored": True}},
            "specialties": {},
            "weapon": [],
            "notes": [],
            "graces": [],
            "focus": "revenge",
        },
        {
            "character": {
                "name": "Ara",
                "willpowerPermanent": 7,
                "stats": [["Charisma", 4], "Appearance 1"],
                "skills": [{"skill": "martialArts", "level": 3, "pool": 7}],
            }
        },
        {
            "name": "Ara",
            "wp": {"current": 7, "max": 7},
            "traits": [{"name": "Charisma", "value": 4, "max": 5}, {"Appearance": 1}],
            "abilities": {"dawn": [{"id": "martial_arts", "rank": 3}]},
            "martial_arts": 7,
        },
    ],
    ids=range(3),
)
def test_a_builders_own_keys(table):
    imported = read(table)
    assert imported.sheet.name == "Ara"
    assert written(imported) == {"willpower": 7, "charisma": 4, "appearance": 1, "martial_arts": 3}


def test_a_builders_unclear_numbers_are_warned_of():
    virtues = {"valor": {"current": 1, "max": 3}}
    imported = read({"willpower": 5, "virtues": virtues, "abilities": {"dodge": 1}, "dodge": 4})
    assert written(imported) == {"willpower": 5, "dodge": 1}
    assert warned(imported, "valor could not be read")
    assert warned(imported, "also has 'dodge 4'")


def test_a_roster_takes_short_names_and_rows():
    sheet = read("name,Power,AGI\nHound,3,1", "vers").sheet
    assert (sheet.logic, sheet.strength, sheet.agility) == (3, 3, 1)


@pytest.mark.parametrize(
    "above", ["Charms: Far Cry", "Charms: Keen Eye, Far Cry,", "Charms:\nFar Cry"]
)
@pytest.mark.parametrize(
    "line",
    [
        "Willpower: 6/7  Essence: 3",
        "Essence 3, Willpower 6/7",
        "Willpower (7) Essence (3)",
        "Willpower: 7  Essence: 3  Health: -0/-1/-2",
        "Essence: 3  Personal: 16/16\nWillpower: 7",
    ],
)
def test_a_list_of_charms_ends_at_a_line_of_traits(above, line):
    sheet = read(f"Ara\n{above}\n{line}").sheet
    assert (sheet.willpower, sheet.essence, sheet.charms[-1].name) == (7, 3, "Far Cry")


@pytest.mark.parametrize("above", ["Charms: Far Cry", "Charms:\nFar Cry"])
def test_a_list_of_charms_ends_at_the_virtues(above):
    sheet = read(f"Ara\nWillpower 6\n{above}\nCompassion: 4  Valor: 3  Limit: 2/10").sheet
    assert (sheet.compassion, sheet.valor) == (4, 3)
