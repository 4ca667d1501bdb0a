"""Starter files, for our systems and for one that we have never seen."""

import re
import tomllib
from dataclasses import replace
from typing import Literal

import pytest
from pydantic import Field

from mindfray import core
from mindfray.files import load_encounter, parse_encounter, starter
from mindfray.referee.encounter import Encounter
from mindfray.systems import find_system, system_ids

COMMENTED_KEY = re.compile(r"(?m)^# (?=\w+ = )")
COMMENTED_BLOCK = re.compile(r"(?m)^# \[\[.*\n(?:# .*\n)+")


@pytest.mark.parametrize("system", system_ids())
def test_a_starter_runs_as_it_is_with_the_cast_of_the_duel(system):
    encounter = parse_encounter(starter(find_system(system)).encode(), "new.toml")
    duel = load_encounter(f"{system}-duel")
    assert (encounter.sheets, encounter.scene) == (duel.sheets, duel.scene)


@pytest.mark.parametrize("system", system_ids())
def test_every_key_is_shown_and_can_be_uncommented(system):
    system = find_system(system)
    text = COMMENTED_BLOCK.sub("", starter(system))
    tables = tomllib.loads(COMMENTED_KEY.sub("", text))
    assert {*tables["fighter"][0], "powers"} == system.sheet.model_fields.keys()
    assert tables.get("figures", {}).keys() == system.figures.model_fields.keys()
    assert tables.get("rulings", {}).keys() == system.rulings.model_fields.keys()
    assert tables.get("scene", {}).keys() == system.scene.model_fields.keys()
    for mark in COMMENTED_KEY.finditer(text):
        assert parse_encounter(
            (text[: mark.start()] + text[mark.end() :]).encode(), "new.toml"
        ).sheets


@pytest.mark.parametrize("system", system_ids())
def test_the_examples_of_a_power_and_a_house_rule_can_be_uncommented(system):
    system = find_system(system)
    text = COMMENTED_BLOCK.sub(lambda block: re.sub("(?m)^# ", "", block[0]), starter(system))
    encounter = parse_encounter(text.encode(), "new.toml")
    assert [rule.name for rule in encounter.house_rules] == ["Home ground"]
    assert len(encounter.sheets[0].powers) == bool(system.powers)


def test_a_third_partys_system_needs_only_its_declarations():
    guild = find_system("guild")

    class Sheet(guild.sheet):
        nerve: int = Field(
            examples=[12], description="Spent\non dares", json_schema_extra={"group": "Heart"}
        )
        luck: int = Field(ge=10)
        creed: Literal["sun", "moon"]
        charm: int = Field(0, examples=[2])

    class Rulings(guild.rulings):
        dares: bool = core.switch(True, page="It is silent.", ours="true: dares bind.")

    system = replace(guild, id="nerve", sheet=Sheet, rulings=Rulings)
    text = starter(system)
    hero, rival = Encounter.read(system, tomllib.loads(text)).sheets
    assert (hero.nerve, hero.luck, hero.creed, rival.charm) == (12, 10, "sun", 2)
    assert re.search(r"# Heart\nnerve = 12 +# Spent on dares\n", text)
    assert "It is silent.\n# true: dares bind.\n# dares = true\n" in text
