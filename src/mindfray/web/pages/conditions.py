"""A card's conditions, sorted so that what is on a fighter is not lost among their powers."""

from collections.abc import Collection
from typing import NamedTuple


class Conditions(NamedTuple):
    borne: list[tuple[str, str]]
    """Each condition or effect, with its figures if they are known."""
    standing: list[str]
    """What powers and house rules always add, and how many uses are left."""


def sort_conditions(conditions: list[str], sources: Collection[str]) -> Conditions:
    """`sources` names the powers and house rules, but only what is in `conditions` is shown.

    An effect arrives as 'Dazed (2 turns)' and then, for its own side, as 'Dazed: -1 pool'.
    """
    borne: dict[str, list[str]] = {}
    standing = []
    for each in conditions:
        name, _, figures = each.rpartition(": ")
        effect = next((text for text in borne if name and text.rpartition(" (")[0] == name), None)
        if effect:
            borne[effect].append(figures)
        elif name in sources:
            standing.append(each)
        else:
            borne[each] = []
    return Conditions([(text, "; ".join(figures)) for text, figures in borne.items()], standing)
