"""Powers in a few words, for a button or a list."""

from collections.abc import Callable, Iterable

from mindfray.core import Power
from mindfray.nodes import Child, Node, h
from mindfray.referee.powers.wording import USES, say_cost, say_doings


def cost_and_doings(power: Power) -> Child:
    return [h("b.cost", say_cost(power) or "Free"), " · ", say_doings(power)]


def about_power(power: Power) -> Node:
    """When it is used, its cost and what it does."""
    rest = say_doings(power) if power.use == "always" else cost_and_doings(power)
    return h("small.power", h("span.pill", USES[power.use]), " ", rest)


def power_list(powers: Iterable[Power], tools: Callable[[Power], Child] = lambda _: ()) -> Node:
    rows = (
        h("li", h("span.what", h("strong", each.name), about_power(each)), tools(each))
        for each in powers
    )
    return h("ul.listing", rows)
