"""Powers in the odds, against chances worked by hand.

With one life each, the first to hit wins. If the first hits with chance p and the second with q,
the first wins with chance p / (p + q - pq).
"""

import pytest

from mindfray import api
from mindfray.fight.tactics import Turn
from mindfray.odds.batch import step_tables
from mindfray.odds.solve import simulate
from mindfray.referee.position import Position
from mindfray.systems import system_ids
from tests.contract.kit import powers_of_every_kind, small
from tests.powers.duel import duel, having, played


def first_wins(p, q):
    return p / (p + q - p * q)


def chance(encounter, **how):
    return api.odds(encounter, **how).win["A"]


def one_life(*house_rules, ann=(), bo=(), **traits):
    return duel(*house_rules, Ann=having(*ann, life=1, **traits), Bo=having(*bo, life=1))


ONCE = {"name": "Once", "uses": 1}
CASES = {
    "always": (one_life(ann=[{"name": "Focus", "add": {"aim": 1}}]), first_wins(4 / 6, 3 / 6)),
    "house rule": (
        one_life({"name": "Walls", "who": "Bo", "add": {"guard": 2}}),
        first_wins(1 / 6, 3 / 6),
    ),
    "attack": (
        one_life(ann=[{**ONCE, "use": "attack", "add": {"aim": 2}}]),
        5 / 6 + 1 / 6 * 3 / 6 * first_wins(1 / 2, 1 / 2),
    ),
    "negation": (
        one_life(bo=[{**ONCE, "use": "defend", "negates": True}]),
        3 / 6 * first_wins(1 / 2, 1 / 2),
    ),
    "paid twice": (
        one_life(bo=[{"name": "Wall", "use": "defend", "negates": True, "cost": {"mana": 3}}]),
        (3 / 6) ** 2 * first_wins(1 / 2, 1 / 2),
    ),
    "drain": (
        one_life(ann=[{**ONCE, "use": "action", "on": "target", "drain": {"life": 1}}]),
        1,
    ),
    "plain never spends": (
        one_life(ann=[{**ONCE, "use": "attack", "add": {"aim": 2}}], tactic="plain"),
        first_wins(1 / 2, 1 / 2),
    ),
    "a harmful power is left alone": (
        one_life(ann=[{**ONCE, "use": "attack", "add": {"aim": -2}}]),
        first_wins(1 / 2, 1 / 2),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_exact_odds(case):
    encounter, expected = CASES[case]
    assert chance(encounter, exact=True) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", CASES)
def test_simulated_odds(case):
    encounter, expected = CASES[case]
    found = chance(encounter, simulate=20_000, seed=1)
    assert found == pytest.approx(expected, abs=0.012)


def test_previews_count_the_power_and_the_ward():
    keen = {"name": "Keen", "use": "attack", "cost": {"mana": 1}, "add": {"aim": 2, "damage": 1}}
    brace = {"name": "Brace", "use": "defend", "add": {"guard": 1}}
    previews = {
        each.command: each for each in api.preview(played(Ann=having(keen), Bo=having(brace)))
    }
    assert previews["Ann jab Bo"].hit == pytest.approx(2 / 6)
    assert previews["Ann jab Bo using Keen"].mean == pytest.approx(2 * 4 / 6)
    assert previews["Ann jab Bo"].notes == ["if Bo uses Brace"]


@pytest.mark.parametrize("wall", [{"cost": {"mana": 99}}, {"verbs": ["kick"]}])
def test_a_preview_names_no_ward_that_would_not_meet_it(wall):
    bo = having({"name": "Wall", "use": "defend", "negates": True, **wall})
    notes = {each.command: each.notes for each in api.preview(played(Ann={}, Bo=bo))}
    assert notes["Ann jab Bo"] == []


MEND = {"name": "Mend", "use": "action", "on": "ally", "cost": {"mana": 2}, "restore": {"life": 2}}
SAP = {"name": "Sap", "use": "attack", "cost": {"mana": 1}, "drain": {"mana": 5}}
RAGE = {"name": "Rage", "use": "action", "add": {"aim": 3}, "lasts": "scene", "cost": {"mana": 1}}


@pytest.mark.parametrize(
    ("power", "setting", "line"),
    [
        (MEND, "set Ava life 1", "Ann aid Ava using Mend"),
        (MEND, "set Ann life 1", "Ann invoke using Mend"),
        (MEND, "set Bo life 1", "Ann jab Bo"),
        (SAP, "set Bo mana 6", "Ann jab Bo using Sap"),
        (SAP, "set Bo mana 0", "Ann jab Bo"),
        (RAGE, "set Bo life 4", "Ann invoke using Rage"),
        (
            {**RAGE, "use": "attack", "lasts": "instant", "cost": {"life": 2}},
            "set Bo life 4",
            "Ann jab Bo",
        ),
        ({**RAGE, "use": "attack", "verbs": ["kick"]}, "set Bo life 4", "Ann kick Bo using Rage"),
    ],
)
def test_smart_uses_a_power_where_it_pays(power, setting, line):
    fight = played(Ann=having(power), Al={}, Ava={}, Bo={})
    fight.do(setting)
    assert Turn(fight.encounter, fight.position, 0).moves[0] == line


def test_smart_does_not_renew_what_is_in_effect():
    fight = played(Ann=having(RAGE), Bo={})
    fight.do("invoke Rage")
    fight.do("await")
    assert Turn(fight.encounter, fight.position, 0).moves[0] == "Ann jab Bo"


@pytest.mark.parametrize("system", system_ids())
def test_kept_tables_and_precedents_change_no_fight(system, monkeypatch):
    """Workers fill tables of their own, so this is why `--jobs` makes no difference."""
    monkeypatch.setattr(simulate, "BLOCK", 40)
    encounter = api.load(
        small(system, tactic="smart"), {"all.powers": powers_of_every_kind(system)}
    )
    simulation = simulate.Simulation(encounter, Position.before(encounter), 120, seed=3)
    monkeypatch.setattr(step_tables, "_SMALL", 0)
    kept = simulation.run()
    monkeypatch.setattr(step_tables, "_SMALL", 10**9)
    fresh = simulation.tally(simulation.block).simulated(encounter, simulation.position, 3)
    assert kept == fresh


@pytest.mark.parametrize(
    ("system", "keys"),
    [
        ("guild", {"use": "action", "uses": 3, "restore": {"endurance": 3}}),
        ("supermen", {"use": "action", "lasts": "turn", "negates": True}),
        ("vers", {"use": "defend", "cost": {"focus": 1}, "negates": True}),
    ],
)
def test_a_poor_bargain_does_not_tempt_smart_into_losing(system, keys):
    bare = api.load(f"{system}-duel")
    side = bare.sides[0]
    tempted = api.load(bare, {f"{side}.powers": [{"name": "Bargain", **keys}]})
    before, after = (api.odds(each, simulate=2_000).win[side] for each in (bare, tempted))
    assert after > before - 0.04


def test_an_action_that_is_part_of_a_turn_is_followed_by_the_rest():
    rage = {"name": "Rage", "use": "action", "add": {"net_damage": 6}, "lasts": "scene"}
    fight = api.Fight.start(api.load("guild-duel", {"all.powers": [rage]}), seed=0)
    seat = fight.position.seat(fight.view().order[0])
    assert " invoke using Rage + attack " in Turn(fight.encounter, fight.position, seat).moves[0]
