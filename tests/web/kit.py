"""A real server on loopback, in a process of its own."""

import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from typing import Any, NamedTuple

CHROMIUM_FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip


class Answer(NamedTuple):
    status: int
    text: str
    headers: Any

    @property
    def json(self):
        return json.loads(self.text)


class Server:
    def __init__(self, home, *arguments, port=0):
        self.home = home
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mindfray", "serve", "--no-open", "--port", str(port), *arguments],
            env={**os.environ, "MINDFRAY_HOME": str(home)}, cwd=home, stdout=subprocess.PIPE, text=True,
        )  # fmt: skip
        self.read_address()
        self.greeting = self.process.stdout.readline()
        assert self.call("GET", "/api/health", token=None).status == 200

    def read_address(self):
        found = next(
            filter(
                None, (re.search(r"(http://.+:(\d+))/\?token=(\S+)", line) for line in self.process.stdout)
            )
        )
        self.address, self.url, self.port, self.token = found[0], found[1], int(found[2]), found[3]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def call(self, method, path, body=None, *, token="gm", **headers):
        headers = {key.replace("_", "-"): value for key, value in headers.items()}
        if token:
            headers["Authorization"] = f"Bearer {self.token if token == 'gm' else token}"
        if body is not None:
            headers["Content-Type"] = "application/json"
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.headers)
        finally:
            connection.close()

    def ok(self, method, path, body=None, **options):
        answer = self.call(method, path, body, **options)
        assert answer.status < 300, answer.text
        return answer.json if answer.text else None

    def start(self, encounter, **options):
        return self.ok("POST", "/api/fights", {"encounter": encounter, "seed": 1, **options})["fight"]

    def view(self, fight, **options):
        return self.ok("GET", f"/api/fights/{fight}?entries=1000", **options)

    def do(self, fight, command, **options):
        return self.ok("POST", f"/api/fights/{fight}/commands", {"command": command}, **options)

    def invite(self, fight, fighter=None):
        """A player's token, or the screen's."""
        return self.ok("PUT", f"/api/fights/{fight}/link" + (f"?fighter={fighter}" if fighter else ""))[
            "token"
        ]
