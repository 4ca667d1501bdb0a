"""3d6 under a target number (TN), and its Degrees of Success."""

from collections.abc import Mapping
from typing import NamedTuple

from mindfray.core import Role, Sum
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import USUAL_ATTRIBUTE
from mindfray.systems.vers.state import Fighter

DICE = Sum(3, 6)  # [core]


class Check(NamedTuple):
    succeeded: bool
    degrees: int = 0
    """Of success, so none for a failure."""


FAILED = Check(succeeded=False)


def target_number(ask: Ask, name: str, terms: Mapping[str, int], of: Role | None = None) -> int:
    """[ruling] Every TN starts from the same base, which is 10 unless it is switched."""
    return ask.total(name, {"": ask.rulings.base_target, **terms}, of=of)


def check(tn: int, rolled: int) -> Check:
    """[core] Low is good, and the gap gives the degrees.

    [ruling] The TN itself succeeds, and no roll succeeds or fails automatically.
    """
    return Check(succeeded=True, degrees=tn - rolled) if rolled <= tn else FAILED


def roll(
    ask: Ask, purpose: str, name: str, terms: Mapping[str, int], by: Role | None = None
) -> Check:
    """[ruling] A bare attribute or Discipline is rolled with no penalty for being untrained."""
    tn = target_number(ask, name, terms, by)
    return check(tn, ask.roll(purpose, DICE, by))


def roll_skill(ask: Ask, purpose: str, name: str, fighter: Fighter, skill: str) -> Check:
    """[core] A skill is rolled with its usual attribute. [page] Conditions lower it."""
    terms = fighter.sheet.skill_terms(skill, USUAL_ATTRIBUTE[skill])
    return roll(ask, purpose, name, {**terms, "conditions": -skill_penalty(ask, fighter)})
