"""The first page and a search, in a full store and in an empty one."""

import statistics
import tempfile
import time
from contextlib import closing

from mindfray import api
from mindfray.systems import system_ids
from tests.web.kit import Server

FIGHTS, CHARACTERS = 1_000, 200
PAGES = {"The first page": "/?", "A search": "/library?q=iset&"}


def measure():
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        _fill(full)
        with Server(empty) as bare, Server(full) as stocked:
            for name, path in PAGES.items():
                slow, quick = (_milliseconds(server, path) for server in (stocked, bare))
                yield (
                    f"{name}, with {FIGHTS:,} fights and {CHARACTERS} characters",
                    f"{slow:.0f} ms, against {quick:.0f} ms with none",
                    "500 ms",
                )


def _fill(home):
    encounters = [api.load(f"{system}-party") for system in system_ids()]
    with closing(api.Store(home)) as store, store.transaction(write=True):
        for number in range(FIGHTS):
            api.Fight.start(encounters[number % len(encounters)], store, seed=number)
        for number in range(CHARACTERS):
            encounter = encounters[number % len(encounters)]
            sheet = encounter.sheets[0].model_copy(update={"name": f"Character {number}"})
            api.Library(store).keep_fighter(encounter.system, sheet)


def _milliseconds(server, path):
    """The median time that the server takes to give the whole page."""
    seconds = []
    for _ in range(11):
        began = time.perf_counter()
        answer = server.call("GET", f"{path}token={server.token}")
        seconds.append(time.perf_counter() - began)
        assert answer.status == 200
    return 1000 * statistics.median(seconds)
