"""Anathema saves, Foundry actors, rosters, and encounters that name such files."""

import json
import os
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from mindfray.core.errors import BadInput, NotFound
from mindfray.files import (
    import_characters,
    load_encounter,
    parse_encounter,
    tidy_encounter,
    tidy_sheet,
)
from mindfray.systems import find_system

SAMPLES = Path(__file__).parent / "samples"
ROSTER = "name,side,dexterity,defence,ethereal\nRook,party,5,3,false\nZoë,foes,2,6,true\n"
ROSTER_HOLDS = [("Rook", "party", 5, 3, False), ("Zoë", "foes", 2, 6, True)]


def imported(data, system="mindscape", filename="file", **options):
    data = data.encode() if isinstance(data, str) else data
    return import_characters(data, filename, find_system(system), **options)


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def traits(sheet, keys):
    return [getattr(sheet, key) for key in keys.split()]


def cast(data, filename="roster.csv", **options):
    sheets = [each.sheet for each in imported(data, "guild", filename, **options)]
    return [tuple(traits(sheet, "name side dexterity defence ethereal")) for sheet in sheets]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("system", ["mindscape", "dream"])
def test_anathema_second_edition(system):
    (sefa,) = imported(sample("second-edition.ecg"), system)
    assert sefa.source == "Anathema (2nd edition)"
    assert traits(sefa.sheet, "name side kind") == ["Séfa of the Reeds", "party", "dragon_blooded"]
    assert traits(sefa.sheet, "essence willpower charisma") == [
        4,
        7,
        5,
    ]  # Experience is a total; -1 is unset.
    assert traits(sefa.sheet, "compassion conviction temperance valor") == [1, 4, 3, 2]
    assert traits(sefa.sheet, "martial_arts presence craft occult lore") == [2, 4, 3, 0, 0]
    assert [traits(each, "ability name rating") for each in sefa.sheet.specialties] == [
        ["presence", "Threats", 2]
    ]
    assert "charisma 5" in sefa.read
    assert "appearance 2" in sefa.defaulted
    assert sefa.ignored == ("Craft (Water) 1", "Backgrounds (1)")


def test_anathema_first_edition():
    (odo,) = imported(
        sample("first-edition.ecg").replace("Odo F", "Ödo F").encode("latin-1"), "dream"
    )
    assert odo.source == "Anathema (1st edition)"
    assert traits(odo.sheet, "name kind brawl craft endurance") == [
        "Ödo Ferryman",
        "mortal",
        3,
        2,
        4,
    ]


def test_anathema_saved_again_as_utf16():
    (sefa,) = imported(sample("second-edition.ecg").encode("utf-16"))
    assert sefa.sheet.name == "Séfa of the Reeds"


def test_a_kind_that_the_sheet_lacks_is_reported():
    (sefa,) = imported(sample("second-edition.ecg").replace(">Dragon-Blooded<", ">Dragon King<"))
    assert "kind Dragon King" in sefa.ignored
    assert "kind solar" in sefa.defaulted


@pytest.mark.parametrize("system", ["guild", "vers", "supermen"])
@pytest.mark.parametrize("name", ["first-edition.ecg", "actor.json"])
def test_another_game_does_not_take_traits_that_share_a_name(system, name):
    with pytest.raises(BadInput, match="from another game"):
        imported(sample(name), system)


def test_foundry_actor():
    (tamsin,) = imported(sample("actor.json"), side="foes")
    assert traits(tamsin.sheet, "name side kind") == ["Tamsin Vale", "foes", "dragon_blooded"]
    assert traits(tamsin.sheet, "willpower current_willpower essence valor") == [8, 3, 2, 4]
    assert traits(tamsin.sheet, "charisma martial_arts presence graces") == [4, 5, 3, None]
    assert tamsin.sheet.specialty("presence", "Sermons") == 1
    assert [charm.name for charm in tamsin.sheet.charms] == ["Reed in the Wind"]


def test_foundry_graces_without_items():
    actor = json.loads(sample("actor.json"))
    del actor["items"]
    actor["system"]["graces"] = {"cup": {"value": 2}, "heart": {"value": 4}, "ring": {"value": 0}}
    (tamsin,) = imported(json.dumps(actor), overrides={"Graces": {"Cup": "5"}})
    assert traits(tamsin.sheet.graces, "cup heart ring") == [5, 4, 0]


