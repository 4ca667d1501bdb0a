import pytest

from mindfray import api
from mindfray.core.errors import BadInput
from mindfray.files.shapes import shapes
from mindfray.systems import system_ids
from mindfray.web.pages.lab_form import Dials, LabForm
from tests.odds.test_house_rules import HOME, SUDDEN_DEATH

every_system = pytest.mark.parametrize("system", system_ids())


def dials_for(tool, encounter):
    return Dials(encounter, LabForm(tool=tool))


@pytest.mark.parametrize(("players", "foe"), [("a", "Bram"), ("b", "Ara")])
def test_balance_starts_on_a_foe_wherever_it_sits(players, foe):
    cast = [{"name": "Ara", "side": "a"}, {"name": "Bram", "side": "b"}]
    encounter = api.load({"system": "guild", "players": players, "fighter": cast})
    assert dials_for("balance", encounter).chosen[0].owner == foe


def test_a_blank_target_is_not_nought():
    with pytest.raises(BadInput, match="Say what chance"):
        LabForm(target=None).chance()


@every_system
def test_a_second_axis_is_something_else(system):
    dials = dials_for("sweep", api.load(f"{system}-duel"))
    dials.add()
    assert len(dials.axes()) == 2


@every_system
def test_a_blank_sweep_tries_every_choice_or_asks_for_values(system):
    encounter = api.load(f"{system}-duel")
    dials = dials_for("sweep", encounter)
    (dial,) = dials.chosen
    for owner in (dial.owner, "rulings"):
        for trait in dials.traits(owner):
            dials.turn(dial, owner, trait)
            dial.text = ""
            if choices := dials.choices(dial):
                assert len(dials.axes()[dial.key]) == len(choices)
            else:
                with pytest.raises(BadInput, match=r"as in 1\.\.5"):
                    dials.axes()


@every_system
def test_compare_lists_a_rulings_values_and_starts_on_another(system):
    encounter = api.load(f"{system}-duel")
    dials = dials_for("compare", encounter)
    (dial,) = dials.chosen
    for ruling in dials.traits("rulings"):
        dials.turn(dial, "rulings", ruling)
        if dials.is_pick(dial):
            assert dials.changed_encounter().rulings != encounter.rulings
        else:
            shape = shapes(encounter.system.rulings)[ruling]
            assert shape.number or shape.items


def test_figures_house_rules_and_powers_can_be_dialled():
    stab = {"name": "St. Elmo's Stab", "use": "attack", "cost": {"mana": 1}}
    encounter = api.load(SUDDEN_DEATH | {"house_rule": [HOME]}, {"Bram.powers": [stab]})
    dials = dials_for("sweep", encounter)
    (dial,) = dials.chosen
    for owner, trait, values in [
        ("figures", "reach", [1, 2, 3]),
        ("house_rule.Home ground", "aim", [-1, 0, 1, 2, 3]),
        ("house_rule.party", "guard", [-2, -1, 0, 1, 2]),
        ("foes", "powers.St. Elmo's Stab.cost.mana", [0, 1, 2, 3]),
    ]:
        assert owner in dials.owners()
        dials.turn(dial, owner, trait)
        assert dials.axes() == {f"{owner}.{trait}": values}
    assert dials.label(dial.trait) == "St. Elmo's Stab: cost mana"


def test_a_damaged_form_is_refused():
    with pytest.raises(BadInput, match="damaged"):
        LabForm.unpack(LabForm(tool="sweep", side="foes").pack()[:-12])
