"""A command in a long fight, against one in a short fight."""

import statistics
import tempfile
import time

from mindfray import api


def measure():
    with tempfile.TemporaryDirectory() as home:
        store = api.Store(home)
        short, long = (_fight_of(entries, store) for entries in (50, 5_000))
        samples = [[_one_command(store, fight) for fight in (short, long)] for _ in range(100)]
    short, long = (1000 * statistics.median(times) for times in zip(*samples, strict=True))
    yield (
        "Opening a fight and attacking, at 50 and 5,000 entries",
        f"{short:.1f} ms and {long:.1f} ms",
        "about the same",
    )


def _fight_of(entries, store):
    fight = api.Fight.start(api.load("mindscape-party"), seed=0)
    for _ in range(entries // 2):
        fight.do("guard")
    while len(fight.export()["log"]) < entries:
        for _ in range(entries // 50):
            fight.do("guard")
    return api.Fight.restore(fight.export(), store).id


def _one_command(store, name):
    began = time.perf_counter()
    fight = api.Fight(store, name)
    fight.do("go")
    fight.view()
    seconds = time.perf_counter() - began
    fight.do("undo")
    return seconds
