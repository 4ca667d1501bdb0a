"""Excellencies, Charms, kinds, motes, weapons and stated figures, and what is assumed of them."""

import json
from pathlib import Path

import pytest

from mindfray import api
from mindfray.files import dump_encounter, import_characters, parse_encounter
from mindfray.systems import find_system

SAMPLES = Path(__file__).parent / "samples"
ATTRIBUTES = "strength dexterity stamina charisma manipulation appearance perception intelligence"
WHOLE = {
    **dict.fromkeys([*ATTRIBUTES.split(), "wits", "essence", "presence", "willpower"], 3),
    **dict.fromkeys(["compassion", "conviction", "temperance", "valor"], 3),
    "kind": "lunar",
    "motes": 40,
    "excellencies": [],
    "focus": "presence",
}


def read(data, system="mindscape", **overrides):
    text = json.dumps(data) if isinstance(data, dict) else data
    if not text.startswith(("{", "<", "name,")):
        text = f"Ara\nWillpower 6\n{text}"
    game = find_system(system)
    (imported,) = import_characters(text.encode(), "pasted", game, overrides=overrides)
    return imported


def actor(*items, **system):
    system = {"willpower": {"value": 6, "max": 6}, **system}
    return {"name": "Ara", "type": "character", "system": system, "items": list(items)}


def item(kind, name, **details):
    return {"type": kind, "name": name, "system": details}


def anathema(*charms, equipment=""):
    learnt = "".join(f'<Charm name="{each}"/>' for each in charms)
    return (
        '<ExaltedCharacter repositoryPrintName="Ara"><Statistics><Willpower creationValue="6"/>'
        f"<Charms><CharmGroup>{learnt}</CharmGroup></Charms><AdditionalModels>"
        f'<Model templateId="Equipment"><Content><item><templateId>{equipment}</templateId></item>'
        "</Content></Model></AdditionalModels></Statistics></ExaltedCharacter>"
    )


def excellencies(imported):
    sheet = imported.sheet
    return set(sheet.excellencies), set(sheet.first_only), set(sheet.second_only)


def charms(imported):
    return [(each.name, each.cost, each.minimum) for each in imported.sheet.charms]


def warned(imported, words):
    return any(words in warning for warning in imported.warnings)


@pytest.mark.parametrize(
    "data",
    [
        "Charms: First Lore Excellency, 2nd Lore Excellency, First Martial Arts Excellency,\n"
        "Second War Excellency, Third Sail Excellency",
        "Excellencies: Lore (1st, 2nd), Martial Arts (First, Infinite Mastery), War (2nd)",
        "Excellencies\nLore 1st, 2nd\nMartial Arts: First\nWar II\nSail 3rd",
        "Charms:\nFirst (Ability) Excellency—Lore, Martial Arts\nSecond Excellency: Lore, War",
        "Charms\nFirst and Second Lore Excellencies\nMartial Arts Excellency (1st)\n"
        "Second War Excellency - adds to Charisma + Presence\nPrerequisites: First Sail Excellency",
        "Lore Charms:\nFirst Excellency\nSecond Excellency\n\nMartial Arts:\n1st Excellency\n"
        "War: 2nd Excellency",
        "Excellencies: First Lore and Martial Arts; Second Lore, War",
        anathema(
            *("Solar.1stExcellency.Lore", "Solar.2ndExcellency.Lore", "Solar.2ndExcellency.War"),
            *("Solar.1stExcellency.MartialArts", "Solar.3rdExcellency.Sail"),
        ),
        actor(
            item("charm", "Deep Study", excellency="first", ability="lore"),
            item("charm", "Second Lore Excellency"),
            item("charm", "First Excellency", ability="martialArts"),
            item("charm", "Sure Command", excellency="second", ability="war"),
            item("charm", "Fair Wind", excellency="", ability="sail"),
        ),
        actor(
            abilities={
                "lore": {"value": 1, "solar1stExcellency": True, "solar2ndExcellency": True},
                "martialarts": {"value": 1, "solar1stExcellency": True},
                "war": {"value": 1, "solar1stExcellency": False, "solar2ndExcellency": True},
            }
        ),
        {
            "willpower": 6,
            "abilities": {"Lore": {"rating": 1, "excellencies": ["First", 2]}},
            "excellencies": [{"ability": "War", "first": False, "second": True}],
            "charms": {"Martial Arts": ["First Excellency"]},
        },
        'name,willpower,excellencies\nAra,6,"Lore (1st, 2nd), 1st Martial Arts, War 2nd"',
    ],
    ids=range(12),
)
def test_the_first_and_the_second_are_told_apart(data):
    imported = read(data)
    assert excellencies(imported) == ({"lore", "martial_arts", "war"}, {"martial_arts"}, {"war"})
    assert not warned(imported, "Excellency")


