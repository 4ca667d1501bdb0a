"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import (
    Moves,
    Tactic,
    chances,
    expected,
)
from mindfray.systems.vers.actions import SIMPLE_ACTIONS
from mindfray.systems.vers.attack import (
    METHODS,
    Attack,
    Use,
    blow_of,
    guard_of,
    hindered,
    resolve,
)
from mindfray.systems.vers.conditions import level_of, skill_penalty
from mindfray.systems.vers.ladders import SLOTS, TRACKS
from mindfray.systems.vers.recovery import Recover, rallies, recover_objections, slight
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.turn import PASS, track_of

DECEIVE = Attack("deceive")
PROGRESS = (0, 1 / 7, 1 / 5, 1 / 3, 1 / 2)
"""How much of a defeat one condition of each level is: it takes 7 of level 1, and 2 of level 4."""
WORTH_TRYING = 0.005


class Plan(NamedTuple):
    """A deed, and how much of a defeat it is expected to deal."""

    worth: float
    moves: Moves


def plain(ask: Ask, fighter: Fighter, target: Sheet) -> Moves:
    return (DECEIVE,)


def repertoire(sheet: Sheet) -> Iterator[Attack | Use]:
    """Anyone will try words, but only a trained fighter comes to blows."""
    for method in ("deceive", "intimidate", "influence", "strike", "shoot"):
        skill, track = METHODS[method]
        if track != "health" or sheet.ranks[skill]:
            yield Attack(method)
    for place, ability in enumerate(sheet.abilities):
        yield Use(ability.name if place else "")


def plans(ask: Ask, sheet: Sheet, target: Sheet, conditions: int, action: int) -> tuple[Plan, ...]:
    """The best attack on each track, and the mental one combined with each other, best first."""

    def alone(move: Attack | Use) -> Plan:
        blow = hindered(blow_of(ask, sheet, move), conditions, action)
        outcomes = chances(ask, resolve, blow, guard_of(ask, target, blow))
        worth = sum(
            PROGRESS[level_of(ask, ndv)] * chance for ndv, chance in outcomes if ndv is not None
        )
        return Plan(worth, (move,))

    ranked = sorted(map(alone, repertoire(sheet)), key=lambda plan: -plan.worth)
    by_track = (
        [plan for plan in ranked if track_of(sheet, plan.moves[0]) == track] for track in TRACKS
    )
    mental, *others = (each[0] for each in by_track if each)
    combined = [
        Plan(mental.worth + other.worth, (*mental.moves, other.moves[0]._replace(combined=True)))
        for other in others
        if min(mental.worth, other.worth) >= WORTH_TRYING
    ]
    return tuple(sorted([mental, *others, *combined], key=lambda plan: -plan.worth))


def _plans(ask: Ask, fighter: Fighter, target: Sheet, ahead: int) -> tuple[Plan, ...]:
    action = max(fighter.actions + ahead, SIMPLE_ACTIONS)
    ((found, _),) = chances(ask, plans, fighter.sheet, target, skill_penalty(ask, fighter), action)
    return found


def menu(ask: Ask, fighter: Fighter, target: Sheet) -> Iterator[Moves]:
    yield from (plan.moves for plan in _plans(ask, fighter, target, 1))
    if not any(recover_objections(ask, fighter, Recover())):
        yield (Recover(),)
    yield (PASS,)


def smart(ask: Ask, fighter: Fighter, target: Sheet) -> Moves:
    """Make the best deed, take extra actions while they might land, and recover if that gains more."""
    best = _plans(ask, fighter, target, 1)[0]
    if _relief(ask, fighter) > best.worth * ask.rulings.attacks_per_turn:
        return (Recover(),)
    last_action = fighter.actions + 1 >= SIMPLE_ACTIONS and ask.rulings.attacks_per_turn > 1
    if (
        last_action
        and not fighter.overcome
        and _plans(ask, fighter, target, 2)[0].worth >= WORTH_TRYING
    ):
        return (*best.moves[:-1], best.moves[-1]._replace(more=True))
    return best.moves


def _relief(ask: Ask, fighter: Fighter) -> float:
    """What a Quick Recovery is expected to undo, on the tracks whose first level is full.

    It is worth a turn only while it can still keep penalties away. Trying for ever would stall the fight.
    """
    if skill_penalty(ask, fighter) or any(recover_objections(ask, fighter, Recover())):
        return 0
    full = [track for track, held in slight(fighter).items() if held == SLOTS[0]]
    return sum(
        expected(ask, rallies, track, fighter.sheet.discipline) * SLOTS[0] * PROGRESS[1]
        for track in full
    )


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}


def vigour(ask: Ask, fighter: Fighter) -> float:
    """The hits left in the fullest ladder, weighed by how hard they are to land."""
    hits = 1 + sum(SLOTS) - max(sum(fighter.ladder(track)) for track in TRACKS)
    return hits * 1.2**fighter.sheet.discipline


def threat(ask: Ask, fighter: Fighter) -> float:
    sheet = fighter.sheet
    skill = max(*sheet.ranks.values(), *(ability.rank for ability in sheet.abilities))
    strength = max(1, 4 + skill + max(sheet.logic, sheet.presence, sheet.strength))
    return strength / (3 if fighter.overcome else 1)
