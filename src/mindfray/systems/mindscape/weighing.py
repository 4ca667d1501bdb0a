"""How tactics judge a foe and an action: by trying the real rules on a stand-in."""

from typing import NamedTuple

from mindfray.core import Moves, chances, expected, recalled
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.sheet import VIRTUES, Virtue
from mindfray.systems.mindscape import action
from mindfray.systems.mindscape.attack import (
    Threat,
    defend,
    roll_against_mdv,
    roll_damage,
    threaten,
)
from mindfray.systems.mindscape.defence import Incoming, best_dv
from mindfray.systems.mindscape.effort import mote_cost
from mindfray.systems.mindscape.excellencies import DICE_PER_SUCCESS, dice_cap
from mindfray.systems.mindscape.grace_table import GRACES
from mindfray.systems.mindscape.graces import grace_track, shaped_graces
from mindfray.systems.mindscape.mdv import as_it_stands, mdvs
from mindfray.systems.mindscape.methods import five_attacks, mdv_penalty
from mindfray.systems.mindscape.moves import NOTHING, Attack, Defence
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.shaping import (
    ShapingThreat,
    begin_shaping,
    resist,
    roll_shaping_damage,
)
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import can_be_damaged

# What things are worth, in points of Willpower.
MOTE = 0.03
TICK = 0.02
MOTE_IN_DEFENCE = 0.07

DIRECT = Attack("direct")


class Glimpse(NamedTuple):
    """A target as its foes see it."""

    sheet: Sheet
    ritual: bool
    penalty: int
    """What is off its MDV, less what its powers add."""
    open_virtues: tuple[Virtue, ...]
    """Those that can be damaged, the weakest first."""


class Stance(NamedTuple):
    """All that decides how well a fighter defends."""

    sheet: Sheet
    ritual: bool
    penalty: int = 0

    def stand_in(self, ask: Ask) -> Fighter:
        """A fighter to try moves on."""
        return Fighter(
            sheet=self.sheet,
            willpower=self.sheet.willpower,
            motes=0,
            ritual=self.ritual,
            penalty=self.penalty,
            study=ask.figures.monologue_dice,
        )


def glimpse(ask: Ask, target: Fighter) -> Glimpse:
    open_virtues = [virtue for virtue in VIRTUES if can_be_damaged(target, virtue)]
    open_virtues.sort(key=target.sheet.rating)
    penalty = target.penalty - _mdv_from_powers(ask, target)
    return Glimpse(target.sheet, target.ritual, penalty, tuple(open_virtues))


def _mdv_from_powers(ask: Ask, target: Fighter) -> int:
    if ask.boosts is None:
        return 0
    dvs = mdvs(ask, target.sheet, target.ritual, NOTHING)
    return max(as_it_stands(ask, dv, penalty=0) for dv in dvs) - max(dv.rating for dv in dvs)


def vigour(ask: Ask, fighter: Fighter) -> float:
    """Willpower, which goes further behind a higher MDV."""
    mdv = recalled(ask, _usual_mdv, fighter.sheet)
    return max(1, fighter.willpower) * (1 + mdv) / 5


def danger(ask: Ask, fighter: Fighter) -> float:
    """Damage grows about as the square of the best pool."""
    return max(1, recalled(ask, _best_pool, fighter.sheet)) ** 2


def _best_pool(ask: Ask, sheet: Sheet) -> int:
    """Shaping that can put anyone out counts, with its base damage as so many more dice."""
    pools = [_threat(ask, sheet, _best_attack(ask, sheet)).roll.dice]
    if ask.rulings.shaping_willpower:
        shaper = Stance(sheet, ritual=False).stand_in(ask)
        threats = (begin_shaping(ask, shaper, Attack(grace)) for grace in shaped_graces(sheet))
        pools += [threat.roll.dice + threat.force.base_damage for threat in threats]
    return max(pools)


