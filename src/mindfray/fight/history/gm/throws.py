"""`throw`: a free roll, which changes nothing but the log."""

import re

from mindfray.core import Dice, Sum, limits
from mindfray.core.errors import MalformedCommand, NotAllowed
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.context import Context
from mindfray.referee.position import Position
from mindfray.referee.wording import say_roll
from mindfray.store.records import Event

_DICE = re.compile(r"(\d{0,4})d(\d{1,4})(?: ?([+-]) ?(\d{1,4}))?(?!\S)", re.IGNORECASE)
_NUMBER = re.compile(r"\+?(\d{1,9})(?!\S)")


def throw(ask: Recorder, context: Context, line: str) -> Position:
    player = ask.script.giver.fighter
    is_secret = line.partition(" ")[0] == "secret"
    if is_secret and player:
        raise NotAllowed("Only the GM can throw in secret.")
    dice, why = _dice_in(ask, line.removeprefix("secret").lstrip() if is_secret else line)
    thrown = ask.throw(player or "The GM", dice)
    result = say_roll(dice, thrown.faces, thrown.result, "rolled")
    told, why = f"{player or 'The GM'} throws {result}", why and f"“{why}”"
    if player:
        ask.events.append(Event(kind="gm", text=told, quote=why, about=(player,)))
    elif is_secret:
        ask.log("gm", secret=f"[Secret] {told} {why}".rstrip())
    else:
        ask.log("gm", f"{told} {why}".rstrip())
    return context.position


def _dice_in(ask: Recorder, line: str) -> tuple[Dice, str]:
    """The dice that open the line, or else the system's own, and what they are thrown for."""
    if found := _DICE.match(line):
        count, sides, sign, bonus = found.groups()
        dice = Sum(int(count or 1), int(sides), int(f"{sign}{bonus}") if bonus else 0)
        if not (dice.count and dice.sides):
            raise MalformedCommand(f"{found[0]} is no roll. Try 2d6, or d20+3.")
        return dice, line[found.end() :].strip()
    usual = ask.encounter.system.free_roll
    if usual is None:
        raise MalformedCommand("Say which dice, as in: throw 2d6+1")
    found = _NUMBER.match(line) if usual.number else None
    number = int(found[1]) if found else 0
    if number > limits.DICE_IN_A_POOL:
        raise MalformedCommand(
            f"{usual.number.capitalize()} can be {limits.DICE_IN_A_POOL} at most."
        )
    own = usual.dice(ask.quietly(), number)
    if own.count < 1:
        raise MalformedCommand(f"Give {usual.number}, as in: throw 5 to spot the door")
    return own, line[found.end() if found else 0 :].strip()
