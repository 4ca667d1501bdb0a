"""The manual's commands and code run as they are printed."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from pytest import approx

from tests.kit import install

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUN = ["play", "posts", "campaigns", "library", "saves", "odds", "audit", "review"]
QUICKER = {"odds": ["--quick"], "balance": ["--quick"], "audit": ["--effort", "0.02"]}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def run(*arguments, folder, typed=""):
    path = os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])
    ran = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        input=typed,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": path},
    )
    assert ran.returncode == 0, f"{arguments}: {ran.stderr}"
    return ran.stdout


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in RUN)])
def test_the_commands_run(page, tmp_path):
    lines = [
        shlex.split(line, comments=True)
        for block in blocks(page, "sh")
        for line in block.splitlines()
    ]
    commands = [
        words[1:] for words in lines if words[:1] in (["mindfray"], ["./run"]) and words[1:]
    ]
    assert commands
    for command in commands:
        run("-m", "mindfray", *command, *QUICKER.get(command[0], []), folder=tmp_path)


def test_the_python_runs(tmp_path):
    code = "\n".join(
        block for block in blocks("docs/python.md", "python") if "distributed" not in block
    )
    assert "Iset: direct attack on Doubt" in run("-c", code, folder=tmp_path)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_links_lead_somewhere():
    links = [
        (page, target, anchor)
        for page in PAGES
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        )
    ]
    assert any(anchor for _, _, anchor in links)
    for page, target, anchor in links:
        linked = page.parent / target if target else page
        assert linked.exists(), f"{page.name} links to {target}"
        assert not anchor or anchor in anchors(linked), f"{page.name} links to {target}#{anchor}"


def test_the_tutorials_system_is_found_by_its_entry_point_and_plays_and_has_odds(tmp_path):
    (code,) = blocks("docs/new-system.md", "python")
    (project,) = blocks("docs/new-system.md", "toml")
    ((group, points),) = tomllib.loads(project)["project"]["entry-points"].items()
    install(tmp_path, code, f"[{group}]\nriddles = {points['riddles']}\n")

    def mindfray(*arguments, typed=""):
        return run("-m", "mindfray", *arguments, folder=tmp_path, typed=typed)

    (tmp_path / "duel.toml").write_text(mindfray("new", "riddles"))
    said = mindfray("play", "duel.toml", typed="pose flair 2 riddle=6,5\nstall\nstatus\nauto all\n")
    assert "Difficulty 7 + 1 Lore + 2 stalling = 10" in said
    assert "2/4" in said
    assert "Victory for" in said

    # At 1 Nerve each, a riddle wins on 8 or more from 2d6: p = 15/36. The first wins 1 / (2 - p).
    odds = json.loads(mindfray("odds", "duel.toml", "--set", "all.nerve=1", "--json"))
    assert (odds["method"], odds["win"]["party"]) == ("exact", approx(36 / 57))
    assert json.loads(mindfray("advise", "duel.toml", "--json"))["method"] == "exact"
