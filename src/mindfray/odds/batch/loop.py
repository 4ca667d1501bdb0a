"""The loop of core/loop.py, for a whole fights at once: open, choose, act, and let time pass."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mindfray.core import Aim, Moves, Rounds, Sum, Ticks, unchanged
from mindfray.core.clocks import CONTINUES, HOLDS, Hook
from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.columns import Batch, Cells, Sampler
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.initiative import every_order, sample_order
from mindfray.odds.batch.step_tables import Kind
from mindfray.referee.action import Action
from mindfray.referee.autopilot import intend
from mindfray.referee.clock import LAP, NEVER
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.referee.targeting import score, targeting_of

Policy = Callable[[Fights, Ints], None]
"""May replace the targets and plans that tactics chose in some rows."""
_SEAT_BITS = 7
_SEAT_MASK = (1 << _SEAT_BITS) - 1


class BatchLoop:
    """Advances batches that began at one position. A fight is over when all its seats are due NEVER."""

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
        self._exchanges = tuple(
            dict.fromkeys((verb.exchange, verb.aim is Aim.SELF) for verb in self.system.verbs)
        )
        self._acting_below = 1 if isinstance(self.clock, Ticks) else LAP

    def start(self, copies: int = 1) -> Fights:
        """A fights at the position, with the fight begun if it had not been."""
        fights = Fights.at(self.tables.layout, self.position, copies)
        if isinstance(self.clock, Rounds) and self.clock.every_round:
            fights.due[(fights.due > LAP) & (fights.due < NEVER)] = LAP
        fights.shaken[:] = True
        self._close(fights)
        if self.position.stage == "unstarted" and not self.position.decided:
            if isinstance(self.clock, Ticks):
                self._join(fights, self.clock)
            else:
                fights.time += 1
                fights.opening[:] = True
                self.open(fights, first=True)
        self.pass_time(fights)
        return fights

    def after(self, actions: Sequence[Action], copies: int = 1) -> Fights:
        """The position just after each of these actions, which are each on one foe and are the origins."""
        fights = self.start(len(actions))
        for row, action in enumerate(actions):
            plan = declared(self.ask.quietly(), self.position.fighters[action.actor], action.moves)
            target = next((target for target in action.targets if target is not None), action.actor)
            fights.origin[row], fights.actor[row], fights.target[row] = row, action.actor, target
            fights.plan[row] = self.tables.intern(plan)
        fights = fights.take(np.repeat(np.arange(len(actions)), copies))
        self.act(fights)
        return fights

    def advance(self, fights: Fights) -> None:
        """One action in each fight, and whatever time then passes."""
        self.open(fights)
        self.plan(fights, self.aim(fights))
        self.act(fights)
        self.pass_time(fights)

    def over(self, fights: Fights) -> Mask:
        over: Mask = fights.due.min(axis=0) == NEVER
        return over

    def open(self, fights: Fights, first: bool = False) -> None:
        """Open each new tick or round."""
        if not fights.opening.any():
            return
        due_below = 1 if isinstance(self.clock, Ticks) else NEVER
        self._each(fights, self.clock.refresh, lambda: fights.opening & (fights.due < due_below))
        if (
            isinstance(self.clock, Rounds)
            and (first or self.clock.every_round)
            and fights.opening.any()
        ):
            rows = np.flatnonzero(fights.opening)
            (sample_order if isinstance(self.ask, Sampler) else every_order)(
                self.ask, self.clock, fights, rows
            )
        fights.opening[:] = False

    def call_up(self, fights: Fights) -> Ints:
        """Set each row's actor, and return the rows that have one."""
        turn = fights.due
        if (
            isinstance(self.clock, Ticks)
            and self.clock.precedence
            and (due := fights.due == 0).any()
        ):
            turn = np.full_like(fights.due, NEVER)
            turn[due] = (
                self.numbers(self.clock.precedence, Cells(Kind.FIGHTER, fights.fighters[due]))
                - 1000
            )
        first = ((turn << _SEAT_BITS) | self.seats).min(axis=0)
        fights.actor = (first & _SEAT_MASK).astype(np.int64)
        return np.flatnonzero(first < self._acting_below << _SEAT_BITS)

    def foes(self, fights: Fights) -> Mask:
        """Which seats are standing enemies of the actor."""
        foes: Mask = (fights.due < NEVER) & (self.side[:, None] != self.side.take(fights.actor))
        return foes

    def aim(self, fights: Fights) -> Ints:
        """Each actor's tactic picks a target. Returns the rows that have an actor."""
        rows = self.call_up(fights)
        for targeting, users in self._targetings.items():
            some = rows if len(self._targetings) == 1 else rows[users.take(fights.actor.take(rows))]
            if len(some):
                before = len(fights)
                self._pick_targets(fights, some, targeting)
                if len(fights) > before:
                    rows = np.concatenate([rows, np.arange(before, len(fights))])
        return rows

    def plan(self, fights: Fights, rows: Ints) -> None:
        """The actor's tactic picks its moves in these rows. The other rows will not act."""
        fights.plan[:] = -1
        if len(rows):
            actors = self.fighter(fights, fights.actor, rows)
            fights.plan[rows] = self.certain(_plan, actors, self.glimpse(fights, rows)).ids
            if self.policy:
                self.policy(fights, rows)

    def act(self, fights: Fights) -> None:
        """Carry out each row's plan, move by move, and end the action."""
        rows = self._able(fights)
        place = 0
        while len(rows):
            numbers = self.numbers(
                _exchange_at, Cells(Kind.VALUE, fights.plan.take(rows)), place, self._exchanges
            )
            for number in np.flatnonzero(np.bincount(numbers >> 1)):
                self._exchange(
                    fights, rows[numbers >> 1 == number], place, *self._exchanges[number]
                )
            place += 1
            rows = self._able(fights)
            if not (numbers & 1).any():
                break
            if len(rows):
                rows = rows[
                    self.numbers(_length, Cells(Kind.VALUE, fights.plan.take(rows))) > place
                ]
        self._finish(fights, self._able(fights))

    def pass_time(self, fights: Fights) -> None:
        """End the fights that are decided. Where nobody is left to act, go on to the next tick or round."""
        self._close(fights)
        if isinstance(self.clock, Rounds):
            soonest = fights.due.min(axis=0)
            fights.opening = (soonest >= LAP) & (soonest < NEVER)
            fights.due -= (fights.opening & (fights.due < NEVER)) * np.int32(LAP)
            fights.time += fights.opening
            return
        self._each(
            fights, self.clock.land, lambda: (fights.due < NEVER) & (fights.due.min(axis=0) > 0)
        )
        wait = fights.due.min(axis=0)
        wait *= wait < NEVER
        fights.due -= wait * (fights.due < NEVER)
        fights.time += wait
        fights.opening |= wait > 0
        if self.clock.deliver:
            for seat in range(len(self.names)):
                self.deliver(fights, seat, np.flatnonzero(fights.opening & (fights.due[seat] == 0)))
            self._each(fights, self.clock.land, lambda: fights.opening & (fights.due < NEVER))
            self._close(fights)

    def fighter(self, fights: Fights, seats: Ints, rows: Ints) -> Cells:
        """The fighter in each of these rows' seats. `seats` is as long as the fights."""
        return Cells(Kind.FIGHTER, fights.fighters.take(fights.cells(seats.take(rows), rows)))

    def glimpse(self, fights: Fights, rows: Ints) -> Cells:
        return self.certain(self.system.glimpse, self.fighter(fights, fights.target, rows))

    def certain(self, rule: Callable[..., Any], *arguments: Any) -> Cells:
        """The values of a step that does not roll."""
        outcomes = self.ask.step(rule, *arguments)
        assert outcomes.source is None, f"{rule.__name__} must not roll"
        return Cells(Kind.VALUE, outcomes.results[0])

    def numbers(self, rule: Callable[..., Any], *arguments: Any) -> Ints:
        return self.tables.numbers(self.certain(rule, *arguments).ids)

    def put(self, fights: Fights, cells: Ints, fighters: Ints) -> None:
        """Replace fighters. Those who are out leave the clock."""
        fights.fighters.reshape(-1)[cells] = fighters
        fallen = cells[(fighters & self.tables.layout.out.mask) != 0]
        if len(fallen):
            fights.due.reshape(-1)[fallen] = NEVER
            fights.shaken[fallen % len(fights)] = True

    def _close(self, fights: Fights) -> None:
        """End the fights in which someone has dropped and at most one side is left."""
        if len(rows := fights.shaken.nonzero()[0]):
            standing, side = fights.due.take(rows, axis=1) < NEVER, self.side[:, None]
            last_side = (standing * side).max(axis=0)
            ended = rows[~(standing & (side != last_side)).any(axis=0)]
            fights.due[:, ended], fights.opening[ended], fights.shaken[rows] = NEVER, False, False

    def _able(self, fights: Fights) -> Ints:
        """The rows with a plan whose actor is still standing."""
        standing = fights.due.take(fights.cells(fights.actor, np.arange(len(fights)))) < NEVER
        return np.flatnonzero(standing & (fights.plan >= 0))

    def _each(self, fights: Fights, hook: Hook, who: Callable[[], Mask]) -> None:
        """Run a hook on the chosen seats of every row."""
        if hook is unchanged or not len(cells := who().reshape(-1).nonzero()[0]):
            return
        outcomes = self.ask.step(hook, Cells(Kind.FIGHTER, fights.fighters.take(cells)))
        if outcomes.source is None:
            self.put(fights, cells, outcomes.results[0])
        else:
            for seat in range(
                len(self.names)
            ):  # Branches multiply, so a row's seats go one at a time.
                if len(rows := np.flatnonzero(who()[seat])):
                    outcomes = self.ask.step(hook, Cells(Kind.FIGHTER, fights.fighters[seat, rows]))
                    rows = fights.fork(rows, outcomes)
                    self.put(fights, fights.cells(seat, rows), outcomes.results[0])
        self._close(fights)

    def _join(self, fights: Fights, clock: Ticks) -> None:
        seats = self.position.standing
        for seat in seats:  # `due` holds each result until all have rolled.
            outcomes = self.ask.step(clock.join, Cells(Kind.FIGHTER, fights.fighters[seat]))
            rows = fights.fork(np.arange(len(fights)), outcomes)
            fights.due[seat, rows] = self.tables.numbers(outcomes.results[0])
        results = fights.due[seats].astype(np.int64)
        best = Cells(Kind.NUMBER, results.max(axis=0))
        for seat, own in zip(seats, results, strict=True):
            fights.due[seat] = self.numbers(clock.first_tick, best, Cells(Kind.NUMBER, own))
        fights.opening = fights.due.min(axis=0) == 0

    def _pick_targets(self, fights: Fights, rows: Ints, targeting: str) -> None:
        foes = self.foes(fights)
        if targeting == "random":
            outcomes = self.ask.step(_lot, Cells(Kind.NUMBER, foes[:, rows].sum(axis=0)))
            rows = fights.fork(rows, outcomes)
            passed = self.foes(fights)[:, rows].cumsum(axis=0) < self.tables.numbers(
                outcomes.results[0]
            )
            fights.target[rows] = passed.sum(axis=0)
            return
        if targeting != "first" and len(self.names) > 2:
            scores, cells = np.full(foes.shape, np.iinfo(np.int64).min), np.flatnonzero(foes)
            scores.reshape(-1)[cells] = self.numbers(
                score, Cells(Kind.FIGHTER, fights.fighters.take(cells)), targeting
            )
            foes = scores == scores.max(axis=0)
        first = _SEAT_MASK - (foes.view(np.int8) * self._countdown).max(axis=0)
        if len(self._targetings) == 1:
            fights.target = first.astype(np.int64)
        else:
            fights.target[rows] = first.take(rows)

    def _exchange(
        self, fights: Fights, rows: Ints, place: int, exchange: Callable[..., Any], alone: bool
    ) -> None:
        if not alone:
            rows = rows[fights.due.take(fights.cells(fights.target.take(rows), rows)) < NEVER]
        if len(rows):
            move = self.certain(_move_at, Cells(Kind.VALUE, fights.plan.take(rows)), place)
            self._between(fights, rows, exchange, ["actor"] if alone else ["actor", "target"], move)

    def _between(
        self,
        fights: Fights,
        rows: Ints,
        exchange: Callable[..., Any],
        roles: list[str],
        *values: Cells,
    ) -> None:
        fighters = [self.fighter(fights, getattr(fights, role), rows) for role in roles]
        outcomes = self.ask.exchange(exchange, *fighters, *values)
        rows = fights.fork(rows, outcomes)
        for role, result in zip(roles, outcomes.results, strict=True):
            self.put(fights, fights.cells(getattr(fights, role).take(rows), rows), result)

    def _finish(self, fights: Fights, rows: Ints) -> None:
        if not len(rows):
            return
        actors, plans = (
            self.fighter(fights, fights.actor, rows),
            Cells(Kind.VALUE, fights.plan.take(rows)),
        )
        delay = self.numbers(self.system.delay, actors, plans)
        cells = fights.cells(fights.actor.take(rows), rows)
        if isinstance(self.clock, Rounds):
            due = fights.due.take(cells)
            # Where the order is rolled every round, a place that has been used no longer matters.
            after = np.where(delay == CONTINUES, due, LAP if self.clock.every_round else due + LAP)
            delay = np.where(delay == HOLDS, LAP - 1, after)
        fights.due.reshape(-1)[cells] = delay
        if self.system.finish is not unchanged:
            outcomes = self.ask.step(self.system.finish, actors, plans)
            rows = fights.fork(rows, outcomes)
            self.put(fights, fights.cells(fights.actor.take(rows), rows), outcomes.results[0])

    def deliver(self, fights: Fights, seat: int, rows: Ints) -> None:
        """In these rows, the seat's attack under way reaches its target."""
        if not (isinstance(self.clock, Ticks) and self.clock.deliver and len(rows)):
            return
        attackers = Cells(Kind.FIGHTER, fights.fighters[seat, rows])
        targets = self.numbers(_seat_of, attackers, self.clock.aimed_at, self.names)
        fights.actor[rows], fights.target[rows] = seat, targets
        if len(rows := rows[(targets >= 0) & (fights.due[targets, rows] < NEVER)]):
            self._between(fights, rows, self.clock.deliver, ["actor", "target"])


