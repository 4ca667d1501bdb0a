"""Trying harder."""

from collections.abc import Iterator

from mindfray.systems.dream.moves import (
    Attack,
    Defence,
)
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import ceiling, checked, wound
from mindfray.systems.exalted.effort import (
    cost_objections,
    pay,
    reward_stunt,
    wills,
)

Effort = Attack | Defence


def mote_cost(effort: Effort) -> int:
    return effort.cost or effort.charm


def effort_objections(fighter: Fighter, effort: Effort, roll: str) -> Iterator[str]:
    yield from cost_objections(fighter, effort, mote_cost(effort))
    if effort.charm and not effort.combo and fighter.charmed not in ("", roll):
        yield f"{fighter.name} has used a Charm to {fighter.charmed} this round. Another needs a 'combo'."


def settle(
    ask: Ask, fighter: Fighter, effort: Effort, roll: str, succeeded: bool, damage: int = 0
) -> Fighter:
    """Pay for an effort, collect on its stunt, and take any damage."""
    fighter = pay(ask, fighter, effort, mote_cost(effort))
    if effort.charm:
        fighter = fighter.but(charmed=roll)
    if effort.stunt and succeeded:
        in_willpower = effort.stunt >= 2 and effort.reward == "willpower"
        fighter = reward_stunt(
            ask, fighter, effort.stunt, ceiling(ask, fighter) if in_willpower else 0
        )
    if damage:
        fighter = wound(ask, fighter, damage)
    return checked(ask, fighter) if damage or wills(effort) else fighter
