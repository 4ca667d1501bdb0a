"""Encounter files as people type them."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from mindfray.core.errors import BadInput, NotFound
from mindfray.files import (
    dump_encounter,
    examples,
    load_encounter,
    parse_encounter,
    read_limited,
    tidy_encounter,
    tidy_sheet,
)
from mindfray.systems import find_system, read_encounter, system_ids

REFERENCES = sorted((Path(__file__).parent.parent / "encounters").glob("*.toml"))
CLEAN = """\
system = "mindscape"

[rulings]
parry_focus = "after_halving"
appearance = true

[[fighter]]
name = "Zoë"
side = "party"
tactic = "plain"
targeting = "Warden"
willpower = 10
valor = 3
martial_arts = 3
focus = "martial_arts"
graces = { cup = 2 }

[[fighter]]
name = "Warden"
side = "foes"
willpower = 7
"""
YAML = """\
System: Mindscape
Rulings:
  Parry Focus: After halving
  Appearance: Yes
Fighters:
  Zoë:
    Side: party
    Tactic: PLAIN
    Targeting: warden
    Willpower: 010
    Valour: ●●●○○
    Martial-Arts: "3"
    Focus: Martial Arts
    Graces: {Cup: 2.0}
  Warden: {side: foes, willpower: 7, focus: }
