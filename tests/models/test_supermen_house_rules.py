"""Men & Supermen with changed figures, house rules and always-on powers, against the model."""

from random import Random

import pytest

from mindfray import api
from tests.models import casts, supermen
from tests.models.test_against_models import chances

DUELS = [seed for seed in range(13) if not casts.has_three(seed)]
FIGURES = {
    "dp_per_newoen": (0, 2),
    "newoen_per_vp": (1, 2, 7),
    "constitution_per_vp": (1, 4, 5),
    "learning_multiple": (1, 3),
    "agility_per_pool": (11, 20),
    "owner_pool": (0, 3),
    "controller_pool": (0, 2),
    "mass_divisor": (3, 16),
    "charisma_per_damage": (2, 5),
    "base_temper_row": (1, 2),
    "temper_newoen": (19, 22),
    "temper_charisma": (17, 25),
    "charisma_per_row": (7, 20),
    "roll_ep": (0, 2),
    "damage_ep": (0, 1, 5),
    "tired_penalty": (0, 1, 4),
    "attack_per_q": (2, 3),
    "damage_per_q": (0, 2),
    "q_to_defend": (1, 3),
}


def with_figures(seed):
    tables = casts.encounter("supermen", seed)
    tables["rulings"].pop("skin_temper", None)  # The model's chart has only eight rows.
    return tables | {"figures": casts.some(Random(seed), **FIGURES)}


@pytest.mark.parametrize("seed", DUELS)
def test_exact_odds_with_changed_figures(seed):
    tables = with_figures(seed)
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(supermen.odds(tables)), abs=1e-9)


def test_sheets_with_changed_figures():
    for seed in range(40):
        tables = with_figures(seed)
        for fighter in tables["fighter"]:
            del fighter["mental_vp"], fighter["mind_dp"]
        shown = api.sheet(tables)["fighters"]
        for fighter, modelled in zip(shown, supermen.derived(tables), strict=True):
            assert {key: fighter["derived"][key] for key in modelled} == modelled


TOTALS = (
    "attack",
    "defense",
    "mental_damage",
    "damage_felt",
    "skin_temper_row",
    "q",
    "combat_pool",
)


@pytest.mark.parametrize("seed", DUELS[:8])
def test_exact_odds_with_powers_and_house_rules(seed):
    tables, random = with_figures(seed), Random(seed)

    def adding(name, **keys):
        add = {total: random.choice((-1, 1, 2)) for total in random.sample(TOTALS, 3)}
        return {"name": name, "add": add, **keys}

    for fighter in tables["fighter"]:
        fighter["powers"] = [adding("Gift"), adding("Curse", on="target")]
    tables["house_rule"] = [adding("Custom", who=random.choice(("all", "a", "Birch")))]
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(supermen.odds(tables)), abs=1e-9)
