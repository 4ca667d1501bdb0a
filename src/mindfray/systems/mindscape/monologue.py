"""Monologue, or Study: time spent on one foe, for dice on the attack that follows."""

from typing import Any

from mindfray.core import Moves, step
from mindfray.systems.mindscape.moves import Attack, Monologue
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


def speak(ask: Ask, speaker: Fighter, subject: Fighter, move: Monologue) -> tuple[Fighter, Fighter]:
    """[core] It is the social form of Aim."""
    return _lower_mdv(ask, speaker), subject


@step
def _lower_mdv(ask: Ask, speaker: Fighter) -> Fighter:
    return speaker.plus(new_penalty=ask.figures.monologue_penalty)


def complete(ask: Ask, speaker: Fighter) -> Fighter:
    """[core] After all its ticks it has earned all its dice. The refresh waits: see `finish`."""
    return speaker.but(study=ask.figures.monologue_dice)


def break_off(ask: Ask, fighter: Fighter, ticks_early: int) -> Fighter:
    """[core] It earns a die for each tick spent. One that was repeated keeps the dice it had."""
    if not fighter.studying:
        return fighter.but(study=0)
    ticks_spent = ask.figures.monologue_speed - ticks_early
    earned = min(ticks_spent, ask.figures.monologue_dice)
    return fighter.but(study=max(fighter.study, earned))


def declare(fighter: Fighter, move: Any, target: str | None) -> Any:
    """[core] It names its subject, and helps the first attack on them."""
    if isinstance(move, Monologue):
        return Monologue(subject=target or "")
    if isinstance(move, Attack) and not move.onslaught and target == fighter.studying:
        return move._replace(studied=True)
    return move


def dice(attacker: Fighter, move: Attack) -> int:
    return attacker.study if move.studied else 0


def objections(fighter: Fighter, moves: Moves) -> list[str]:
    """[ruling] It can be cut short only for the attack that it leads to."""
    if fighter.early and _abandoned(fighter, moves):
        return [f"{fighter.name} can break off the Monologue only to attack {fighter.studying}."]
    return []


def finish(fighter: Fighter, moves: Moves) -> Fighter:
    """[core] The attack that follows brings no refresh, but any other action does.

    [core] Repeating a Monologue on the same subject keeps its dice.
    """
    if _abandoned(fighter, moves):
        fighter = fighter.plus(new_penalty=-fighter.penalty)
    subject = next((move.subject for move in moves if isinstance(move, Monologue)), "")
    repeated = subject and subject == fighter.studying
    return fighter.but(studying=subject, study=fighter.study if repeated else 0)


def _abandoned(fighter: Fighter, moves: Moves) -> bool:
    """Whether there was a Monologue, and this action does not attack its subject."""
    if not fighter.studying:
        return False
    return not any(isinstance(move, Attack) and move.studied for move in moves)
