"""The target's part in an attack: dodges and parries, and the actions that they cost."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import step
from mindfray.systems.dream.blow import Blow
from mindfray.systems.dream.effort import effort_objections
from mindfray.systems.dream.figures import Figures
from mindfray.systems.dream.moves import NO_DEFENCE, Defence, How, Soak
from mindfray.systems.dream.pools import Means, defence_pool, defending_ability
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.soak import soak_dice, soaking_virtue
from mindfray.systems.dream.state import Fighter
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.effort import specialty_objections
from mindfray.systems.exalted.sheet import Virtue

MEANS: dict[How, tuple[Means, ...]] = {
    "nothing": (),
    "dodge": ("dodge",),
    "parry": ("parry",),
    "both": ("dodge", "parry"),
}
"""[ruling] As in Power Combat, one attack can be dodged once and parried once."""

DefencePools = tuple[tuple[Means, Roll], ...]


class Opposition(NamedTuple):
    """What meets a blow."""

    pools: DefencePools
    virtue: Virtue
    soak: int


def can_abort(fighter: Fighter) -> bool:
    """[recalled] Someone attacked before acting may give up the turn to defend."""
    return fighter.turn in ("to come", "held")


def action_objections(target: Fighter, means: tuple[Means, ...]) -> Iterator[str]:
    """[recalled] Defence is never free. It takes a full dodge, an aborted turn or a kept action.

    [recalled] Aborting gives a full dodge or one parry. [ruling] The pool can't be split then.
    """
    name = target.name
    if target.dodging:
        if "parry" in means:
            yield f"{name} is in a full dodge, so can't parry."
    elif can_abort(target):
        if len(means) > 1:
            yield f"{name} can trade the turn for a full dodge or a single parry, but not for both."
    elif target.kept < len(means):
        actions = "only one action" if target.kept else "no action"
        yield f"{name} has {actions} left to defend with."


def defence_objections(ask: Ask, target: Fighter, blow: Blow, defence: Defence) -> Iterator[str]:
    means = MEANS[defence.how]
    if means:
        yield from action_objections(target, means)
        yield from effort_objections(target, defence, means[0])
        ability = defending_ability(target, means[0], defence.using)
        yield from specialty_objections(target.sheet, defence.specialty, [ability])
    elif defence != NO_DEFENCE:
        yield "Say how to defend: dodge, parry or both."


@step
def oppose(ask: Ask, target: Fighter, blow: Blow, defence: Defence, soak: Soak) -> Opposition:
    if defence.how != "nothing" and can_abort(target):
        traded_for = "full dodge" if defence.how == "dodge" else "parry"
        ask.say(f"{target.name} gives up the turn for a {traded_for}.")
    virtue = soaking_virtue(ask, target.sheet, blow, soak)
    pools = defence_pools(ask, target, defence)
    return Opposition(pools, virtue, soak_dice(ask, target.sheet, virtue))


def defence_pools(ask: Ask, target: Fighter, defence: Defence) -> DefencePools:
    """[ruling] Of a dodge and a parry together, the dodge is first and gets whatever was spent."""
    if defence.how == "nothing":
        return ()
    if defence.how != "both":
        return ((defence.how, defence_pool(ask, target, defence.how, defence, target.strain)),)
    unaided = Defence(using=defence.using, modifier=defence.modifier)
    strained = target.strain + added_strain(ask, target)
    return (
        ("dodge", defence_pool(ask, target, "dodge", defence, target.strain)),
        ("parry", defence_pool(ask, target, "parry", unaided, strained)),
    )


def added_strain(ask: Ask, target: Fighter) -> int:
    """[core] Each defence leaves the next fewer dice, whether in a split or in a full dodge."""
    figures: Figures = ask.figures
    return figures.full_dodge_penalty if target.dodging else figures.split_penalty


def spend_actions(ask: Ask, target: Fighter, defence: Defence) -> Fighter:
    """[recalled] Each defence uses a kept action, or else the turn that has yet to come."""
    used = len(MEANS[defence.how])
    if not used:
        return target
    if can_abort(target):
        target = target.but(turn="aborted", dodging=defence.how == "dodge")
    kept = max(0, target.kept - used)
    can_defend_again = kept > 0 or target.dodging
    strain = target.strain + used * added_strain(ask, target) if can_defend_again else 0
    return target.but(kept=kept, strain=strain)
