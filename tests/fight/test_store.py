import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from mindfray import api
from mindfray.store import migrations
from tests.fight.saves_kit import SAVED, mindfray, rewrite

# Forks a player for each line that it reads, so that each need not pay for the imports.
PLAYERS = """
import os, sys
from mindfray import api
api.Fight.start(api.load("guild-duel")).do("note warm")
for name in sys.stdin:
    if not (child := os.fork()):
        print(os.getpid(), flush=True)
        fight = api.Fight(api.Store(), "last")
        for count in range(10_000):
            fight.do(f"note {name.strip()}-{count}")
            os.write(1, f"{name.strip()}-{count}\\n".encode())
            fight.do("auto all" if count == 3 else "manual")
            if fight.position.decided:
                fight.do("undo")
        os._exit(0)
    os.waitpid(child, 0)
    print("dead", flush=True)
"""


def notes(fight):
    return [
        entry["command"][5:]
        for entry in fight.export()["log"]
        if entry["command"].startswith("note ")
    ]


@pytest.fixture
def saved(home):
    """A fight on disk, in a store that nothing holds open."""
    with closing(api.Store()) as store:
        fight = api.Fight.start(api.load("guild-duel"), store, seed=1)
        fight.do("note first")
        return fight.id


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_a_hundred_kills_lose_no_confirmed_command(saved):
    generator, confirmed = random.Random(0), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", PLAYERS], **pipes) as players:
        for run in range(100):
            players.stdin.write(f"run{run}\n")
            player = int(players.stdout.readline())
            if run % 4:  # Most are killed in full flow, and the rest as they open the store.
                confirmed.append(players.stdout.readline().strip())
            time.sleep(generator.uniform(0, 0.04))
            os.kill(player, signal.SIGKILL)
            confirmed += [line.strip() for line in iter(players.stdout.readline, "dead\n")]
            with closing(api.Store()) as store:
                fight = api.Fight(store, saved)
                assert fight.view().status
                if fight.position.decided:
                    fight.do("undo")
    with closing(api.Store()) as store:
        assert len(confirmed) >= 75 and set(confirmed) <= set(notes(api.Fight(store, saved)))


def test_two_processes_never_lose_or_interleave_a_step(saved):
    script = """
import sys
from mindfray import api
fight = api.Fight(api.Store(), "last")
print(flush=True)
input()
for count in range(60):
    fight.do(f"note {sys.argv[1]}{count}")
    fight.do(f"set {fight.encounter.sheets[0].name} wounds +1")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    both = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "ab"]
    for process in both:
        process.stdout.readline()
    for process in both:
        print(file=process.stdin, flush=True)
    assert [(process.communicate(), process.returncode)[1] for process in both] == [0, 0]
    fight = api.Fight(api.Store(), saved)
    for name in "ab":
        assert [note for note in notes(fight) if note[0] == name] == [
            f"{name}{count}" for count in range(60)
        ]
    assert fight.position.fighters[0].wounds == 120


def test_a_full_disk_gives_a_clear_error_and_leaves_the_fight_as_it_was(saved):
    resource = pytest.importorskip("resource", reason="the cap on a file's size needs POSIX")

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (33_000, 33_000))

    before = mindfray("export", saved).stdout
    refused = mindfray("do", saved, "note " + "long " * 1_900, preexec_fn=no_room)
    assert (
        refused.returncode == 2
        and "the disk is full" in refused.stderr
        and "Traceback" not in refused.stderr
    )
    assert mindfray("export", saved).stdout == before


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize("folder", ["format-1-awkward", "format-2"])
def test_a_read_only_disk_gives_a_clear_error_and_the_fight_can_still_be_read(folder, home):
    home.mkdir()
    shutil.copy(SAVED / folder / "fights.sqlite", home)
    # Permissions don't bind root, so root becomes nobody, inside the folder and after the imports.
    script = """
import json, os, sys
from mindfray import api
api.Fight.restore(json.load(open(sys.argv[1]))).export()
os.chdir(os.environ["MINDFRAY_HOME"])
if os.geteuid() == 0:
    os.chroot(".")
    os.setuid(65534)