def declared(ask: Answerer, fighter: Any, moves: Moves) -> Moves:
    """A plan: moves that are all on one foe, told their places."""
    system = ask.encounter.system
    targets = tuple(None if system.verb(move).aim is Aim.SELF else "foe" for move in moves)
    return system.declare(ask, fighter, moves, targets)


def _plan(ask: Answerer, fighter: Any, glimpse: Any) -> Moves:
    return declared(ask, fighter, intend(ask, fighter, glimpse))


def _exchange_at(ask: Answerer, plan: Moves, place: int, exchanges: tuple[Any, ...]) -> int:
    """Twice the number of the move's exchange, plus 1 if more moves follow."""
    verb = ask.encounter.system.verb(plan[place])
    return 2 * exchanges.index((verb.exchange, verb.aim is Aim.SELF)) + (place + 1 < len(plan))


def _move_at(ask: Answerer, plan: Moves, place: int) -> Any:
    return plan[place]


def _length(ask: Answerer, plan: Moves) -> int:
    return len(plan)


def _lot(ask: Answerer, foes: int) -> int:
    return ask.roll("target", Sum(1, foes))


def _seat_of(
    ask: Answerer, fighter: Any, aimed_at: Callable[..., Any], names: tuple[str, ...]
) -> int:
    name = aimed_at(ask, fighter)
    return names.index(name) if name else -1
