"""The loop of core/loop.py, for a whole crowd at once: open, choose, act, and let time pass."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mindfray.core import Aim, Ask, Moves, Rounds, Sum, Ticks, unchanged
from mindfray.core.clocks import CONTINUES, HOLDS, Hook
from mindfray.odds.engine.columns import Batch, Cells, Sampler
from mindfray.odds.engine.crowd import Crowd
from mindfray.odds.engine.index import Ints, Mask
from mindfray.odds.engine.order import every_order, sample_order
from mindfray.odds.engine.tables import Kind
from mindfray.referee.action import Action
from mindfray.referee.autopilot import intend
from mindfray.referee.clock import LAP, NEVER
from mindfray.referee.position import Position
from mindfray.referee.targeting import score, targeting_of

Policy = Callable[[Crowd, Ints], None]
"""May replace the targets and plans that tactics chose in some rows."""
_SEAT_BITS = 7
_SEAT_MASK = (1 << _SEAT_BITS) - 1


class Referee:
    """Advances crowds that began at one position. A fight is over when all its seats are due NEVER."""

    def __init__(self, ask: Batch, position: Position, policy: Policy | None = None) -> None:
        self.ask, self.position, self.policy = ask, position, policy
        self.tables, self.system = ask.tables, ask.encounter.system
        self.clock = self.system.clock
        sheets = [fighter.sheet for fighter in position.fighters]
        self.names = tuple(sheet.name for sheet in sheets)
        self.seats = np.arange(len(sheets), dtype=np.int32)[:, None]
        self._countdown = (_SEAT_MASK - self.seats).astype(np.int8)
        self.side = np.array([position.sides.index(sheet.side) for sheet in sheets], np.int8)
        targetings = np.array([targeting_of(self.system, sheet) for sheet in sheets])
        self._targetings = {str(each): targetings == each for each in np.unique(targetings)}
        self._exchanges = tuple(dict.fromkeys((verb.exchange, verb.aim is Aim.SELF) for verb in self.system.verbs))
        self._acting_below = 1 if isinstance(self.clock, Ticks) else LAP

    def start(self, copies: int = 1) -> Crowd:
        """A crowd at the position, with the fight begun if it had not been."""
        crowd = Crowd.at(self.tables.layout, self.position, copies)
        if isinstance(self.clock, Rounds) and self.clock.every_round:
            crowd.due[(crowd.due > LAP) & (crowd.due < NEVER)] = LAP
        crowd.shaken[:] = True
        self._close(crowd)
        if self.position.stage == "unstarted" and not self.position.decided:
            if isinstance(self.clock, Ticks):
                self._join(crowd, self.clock)
            else:
                crowd.time += 1
                crowd.opening[:] = True
                self.open(crowd, first=True)
        self.pass_time(crowd)
        return crowd

    def after(self, actions: Sequence[Action], copies: int = 1) -> Crowd:
        """The position just after each of these actions, which are each on one foe and are the origins."""
        crowd = self.start(len(actions))
        for row, action in enumerate(actions):
            plan = declared(self.ask.quietly(), self.position.fighters[action.actor], action.moves)
            target = next((target for target in action.targets if target is not None), action.actor)
            crowd.origin[row], crowd.actor[row], crowd.target[row] = row, action.actor, target
            crowd.plan[row] = self.tables.intern(plan)
        crowd = crowd.take(np.repeat(np.arange(len(actions)), copies))
        self.act(crowd)
        return crowd

    def advance(self, crowd: Crowd) -> None:
        """One action in each fight, and whatever time then passes."""
        self.open(crowd)
        self.plan(crowd, self.aim(crowd))
        self.act(crowd)
        self.pass_time(crowd)

    def over(self, crowd: Crowd) -> Mask:
        over: Mask = crowd.due.min(axis=0) == NEVER
        return over

    def open(self, crowd: Crowd, first: bool = False) -> None:
        """Open each new tick or round."""
        if not crowd.opening.any():
            return
        due_below = 1 if isinstance(self.clock, Ticks) else NEVER
        self._each(crowd, self.clock.refresh, lambda: crowd.opening & (crowd.due < due_below))
        if isinstance(self.clock, Rounds) and (first or self.clock.every_round) and crowd.opening.any():
            rows = np.flatnonzero(crowd.opening)
            (sample_order if isinstance(self.ask, Sampler) else every_order)(self.ask, self.clock, crowd, rows)
        crowd.opening[:] = False

    def call_up(self, crowd: Crowd) -> Ints:
        """Set each row's actor, and return the rows that have one."""
        turn = crowd.due
        if isinstance(self.clock, Ticks) and self.clock.precedence and (due := crowd.due == 0).any():
            turn = np.full_like(crowd.due, NEVER)
            turn[due] = self.numbers(self.clock.precedence, Cells(Kind.FIGHTER, crowd.fighters[due])) - 1000
        first = ((turn << _SEAT_BITS) | self.seats).min(axis=0)
        crowd.actor = (first & _SEAT_MASK).astype(np.int64)
        return np.flatnonzero(first < self._acting_below << _SEAT_BITS)

    def foes(self, crowd: Crowd) -> Mask:
        """Which seats are standing enemies of the actor."""
        foes: Mask = (crowd.due < NEVER) & (self.side[:, None] != self.side.take(crowd.actor))
        return foes

    def aim(self, crowd: Crowd) -> Ints:
        """Each actor's tactic picks a target. Returns the rows that have an actor."""
        rows = self.call_up(crowd)
        for targeting, users in self._targetings.items():
            some = rows if len(self._targetings) == 1 else rows[users.take(crowd.actor.take(rows))]
            if len(some):
                before = len(crowd)
                self._pick_targets(crowd, some, targeting)
                if len(crowd) > before:
                    rows = np.concatenate([rows, np.arange(before, len(crowd))])
        return rows

    def plan(self, crowd: Crowd, rows: Ints) -> None:
        """The actor's tactic picks its moves in these rows. The other rows will not act."""
        crowd.plan[:] = -1
        if len(rows):
            actors = self.fighter(crowd, crowd.actor, rows)
            crowd.plan[rows] = self.certain(_plan, actors, self.glimpse(crowd, rows)).ids
            if self.policy:
                self.policy(crowd, rows)

    def act(self, crowd: Crowd) -> None:
        """Carry out each row's plan, move by move, and end the action."""
        rows = self._able(crowd)
        place = 0
        while len(rows):
            numbers = self.numbers(_exchange_at, Cells(Kind.VALUE, crowd.plan.take(rows)), place, self._exchanges)
            for number in np.flatnonzero(np.bincount(numbers >> 1)):
                self._exchange(crowd, rows[numbers >> 1 == number], place, *self._exchanges[number])
            place += 1
            rows = self._able(crowd)
            if not (numbers & 1).any():
                break
            if len(rows):
                rows = rows[self.numbers(_length, Cells(Kind.VALUE, crowd.plan.take(rows))) > place]
        self._finish(crowd, self._able(crowd))

    def pass_time(self, crowd: Crowd) -> None:
        """End the fights that are decided. Where nobody is left to act, go on to the next tick or round."""
        self._close(crowd)
        if isinstance(self.clock, Rounds):
            soonest = crowd.due.min(axis=0)
            crowd.opening = (soonest >= LAP) & (soonest < NEVER)
            crowd.due -= (crowd.opening & (crowd.due < NEVER)) * np.int32(LAP)
            crowd.time += crowd.opening
            return
        self._each(crowd, self.clock.land, lambda: (crowd.due < NEVER) & (crowd.due.min(axis=0) > 0))
        wait = crowd.due.min(axis=0)
        wait *= wait < NEVER
        crowd.due -= wait * (crowd.due < NEVER)
        crowd.time += wait
        crowd.opening |= wait > 0
        if self.clock.deliver:
            for seat in range(len(self.names)):
                self.deliver(crowd, seat, np.flatnonzero(crowd.opening & (crowd.due[seat] == 0)))
            self._each(crowd, self.clock.land, lambda: crowd.opening & (crowd.due < NEVER))
            self._close(crowd)

    def fighter(self, crowd: Crowd, seats: Ints, rows: Ints) -> Cells:
        """The fighter in each of these rows' seats. `seats` is as long as the crowd."""
        return Cells(Kind.FIGHTER, crowd.fighters.take(crowd.cells(seats.take(rows), rows)))

    def glimpse(self, crowd: Crowd, rows: Ints) -> Cells:
        return self.certain(self.system.glimpse, self.fighter(crowd, crowd.target, rows))

    def certain(self, rule: Hook, *arguments: Any) -> Cells:
        """The values of a step that does not roll."""
        outcomes = self.ask.step(rule, *arguments)
        assert outcomes.source is None, f"{rule.__name__} must not roll"
        return Cells(Kind.VALUE, outcomes.results[0])

    def numbers(self, rule: Hook, *arguments: Any) -> Ints:
        return self.tables.numbers(self.certain(rule, *arguments).ids)

    def put(self, crowd: Crowd, cells: Ints, fighters: Ints) -> None:
        """Replace fighters. Those who are out leave the clock."""
        crowd.fighters.reshape(-1)[cells] = fighters
        fallen = cells[(fighters & self.tables.layout.out.mask) != 0]
        if len(fallen):
            crowd.due.reshape(-1)[fallen] = NEVER
            crowd.shaken[fallen % len(crowd)] = True

    def _close(self, crowd: Crowd) -> None:
        """End the fights in which someone has dropped and at most one side is left."""
        if len(rows := crowd.shaken.nonzero()[0]):
            standing, side = crowd.due.take(rows, axis=1) < NEVER, self.side[:, None]
            last_side = (standing * side).max(axis=0)
            ended = rows[~(standing & (side != last_side)).any(axis=0)]
            crowd.due[:, ended], crowd.opening[ended], crowd.shaken[rows] = NEVER, False, False

    def _able(self, crowd: Crowd) -> Ints:
        """The rows with a plan whose actor is still standing."""
        standing = crowd.due.take(crowd.cells(crowd.actor, np.arange(len(crowd)))) < NEVER
        return np.flatnonzero(standing & (crowd.plan >= 0))

    def _each(self, crowd: Crowd, hook: Hook, who: Callable[[], Mask]) -> None:
        """Run a hook on the chosen seats of every row."""
        if hook is unchanged or not len(cells := who().reshape(-1).nonzero()[0]):
            return
        outcomes = self.ask.step(hook, Cells(Kind.FIGHTER, crowd.fighters.take(cells)))
        if outcomes.source is None:
            self.put(crowd, cells, outcomes.results[0])
        else:
            for seat in range(len(self.names)):  # Branches multiply, so a row's seats go one at a time.
                if len(rows := np.flatnonzero(who()[seat])):
                    outcomes = self.ask.step(hook, Cells(Kind.FIGHTER, crowd.fighters[seat, rows]))
                    rows = crowd.fork(rows, outcomes)
                    self.put(crowd, crowd.cells(seat, rows), outcomes.results[0])
        self._close(crowd)

    def _join(self, crowd: Crowd, clock: Ticks) -> None:
        seats = self.position.standing
        for seat in seats:  # `due` holds each result until all have rolled.
            outcomes = self.ask.step(clock.join, Cells(Kind.FIGHTER, crowd.fighters[seat]))
            rows = crowd.fork(np.arange(len(crowd)), outcomes)
            crowd.due[seat, rows] = self.tables.numbers(outcomes.results[0])
        results = crowd.due[seats].astype(np.int64)
        best = Cells(Kind.NUMBER, results.max(axis=0))
        for seat, own in zip(seats, results, strict=True):
            crowd.due[seat] = self.numbers(clock.first_tick, best, Cells(Kind.NUMBER, own))
        crowd.opening = crowd.due.min(axis=0) == 0

    def _pick_targets(self, crowd: Crowd, rows: Ints, targeting: str) -> None:
        foes = self.foes(crowd)
        if targeting == "random":
            outcomes = self.ask.step(_lot, Cells(Kind.NUMBER, foes[:, rows].sum(axis=0)))
            rows = crowd.fork(rows, outcomes)
            passed = self.foes(crowd)[:, rows].cumsum(axis=0) < self.tables.numbers(outcomes.results[0])
            crowd.target[rows] = passed.sum(axis=0)
            return
        if targeting != "first" and len(self.names) > 2:
            scores, cells = np.full(foes.shape, np.iinfo(np.int64).min), np.flatnonzero(foes)
            scores.reshape(-1)[cells] = self.numbers(score, Cells(Kind.FIGHTER, crowd.fighters.take(cells)), targeting)
            foes = scores == scores.max(axis=0)
        first = _SEAT_MASK - (foes.view(np.int8) * self._countdown).max(axis=0)
        if len(self._targetings) == 1:
            crowd.target = first.astype(np.int64)
        else:
            crowd.target[rows] = first.take(rows)

    def _exchange(self, crowd: Crowd, rows: Ints, place: int, exchange: Hook, alone: bool) -> None:
        if not alone:
            rows = rows[crowd.due.take(crowd.cells(crowd.target.take(rows), rows)) < NEVER]
        if len(rows):
            move = self.certain(_move_at, Cells(Kind.VALUE, crowd.plan.take(rows)), place)
            self._between(crowd, rows, exchange, ["actor"] if alone else ["actor", "target"], move)

    def _between(self, crowd: Crowd, rows: Ints, exchange: Hook, roles: list[str], *values: Cells) -> None:
        fighters = [self.fighter(crowd, getattr(crowd, role), rows) for role in roles]
        outcomes = self.ask.exchange(exchange, *fighters, *values)
        rows = crowd.fork(rows, outcomes)
        for role, result in zip(roles, outcomes.results, strict=True):
            self.put(crowd, crowd.cells(getattr(crowd, role).take(rows), rows), result)

    def _finish(self, crowd: Crowd, rows: Ints) -> None:
        if not len(rows):
            return
        actors, plans = self.fighter(crowd, crowd.actor, rows), Cells(Kind.VALUE, crowd.plan.take(rows))
        delay = self.numbers(self.system.delay, actors, plans)
        cells = crowd.cells(crowd.actor.take(rows), rows)
        if isinstance(self.clock, Rounds):
            due = crowd.due.take(cells)
            # Where the order is rolled every round, a place that has been used no longer matters.
            after = np.where(delay == CONTINUES, due, LAP if self.clock.every_round else due + LAP)
            delay = np.where(delay == HOLDS, LAP - 1, after)
        crowd.due.reshape(-1)[cells] = delay
        if self.system.finish is not unchanged:
            outcomes = self.ask.step(self.system.finish, actors, plans)
            rows = crowd.fork(rows, outcomes)
            self.put(crowd, crowd.cells(crowd.actor.take(rows), rows), outcomes.results[0])

    def deliver(self, crowd: Crowd, seat: int, rows: Ints) -> None:
        """In these rows, the seat's attack under way reaches its target."""
        if not (isinstance(self.clock, Ticks) and self.clock.deliver and len(rows)):
            return
        attackers = Cells(Kind.FIGHTER, crowd.fighters[seat, rows])
        targets = self.numbers(_seat_of, attackers, self.clock.aimed_at, self.names)
        crowd.actor[rows], crowd.target[rows] = seat, targets
        if len(rows := rows[(targets >= 0) & (crowd.due[targets, rows] < NEVER)]):
            self._between(crowd, rows, self.clock.deliver, ["actor", "target"])


