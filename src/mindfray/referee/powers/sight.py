"""What a tactic knows when it weighs its powers.

Each is a small value, as coarse as the decision allows, so that one weighing serves many fighters.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from mindfray.core import Ask, Power, Powers, Resource, Sheet, step
from mindfray.core.powers import using
from mindfray.referee.powers.terms import Anyone, rules_of, system_of

Uses = tuple[str, ...]
_ALL = ("attack", "defend", "action")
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


_UNTOUCHED = Holding(0, 0, 0)


class Friend(NamedTuple):
    """Oneself, or an ally."""

    sheet: Sheet
    under: tuple[str, ...]
    """The names of their effects."""
    holdings: tuple[Holding, ...]
    """For each of the system's resources."""


class Purse(NamedTuple):
    """A fighter, and the powers that they could use now, each with as much rank as counts."""

    owner: Friend
    usable: tuple[tuple[Power, int], ...]


class Foe(NamedTuple):
    sheet: Sheet
    under: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    """The resources that can't be drained any further."""
    within_reach: bool = True


def see_own(ask: Ask[Any, Any], fighter: Anyone, uses: Uses = _ALL) -> Purse | None:
    """For powers of these uses, or None if there is none to weigh.

    It is an exchange, so that no step reads both the fighter's effects and their resources.
    """
    return _affordable(ask, _at_hand(ask, fighter, uses), _holdings(ask, fighter, uses))


def _to_weigh(rules: Powers, sheet: Sheet, uses: Uses) -> list[Power]:
    """`plain` never spends."""
    powers = () if sheet.tactic == "plain" else sheet.known_powers()
    return [each for each in powers if each.use in uses and not rules.bound(sheet, each)]


@step
def _at_hand(ask: Ask[Any, Any], fighter: Anyone, uses: Uses) -> Purse:
    rules = rules_of(system_of(ask))
    ranks = {
        power: rules.rank(ask, fighter, power) if rules.rank and power.rank else 0
        for power in _to_weigh(rules, fighter.sheet, uses)
        if not power.uses or using.uses_left(fighter, power)
    }
    strengths = {power: using.strength_at(power, rank) for power, rank in ranks.items()}
    held = tuple((power, times * (power.rank or 0)) for power, times in strengths.items() if times)
    own = [power.name for power in ranks]
    under = tuple(name for name in _under(fighter) if name in own)
    return Purse(Friend(fighter.sheet, under, ()), held)


@step
def _holdings(ask: Ask[Any, Any], fighter: Anyone, uses: Uses) -> tuple[Holding, ...]:
    """A resource that no power touches is left unread."""
    rules = rules_of(system_of(ask))
    powers = _to_weigh(rules, fighter.sheet, uses)
    touched = {key for power in powers for key in (*power.cost, *power.restore)}
    return tuple(
        _holding(each, each.left(ask, fighter), each.most(ask, fighter), powers)
        if each.key in touched
        else _UNTOUCHED
        for each in rules.resources
    )


@step
def _affordable(ask: Ask[Any, Any], at_hand: Purse, holdings: tuple[Holding, ...]) -> Purse | None:
    resources = zip(rules_of(system_of(ask)).resources, holdings, strict=True)
    spare = {resource.key: holding.spare for resource, holding in resources}
    usable = tuple(
        (power, rank)
        for power, rank in at_hand.usable
        if all(amount <= spare[key] for key, amount in power.cost.items())
    )
    return Purse(at_hand.owner._replace(holdings=holdings), usable) if usable else None


def touched(sheets: Iterable[Sheet]) -> tuple[frozenset[str], frozenset[str]]:
    """The resources that these sheets' powers can drain, and those that they restore to allies."""
    powers = [power for sheet in sheets for power in sheet.known_powers()]
    drained = frozenset(key for power in powers for key in power.drain)
    return drained, frozenset(
        key for power in powers if power.on == "ally" for key in power.restore
    )


def see_foe(ask: Ask[Any, Any], foe: Anyone, drained: frozenset[str]) -> Foe:
    system = system_of(ask)
    resources = (each for each in rules_of(system).resources if each.key in drained)
    empty = (each.key for each in resources if each.left(ask, foe) <= 0)
    hidden = bool(system.out_of_reach and system.out_of_reach(ask, foe))
    return Foe(foe.sheet, _under(foe), tuple(empty), within_reach=not hidden)


Ally = tuple[Sheet, tuple[str, ...], tuple[tuple[int, int], ...]]
"""A sheet, the names of its effects, and what is left of each resource with its most."""


def see_ally(ask: Ask[Any, Any], ally: Anyone, restored: frozenset[str]) -> Ally:
    amounts = tuple(
        (each.left(ask, ally), each.most(ask, ally)) if each.key in restored else (0, 0)
        for each in rules_of(system_of(ask)).resources
    )
    return ally.sheet, _under(ally), amounts


def foe_as_it_matters(purse: Purse, foe: Foe) -> Foe:
    """Only the effects that these powers would renew, and the resources that they drain."""
    powers = [power for power, _ in purse.usable]
    under = tuple(each.name for each in powers if each.name in foe.under)
    empty = tuple(key for key in foe.empty if any(key in each.drain for each in powers))
    return foe._replace(under=under, empty=empty)


def as_it_matters(ask: Ask[Any, Any], fighter: Anyone, ally: Ally | None) -> Friend | None:
    """Only what the fighter's powers could do for the ally."""
    powers = [each for each in fighter.sheet.known_powers() if each.on == "ally"]
    if not (ally and powers):
        return None
    sheet, under, amounts = ally
    offered = [each.model_copy(update={"cost": {}}) for each in powers]
    names = [each.name for each in powers]
    resources = zip(rules_of(system_of(ask)).resources, amounts, strict=True)
    holdings = tuple(_holding(each, *amount, offered) for each, amount in resources)
    return Friend(sheet, tuple(each for each in under if each in names), holdings)


def _under(fighter: Anyone) -> tuple[str, ...]:
    return tuple(effect.name for effect in fighter.active_effects)


def _holding(resource: Resource, left: int, most: int, powers: list[Power]) -> Holding:
    """A point is worth its usual at half, about two thirds of that at full, and more when low."""
    costs = [each.cost.get(resource.key, 0) for each in powers]
    offers = [
        most if each.scales else each.restore[resource.key]
        for each in powers
        if each.restore.get(resource.key)
    ]
    if not (any(costs) or offers):
        return _UNTOUCHED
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
