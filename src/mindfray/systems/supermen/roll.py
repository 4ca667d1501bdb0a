"""The Mental Action Roll, what it costs in EP, and the time that an action takes."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, NamedTuple

from mindfray.core import CONTINUES, Deed, Moves, Option, step
from mindfray.systems.supermen.charts import ActionDice, ep_use, sphere
from mindfray.systems.supermen.fighter import Fighter, Split
from mindfray.systems.supermen.sheet import Ask, pool

ROLL_EP = ep_use(5).ep
ATTACK_EP = ROLL_EP + ep_use(7).ep
TIRED_POOL = -2


class Pass(NamedTuple):
    segments: Annotated[
        int, Option("How long to wait, if not a Performance Time", most=250, gm=True)
    ] = 0


def roll(ask: Ask, fighter: Fighter) -> Fighter:
    """A fighter who is free rolls at once, and divides the Q afterwards."""
    if fighter.late:
        return fighter
    fighter = complete(ask, fighter).idle()
    if not can_pay(ask, fighter, ROLL_EP):
        return fighter
    sheet = fighter.sheet
    tired = TIRED_POOL if ask.rulings.tired == "penalty" and fighter.ep <= 0 else 0
    rolled_pool = pool(ask, sheet)
    if tired or fighter.saved:
        rolled_pool = ask.total(
            "Combat Pool", {"": rolled_pool, "saved": fighter.saved, "tired": tired}
        )
    terms = {
        "Combat Roll": sheet.figures.combat_roll,
        "mental Agility": sphere(2 * (sheet.learning + fighter.quickened))
        - sphere(2 * sheet.learning),
        "for Pool": sphere(rolled_pool),
        "hurried": -fighter.hurried,
        "rolled": -ask.roll("combat", ActionDice()),
    }
    return fighter.but(q=ask.total("Q", terms), saved=0, quickened=0)


@step
def complete(ask: Ask, fighter: Fighter) -> Fighter:
    """The action under way is done. Of its Q, only the Defense is still needed."""
    if not (split := fighter.split):
        return fighter
    if split.terrain:
        ask.say(f"The terrain now includes {fighter.name}'s {fighter.shaping!r}.")
        fighter = fighter.but(terrain=(*fighter.terrain, fighter.shaping))
    if split.save or split.agility:
        fighter = fighter.but(saved=split.save // 2, quickened=split.agility)
    return fighter.but(split=Split(defense=split.defense), landed=True)


def can_pay(ask: Ask, fighter: Fighter, ep: int) -> bool:
    return ask.rulings.tired != "stop" or fighter.ep >= ep


@step
def pay(ask: Ask, fighter: Fighter, ep: int) -> Fighter:
    held = min(ep, fighter.ep)
    if held:
        tired = ": tired" if held == fighter.ep else ""
        ask.detail(f"{fighter.name}'s EP {fighter.ep} - {ep} = {fighter.ep - ep}{tired}")
    else:
        ask.detail(f"{fighter.name} is tired, and spends {ep} EP more.")
    return fighter.plus(ep=-held, overdraft=ep - held)


def performance_time(base: int, speed: int) -> int:
    """Each 3 Q halve it, and each point left over takes off a tenth."""
    halvings, tenths = divmod(speed, 3)
    return ceil(base * (10 - tenths) / (10 << halvings))


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    last = moves[-1]
    if isinstance(last, Pass):
        return fighter.late or last.segments or fighter.sheet.performance_time
    if hasattr(last, "speed"):
        return performance_time(fighter.sheet.performance_time, last.speed)
    return CONTINUES


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    return fighter.but(late=0)


def forced(ask: Ask, fighter: Fighter) -> Moves | None:
    """With no roll to divide, a fighter can only wait."""
    return (Pass(),) if fighter.q is None else None


@step
def stand_idle(ask: Ask, fighter: Fighter, move: Pass) -> Fighter:
    """The roll is set aside unpaid. Every two idle segments ease the penalty for hurrying by 1."""
    if fighter.late:
        ask.say(f"{fighter.name}'s action is still under way.")
        return fighter
    if not can_pay(ask, fighter, ATTACK_EP):
        ask.say(f"{fighter.name} is too tired to attack.")
    return fighter.idle().but(hurried=max(0, fighter.hurried - delay(ask, fighter, (move,)) // 2))


def passive_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out or not fighter.split:
        yield f"{fighter.name} has no action under way for a passive one to put back."


@step
def passive(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name}'s action is put back a segment.")
    return fighter.plus(late=1)


@step
def steady(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} is over the surprise.")
    return fighter.but(hurried=0)
