import pytest

from mindfray import api
from mindfray.systems import read_encounter

A, B = {"name": "A", "side": "a"}, {"name": "B", "side": "b"}


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"system": "gild"}, "Did you mean 'guild'"),
        ({"system": None}, "needs a system"),
        ({"fighters": []}, "Did you mean 'fighter'"),
        ({"fighter": [A]}, "two or more sides"),
        ({"fighter": [A, {**B, "name": "a"}]}, "Names must be distinct"),
        ({"fighter": [A, {**B, "side": "A"}]}, "differ only in case"),
        ({"fighter": [A, {"side": "b"}]}, "fighter 2: name is required"),
        ({"fighter": [A, {**B, "name": "\x1b[2J"}]}, "control characters"),
        (
            {"fighter": [A, {**B, "dexterty": 4}]},
            "fighter B: unknown key 'dexterty'. Did you mean 'dexterity'",
        ),
        ({"fighter": [A, {**B, "dexterity": 10}]}, "dexterity should be less than or equal to 9"),
        ({"fighter": [A, {**B, "dexterity": 2.5}]}, "whole number"),
        ({"fighter": [A, {**B, "dexterity": True}]}, "should be a number"),
        ({"fighter": [A, {**B, "tactic": "smrt"}]}, "Did you mean 'smart'"),
        ({"fighter": [A, {**B, "targeting": "B"}]}, "a foe's name"),
        ({"fighter": [A, B], "rulings": {"rushing": "proze"}}, "Did you mean 'prose'"),
        ({"fighter": [A, B] * 51}, "100 fighters"),
        (
            {
                "system": "mindscape",
                "fighter": [{**f, "willpower": 5, "current_willpower": 0} for f in (A, B)],
            },
            "standing",
        ),
    ],
)
def test_a_bad_encounter_is_refused_with_its_cause(tables, cause):
    with pytest.raises(api.MindfrayError, match=cause):
        read_encounter({"system": "guild", **tables})


def test_an_encounter_survives_being_written_as_data():
    encounter = api.load("mindscape-party", {"damage": "halved"})
    assert read_encounter(encounter.to_data()) == encounter
