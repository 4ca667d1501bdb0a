"""What helps an attack and a defence alike: focus, Charms, Excellencies and stunts."""

from collections.abc import Iterator

from mindfray.core import listed
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import cost_objections, pay, reward_stunt
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.excellencies import dice_cap, dice_per_mote, excellency_dice
from mindfray.systems.mindscape.focus import Effort, _called, _charm_names, _charms
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter


def mote_cost(sheet: Sheet, effort: Effort) -> int:
    first = -(-effort.first // dice_per_mote(sheet))
    return (
        first
        + 2 * effort.second
        + effort.cost
        + sum(charm.cost for charm in _charms(sheet, effort))
    )


def stunt_level(sheet: Sheet, effort: Effort) -> int:
    """Extras don't stunt, and heroic mortals count one level lower."""
    if sheet.kind == "extra":
        return 0
    return max(0, effort.stunt - 1) if sheet.kind == "mortal" else effort.stunt


def effort_objections(
    fighter: Fighter, effort: Effort, attribute: str, ability: str
) -> Iterator[str]:
    sheet = fighter.sheet
    for typed in _charm_names(sheet, effort):
        if len(found := _called(sheet, typed)) != 1:
            known = listed(charm.name for charm in found or sheet.charms)
            yield (
                f"'{typed.strip()}' must name one of {sheet.name}'s Charms: {known}. "
                "For any other, give its minimum and cost, as in 'minimum 3 cost 4'."
            )
    if (used := excellency_dice(effort)) > (
        cap := dice_cap(sheet, attribute, ability, effort.specialty)
    ):
        yield (
            f"{sheet.name}'s Excellencies can add {counted(cap, 'die', 'dice')} to {titled(ability)}, "
            f"and this counts as {used}."
        )
    if effort.stunt and sheet.kind == "extra":
        yield "Extras can't stunt."
    if effort.channel != "none" and effort.channel in fighter.ravished:
        yield f"{sheet.name}'s {titled(effort.channel)} is ravished, so it can't be channelled."
    yield from cost_objections(fighter, effort, mote_cost(sheet, effort))


def settle(ask: Ask, fighter: Fighter, effort: Effort, succeeded: bool) -> Fighter:
    """Pay for an effort, and collect on its stunt. One stunt pays for each of the fighter's actions."""
    sheet = fighter.sheet
    fighter = pay(ask, fighter, effort, mote_cost(sheet, effort))
    level = stunt_level(sheet, effort)
    if not (level and succeeded) or fighter.rewarded:
        return fighter
    in_willpower = level >= 2 and effort.reward == "willpower" and ask.rulings.stunt_willpower
    return reward_stunt(ask, fighter, 2 * level, sheet.willpower if in_willpower else 0).but(
        rewarded=True
    )
