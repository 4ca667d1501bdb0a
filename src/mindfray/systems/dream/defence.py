"""Dodges and parries, which cost actions, and the Virtue that soaks."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Choice, step
from mindfray.systems.dream.moves import Defence, Soak
from mindfray.systems.dream.pools import defence_terms, defending_ability, pool
from mindfray.systems.dream.sheet import Ask, Fighter, Sheet
from mindfray.systems.dream.willpower import effort_objections, left
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.effort import specialty_objections
from mindfray.systems.exalted.sheet import VIRTUES, Virtue

NOTHING, DODGE, PARRY = Defence("nothing"), Defence("dodge"), Defence("parry")


class Threat(NamedTuple):
    """An attack on its way."""

    roll: Roll
    valor: int
    weapon_damage: int
    fewest_dice: int
    soaked_by: Virtue


class Guard(NamedTuple):
    """What meets it: each defence by name, and the soak."""

    defences: tuple[tuple[str, Roll], ...]
    virtue: str
    soak: int


def means(defence: Defence) -> tuple[str, ...]:
    """One attack can be dodged once and parried once."""
    return {"nothing": (), "both": ("dodge", "parry")}.get(defence.how, (defence.how,))


def can_abort(fighter: Fighter) -> bool:
    return fighter.turn in ("to come", "held")


def defence_objections(
    ask: Ask, target: Fighter, threat: Threat, defence: Defence
) -> Iterator[str]:
    name, used = target.name, means(defence)
    if not used:
        if defence != NOTHING:
            yield "Say how to defend: dodge, parry or both."
        return
    if target.dodging:
        if "parry" in used:
            yield f"{name} is in a full dodge, so can't parry."
    elif can_abort(target):
        if len(used) > 1:
            yield f"{name} can trade the turn for a full dodge or a single parry, but not for both."
    elif target.kept < len(used):
        yield f"{name} has {'only one action' if target.kept else 'no action'} left to defend with."
    yield from effort_objections(target, defence, used[0])
    ability = defending_ability(target, used[0], defence.using)
    yield from specialty_objections(target.sheet, defence.specialty, [ability])


def better_first(fighter: Fighter) -> list[Defence]:
    return sorted((DODGE, PARRY), key=lambda each: -sum(defence_terms(fighter, each.how).values()))


def in_peril(ask: Ask, target: Fighter, threat: Threat) -> bool:
    """Whether an ordinary roll of this attack would put the target out."""
    soak = target.sheet.rating(soaking_virtue(ask, target.sheet, threat, Soak()))
    dice = threat.roll.dice / 2 + threat.roll.bought + threat.valor + threat.weapon_damage - soak
    return dice / 2 >= left(ask, target)


def defences(ask: Ask, target: Fighter, threat: Threat) -> list[Defence]:
    if target.dodging:
        return [DODGE]
    if target.kept:
        return [*better_first(target), *([Defence("both")] if target.kept > 1 else []), NOTHING]
    return [NOTHING, *better_first(target)] if can_abort(target) else [NOTHING]


def worth_asking(ask: Ask, target: Fighter, threat: Threat) -> bool:
    """Giving up a turn is always legal before it comes, but is only put forward in peril."""
    return bool(target.kept) or in_peril(ask, target, threat)


def soaking_virtue(ask: Ask, sheet: Sheet, threat: Threat, soak: Soak) -> Virtue:
    if soak.virtue == "best" or (soak.virtue == "usual" and ask.rulings.soak == "best"):
        return max(VIRTUES, key=sheet.rating)
    return threat.soaked_by if soak.virtue == "usual" else soak.virtue


def soaks(ask: Ask, target: Fighter, threat: Threat) -> list[Soak]:
    usual = soaking_virtue(ask, target.sheet, threat, Soak())
    return [Soak(usual), *(Soak(virtue) for virtue in VIRTUES if virtue != usual)]


DEFEND = Choice(
    "defend", "Dodge, parry or do nothing?", NOTHING, defences, defence_objections, worth_asking
)
SOAK = Choice("soak", "Which Virtue answers this attack?", Soak(), soaks, pressing=lambda *_: False)


@step
def guard(ask: Ask, target: Fighter, threat: Threat, defence: Defence, soak: Soak) -> Guard:
    """Of a dodge and a parry together, the dodge comes first and gets whatever was spent."""
    if means(defence) and can_abort(target):
        ask.say(
            f"{target.name} gives up the turn for a {'full dodge' if defence.how == 'dodge' else 'parry'}."
        )
    rolls = []
    for place, how in enumerate(means(defence)):
        effort = Defence(using=defence.using, modifier=defence.modifier) if place else defence
        terms = defence_terms(target, how, effort.using, effort.specialty)
        rolls.append(
            (how, pool(ask, f"{how.title()} pool", target, terms, effort, target.strain + place))
        )
    virtue = soaking_virtue(ask, target.sheet, threat, soak)
    return Guard(tuple(rolls), virtue, target.sheet.rating(virtue))


def spend_actions(fighter: Fighter, defence: Defence) -> Fighter:
    """A defence uses an action that was kept, or else the turn that has yet to come."""
    used = len(means(defence))
    if not used:
        return fighter
    if can_abort(fighter):
        fighter = fighter.but(turn="aborted", dodging=defence.how == "dodge")
    kept = max(0, fighter.kept - used)
    return fighter.but(kept=kept, strain=fighter.strain + used if kept or fighter.dodging else 0)
