"""Ways to set up a fight in a test."""

import tomllib
from pathlib import Path

from mindfray.fight.fight import Fight
from mindfray.systems import read_encounter

ENCOUNTERS = Path(__file__).parent / "encounters"


class ScriptedFight(Fight):
    """Remembers what the last command logged."""

    said = ""

    def do(self, line, **how):
        reply = super().do(line, **how)
        self.said = str(reply)
        return reply


def encounter_of(system, *fighters, rulings=None, scene=None):
    return read_encounter(
        {
            "system": system,
            "fighter": list(fighters),
            "rulings": rulings or {},
            "scene": scene or {},
        }
    )


def scripted(system, *fighters, rulings=None, scene=None, start=""):
    """A fight in which no die is rolled for you: a roll that a command does not type pauses it."""
    encounter = encounter_of(system, *fighters, rulings=rulings, scene=scene)
    fight = ScriptedFight.start(encounter, seed=0, typed=["all"], rolls=start)
    fight.said = "\n".join(line.text for entry in fight.view().log for line in entry)
    return fight


def reference(name, rulings=None, **for_everyone):
    """A reference encounter, perhaps with other rulings, or with some keys set on every fighter."""
    data = tomllib.loads((ENCOUNTERS / f"{name}.toml").read_text("utf-8"))
    fighters = [{**fighter, **for_everyone} for fighter in data["fighter"]]
    return read_encounter({**data, "fighter": fighters, "rulings": rulings or {}})


def install(folder, code, entry_points):
    """Lay out a package of one module, `riddles`, as an installer would."""
    (folder / "riddles.py").write_text(code)
    info = folder / "mindfray_riddles-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: mindfray-riddles\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(entry_points)
