"""What a tactic knows when it weighs its powers.

Each is a small value, as coarse as the decision allows, so that one weighing serves many fighters.
"""

from typing import Any, NamedTuple

from mindfray.core import Ask, Power, Resource, Sheet, System
from mindfray.core.powers import using
from mindfray.referee.powers.exchanges import Anyone, rules_of

_GRADES = 4
"""A resource's worth goes by the quarter of it that is left."""


class Holding(NamedTuple):
    """How somebody stands for one resource."""

    spare: int
    """What they could spend, up to all that is wanted."""
    missing: int
    """What could be restored, up to all that is on offer."""
    worth: float
    """Of one point, in vigour."""


class Friend(NamedTuple):
    """Oneself, or an ally."""

    sheet: Sheet
    under: tuple[str, ...]
    """The names of their effects."""
    holdings: tuple[Holding, ...]
    """For each of the system's resources."""


class Purse(NamedTuple):
    """A fighter, and the powers that they could use now, each with the rank that it is held at."""

    owner: Friend
    usable: tuple[tuple[Power, int], ...]


class Foe(NamedTuple):
    sheet: Sheet
    under: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    """The resources that can't be drained any further."""
    within_reach: bool = True


def uses_powers(sheet: Sheet) -> bool:
    """`plain` never spends."""
    return sheet.tactic != "plain" and any(each.use != "always" for each in sheet.known_powers())


def purse(ask: Ask[Any, Any], fighter: Anyone, *uses: Any) -> Purse | None:
    """For powers of these uses. None if the fighter's tactic has none to weigh."""
    rules = rules_of(ask.encounter.system)
    if not uses_powers(fighter.sheet):
        return None
    usable = using.usable(rules, ask, fighter, *uses)
    if not usable:
        return None
    ranks = [rules.rank(ask, fighter, each) if rules.rank else 0 for each in usable]
    # A step's table is keyed on all that it reads, so the other resources are left unread.
    touched = {key for power in usable for key in (*power.cost, *power.restore)}
    amounts = tuple(
        (each.left(ask, fighter), each.most(ask, fighter)) if each.key in touched else (0, 0)
        for each in rules.resources
    )
    owner = _friend(ask, fighter.sheet, _under(fighter), amounts, usable)
    return Purse(owner, tuple(zip(usable, ranks, strict=True)))


def see_foe(ask: Ask[Any, Any], foe: Anyone) -> Foe:
    system: System = ask.encounter.system
    empty = (each.key for each in rules_of(system).resources if each.left(ask, foe) <= 0)
    hidden = bool(system.out_of_reach and system.out_of_reach(ask, foe))
    return Foe(foe.sheet, _under(foe), tuple(empty), within_reach=not hidden)


Ally = tuple[Sheet, tuple[str, ...], tuple[tuple[int, int], ...]]
"""A sheet, the names of its effects, and what is left of each resource with its most."""


def see_ally(ask: Ask[Any, Any], ally: Anyone) -> Ally:
    resources = rules_of(ask.encounter.system).resources
    amounts = tuple((each.left(ask, ally), each.most(ask, ally)) for each in resources)
    return ally.sheet, _under(ally), amounts


def as_it_matters(ask: Ask[Any, Any], fighter: Anyone, ally: Ally | None) -> Friend | None:
    """Only what the fighter's powers could do for the ally."""
    powers = [each for each in fighter.sheet.known_powers() if each.on == "ally"]
    if not (ally and powers):
        return None
    sheet, under, amounts = ally
    offered = [each.model_copy(update={"cost": {}}) for each in powers]
    names = [each.name for each in powers]
    return _friend(ask, sheet, tuple(each for each in under if each in names), amounts, offered)


def _under(fighter: Anyone) -> tuple[str, ...]:
    return tuple(effect.name for effect in fighter.active_effects)


def _friend(
    ask: Ask[Any, Any],
    sheet: Sheet,
    under: tuple[str, ...],
    amounts: tuple[tuple[int, int], ...],
    powers: list[Power],
) -> Friend:
    resources = zip(rules_of(ask.encounter.system).resources, amounts, strict=True)
    return Friend(
        sheet, under, tuple(_holding(each, *amount, powers) for each, amount in resources)
    )


def _holding(resource: Resource, left: int, most: int, powers: list[Power]) -> Holding:
    """A point is worth its usual at half, about two thirds of that at full, and more when low."""
    costs = [each.cost.get(resource.key, 0) for each in powers]
    offers = [
        most if each.scales else each.restore[resource.key]
        for each in powers
        if each.restore.get(resource.key)
    ]
    if not (any(costs) or offers):
        return Holding(0, 0, 0)
    grade = min(_GRADES * max(left, 0) // max(most, 1), _GRADES - 1)
    share = (grade + 0.5) / _GRADES
    spare = _dearest_within(left - resource.kept, costs)
    return Holding(spare, min(most - left, max(offers, default=0)), resource.worth / (share + 0.5))


def _dearest_within(budget: int, costs: list[int]) -> int:
    """The most that any set of these costs comes to, without passing the budget."""
    sums = 1  # Bit n is set if some of them add up to n.
    for cost in costs:
        sums |= sums << cost
    return (sums & (2 << max(budget, 0)) - 1).bit_length() - 1
