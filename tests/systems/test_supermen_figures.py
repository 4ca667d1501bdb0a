"""Men & Supermen: the charts, the dice and what is worked out from a sheet."""

from collections import Counter
from itertools import product

import pytest

from mindfray.core import Ask
from mindfray.core.errors import BadInput
from mindfray.systems.supermen import SYSTEM
from mindfray.systems.supermen.charts import ActionDice, doubles, ep_use, sphere, square
from mindfray.systems.supermen.quality import performance_time
from tests.kit import encounter_of

BODY = {
    "learning": 16,
    "charisma": 13,
    "newoen": 15,
    "constitution": 11,
    "agility": 12,
    "strength": 9,
    "mass": 62,
}


def encounter(scene=None, rulings=None, **traits):
    sheet = {key: value for key, value in {**BODY, **traits}.items() if value is not None}
    fighters = dict(sheet, name="A", side="a"), dict(BODY, name="B", side="b", endurance=30)
    return encounter_of("supermen", *fighters, scene=scene, rulings=rulings)


def figures(scene=None, **traits):
    made = encounter(scene, **traits)
    return SYSTEM.derived(Ask(made), made.sheets[0])


def test_the_books_own_look_ups():
    # ActionCharts.html and Activities.html, at hoboes.com/RPG/BrandX/Rules.
    assert sphere(42) == 13
    assert doubles(115_200) == 17


@pytest.mark.parametrize(
    ("chart", "number", "row"),
    [
        (sphere, 8, 8),
        (sphere, 9, 8),
        (sphere, 10, 9),
        (sphere, 31, 12),
        (sphere, 32, 13),
        (sphere, 23_597, 36),
        (sphere, 31_462, 36),
        (sphere, 31_463, 37),
        (sphere, 0, 0),
        (sphere, -1, -1),
        (sphere, -2, -2),
        (sphere, -9, -9),
        (sphere, -11, -10),
        (sphere, 0.8, 0),
        (sphere, 0.5, -2),
        (sphere, -1000, -13),
        (doubles, 1, 1),
        (doubles, 3, 2),
        (doubles, 4, 3),
        (doubles, 6.2, 3),
        (doubles, 0.5, 0),
        (doubles, 0.3, -1),
        (doubles, 0, 0),
        (doubles, -3, -3),
        (doubles, -5, -4),
        (doubles, 1e-9, -13),
        (square, 63, 7),
        (square, 64, 8),
        (square, -5, -3),
    ],
)
def test_a_look_up_takes_the_greatest_entry_that_does_not_exceed_it(chart, number, row):
    assert chart(number) == row


def test_the_ep_use_chart():
    assert [tuple(ep_use(row)) for row in range(8)] == [
        (0, "action"),
        (1, "day"),
        (1, "hour"),
        (1, "50 actions"),
        (1, "5 actions"),
        (1, "action"),
        (2, "action"),
        (3, "action"),
    ]


def test_a_one_is_rolled_again_and_subtracted_without_chaining():
    dice = ActionDice()
    assert dice.read([1, 7, 6]) == 2  # ActionRolls.html, at the same site.
    assert [dice.wanted(faces) for faces in ([], [4, 7], [1, 7], [1, 7, 1], [1, 1, 1, 1])] == [
        2,
        2,
        3,
        3,
        4,
    ]


def test_the_chances_of_a_roll_are_those_of_its_faces():
    totals = Counter(
        a + b - c * (a == 1) - d * (b == 1) for a, b, c, d in product(range(1, 11), repeat=4)
    )
    assert ActionDice().chances() == pytest.approx(
        {total: n / 10_000 for total, n in totals.items()}
    )


def test_speed_shortens_the_performance_time():
    ask = Ask(encounter())
    assert [performance_time(ask, 12, q) for q in range(10)] == [12, 11, 10, 6, 6, 5, 3, 3, 3, 2]
    assert performance_time(ask, 12, 100) == 1


def test_the_mental_figures():
    assert figures(endurance=30) == {
        "combat_roll": 13,  # Sphere(32)
        "pool": 1,
        "mind_dp": 15,
        "mental_vp": 37,  # 16 + 13 + 26/3
        "physical_vp": 31,  # 12 + 9 + 31/3
        "base_damage": 6,  # Doubles(6.2) + 13/4
        "skin_temper_row": 0,
        "performance_time": 12,
        "head_dp": 2,  # 3/5 of (10/5 + Square(62) - 7)
        "resist_death": 5,  # Doubles(16)
    }


def test_thirds_are_added_before_vp_is_rounded():
    assert figures(newoen=14, constitution=11, learning=10, charisma=10)["mental_vp"] == 28


@pytest.mark.parametrize(
    ("traits", "pool"),
    [
        ({"agility": 9}, 0),
        ({"agility": 29}, 2),
        ({"owner": True}, 2),
        ({"controller": True}, 2),
        ({"owner": True, "controller": True}, 3),
        ({"owner": True, "pool": 5}, 5),
    ],
)
def test_the_pool_is_true_agility_and_being_at_home(traits, pool):
    assert figures(**traits)["pool"] == pool


def test_nobody_owns_an_astral_plane():
    assert figures({"mode": "astral"}, owner=True, controller=True)["pool"] == 1


@pytest.mark.parametrize(
    ("newoen", "charisma", "row"), [(20, 20, 0), (23, 20, 3), (20, 21, 1), (20, 30, 1), (22, 31, 4)]
)
def test_skin_temper_rises_past_twenty(newoen, charisma, row):
    assert figures(newoen=newoen, charisma=charisma)["skin_temper_row"] == row


def test_a_special_uses_active_charisma_and_a_normal_the_other():
    both = {"charisma": None, "active_charisma": 20, "normal_charisma": 8}
    assert figures(**both, special=True)["base_damage"] == 3 + 5
    assert figures(**both)["base_damage"] == 3 + 2
    assert figures(**{**both, "charisma": 12})["base_damage"] == 3 + 3


def test_missing_ep_are_a_labelled_placeholder():
    assert figures()["placeholder_endurance"] == 2 * 11 + 12
    assert any("placeholder" in note for note in SYSTEM.caveats(Ask(encounter())))


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"charisma": None}, "charisma is required"),
        ({"charisma": None, "active_charisma": 12}, "normal_charisma"),
        ({"surprise": 2, "hurry": 3}, "hurry"),
        ({"mass": 0}, "mass"),
    ],
)
def test_a_bad_sheet_names_its_fault(traits, cause):
    with pytest.raises(BadInput, match=cause):
        encounter(**traits)


@pytest.mark.parametrize(
    "divisors", ["table", [], [1, 0], {"x": 2}, {-1: 2}, [float("nan")], [[1]], 2]
)
def test_a_bad_skin_temper_table_is_refused(divisors):
    with pytest.raises(BadInput, match=r"skin_temper.*divisor"):
        encounter(rulings={"skin_temper": divisors})
