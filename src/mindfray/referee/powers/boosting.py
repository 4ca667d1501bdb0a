"""Gather what a fighter's powers, effects and house rules add to the exchange at hand."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from mindfray.core import Ask, Fighter, Power, Powers, Role
from mindfray.core.boosts import NEGATION, RIDER, Boost, Boosts
from mindfray.core.power_data import Pairs, times
from mindfray.core.powers import using
from mindfray.core.powers.effects import Rider

NO_VERB = ""
"""Outside any move, where what is limited to some verbs does not count."""


class Part(NamedTuple):
    """What one of an exchange's two fighters brings to it."""

    boosts: tuple[Boost, ...]
    riders: tuple[Rider, ...]
    """For the other fighter."""


def has_none(ask: Ask[Any], fighter: Fighter[Any]) -> bool:
    """Whether nothing could add to the fighter's totals, as in most fights."""
    return not (fighter.sheet.known_powers() or fighter.active_effects or ask.encounter.house_rules)


def alone(
    rules: Powers, ask: Ask[Any], fighter: Fighter[Any], verb: str, named: Iterable[Power] = ()
) -> Boosts | None:
    """In a rule about one fighter, every total is theirs. `named` count as being in use."""
    if has_none(ask, fighter):
        return None
    used = [*using.in_use(fighter, "attack"), *(each for each in named if each.use == "attack")]
    key = (alone, verb, *_grounds(rules, ask, fighter, used))
    return _remembered(ask, key, lambda: _gathered(_own(rules, ask, fighter, verb, used)))


def as_attacker(rules: Powers, ask: Ask[Any], idle: Fighter[Any], verb: str) -> Boosts | None:
    """For someone with no power in use, against a target who brings nothing."""
    key = (as_attacker, verb, *_grounds(rules, ask, idle, []))
    return _remembered(ask, key, lambda: for_an_ally(part(rules, ask, idle, Role.ACTOR, verb)))


def part(rules: Powers, ask: Ask[Any], fighter: Fighter[Any], role: Role, verb: str) -> Part:
    """A fighter adds to the totals of their own role, and powers on a target to the other's."""
    is_the_target = role is Role.TARGET
    used = using.in_use(fighter, *(("defend",) if is_the_target else ("attack", "action")))
    of_the_target = {NEGATION, *(each.key for each in rules.totals if each.whose is Role.TARGET)}
    instant = [each for each in used if each.use != "action"]
    own = _own(rules, ask, fighter, verb, instant)
    against = _of_powers(rules, ask, fighter, verb, instant, "target")
    boosts = (
        *(each for each in own if (each.to in of_the_target) == is_the_target),
        *(each for each in against if (each.to in of_the_target) != is_the_target),
    )
    riders = (
        using.to_other(rules, each, using.strength(rules, ask, fighter, each)) for each in used
    )
    return Part(boosts, tuple(filter(None, riders)))


def together(actors: Part, targets: Part) -> Boosts | None:
    riders = (Boost(RIDER, rider.name, rider) for rider in actors.riders)
    return _gathered([*actors.boosts, *targets.boosts, *riders])


def for_an_ally(actors: Part) -> Boosts | None:
    """An ally does not resist, and is not the target that a power means."""
    return together(actors, Part((), ()))


def _remembered(ask: Ask[Any], key: Hashable, gather: Callable[[], Boosts | None]) -> Boosts | None:
    try:
        boosts: Boosts | None = ask.memo[key]
    except KeyError:
        boosts = ask.memo[key] = gather()
    return boosts


def _grounds(
    rules: Powers, ask: Ask[Any], fighter: Fighter[Any], used: list[Power]
) -> tuple[Any, ...]:
    """All that a fighter's own boosts depend on."""
    sheet = fighter.sheet
    ranked = [each for each in sheet.known_powers() if each.rank] if rules.rank else ()
    counting = (each for each in ranked if each.use == "always" or each in used)
    strengths = [using.strength(rules, ask, fighter, each) for each in counting]
    return sheet, fighter.active_effects, *used, *strengths


def _gathered(boosts: Iterable[Boost]) -> Boosts | None:
    """A power that is both in use and still in effect counts once."""
    each = tuple(dict.fromkeys(boosts))
    return Boosts(each) if each else None


def _own(
    rules: Powers, ask: Ask[Any], fighter: Fighter[Any], verb: str, used: list[Power]
) -> Iterator[Boost]:
    yield from _of_powers(rules, ask, fighter, verb, used, "self")
    yield from (Boost(NEGATION, power.name) for power in used if power.negates)
    for effect in fighter.active_effects:
        if not effect.verbs or verb in effect.verbs:
            yield from _adding(effect.name, effect.add)
            if effect.negates:
                yield Boost(NEGATION, effect.name)
    for rule in ask.encounter.house_rules:
        if rule.holds_for(fighter.name, fighter.side):
            yield from _adding(rule.name, times(rule.add, 1))


def _of_powers(
    rules: Powers, ask: Ask[Any], fighter: Fighter[Any], verb: str, used: list[Power], on: str
) -> Iterator[Boost]:
    powers = fighter.sheet.known_powers()
    always = [each for each in powers if each.use == "always" and each.counts_in(verb)]
    for power in (*always, *used):
        if power.on == on and (strength := using.strength(rules, ask, fighter, power)):
            yield from _adding(power.name, times(power.add, strength))


def _adding(name: str, bonuses: Pairs) -> list[Boost]:
    return [Boost(total, name, amount) for total, amount in bonuses]
