"""Counts the work of exact analysis. It is never timed, so a fight always gets the same method."""

from dataclasses import dataclass
from math import inf

from mindfray.core.errors import TooLarge


@dataclass(frozen=True)
class Budget:
    states: float
    transitions: float
    """Branches followed, before those that meet are merged."""
    rules: float
    """Runs of a rule in Python, to fill the step tables."""
    arithmetic: float
    """Multiplications, where a solver has to iterate."""


UNLIMITED = Budget(inf, inf, inf, inf)

SEATS_AT_ONCE = 12_000_000
"""The most branches times fighters that may be held in memory together, whatever the budget."""
EDGES_KEPT = 30_000_000
"""The most distinct steps between states that may be stored, whatever the budget."""
_HEAVY_STATE, _HEAVY_STATES = 20_000, 100


class Meter:
    """Counts work against a budget, and raises TooLarge as soon as it is passed."""

    def __init__(self, budget: Budget = UNLIMITED) -> None:
        self.budget = budget
        self.enough_to_refuse = None if budget.rules == inf else int(budget.rules) + 1
        """So many runs of one rule pass the budget by themselves."""
        self.transitions = self.rules = self._arithmetic = 0

    def hold(self, branches: int, fighters: int) -> None:
        _within(
            branches,
            min(SEATS_AT_ONCE // max(3, fighters), self.budget.transitions),
            "branches at once",
        )

    def weigh(self, states: int, transitions_each: float) -> None:
        """Stop a fight whose states branch so much that passing a budget would take minutes."""
        if transitions_each > _HEAVY_STATE:
            _within(states, _HEAVY_STATES, f"states that branch over {_HEAVY_STATE:,} ways")

    def reach(self, states: int) -> None:
        _within(states, self.budget.states, "states")

    def keep(self, edges: int) -> None:
        _within(edges, EDGES_KEPT, "distinct steps between states")

    def spend_transitions(self, count: int) -> None:
        self.transitions += count
        _within(self.transitions, self.budget.transitions, "transitions")

    def spend_rules(self, count: int) -> None:
        self.rules += count
        if self.rules > self.budget.rules:
            raise _too_many(self.budget.rules, "different situations for its rules")

    def spend_arithmetic(self, count: int) -> None:
        self._arithmetic += count
        _within(self._arithmetic, self.budget.arithmetic, "multiplications to solve")


def _within(amount: float, limit: float, what: str) -> None:
    if amount > limit:
        raise _too_many(limit, what)


def _too_many(limit: float, what: str) -> TooLarge:
    return TooLarge(f"it has more than {limit:,.0f} {what}")
