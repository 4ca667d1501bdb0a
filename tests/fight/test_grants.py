"""What a player may give themselves, and what waits for the GM."""

import pytest

from mindfray import api

MOMO = {"name": "Momo", "side": "party", "willpower": 6, "motes": 20, "charm_dice": 2}
GLOAM = {"name": "Gloam", "side": "foes", "willpower": 10}


def dream(first="Momo", **momo):
    encounter = api.load({"system": "dream", "fighter": [MOMO | momo, GLOAM]})
    fight = api.Fight.start(encounter, seed=1)
    fight.do(f"order {first}")
    return fight


def mindscape(first="Momo"):
    momo = {key: value for key, value in MOMO.items() if key != "charm_dice"}
    encounter = api.load({"system": "mindscape", "fighter": [momo, GLOAM]})
    return api.Fight.start(encounter, seed=1, typed=["all"], rolls=f"{first}.join=4 join=0")


def asked_of_the_gm(fight):
    question = fight.question
    return question.purpose if question and question.answerer is None else None


def motes(fight):
    return fight.position.fighters[0].motes


@pytest.mark.parametrize(
    ("start", "line", "wanted"),
    [
        (mindscape, "direct Gloam minimum 5 cost 0", "minimum"),
        (mindscape, "direct Gloam minimum 5 cost 1", "minimum"),
        (dream, "attack Gloam charm 6 cost 1", "charm"),
        (dream, "attack Gloam charm 3", "charm"),
        (dream, "attack Gloam charm 2 cost 1", "charm"),
        (dream, "attack Gloam charm 2 cost 0", "charm"),
        (dream, "attack Gloam charm 2 combo", "charm"),
        (dream, "attack Gloam charm 2 cost ?", "cost"),
        (dream, "wield daiklave", "weapon"),
    ],
)
def test_what_is_not_on_the_sheet_is_one_question_to_the_gm(start, line, wanted):
    fight = start()
    fight.do(line, player="Momo")
    assert asked_of_the_gm(fight) == wanted
    fight.do("1" if "?" in line else "")
    assert asked_of_the_gm(fight) is None


@pytest.mark.parametrize(
    ("start", "attack", "answer", "wanted"),
    [
        (mindscape, "Gloam direct Momo defend ?", "minimum 5 cost 1", "minimum"),
        (dream, "Gloam attack Momo defend ?", "dodge charm 2", "charm"),
    ],
)
def test_a_charm_on_a_defence_is_the_gms_too(start, attack, answer, wanted):
    fight = start(first="Gloam")
    fight.do(attack)
    fight.do(answer, player="Momo")
    assert asked_of_the_gm(fight) == wanted
    fight.do("")
    assert asked_of_the_gm(fight) is None


@pytest.mark.parametrize("line", ["attack Gloam charm 2", "wield spear", "wield daiklave"])
def test_what_the_sheet_allows_needs_no_gm(line):
    fight = dream(weapon="daiklave")
    fight.do(line, player="Momo")
    assert asked_of_the_gm(fight) is None


@pytest.mark.parametrize(("ruling", "left"), [("", 19), ("0", 20)])
def test_a_charm_is_paid_for_only_if_it_is_granted(ruling, left):
    fight = dream()
    fight.do("attack Gloam charm 6 cost 1", player="Momo")
    fight.do(ruling)
    assert motes(fight) == left
    fight.do("amend modifier 1")
    assert motes(fight) == left


def test_a_damage_type_is_the_gms_since_it_can_double_the_damage():
    cast = [{"name": "Ara", "side": "party"}, {"name": "Troll", "side": "foes"}]
    fight = api.Fight.start(api.load({"system": "guild", "fighter": cast}), seed=1)
    fight.do("order Ara")
    fight.do("attack Troll type burning", player="Ara")
    assert asked_of_the_gm(fight) == "type"


@pytest.mark.parametrize(("cost", "left"), [("", 14), ("cost 0", 20), ("cost 2", 18)])
def test_a_charm_in_a_dream_costs_what_is_typed_or_else_a_mote_a_die(cost, left):
    fight = dream()
    fight.do(f"Momo attack Gloam charm 6 {cost}")
    assert motes(fight) == left