"""
JSON = """{"SYSTEM": "mindscape ", "rulings": {"parryFocus": "after-halving", "appearance": "true"},
"fighter": [{"name": "Zoe\\u0308", "side": "party", "tactic": "plain", "targeting": "Warden",
"willpower": 1e1, "valor": "+3", "MartialArts": 3.0, "focus": "MartialArts",
"graces.cup": "２"},
{"name": " Warden", "side": "foes", "Permanent Willpower": "7", "focus": null}]}"""
UNQUOTED = (
    CLEAN.replace("martial_arts = 3", "Martial Arts = ●●●  # her school")
    .replace('"martial_arts"', "Martial Arts")
    .replace('"party"', "“party”")
    .replace("true", "True")
)
TWO = '\n[[fighter]]\nname = "A"\nside = "a"\n[[fighter]]\nname = "B"\nside = "b"\n'


def parsed(text, filename="fight.toml"):
    return parse_encounter(text.encode() if isinstance(text, str) else text, filename)


@pytest.mark.parametrize(
    ("data", "filename"),
    [
        (CLEAN, "a.toml"),
        (CLEAN, "a.txt"),
        (CLEAN.encode("utf-8-sig"), "a.TOML"),
        (CLEAN.encode("utf-16"), "a.toml"),
        (CLEAN.encode("utf-16-be"), "a.toml"),
        (CLEAN.encode("utf-32"), "a.toml"),
        (CLEAN.encode("cp1252"), "a.toml"),
        (CLEAN.replace("\n", "\r\n"), "a.toml"),
        (CLEAN.replace("\n", "\r"), "a.toml"),
        (CLEAN.replace(" = ", "\u00a0= "), "a.toml"),
        (f"```toml\n{CLEAN}```\n", ""),
        (UNQUOTED, "a.toml"),
        (YAML, "a.yml"),
        (f"# Act 2\n---\n{YAML}---\n", "a"),
        (JSON, "a.json"),
        (JSON, "a.toml"),
        ("// Act 2\n" + JSON.replace("}]}", ",}, // the last one\n]}"), "a"),
    ],
    ids=range(17),
)
def test_every_spelling_gives_the_clean_files_result(data, filename):
    assert parsed(data, filename) == read_encounter(tomllib.loads(CLEAN))


@pytest.mark.parametrize(
    "name", ["No", "Null", "010", "1e3", "2024-01-02", "1:30", "Ара", "夢", "Valour"]
)
def test_yaml_leaves_a_name_as_it_is_written(name):
    text = f"system: guild\nfighter:\n- name: {name}\n  side: on\n- name: B\n  side: off"
    encounter = parsed(text, "a.yaml")
    assert (encounter.sheets[0].name, encounter.sides) == (name, ["on", "off"])


def test_yaml_anchors_share_traits():
    text = (
        "system: guild\nfighter:\n- &a {name: A, side: a, damage: 7}\n- {<<: *a, name: B, side: b}"
    )
    assert [(each.name, each.damage) for each in parsed(text, "a.yaml").sheets] == [
        ("A", 7),
        ("B", 7),
    ]


def test_a_side_is_spelt_as_it_first_was():
    cast = [{"name": "A", "side": "Party"}, {"name": "B", "side": "party "}, {"name": 7, "side": 2}]
    assert tidy_encounter({"system": "guild", "fighter": cast}).sides == ["Party", "2"]


def test_supplying_quotes_leaves_long_strings_alone():
    encounter = parsed(f'system = guild{TWO}notes = """\nmy plan = run\n"""')
    assert encounter.sheets[1].notes == "my plan = run"


def test_rulings_and_the_scene_follow_their_annotations():
    tables = tomllib.loads(REFERENCES[0].with_name("supermen-duel.toml").read_text("utf-8"))
    encounter = tidy_encounter(
        tables | {"scene": {"Mode": "ASTRAL"}, "rulings": {"Injury": "Stand-in"}}
    )
    assert (encounter.scene.mode, encounter.rulings.injury) == ("astral", "stand_in")
    assert (
        parsed(f'system = "vers"\nrulings.attacks-per-turn = "1"{TWO}').rulings.attacks_per_turn
        == 1
    )


def test_a_sheet_from_text_alone():
    table = {
        "Name": "Rook",
        "side": "a",
        "Defense": "3",
        "ethereal": "yes",
        "resists": "fire, cold",
    }
    sheet = tidy_sheet(find_system("guild"), table | {"speed": "none", "tactic": "Plain"})
    assert (sheet.defence, sheet.ethereal, sheet.resists) == (3, True, ("fire", "cold"))
    assert (sheet.speed, sheet.tactic) == (None, "plain")


def test_tables_inside_lists_are_respelt():
    specialty = {"Ability": "Martial Arts", "Name": "Holds", "Rating": "●●"}
    table = {"name": "A", "side": "a", "willpower": 5, "Specialties": [specialty]}
    assert tidy_sheet(find_system("mindscape"), table).specialty("martial_arts", "Holds") == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("valor = 3", "valr = 3", "fighter Zoë: unknown key 'valr'. Did you mean 'valor'"),
        ("valor = 3", "valor = 3\nValour = 3", "fighter Zoë: 'valor' and 'Valour' both give valor"),
        (
            "valor = 3",
            "valor = 3\nvalor = 3",
            "line 14: .* this key is given twice. See: valor = 3",
        ),
        ("valor = 3", "valor = 2.5", "fighter Zoë: valor .*2.5"),
        ("valor = 3", "valor = nan", "fighter Zoë: valor .*nan"),
        ("valor = 3", "valor = 2024-01-02", "fighter Zoë: valor "),
        ("valor = 3", 'valor = ""', "fighter Zoë: valor: It has no value"),
        ("valor = 3", 'valor = "●○●"', "fighter Zoë: valor .*●○●"),
        ("valor = 3", 'motes = "1,000"', "fighter Zoë: motes: 1,000 could mean 1000 or 1"),
        ("valor = 3", "graces_cup = 1", "fighter Zoë: 'graces_cup' and 'graces' both give graces"),
        ("cup = 2", "cup = true", "fighter Zoë: graces: cup: It should be a number, not true"),
        ('"martial_arts"', '"Martial Art"', "fighter Zoë: focus .*Did you mean 'martial_arts'"),
        ('"plain"', '"plan"', "fighter Zoë: tactic .*Did you mean 'plain'"),
        ('"Zoë"', '"Zoë', "line 8: It is not valid TOML"),
        ('name = "Warden"\n', "", "fighter 2: name is required"),
        ("willpower = 7", "", "fighter Warden: willpower is required"),
        (
            "appearance",
            "apearance",
            r"\[rulings\]: unknown key 'apearance'. Did you mean 'appearance'",
        ),
        (
            "[rulings]",
            "[rullings]",
            "the encounter: unknown key 'rullings'. Did you mean 'rulings'",
        ),
        ('"mindscape"', '"mindscap"', "Unknown system 'mindscap'.*Did you mean 'mindscape'"),
        ("system =", "sytem =", "The encounter needs a system.*Did you mean 'system' for 'sytem'"),
    ],
)
def test_an_error_names_the_file_the_place_and_the_cause(old, new, message):
    with pytest.raises(BadInput, match=f"^fight.toml: {message}"):
        parsed(CLEAN.replace(old, new))


@pytest.mark.parametrize(
    ("data", "filename", "message"),
    [
        (
            '{"fighter": [{"name": "A", "wits": 1, "wits": 2}]}',
            "a.json",
            "'wits' is given twice for A",
        ),
        ('{\n"system": guild\n}', "a.json", "line 2: It is not valid JSON"),
        ("[1, 2]", "a.json", "An encounter is a table"),
        ("system: guild\nsystem: vers", "a.yaml", "line 2: 'system' is given twice"),
        ("system: guild\n---\nsystem: vers", "a.yaml", "line 3: A second document"),
        ("system: guild\nfighter:\n\t- name: A", "a.yaml", "line 3: It is not valid YAML"),
        ("system: guild\ntitle: \x1b[31m", "a.yaml", "line 2: .* control character"),
        ("system: guild\nfighter: &a [*a]", "a.yaml", r"line 2: \*a names no anchor"),
        (
            "system: guild\nfighter:\n- name: A\n  damage:",
            "a.yaml",
            "fighter A: damage: It has no value",
        ),
        ("system: !!python/name:os.getcwd x", "a.yaml", "Unknown system 'x'"),
        ("system: guild\nfighter: 3", "a.yaml", "fighter should be a list"),
        (" \n", "a.toml", "It is empty"),
        ('\nname = "Ара"'.encode("cp1251"), "a.toml", "line 2: .* Save it as UTF-8"),
        ('name = "Zoë'.encode() + b'\xe9"', "a.toml", "line 1: .* Save it as UTF-8"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused(data, filename, message):
    with pytest.raises(BadInput, match=f"^{filename}: {message}"):
        parsed(data, filename)


def test_a_message_holds_no_escape_codes():
    with pytest.raises(BadInput) as refusal:
        parsed('system = "guild"\n[[fighter]]\nname = "\\u001b[2J"\ndamage = true', "\x1b[2J.toml")
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("format", ["toml", "yaml", "json"])
@pytest.mark.parametrize("source", [*REFERENCES, *examples()], ids=lambda source: Path(source).name)
def test_a_dump_loads_as_the_same_encounter(source, format):
    encounter = load_encounter(source)
    assert parsed(dump_encounter(encounter, format), f"a.{format}") == encounter


@pytest.mark.parametrize("format", ["toml", "yaml", "json"])
def test_a_dump_keeps_awkward_text(format):
    first = {
        "name": "null",
        "side": "No",
        "notes": 'a "b"\n\\ # c: 😀',
        "skills": {"Lock picking": 2},
    }
    encounter = tidy_encounter({"system": "vers", "fighter": [first, {"name": "~", "side": "010"}]})
    assert parsed(dump_encounter(encounter, format), "") == encounter


def test_a_toml_dump_is_laid_out_as_people_write_it():
    encounter = parsed(f'system = "guild"{TWO}')
    assert dump_encounter(encounter) == 'system = "guild"' + TWO.replace("[[", "\n[[")
    with pytest.raises(BadInput, match="use toml, yaml or json"):
        dump_encounter(encounter, "xml")


def test_the_list_of_examples_agrees_with_the_examples():
    assert {f"{system}-duel" for system in system_ids()} <= examples().keys()
    for name, example in examples().items():
        encounter = load_encounter(name.upper())
        assert (example.name, example.system, example.title) == (
            name,
            encounter.system.id,
            encounter.title,
        )
        assert example.sides == {
            side: tuple(each.name for each in encounter.sheets if each.side == side)
            for side in encounter.sides
        }


def test_a_file_that_cant_be_opened(tmp_path):
    (tmp_path / "fight.toml").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(NotFound, match=r"Did you mean 'fight\.toml'"):
        load_encounter(tmp_path / "figth.toml")
    with pytest.raises(NotFound, match="Did you mean 'guild-duel'"):
        load_encounter("guild-dual")
    for path in (tmp_path, "x" * 5000, "a\0b"):
        for read in (load_encounter, read_limited):
            with pytest.raises(BadInput):
                read(path)


def test_a_clean_toml_file_needs_no_heavy_library():
    code = (
        "import sys; from mindfray.files import load_encounter; load_encounter(sys.argv[1]);"
        "print(sorted({'yaml', 'openpyxl', 'defusedxml', 'tomli_w'} & sys.modules.keys()))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, REFERENCES[0]], capture_output=True, text=True
    )
    assert done.stdout == "[]\n", done.stderr
