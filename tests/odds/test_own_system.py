"""A system that no package installs, handed to the Python API as an object."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from pytest import approx

from mindfray import api
from mindfray.systems import find_system
from tests.odds.toy import IN_TURN

RACE = {
    "system": IN_TURN,
    "fighters": {"a": {"side": "a", "jab": 6}, "b": {"side": "b", "jab": 3, "life": "2"}},
}
"""a lands every jab and goes first, so wins if b misses (b's life - 1) times running."""
GUILD = find_system("guild")
VARIANT = replace(GUILD, menu=lambda ask, fighter, glimpse: [])


def test_tables_can_hold_their_system():
    assert api.odds(RACE, {"b.life": 3}).win["a"] == approx(1 / 4)


def test_a_file_can_be_read_under_a_system(tmp_path):
    path = tmp_path / "race.yaml"
    path.write_text("system: toy\nfighters: {a: {side: a, jab: 6}, b: {side: b, life: 2}}")
    assert api.odds(api.load(path, system=IN_TURN)).win["a"] == approx(1 / 2)
    for subject in ("guild-duel", api.load("guild-duel"), api.load("guild-duel").to_data()):
        assert api.load(subject, system=VARIANT).system is VARIANT


def test_workers_find_it_by_the_name_that_holds_it():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        found = api.sweep(RACE, {"b.life": [2, 3]}, executor=pool)
        assert [row["win a"] for row in found.rows()] == approx([1 / 2, 1 / 4])
        with pytest.raises(api.BadInput, match=r"can't find the system 'toy'.*top level"):
            api.odds(RACE | {"system": replace(IN_TURN)}, simulate=10, executor=pool)


def test_a_variant_never_arrives_as_the_installed_system(monkeypatch):
    sent = pickle.dumps(api.load("guild-duel", system=VARIANT))
    assert pickle.loads(sent).system is VARIANT
    monkeypatch.setitem(globals(), "VARIANT", GUILD)
    with pytest.raises(api.BadInput, match="can't find the system 'guild'"):
        api.odds(pickle.loads(sent))


def test_a_stored_fight_reopens_where_the_store_is_given_its_system():
    with closing(api.Store()) as store:
        fight = api.Fight.start(api.load(RACE, {"b.life": 3, "b.jab": 0}), store, seed=0)
        fight.do("a jab b")
        assert fight["b"].life == 2
    with closing(api.Store(systems=[IN_TURN])) as store:
        again = api.Fight(store, fight.id)
        again.do("b jab a")
        again.do("a jab b")
        assert again["b"].life == 1
    with closing(api.Store()) as store, pytest.raises(api.NotFound, match="Unknown system 'toy'"):
        api.Fight(store, fight.id).view()


def test_an_export_can_hold_its_system():
    fight = api.Fight.start(api.load(RACE), seed=0)
    fight.do("a jab b")
    data = fight.export()
    data["encounter"]["system"] = IN_TURN
    assert api.Fight.restore(data)["b"].life == 1


def test_a_variant_plays_in_memory_but_is_not_saved_under_anothers_id():
    encounter = api.load("guild-duel", system=VARIANT)
    assert api.Fight.start(encounter, seed=0).encounter.system is VARIANT
    with closing(api.Store()) as store:
        with pytest.raises(api.BadInput, match="an id of its own"):
            api.Fight.start(encounter, store)
        assert not store.fights()
    with pytest.raises(api.BadInput, match="an id of its own"):
        api.Store(systems=[VARIANT])
