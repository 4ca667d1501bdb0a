import pytest

from mindfray import api
from mindfray.systems.dream.figures import Figures
from tests.fight.saves_kit import copied_store, stored
from tests.systems.dream_kit import blow, duel_of, tables, up
from tests.systems.exalted_kit import totals

BOUNDS = [
    (name, schema[bound])
    for name, schema in Figures.model_json_schema()["properties"].items()
    for bound in ("minimum", "maximum")
]


@pytest.mark.parametrize(
    ("figures", "health", "penalty"),
    [
        ({"hurt_at": 9}, 9, 1),
        ({"hurt_at": 4}, 5, 0),
        ({"hurt_penalty": 3}, 5, 3),
        ({"wounded_at": 4}, 4, 2),
        ({"wounded_at": 8}, 7, 2),  # The worse band counts, where two overlap.
        ({"wounded_penalty": 5}, 3, 5),
        ({"crippled_at": 2}, 2, 4),
        ({"crippled_penalty": 6}, 1, 6),
    ],
)
def test_the_table_of_wounds(figures, health, penalty):
    fight = duel_of(tables(figures=figures))
    fight.do(f"Ara attack {blow(10 - health)}")
    fight.do("Hag attack attack=0")
    assert totals(fight, "Pool") == [7 - penalty]


@pytest.mark.parametrize(
    ("figures", "options", "pool"),
    [({"novice_penalty": 5}, "", 8 - 5), ({"unskilled_penalty": 1}, "using sail", 4 - 1 - 2)],
)
def test_a_novices_pool(figures, options, pool):
    fight = duel_of(tables({"novice": True}, figures=figures))
    fight.do(f"Ara attack {options} attack=0")
    assert totals(fight, "Pool") == [pool]


def test_the_initiative_die():
    start = "Ara.initiative=[10] Hag.initiative=[12]"
    assert up(duel_of(tables(figures={"initiative_die": 12}), start)) == "Hag"


def test_the_split_penalty_runs_on_into_kept_defences():
    fight = duel_of(tables({"melee": 10, "dodge": 10}, figures={"split_penalty": 2}))
    fight.do("Ara attack keep 2 attack=0")
    assert totals(fight, "Pool") == [14 - 6]
    fight.do("Hag attack defend both attack=3 dodge=1 parry=2")
    assert totals(fight, "Dodge pool") + totals(fight, "Parry pool") == [14 - 8, 14 - 10]


def test_the_full_dodge_penalty():
    fight = duel_of(tables(figures={"full_dodge_penalty": 3}))
    fight.do("Ara dodge")
    fight.do("Hag attack x2 attack=0 attack=0")
    assert totals(fight, "Dodge pool") == [7, 4]


@pytest.mark.parametrize(("name", "value"), BOUNDS)
def test_play_and_odds_run_at_each_bound(name, value):
    small = {"willpower": 2, "novice": True}
    encounter = tables(small, small, figures={name: value})
    odds = api.odds(encounter, simulate=10).to_json()
    assert sum(odds["win"].values()) + odds["draw"] + odds["stalemate"] == pytest.approx(1)
    fight = api.Fight.start(api.load(encounter), seed=1)
    fight.do("auto all")
    assert fight.winner


def test_a_fight_from_before_the_ruling_keeps_its_harmless_weapons(tmp_path):
    encounter = stored(copied_store("format-1", tmp_path), "dream").encounter
    assert encounter.rulings.bare_weapon_damage is False
    assert {sheet.charms for sheet in encounter.sheets} == {()}
