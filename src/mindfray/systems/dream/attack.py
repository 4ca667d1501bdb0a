"""One attack: a pool against whatever defence was declared, then Valor against a Virtue."""

from collections.abc import Iterator

from mindfray.core import (
    Role,
    step,
)
from mindfray.systems.dream.blow import Threat, threaten
from mindfray.systems.dream.choices import (
    DEFEND,
    SOAK,
)
from mindfray.systems.dream.defence import (
    Guard,
    guard,
    means,
    spend_actions,
)
from mindfray.systems.dream.effort import effort_objections, settle
from mindfray.systems.dream.moves import (
    Attack,
    Defence,
)
from mindfray.systems.dream.pools import (
    style,
)
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.exalted.dice import BOTCH, Roll, Successes, successes
from mindfray.systems.exalted.effort import (
    specialty_objections,
)
from mindfray.systems.exalted.sheet import titled


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    threat = threaten(ask, attacker, move)
    defence = DEFEND(ask, target, threat)
    dealt = resolve(ask, threat, guard(ask, target, threat, defence, SOAK(ask, target, threat)))
    target = suffer(ask, target, defence, dealt)
    return follow_through(ask, attacker, move, dealt), target


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    yield from effort_objections(attacker, move, "attack")
    yield from specialty_objections(
        attacker.sheet, move.specialty, [style(ask, attacker, move.using).ability]
    )


@step
def resolve(ask: Ask, threat: Threat, guard: Guard) -> int | None:
    """The damage dealt, or None if the attack misses."""
    remaining = contest(ask, threat.roll, guard.defences)
    return damage(ask, damage_dice(ask, threat, guard, remaining)) if remaining else None


@step
def contest(ask: Ask, roll: Roll, defences: tuple[tuple[str, Roll], ...]) -> int:
    """The attack's successes, less one for each of the defence's. A tie goes to the defender."""
    remaining = successes(ask, "attack", roll, Role.ACTOR)
    if remaining <= 0:
        ask.say("It is botched." if remaining == BOTCH else "It misses.")
        return 0
    for how, defence in defences:
        if not (remaining := cancel(ask, remaining, how, defence)):
            ask.say("It is dodged." if how == "dodge" else "It is parried.")
            break
    return remaining


@step
def cancel(ask: Ask, scored: int, how: str, defence: Roll) -> int:
    stopped = max(0, successes(ask, how, defence, Role.TARGET))
    return max(0, ask.total("Margin", {"": scored, how: -stopped}))


def damage_dice(ask: Ask, threat: Threat, guard: Guard, remaining: int) -> int:
    extra = remaining if ask.rulings.first_success_counts else remaining - 1
    terms = {"Valor": threat.valor, "weapon": threat.weapon_damage, "extra": extra}
    return ask.total(
        "Damage dice", {**terms, f"{titled(guard.virtue)} soak": -guard.soak}, threat.fewest_dice
    )


@step
def damage(ask: Ask, dice: int) -> int:
    return ask.roll("damage", Successes(dice, tens_double=False)) if dice > 0 else 0


@step
def follow_through(ask: Ask, attacker: Fighter, move: Attack, dealt: int | None) -> Fighter:
    return settle(ask, attacker, move, "attack", dealt is not None)


@step
def suffer(ask: Ask, target: Fighter, defence: Defence, dealt: int | None) -> Fighter:
    target = spend_actions(target, defence)
    if dealt is not None:
        ask.hit(dealt)
        ask.say(f"{target.name} is hit{'' if dealt else ', but unharmed'}.")
    return settle(ask, target, defence, next(iter(means(defence)), ""), dealt is None, dealt or 0)