@pytest.mark.parametrize(
    "data",
    [
        "Charms: Keen Blade",
        "Charms: none",
        "Charms\nInfinite Melee Mastery\nShe lacks the First Melee Excellency.",
        anathema("Solar.KeenBlade"),
        anathema(),
        actor(),
        {"willpower": 6, "charms": []},
        "name,willpower,charms\nAra,6,Keen Blade",
    ],
    ids=range(8),
)
def test_charms_without_an_excellency_give_none(data):
    imported = read(data)
    assert imported.sheet.excellencies == ()
    assert not warned(imported, "Excellenc")


@pytest.mark.parametrize(
    ("text", "abilities", "warning"),
    [
        ("Charms: Lore Excellency", {"lore"}, "does not say which"),
        ("Charms: First Wits Excellency", {"occult"}, "for wits is taken as one for occult"),
        ("Charms: First Malfeas Excellency", set(), "for Malfeas is not counted"),
        ("Charms: all for which she qualifies", set(), "No Charm could be told"),
        ("Type: Raksha", set(), "taken to have no Excellency"),
        ("Social pool: 9", set(), "taken to have no Excellency"),
    ],
)
def test_an_unclear_excellency_is_warned_of(text, abilities, warning):
    imported = read(text)
    assert set(imported.sheet.excellencies) == abilities
    assert warned(imported, warning)


def test_an_override_takes_away_the_first_with_its_excellency():
    imported = read("Charms: First Lore Excellency, First War Excellency", excellencies="war")
    assert excellencies(imported) == ({"war"}, {"war"}, set())


@pytest.mark.parametrize("system", ["mindscape", "dream"])
@pytest.mark.parametrize(
    "data",
    [
        "Charms: Keen Blade (3m, 1wp; Melee 4), Skin of Oak (1m per die; Resistance 2), Far Cry",
        "Charms\nKeen Blade\nCost: 3 motes; Mins: Melee 4, Essence 2; Type: Simple\nIt cuts, ay.\n"
        "\nSkin of Oak\nCost: 2+ motes\nMinimum Resistance: 2\nMinimum Essence: 1\n\nFar Cry\n\n"
        "History\nBorn In Nexus",
        "Charms\n| Name | Cost | Mins |\n|---|---|---|\n| Keen Blade | 3m | Melee 4 |\n"
        "| Skin of Oak | varies | Resistance 2 |\n| Far Cry | | |\nEquipment\nLong Rope",
        "Charms:\n- Keen Blade - 3m, Melee 4\n2. Skin of Oak [min 2]\n* Far Cry x2\n* Far Cry\n"
        "Join Battle: 5",
        actor(
            item("charm", "Keen Blade", cost={"formula": "3m, 1wp"}, minAbility=4),
            item("charm", "Skin of Oak", cost={"formula": "1m/die"}, minAbility=2),
            item("charm", "Far Cry"),
        ),
        {
            "willpower": 6,
            "charms": [
                {"name": "Keen Blade", "cost": {"motes": 3}, "mins": {"ability": 4}},
                {"name": "Skin of Oak", "cost": "varies", "min_ability": 2},
                "Far Cry",
            ],
        },
    ],
    ids=range(6),
)
def test_charms_keep_the_figures_that_are_sure(data, system):
    expected = [("Keen Blade", 3, 4), ("Skin of Oak", None, 2), ("Far Cry", None, None)]
    imported = read(data, system)
    assert charms(imported) == expected
    foe = {"name": "Foe", "side": "foes", "willpower": 1}
    table = imported.sheet.model_dump(mode="json", exclude_unset=True)
    saved = dump_encounter(api.load({"system": system, "fighter": [table, foe]}))
    assert parse_encounter(saved.encode(), "a.toml").sheets[0].charms == imported.sheet.charms


def test_anathemas_charms_are_known_by_name():
    imported = read(anathema("Dragon-Blooded.Far-CryingWind", "Solar.InfiniteMastery.MartialArts"))
    assert charms(imported) == [
        ("Far-Crying Wind", None, None),
        ("Infinite Mastery (Martial Arts)", None, None),
    ]


