"""Our odds and figures for `plain` fighters, against models that share no code with us."""

import json
import tomllib
from random import Random

import pytest

from mindfray import api
from tests.kit import ENCOUNTERS
from tests.models import casts, dream, guild, mindscape, supermen, vers

MODELS = {
    "mindscape": mindscape,
    "dream": dream,
    "supermen": supermen,
    "vers": vers,
    "guild": guild,
}
EXPECTED = json.loads((ENCOUNTERS / "expected.json").read_text("utf-8"))
FIGHTS = 5000


def chances(odds):
    return {**odds["win"], "draw": odds["draw"], "stalemate": odds.get("stalemate", 0)}


@pytest.mark.parametrize(
    "name", [*(f"{system}-duel" for system in MODELS), "dream-party", "guild-party"]
)
def test_the_models_give_the_reference_odds(name):
    tables = tomllib.loads((ENCOUNTERS / f"{name}.toml").read_text("utf-8"))
    modelled = MODELS[tables["system"]].odds(tables)
    assert chances(modelled) == pytest.approx(chances(EXPECTED[f"{name}.toml"]), abs=1e-9)


@pytest.mark.parametrize(
    ("system", "seed"),
    [(system, seed) for system in MODELS if system != "supermen" for seed in range(24)]
    + [("supermen", seed) for seed in range(24) if not casts.has_three(seed)],
)
def test_exact_odds(system, seed):
    tables = casts.encounter(system, seed)
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(MODELS[system].odds(tables)), abs=1e-9)


@pytest.mark.parametrize("seed", [3, 7, 11])
def test_three_supermen_simulated(seed):
    tables = casts.encounter("supermen", seed)
    found = api.odds(tables, simulate=FIGHTS).to_json()
    assert chances(found) == pytest.approx(chances(supermen.odds(tables)), abs=2 / FIGHTS**0.5)


@pytest.mark.parametrize("system", MODELS)
def test_derived_figures(system):
    for seed in range(100):
        tables = casts.encounter(system, seed)
        if system == "supermen":
            names = [{"name": each["name"], "side": each["side"]} for each in tables["fighter"]]
            tables["fighter"] = [each | casts.superman(Random(f"{each} {seed}")) for each in names]
        shown = api.sheet(tables)["fighters"]
        for fighter, modelled in zip(shown, MODELS[system].derived(tables), strict=True):
            ours = {key: fighter["derived"][key] for key in modelled}
            assert modelled and ours == pytest.approx(modelled), tables
