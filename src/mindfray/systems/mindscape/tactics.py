"""How fighters fight when nobody steers them. None of this is a rule."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mindfray.core import Moves, Tactic, recalled
from mindfray.systems.mindscape.defence import DEFEND, Incoming
from mindfray.systems.mindscape.excellencies import (
    MOTES_PER_SUCCESS,
    dice_per_mote,
)
from mindfray.systems.mindscape.methods import method_of
from mindfray.systems.mindscape.moves import NOTHING, RITUAL, Attack, Defence, Monologue
from mindfray.systems.mindscape.repertoire import (
    best_charm,
    boosted,
    most_motes_of_use,
    open_attacks,
    ravishing,
    shaping_to_win,
)
from mindfray.systems.mindscape.rulings import Ask, Rulings
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.weighing import DIRECT, Glimpse, Stance, defence_worth_buying, worth

DESPERATE = 2
"""With this much Willpower or less, smart spends motes on defence."""
LONGEST_FLURRY = 3
"""The longest that smart considers."""


class Plan(NamedTuple):
    worth: float
    moves: Moves
    study_first: bool


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the action that trades best, after the ritual or a Monologue if that would pay."""
    sheet = fighter.sheet
    motes = min(fighter.motes, recalled(ask, most_motes_of_use, sheet))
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
    attacks = [*open_attacks(ask, has_ritual), *shaping_to_win(ask, sheet, target)]
    actions = dict.fromkeys(_actions(ask, sheet, attacks, motes))
    worths = {moves: recalled(ask, worth, sheet, has_ritual, moves, target) for moves in actions}
    best = max(worths, key=worths.__getitem__)
    after_study = worth(ask, sheet, has_ritual, best, target, study_first=True)
    return Plan(worths[best], best, study_first=after_study > worths[best])


def _actions(ask: Ask, sheet: Sheet, attacks: list[Attack], motes: int) -> Iterator[Moves]:
    """Each attack alone and in flurries, and in its shortest form with what motes can add."""
    charm = best_charm(sheet, motes)
    for move in attacks:
        method = method_of(ask, sheet, move.method)
        shortest = 2 if method.needs_flurry else 1
        for size in range(shortest, min(method.rate, LONGEST_FLURRY) + 1):
            yield (move,) * size
        followers = (move,) * (shortest - 1)
        yield (boosted(ask, sheet, move, motes), *followers)
        if charm:
            yield (boosted(ask, sheet, move._replace(charm=charm), motes), *followers)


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
    return (boosted(ask, fighter.sheet, ravishing(fighter.sheet, target), fighter.motes),)


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    return (DIRECT,)


def plain_defence(ask: Ask, fighter: Fighter, threat: Incoming) -> Defence:
    return NOTHING


TACTICS: Mapping[str, Tactic[Rulings, Fighter, Glimpse]] = {
    "plain": Tactic(plain, {DEFEND: plain_defence}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
    "cruel": Tactic(cruel, {DEFEND: smart_defence}, targeting="weakest"),
}
