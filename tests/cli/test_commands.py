import csv
import io
import json
import subprocess
import sys

import pytest
from pytest import approx

from mindfray import files
from mindfray.systems import system_ids
from tests.kit import ENCOUNTERS
from tests.sides import monsters_and

DUEL = str(ENCOUNTERS / "dream-duel.toml")


def test_the_fixed_json(mindfray):
    odds = mindfray("odds", DUEL, "--json")
    assert (odds["method"], odds["draw"], odds["stalemate"], odds["margin"]) == ("exact", 0, 0, 0)
    assert odds["win"] == approx({"party": 0.438571770853, "foes": 0.561428229147}, abs=1e-9)

    ara = mindfray("sheet", DUEL, "--json")["fighters"][0]
    assert (ara["name"], ara["traits"]["charisma"], ara["derived"]["attack_pool"]) == ("Ara", 4, 9)

    played = mindfray("play", DUEL, "--auto", "--seed", 3, "--json")
    assert played["winner"] in ("party", "foes")
    exported = json.loads(mindfray("export", played["fight"]))
    assert (
        exported["format"] == 2
        and exported["log"][-1]["events"][-1]["text"] == f"Victory for {played['winner']}."
    )

    advice = mindfray("advise", DUEL, "--seconds", 0.01, "--json")
    assert (
        advice["method"] in ("exact", "simulated")
        and {"command", "win"} <= advice["moves"][0].keys()
    )

    balanced = mindfray(
        "balance", DUEL, "--vary", "Hag.willpower", "--side", "party", "--target", 0.44, "--json"
    )
    assert (balanced["value"], balanced["win"]) == (10, approx(0.438571770853))

    imported = mindfray(
        "import",
        "-",
        "--system",
        "guild",
        "--json",
        typed="Name: Rook\nDexterity: 5\nEndurance: 12\n",
    )
    assert imported["fighters"][0]["traits"]["endurance"] == 12
    assert imported["fighters"][0]["derived"]["hit_chance"] == approx(0.8)


@pytest.mark.parametrize("system", system_ids())
def test_a_newcomers_path_through_each_system(mindfray, system):
    mindfray("new", system, "--output", "mine.toml")
    assert "not the book's rules" in mindfray("rules", system)
    assert "Derived" in mindfray("sheet", "mine.toml")
    said = mindfray(
        "play",
        "mine.toml",
        "--seed",
        1,
        typed="help\nhelp dice\nmoves\ngo\nwhat\nauto all\nsheet\nlog\npost\n",
    )
    assert "Victory for" in said and f"mindfray play {system}-1" in said
    assert "Victory for" in mindfray("fights")
    assert "100.0%" in mindfray("odds", "last")


def test_play_by_post(mindfray):
    fight = mindfray("play", "guild-duel", "--seed", 1, "--json")["fight"]
    assert "Waiting:" in mindfray("do", fight, "attack")
    assert "Waiting:" in mindfray("play", fight, typed="quit\n")
    assert "moved on" in mindfray("do", fight, "dodge", "--revision", 1, code=2)
    assert mindfray("do", fight, "dodge", "--revision", 2, "--json")["revision"] == 3
    for command in ("play", "advise"):
        assert "can't change the saved fight" in mindfray(
            command, fight, "--set", "all.endurance=5", code=2
        )
    assert "[b]" in mindfray("post", fight, "--format", "bbcode")
    assert mindfray("odds", fight, "--simulate", 50, "--json")["moves"][0]["damage"]

    mindfray("export", fight, "-o", "fight.json")
    copy = mindfray("restore", "fight.json", "--json")["fight"]
    assert copy != fight and mindfray("export", copy) == mindfray("export", fight)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "nowhere.toml"], "nowhere.toml"),
        (["odds", "dream-dual"], "Did you mean 'dream-duel'"),
        (["odds", "."], "folder"),
        (["odds", DUEL, "--exact", "--simulate", "5"], "not both"),
        (["odds", DUEL, "--tactic", "clever"], "tactic should be"),
        (["odds", DUEL, "--tactic", "none.py:f"], "none.py"),
        (["odds", DUEL, "--set", "Ara.willpower"], "KEY=VALUE"),
        (["new", "dream", "--output", "no/such/folder.toml"], "Can't write"),
        (["advise", DUEL, "--seconds", "nan"], "seconds"),
        (["sweep", DUEL, "--vary", "Ara.willpower=9..1"], "LOW..HIGH"),
        (["compare", DUEL], "what differs"),
        (["play", DUEL, "--npc", "nobody"], "Nobody here is called"),
        (["do", "nothing", "go"], "no saved fight"),
        (["restore", DUEL], "not an exported fight"),
        (["new", "dram"], "Did you mean 'dream'"),
        (["import", "nowhere.ecg", "--system", "dream"], "nowhere.ecg"),
    ],
)
def test_bad_input_exits_2_with_its_cause(mindfray, arguments, cause):
    assert cause in mindfray(*arguments, code=2)


