import re
from xml.etree import ElementTree

import pytest

from mindfray import api
from mindfray.core.errors import BadInput

LONG = "Warden of the Western Watchtower"


def swept(**top):
    cast = [{"name": LONG, "side": "foes"}, {"name": "Ara", "side": "party"}]
    cast = [each | {"endurance": 4, "tactic": "plain"} for each in cast]
    axes = {f"{LONG}.endurance": [2], "Ara.endurance": [6]}
    return api.sweep({"system": "guild", "fighter": cast, **top}, axes)


def first_chart(page):
    return ElementTree.fromstring(re.search("<svg.*?</svg>", page)[0])


@pytest.mark.parametrize(
    ("top", "asked", "side"),
    [({}, None, "party"), ({"players": "foes"}, None, "foes"), ({}, "Foes", "foes")],
)
def test_a_grid_is_for_the_side_asked_for_or_else_the_players(top, asked, side):
    sweep = swept(**top)
    page = api.report(sweep, side=asked)
    assert f"The chance of victory for {side}" in page
    assert f"{sweep.cells[0].odds.win[side]:.1%}" in first_chart(page).itertext()


def test_a_side_that_is_not_there_is_refused():
    with pytest.raises(BadInput, match="The side is foes or party"):
        api.report(swept(), side="dragons")


def test_a_long_label_is_whole_and_inside_its_chart():
    chart = first_chart(api.report(swept()))
    (label,) = (text for text in chart.iter("text") if text.text == f"{LONG}.endurance")
    left_edge = float(chart.get("viewBox").split()[0])
    assert float(label.get("x")) - 7 * len(label.text) > left_edge  # 13px letters average under 7.