fight = api.Fight(api.Store("."), "guild-1")
print(len(fight.export()["undone"]), fight["Ogre"].sheet.damage)
try:
    fight.do("note second")
except api.StoreError as error:
    print(error)
"""
    before = (home / "fights.sqlite").read_bytes()
    (home / "fights.sqlite").chmod(0o444)
    home.chmod(0o555)
    try:
        ran = subprocess.run(
            [sys.executable, "-c", script, SAVED / "format-1/guild.json"],
            capture_output=True,
            text=True,
        )
    finally:
        home.chmod(0o700)
    assert ran.stdout.startswith("4 6\n") and "read-only" in ran.stdout, ran.stderr
    assert (home / "fights.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9_000]), "damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes()[:4_096] + b"\xff" * (path.stat().st_size - 4_096)
            ),
            "damaged",
        ),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b"note first", b"note worst")),
            "altered",
        ),
        (lambda path: rewrite(path, "DELETE FROM entries WHERE number = 2"), "missing"),
        (lambda path: rewrite(path, "DELETE FROM sheets"), "missing"),
        (lambda path: rewrite(path, "UPDATE sheets SET body = replace(body, '4', '5')"), "altered"),
        (lambda path: rewrite(path, "PRAGMA user_version = 99"), "newer Mindfray"),
        (lambda path: rewrite(path, "PRAGMA application_id = 1"), "not a Mindfray store"),
    ],
)
def test_a_store_that_cannot_be_used_is_reported_and_left_untouched(saved, home, spoil, cause):
    spoil(path := home / "fights.sqlite")
    before = path.read_bytes()
    refused = mindfray("do", saved, "note second")
    assert refused.returncode == 2 and cause in refused.stderr and "Traceback" not in refused.stderr
    assert path.read_bytes() == before


def test_nothing_is_added_to_a_store_that_is_damaged_elsewhere(saved, home):
    path = home / "fights.sqlite"
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'links'"
        ).fetchone()
    data = path.read_bytes()
    path.write_bytes(before := data[: (page - 1) * 4_096] + b"\xff" * 4_096 + data[page * 4_096 :])
    assert "damaged" in mindfray("play", "guild-duel", "--json").stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: {**data, "format": 99}, "newer Mindfray"),
        (lambda data: {**data, "format": "1"}, "no format number"),
        (lambda data: data["log"], "no format number"),
        (lambda data: {**data, "log": []}, "damaged"),
        (lambda data: {**data, "sheets": {}}, "sheet .* is missing"),
        (lambda data: {**data, "written": []}, "damaged"),
        (lambda data: {**data, "version": 0}, "damaged at version"),
        (lambda data: {**data, "defaults": {"values": 1}}, "damaged at values"),
        (
            lambda data: {
                **data,
                "log": [{**data["log"][0], "position": {"fighters": [], "due": []}}],
            },
            "damaged",
        ),
        (
            lambda data: {
                **data,
                "log": [
                    {**data["log"][0], "position": {**data["log"][1]["position"], "due": ["x", 0]}}
                ],
            },
            "damaged",
        ),
        (lambda data: {**data, "log": [{"kind": "dance"}]}, "damaged at log.0"),
    ],
)
def test_a_bad_export_is_refused(change, cause):
    store = api.Store()
    with pytest.raises(api.BadInput, match=cause):
        api.Fight.restore(change(api.Fight.start(api.load("guild-duel")).export()), store)
    assert store.fights() == []


def test_migrations_run_once_and_a_failed_one_changes_nothing(saved, home, monkeypatch):
    def retitle(database):
        database.execute("UPDATE fights SET title = title || '!'")

    def fail(database):
        database.execute("SELECT * FROM nowhere")

    first, title = list(migrations.STORE_MIGRATIONS), api.load("guild-duel").title
    monkeypatch.setattr(migrations, "STORE_MIGRATIONS", [*first, retitle, fail])
    with pytest.raises(api.StoreError):
        api.Store()
    monkeypatch.setattr(migrations, "STORE_MIGRATIONS", [*first, retitle])
    assert [api.Store().find(saved).title for _ in range(2)] == [f"{title}!"] * 2
