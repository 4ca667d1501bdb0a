"""Every saved fight means today what it meant to the release that saved it."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, get_args

import pytest
from pydantic import TypeAdapter, ValidationError, create_model
from pytest import approx

from mindfray import api
from mindfray.store import formats, migrations
from mindfray.store.links import Link
from mindfray.systems import find_system, system_ids
from tests.fight.saves_kit import PLAIN, SAVED, copied_store, exported, meaning, rewrite, stored
from tests.fight.shapes import record_of, shape

MEANINGS = {
    "format-1": "format-1",
    "format-1-awkward": "format-1-awkward",
    "format-2": "format-1-awkward",
}
FIGHTS = [(path.parent.name, path.stem) for path in sorted(SAVED.glob("format-*/*.json"))]
BUILT_IN = system_ids()
every_fight = pytest.mark.parametrize(("folder", "system"), FIGHTS)
pytestmark = pytest.mark.usefixtures("install")


@pytest.fixture(params=["store", "export", "store, exported again"])
def reopen(request, home):
    def reopen(folder, system):
        if request.param == "export":
            return api.Fight.restore(exported(folder, system))
        fight = stored(copied_store(folder, home), system)
        if request.param == "store":
            return fight
        again = json.loads(json.dumps(fight.export()))
        assert again["format"] == formats.current()
        return api.Fight.restore(again)

    return reopen


def recorded(folder, system):
    return json.loads((SAVED / "meanings" / f"{MEANINGS[folder]}.json").read_text("utf-8"))[system]


def as_far_as(then, now):
    """`now` without the keys that upgrades have brought since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def assert_means_what_it_did(fight, then):
    assert as_far_as(then["as saved"], meaning(fight)) == then["as saved"]
    fight.do(then["next command"])
    after = without_the_rolls_name(then["after it"])
    assert as_far_as(after, without_the_rolls_name(meaning(fight))) == after


def without_the_rolls_name(meant):
    """A new question is in today's words. Whose roll it is, and its dice, must be as they were."""
    prompt = meant["question"]
    return meant | {"question": prompt and re.sub(r"'s .*: ", ": ", prompt)}


def assert_has_the_odds_that_it_had(fight, then):
    if then["odds"]["exact"]:
        assert api.odds(fight, PLAIN, exact=True).win == approx(then["odds"]["win"], abs=1e-6)
    else:  # Four standard errors of 10,000 fights are at most 2 points.
        assert api.odds(fight, PLAIN, simulate=10_000).win == approx(then["odds"]["win"], abs=0.02)


@every_fight
def test_a_saved_fight_opens_whole(folder, system, reopen):
    fight, original = reopen(folder, system), exported(folder, system)
    today = fight.export()
    for part in ("log", "undone"):
        without_positions = [entry | {"position": None} for entry in original[part]]
        assert [entry | {"position": None} for entry in today[part]] == without_positions
    assert today["seed"] == original["seed"]
    assert_means_what_it_did(fight, recorded(folder, system))
    for line in ("undo", "redo", "auto all"):
        fight.do(line)
    assert api.Fight.restore(fight.export()).position == fight.position
    assert fight.position.decided


def with_other_defaults(model):
    """The model, with another default for every key that can simply be given one."""
    changed = {}
    for key, field in model.model_fields.items():
        if field.is_required() or key in ("tactic", "targeting", "notes"):
            continue
        adapter = TypeAdapter(Annotated[field.annotation, *field.metadata, None])
        nearby = [field.default + 1] if type(field.default) is int else []
        for value in (*nearby, *get_args(field.annotation), True, False, 1):
            with suppress(ValidationError):
                if adapter.validate_python(value, strict=True) != field.default:
                    changed[key] = (Annotated[field.annotation, *field.metadata, None], value)
                    break
    return create_model(model.__name__, __base__=model, __module__=model.__module__, **changed)


@pytest.fixture
def change_defaults(install):
    def change_defaults(system_id):
        old = find_system(system_id)
        parts = ("rulings", "scene", "sheet")
        new = replace(old, **{part: with_other_defaults(getattr(old, part)) for part in parts})
        assert new.rulings().model_dump() != old.rulings().model_dump()
        install(new)

    return change_defaults


@pytest.mark.parametrize(("folder", "system"), [each for each in FIGHTS if each[1] in BUILT_IN])
def test_new_defaults_change_no_saved_fight(folder, system, reopen, change_defaults):
    change_defaults(system)
    assert_means_what_it_did(reopen(folder, system), recorded(folder, system))


@every_fight
def test_a_saved_fight_has_the_odds_that_it_had_whatever_the_defaults(
    folder, system, change_defaults
):
    if system in BUILT_IN:
        change_defaults(system)
    fight = api.Fight.restore(exported(folder, system))
    assert_has_the_odds_that_it_had(fight, recorded(folder, system))