def worth(
    ask: Ask, sheet: Sheet, ritual: bool, moves: Moves, target: Glimpse, study_first: bool = False
) -> float:
    """The share of the target that an action takes, over its cost in harm, motes and time."""
    foe = target.sheet
    fighter = Stance(sheet, ritual).stand_in(ask)
    if study_first:
        fighter = fighter.but(studying=foe.name)

    foes_stance = Stance(foe, target.ritual, target.penalty)
    dealt = 0.0
    for move in action.declare(ask, fighter, moves, (foe.name,) * len(moves)):
        threat = recalled(ask, _threat, sheet, move)
        dealt += recalled(ask, _average_damage, threat, foes_stance, NOTHING)

    penalty = sum(mdv_penalty(ask, move.method) for move in moves)
    paid = MOTE * sum(mote_cost(sheet, move) for move in moves)
    if study_first:
        studying = Stance(sheet, ritual, ask.figures.monologue_penalty)
        paid += ask.figures.monologue_speed * recalled(ask, _cost_of_a_tick, studying, foe)
        penalty += ask.figures.monologue_penalty
    exposed = Stance(sheet, ritual, penalty)
    paid += action.speed(ask, fighter, moves) * recalled(ask, _cost_of_a_tick, exposed, foe)

    method = moves[0].method
    whole = grace_track(foe, method) if method in GRACES and foe.is_shaper else foe.willpower
    return dealt / whole / paid


def defence_worth_buying(ask: Ask, stance: Stance, threat: Incoming) -> Defence:
    """The use of an Excellency that saves most, counting what it costs. The Second is surer."""

    def loss(defence: Defence) -> float:
        damage = expected(ask, _average_damage, threat, stance, defence)
        return damage + mote_cost(stance.sheet, defence) * MOTE_IN_DEFENCE

    dv = best_dv(ask, stance.sheet, stance.ritual, threat.move.method, NOTHING)
    cap = dice_cap(stance.sheet, dv.attribute, dv.ability)
    if dv.ability in stance.sheet.first_only:
        return min((Defence(first=dice) for dice in range(cap + 1)), key=loss)
    return min((Defence(second=points) for points in range(cap // DICE_PER_SUCCESS + 1)), key=loss)


def _cost_of_a_tick(ask: Ask, stance: Stance, foe: Sheet) -> float:
    """Time itself, and the harm done meanwhile by a foe who keeps making their best attack."""
    with ask.under(None):  # What is in force is the fighter's own, and no help to the foe.
        move = recalled(ask, _best_attack, foe)
        harm = recalled(ask, _average_damage, recalled(ask, _threat, foe, move), stance, NOTHING)
    return TICK + harm / five_attacks(ask)[move.method].speed


def _best_attack(ask: Ask, sheet: Sheet) -> Attack:
    """Of the five, the one with the most dice."""
    return max(map(Attack, five_attacks(ask)), key=lambda move: _threat(ask, sheet, move).roll.dice)


def _usual_mdv(ask: Ask, sheet: Sheet) -> int:
    return max(dv.rating for dv in mdvs(ask, sheet, ritual=False, defence=NOTHING))


def _threat(ask: Ask, sheet: Sheet, move: Attack) -> Threat | ShapingThreat:
    attacker = Stance(sheet, ritual=True).stand_in(ask)
    if move.method in GRACES:
        return begin_shaping(ask, attacker, move)
    return threaten(ask, attacker, move)


def _average_damage(
    ask: Ask, threat: Threat | ShapingThreat, stance: Stance, defence: Defence
) -> float:
    target = stance.stand_in(ask)
    if isinstance(threat, ShapingThreat):
        resistance = resist(ask, target, threat, defence)
        return sum(
            chance * expected(ask, roll_shaping_damage, threat.force, margin, resistance.soak)
            for margin, chance in _hits(ask, threat.roll, resistance.dv)
        )
    return recalled(ask, _average_against, threat.roll, defend(ask, target, threat, defence))


def _average_against(ask: Ask, roll: Roll, mdv: int) -> float:
    return sum(
        chance * expected(ask, roll_damage, margin, roll.tens_double)
        for margin, chance in _hits(ask, roll, mdv)
    )


def _hits(ask: Ask, roll: Roll, mdv: int) -> list[tuple[int, float]]:
    """Each margin by which the roll can hit, with its chance."""
    results = chances(ask, roll_against_mdv, roll, mdv)
    return [(result.margin, chance) for result, chance in results if result.outcome == "hit"]
