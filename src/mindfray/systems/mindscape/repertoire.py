"""The attacks that tactics and the menu pick from, and what motes add. None of this is a rule."""

from collections.abc import Iterator

from mindfray.systems.mindscape.effort import mote_cost
from mindfray.systems.mindscape.excellencies import (
    DICE_PER_SUCCESS,
    MOTES_PER_SUCCESS,
    dice_cap,
    dice_per_mote,
    excellency_dice,
)
from mindfray.systems.mindscape.graces import shaped_graces
from mindfray.systems.mindscape.methods import five_attacks, method_of
from mindfray.systems.mindscape.moves import Attack
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.shaping import at_its_virtue, reaches_willpower
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.weighing import DIRECT, Glimpse

ENDLESS_MOTES = 1000


def open_attacks(ask: Ask, has_ritual: bool) -> list[Attack]:
    methods = five_attacks(ask).items()
    return [Attack(name) for name, method in methods if has_ritual or not method.needs_ritual]


def shaping_to_win(ask: Ask, sheet: Sheet, target: Glimpse) -> list[Attack]:
    """The shaping attacks that can put this target out."""
    if target.sheet.is_shaper:
        return [at_its_virtue(grace) for grace in shaped_graces(sheet)]
    if reaches_willpower(ask, target.sheet):
        return [Attack(grace, aim="willpower") for grace in shaped_graces(sheet)]
    return []


def ravishing(sheet: Sheet, target: Glimpse) -> Attack:
    """An attack on the target's weakest Virtue, by shaping where that can reach one."""
    shapings = [] if target.sheet.is_shaper else map(at_its_virtue, shaped_graces(sheet))
    reached = {move.aim: move for move in shapings}
    for virtue in target.open_virtues:
        if virtue in reached:
            return reached[virtue]
    return DIRECT._replace(aim=target.open_virtues[0])


def best_charm(sheet: Sheet, motes: int) -> str:
    """The Charm that adds most to focus for its cost, if these motes can pay for any."""
    merits = {
        name: minimum - 2 * cost for name, cost, minimum in _for_focus(sheet) if cost <= motes
    }
    return max(merits, key=merits.__getitem__, default="")


def _for_focus(sheet: Sheet) -> Iterator[tuple[str, int, int]]:
    """Each known Charm's name, cost and minimum. One with a power is weighed as that power."""
    for charm in sheet.charms:
        if charm.cost is not None and charm.minimum is not None and not sheet.power_of(charm):
            yield charm.name, charm.cost, charm.minimum


def boosted(ask: Ask, sheet: Sheet, move: Attack, motes: int) -> Attack:
    """The attack with all that these motes buy: dice, or successes if it has only the Second."""
    method = method_of(ask, sheet, move.method)
    cap = dice_cap(sheet, method.attribute, method.ability)
    spare_motes = max(0, motes - mote_cost(sheet, move))
    if method.ability in sheet.second_only:
        return move._replace(second=min(cap // DICE_PER_SUCCESS, spare_motes // MOTES_PER_SUCCESS))
    return move._replace(first=min(cap, spare_motes * dice_per_mote(sheet)))


def most_motes_of_use(ask: Ask, sheet: Sheet) -> int:
    """No attack could use more, so any larger pool has the same plan."""
    attacks = [Attack(name) for name in (*five_attacks(ask), *shaped_graces(sheet))]
    most_dice = max(excellency_dice(boosted(ask, sheet, move, ENDLESS_MOTES)) for move in attacks)
    dearest_charm = max((cost for _, cost, _ in _for_focus(sheet)), default=0)
    return most_dice + dearest_charm
