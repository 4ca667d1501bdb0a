import sqlite3
import threading
import tomllib
from contextlib import closing

import pytest

from mindfray import api
from mindfray.store import migrations
from tests.campaign.conftest import ROOK, WOLF
from tests.fight.saves_kit import SAVED, copied_store

LUNGE = {"name": "Lunge", "use": "attack", "add": {"damage_bonus": 2}}


@pytest.fixture
def library(store):
    return api.Library(store)


@pytest.fixture
def stocked(library, store, road, saga):
    """One of each kind, by kind."""
    armed = api.load(road, {"title": "The Élan road", "Wolf.powers": [LUNGE]})
    api.Fight.start(armed, store)
    library.save(armed)
    library.keep(armed, "rook")
    library.keep(armed, "Wolf")
    library.keep(armed, "Wolf", power="lunge")
    return {each.kind: each.id for each in library.search()}


KINDS = ["campaign", "fight", "encounter", "character", "foe", "power"]


def test_a_search_needs_every_word_and_ignores_case_and_accents(library, stocked):
    def kinds(text, **where):
        return {each.kind for each in library.search(text, **where)}

    assert kinds("") == set(KINDS)
    assert kinds("ELAN wolf") == {"fight", "encounter"}
    assert kinds("lunge") == {"foe", "power"}
    assert kinds("wren", kind="campaign") == {"campaign"}
    assert kinds("%") == kinds("wolf dream") == set()


@pytest.mark.parametrize("kind", KINDS)
def test_anything_is_renamed_copied_archived_deleted_and_brought_back(library, stocked, kind):
    id = stocked[kind]

    def shelves():
        found = {each: library.search("Keeper", shelf=each) for each in ("archived", "deleted")}
        return [shelf for shelf, items in found.items() if items]

    assert library.rename(id, 'The "Keeper"').title == 'The "Keeper"'
    twin = library.copy(id)
    assert (twin.kind, twin.id != id) == (kind, True)
    library.rename(twin.id, "Twin")
    library.archive(id)
    assert (shelves(), library.search("Keeper")) == (["archived"], [])
    library.delete('the "keeper"')
    assert shelves() == ["deleted"]
    with pytest.raises(api.NotFound, match=f"bring-back {id}"):
        library.copy(id)
    assert library.bring_back(id).title == 'The "Keeper"'
    assert not shelves()


def test_a_deleted_fight_leaves_the_list_and_comes_back_whole(library, store, road):
    older, newer = api.Fight.start(road, store), api.Fight.start(road, store)
    newer.do("go")
    before = newer.export()
    library.delete("last")
    assert [each.id for each in store.fights()] == [older.id] == [api.Fight(store, "last").id]
    with pytest.raises(api.NotFound, match="deleted"):
        newer.do("go")
    library.bring_back(newer.id)
    assert newer.export() == before


def test_no_two_campaigns_share_a_name(library, store, road, saga):
    other = api.Campaign.create(store, "Other", road)
    for clash in (
        lambda: api.Campaign.create(store, "SAGA", road),
        lambda: library.rename(other.id, "saga"),
    ):
        with pytest.raises(api.BadInput, match="already"):
            clash()
    library.delete("Saga")
    library.rename(other.id, "Saga")
    with pytest.raises(api.BadInput, match="already"):
        library.bring_back(saga.id)
    assert [each.id for each in library.search(kind="campaign")] == [other.id]


def test_an_unfinished_encounter_is_kept_as_it_was_typed(library):
    draft = {"system": "guild", "title": None, "fighter": [ROOK | {"damage": "lots"}]}
    item = library.save(draft)
    assert (item.title, item.status, library.tables(item.id)) == ("Untitled", "Unfinished.", draft)
    with pytest.raises(api.BadInput, match=r"is unfinished.*damage"):
        library.encounter(item.id)
    mended = library.save({"system": "guild", "fighter": [ROOK, WOLF]}, replacing=item.id)
    assert (mended.id, mended.status) == (item.id, "1 against 1.")


@pytest.mark.parametrize("kind", ["encounter", "fight"])
def test_kept_fighters_and_powers_are_used_again(library, store, stocked, kind):
    library.use(stocked["foe"], stocked[kind], count=2)
    library.use(stocked["foe"], stocked[kind])
    library.use(stocked["character"], stocked[kind])
    library.use("Lunge", stocked[kind], fighter="wren")
    whole = api.Fight(store, stocked[kind]) if kind == "fight" else library.encounter(stocked[kind])
    cast = {each["name"]: each for each in api.sheet(whole)["fighters"]}
    assert [(name, each["side"]) for name, each in cast.items()][3:] == [
        ("Wolf 2", "foes"),
        ("Wolf 3", "foes"),
        ("Wolf 4", "foes"),
        ("Rook 2", "party"),
    ]
    assert cast["Wren"]["powers"] == cast["Wolf 4"]["powers"] != []


def test_what_is_kept_can_be_pasted_into_a_file(library, stocked):
    text = "\n".join(library.as_toml(stocked[kind]) for kind in ("foe", "character", "power"))
    wolf, rook = api.load({"system": "guild", **tomllib.loads(text)}).sheets
    assert wolf.powers == rook.powers != ()


def test_keeping_a_namesake_loses_nothing(library, road):
    old = library.keep(road, "Wolf")
    assert library.keep(road, "Wolf") == old
    library.keep(api.load(road, {"Wolf.endurance": 30}), "Wolf")
    assert library.tables("Wolf")["endurance"] == 30
    assert library.tables(library.bring_back(old.id).id)["endurance"] == 8
    with pytest.raises(api.BadInput, match="Several are called Wolf"):
        library.tables("Wolf")


def test_a_backup_is_one_whole_file_while_another_connection_plays(home, road, tmp_path):
    with closing(api.Store()) as store, closing(api.Store()) as other:
        fight, done = api.Fight.start(road, other), threading.Event()

        def play():
            while not done.is_set():
                fight.do("note busy")

        fight.do("note before")
        (player := threading.Thread(target=play)).start()
        (tmp_path / "safe").mkdir()
        store.back_up(tmp_path / "safe" / "fights.sqlite")
        done.set()
        player.join()
        for path, cause in ((store.path, "already exists"), (tmp_path / "no" / "x", "Can't write")):
            with pytest.raises(api.BadInput, match=cause):
                store.back_up(path)
    assert [each.name for each in (tmp_path / "safe").iterdir()] == ["fights.sqlite"]
    with closing(api.Store(tmp_path / "safe")) as copy:
        assert "before" in api.Fight(copy, fight.id).post(entries=10_000)[0]


@pytest.mark.parametrize(("folder", "format"), [("format-1", 1), ("format-2", 2)])
def test_an_old_store_is_copied_before_it_is_migrated_and_can_be_searched(home, folder, format):
    def dumped(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())

    with closing(copied_store(folder, home)) as store:
        name = api.Fight(store, "guild-1" if format > 1 else "last").encounter.sheets[0].name
        assert api.Library(store).search(name)
    api.Store(home).close()
    (copy,) = home.glob("fights-*")
    assert copy.name == f"fights-format-{format}.sqlite"
    assert dumped(copy) == dumped(SAVED / folder / "fights.sqlite")
    assert dumped(home / "fights.sqlite")[0] == (migrations.store_format(),)