@pytest.mark.parametrize("folder", ["format-1-awkward", "format-2"])
@pytest.mark.parametrize("system", BUILT_IN)
def test_sheets_that_are_built_anew_take_no_new_default(folder, system, change_defaults):
    change_defaults(system)
    fight = api.Fight.restore(exported(folder, system))
    if fight.question:
        fight.do("cancel")
    then = recorded(folder, system)["as saved"]
    first = then["fighters"][0]["sheet"]

    varied = api.load(fight, PLAIN)
    assert as_far_as(then["rulings"], varied.rulings.model_dump(mode="json")) == then["rulings"]
    assert as_far_as(then["scene"], varied.scene.model_dump(mode="json")) == then["scene"]
    assert as_far_as(first, varied.sheets[0].model_dump(mode="json")) == first | {"tactic": "plain"}

    name = first["name"]
    for line in (f"join Twin like {name}", f"set {name} notes Hm", f"auto {name} plain"):
        fight.do(line)
    sheets = {each["sheet"]["name"]: each["sheet"] for each in meaning(fight)["fighters"]}
    assert as_far_as(first, sheets["Twin"]) == first | {"name": "Twin"}
    assert as_far_as(first, sheets[name]) == first | {"notes": "Hm", "tactic": "plain"}


@pytest.mark.parametrize("folder", ["format-1-awkward", "format-2"])
@pytest.mark.parametrize("defaults_have_changed", [False, True])
def test_unwritten_attributes_still_follow_their_column(
    folder, reopen, defaults_have_changed, change_defaults
):
    if defaults_have_changed:
        change_defaults("vers")
    fight = reopen(folder, "vers")
    fight.do("set Thug mental 5")
    fight.do("set Thug mental 3")
    thug = fight["Thug"].sheet
    assert (thug.logic, thug.intuition, thug.resolve) == (3, 3, 0)  # Resolve was written.
    assert (thug.physical, thug.strength) == (None, 0)

    fight.do("join Lout side=foes mental=1")
    lout = fight["Lout"].sheet
    assert (lout.logic, lout.physical, lout.strength) == (1, None, 0)


def test_an_old_store_keeps_its_links_and_how_far_it_was_posted(home):
    store = copied_store("format-1-awkward", home)
    assert store.link("wrens-link") == Link("player", "guild-1", "Wren")
    (post,) = api.Fight(store, "guild-1").post()
    (whole,) = api.Fight(store, "guild-1").post(entries=100)
    assert post.startswith("After the post")
    assert whole.index("After the post") > 0


def test_an_old_fight_keeps_its_players_side_whoever_changes_sides(home):
    store = copied_store("format-1-awkward", home)
    fight = api.Fight(store, "guild-1")
    for line in ("cancel", "join Imp like Ogre", "set Ogre side Wardens", "join Pat side=party"):
        fight.do(line)
    for again in (api.Fight(store, "guild-1"), api.Fight.restore(fight.export())):
        assert meaning(again)["public numbers"] == ["Imp"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE fights SET encounter = '{' WHERE id = 'vers-2'",
        "UPDATE fights SET encounter = '{\"system\": \"vers\"}' WHERE id = 'vers-2'",
        "UPDATE entries SET body = '{}' WHERE fight = 'vers-2'",
        "DELETE FROM entries WHERE fight = 'vers-2'",
    ],
)
def test_one_damaged_fight_does_not_close_an_old_store(damage, home):
    home.mkdir()
    (home / "fights.sqlite").write_bytes((SAVED / "format-1-awkward/fights.sqlite").read_bytes())
    rewrite(home / "fights.sqlite", damage)
    store = api.Store()
    with pytest.raises(api.MindfrayError, match="damaged"):
        stored(store, "vers").view()
    assert_means_what_it_did(stored(store, "guild"), recorded("format-1-awkward", "guild"))


def test_an_old_store_whose_migration_fails_loses_nothing(home, monkeypatch):
    def fail(database):
        database.execute("DELETE FROM entries")
        database.execute("SELECT * FROM nowhere")

    with monkeypatch.context() as patch:
        patch.setattr(migrations, "STORE_MIGRATIONS", [*migrations.STORE_MIGRATIONS, fail])
        with pytest.raises(api.StoreError):
            copied_store("format-1", home)
    assert (home / "fights.sqlite").read_bytes() == (SAVED / "format-1/fights.sqlite").read_bytes()


def test_an_export_holds_everything_resolved_and_each_sheet_once():
    fight = api.Fight.restore(exported("format-1", "guild"))
    then, export = recorded("format-1", "guild")["as saved"], fight.export()
    assert as_far_as(then["rulings"], export["encounter"]["rulings"]) == then["rulings"]
    assert as_far_as(then["began with"], export["encounter"]["fighter"]) == then["began with"]
    sheets = [fighter["sheet"] for fighter in then["fighters"]]
    saved = [export["sheets"][key] for key in export["log"][-1]["position"]["resolved"]]
    assert as_far_as(sheets, saved) == sheets
    assert len({json.dumps(sheet) for sheet in export["sheets"].values()}) == len(export["sheets"])


def test_the_present_format_has_its_fixtures():
    assert migrations.store_format() >= formats.current()
    present = {system for folder, system in FIGHTS if folder == f"format-{formats.current()}"}
    assert present >= set(BUILT_IN)


@pytest.mark.parametrize("system_id", BUILT_IN)
def test_what_a_system_saves_changes_only_with_an_upgrade(system_id):
    system = find_system(system_id)
    record = record_of(system)
    assert record.exists(), "Record the new version's shape: python -m tests.fight.shapes"
    assert shape(system) == json.loads(record.read_text("utf-8")), (
        f"What {system.id} saves has changed, so old fights may not open. Add an Upgrade to its "
        "System's upgrades (docs/new-system.md), then run: python -m tests.fight.shapes"
    )
