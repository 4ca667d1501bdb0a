"""Powers that are gained with Q. One that has a `rank` on the sheet needs that much PR."""

from collections.abc import Iterator

from mindfray.core import Invoke, Power, did_you_mean
from mindfray.systems.supermen.endurance import can_pay
from mindfray.systems.supermen.quality import Act, Attack, power_roll
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet
from mindfray.systems.supermen.state import Fighter, Split


def power_called(sheet: Sheet, name: str) -> Power | None:
    powers = sheet.known_powers() if name else ()
    return next((each for each in powers if each.name.casefold() == name.casefold()), None)


def gain(ask: Ask, fighter: Fighter, move: object) -> Fighter:
    """[page] Q can buy any power. [ruling] It is held at once, so the same attack can use it."""
    if isinstance(move, Attack | Act) and move.pr:
        return fighter.but(power=move.power, pr=move.pr)
    return fighter


def held_at(ask: Ask, fighter: Fighter, power: Power) -> int:
    """The PR. [ruling] A power that is an action of its own has all the Q of its roll."""
    if power.use == "action":
        return most_pr(ask, fighter)
    return fighter.pr if fighter.power.casefold() == power.name.casefold() else 0


def with_pr(ask: Ask, fighter: Fighter) -> Fighter:
    """The PR follows any change to the Q on the power, while the action is under way."""
    if not fighter.split or fighter.landed:
        return fighter
    return fighter.but(pr=power_roll(ask, fighter.split))


def most_pr(ask: Ask, fighter: Fighter) -> int:
    """What all of the Q in hand would buy."""
    return power_roll(ask, Split(power=fighter.spare_q))


def carried(sheet: Sheet, move: object) -> Iterator[str]:
    """[ruling] An attack power goes into the attack that gains it."""
    power = power_called(sheet, move.power) if isinstance(move, Attack) else None
    if power and power.rank and power.use == "attack":
        yield power.name


def gain_objections(ask: Ask, fighter: Fighter, move: Attack | Act) -> Iterator[str]:
    """No Q is spent on a power of the sheet's that would do nothing."""
    power = power_called(fighter.sheet, move.power)
    if not (power and move.pr):
        return
    if not power.rank:
        yield f"{fighter.name} has {power.name} already, so it takes no Q."
    elif power.use == "action":
        yield f"{power.name} is an action of its own, with all the Q as PR: invoke {power.name}."
    elif power.use == "attack" and isinstance(move, Act):
        yield f"{power.name} goes into an attack, so gain it with one."
    elif move.pr < power.rank:
        yield f"{power.name} needs a PR of {power.rank} or more."


def note_if_unwritten(ask: Ask, fighter: Fighter, name: str) -> None:
    """[ruling] What a power does is the GM's to say, unless the sheet says it."""
    written = [each.name for each in fighter.sheet.known_powers() if each.rank]
    if written and not power_called(fighter.sheet, name):
        hint = did_you_mean(name, written)
        ask.detail(f"{name} is not on the sheet, so the GM decides what it does.{hint}")


def invoke_objections(ask: Ask, fighter: Fighter, move: Invoke) -> Iterator[str]:
    """[ruling] A power that is an action needs a Mental Action Roll that succeeds."""
    if fighter.q is None:
        yield f"{fighter.name} has no roll to act on."
    elif fighter.q < 0:
        yield f"{fighter.name}'s roll failed, so no power can be used as an action."
    elif not can_pay(ask, fighter, ask.figures.roll_ep):
        yield f"The roll costs {ask.figures.roll_ep} EP, which {fighter.name} would not have."
