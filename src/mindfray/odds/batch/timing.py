"""Who is due in a batch of fights, and the passing of time."""

from functools import partial
from typing import Any

import numpy as np

from mindfray.core import HOLDS, Fighter, Rounds, Ticks
from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.cast import LAST_SEAT, PRECEDENCE, SEAT_BITS, Cast, best_seat, standing
from mindfray.odds.batch.columns import Cells, Sampler
from mindfray.odds.batch.fights import Dues, Fights
from mindfray.odds.batch.initiative import every_order, sample_order
from mindfray.odds.batch.step_tables import Kind, Rule
from mindfray.referee import clock as arithmetic
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer

_NOBODY = np.iinfo(np.int64).min


def begin(cast: Cast, fights: Fights) -> None:
    """Roll for places on the clock."""
    fights.fresh[:] = True
    if isinstance(cast.clock, Ticks):
        _join(cast, fights, cast.clock)
        _next_tick(cast, fights, cast.clock)
    else:
        fights.time += 1
        open_fresh(cast, fights, first=True)


def open_fresh(cast: Cast, fights: Fights, first: bool = False) -> None:
    """Open each new tick or round."""
    if not fights.fresh.any():
        return
    clock = cast.clock
    cast.each(fights, clock.refresh, partial(arithmetic.is_refreshed, clock))
    if isinstance(clock, Rounds) and (first or clock.every_round) and fights.fresh.any():
        roll_order = sample_order if isinstance(cast.ask, Sampler) else every_order
        roll_order(cast.ask, clock, fights, np.flatnonzero(fights.fresh))
    fights.fresh[:] = False


def call_up(cast: Cast, fights: Fights) -> Ints:
    """Set each row's actor, and return the rows that have one."""
    clock = cast.clock
    if isinstance(clock, Ticks) and clock.precedence:
        due = arithmetic.is_due(clock, fights.due)
        urgency = cast.scores(fights, PRECEDENCE, _urgency, clock.precedence, among=due)
        first = np.where(due, urgency, _NOBODY).max(axis=0)
        rows = np.flatnonzero(first > _NOBODY)
        fights.actor[rows] = best_seat(first.take(rows))
        return rows
    first = (fights.due << SEAT_BITS | cast.seats).min(axis=0)
    fights.actor = (first & LAST_SEAT).astype(np.int64)
    return np.flatnonzero(arithmetic.is_due(clock, first >> SEAT_BITS))


def reschedule(cast: Cast, fights: Fights, rows: Ints, cells: Ints, delay: Dues) -> None:
    """The actors in these rows and cells have taken a turn, which cost this delay."""
    clock = cast.clock
    last_due: Any = 0
    if isinstance(clock, Rounds) and (delay == HOLDS).any():
        dues = fights.due.take(rows, axis=1)
        last_due = dues.max(axis=0, where=arithmetic.is_due(clock, dues), initial=0)
    due = fights.due.take(cells)
    after = arithmetic.after_action(clock, due, delay, last_due)
    after[due == NEVER] = NEVER  # Whoever dropped in the action stays off the clock.
    fights.due.reshape(-1)[cells] = after
    if cast.has_opening_moves:
        fights.opening[rows] = False


def put_leaders_first(cast: Cast, fights: Fights, rows: Ints) -> None:
    """In these rows an opening move has been made."""
    clock = cast.clock
    if not (isinstance(clock, Rounds) and clock.leads and len(rows)):
        return
    everyone = fights.cells(cast.seats.astype(np.int64), rows)
    leading = cast.ask.numbers(_leads, fights.at(everyone.reshape(-1))).reshape(everyone.shape)
    dues = cast.ask.tuples(fights.due.take(everyone).astype(np.int64))
    sides = tuple(fighter.side for fighter in cast.position.fighters)
    found = cast.ask.certain(_leaders_first, dues, cast.ask.tuples(leading), sides)
    fights.due[:, rows] = np.array([cast.tables.values[each] for each in found.ids.tolist()]).T


def pass_time(cast: Cast, fights: Fights) -> None:
    """End the fights that are decided. Where nobody is due, go to the next tick or round."""
    clock = cast.clock
    cast.close(fights)
    soonest = fights.due.min(axis=0)
    fights.fresh = standing(soonest) & ~arithmetic.is_due(clock, soonest)
    if not fights.fresh.any():
        return
    if isinstance(clock, Ticks):
        cast.each(fights, clock.land, standing)
        _next_tick(cast, fights, clock)
    else:
        _wind_on(cast, fights)


