"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances, expected, recalled
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.sheet import VIRTUES, Virtue
from mindfray.systems.mindscape.action import ACTION_PENALTY, MONOLOGUE_SPEED, declare, speed
from mindfray.systems.mindscape.attack import damage, exposure, strike, threaten
from mindfray.systems.mindscape.defence import (
    DEFEND,
    Force,
    Guard,
    Threat,
    best_value,
    modifiers,
    soak,
)
from mindfray.systems.mindscape.effort import mote_cost
from mindfray.systems.mindscape.excellencies import dice_cap, dice_per_mote
from mindfray.systems.mindscape.figures import GRACES, VIRTUE_OF, figures
from mindfray.systems.mindscape.harm import track_lengths
from mindfray.systems.mindscape.mdv import NOTHING
from mindfray.systems.mindscape.methods import METHODS, method_of
from mindfray.systems.mindscape.moves import GUARD, RITUAL, Attack, Defence, Monologue
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter

DIRECT = Attack("direct")

# What smart thinks things are worth, in points of Willpower.
MOTE = 0.03
TICK = 0.02
MOTE_IN_DEFENCE = 0.07
DESPERATE = 2
"""With this much Willpower or less, smart spends motes on defence."""


class Glimpse(NamedTuple):
    """A target as its foes see it."""

    sheet: Sheet
    ritual: bool
    penalty: int
    open_virtues: tuple[Virtue, ...]
    """Those that can be damaged, the weakest first."""


def glimpse(ask: Ask, target: Fighter) -> Glimpse:
    whole = (
        [] if target.shielded else [virtue for virtue in VIRTUES if virtue not in target.ravished]
    )
    return Glimpse(
        target.sheet, target.ritual, target.penalty, tuple(sorted(whole, key=target.sheet.rating))
    )


def _likeness(sheet: Sheet, ritual: bool) -> Fighter:
    """A fighter to try moves on."""
    return Fighter(
        sheet=sheet, willpower=sheet.willpower, motes=0, ritual=ritual, study=MONOLOGUE_SPEED
    )


def _guard(ask: Ask, sheet: Sheet, ritual: bool, method: str) -> Guard:
    return Guard(best_value(ask, _likeness(sheet, ritual), method).rating, soak(ask, sheet, method))


def _threat(ask: Ask, sheet: Sheet, move: Attack) -> Threat:
    return threaten(ask, _likeness(sheet, True), move)


def toll(ask: Ask, threat: Threat, sheet: Sheet, ritual: bool, penalty: int) -> float:
    """An attack's average damage to a defender whose MDV is down by this much."""
    guard = recalled(ask, _guard, sheet, ritual, threat.move.method)
    mdv = max(0, guard.mdv - penalty + sum(modifiers(ask, threat, sheet.appearance).values()))
    return recalled(ask, _average, threat.roll, threat.force, Guard(mdv, guard.soak))


def _average(ask: Ask, roll: Roll, force: Force | None, guard: Guard) -> float:
    return sum(
        chance * expected(ask, damage, margin, roll.tens_double, force, guard.soak)
        for margin, chance in chances(ask, strike, roll, guard.mdv)
        if margin > 0
    )


def boosted(ask: Ask, sheet: Sheet, move: Attack, motes: int) -> Attack:
    """The attack with all the First Excellency dice that these motes buy."""
    method = method_of(ask, sheet, move.method)
    cap = dice_cap(sheet, method.attribute, method.ability)
    return move._replace(
        first=min(cap, max(0, motes - mote_cost(sheet, move)) * dice_per_mote(sheet))
    )


def _budget(ask: Ask, sheet: Sheet) -> int:
    """The most motes that one attack could use."""
    excellency = max(
        boosted(ask, sheet, Attack(name), 1000).first for name in (*METHODS, *_graces(sheet))
    )
    return excellency + max((charm.cost for charm in sheet.charms), default=0)


def _graces(sheet: Sheet) -> list[str]:
    return [grace for grace in GRACES if sheet.grace(grace)]


def _attacks(ask: Ask, sheet: Sheet, methods: tuple[str, ...], motes: int) -> Iterator[Moves]:
    """Each method alone and in flurries, and alone with what motes can add."""
    charms = [charm for charm in sheet.charms if charm.cost <= motes]
    charm = max(charms, key=lambda charm: charm.minimum - 2 * charm.cost, default=None)
    for name in methods:
        move, method = Attack(name), method_of(ask, sheet, name)
        sizes = range(2 if method.needs_flurry else 1, min(method.rate, 3) + 1)
        yield from ((move,) * size for size in sizes)
        for helped in [move, *([move._replace(charm=charm.name)] if charm else [])]:
            yield (boosted(ask, sheet, helped, motes), *(move,) * (sizes[0] - 1))


def _worth(
    ask: Ask, sheet: Sheet, ritual: bool, moves: Moves, target: Glimpse, study: bool = False
) -> float:
    """The share of the target that an action takes, for each point that it costs in harm, motes and time."""
    fighter, foe = _likeness(sheet, ritual), target.sheet
    declared = declare(
        ask, fighter.but(studying=foe.name if study else ""), moves, (foe.name,) * len(moves)
    )
    threats = [recalled(ask, _threat, sheet, move) for move in declared]
    dealt = sum(toll(ask, threat, foe, target.ritual, target.penalty) for threat in threats)
    riposte = recalled(ask, _threat, foe, DIRECT)

    def cost(ticks: int, penalty: int) -> float:
        return ticks * (TICK + toll(ask, riposte, sheet, ritual, penalty) / METHODS["direct"].speed)

    carried = ACTION_PENALTY if study else 0
    paid = cost(speed(ask, fighter, moves), carried + sum(exposure(ask, move) for move in moves))
    paid += MOTE * sum(mote_cost(sheet, move) for move in moves) + study * cost(
        MONOLOGUE_SPEED, carried
    )
    method = moves[0].method
    length = track_lengths(ask, foe)[method] if method in GRACES else foe.willpower
    return dealt / length / paid


