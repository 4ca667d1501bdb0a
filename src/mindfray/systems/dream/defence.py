"""Dodges and parries, which cost actions, and the Virtue that soaks."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import (
    step,
)
from mindfray.systems.dream.blow import Threat
from mindfray.systems.dream.effort import effort_objections
from mindfray.systems.dream.moves import (
    Defence,
    Soak,
)
from mindfray.systems.dream.pools import (
    defence_terms,
    defending_ability,
    pool,
)
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.soak import soaking_virtue
from mindfray.systems.dream.state import Fighter
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.effort import (
    specialty_objections,
)

NOTHING, DODGE, PARRY = Defence("nothing"), Defence("dodge"), Defence("parry")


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
