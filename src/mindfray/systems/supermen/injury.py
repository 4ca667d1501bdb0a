"""Below 0 Mind DP: knock-outs, injury and death."""

from math import ceil
from typing import Annotated, NamedTuple

from mindfray.core import Choice, Option, step
from mindfray.systems.supermen.charts import ActionDice
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import DEAD, MINDLESS, UNCONSCIOUS, Fighter


class Injury(NamedTuple):
    injured: Annotated[int, Option("Injury Damage", most=1000, says="{} Injury Damage")] = 0
    permanent: Annotated[int, Option("Permanent Damage", most=1000, says="{} Permanent Damage")] = 0
    death: Annotated[int, Option("Death Points", most=1000, says="{} Death Points")] = 0
    dies: Annotated[bool, Option("The character dies")] = False


VERDICT = Choice(
    "verdict",
    "What does the book's injury roll give? For example: injured 4 permanent 1 death 0. "
    "Add 'dies' if so.",
    Injury(),
    lambda *_: [Injury()],
    gm=True,
    label="injury roll",
)


def after_attacks(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] Attacks due together all strike before anyone drops, so both sides can."""
    if fighter.landed:
        fighter = fighter.between_rolls()
    return knock_out(ask, fighter) if fighter.dp < 0 else fighter


def knock_out(ask: Ask, fighter: Fighter) -> Fighter:
    """[core] Below 0 DP, a character may be injured."""
    fighter = fall(ask, fighter)
    below_zero = -fighter.dp
    if ask.rulings.injury == "manual":
        injury = VERDICT(ask, fighter, below_zero)
    else:
        injury = stand_in_injury(ask, profile(ask, fighter.sheet).resist_death, below_zero)
    return injure(ask, fighter, injury)


@step
def fall(ask: Ask, fighter: Fighter) -> Fighter:
    """[core] Below 0 DP, a character is almost always unconscious. [ruling] Always."""
    ask.say(f"{fighter.name} falls unconscious.")
    return fighter.dropped(UNCONSCIOUS)


@step
def stand_in_injury(ask: Ask, resist_death: int, below_zero: int) -> Injury:
    """[ruling] Every number here is our invention, in place of the book's procedure."""
    ask.say("The injury roll is Mindfray's stand-in, not the book's.")
    terms = {"": ask.figures.injury_base, "Resist Death": resist_death, "DP below 0": -below_zero}
    target = ask.total("Injury target", terms)
    rolled = ask.roll("injury", ActionDice())
    if rolled <= target:
        ask.detail(f"{rolled} makes the target of {target}, so nothing is permanent.")
        return Injury(injured=below_zero)
    missed_by = rolled - target
    ask.detail(f"{rolled} misses the target of {target} by {missed_by}.")
    permanent = permanent_damage(ask, missed_by, below_zero)
    survivable = ask.figures.survivable_miss
    death_points = max(0, missed_by - survivable)
    if death_points:
        ask.detail(f"Death Points {missed_by} - {survivable} = {death_points}")
    return Injury(below_zero, permanent, death_points, dies=death_points > 0)


def permanent_damage(ask: Ask, missed_by: int, injured: int) -> int:
    """[ruling] Half of the miss, rounded up, but never more than the Injury."""
    half = ceil(missed_by / 2)
    capped = f", capped at the Injury of {injured}" if half > injured else ""
    ask.detail(f"Permanent Damage is half of the miss, rounded up: {half}{capped}.")
    return min(half, injured)


def injure(ask: Ask, fighter: Fighter, injury: Injury) -> Fighter:
    if any(injury):
        where = "Mind and Head" if reaches_the_body(ask) else "Mind"
        ask.detail(
            f"{injury.injured} Injury Damage, {injury.permanent} Permanent Damage and "
            f"{injury.death} Death Points to {fighter.name}'s {where}"
        )
    fighter = fighter.plus(
        injury=injury.injured,
        permanent=injury.permanent,
        death_points=injury.death,
    )
    return die(ask, fighter) if injury.dies else fighter


def reaches_the_body(ask: Ask) -> bool:
    """[page] Injuries and death in Mind Combat are the body's too. In Astral Combat they aren't."""
    return bool(ask.scene.mode == "mind")


def die(ask: Ask, fighter: Fighter) -> Fighter:
    """[page] An astral death leaves the body and mind sound, with no self in charge."""
    if reaches_the_body(ask):
        ask.say(f"{fighter.name} dies, in body too.")
        return fighter.dropped(DEAD)
    ask.say(f"{fighter.name} is gone: the body lives, with nobody in it.")
    return fighter.dropped(MINDLESS)


def head_dp(ask: Ask, fighter: Fighter) -> int:
    """[page] The Head takes all three kinds of injury. [ruling] It takes no ordinary DP loss."""
    full = profile(ask, fighter.sheet).head_dp
    if not reaches_the_body(ask):
        return full
    return max(0, full - fighter.injury - fighter.permanent - fighter.death_points)
