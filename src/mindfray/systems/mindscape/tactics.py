"""How fighters fight when nobody steers them. None of this is a rule."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mindfray.core import Moves, Tactic, recalled
from mindfray.systems.mindscape.defence import DEFEND, Incoming
from mindfray.systems.mindscape.effort import mote_cost
from mindfray.systems.mindscape.excellencies import (
    DICE_PER_SUCCESS,
    MOTES_PER_SUCCESS,
    dice_cap,
    dice_per_mote,
    excellency_dice,
)
from mindfray.systems.mindscape.grace_table import row_of
from mindfray.systems.mindscape.graces import shaped_graces
from mindfray.systems.mindscape.methods import five_attacks, method_of
from mindfray.systems.mindscape.moves import GUARD, NOTHING, RITUAL, Attack, Defence, Monologue
from mindfray.systems.mindscape.rulings import Ask, Rulings
from mindfray.systems.mindscape.shaping import at_its_virtue, reaches_willpower
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.weighing import DIRECT, Glimpse, Stance, defence_worth_buying, worth

DESPERATE = 2
"""With this much Willpower or less, smart spends motes on defence."""
LONGEST_FLURRY = 3
"""The longest that smart considers."""
ENDLESS_MOTES = 1000


class Plan(NamedTuple):
    worth: float
    moves: Moves
    study_first: bool


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the action that trades best, after the ritual or a Monologue if that would pay."""
    sheet = fighter.sheet
    motes = min(fighter.motes, recalled(ask, _most_motes_of_use, sheet))
    plan = recalled(ask, _best_plan, sheet, fighter.ritual, motes, target)
    if sheet.occult and not fighter.ritual:
        with_occult = recalled(ask, _best_plan, sheet, True, motes, target)
        if _repays_the_ritual(ask, fighter, with_occult, plan):
            return (RITUAL, *with_occult.moves)
    if plan.study_first and not fighter.studying:
        return (Monologue(),)
    return plan.moves


def _repays_the_ritual(ask: Ask, fighter: Fighter, with_occult: Plan, without: Plan) -> bool:
    if with_occult.worth <= without.worth:
        return False
    share_left: float = 1 - ask.figures.ritual_cost / max(1, fighter.willpower)
    return with_occult.worth * share_left > without.worth


def _best_plan(ask: Ask, sheet: Sheet, has_ritual: bool, motes: int, target: Glimpse) -> Plan:
    attacks = [
        Attack(name)
        for name, method in five_attacks(ask).items()
        if has_ritual or not method.needs_ritual
    ]
    attacks += _shaping_to_win(ask, sheet, target)
    actions = dict.fromkeys(_actions(ask, sheet, attacks, motes))
    worths = {moves: recalled(ask, worth, sheet, has_ritual, moves, target) for moves in actions}
    best = max(worths, key=worths.__getitem__)
    after_study = worth(ask, sheet, has_ritual, best, target, study_first=True)
    return Plan(worths[best], best, study_first=after_study > worths[best])


def _shaping_to_win(ask: Ask, sheet: Sheet, target: Glimpse) -> list[Attack]:
    """The shaping attacks that can put this target out."""
    if target.sheet.is_shaper:
        return [at_its_virtue(grace) for grace in shaped_graces(sheet)]
    if reaches_willpower(ask, target.sheet):
        return [Attack(grace, aim="willpower") for grace in shaped_graces(sheet)]
    return []


def _actions(ask: Ask, sheet: Sheet, attacks: list[Attack], motes: int) -> Iterator[Moves]:
    """Each attack alone and in flurries, and in its shortest form with what motes can add."""
    merits = {
        name: minimum - 2 * cost for name, cost, minimum in _for_focus(sheet) if cost <= motes
    }
    charm = max(merits, key=merits.__getitem__, default=None)
    for move in attacks:
        method = method_of(ask, sheet, move.method)
        shortest = 2 if method.needs_flurry else 1
        for size in range(shortest, min(method.rate, LONGEST_FLURRY) + 1):
            yield (move,) * size
        followers = (move,) * (shortest - 1)
        yield (_boosted(ask, sheet, move, motes), *followers)
        if charm:
            yield (_boosted(ask, sheet, move._replace(charm=charm), motes), *followers)