def deliver(cast: Cast, fights: Fights, rows: Ints) -> None:
    """In these rows, the actor's attack under way reaches its target."""
    clock = cast.clock
    if not (isinstance(clock, Ticks) and clock.deliver and clock.aimed_at and len(rows)):
        return
    seats = cast.ask.numbers(_aimed_at, fights.at(fights.actors(rows)), cast.names)
    rows, seats = rows[seats >= 0], seats[seats >= 0]
    fights.target[rows] = seats
    rows = rows[standing(fights.due.take(fights.targets(rows)))]
    if len(rows):
        cast.exchange(fights, rows, clock.deliver, False)


def _join(cast: Cast, fights: Fights, clock: Ticks) -> None:
    seats = cast.position.standing
    for seat in seats:  # `due` holds each result until all have rolled.
        rows = np.arange(len(fights))
        cast.ask.hand_dice_to(fights.origin, fights.cells(seat, rows), clock.join)
        outcomes = cast.ask.step(clock.join, fights.at(fights.cells(seat, rows)))
        rows = fights.fork(rows, outcomes)
        fights.due[seat, rows] = cast.tables.numbers(outcomes.results[0])
    results = fights.due[seats].astype(np.int64)
    best = Cells(Kind.NUMBER, np.tile(results.max(axis=0), len(seats)))
    own = Cells(Kind.NUMBER, results.reshape(-1))
    fights.due[seats] = cast.ask.numbers(clock.first_tick, best, own).reshape(results.shape)


def _wind_on(cast: Cast, fights: Fights) -> None:
    """Bring the fresh fights' clocks round to whoever is soonest."""
    time = arithmetic.time_to_pass(cast.clock, fights.due.min(axis=0)) * fights.fresh
    fights.due = arithmetic.after_passing(cast.clock, fights.due, time)
    fights.time += time


def _next_tick(cast: Cast, fights: Fights, clock: Ticks) -> None:
    _wind_on(cast, fights)
    if clock.deliver:
        deliver_and_land(cast, fights, clock)


def deliver_and_land(cast: Cast, fights: Fights, clock: Ticks, after_seat: int = -1) -> None:
    """The attacks that arrive on a fresh tick."""
    _deliver_in_turn(cast, fights, after_seat)
    cast.each(fights, clock.land, standing)
    cast.close(fights)


def _deliver_in_turn(cast: Cast, fights: Fights, after_seat: int) -> None:
    """Everyone due delivers, in file order. A row's actor marks how far it has got."""
    rows = fights.fresh.nonzero()[0]
    fights.actor[rows] = after_seat
    while len(rows):
        due = arithmetic.is_due(cast.clock, fights.due.take(rows, axis=1))
        waiting = due & (cast.seats > fights.actor.take(rows).astype(np.int32))
        more = waiting.any(axis=0)
        fights.actor[rows] = waiting.argmax(axis=0)
        rows, before = rows[more], len(fights)
        deliver(cast, fights, rows)
        rows = np.concatenate([rows, np.arange(before, len(fights))])


def _urgency(ask: Answerer, fighter: Fighter[Any], precedence: Rule) -> int:
    return -int(precedence(ask, fighter))


def _aimed_at(ask: Answerer, fighter: Fighter[Any], names: tuple[str, ...]) -> int:
    clock = ask.encounter.system.clock
    assert isinstance(clock, Ticks) and clock.aimed_at
    name = clock.aimed_at(ask, fighter)
    return names.index(name) if name else -1


def _leads(ask: Answerer, fighter: Fighter[Any]) -> bool:
    clock = ask.encounter.system.clock
    assert isinstance(clock, Rounds) and clock.leads
    return bool(clock.leads(ask, fighter))


def _leaders_first(
    ask: Answerer, dues: tuple[int, ...], leading: tuple[int, ...], sides: tuple[str, ...]
) -> tuple[int, ...]:
    clock = ask.encounter.system.clock
    assert isinstance(clock, Rounds)
    return arithmetic.leaders_first(clock, dues, leading, sides)
