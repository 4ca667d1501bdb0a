"""Text and paths as Windows gives them, and what a quick start depends on."""

import json
import os
import subprocess
import sys

import pytest

from mindfray import api
from mindfray.systems import system_ids


def python(*arguments, typed=b"", **environment):
    ran = subprocess.run(
        [sys.executable, *arguments],
        input=typed,
        capture_output=True,
        env={**os.environ, **environment},
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.decode("utf-8")


def test_pipes_are_utf_8_whatever_the_code_page():
    api.Fight.start(api.load("guild-duel"), api.Store())
    western = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    python("-m", "mindfray", "play", "last", typed="note 夢 Łucja\n".encode(), **western)
    assert "夢 Łucja" in python("-m", "mindfray", "post", "last", **western)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_is_played(mindfray, encoding):
    script = "note Zoë waits.\r\nnote So does André.\r\n".encode(encoding)
    said = mindfray("play", "guild-duel", typed=script)
    assert "Zoë waits.\n" in said and "So does André.\n" in said
    assert not mindfray.complaints


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (r'"my  party\new\rook.csv"', r"my  party\new\rook.csv"),
        (r"'my party\rook.csv'", r"my party\rook.csv"),
        (r"party\2+2=[4]!.csv", r"party\2+2=[4]!.csv"),
        ("~$rook.csv", "~$rook.csv"),
    ],
)
def test_a_path_at_the_prompt_is_taken_as_typed(mindfray, tmp_path, typed, path):
    if os.name == "nt" and path.startswith("~"):
        pytest.skip("Windows takes any word after a tilde for a user")
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text("name,dexterity\nRook,5\n", encoding="utf-8")
    assert "Rook joins foes" in mindfray("play", "guild-duel", typed=f"import {typed} foes\n")


def imported_by(*arguments):
    script = (
        "import atexit, json, sys; from mindfray.cli import main;"
        "atexit.register(lambda: print(json.dumps(list(sys.modules)))); main()"
    )
    return set(json.loads(python("-c", script, *arguments).splitlines()[-1]))


@pytest.mark.parametrize("system", system_ids())
def test_a_move_imports_nothing_heavy(system):
    api.Fight.start(api.load(f"{system}-duel"), api.Store(), seed=1)
    heavy = {"numpy", "scipy", "rich", "prompt_toolkit", "nicegui", "openpyxl", "yaml", "asyncio"}
    heavy |= {"mindfray.odds", "mindfray.files"}
    assert not heavy & imported_by("do", "last", "go")


def test_the_version_imports_no_library():
    assert not {"pydantic", "typer"} & imported_by("--version")
