"""The dice and the default traits of both Exalted systems."""

from collections import defaultdict
from functools import cache

from tests.models.chain import merged

ATTRIBUTES = ("charisma", "manipulation", "appearance", "wits", "intelligence")
VIRTUES = ("compassion", "conviction", "temperance", "valor")


def filled(fighter):
    """A sheet on which any Ability that is not given is 0."""
    usual = {"essence": 1, "kind": "solar", "current_willpower": fighter["willpower"]}
    return defaultdict(int, dict.fromkeys(ATTRIBUTES + VIRTUES, 2) | usual | fighter)


@cache
def successes(dice, tens_double):
    if dice <= 0:
        return {0: 1.0}
    die = {0: 0.6, 1: 0.3, 2: 0.1} if tens_double else {0: 0.6, 1: 0.4}
    return merged(
        (a + b, p * q) for a, p in successes(dice - 1, tens_double).items() for b, q in die.items()
    )


@cache
def action_roll(dice, tens_double):
    """Outcomes are (successes, botched). A botch is no success and at least one 1."""
    outcomes = {(count, False): chance for count, chance in successes(dice, tens_double).items()}
    if dice > 0:
        outcomes[0, False], outcomes[0, True] = 0.5**dice, 0.6**dice - 0.5**dice
    return outcomes
