"""Advice on a choice that an action is waiting for."""

from dataclasses import replace
from typing import Annotated, NamedTuple

import pytest
from pytest import approx

from mindfray import api
from mindfray.core import Choice, Option, Ticks, step
from mindfray.odds.solve import budget
from tests.odds import toy as toys
from tests.odds.toy import JAB, toy


class Ducking(NamedTuple):
    duck: Annotated[bool, Option("Take 1, and no more")] = False


DUCK = Choice("defend", "Duck?", Ducking(), lambda *_: [Ducking(), Ducking(duck=True)])


@step
def duck(ask, target, damage, answer):
    """Ducking always costs 1 life, and the blow misses."""
    return toys.suffer(ask, target, 1 if answer.duck else damage)


def attack(ask, attacker, target, move):
    answer = DUCK(ask, target, None)
    return attacker, toys.land(ask, duck(ask, target, toys.strike(ask, attacker, move), answer))


DUCKING = replace(toys.system(toys.IN_TURN.clock, attack), choices=[DUCK], menu=lambda *_: [(JAB,)])


def swung_at(line, life):
    """a's swing deals 2 a third of the time. If b is left standing, b's jab wins."""
    fight = api.Fight.start(toy(DUCKING, a={"swing": 2}, b={"jab": 6, "life": life}), seed=0)
    fight.do("dice typed")
    fight.do(line)
    return fight


def wins(advice):
    return {move.command: move.win for move in advice.moves}


def test_each_answer_is_weighed_with_a_reason():
    advice = api.advise(swung_at("a swing b", life=2))
    assert (advice.fighter, advice.question, advice.before_action) == ("b", "b: Duck?", False)
    assert wins(advice) == approx({"duck": 1, "none": 2 / 3})
    assert advice.moves[1].behind == approx(1 / 3)
    dropped = advice.moves[0].reason.removeprefix("b drops 0% of the time, against ")
    assert int(dropped.removesuffix("% with the next best")) == approx(33, abs=4)


@pytest.mark.parametrize("states", [1, 1_000])
def test_the_dice_so_far_stand_and_the_rest_of_the_action_follows(states, monkeypatch):
    monkeypatch.setattr(budget, "GAME", replace(budget.GAME, states=states))
    fight = swung_at("a swing b + swing b + swing b", life=5)
    fight.do("none")
    fight.do("[1]")
    # b has 3 left. Ducking leaves 2, which one swing takes. Standing needs both to land.
    advice = api.advise(fight, seconds=0.01, seed=states)
    assert advice.method == ("exact" if states > 1 else "simulated")
    for move in advice.moves:
        chance = {"none": 1 - 1 / 9, "duck": 1 - 1 / 3}[move.command]
        assert move.win == approx(chance, abs=2 * move.margin + 1e-9)
    assert advice.clear_best.command == "none"


def test_what_the_gm_sets_while_it_waits_counts():
    fight = swung_at("a swing b + swing b", life=6)
    fight.do("none")
    fight.do("[1]")
    assert wins(api.advise(fight)) == approx({"none": 1, "duck": 1})
    fight.do("set b life=2")
    assert wins(api.advise(fight)) == approx({"none": 2 / 3, "duck": 1})


def test_naming_the_attacker_gives_their_moves_from_before_the_action():
    advice = api.advise(swung_at("a swing b", life=2), "a")
    assert (advice.fighter, advice.question, advice.before_action) == ("a", "", True)


@step
def wind_up(ask, attacker):
    return attacker.but(harm=1)


@step
def spend(ask, attacker):
    return attacker.but(harm=0, out="spent")


def arrive(ask, attacker, target):
    attacker, target = attack(ask, attacker, target, toys.SWING)
    return spend(ask, attacker), target


ARRIVING = replace(
    toys.system(
        Ticks(
            join=lambda ask, fighter: 0,
            first_tick=lambda ask, best, own: 0,
            deliver=arrive,
            aimed_at=lambda ask, fighter: "b" if fighter.harm else "",
        ),
        lambda ask, attacker, target, move: (wind_up(ask, attacker), target),
    ),
    choices=[DUCK],
)
"""A swing arrives at b on the next tick, and is the last thing that its maker does."""


def test_a_choice_is_weighed_as_an_attack_arrives_and_the_others_then_arrive():
    swingers = {name: {"swing": 2} for name in ("a1", "a2", "a3")}
    fight = api.Fight.start(toy(ARRIVING, **swingers, b={"life": 5}), seed=0)
    for line in ("dice typed", *(f"{name} swing b" for name in swingers), "b wait", "none", "[1]"):
        fight.do(line)
    assert wins(api.advise(fight)) == approx({"none": 1 - 1 / 9, "duck": 1 - 1 / 3})
