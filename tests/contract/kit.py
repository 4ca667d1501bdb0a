"""The cases of the contract, which every system must keep under every value of every switch."""

import pytest

from mindfray import api
from mindfray.core import Role
from mindfray.odds.lab.knobs import knob
from mindfray.systems import find_system, system_ids
from tests.kit import reference

SMALL = {  # Changes to each reference duel that leave it a few hundred positions.
    "mindscape": {"all.willpower": 2, "all.integrity": 0, "all.essence": 2},
    "dream": {"all.willpower": 4},
    "supermen": {
        "all.mental_vp": 3,
        "all.mind_dp": 6,
        "all.endurance": 8,
        "Usurper.skin_temper_row": 2,
    },
    "vers": {"all.conditions": ["distracted", "distracted", "flustered", "flustered"]},
    "guild": {"all.endurance": 6, "Rook.speed": 9, "Shade.speed": 0},
}


def small(system, rulings=None, tactic="plain"):
    return api.load(reference(f"{system}-duel", rulings, tactic=tactic), SMALL[system])


def powers_of_every_kind(system):
    """Written from the system's declarations alone, so they need not be any good."""
    rules = find_system(system).powers
    attack = {each.key: 1 for each in rules.totals if each.whose is Role.ACTOR}
    defence = {each.key: 1 for each in rules.totals if each.whose is Role.TARGET}
    aim, guard = (dict([next(iter(each.items()))]) for each in (attack, defence))
    first, *_, last = [{each.key: 1} for each in (*rules.resources, rules.resources[-1])]
    kinds = {
        "Steady": {"add": guard},
        "Looming": {"on": "target", "add": dict.fromkeys(guard, -1)},
        "Keen": {"use": "attack", "cost": last, "add": aim},
        "Rising": {"use": "attack", "add": attack, "lasts": "turn", "uses": 1, "restore": first},
        "Sapping": {
            "use": "attack",
            "on": "target",
            "add": dict.fromkeys(aim, -1),
            "lasts": 1,
            "drain": first,
            "uses": 2,
        },
        "Braced": {"use": "defend", "add": defence, "negates": True, "lasts": "turn", "uses": 1},
        "Thorned": {
            "use": "defend",
            "on": "target",
            "add": dict.fromkeys(aim, -1),
            "lasts": 1,
            "drain": last,
            "uses": 1,
        },
        "Absent": {"use": "defend", "negates": True, "uses": 1},
        "Roused": {"use": "action", "add": aim, "lasts": "scene", "cost": first},
        "Cursing": {
            "use": "action",
            "on": "target",
            "add": dict.fromkeys(guard, -1),
            "lasts": 2,
            "drain": first,
            "uses": 1,
        },
        "Mending": {
            "use": "action",
            "on": "ally",
            "restore": first | last,
            "negates": True,
            "lasts": "turn",
            "uses": 1,
        },
    }
    return [{"name": name, **keys} for name, keys in kinds.items()]


def _every_ruling():
    for system in system_ids():
        yield pytest.param(system, {}, id=system)
        duel = small(system)
        for name, field in find_system(system).rulings.model_fields.items():
            for value in field.examples or knob(duel, f"rulings.{name}").every_value(duel):
                if value != field.default:
                    yield pytest.param(system, {name: value}, id=f"{system}-{name}={value}")


in_every_system = pytest.mark.parametrize("system", system_ids())
under_every_ruling = pytest.mark.parametrize(("system", "rulings"), list(_every_ruling()))