def test_a_foundry_npc_has_no_traits_worked_back_from_its_pools():
    system = {
        "pools": {"social": 9},
        "combat": {"dodgeMDV": 7},
        "willpower": {"max": 6},
        "essence": 3,
    }
    (npc,) = imported(json.dumps({"name": "Guard", "type": "npc", "system": system}))
    assert npc.read[:3] == ("name Guard", "essence 3", "willpower 6")
    assert {"charisma 2", "presence 0"} <= set(npc.defaulted)
    assert traits(npc.sheet.stated, "presence dodge_mdv parry_mdv") == [9, 7, None]


def test_a_missing_required_trait_is_asked_for():
    text = sample("actor.json").replace(', "max": 8', "")
    with pytest.raises(
        BadInput, match=r"a.json: fighter Tamsin Vale: .* no willpower.*willpower=VALUE"
    ):
        imported(text, filename="a.json")
    (tamsin,) = imported(text, overrides={"Willpower": "●●●●●●", "charisma": 1, "name": "Tam"})
    assert traits(tamsin.sheet, "name willpower charisma") == ["Tam", 6, 1]
    assert "charisma 4 (overridden)" in tamsin.ignored


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as XLSX or CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"<?xml version='1.0'?><svg/>", "root is <svg>"),
        (b"<ExaltedCharacter>\n<Statistics>", "line 2: It is not valid XML"),
        (b"<ExaltedCharacter/>", "no statistics"),
        (b'{"system": {"abilities": {}}, "_stats": {"systemId": "dnd5e"}}', "for 'dnd5e'"),
        (b'{"name": "x",\n"system": {', "line 2: It is not valid JSON"),
        (b'{"colour": "red"}', "none of this system's traits"),
    ],
)
def test_files_that_are_not_characters(data, cause):
    with pytest.raises(BadInput, match=f"^file: .*{cause}"):
        imported(data)


@pytest.mark.parametrize(
    "data",
    [
        ROSTER,
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ROSTER.replace(",", " , ").encode("utf-8-sig"),
        "sep=;\n" + ROSTER.replace(",", ";"),
        "The cast, act 2\n\n"
        + ROSTER.replace("\nZ", "\n,,,,\n \nZ")
        + "Total,,7,9,\nUpdated in May\n",
        "Character,Side,DEXTERITY,Defense,Ethereal,\n"
        '"Rook",party,"5",3.0,no,\nZoë,foes,●●○○○,"6,0",Yes,',
        "| **Name** | Side | Dexterity | Defence | Ethereal |\n|:--|---|--:| --- |---|\n"
        "| Rook | party | 5 | 3 | |\n| Zoë | foes | 2 | 6 | x |",
        workbook(
            Notes=[["To do"]], Cast=[["Act 2"], [], *(row.split(",") for row in ROSTER.split())]
        ),
        workbook(Cast=[ROSTER.split()[0].split(","), *ROSTER_HOLDS]),
        '[{"name": "Rook", "dexterity": 5, "defence": 3},'
        ' {"name": "Zoë", "side": "foes",'
        ' "traits": {"dexterity": 2, "defence": 6, "ethereal": true}}]',
        "fighters:\n- {name: Rook, dexterity: 5, defence: 3}\n"
        "- {name: Zoë, side: foes, dexterity: 2, defence: 6, ethereal: yes}",
    ],
    ids=range(12),
)
@pytest.mark.parametrize("filename", ["roster.csv", "pasted.txt", "wrong.json"])
def test_rosters_are_known_by_their_content(data, filename):
    assert cast(data, filename) == ROSTER_HOLDS


def test_a_roster_may_have_a_fighter_in_each_column():
    assert (
        cast("Name,Rook,Zoë\nSide,party,foes\nDexterity,5,2\nDefence,3,6\nEthereal,no,yes")
        == ROSTER_HOLDS
    )


def test_a_roster_reports_blanks_and_unknown_columns():
    (rook,) = imported("name,dexterty,damage,player\nRook,5,,Sam", "guild", "a.csv", side="foes")
    assert rook.sheet.side == "foes"
    assert rook.read == ("name Rook",)
    assert {"dexterity 4", "damage 4"} <= set(rook.defaulted)
    assert rook.ignored == ("dexterty 5 (did you mean 'dexterity'?)", "player Sam")


