"""What the five models share: a solver for absorbing Markov chains, and a few helpers.

The models are a second opinion on the `plain` tactic. They were written from the rules, apart from
the product's code, and import none of it. A distribution is a dict from outcome to probability.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import splu


@dataclass(frozen=True)
class End:
    winner: str | None
    """A side, or None for a draw."""


def ending(sheets, standing):
    """The End, if at most one side has anyone standing."""
    sides = {sheet["side"] for sheet, stands in zip(sheets, standing, strict=True) if stands}
    return None if len(sides) > 1 else End(next(iter(sides), None))


def first_enemy(sheets, standing, seat):
    return next(
        i for i, sheet in enumerate(sheets) if standing[i] and sheet["side"] != sheets[seat]["side"]
    )


def put(values, seat, value):
    return (*values[:seat], value, *values[seat + 1 :])


def merged(pairs):
    """The distribution made of (outcome, probability) pairs."""
    chances = defaultdict(float)
    for outcome, chance in pairs:
        if chance:
            chances[outcome] += chance
    return dict(chances)


def even(outcomes):
    outcomes = list(outcomes)
    return merged((outcome, 1 / len(outcomes)) for outcome in outcomes)


def together(distributions):
    """Every combination of independent outcomes, with its probability."""
    for picks in product(*(distribution.items() for distribution in distributions)):
        yield tuple(outcome for outcome, _ in picks), prod(chance for _, chance in picks)


def solve(sheets, start, follow):
    """The odds from the distribution `start`.

    `follow(state)` yields each next state or End, with its probability.
    """
    sides = list(dict.fromkeys(sheet["side"] for sheet in sheets))
    ends = [End(None), *map(End, sides)]
    first = len(ends)
    states = [*ends, "start"]
    number = {state: i for i, state in enumerate(states)}
    rows, columns, chances = [], [], []
    for row, state in enumerate(states):  # The list grows as new states turn up.
        if row < first:
            continue
        for after, chance in (start if row == first else merged(follow(state))).items():
            if after not in number:
                number[after] = len(states)
                states.append(after)
            rows.append(row)
            columns.append(number[after])
            chances.append(chance)
    moves = sparse.csr_array((chances, (rows, columns)), shape=(len(states), len(states)))

    can_end = {
        i
        for end in range(first)
        for i in breadth_first_order(moves.T, end, return_predecessors=False)
    }
    live = sorted(can_end - set(range(first)))
    reached = np.zeros(first)
    if live:
        staying = sparse.identity(len(live)) - moves[live][:, live]
        reached = splu(sparse.csc_array(staying)).solve(moves[live][:, :first].toarray())[0]
    return {
        "win": dict(zip(sides, reached[1:], strict=True)),
        "draw": reached[0],
        "stalemate": 1 - sum(reached),
    }
