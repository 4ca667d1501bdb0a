"""A fault in the code, ours or a system's, fails one request and nothing else."""

import pytest

from tests.web.kit import Server

# Each of these fails once when a file called "fault" names it and an exception.
FAULTY = """
import builtins
from pathlib import Path
from mindfray.cli import main
from mindfray.fight.fight import Fight

def spoil(name):
    sound = getattr(Fight, name)
    def spoilt(*values, **named):
        wish = Path("fault")
        if wish.exists() and wish.read_text("utf-8").startswith(name):
            kind = wish.read_text("utf-8").split()[1]
            wish.unlink()
            raise getattr(builtins, kind)
        return sound(*values, **named)
    setattr(Fight, name, spoilt)

for name in ("do_as", "draft_post", "export", "start", "restore", "moves_as"):
    spoil(name)
main()
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    home = tmp_path_factory.mktemp("faulty")
    with Server(home, program=("-c", FAULTY)) as server:
        yield server
        (home / "stderr.txt").write_text("")


def fails_once(server, fault, *request):
    (server.home / "fault").write_text(fault)
    answer = server.call(*request)
    assert (answer.status, answer.json["error"]) == (500, "Fault")
    server.ok(*request)


@pytest.mark.parametrize("kind", ["StopIteration", "KeyError", "SystemExit", "GeneratorExit"])
def test_no_exception_freezes_a_fight(faulty, kind):
    path = f"/api/fights/{faulty.start('guild-duel')}"
    fails_once(faulty, f"do_as {kind}", "POST", f"{path}/commands", {"command": "note on we go"})
    fails_once(faulty, f"draft_post {kind}", "POST", f"{path}/posts", {})
    fails_once(faulty, f"export {kind}", "GET", f"{path}/export")
    fails_once(faulty, f"start {kind}", "POST", "/api/fights", {"encounter": "guild-duel"})
    export = faulty.ok("GET", f"{path}/export")
    fails_once(faulty, f"restore {kind}", "POST", "/api/restore", export)
    assert kind in (faulty.home / "stderr.txt").read_text("utf-8")


def test_a_fault_in_reading_is_reported_as_json_too(faulty):
    fight = faulty.start("guild-duel")
    fails_once(faulty, "moves_as StopIteration", "GET", f"/api/fights/{fight}/moves")