def test_users_text_stays_text(mindfray, tmp_path):
    cast = [{"name": "[red]A:smile:", "side": "=cmd()"}, {"name": "B", "side": "@b"}]
    (tmp_path / "odd.json").write_text(json.dumps({"system": "guild", "fighter": cast}))
    for command in (["sheet"], ["play", "--auto"], ["odds", "--simulate", 9, "--quick"]):
        said = mindfray(*command, "odd.json")
        assert "[red]A:smile:" in said and "\x1b" not in said
    assert "\x1b" not in mindfray("odds", "odd.json", "--set", "\x1b[2J=1", code=2)
    table = mindfray("sweep", "odd.json", "--vary", "@b.side==1+1,-x", "--simulate", 9, "--csv")
    assert not any(
        cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(table)) for cell in row
    )


def test_a_python_tactic_from_a_file(mindfray, tmp_path):
    (tmp_path / "meek.py").write_text("def meek(turn):\n    return 'pass'\n")
    assert (
        mindfray("odds", DUEL, "--tactic", "Ara=meek.py:meek", "--simulate", 20, "--json")["win"][
            "foes"
        ]
        == 1
    )


def test_every_example_is_listed(mindfray):
    listed = mindfray("examples")
    assert len(files.examples()) == 15 and all(name in listed for name in files.examples())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sweep", DUEL, "--vary", "Ara.willpower=1..9999999999999"], "2,500 cells"),
        (["odds", DUEL, "--set", "Ara.melee=1000000000"], "melee"),
        (["odds", "crowd.json"], "100 fighters"),
        (["do", "last", "direct x999999"], "20 moves"),
        (["do", "last", "direct pool=9999"], "200 dice"),
    ],
)
def test_limits_refuse_under_a_cap_on_time_and_memory(mindfray, tmp_path, arguments, cause):
    resource = pytest.importorskip("resource", reason="the caps need POSIX")

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    crowd = [{"name": f"F{number}", "side": f"s{number % 2}"} for number in range(5_000)]
    (tmp_path / "crowd.json").write_text(json.dumps({"system": "guild", "fighter": crowd}))
    mindfray("play", "mindscape-duel", "--json")
    ran = subprocess.run(
        [sys.executable, "-m", "mindfray", *arguments],
        capture_output=True,
        text=True,
        preexec_fn=cap,
    )
    assert ran.returncode == 2 and cause in ran.stderr


@pytest.mark.parametrize("name", ["", "Nobody"])
@pytest.mark.parametrize("line", [["status"], ["status", "--json"], ["sheet"], ["note hello"]])
def test_as_with_no_fighters_name_is_refused(mindfray, name, line):
    mindfray("play", DUEL, "--json")
    assert "nobody is called" in mindfray("do", "last", *line, "--as", name, code=2)


@pytest.mark.parametrize("players", ["Wardens", None])
def test_the_gm_is_told_once_when_no_side_is_the_players(mindfray, tmp_path, players):
    (tmp_path / "cave.json").write_text(json.dumps(monsters_and(players=players)))
    told = ""
    for arguments in (["play", "cave.json"], ["play", "last"], ["post", "last"]):
        printed = mindfray(*arguments)
        told += mindfray.complaints
    assert told.count('players = "SIDE"') == (0 if players else 1)
    assert "987" not in printed


def test_the_gm_is_reminded_whose_numbers_a_saved_fight_posts(mindfray, tmp_path):
    (tmp_path / "cave.json").write_text(json.dumps(monsters_and(players="Monsters")))
    mindfray("play", "cave.json", "--json")
    mindfray("play", "last")
    assert "The players' side is Monsters" in mindfray.complaints


def test_a_player_can_look_and_sees_only_their_own(mindfray, tmp_path):
    data = monsters_and(players="Wardens")
    hero = next(each["name"] for each in data["fighter"] if each["side"] == "Wardens")
    (tmp_path / "cave.json").write_text(json.dumps(data))
    mindfray("play", "cave.json", "--json")
    assert "987" in mindfray("do", "last", "status")
    seen = "".join(
        mindfray("do", "last", each, "--as", hero) for each in ("status", "log", "moves")
    )
    assert hero in seen and "987" not in seen and "%" not in seen
    for query in ("odds", "advise", "sheet", "post", "import x.csv"):
        assert "Only the GM" in mindfray("do", "last", query, "--as", hero, code=2)


def test_an_import_joins_the_players_side_or_asks_for_one(mindfray, tmp_path):
    (tmp_path / "rook.csv").write_text("name,dexterity\nRook,5\n")
    (tmp_path / "known.json").write_text(json.dumps(monsters_and(players="Wardens")))
    (tmp_path / "unknown.json").write_text(json.dumps(monsters_and()))
    mindfray("play", "known.json", "--json")
    assert "Rook joins Wardens" in mindfray("do", "last", "import rook.csv")
    mindfray("do", "last", "undo")
    assert "Rook joins Monsters, hidden" in mindfray(
        "do", "last", "import rook.csv monsters hidden"
    )
    assert "Rook" not in mindfray("post", "last")
    mindfray("play", "unknown.json", "--json")
    assert "Monsters or Wardens" in mindfray("do", "last", "import rook.csv", code=2)
