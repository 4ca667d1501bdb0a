"""How soon a move reaches its viewers at a busy table, and whether a killed server has lost any.

Each of 20 fights has a GM's screen with live odds, three players and a shared screen, on sockets.
Each fight makes a move about every two seconds, which is far faster than people play.
"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import quote, urlencode
from uuid import uuid4

import aiohttp
import socketio

from mindfray import api
from mindfray.systems import system_ids

FIGHTS, MOVES, SECONDS_BETWEEN_MOVES = 20, 15, 2.0
_REVISION = re.compile(r'"data-revision":(\d+)')


class Viewer:
    """An open page, without the browser."""

    def __init__(self) -> None:
        self.socket = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self._seen: asyncio.Queue[tuple[int, float]] = asyncio.Queue()
        self.socket.on("update", self._updated)

    async def open(self, http: aiohttp.ClientSession, url: str, path: str) -> "Viewer":
        async with http.get(path) as page:
            client = re.findall(r"client_id\W+([\w-]{36})", await page.text())[0]
        query = {
            "client_id": client,
            "tab_id": uuid4(),
            "document_id": uuid4(),
            "implicit_handshake": "true",
        }
        await self.socket.connect(
            f"{url}?{urlencode(query)}",
            socketio_path="/_nicegui_ws/socket.io",
            transports=["websocket"],
            wait_timeout=30,
        )
        return self

    async def time_of(self, revision: int) -> float:
        while True:
            seen, when = await asyncio.wait_for(self._seen.get(), 30)
            if seen >= revision:
                return when

    def _updated(self, elements: dict[str, Any]) -> None:
        for element in filter(None, elements.values()):
            if isinstance(element, dict) and (
                found := _REVISION.search(element.get("props", {}).get("tree", ""))
            ):
                self._seen.put_nowait((int(found[1]), time.perf_counter()))


async def _call(http: aiohttp.ClientSession, method: str, path: str, body: Any = None) -> Any:
    async with http.request(method, f"/api{path}", json=body) as response:
        return await response.json()


async def _seat(
    http: aiohttp.ClientSession, url: str, token: str, number: int
) -> tuple[str, list[Viewer]]:
    system = system_ids()[number % 5]
    view = await _call(http, "POST", "/fights", {"encounter": f"{system}-party", "seed": number})
    fight = view["fight"]
    guests = ["", *(f"?fighter={quote(card['name'])}" for card in view["fighters"][:3])]
    paths = [(await _call(http, "PUT", f"/fights/{fight}/link{guest}"))["path"] for guest in guests]
    return fight, [
        await Viewer().open(http, url, path) for path in (f"/fight/{fight}?token={token}", *paths)
    ]


async def _move(http: aiohttp.ClientSession, fight: str, view: dict[str, Any]) -> int:
    body = {"command": "undo" if view["over"] else "go"}
    return int((await _call(http, "POST", f"/fights/{fight}/commands", body))["revision"])


async def _play(http: aiohttp.ClientSession, fight: str, viewers: list[Viewer]) -> list[float]:
    """For each move, the time from sending it until the last of its viewers has it."""
    pauses, delays = Random(fight), []
    for _ in range(MOVES):
        await asyncio.sleep(pauses.uniform(0, 2 * SECONDS_BETWEEN_MOVES))
        view = await _call(http, "GET", f"/fights/{fight}?entries=1")
        sent = time.perf_counter()
        revision = await _move(http, fight, view)
        delays.append(max([await viewer.time_of(revision) for viewer in viewers]) - sent)
    return delays


async def _play_until_killed(http: aiohttp.ClientSession, fight: str) -> int:
    confirmed = 0
    try:
        while True:
            confirmed = await _move(
                http, fight, await _call(http, "GET", f"/fights/{fight}?entries=1")
            )
    except aiohttp.ClientError:
        return confirmed


async def _measure(server: subprocess.Popen[str], home: str) -> list[tuple[str, str, str]]:
    assert server.stdout
    url, token = next(
        found for line in server.stdout for found in re.findall(r"(http\S+)/\?token=(\S+)", line)
    )
    async with aiohttp.ClientSession(
        url, headers={"Authorization": f"Bearer {token}"}, raise_for_status=True
    ) as http:
        tables = dict([await _seat(http, url, token, number) for number in range(FIGHTS)])
        played = await asyncio.gather(*(_play(http, *table) for table in tables.items()))
        asyncio.get_running_loop().call_later(2, server.kill)
        confirmed = await asyncio.gather(*(_play_until_killed(http, fight) for fight in tables))
    viewers = [viewer for table in tables.values() for viewer in table]
    await asyncio.gather(*(viewer.socket.shutdown() for viewer in viewers))
    store = api.Store(home)
    lost = sum(
        max(0, revision - store.find(fight).revision)
        for fight, revision in zip(tables, confirmed, strict=True)
    )
    store.close()
    delays = [1000 * delay for each in played for delay in each]
    return [
        (
            f"A move reaches all its viewers, with {FIGHTS} fights and {len(viewers)} viewers "
            "(95th percentile)",
            f"{quantiles(delays, n=20)[-1]:.0f} ms "
            f"(median {median(delays):.0f} ms, {len(delays)} moves)",
            "200 ms",
        ),
        (
            f"Confirmed moves lost when that server is killed amid {FIGHTS} fights' moves",
            str(lost),
            "0",
        ),
    ]


def measure() -> list[tuple[str, str, str]]:
    """What was measured, the figure and the target."""
    command = [sys.executable, "-m", "mindfray", "serve", "--port", "0", "--no-open"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, env={**os.environ, "MINDFRAY_HOME": home}, stdout=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            return asyncio.run(_measure(server, home))
        finally:
            server.kill()


if __name__ == "__main__":
    for what, figure, target in measure():
        print(f"{what}: {figure}; target {target}")
