"""Stat blocks in the layouts that people paste, and the traps in them."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files import import_characters
from mindfray.systems import find_system, system_ids

SAMPLES = Path(__file__).parent / "samples"
QUICK = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def paste(text, system="mindscape", **overrides):
    (imported,) = import_characters(
        text.encode(), "pasted.txt", find_system(system), overrides=overrides
    )
    return imported


def written(imported):
    """The traits that the block set, besides those that test_magic.py is about."""
    magic = {"kind", "motes", "excellencies", "first_only", "second_only", "charms", "stated"}
    return imported.sheet.model_dump(
        mode="json", exclude_unset=True, exclude={"name", "side", "specialties", *magic}
    )


def specialties(imported):
    return [(each.ability, each.name, each.rating) for each in imported.sheet.specialties]


def test_a_book_entry_with_wrapped_lines():
    imported = paste((SAMPLES / "book.txt").read_text(encoding="utf-8"))
    assert imported.sheet.name == "The Lantern Widow"
    assert written(imported) == {
        "strength": 12,
        "dexterity": 7,
        "stamina": 8,
        "charisma": 4,
        "manipulation": 6,
        "appearance": 3,
        "perception": 5,
        "intelligence": 2,
        "wits": 4,
        "compassion": 1,
        "conviction": 5,
        "temperance": 2,
        "valor": 3,
        "awareness": 3,
        "craft": 3,
        "linguistics": 2,
        "melee": 5,
        "martial_arts": 4,
        "presence": 2,
        "willpower": 8,
        "essence": 5,
    }
    assert specialties(imported) == [("melee", "Knives", 2), ("melee", "Poles", 1)]
    assert (imported.sheet.motes, imported.sheet.stated) == (90, None)
    assert {"Craft (Water) 1", "Dodge DV 6", "Backgrounds: Cult 2"} <= set(imported.ignored)
    assert "occult 0" in imported.defaulted


@pytest.mark.parametrize(
    "text",
    [
        "Ara\nCharisma 4, Martial Arts 3; Valour 2. Willpower 7",
        "Ara: Charisma 4, Martial Arts 3, Valor 2, Willpower 7",
        "Name: Ara, Charisma: 4, Martial-Arts: 3, VALOR: 2, Willpower: 7",
        "Player:\nName: Ara\nConcept:\nCharisma 4\nIntimacies: Bram\n"
        "Martial Arts 3\nValor 2\nWillpower 7",
        "Ara\nCharisma 4 Martial Arts 3 Valor 2 Willpower 7",
        "Ara\nCharisma 4 / Martial Arts 3 / Valor 2 / Willpower 7/7",
        "Ara\n8 Charisma: 4\n28 Martial Arts: 3\n5 Valor: 2, Willpower: 7",
        "Ara\nCharisma ●●●●○    Martial Arts ●●●    Valor ●●\nWillpower ●●●●● ●●",
        "Ara\nCharisma ••••\tMartial Arts •••\tValor ••ooo\nWillpower ●●●●●●●○○○ □□□□□",
        "Ara\nCharisma\n4\nMartial Arts\n3(1)\nValor\n2\nWillpower\n7",
        "Ara\n\nCharisma\n\n4\n\nMartial Arts\n\n3\n\nValor\n\n2\n\nWillpower\n\n7",
        "Ara\nCharisma\tMartial Arts\tValor\n4\t3\t2\nWillpower 7",
        "# Ara\n| Charisma | **4** | Martial Arts | **3** |\n|---|---|---|---|\n"
        "| Valor | 2 | Willpower | 7 |",
        "== Ara ==\n{|\n| Charisma || '''4'''\n|-\n| [[Martial Arts]] || 3\n|-\n"
        "|Valor||2||Willpower||7\n|}",
        "| Name | Ara |\n| Charisma | 4 |\n| Martial Arts | 3 |\n| Valor | 2 |\n| Willpower | 7 |",
        "[b]Name:[/b] Ara\n[list][*][color=red]Charisma[/color] 4[*]Martial Arts 3[/list]"
        "Valor 2, Willpower 7",
        "<h1>Ara</h1><b>Charisma</b>&nbsp;4<br>Martial Arts 3<br/>Valor 2<p>Willpower 7</p>",
        "```text\nAra\n- Charisma.....4\n- Martial Arts - 3\n- Valor = 2\n- Willpower: ７\n```",
        "Ara\nSocial: Charisma 4\nDawn: *Martial Arts 3 dots\n"
        "Virtues (5)\nValor 2\nPermanent Willpower 7",
        'name = "Ara"\ncharisma = 4\nmartial_arts = 3\nvalor = 2\nwillpower = 7',
    ],
)
def test_every_layout_gives_the_same_sheet(text):
    imported = paste(text)
    assert imported.sheet.name == "Ara"
    assert written(imported) == {"charisma": 4, "martial_arts": 3, "valor": 2, "willpower": 7}


@pytest.mark.parametrize(
    "trap",
    [
        "Essence pool: 13",
        "Personal Essence: 13, Peripheral Essence: 30",
        "Essence: 13/32",
        "Essence:\nPersonal 13",
        "Dodge DV: 5, Dodge MDV 6",
        "Dodge: Exalts 3",
        "Charms:\nMelee: 2\nOccult 3",
        "Charms\n\nMelee 2",
        "Solar Charms\nMelee 2",
        "Charms: 10\nMelee 2",
        "Charms\nFire:\nMelee 2",
        "Charms: Keen Blade (Melee 3), Occult 2",
        "Keen Blade\nMins: Melee 3, Essence 2",
        "Cost: 3 motes, 1 Willpower",
        "Specialties:\nMelee (Swords) 2\nPresence: 1 (Threats)",
        "Favourite Charms: Keen Blade,\nMelee 1, Stealth 2",
        "Daiklave:\nDodge 2",
        "Backgrounds\nSword ●●●",
        "Daiklave: Speed 5, Dodge 2",
        "3 Sorcery 4 Necromancy 2 Stamina",
        "Strength\tDexterity\tStamina\n3\t4",
        "Melee 2d10, Occult 3-4, Lore 50%",
        "She once had Charisma 5",
        "Focus: revenge",
    ],
)
def test_no_number_is_taken_from_the_wrong_place(trap):
    imported = paste(f"Ara\nWillpower 6\nAbilities: Awareness 1\n{trap}")
    assert written(imported) == {"willpower": 6, "awareness": 1}
    assert imported.ignored or imported.sheet.specialties or imported.sheet.motes


def test_traits_go_on_after_other_things():
    imported = paste(
        "Ara\nCharms:\nEssence 2\n\nMelee 3\nBackgrounds: Cult 2\nEssence 4\nWillpower: 5"
    )
    assert written(imported) == {"melee": 3, "essence": 4, "willpower": 5}


def test_a_blank_is_zero():
    colons = paste("Ara\nAppearance:, Wits: 3, Lore: Occult: 2\nWillpower: 5")
    assert written(colons) == {"appearance": 0, "wits": 3, "lore": 0, "occult": 2, "willpower": 5}
    dots = paste(
        "Ara\nAppearance      Melee ●●●      Lore\nArchery Martial Arts ●●\nWillpower ●●●●●"
    )
    assert written(dots) == {
        "appearance": 0,
        "melee": 3,
        "lore": 0,
        "martial_arts": 2,
        "willpower": 5,
    }


def test_specialties_listed_apart_leave_the_ability_alone():
    imported = paste(
        "Ara\nDodge: 2, Willpower: 5\nSpecialties:\nDodge: Exalts 3, Beasts 1\nMelee (Swords) 2"
    )
    assert written(imported) == {"dodge": 2, "willpower": 5}
    assert specialties(imported) == [
        ("dodge", "Exalts", 3),
        ("dodge", "Beasts", 1),
        ("melee", "Swords", 2),
    ]


@pytest.mark.parametrize(
    "graces", ["Heart: ●●●\nCup: ●●", "Graces: Heart 3, Cup 2", "Graces\nHeart 3\nCup 2"]
)
def test_graces(graces):
    assert written(paste(f"Ara\nWillpower 5\n{graces}"))["graces"] == {"heart": 3, "cup": 2}


def test_words_are_read_where_the_sheet_takes_words():
    imported = paste("Name: Agent 47\nSide: foes\nFocus: Martial Arts, Native: yes\nWillpower 5")
    assert (imported.sheet.name, imported.sheet.side) == ("Agent 47", "foes")
    assert written(imported) == {"focus": "martial_arts", "native": True, "willpower": 5}


@pytest.mark.parametrize(
    ("system", "text", "traits"),
    [
        (
            "guild",
            "Rook\nDexterity +5, Defense +3\nEndurance: 24\nResists: fire, cold\n"
            "Weapons\nAxe\nDamage: 9",
            {"dexterity": 5, "defence": 3, "endurance": 24, "resists": ["fire", "cold"]},
        ),
        (
            "vers",
            "Ines\nMental: Logic 2, Intuition -1\nSocial: Charisma +3\n"
            "Skills: Deception 2, Cooking 1",
            {"logic": 2, "intuition": -1, "charisma": 3, "deception": 2, "skills": {"Cooking": 1}},
        ),
        (
            "supermen",
            "Oracle\nAbilities: Learning 16, Newoen 15, Constitution 11, Agility 12, Strength 9\n"
            "Charisma (Normal) 13\nMass: 62.5 kg  EP: 34",
            {"learning": 16, "newoen": 15, "constitution": 11, "agility": 12, "strength": 9}
            | {"normal_charisma": 13, "mass": 62.5, "endurance": 34},
        ),
        (
            "dream",
            "Hag\nCharisma 4, Occult 3, Willpower 9\nAbility: Occult\n"
            "Attacks:\nClaw: Speed 6, Damage 5",
            {"charisma": 4, "occult": 3, "willpower": 9, "ability": "occult"},
        ),
    ],
)
def test_each_system_reads_its_own_traits(system, text, traits):
    assert written(paste(text, system)) == traits


def test_a_mass_in_pounds_is_not_taken_for_kilograms():
    block = (
        "Learning 16, Charisma 9, Newoen 15, Constitution 11, Agility 12, Strength 9, Mass 150 lb"
    )
    with pytest.raises(BadInput, match=r"mass .*150 lb"):
        paste(block, "supermen")


def test_two_ratings_for_one_trait_are_ambiguous_until_overridden():
    text = "Ara\nWits 3, Willpower 5\nWits 4"
    with pytest.raises(
        BadInput, match="wits is given twice: 'Wits 3' on line 2 and 'Wits 4' on line 3"
    ):
        paste(text)
    assert paste(text, wits=5).sheet.wits == 5
    assert paste("Ara\nWits 3, Willpower 5\nWits ●●●").sheet.wits == 3


def test_each_name_line_starts_a_character():
    text = b"Name: Ara\nWillpower 5\n\nName: Bram\nWillpower 7"
    imported = import_characters(text, "", find_system("mindscape"))
    assert [(each.sheet.name, each.sheet.willpower) for each in imported] == [
        ("Ara", 5),
        ("Bram", 7),
    ]


def test_a_name_line_alone_makes_no_fighter():
    assert paste("Name: Rook\nDamage 3\nWeapons\nName: Axe\nDamage: 9", "guild").sheet.damage == 3
    with pytest.raises(BadInput, match="line 4: No traits follow 'Name: Axe'"):
        paste("Name: Rook\nDamage 3\n\nName: Axe", "guild")


def test_a_block_with_no_name_is_named_after_its_file_and_says_so():
    imported = paste("Attributes\nWits 3\nWillpower 5")
    assert imported.sheet.name == "pasted"
    assert "name pasted" in imported.defaulted


@pytest.mark.parametrize(
    "name", ["Keeper of Secrets", "Fire", "Guard 2", "अर्जुन", "夢子", "علی\u200cرضا"]
)
def test_the_first_line_or_a_name_line_is_the_name(name):
    assert paste(f"{name}\nWillpower 5").sheet.name == name
    assert f"name {name}" in paste(f"Willpower 5\nName: {name}").read


def test_prose_is_refused():
    with pytest.raises(BadInput, match="None of this system's traits was found"):
        paste("Dear diary, today I fought 3 ghosts.", "guild")


PIECES = [
    "Name",
    "Willpower",
    "Essence",
    "Melee",
    "Martial Arts",
    "Craft",
    "Charisma",
    "Logic",
    "Damage",
    "Mass",
    "Skills",
    "Graces",
    "Heart",
    "Weapon",
    "Charms",
    "Specialties",
    "Abilities",
    "Focus",
    "Side",
    "Resists",
    "3",
    "0",
    "-1",
    "+2",
    "1.000",
    "9" * 30,
    "٣",
    "²",
    "●●",
    "○",
    "kg",
    ":",
    ": ",
    ",",
    ";",
    ".",
    "(",
    ")",
    "[",
    "]",
    "{",
    '"',
    "|",
    "/",
    "*",
    "=",
    "<",
    "&#0;",
    "[b]",
    " ",
    " ",
    "  ",
    "\t",
    "\n",
    "\n",
    "\n\n",
    "\x1b",
]


@QUICK
@given(
    st.sampled_from(system_ids()),
    st.sampled_from(["", "Willpower 5, Logic 1, Damage 2\n"]),
    st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from(["pasted.txt", "", "a.csv", "a.json", "a.yaml", "a.toml", "a.ecg"]),
)
def test_any_text_gives_fighters_or_one_of_our_errors(system, start, text, filename):
    try:
        imported = import_characters((start + text).encode(), filename, find_system(system))
    except MindfrayError as error:
        said = [str(error)]
    else:
        assert imported
        said = [
            phrase for each in imported for phrase in (*each.read, *each.defaulted, *each.ignored)
        ]
    assert not any(unicodedata.category(letter) == "Cc" for letter in "".join(said))


@QUICK
@given(
    st.dictionaries(
        st.sampled_from(
            ["wits", "melee", "martial_arts", "valor", "essence", "war", "dodge", "craft"]
        ),
        st.integers(1, 12),
    ),
    st.sampled_from(["{} {}", "{}: {}", "{}\n{}", "| {} | **{}** |", "*{} {}"]),
    st.sampled_from([", ", "; ", "\n", "    ", "\t"]),
    st.sampled_from([str, lambda rating: "●" * rating]),
)
def test_written_traits_are_read_back(traits, pair, between, rating):
    traits |= {"willpower": 6}
    between = "\n" if "\n" in pair else between
    pairs = (
        pair.format(key.replace("_", " ").title(), rating(value)) for key, value in traits.items()
    )
    assert written(paste("Ara\n" + between.join(pairs))) == traits


@pytest.mark.parametrize("rest", ["", "\nConcept: Thief"])
def test_a_blank_name_with_no_traits_under_it_is_refused_by_its_line(rest):
    with pytest.raises(BadInput, match="line 4: No traits follow 'Name:'"):
        paste(f"Name: Ara\nWillpower 7\n\nName:{rest}")