def test_an_excellency_starts_a_list_that_has_no_heading():
    assert charms(read("First Lore Excellency\nFar Cry")) == [("Far Cry", None, None)]


def test_an_encounters_fighter_keeps_its_own_meaning():
    fighter = {"name": "Ara", "willpower": 6, "charms": [{"name": "Keen Blade", "minimum": 3}]}
    imported = read({"system": "mindscape", "fighter": [fighter]})
    assert imported.sheet.excellencies is None
    assert charms(imported) == [("Keen Blade", 0, 3)]


@pytest.mark.parametrize(
    ("data", "kind", "sure"),
    [
        ("Exalt Type: Dragon-Blooded (Fire Aspect)", "dragon_blooded", True),
        ("Kind: Full Moon Lunar", "lunar", True),
        ("Type\nHeroic Mortal", "mortal", True),
        ("Charms:\nFar Cry\nType: Extra Action\nExaltation: Abyssal", "abyssal", True),
        ("Caste: No Moon", "lunar", False),
        ("Spirit Charms: Far Cry", "spirit", False),
        ("Type: God-Blooded", "solar", False),
        ({"willpower": 6, "exaltType": "Sidereal Exalted"}, "sidereal", True),
        (actor(npcType="mortal", isExtra=True), "extra", True),
        (actor(npcType="demon"), "spirit", True),
    ],
    ids=range(10),
)
def test_kinds(data, kind, sure):
    imported = read(data)
    assert imported.sheet.kind == kind
    assert warned(imported, "kind ") is not sure


@pytest.mark.parametrize(
    "data",
    [
        "Essence Pool: 45",
        "Essence: 2  Essence\nPool: 45",
        "Personal Essence: 15 Peripheral Essence: 30 (38) Committed Essence: 8",
        "Essence 3 Personal 15 Peripheral 30",
        "Personal: 10/15\nPeripheral: 30/30",
        "Motes: 15 personal, 30 peripheral",
        "Essence Pool: 45 (15 personal)",
        actor(motes={"personal": {"value": 1, "max": 15}, "peripheral": {"value": 2, "max": 30}}),
        actor(motes={"value": 3, "max": 45}),
        {"willpower": 6, "essence": {"rating": 2, "personal": 15, "peripheral": 30}},
    ],
    ids=range(10),
)
def test_stated_motes(data):
    assert read(data).sheet.motes == 45


@pytest.mark.parametrize(
    "data",
    [
        "Personal: 16/16\nPeripheral: 31/37 (6 committed)",
        "Personal: 16 (2m committed)  Peripheral: 37 (4m committed)\nCommitted: 6",
        "Personal 16 Peripheral 37 Committed Essence: 6\nArtifacts: Torc (6 motes committed)",
        "Motes: 53 (6 committed)",
        actor(motes={"personal": {"max": 16}, "peripheral": {"max": 37, "committed": 6}}),
        {"willpower": 6, "personal": 16, "peripheral": 37, "committed": 6},
        {"willpower": 6, "motes": {"max": 53, "committed": 6}},
        {"willpower": 6, "essence": {"dots": 2, "personal": 16, "peripheral": 37, "committed": 6}},
    ],
    ids=range(8),
)
def test_committed_motes_are_not_there_to_spend(data):
    imported = read(data)
    assert imported.sheet.motes == 16 + 37 - 6
    assert warned(imported, "motes is taken as 47: 53, less 6 committed.")
    assert "committed" not in str(imported.ignored).casefold()


@pytest.mark.parametrize(
    "charm",
    [
        {"name": "Aura", "cost": "3m", "mins": "Presence 3, Essence 2"},
        {"name": "Aura", "cost": "3m", "minimum": "Essence 2, Awareness: 3"},
        {"name": "Aura", "cost": "3m", "mins": ["Essence 2", "Craft (Air) 3"]},
        {"name": "Aura", "cost": "3m", "minimums": {"essence": 2, "presence": 3}},
        "Aura (3m, 1 wp; Presence 3)",
    ],
    ids=range(5),
)
def test_a_charms_minimum_is_told_from_its_essence(charm):
    (kept,) = read({"willpower": 6, "charms": [charm]}).sheet.charms
    assert (kept.name, kept.cost, kept.minimum) == ("Aura", 3, 3)


