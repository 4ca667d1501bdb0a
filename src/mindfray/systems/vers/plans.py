"""What a tactic sees of a foe, and what each deed against them is worth. Nothing here is a rule."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from mindfray.core import Moves, Power, chances, recalled, shortfalls
from mindfray.systems.vers.attack import resolve
from mindfray.systems.vers.blows import METHODS, Attack, Use, blow_of, hindered
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.damage import MISS, level_of
from mindfray.systems.vers.guards import Guard, defence, guard_of, is_immune, rv_terms
from mindfray.systems.vers.ladders import TRACKS
from mindfray.systems.vers.powers import POWERS, effect_in
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.turn import track_of

WORTH_TRYING = 0.005
FAIR_CHANCE = 1 / 4
"""Of hitting. With less, an attack is not made as an extra action, or as a part of one."""
NO_EFFECT = Power(name="none")


class Glimpse(NamedTuple):
    """A tactic sees its target's sheet and guards, and none of their conditions."""

    sheet: Sheet
    guards: tuple[Guard, ...]
    """For each track, with the target's own powers counted in."""


class Plan(NamedTuple):
    """A deed, and how much of a defeat it is expected to deal."""

    worth: float
    moves: Moves
    wild: bool
    """Some part of it has less than a fair chance."""


class Opening(NamedTuple):
    """All that the worth of an attack depends on."""

    sheet: Sheet
    target: Glimpse
    conditions: int
    action: int
    spent: tuple[Power, ...]
    """The abilities' powers that are used up, or can't be paid for."""


def glimpse(ask: Ask, foe: Fighter) -> Glimpse:
    guards = (guard_of(ask, foe.sheet, track) for track in TRACKS)
    return Glimpse(foe.sheet, tuple(_with_powers(ask, guard) for guard in guards))


def _with_powers(ask: Ask, guard: Guard) -> Guard:
    rv = sum(rv_terms(ask, guard).values())
    return Guard(guard.track, defence(ask, guard), resistance=rv, protection=0)


def progress(ask: Ask, level: int | None) -> float:
    """How much of a defeat one condition is: it takes one for each slot from there up, and one."""
    return 1 / (sum(ask.figures.slots[level - 1 :]) + 1) if level else 0


def plans_of(ask: Ask, fighter: Fighter, target: Glimpse) -> tuple[Plan, ...]:
    """The deeds for the fighter's next action, best first."""
    return recalled(ask, _weigh, _opening(ask, fighter, target))


def is_wild(ask: Ask, fighter: Fighter, target: Glimpse, move: Attack) -> bool:
    return _alone(ask, _opening(ask, fighter, target), move).wild


def _opening(ask: Ask, fighter: Fighter, target: Glimpse) -> Opening:
    action = max(fighter.actions + 1, ask.figures.simple_actions)  # Those before it are alike.
    effects = filter(None, map(fighter.sheet.effect_of, fighter.sheet.abilities))
    spent = tuple(each for each in effects if any(shortfalls(POWERS, ask, fighter, each)))
    return Opening(fighter.sheet, target, skill_penalty(ask, fighter), action, spent)


def _repertoire(sheet: Sheet) -> Iterator[Attack | Use]:
    """Anyone will try words, but only a trained fighter comes to blows."""
    for method in ("deceive", "intimidate", "influence", "strike", "shoot"):
        skill, track = METHODS[method]
        if track != "health" or sheet.ranks[skill]:
            yield Attack(method)
    for place, ability in enumerate(sheet.abilities):
        yield Use(ability.name if place else "")


def _weigh(ask: Ask, opening: Opening) -> tuple[Plan, ...]:
    """The best attack on each track, and the mental one combined with either or both others."""
    sheet = opening.sheet
    moves = (move for move in _repertoire(sheet) if effect_in(sheet, move) not in opening.spent)
    best_on: dict[str, Plan] = {}
    for plan in _best_first(_alone(ask, opening, move) for move in moves):
        best_on.setdefault(track_of(sheet, plan.moves[0]), plan)
    mental, *others = (best_on[track] for track in TRACKS if track in best_on)
    partners = [
        other
        for other in others
        if min(mental.worth, other.worth) >= WORTH_TRYING and _is_free(sheet, other)
    ]
    combined = [_combine(mental, other) for other in partners]
    if len(partners) > 1:
        combined.append(reduce(_combine, partners, mental))
    return _best_first([mental, *others, *combined])


def _alone(ask: Ask, opening: Opening, move: Attack | Use) -> Plan:
    effect = effect_in(opening.sheet, move) or NO_EFFECT
    adds = effect.add if effect.on == "self" else {}
    boosted = move._replace(bonus=adds.get("tn", 0), dv=adds.get("ndv", 0))
    blow = blow_of(ask, opening.sheet, boosted)
    blow = hindered(ask, blow, opening.conditions, opening.action)
    guard = opening.target.guards[TRACKS.index(blow.track)]
    guard = guard._replace(immune=is_immune(opening.target.sheet, blow))
    results = chances(ask, resolve, blow, guard)
    worth = sum(progress(ask, level_of(ask, result)) * chance for result, chance in results)
    hits = sum(chance for result, chance in results if result != MISS)
    slots_gained = hits * sum(effect.drain.values()) - sum(effect.cost.values())
    return Plan(worth + slots_gained * progress(ask, 1), (move,), wild=hits < FAIR_CHANCE)


def _is_free(sheet: Sheet, plan: Plan) -> bool:
    """A later part must be, because the first may leave too little to pay with."""
    return not any((effect_in(sheet, move) or NO_EFFECT).cost for move in plan.moves)


def _combine(first: Plan, second: Plan) -> Plan:
    (later,) = second.moves
    moves = (*first.moves, later._replace(combined=True))
    return Plan(first.worth + second.worth, moves, first.wild or second.wild)


def _best_first(plans: Iterable[Plan]) -> tuple[Plan, ...]:
    return tuple(sorted(plans, key=lambda plan: -plan.worth))
