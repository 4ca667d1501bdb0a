"""What a saved fight means, through the public API alone, so that any release can record it."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields
from pathlib import Path

from mindfray import api

SAVED = Path(__file__).parent / "saved"
PLAIN = {"all.tactic": "plain"}


def meaning(fight):
    """The rulings, the scene, every sheet and state, the clock, and what the public may know."""
    encounter, position = fight.encounter, fight.position
    return plain(
        {
            "rulings": encounter.rulings,
            "scene": encounter.scene,
            "began with": encounter.sheets,
            "fighters": [
                {field.name: getattr(fighter, field.name) for field in fields(fighter)}
                for fighter in position.fighters
            ],
            "clock": [position.due, position.stage, position.time, position.best_join],
            "question": fight.question and fight.question.prompt,
            "public numbers": [
                card.name for card in fight.view(public=True).fighters if card.tracks
            ],
        }
    )


def plain(value):
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return [plain(inner) for inner in value] if isinstance(value, list | tuple) else value


def exported(folder, system):
    return json.loads((SAVED / folder / f"{system}.json").read_text("utf-8"))


def copied_store(folder, home):
    home.mkdir(exist_ok=True)
    shutil.copy(SAVED / folder / "fights.sqlite", home)
    return api.Store(home)


def stored(store, system):
    return api.Fight(store, next(each.id for each in store.fights() if each.system == system))


def rewrite(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def mindfray(*arguments, **how):
    return subprocess.run(
        [sys.executable, "-m", "mindfray", *arguments], capture_output=True, text=True, **how
    )
