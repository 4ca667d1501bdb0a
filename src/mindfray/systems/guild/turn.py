"""The order of turns, and what may go together in one."""

from collections.abc import Iterator

from mindfray.core import Invoke, Moves
from mindfray.systems.guild.endurance import is_action
from mindfray.systems.guild.moves import REST, Attack
from mindfray.systems.guild.recovery import finish_resting
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import bonus_for, stat_dice


def roll_speed(ask: Ask, fighter: Fighter) -> int:
    """[ruling] Everyone rolls speed once, and the highest goes first all fight. Ties roll again."""
    bonus = bonus_for(ask, "Initiative", fighter.sheet.speed_bonus)
    return ask.roll("speed", stat_dice(ask, bonus))


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    """[ruling] A turn has one free spell or speech, to attack or use a power. A rest has none."""
    free = [
        move for move in moves if isinstance(move, Attack | Invoke) and not is_action(ask, move)
    ]
    if len(free) > 1:
        uses_a_power = any(isinstance(move, Invoke) for move in free)
        also = ", and a power used by itself counts as one" if uses_a_power else ""
        yield f"Only one spell or speech can attack in a turn{also}."
    if REST in moves and len(moves) > 1:
        yield "Resting takes the whole turn."


def new_round(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] The tally of actions starts again, and a rest that nothing broke pays off."""
    if fighter.resting:
        fighter = finish_resting(ask, fighter)
    return fighter.but(actions=0, resting=False)


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.but(actions=0, resting=False, hidden=False, tried_sneaking=False, sneak_roll=0)
