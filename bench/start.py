"""Starting up, against the two libraries that every command needs."""

import compileall
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import mindfray
from mindfray import api
from mindfray.systems import system_ids

PEER = ("-c", "import pydantic, typer")
TURNS = 15


def measure():
    compileall.compile_dir(Path(mindfray.__file__).parent, quiet=1)  # As an install does.
    with tempfile.TemporaryDirectory() as home:
        for system in system_ids():
            yield _row(f"`do` in {system}-party", _moves(system, home), home, "2 times")
        yield _row("`--version`", [["--version"]] * TURNS, home, "under 1")


def _moves(system, home):
    """For each turn, a new fight and the first move that it offers."""
    store = api.Store(home)
    encounter = api.load(f"{system}-party")
    fights = [api.Fight.start(encounter, store, seed=seed) for seed in range(TURNS)]
    commands = [["do", fight.id, fight.moves()[0]] for fight in fights]
    store.close()
    return commands


def _row(what, commands, home, target):
    turns = [(_seconds(("-m", "mindfray", *each), home), _seconds(PEER, home)) for each in commands]
    ratio = statistics.median(ours / peer for ours, peer in turns)
    ours, peer = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
    figure = f"{ratio:.2f} times importing Pydantic and Typer ({ours:.0f} ms against {peer:.0f} ms)"
    return what, figure, target


def _seconds(arguments, home):
    """The processor time of a whole process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, *arguments],
        env={**os.environ, "MINDFRAY_HOME": home},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime - before.ru_utime) + (after.ru_stime - before.ru_stime)
