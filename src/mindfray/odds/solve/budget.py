"""How much work each kind of exact analysis may do."""

from dataclasses import astuple

from mindfray.odds.batch.meter import Budget

QUICK = Budget(states=80_000, transitions=800_000, rules=15_000, arithmetic=4e8)
"""What `odds` tries before it simulates instead."""
PATIENT = Budget(states=2_000_000, transitions=150_000_000, rules=1_000_000, arithmetic=2e10)
"""What `odds` allows for `--exact`, or for the `optimal` tactic."""
GAME = Budget(states=100_000, transitions=2_500_000, rules=60_000, arithmetic=1.5e9)
"""What is allowed for solving best play while people wait: in `advise`, and at the table."""

_SMALL_CAST = 4


def game_budget(fighters: int) -> Budget:
    """GAME, cut down for a large cast, whose states cost more and which seldom fits anyway."""
    share = min(1, _SMALL_CAST / fighters) ** 2
    return Budget(*(round(limit * share) for limit in astuple(GAME)))
