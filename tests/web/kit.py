"""A real server on loopback, in a process of its own."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

PHONE = {"width": 390, "height": 844}

# The foes hold what no player may learn.
SECRETS = ("Lurker", "SECRETNOTE", "SECRETLOG", "/987", ":987")
AMBUSH = {
    "system": "guild",
    "title": "At the gate",
    "fighter": [
        {"name": "Ara", "side": "party", "speed": 9, "endurance": 40},
        {"name": "Warden", "side": "foes", "speed": 0, "endurance": 987, "notes": "SECRETNOTE"},
        {"name": "Lurker", "side": "foes", "speed": 0},
    ],
}

# Still on loopback, but told that it listens everywhere, on a computer with these interfaces.
ON_A_NETWORK = (
    "-c",
    """
import ifaddr
from types import SimpleNamespace
from mindfray.cli import main
from mindfray.web.addresses import Addresses

ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "169.254.0.7", "192.168.1.23")]
ifaddr.get_adapters = lambda: [SimpleNamespace(ips=ips)]
of = Addresses.of

def everywhere(_, real):
    port = real.getsockname()[1]
    return of("0.0.0.0", SimpleNamespace(getsockname=lambda: ("0.0.0.0", port)))

Addresses.of = everywhere
main()
""",
)


class Answer(NamedTuple):
    status: int
    text: str
    headers: Any

    @property
    def json(self):
        return json.loads(self.text)


class Server:
    host = "127.0.0.1"

    def __init__(self, home, *arguments, port=0, program=("-m", "mindfray")):
        self.home, self._complaints = home, Path(home) / "stderr.txt"
        with self._complaints.open("a") as stderr:
            self.process = subprocess.Popen(
                [sys.executable, *program, "serve", "--no-open", "--port", str(port), *arguments],
                env={**os.environ, "MINDFRAY_HOME": str(home)},
                cwd=home,
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
            )
        self.read_address()
        self.greeting = self.process.stdout.readline()
        assert self.call("GET", "/api/health", token=None).status == 200

    def read_address(self):
        matches = (
            re.search(r"(http://.+:(\d+))/\?token=(\S+)", line) for line in self.process.stdout
        )
        found = next(filter(None, matches))
        self.address, self.url, port, self.token = found.group(0, 1, 2, 3)
        self.port = int(port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=30)
        complaints = self._complaints.read_text("utf-8")
        assert "Traceback" not in complaints, complaints

    def call(self, method, path, body=None, *, token="gm", **headers):
        headers = {key.replace("_", "-"): value for key, value in headers.items()}
        if token:
            headers["Authorization"] = f"Bearer {self.token if token == 'gm' else token}"
        if body is not None:
            headers["Content-Type"] = "application/json"
        connection = HTTPConnection(self.host, self.port, timeout=120)
        try:
            connection.request(
                method, path, json.dumps(body) if isinstance(body, dict) else body, headers
            )
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.headers)
        finally:
            connection.close()

    def ok(self, method, path, body=None, **options):
        answer = self.call(method, path, body, **options)
        assert answer.status < 300, answer.text
        return answer.json if answer.text else None

    def start(self, encounter, **options):
        body = {"encounter": encounter, "seed": 1, **options}
        return self.ok("POST", "/api/fights", body)["fight"]

    def ambush(self):
        fight = self.start(AMBUSH)
        for command in ("reveal Lurker hidden", "note secret SECRETLOG", "order Ara Warden Lurker"):
            self.do(fight, command)
        return fight

    def view(self, fight, **options):
        return self.ok("GET", f"/api/fights/{fight}?entries=1000", **options)

    def do(self, fight, command, **options):
        return self.ok("POST", f"/api/fights/{fight}/commands", {"command": command}, **options)

    def invite(self, fight, fighter=None):
        """A player's token, or the screen's."""
        query = f"?fighter={fighter}" if fighter else ""
        return self.ok("PUT", f"/api/fights/{fight}/link{query}")["token"]


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options).first


def log(page):
    return page.get_by_role("region", name="Log")


def card(page, name):
    return page.get_by_role("article", name=name)


def revision(page):
    return int(page.locator("[data-revision]").get_attribute("data-revision"))


@contextmanager
def moving_on(page):
    """Wait until the page shows whatever is done inside."""
    before = revision(page)
    yield
    page.locator(f'[data-revision]:not([data-revision="{before}"])').wait_for()


def command(page, line):
    with moving_on(page):
        page.get_by_label("Command line").fill(line)
        page.keyboard.press("Enter")


def choose(page, label, option):
    page.locator(".q-select").filter(has=page.get_by_text(label, exact=True)).last.click()
    page.get_by_role("option", name=option, exact=True).click()
    page.get_by_role("listbox").wait_for(state="detached")