def test_a_minimum_that_cant_be_told_is_warned_of():
    imported = read({"willpower": 6, "charms": [{"name": "Aura", "mins": "Essence 2"}]})
    assert imported.sheet.charms[0].minimum is None
    assert warned(imported, "No Ability minimum for Aura could be told from 'Essence 2'")


def test_motes_that_could_be_read_two_ways_are_not():
    imported = read("Essence Pool: 13/32")
    assert imported.sheet.motes is None
    assert warned(imported, "motes could not be read from 'Essence Pool: 13/32'")


@pytest.mark.parametrize(
    ("data", "figures", "warning"),
    [
        ("Red Pen (Speed +1, Acc +2, Dmg +3L, Def -1)", (1, 2, 3, -1), None),
        ("Weapons\nRed Pen: Speed 5, Accuracy +2, Damage +3L, Defense 0", (0, 2, 3, 0), "ticks"),
        ("Attacks:\nSpear: Speed 5, Accuracy 12, Damage 9L", (3, 1, 3, 0), "totals"),
        ("Equipment: Rope, Knife, Spear", (3, 0, 1, -2), "also carries Spear"),
        ("Attacks:\nClaw: Speed 5, Accuracy 12", (0, 0, 0, 0), "could not be read from 'Claw'"),
        (anathema(equipment="Jade Daiklave"), (3, 2, 5, 2), "plain daiklave"),
        (
            actor(
                item("weapon", "Knife"),
                item("weapon", "Axe", equipped=True, modes=[{"speed": 4, "damage": 5}]),
            ),
            (0, 0, 5, 0),
            "ticks",
        ),
    ],
    ids=range(7),
)
def test_weapons(data, figures, warning):
    imported = read(data, "dream")
    assert imported.sheet.carried[1:] == figures
    assert warned(imported, warning) if warning else not warned(imported, "weapon")


@pytest.mark.parametrize(
    "data",
    [
        (SAMPLES / "misread" / "foundry-npc.json").read_text(encoding="utf-8"),
        "Join Battle: 6 dice\nSocial Pool: 11\nDodge MDV 6, Parry MDV 5",
        {"willpower": 7, "joinBattle": 6, "pools": {"social": 11}, "dodgeMDV": 6, "parryMDV": 5},
    ],
    ids=range(3),
)
def test_an_npc_fights_with_its_figures(data):
    assert read(data).sheet.traits()["stated"] == {
        **dict.fromkeys(["presence", "performance", "investigation"], 11),
        "join_battle": 6,
        "dodge_mdv": 6,
        "parry_mdv": 5,
    }


def test_figures_give_way_to_the_traits_that_they_come_from():
    imported = read("Wits 3, Awareness 2\nJoin Battle: 9")
    assert imported.sheet.stated is None
    assert "join_battle 9" in imported.ignored


def test_a_whole_sheet_has_no_warning():
    assert read(WHOLE).warnings == ()
    assert (
        read("name,dexterity,intelligence,damage,defence,endurance\nA,1,1,1,1,9", "guild").warnings
        == ()
    )


@pytest.mark.parametrize(
    ("key", "warning"),
    [
        ("kind", "kind is not given, and is taken as solar"),
        ("excellencies", "taken to have every Excellency"),
        ("motes", "taken as 48"),  # 3 x 3 + 3, and 7 x 3 + 3 + 12.
        ("charisma", "guessed: charisma 2."),
        ("essence", "guessed: essence 1."),
        ("presence", "No Abilities are given"),
        ("focus", "focus is not given"),
    ],
)
def test_each_default_is_warned_of_until_it_is_overridden(key, warning):
    lacking = {each: value for each, value in WHOLE.items() if each != key}
    (only,) = read(lacking).warnings
    assert warning in only
    assert read(lacking, **{key: WHOLE[key]}).warnings == ()


def test_a_mortal_is_not_warned_of_magic():
    imported = read("Type: Mortal")
    assert not warned(imported, "motes") and not warned(imported, "Excellency")


def test_a_program_is_warned_of_a_referenced_character(tmp_path):
    (tmp_path / "ara.json").write_text(json.dumps({**WHOLE, "name": "Ara", "kind": None}))
    cast = [{"sheet": "ara.json", "side": "a"}, {"name": "B", "side": "b", "willpower": 1}]
    (tmp_path / "fight.json").write_text(json.dumps({"system": "mindscape", "fighter": cast}))
    with pytest.warns(UserWarning, match="Ara: kind is not given"):
        api.load(tmp_path / "fight.json")
