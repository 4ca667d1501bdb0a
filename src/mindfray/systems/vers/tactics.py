"""How fighters fight when nobody steers them. Nothing here is a rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances, expected, recalled
from mindfray.systems.vers.actions import allowance, extra_penalty
from mindfray.systems.vers.attack import resolve
from mindfray.systems.vers.blows import METHODS, Attack, Use, blow_of, guard_of, hindered
from mindfray.systems.vers.conditions import recoverable, skill_penalty
from mindfray.systems.vers.damage import MISS, level_of
from mindfray.systems.vers.ladders import TRACKS, free_slots, held, is_full
from mindfray.systems.vers.recovery import Recover, rallies, recover_objections
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.turn import PASS, is_over, track_of

DECEIVE = Attack("deceive")
WORTH_TRYING = 0.005
FAIR_CHANCE = 1 / 4
"""Of hitting. With less, an attack is not made as an extra action, or as a part of one."""

Glimpse = Sheet
"""A tactic sees its target's sheet, and none of their conditions."""


class Plan(NamedTuple):
    """A deed, and how much of a defeat it is expected to deal."""

    worth: float
    moves: Moves
    wild: bool
    """Some part of it has less than a fair chance."""


class Opening(NamedTuple):
    """All that the worth of an attack depends on."""

    sheet: Sheet
    target: Sheet
    conditions: int
    action: int


def glimpse(ask: Ask, foe: Fighter) -> Glimpse:
    return foe.sheet


def vigour(ask: Ask, fighter: Fighter) -> float:
    """The hits left in the fullest ladder, weighed by how hard they are to land."""
    hits = 1 + min(free_slots(fighter.ladder(track), ask.figures.slots) for track in TRACKS)
    return hits * 1.2**fighter.sheet.discipline


def threat(ask: Ask, fighter: Fighter) -> float:
    """The best skill and the best power attribute, for as many actions as the fighter has."""
    sheet = fighter.sheet
    skill = max(*sheet.ranks.values(), *(ability.rank for ability in sheet.abilities))
    power = max(sheet.logic, sheet.presence, sheet.strength)
    full_turn = max(1, 4 + skill + power)
    slowed: float = ask.figures.simple_actions / allowance(ask, fighter)
    return full_turn / slowed


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """It asks for no extra action, but may be handed a turn that was kept open."""
    if _next_is_extra(ask, fighter) and _alone(ask, _opening(ask, fighter, target), DECEIVE).wild:
        return (PASS,)
    return (DECEIVE,)


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    for plan in _plans(ask, fighter, target):
        yield plan.moves
    if _can_recover(ask, fighter):
        yield (Recover(),)
    yield (PASS,)


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Make the best deed, take extra actions while they have a fair chance, or else recover."""
    best = _best(ask, fighter, target)
    if best is None:
        return (PASS,)
    attacks = 1 if ask.rulings.attacks_per_turn == 1 else ask.figures.simple_actions
    if _relief(ask, fighter) > best.worth * attacks:
        return (Recover(),)
    *earlier, last = best.moves
    with_more = (*earlier, last._replace(more=True))
    after = fighter.plus(actions=1)
    gains_an_action = is_over(ask, after, best.moves) and not is_over(ask, after, with_more)
    return with_more if gains_an_action and _best(ask, after, target) else best.moves


def _best(ask: Ask, fighter: Fighter, target: Sheet) -> Plan | None:
    """The best deed for the next action, unless that is an extra one and not worth taking."""
    plans = _plans(ask, fighter, target)
    if not _next_is_extra(ask, fighter):
        return plans[0]
    return next((plan for plan in plans if plan.worth >= WORTH_TRYING and not plan.wild), None)


def _next_is_extra(ask: Ask, fighter: Fighter) -> bool:
    return extra_penalty(ask, fighter.actions + 1) > 0


def _progress(ask: Ask, level: int | None) -> float:
    """How much of a defeat one condition is: it takes one for each slot from there up, and one."""
    return 1 / (sum(ask.figures.slots[level - 1 :]) + 1) if level else 0


def _can_recover(ask: Ask, fighter: Fighter) -> bool:
    return not any(recover_objections(ask, fighter, Recover()))


def _relief(ask: Ask, fighter: Fighter) -> float:
    """What a Quick Recovery is expected to undo, on the tracks whose first level is full.

    It is worth a turn only while it can still keep penalties away. Trying for ever would stall.
    """
    if skill_penalty(ask, fighter) or not _can_recover(ask, fighter):
        return 0
    slots = ask.figures.slots
    return sum(
        expected(ask, rallies, track, fighter.sheet.discipline) * held(slots, 1) * _progress(ask, 1)
        for track in TRACKS
        if is_full(recoverable(fighter, track), 1, slots)
    )


def _opening(ask: Ask, fighter: Fighter, target: Sheet) -> Opening:
    action = max(fighter.actions + 1, ask.figures.simple_actions)  # Those before it are alike.
    return Opening(fighter.sheet, target, skill_penalty(ask, fighter), action)


def _plans(ask: Ask, fighter: Fighter, target: Sheet) -> tuple[Plan, ...]:
    """The deeds for the fighter's next action, best first."""
    return recalled(ask, _weigh, _opening(ask, fighter, target))


def _weigh(ask: Ask, opening: Opening) -> tuple[Plan, ...]:
    """The best attack on each track, and the mental one combined with each of the others."""
    best_on: dict[str, Plan] = {}
    for plan in _best_first(_alone(ask, opening, move) for move in _repertoire(opening.sheet)):
        best_on.setdefault(track_of(opening.sheet, plan.moves[0]), plan)
    mental, *others = (best_on[track] for track in TRACKS if track in best_on)
    combined = [
        _combine(mental, other)
        for other in others
        if min(mental.worth, other.worth) >= WORTH_TRYING
    ]
    return _best_first([mental, *others, *combined])


def _alone(ask: Ask, opening: Opening, move: Attack | Use) -> Plan:
    blow = hindered(ask, blow_of(ask, opening.sheet, move), opening.conditions, opening.action)
    results = chances(ask, resolve, blow, guard_of(ask, opening.target, blow))
    worth = sum(_progress(ask, level_of(ask, result)) * chance for result, chance in results)
    hits = sum(chance for result, chance in results if result != MISS)
    return Plan(worth, (move,), wild=hits < FAIR_CHANCE)


def _repertoire(sheet: Sheet) -> Iterator[Attack | Use]:
    """Anyone will try words, but only a trained fighter comes to blows."""
    for method in ("deceive", "intimidate", "influence", "strike", "shoot"):
        skill, track = METHODS[method]
        if track != "health" or sheet.ranks[skill]:
            yield Attack(method)
    for place, ability in enumerate(sheet.abilities):
        yield Use(ability.name if place else "")


def _combine(first: Plan, second: Plan) -> Plan:
    (later,) = second.moves
    moves = (*first.moves, later._replace(combined=True))
    return Plan(first.worth + second.worth, moves, first.wild or second.wild)


def _best_first(plans: Iterable[Plan]) -> tuple[Plan, ...]:
    return tuple(sorted(plans, key=lambda plan: -plan.worth))


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
