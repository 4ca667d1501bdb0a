"""What an attack or a defence costs, and what its stunt gives back."""

from collections.abc import Iterator

from mindfray.systems.exalted.effort import cost_objections, pay, reward_stunt
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.excellencies import cap_objections, excellency_motes
from mindfray.systems.mindscape.focus import charm_motes, charm_objections
from mindfray.systems.mindscape.moves import Effort
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter

STUNT_LEVEL_FOR_WILLPOWER = 2


def mote_cost(sheet: Sheet, effort: Effort) -> int:
    return excellency_motes(sheet, effort) + charm_motes(sheet, effort)


def stunt_level(sheet: Sheet, effort: Effort) -> int:
    """[core] Extras don't stunt, and heroic mortals count one level lower."""
    if sheet.kind == "extra":
        return 0
    if sheet.kind == "mortal":
        return max(0, effort.stunt - 1)
    return effort.stunt


def effort_objections(
    fighter: Fighter, effort: Effort, attribute: str, ability: str
) -> Iterator[str]:
    """[ruling] A ravished Virtue can't be channelled, though one that is only damaged can."""
    sheet = fighter.sheet
    yield from charm_objections(sheet, effort)
    yield from cap_objections(sheet, effort, attribute, ability)
    if effort.stunt and sheet.kind == "extra":
        yield "Extras can't stunt."
    if effort.channel != "none" and effort.channel in fighter.ravished:
        yield f"{sheet.name}'s {titled(effort.channel)} is ravished, so it can't be channelled."
    yield from cost_objections(fighter, effort, mote_cost(sheet, effort))


def settle(ask: Ask, fighter: Fighter, effort: Effort, succeeded: bool) -> Fighter:
    """Pay for an effort, and collect on its stunt."""
    fighter = pay(ask, fighter, effort, mote_cost(fighter.sheet, effort))
    return _reward(ask, fighter, effort) if succeeded else fighter


def _reward(ask: Ask, fighter: Fighter, effort: Effort) -> Fighter:
    """[core] A stunt that works returns 2 motes a level, or from level 2 a point of Willpower.

    [ruling] Only one stunt pays for each of the fighter's actions. A switch withholds Willpower.
    """
    level = stunt_level(fighter.sheet, effort)
    if not level or fighter.rewarded:
        return fighter
    may_take_willpower = level >= STUNT_LEVEL_FOR_WILLPOWER and ask.rulings.stunt_willpower
    takes_willpower = may_take_willpower and effort.reward == "willpower"
    fighter = reward_stunt(
        ask,
        fighter,
        motes=ask.figures.motes_per_stunt_level * level,
        willpower_up_to=fighter.sheet.willpower if takes_willpower else 0,
    )
    return fighter.but(rewarded=True)