class Plan(NamedTuple):
    worth: float
    moves: Moves
    study_first: bool


def _plan(ask: Ask, sheet: Sheet, ritual: bool, motes: int, target: Glimpse) -> Plan:
    methods = [name for name, method in METHODS.items() if ritual or not method.needs_ritual]
    if target.sheet.graces is not None:  # Shaping can't put anyone else out.
        methods += _graces(sheet)
    actions = dict.fromkeys(_attacks(ask, sheet, tuple(methods), motes))
    worths = {moves: _worth(ask, sheet, ritual, moves, target) for moves in actions}
    best = max(worths, key=worths.__getitem__)
    return Plan(
        worths[best], best, _worth(ask, sheet, ritual, best, target, study=True) > worths[best]
    )


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the action that trades best, after the ritual or a Monologue if that would pay."""
    sheet, motes = fighter.sheet, min(fighter.motes, recalled(ask, _budget, fighter.sheet))
    plan = recalled(ask, _plan, sheet, fighter.ritual, motes, target)
    if sheet.occult and not fighter.ritual:
        learned = recalled(ask, _plan, sheet, True, motes, target)
        if (
            learned.worth > plan.worth
            and learned.worth * (1 - 1 / max(1, fighter.willpower)) > plan.worth
        ):
            return (RITUAL, *learned.moves)
    return (Monologue(),) if plan.study_first and not fighter.studying else plan.moves


def smart_defence(ask: Ask, fighter: Fighter, threat: Threat) -> Defence:
    """When nearly out, buy MDV for as long as each point saves enough."""
    if fighter.willpower > DESPERATE or fighter.motes < 2 or threat.move.surprise:
        return NOTHING
    wanted = recalled(
        ask, _mdv_worth_buying, fighter.sheet, fighter.ritual, fighter.penalty, threat
    )
    return Defence(second=min(wanted, fighter.motes // 2))


def _mdv_worth_buying(ask: Ask, sheet: Sheet, ritual: bool, penalty: int, threat: Threat) -> int:
    _, attribute, ability = best_value(ask, _likeness(sheet, ritual), threat.move.method)
    return min(
        range(dice_cap(sheet, attribute, ability) // 2 + 1),
        key=lambda points: (
            toll(ask, threat, sheet, ritual, penalty - points) + 2 * points * MOTE_IN_DEFENCE
        ),
    )


def _ravishing(ask: Ask, fighter: Fighter, target: Glimpse) -> Attack | None:
    """An attack on the target's weakest Virtue, by shaping where that can reach one."""
    if target.sheet.graces is None:
        graces = {VIRTUE_OF[grace]: grace for grace in _graces(fighter.sheet)}
        for virtue in target.open_virtues:
            if virtue in graces:
                return Attack(graces[virtue])
    return Attack("direct", target.open_virtues[0]) if target.open_virtues else None


def cruel(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Ravish whatever can be ravished, and only then fight to win."""
    move = _ravishing(ask, fighter, target)
    return (
        (boosted(ask, fighter.sheet, move, fighter.motes),) if move else smart(ask, fighter, target)
    )


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    sheet = fighter.sheet
    yield (DIRECT,)
    if (excellent := boosted(ask, sheet, DIRECT, fighter.motes)).first:
        yield (excellent,)
    yield (Attack("guile"),)
    if fighter.ritual:
        yield from ((Attack("quick"),), (Attack("deep"),))
    elif sheet.occult and fighter.willpower > 1:
        yield (RITUAL, Attack("quick" if sheet.wits >= sheet.intelligence else "deep"))
    yield (Attack("display") if sheet.performance > sheet.presence else DIRECT,) * 2
    if target.sheet.graces is not None and (graces := _graces(sheet)):
        yield (Attack(max(graces, key=lambda grace: sheet.rating(figures(ask, grace).attack))),)
    elif move := _ravishing(ask, fighter, target):
        yield (move,)
    yield from ((Monologue(),), (GUARD,))


def vigour(ask: Ask, fighter: Fighter) -> float:
    """Willpower, which goes further behind a higher MDV."""
    return (
        max(1, fighter.willpower)
        * (1 + recalled(ask, _guard, fighter.sheet, False, "direct").mdv)
        / 5
    )


def threat(ask: Ask, fighter: Fighter) -> float:
    """Damage grows about as the square of the best pool."""
    sheet = fighter.sheet
    dice = max(recalled(ask, _threat, sheet, Attack(name)).roll.dice for name in METHODS)
    return max(1, dice) ** 2


TACTICS = {
    "plain": Tactic(
        lambda ask, fighter, target: (DIRECT,), {DEFEND: lambda ask, fighter, threat: NOTHING}
    ),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
    "cruel": Tactic(cruel, {DEFEND: smart_defence}, targeting="weakest"),
}