def declared(ask: Ask[Any], fighter: Any, moves: Moves) -> Moves:
    """A plan: moves that are all on one foe, told their places."""
    system = ask.encounter.system
    targets = tuple(None if system.verb(move).aim is Aim.SELF else "foe" for move in moves)
    return system.declare(ask, fighter, moves, targets)


def _plan(ask: Ask[Any], fighter: Any, glimpse: Any) -> Moves:
    return declared(ask, fighter, intend(ask, fighter, glimpse))


def _exchange_at(ask: Ask[Any], plan: Moves, place: int, exchanges: tuple[Any, ...]) -> int:
    """Twice the number of the move's exchange, plus 1 if more moves follow."""
    verb = ask.encounter.system.verb(plan[place])
    return 2 * exchanges.index((verb.exchange, verb.aim is Aim.SELF)) + (place + 1 < len(plan))


def _move_at(ask: Ask[Any], plan: Moves, place: int) -> Any:
    return plan[place]


def _length(ask: Ask[Any], plan: Moves) -> int:
    return len(plan)


def _lot(ask: Ask[Any], foes: int) -> int:
    return ask.roll("target", Sum(1, foes))


def _seat_of(ask: Ask[Any], fighter: Any, aimed_at: Hook, names: tuple[str, ...]) -> int:
    name = aimed_at(ask, fighter)
    return names.index(name) if name else -1
