"""Play reads faces, and the odds list chances. For every roll, the two must agree."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

from pytest import approx

from mindfray import api
from mindfray.core import Dice
from mindfray.referee import autopilot
from mindfray.referee.position import Position
from mindfray.systems import system_ids
from tests.contract.kit import small, under_every_ruling

MOST_DICE = 4
"""Larger pools are cut to this many, as each die multiplies the ways that they can fall."""


class Collector(autopilot.Roller):
    def __init__(self, encounter):
        super().__init__(encounter, Random(0))
        self.dice = set()

    def roll(self, purpose, dice, by=None):
        self.dice.add(replace(dice, count=min(dice.count, MOST_DICE)))
        return super().roll(purpose, dice, by)


def rolled_in(encounter):
    collector = Collector(encounter)
    for _ in range(2):
        autopilot.play_out(collector, Position.before(encounter))
    return collector.dice


def falls(dice, faces=()):
    """Every way that the dice can fall."""
    if len(faces) == dice.wanted(faces):
        yield faces
        return
    for face in range(1, dice.sides + 1):
        yield from falls(dice, (*faces, face))


@cache
def by_faces(dice):
    chances = Counter()
    for faces in falls(dice):
        chances[dice.read(faces)] += dice.sides ** -len(faces)
    return dict(chances)


def assert_chances_are_those_of_the_faces(rolls):
    assert rolls
    for dice in rolls:
        assert dict(dice.chances()) == approx(by_faces(dice), abs=1e-12), repr(dice)


@under_every_ruling
def test_each_rolls_chances_are_those_of_its_faces(system, rulings):
    assert_chances_are_those_of_the_faces(rolled_in(small(system, rulings, "smart")))


def test_the_examples_roll_every_kind_of_dice_and_agree_too():
    rolls = {dice for system in system_ids() for dice in rolled_in(api.load(f"{system}-party"))}
    assert_chances_are_those_of_the_faces(rolls)
    assert {type(dice) for dice in rolls} == set(our_kinds_of(Dice))


def our_kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("mindfray."):
            yield kind
            yield from our_kinds_of(kind)
