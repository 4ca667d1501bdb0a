"""The actions that are put forward, for buttons and for search. None of this is a rule."""

from collections.abc import Iterator

from mindfray.core import Moves, recalled
from mindfray.systems.exalted.effort import drains_attackers
from mindfray.systems.mindscape.grace_table import row_of
from mindfray.systems.mindscape.methods import method_of
from mindfray.systems.mindscape.moves import GUARD, RITUAL, Attack, Monologue
from mindfray.systems.mindscape.repertoire import (
    best_charm,
    boosted,
    most_motes_of_use,
    open_attacks,
    ravishing,
    shaping_to_win,
)
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.weighing import DIRECT, Glimpse

PAIR = 2
"""The attacks in a flurry on the menu."""


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> tuple[Moves, ...]:
    sheet = fighter.sheet
    motes = min(fighter.motes, PAIR * recalled(ask, most_motes_of_use, sheet))
    can_pay_for_ritual = sheet.occult > 0 and fighter.willpower > ask.figures.ritual_cost
    return recalled(ask, _menu, sheet, fighter.ritual, can_pay_for_ritual, motes, _at_rest(target))


def _at_rest(target: Glimpse) -> Glimpse:
    """The menu is the same however well the target defends."""
    return Glimpse(target.sheet, False, 0, target.open_virtues)


def _menu(
    ask: Ask, sheet: Sheet, has_ritual: bool, can_pay_for_ritual: bool, motes: int, target: Glimpse
) -> tuple[Moves, ...]:
    actions = [
        *_single_attacks(ask, sheet, has_ritual, motes),
        *_flurries(ask, sheet, has_ritual, 0 if drains_attackers(target.sheet) else motes),
        *(_after_the_ritual(ask, sheet, motes) if can_pay_for_ritual and not has_ritual else ()),
        *_on_graces_and_virtues(ask, sheet, motes, target),
        (Monologue(),),
        (GUARD,),
    ]
    return tuple(dict.fromkeys(actions))


def _single_attacks(ask: Ask, sheet: Sheet, has_ritual: bool, motes: int) -> Iterator[Moves]:
    """Each as it is, the usual one with an Excellency, and the strongest with a Charm as well."""
    attacks = open_attacks(ask, has_ritual)
    singles = [move for move in attacks if not method_of(ask, sheet, move.method).needs_flurry]
    yield from ((move,) for move in singles)
    yield (boosted(ask, sheet, DIRECT, motes),)
    charmed = _strongest(ask, sheet, singles)._replace(charm=best_charm(sheet, motes))
    yield (boosted(ask, sheet, charmed, motes),)


def _flurries(ask: Ask, sheet: Sheet, has_ritual: bool, motes: int) -> Iterator[Moves]:
    """The strongest pair, as it is and with the motes shared between its attacks."""
    attacks = open_attacks(ask, has_ritual)
    repeatable = [move for move in attacks if method_of(ask, sheet, move.method).rate >= PAIR]
    if repeatable:
        move = _strongest(ask, sheet, repeatable)
        yield (move,) * PAIR
        yield (boosted(ask, sheet, move, motes // PAIR),) * PAIR


def _after_the_ritual(ask: Ask, sheet: Sheet, motes: int) -> Iterator[Moves]:
    move = _strongest(ask, sheet, [Attack("quick"), Attack("deep")])
    yield (RITUAL, move)
    yield (RITUAL, boosted(ask, sheet, move, motes))


def _on_graces_and_virtues(ask: Ask, sheet: Sheet, motes: int, target: Glimpse) -> Iterator[Moves]:
    shapings = shaping_to_win(ask, sheet, target)
    if shapings:
        move = max(shapings, key=lambda move: sheet.rating(row_of(ask, move.method).attack))
        yield (move,)
        yield (boosted(ask, sheet, move, motes),)
    if target.open_virtues and not (shapings and target.sheet.is_shaper):
        yield (ravishing(sheet, target),)


def _strongest(ask: Ask, sheet: Sheet, attacks: list[Attack]) -> Attack:
    """The one with the most dice, and of those the fastest."""

    def merit(move: Attack) -> tuple[int, int]:
        method = method_of(ask, sheet, move.method)
        return sheet.dice(method.attribute, method.ability), -method.speed

    return max(attacks, key=merit)
