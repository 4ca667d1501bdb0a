"""Men & Supermen with its figures replaced. Every expected value is worked out by hand."""

import pytest

from mindfray import api
from mindfray.core import Ask
from mindfray.core.errors import IllegalMove
from mindfray.systems import read_encounter
from mindfray.systems.supermen import SYSTEM
from mindfray.systems.supermen.figures import Figures
from tests.fight.saves_kit import copied_store, stored
from tests.kit import ScriptedFight
from tests.systems.test_supermen import BODY, FRAIL, NEXT, lands_on


def tables(figures, ann=(), bob=(), **rulings):
    fighters = [dict(BODY, name="Ann", side="a"), dict(BODY, name="Bob", side="b")]
    fighters[0].update(ann)
    fighters[1].update(bob)
    return {"system": "supermen", "fighter": fighters, "figures": figures, "rulings": rulings}


def bout(figures, ann_dice=8, bob_dice=4, **more):
    """Unless their Combat Rolls or Pools have changed, Ann has 6 Q and Bob has 10."""
    encounter = read_encounter(tables(figures, **more))
    rolls = f"Ann.combat={ann_dice} Bob.combat={bob_dice}"
    return ScriptedFight.start(encounter, seed=0, typed=["all"], rolls=rolls)


ON_THE_SHEET = [
    ("dp_per_newoen", 2, "mind_dp", 30),
    ("newoen_per_vp", 2, "mental_vp", 29 + 11),  # 7.5 + 3.67
    ("constitution_per_vp", 1, "mental_vp", 29 + 5 + 11),
    ("learning_multiple", 3, "combat_roll", 14),  # Sphere(48)
    ("agility_per_pool", 4, "pool", 3 + 2),
    ("owner_pool", 4, "pool", 1 + 4 + 1),
    ("controller_pool", 0, "pool", 1 + 1),
    ("mass_divisor", 1, "base_damage", 6 + 3),
    ("charisma_per_damage", 2, "base_damage", 3 + 6),
    ("base_temper_row", 2, "skin_temper_row", 2),
    ("temper_newoen", 12, "skin_temper_row", 3),
    ("temper_charisma", 2, "skin_temper_row", 2),
    ("performance_time", 5, "performance_time", 5),
]


@pytest.mark.parametrize(("figure", "value", "key", "expected"), ON_THE_SHEET)
def test_a_figure_changes_what_is_worked_out_from_a_sheet(figure, value, key, expected):
    shown = api.sheet(tables({figure: value}, ann={"owner": True, "controller": True}))
    assert shown["fighters"][0]["derived"][key] == expected


def bobs_loss(fight):
    return fight["Bob"].vp_lost


def anns_ep(fight):
    return fight["Ann"].ep


def anns_next_q(fight):
    """On dice of 14, which would leave her 0."""
    return fight["Ann"].q


IN_PLAY = [  # Ann's options, Bob's options, and what is seen once both attacks have landed.
    ("roll_ep", 5, "", "", anns_ep, 30 - 5 - 3),
    ("damage_ep", 0, "", "", anns_ep, 30 - 1),
    ("attack_per_q", 3, "damage 5", "defense 6", bobs_loss, 6 + 3),
    ("damage_per_q", 2, "damage 4", "", bobs_loss, 6 + 2 * 3),
    ("strength_per_q", 4, "strength 2", "", bobs_loss, 3 + 21 // 4),
    ("agility_per_q", 3, "agility 2", "", anns_next_q, 1),  # Sphere(44) - Sphere(32)
    ("q_to_defend", 1, "", "defense 7", bobs_loss, 0),
    ("q_to_save", 3, "save 6", "", anns_next_q, 2),
]


@pytest.mark.parametrize(("figure", "value", "ann", "bob", "seen", "expected"), IN_PLAY)
def test_a_figure_changes_an_exchange(figure, value, ann, bob, seen, expected):
    def played(figures):
        fight = bout(figures)
        fight.do(f"Ann attack Bob {ann}")
        fight.do(f"Bob attack Ann {bob} {NEXT}")
        return seen(fight)

    assert played({figure: value}) == expected != played({})


PRICES = [
    ("q_per_pr", 'attack Bob power "Flight" pr 2', 14),
    ("q_to_shape", 'attack Bob terrain "fog"', 7),
    ("q_to_reduce", "reduce Bob by 1", 7),
]


@pytest.mark.parametrize(("figure", "line", "price"), PRICES)
def test_a_figure_changes_a_price_in_q(figure, line, price):
    fight = bout({figure: 7}, bob_dice=10)
    fight.do("Bob attack Ann")
    with pytest.raises(IllegalMove, match=f"takes {price} Q, and Ann has 6"):
        fight.do(f"Ann {line}")


def test_charisma_per_row():
    shown = api.sheet(tables({"charisma_per_row": 3}, ann={"charisma": 27}))
    assert shown["fighters"][0]["derived"]["skin_temper_row"] == 3


def test_q_to_halve_time():
    fight = bout({"q_to_halve_time": 1, "performance_time": 40})
    fight.do("Ann attack Bob speed 3")
    assert lands_on(fight, "Ann") == 5


def test_a_sheets_own_performance_time_outranks_the_figure():
    fight = bout({"performance_time": 40}, ann={"performance_time": 12})
    fight.do("Ann attack Bob")
    assert lands_on(fight, "Ann") == 12


def test_tired_penalty():
    assert bout({"tired_penalty": 5}, ann={"endurance": 0})["Ann"].q == 13 + (1 - 5) - 8


def test_injury_base_and_survivable_miss():
    fight = bout({"injury_base": 5, "survivable_miss": 1}, bob=FRAIL)
    fight.do("Ann attack Bob")
    fight.do("Bob pass injury=6")  # Against 5 + 1 - 4.
    assert (fight["Bob"].death_points, fight["Bob"].out) == (3, "dead")


def test_the_card_and_the_log_go_by_the_figures():
    fight = bout({"q_per_pr": 2, "attack_per_q": 2, "dp_per_newoen": 2})
    fight.do('Ann attack Bob power "Flight" pr 2')
    card = SYSTEM.status(Ask(fight.encounter), fight["Ann"])
    assert "2 Q on Attack (+4), 4 on Power" in fight.said
    assert "Flight at PR 2" in card.conditions
    assert card.tracks[1] == ("Mind DP", 30, 30)


def bounds(end):
    notes = {name: field.metadata for name, field in Figures.model_fields.items()}
    return {name: getattr(n, end) for name in notes for n in notes[name] if hasattr(n, end)}


@pytest.mark.parametrize("name", Figures.model_fields)
def test_play_and_odds_run_at_both_bounds_of_a_figure(name):
    frail = {"mental_vp": 0, "newoen": 1, "endurance": 4}
    for end, q_uses in (("ge", "core"), ("le", "page")):
        encounter = tables({name: bounds(end)[name]}, frail, frail, q_uses=q_uses)
        odds = api.odds(encounter, simulate=10, seed=1)
        assert sum(odds.win.values()) + odds.draw == pytest.approx(1)
        fight = api.Fight.start(api.load(encounter), seed=1, auto="all")
        assert fight.position.decided


def test_a_fight_from_before_the_figures_keeps_its_performance_time(tmp_path):
    fight = stored(copied_store("format-1", tmp_path), "supermen")
    assert {each.sheet.performance_time for each in fight.position.fighters} == {12}
    assert fight.encounter.changed_figures() == {}
