"""Powers and house rules that won't do."""

import pytest

from mindfray import api
from mindfray.core import limits
from mindfray.referee.encounter import Encounter
from tests.odds.toy import IN_TURN
from tests.powers.duel import DUEL, duel, having

ACTION = {"use": "action"}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"add": {"gaurd": 1}}, "no total called 'gaurd'. It has aim, damage, speed and guard"),
        ({**ACTION, "cost": {"motes": 1}}, "no resource called 'motes'. It has life and mana"),
        ({**ACTION, "cost": {"mana": -1}}, "cost.mana should be greater than or equal to 0"),
        ({"verbs": ["await"]}, "no attack called 'await'. It has jab and kick"),
        ({"use": "passive"}, "'always', 'attack', 'defend' or 'action'"),
        ({**ACTION, "lasts": 0}, "instant, turn, scene, or from 1 to 100 turns"),
        ({"cost": {"mana": 1}}, "always on can only add"),
        ({"use": "attack", "on": "ally"}, "only an action can be on an ally"),
        ({"use": "attack", "negates": True}, "can negate"),
        ({**ACTION, "add": {"aim": 1}}, "must last"),
        ({**ACTION, "drain": {"mana": 1}}, "needs on = target"),
        ({"use": "attack", "add": {"guard": -1}}, "guard is a defender's.*on = target"),
        ({"use": "defend", "on": "target", "add": {"guard": 1}}, "on = self"),
        ({"scales": True}, "needs a rank"),
        ({"add": {"aim": 1, "AIM": 2}}, "names one thing twice"),
    ],
)
def test_a_fault_names_the_power_and_what_is_allowed(keys, cause):
    with pytest.raises(api.BadInput, match=f"fighter Ann, power Gift: .*{cause}"):
        duel(Ann=having({"name": "Gift", **keys}), Bo={})


def trade(name, cost, restore, **keys):
    return {"name": name, **ACTION, "cost": cost, "restore": restore, **keys}


@pytest.mark.parametrize(
    "powers",
    [
        [trade("One", {}, {"life": 1})],
        [trade("One", {"mana": 1}, {"mana": 1, "life": 1})],
        [trade("One", {"mana": 1}, {"life": 2}), trade("Two", {"life": 1}, {"mana": 2})],
    ],
)
def test_a_free_loop_is_refused_until_it_has_a_limit(powers):
    with pytest.raises(api.BadInput, match=r"One.* could restore for ever at no cost"):
        duel(Ann=having(*powers), Bo={})
    limited = duel(Ann=having({**powers[0], "uses": 2}, *powers[1:]), Bo={})
    assert len(limited.sheets[0].powers) == len(powers)


def test_names_are_distinct_and_powers_are_limited():
    with pytest.raises(api.BadInput, match="two powers have this name"):
        duel(Ann=having({"name": "Gift"}, {"name": "gift"}), Bo={})
    many = [{"name": f"Gift {number}"} for number in range(limits.POWERS + 1)]
    with pytest.raises(api.BadInput, match="powers can hold 100 at most"):
        duel(Ann=having(*many), Bo={})


def test_a_house_rule_is_for_somebody():
    with pytest.raises(api.BadInput, match="who should be all, A, B, Ann or Bo, not 'Cy'"):
        duel({"name": "Luck", "who": "Cy", "add": {"aim": 1}}, Ann={}, Bo={})


def test_a_system_that_declares_no_powers_says_so():
    cast = [{"name": "Ann", "side": "A", **having({"name": "Gift"})}, {"name": "Bo", "side": "B"}]
    with pytest.raises(api.BadInput, match="does not declare its Powers"):
        Encounter.read(IN_TURN, {"system": "toy", "fighter": cast})


def test_they_survive_being_written_out_and_being_saved():
    gift = trade("Gift", {"mana": 1}, {"life": 1}, add={"aim": 1}, lasts=2)
    encounter = duel({"name": "Luck", "add": {"aim": 1}}, Ann=having(gift), Bo={})
    written = [each.model_fields_set for each in encounter.sheets]
    assert Encounter.read(DUEL, encounter.to_data()) == encounter
    assert Encounter.from_saved(DUEL, encounter.to_saved(), written) == encounter
