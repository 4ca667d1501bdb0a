"""How fighters fight when nobody steers them. Nothing here is a rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances, expected, recalled
from mindfray.systems.vers.actions import SIMPLE_ACTIONS
from mindfray.systems.vers.attack import resolve
from mindfray.systems.vers.blows import METHODS, Attack, Use, blow_of, guard_of, hindered
from mindfray.systems.vers.conditions import recoverable, skill_penalty
from mindfray.systems.vers.damage import level_of
from mindfray.systems.vers.ladders import SLOTS, TRACKS, free_slots, held, is_full
from mindfray.systems.vers.recovery import Recover, rallies, recover_objections
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.turn import PASS, is_over, track_of

DECEIVE = Attack("deceive")
PROGRESS = {None: 0, 1: 1 / 7, 2: 1 / 5, 3: 1 / 3, 4: 1 / 2}
"""How much of a defeat one condition of each level is: it takes 7 of level 1, and 2 of level 4."""
WORTH_TRYING = 0.005

Glimpse = Sheet
"""A tactic sees its target's sheet, and none of their conditions."""


class Plan(NamedTuple):
    """A deed, and how much of a defeat it is expected to deal."""

    worth: float
    moves: Moves


def glimpse(ask: Ask, foe: Fighter) -> Glimpse:
    return foe.sheet


def vigour(ask: Ask, fighter: Fighter) -> float:
    """The hits left in the fullest ladder, weighed by how hard they are to land."""
    hits = 1 + min(free_slots(fighter.ladder(track)) for track in TRACKS)
    return hits * 1.2**fighter.sheet.discipline


def threat(ask: Ask, fighter: Fighter) -> float:
    """The best skill and the best power attribute, for as many actions as the fighter has."""
    sheet = fighter.sheet
    skill = max(*sheet.ranks.values(), *(ability.rank for ability in sheet.abilities))
    power = max(sheet.logic, sheet.presence, sheet.strength)
    full_turn = max(1, 4 + skill + power)
    return full_turn / (SIMPLE_ACTIONS if fighter.overcome else 1)


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    return (DECEIVE,)


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    for plan in _plans(ask, fighter, target):
        yield plan.moves
    if _can_recover(ask, fighter):
        yield (Recover(),)
    yield (PASS,)


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Make the best deed, take extra actions while they might land, or else recover."""
    best = _plans(ask, fighter, target)[0]
    if _relief(ask, fighter) > best.worth * ask.rulings.attacks_per_turn:
        return (Recover(),)
    *earlier, last = best.moves
    with_more = (*earlier, last._replace(more=True))
    after = fighter.plus(actions=1)
    gains_an_action = is_over(ask, after, best.moves) and not is_over(ask, after, with_more)
    if gains_an_action and _plans(ask, after, target)[0].worth >= WORTH_TRYING:
        return with_more
    return best.moves


def _can_recover(ask: Ask, fighter: Fighter) -> bool:
    return not any(recover_objections(ask, fighter, Recover()))


def _relief(ask: Ask, fighter: Fighter) -> float:
    """What a Quick Recovery is expected to undo, on the tracks whose first level is full.

    It is worth a turn only while it can still keep penalties away. Trying for ever would stall.
    """
    if skill_penalty(ask, fighter) or not _can_recover(ask, fighter):
        return 0
    return sum(
        expected(ask, rallies, track, fighter.sheet.discipline) * held(SLOTS, 1) * PROGRESS[1]
        for track in TRACKS
        if is_full(recoverable(fighter, track), 1)
    )


def _plans(ask: Ask, fighter: Fighter, target: Sheet) -> tuple[Plan, ...]:
    """The deeds for the fighter's next action, best first."""
    action = max(fighter.actions + 1, SIMPLE_ACTIONS)  # The first three can share their plans.
    conditions = skill_penalty(ask, fighter)
    return recalled(ask, _weigh, fighter.sheet, target, conditions, action)


def _weigh(ask: Ask, sheet: Sheet, target: Sheet, conditions: int, action: int) -> tuple[Plan, ...]:
    """The best attack on each track, and the mental one combined with each of the others."""

    def alone(move: Attack | Use) -> Plan:
        blow = hindered(blow_of(ask, sheet, move), conditions, action)
        results = chances(ask, resolve, blow, guard_of(ask, target, blow))
        worth = sum(PROGRESS[level_of(ask, result)] * chance for result, chance in results)
        return Plan(worth, (move,))

    best_on: dict[str, Plan] = {}
    for plan in _best_first(map(alone, _repertoire(sheet))):
        best_on.setdefault(track_of(sheet, plan.moves[0]), plan)
    mental, *others = (best_on[track] for track in TRACKS if track in best_on)
    combined = [
        _combine(mental, other)
        for other in others
        if min(mental.worth, other.worth) >= WORTH_TRYING
    ]
    return _best_first([mental, *others, *combined])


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
    return Plan(first.worth + second.worth, (*first.moves, later._replace(combined=True)))


def _best_first(plans: Iterable[Plan]) -> tuple[Plan, ...]:
    return tuple(sorted(plans, key=lambda plan: -plan.worth))


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
