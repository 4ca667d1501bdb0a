"""Dice under a target number (TN), and its Degrees of Success."""

from collections.abc import Mapping
from typing import NamedTuple

from mindfray.core import Role, Sum
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import USUAL_ATTRIBUTE, Sheet
from mindfray.systems.vers.state import Fighter


class Check(NamedTuple):
    succeeded: bool
    degrees: int = 0
    """Of success, so none for a failure."""


FAILED = Check(succeeded=False)


def dice(ask: Ask) -> Sum:
    """[core] Every roll is of the same dice, added up."""
    return Sum(ask.figures.dice, ask.figures.die_sides)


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
    return check(tn, ask.roll(purpose, dice(ask), by))


def skill_terms(ask: Ask, sheet: Sheet, skill: str, attribute: str) -> dict[str, int]:
    """[core] What an attribute and a skill add to a target number."""
    terms = {attribute.capitalize(): sheet.score(attribute)}
    if rank := sheet.ranks.get(skill, 0):
        terms[skill.replace("_", " ").title()] = rank
    else:
        terms["untrained"] = -ask.figures.untrained_penalty
    if skill == "leadership" and sheet.aura_of_command:
        terms["Aura of Command"] = ask.figures.aura_of_command_bonus
    return terms


def roll_skill(ask: Ask, purpose: str, name: str, fighter: Fighter, skill: str) -> Check:
    """[core] A skill is rolled with its usual attribute. [page] Conditions lower it."""
    terms = skill_terms(ask, fighter.sheet, skill, USUAL_ATTRIBUTE[skill])
    return roll(ask, purpose, name, {**terms, "conditions": -skill_penalty(ask, fighter)})
