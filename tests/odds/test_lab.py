from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from pytest import approx

from mindfray import api
from mindfray.odds.lab.vary import read_axis, read_changes
from tests.kit import reference
from tests.odds.toy import IN_TURN, toy

RACE = toy(IN_TURN, a={"jab": 6}, b={"jab": 3})
"""a lands every jab and goes first, so wins if b misses (b's life - 1) times running."""


def test_balance_finds_the_closest_value_and_its_neighbours():
    found = api.balance(RACE, "b.life", side="a", target=0.07)
    assert (found.value, found.win, found.reached) == (5, approx(1 / 16), True)
    tried = {trial.value: trial.win for trial in found.tried}
    assert (tried[4], tried[6]) == approx((1 / 8, 1 / 32))


def test_balance_says_when_the_target_is_out_of_reach():
    found = api.balance(reference("dream-duel"), "ARA.Wits", side="Party", target=0.99)
    assert (found.key, found.side, found.reached) == ("Ara.wits", "party", False)
    assert "No value that was tried reaches it" in found.verdict()


@pytest.mark.parametrize(
    ("key", "side", "target", "cause"),
    [
        ("Ara.wilpower", "party", 0.5, "Did you mean 'willpower'"),
        ("Arra.willpower", "party", 0.5, "Did you mean 'Ara'"),
        ("Ara.willpower", "partie", 0.5, "Did you mean 'party'"),
        ("Ara.willpower", "party", 50, "from 0 to 1"),
        ("Ara.novice", "party", 0.5, "Only a number"),
    ],
)
def test_balance_names_the_fault(key, side, target, cause):
    with pytest.raises(api.BadInput, match=cause):
        api.balance(reference("dream-duel"), key, side=side, target=target)


def test_a_sweep_covers_the_grid_in_order():
    with ThreadPoolExecutor(2) as executor:
        found = api.sweep(RACE, {"b.life": [2, 3], "b.jab": [0, 3, 6]}, executor=executor)
    assert [row["win a"] for row in found.rows()] == approx([1, 1 / 2, 0, 1, 1 / 4, 0])
    assert found.cells[4].values == {"b.life": 3, "b.jab": 3}


def test_a_sweep_of_a_switch_takes_all_its_values():
    found = api.sweep(reference("dream-duel"), {"minimum_damage": None})
    assert found.axes == {"rulings.minimum_damage": ["one", "none", "essence"]}
    ruled = [cell.odds.rulings.get("minimum_damage", "one") for cell in found.cells]
    assert ruled == ["one", "none", "essence"]


def test_too_many_cells_are_refused_before_any_work():
    with pytest.raises(api.TooLarge, match="2,500 cells"):
        api.sweep(RACE, {"a.life": range(1, 100), "b.life": range(1, 100)})
    with pytest.raises(api.TooLarge, match="2,500 cells"):
        read_axis("a.life=1..999999999999999999999")


def test_changes_and_axes_as_typed():
    assert read_axis("a.life=1..3,10..20..5,x") == ("a.life", [1, 2, 3, 10, 15, 20, "x"])
    assert read_changes(["damage=halved", "appearance=True", "a.life=3"]) == {
        "damage": "halved",
        "appearance": True,
        "a.life": 3,
    }
    assert api.load(reference("dream-duel"), {"Ara.weapon.damage": 5}).sheets[0].weapon.damage == 5


def test_compare_says_whether_a_difference_is_real():
    half, quarter = api.load(RACE, {"b.life": 2}), api.load(RACE, {"b.life": 3})
    difference = api.compare(half, quarter).differences[0]
    assert (difference.change, difference.margin, difference.real) == (approx(-1 / 4), 0, True)
    assert api.compare(half, quarter, simulate=2_000).differences[0].real

    # The same fight with the seats swapped: its dice fall differently, but its odds are the same.
    swapped = toy(IN_TURN, b={"jab": 3, "life": 2}, a={"jab": 6, "quick": 1, "die": 2})
    noise = api.compare(half, swapped, simulate=2_000).differences[0]
    assert noise.change and not noise.real


def test_reports_are_self_contained_and_keep_names_as_text():
    encounter = toy(IN_TURN, **{"a<script>": {"jab": 6}, "b": {}})
    results = [
        api.odds(encounter, spread=True),
        api.balance(encounter, "b.life", side="a"),
        api.sweep(encounter, {"a<script>.life": [1, 2]}),
        api.sweep(encounter, {"a<script>.life": [1, 2], "b.life": [1]}),
        api.compare(encounter, encounter, labels=("<script>", "")),
        api.odds(toy(IN_TURN, a={"jab": 0}, b={"jab": 0}), simulate=1),
    ]
    for result in results:
        page = api.report(result, "<script>")
        assert "<script" not in page and "http" not in page
        body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])
        assert body.find(".//svg") is not None
