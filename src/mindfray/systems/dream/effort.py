"""Paying for Willpower and Charms, and what a stunt gives back."""

from collections.abc import Iterator

from mindfray.systems.dream.charms import charm_in_use, charm_objections, dice_charm
from mindfray.systems.dream.moves import Effort, mote_cost
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Charm
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import most_to_spend
from mindfray.systems.exalted.effort import cost_objections, pay, reward_stunt


def may_use_charm(fighter: Fighter, roll: str) -> bool:
    """[core] One Charm a round, outside a Combo. [ruling] Each kind of roll has its own Charm."""
    return fighter.charmed in ("", roll)


def motes_for(effort: Effort, named: Charm | None) -> int:
    return mote_cost(effort) + (named.price if named else 0)


def effort_objections(fighter: Fighter, effort: Effort, roll: str) -> Iterator[str]:
    """[recalled] One Willpower a round may go into a roll, and a channel a dot in each story."""
    named = None
    if effort.called:
        yield from charm_objections(fighter, effort)
        named = dice_charm(fighter.sheet, effort)
    yield from cost_objections(fighter, effort, motes_for(effort, named))
    if effort.combo:
        return
    if effort.charm and named:
        yield f"{named.name} and the Charm dice are two Charms, which need a 'combo'."
    if (effort.charm or named) and not may_use_charm(fighter, roll):
        yield (
            f"{fighter.name} has used a Charm to {fighter.charmed} this round. "
            "Another needs a 'combo'."
        )


def settle(ask: Ask, fighter: Fighter, effort: Effort, roll: str, succeeded: bool) -> Fighter:
    """Pay for an effort, and collect on its stunt."""
    named = charm_in_use(fighter, effort)
    fighter = pay(ask, fighter, effort, motes_for(effort, named))
    if effort.charm or named:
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