def _for_focus(sheet: Sheet) -> Iterator[tuple[str, int, int]]:
    """Each known Charm's name, cost and minimum. One with a power is weighed as that power."""
    for charm in sheet.charms:
        if charm.cost is not None and charm.minimum is not None and not sheet.power_of(charm):
            yield charm.name, charm.cost, charm.minimum


def _boosted(ask: Ask, sheet: Sheet, move: Attack, motes: int) -> Attack:
    """The attack with all that these motes buy: dice, or successes if it has only the Second."""
    method = method_of(ask, sheet, move.method)
    cap = dice_cap(sheet, method.attribute, method.ability)
    spare_motes = max(0, motes - mote_cost(sheet, move))
    if method.ability in sheet.second_only:
        return move._replace(second=min(cap // DICE_PER_SUCCESS, spare_motes // MOTES_PER_SUCCESS))
    return move._replace(first=min(cap, spare_motes * dice_per_mote(sheet)))


def _most_motes_of_use(ask: Ask, sheet: Sheet) -> int:
    """No attack could use more, so any larger pool has the same plan."""
    attacks = [Attack(name) for name in (*five_attacks(ask), *shaped_graces(sheet))]
    most_dice = max(excellency_dice(_boosted(ask, sheet, move, ENDLESS_MOTES)) for move in attacks)
    dearest_charm = max((cost for _, cost, _ in _for_focus(sheet)), default=0)
    return most_dice + dearest_charm


def smart_defence(ask: Ask, fighter: Fighter, threat: Incoming) -> Defence:
    """When nearly out, buy MDV for as long as each point saves enough."""
    if fighter.willpower > DESPERATE:
        return NOTHING
    motes = fighter.motes
    if motes <= 0 or threat.move.surprise:
        return NOTHING
    stance = Stance(fighter.sheet, fighter.ritual, fighter.penalty)
    wanted = recalled(ask, defence_worth_buying, stance, threat)
    return Defence(
        first=min(wanted.first, motes * dice_per_mote(fighter.sheet)),
        second=min(wanted.second, motes // MOTES_PER_SUCCESS),
    )


def cruel(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Ravish whatever can be ravished, and only then fight to win."""
    if not target.open_virtues:
        return smart(ask, fighter, target)
    return (_boosted(ask, fighter.sheet, _ravishing(fighter.sheet, target), fighter.motes),)


def _ravishing(sheet: Sheet, target: Glimpse) -> Attack:
    """An attack on the target's weakest Virtue, by shaping where that can reach one."""
    shapings = [] if target.sheet.is_shaper else map(at_its_virtue, shaped_graces(sheet))
    reached = {move.aim: move for move in shapings}
    for virtue in target.open_virtues:
        if virtue in reached:
            return reached[virtue]
    return DIRECT._replace(aim=target.open_virtues[0])


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    sheet = fighter.sheet
    yield (DIRECT,)
    boosted = _boosted(ask, sheet, DIRECT, fighter.motes)
    if boosted != DIRECT:
        yield (boosted,)
    yield (Attack("guile"),)

    if fighter.ritual:
        yield (Attack("quick"),)
        yield (Attack("deep"),)
    elif sheet.occult and fighter.willpower > ask.figures.ritual_cost:
        yield (RITUAL, Attack("quick" if sheet.wits >= sheet.intelligence else "deep"))

    is_a_performer = sheet.dice("charisma", "performance") > sheet.dice("charisma", "presence")
    if is_a_performer:
        yield (Attack("display"),) * 2
    elif ask.figures.presence_rate > 1:
        yield (DIRECT, DIRECT)

    shapings = _shaping_to_win(ask, sheet, target)
    if shapings:
        yield (max(shapings, key=lambda move: sheet.rating(row_of(ask, move.method).attack)),)
    if target.open_virtues and not (shapings and target.sheet.is_shaper):
        yield (_ravishing(sheet, target),)

    yield (Monologue(),)
    yield (GUARD,)


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    return (DIRECT,)


def plain_defence(ask: Ask, fighter: Fighter, threat: Incoming) -> Defence:
    return NOTHING


TACTICS: Mapping[str, Tactic[Rulings, Fighter, Glimpse]] = {
    "plain": Tactic(plain, {DEFEND: plain_defence}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
    "cruel": Tactic(cruel, {DEFEND: smart_defence}, targeting="weakest"),
}
