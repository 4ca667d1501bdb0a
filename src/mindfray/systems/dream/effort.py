"""Paying for Willpower and Charms, and what a stunt gives back."""

from collections.abc import Iterator

from mindfray.systems.dream.moves import Attack, Defence, mote_cost
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import most_to_spend
from mindfray.systems.exalted.effort import cost_objections, pay, reward_stunt

Effort = Attack | Defence


def may_use_charm(fighter: Fighter, roll: str) -> bool:
    """[core] One Charm a round, outside a Combo. [ruling] Each kind of roll has its own Charm."""
    return fighter.charmed in ("", roll)


def effort_objections(fighter: Fighter, effort: Effort, roll: str) -> Iterator[str]:
    """[recalled] One Willpower a round may go into a roll, and a channel a dot in each story."""
    yield from cost_objections(fighter, effort, mote_cost(effort))
    if effort.charm and not effort.combo and not may_use_charm(fighter, roll):
        yield (
            f"{fighter.name} has used a Charm to {fighter.charmed} this round. "
            "Another needs a 'combo'."
        )


def settle(ask: Ask, fighter: Fighter, effort: Effort, roll: str, succeeded: bool) -> Fighter:
    """Pay for an effort, and collect on its stunt."""
    fighter = pay(ask, fighter, effort, mote_cost(effort))
    if effort.charm:
        fighter = fighter.but(charmed=roll)
    if effort.stunt and succeeded:
        fighter = collect_on_stunt(ask, fighter, effort)
    return fighter


def collect_on_stunt(ask: Ask, fighter: Fighter, effort: Effort) -> Fighter:
    """[core] A stunt that works returns its level in motes, or at level 2 or 3 one Willpower.

    [ruling] That Willpower is there to spend, and never heals.
    """
    in_willpower = effort.stunt >= 2 and effort.reward == "willpower"
    willpower_up_to = most_to_spend(ask, fighter) if in_willpower else 0
    return reward_stunt(ask, fighter, effort.stunt, willpower_up_to)