def test_a_name_picks_one_row_and_the_others_need_not_be_sound():
    assert cast(ROSTER + "Mook,foes,many,1,no", overrides={"name": "ZOË"}) == ROSTER_HOLDS[1:]
    with pytest.raises(NotFound, match="Did you mean 'Rook'"):
        cast(ROSTER, overrides={"name": "Rok"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("name,defence,Defense\nRook,1,2", "row 1: 'defence' and 'Defense' both give defence"),
        ("name,damage\n\nRook,n/a", "row 3: fighter Rook: damage .*'n/a'"),
        (
            "name,endurance\nRook,1.000",
            "row 2: fighter Rook: endurance: 1.000 could mean 1000 or 1",
        ),
        ("name,damage\nRook, the Bold,3", "row 2: It has more cells than the header"),
        ('name,damage\n"Rook,3\nShade,4', "row 2: A quote is opened and never closed"),
        ("name,damage,speed\n,3,4", "row 2: It has no name"),
        ("name,side,damage\nA,foes,1\nB,,2", "row 3: fighter B: side must not be blank"),
        ("who,damage,speed\nRook,3,4", "row 1: The header needs a column called 'name'"),
        ("name,damage\n", "row 1: The roster has a header and no fighters"),
        (
            workbook(Cast=[["name", "damage"], ["Rook", "=1+2"]]),
            r"row 2: fighter Rook: damage .*'=1\+2'",
        ),
        (workbook(Cast=[["apples"]]), "No worksheet has a header"),
    ],
    ids=range(11),
)
def test_a_faulty_roster_names_the_row(data, message):
    with pytest.raises(BadInput, match=f"^roster.csv: {message}"):
        cast(data)


def encounter_beside(folder, *fighters, system="guild"):
    path = folder / "fight.json"
    path.write_text(json.dumps({"system": system, "fighter": fighters}))
    return path


def test_an_encounter_names_a_character_file_and_typed_keys_win(tmp_path):
    (tmp_path / "cast").mkdir()
    shutil.copy(SAMPLES / "second-edition.ecg", tmp_path / "cast" / "sefa.ecg")
    first = {"Sheet": "cast/sefa.ecg", "side": "party", "Charisma": 1}
    second = {"sheet": "cast\\sefa.ecg", "side": "foes", "name": "Her shadow"}
    told = []
    sheets = load_encounter(
        encounter_beside(tmp_path, first, second, system="dream"), told.append
    ).sheets
    assert [traits(sheet, "name side charisma willpower") for sheet in sheets] == [
        ["Séfa of the Reeds", "party", 1, 7],
        ["Her shadow", "foes", 5, 7],
    ]
    assert [each.sheet for each in told] == list(sheets)
    assert "Backgrounds (1)" in told[0].ignored


@pytest.mark.filterwarnings("ignore:.*Not given")
def test_a_roster_brings_all_its_rows_unless_a_name_picks_one(tmp_path):
    (tmp_path / "cast.csv").write_text(ROSTER, encoding="utf-8")
    everyone = load_encounter(encounter_beside(tmp_path, {"sheet": "cast.csv", "damage": 9}))
    assert [traits(sheet, "name damage") for sheet in everyone.sheets] == [["Rook", 9], ["Zoë", 9]]
    picked = encounter_beside(
        tmp_path, {"sheet": "cast.csv", "name": "zoë"}, {"name": "Ash", "side": "x"}
    )
    assert [sheet.name for sheet in load_encounter(picked).sheets] == ["Zoë", "Ash"]


def test_faults_in_a_named_file_name_both_files(tmp_path):
    (tmp_path / "rook.txt").write_text("Rook\nDamage 3")
    with pytest.raises(
        BadInput, match=r"fight.json: fighter 1: rook.txt: fighter Rook: .* no side"
    ):
        load_encounter(encounter_beside(tmp_path, {"sheet": "rook.txt"}))
    with pytest.raises(
        NotFound, match=r"fight.json: fighter 1: .*rok.txt: .* Did you mean 'rook.txt'"
    ):
        load_encounter(encounter_beside(tmp_path, {"sheet": "rok.txt"}))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInput, match="not an ordinary file"):
        load_encounter(encounter_beside(tmp_path, {"sheet": "pipe"}))


def test_only_an_encounter_on_disk_can_name_a_file(tmp_path):
    (tmp_path / "cast.csv").write_text(ROSTER, encoding="utf-8")
    fighter = {"SHEET": str(tmp_path / "cast.csv")}
    data = {"system": "guild", "fighter": [fighter]}
    for attempt in (
        lambda: parse_encounter(json.dumps(data).encode(), str(tmp_path / "fight.json")),
        lambda: tidy_encounter(data),
        lambda: tidy_sheet(find_system("guild"), fighter),
    ):
        with pytest.raises(BadInput, match="only an encounter opened from disk"):
            attempt()
    with pytest.raises(BadInput, match="none of this system's traits"):
        imported(json.dumps(data), "guild")
