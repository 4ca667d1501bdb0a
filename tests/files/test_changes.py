"""Typed changes mean the same in `--set`, a sweep, an import and the API."""

import pytest

from mindfray import api
from mindfray.files import import_characters
from mindfray.odds.lab.vary import read_axis, read_changes
from mindfray.systems import find_system
from mindfray.text import in_words


def cast(system, first, second):
    fighters = [{"name": "Ara", "side": "us", **first}, {"name": "Bo", "side": "them", **second}]
    return {"system": system, "fighter": fighters}


MINDS = cast("mindscape", {"willpower": 6, "motes": 20}, {"willpower": 3, "kind": "mortal"})
WITS = cast("vers", {"logic": 2}, {"mental": 3})


def changed(encounter, *texts):
    return api.load(encounter, read_changes(texts)).sheets


@pytest.mark.parametrize(
    ("texts", "both"),
    [
        (["all.willpower=+1"], [7, 4]),
        (["all.willpower+=2"], [8, 5]),
        (["all.willpower-=1"], [5, 2]),
        (["all.willpower=-=1"], [5, 2]),
        (["all.willpower=4", "Ara.willpower=+1"], [5, 4]),
        (["Ara.willpower=+1", "Ara.willpower=+2"], [9, 3]),
    ],
)
def test_a_signed_number_adjusts_each_fighters_own(texts, both):
    assert [sheet.willpower for sheet in changed(MINDS, *texts)] == both


def test_a_negative_number_is_itself_or_is_refused_with_the_way_to_lower():
    assert [sheet.logic for sheet in changed(WITS, "all.logic=-1")] == [-1, -1]
    assert [sheet.logic for sheet in changed(WITS, "all.logic-=1")] == [1, 2]
    with pytest.raises(api.BadInput, match="write -=1"):
        changed(MINDS, "Ara.willpower=-1")


def test_a_number_left_to_a_formula_is_adjusted_from_its_result_or_refused():
    assert [sheet.motes for sheet in changed(MINDS, "all.motes=+5")] == [25, 5]
    with pytest.raises(api.BadInput, match="no number of its own"):
        changed(WITS, "Ara.mental=+1")


@pytest.mark.parametrize(
    "text",
    [
        '[{name = "Iron Will", minimum = 3}]',
        '[{"name": "Iron Will", "minimum": 3}]',
        "[{name: Iron Will, minimum: 3}]",
        "{name = Iron Will, minimum = 3}",
    ],
)
def test_a_list_of_tables_is_written_as_in_a_file(text):
    (charm,) = changed(MINDS, f"Ara.charms={text}")[0].charms
    assert (charm.name, charm.minimum) == ("Iron Will", 3)


def test_the_players_side_can_be_set():
    assert api.load(MINDS, {"players": "THEM"}).players == "them"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k=-1..1", [-1, 0, 1]),
        ("k=-1..+1", ["-=1", "+0", "+1"]),
        ("k-=1..2", ["-=1", "-=2"]),
        ("k+=1,2", ["+=1", "+=2"]),
        ("k=[a, b],[]", ["[a, b]", []]),
    ],
)
def test_an_axis_can_be_of_steps_or_of_lists(text, values):
    assert read_axis(text) == ("k", values)


def test_an_import_adjusts_what_the_file_gives():
    overrides = {"willpower": "+1", "wits": "-=1", "ravished": "[Valor]"}
    text = b"Name: Ara\nWillpower 6\nWits 4"
    (found,) = import_characters(text, "ara.txt", find_system("mindscape"), overrides=overrides)
    assert (found.sheet.willpower, found.sheet.wits, found.sheet.ravished) == (7, 3, ("valor",))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (frozenset({"valor", "compassion"}), "compassion, valor"),
        ("", "none"),
        ((), "none"),
        (True, "yes"),
        ({"name": "knife", "speed": 3, "accuracy": 0}, "knife (speed 3)"),
        ([{"aim": "cup", "points": 2}], "(aim cup, points 2)"),
    ],
)
def test_any_value_can_be_said_in_words(value, words):
    assert in_words(value) == words


@pytest.mark.parametrize(
    ("typed", "has"),
    [("none", ()), ("None", ()), ("", ()), ("-", ()), ("all", None), ("All", None)],
)
def test_none_of_the_excellencies_is_not_all_of_them(typed, has):
    written = cast("mindscape", {"willpower": 6, "excellencies": typed}, {"willpower": 3})
    assert api.load(written).sheets[0].excellencies == has
    assert (
        changed(MINDS, "Ara.excellencies=lore", f"Ara.excellencies={typed}")[0].excellencies == has
    )
    overrides = {"excellencies": typed}
    block = b"Name: Odo\nWillpower 5"
    (odo,) = import_characters(
        block, "odo.txt", find_system("mindscape"), side="us", overrides=overrides
    )
    assert odo.sheet.excellencies == has
    assert not any("Excellency" in warning for warning in odo.warnings)


def test_a_step_from_all_the_excellencies_keeps_the_rest():
    assert changed(MINDS, "Ara.excellencies+=lore")[0].excellencies is None
    fewer = changed(MINDS, "Ara.excellencies-=lore")[0]
    assert (fewer.has_excellency("lore"), fewer.has_excellency("presence")) == (False, True)


def test_the_gm_takes_every_excellency_away_and_gives_them_back():
    fight = api.Fight.start(api.load(MINDS), seed=1)
    for typed, has in (("none", ()), ("all", None)):
        fight.do(f"set Ara excellencies {typed}")
        assert fight.position.fighters[0].sheet.excellencies == has
