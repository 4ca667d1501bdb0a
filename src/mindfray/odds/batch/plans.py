"""Plans: declared actions, laid out in arrays so that a batch of fights can follow them."""

from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from mindfray.core import Aim, Fighter, Moves, System, Verb
from mindfray.odds.batch.allies import turn_to_allies
from mindfray.odds.batch.arrays import Growing, Ints
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import Kind
from mindfray.referee.action import (
    TOO_LATE_TO_OPEN,
    Action,
    aimed,
    check_turn,
    is_opening,
    takes_turn,
)
from mindfray.referee.encounter import Answerer

THE_TARGET = -1
"""In place of a seat: the one that the actor has picked."""
_DEFAULTS = {hook.name: hook.default for hook in fields(System)}


class Plan(NamedTuple):
    """Declared moves, and the seat that each is aimed at."""

    moves: Moves
    seats: tuple[int | None, ...]


class Plans:
    """The plans met so far. Plan p's moves are the `length[p]` that begin at `start[p]`."""

    def __init__(self, cast: Cast) -> None:
        self._cast, self._system = cast, cast.system
        self._numbers = Growing()
        """By the id of a plan as a value, or -1."""
        self.start, self.length, self.moves = Growing(), Growing(), Growing()
        self.takes_turn, self.is_opening = Growing(bool), Growing(bool)
        self.move, self.verb, self.seat = Growing(), Growing(), Growing()
        """For each move: its id, its verb's number, and its seat or THE_TARGET."""
        self.all_simple = True
        """Whether each plan so far is a turn that concerns the actor and the target alone."""

        self._rules = [_rules_of(verb) for verb in cast.system.verbs]
        """Verbs with the same rules are run together, as the first of them."""
        self._spares_none = any(verb.spares_none for verb in cast.system.verbs)

    def of(self, action: Action) -> int:
        """The number of an action that has been declared."""
        plan = self._cast.tables.intern(Plan(action.moves, action.targets))
        return int(self._number(np.array([plan]))[0])

    def declare(self, fights: Fights, rows: Ints, moves: Cells) -> None:
        """Make these moves, on these rows' targets, their plans, if they are legal."""
        ask = self._cast.ask
        if self._cast.minds_allies:
            turn_to_allies(self._cast, fights, rows, moves)
        actors = fights.at(fights.actors(rows))
        plans = self._number(self._declared(fights, rows, actors, moves).ids)
        fights.plan[rows] = plans
        if not self.all_simple:
            too_late = self.is_opening.array.take(plans) & ~fights.opening.take(rows)
            if too_late.any():
                ask.protest(TOO_LATE_TO_OPEN)
        if self._system.objections is not _DEFAULTS["objections"]:
            ask.certain(_check, actors, Cells(Kind.VALUE, self.moves.array.take(plans)))

    def _declared(self, fights: Fights, rows: Ints, actors: Cells, moves: Cells) -> Cells:
        cast, ask = self._cast, self._cast.ask
        targets = Cells(Kind.NUMBER, fights.target.take(rows))
        if self._spares_none and ask.numbers(_spares_none, moves).any():
            foes = ask.tuples(cast.foes(fights)[:, rows].astype(np.int64))
            return ask.certain(_on_many, actors, moves, targets, foes, cast.names)
        if self._system.declare is _DEFAULTS["declare"]:  # Then a plan is the same on any target.
            return ask.certain(_on_anyone, moves)
        return ask.certain(_on_one, actors, moves, targets, cast.names)

    def _number(self, ids: Ints) -> Ints:
        values = self._cast.tables.values
        if len(self._numbers) < len(values):
            self._numbers.extend(np.full(len(values) - len(self._numbers), -1))
        numbers = self._numbers.array.take(ids)
        if numbers.min() >= 0:
            return numbers
        for new in sorted(set(ids[numbers < 0].tolist())):
            self._numbers.array[new] = len(self.start)
            self._add(values[new])
        return self._numbers.array.take(ids)

    def _add(self, plan: Plan) -> None:
        system, intern = self._system, self._cast.tables.intern
        turn = takes_turn(system, plan.moves)
        seats = [THE_TARGET if seat is None else seat for seat in plan.seats]
        self.start.extend([len(self.move)])
        self.length.extend([len(plan.moves)])
        self.moves.extend([intern(plan.moves)])
        self.takes_turn.extend([turn])
        self.is_opening.extend([is_opening(system, plan.moves)])
        self.move.extend([intern(move) for move in plan.moves])
        self.verb.extend([self._rules.index(_rules_of(system.verb(move))) for move in plan.moves])
        self.seat.extend(seats)
        self.all_simple &= turn and set(seats) == {THE_TARGET}


def _rules_of(verb: Verb) -> tuple[object, ...]:
    return verb.exchange, verb.objections, verb.aim is Aim.SELF


def _spares_none(ask: Answerer, moves: Moves) -> bool:
    return any(ask.encounter.system.verb(move).spares_none for move in moves)


def _on_anyone(ask: Answerer, moves: Moves) -> Plan:
    action = aimed(ask.encounter.system, 0, moves, THE_TARGET, foes=())
    return Plan(action.moves, action.targets)


def _on_one(
    ask: Answerer, fighter: Fighter[Any], moves: Moves, target: int, names: tuple[str, ...]
) -> Plan:
    return _named(ask, fighter, _on_anyone(ask, moves), target, names)


def _on_many(
    ask: Answerer,
    fighter: Fighter[Any],
    moves: Moves,
    target: int,
    are_foes: tuple[int, ...],
    names: tuple[str, ...],
) -> Plan:
    foes = [seat for seat, is_foe in enumerate(are_foes) if is_foe]
    action = aimed(ask.encounter.system, 0, moves, target, foes)
    return _named(ask, fighter, Plan(action.moves, action.targets), target, names)


def _named(
    ask: Answerer, fighter: Fighter[Any], plan: Plan, target: int, names: tuple[str, ...]
) -> Plan:
    """The plan once the system has declared it, knowing whom each move is on."""
    seats = (target if seat == THE_TARGET else seat for seat in plan.seats)
    targets = tuple(None if seat is None else names[seat] for seat in seats)
    return plan._replace(moves=ask.encounter.system.declare(ask, fighter, plan.moves, targets))


def _check(ask: Answerer, fighter: Fighter[Any], moves: Moves) -> None:
    if takes_turn(ask.encounter.system, moves):
        check_turn(ask, fighter, moves)
