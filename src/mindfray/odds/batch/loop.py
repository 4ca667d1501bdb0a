"""The loop of referee/loop.py, for a whole batch of fights: open, choose, act, and pass time."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from mindfray.core import CONTINUES, Aim, unchanged
from mindfray.odds.batch import timing
from mindfray.odds.batch.aiming import Aiming
from mindfray.odds.batch.allies import see_allies
from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.cast import Cast, standing
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import NO_PLAN, Fights
from mindfray.odds.batch.plans import THE_TARGET, Plans
from mindfray.odds.batch.step_tables import Kind, Rule
from mindfray.referee import loop as one_fight
from mindfray.referee.action import Action, make_move
from mindfray.referee.autopilot import intend
from mindfray.referee.position import Position
from mindfray.referee.powers import piloting, sight, weighing

Policy = Callable[[Fights, Ints, Ints], None]
"""Given some rows, and the id of the moves that tactics chose in each, it may replace those and
the rows' targets."""
LoopMaker = Callable[[Cast, Policy | None], "BatchLoop"]


class BatchLoop:
    """Advances fights that began at one position."""

    def __init__(self, cast: Cast, policy: Policy | None = None) -> None:
        self.cast = cast
        self.ask, self.tables, self.position = cast.ask, cast.tables, cast.position
        self.system, self.clock = cast.system, cast.clock
        self.plans = Plans(cast)
        self.aiming, self._policy = Aiming(cast), policy
        self._began_out = np.array([bool(fighter.out) for fighter in cast.position.fighters])

    def start(self, copies: int = 1) -> Fights:
        """Fights at the position, begun if they had not been, and with somebody due."""
        unstarted = self.position.stage == "unstarted"
        position = one_fight.at_the_start(self.position) if unstarted else self.position
        fights = self.cast.fights_at([position]).take(np.zeros(copies, np.int64))
        if unstarted and not position.decided:
            timing.begin(self.cast, fights)
        else:
            self.pass_time(fights)
        self.make_openings(fights)
        return fights

    def make_openings(self, fights: Fights) -> dict[int, Ints]:
        """By seat, the id of each opening action that was picked, or of None. Tactics make none."""
        return {}

    def after(self, actions: Sequence[Action], copies: int = 1) -> Fights:
        """The position just after each of these actions, which are the origins."""
        fights = self.about_to_take(actions)
        fights = fights.take(np.arange(len(fights)).repeat(copies))
        self.act(fights)
        return fights

    def about_to_take(self, actions: Sequence[Action], at: Position | None = None) -> Fights:
        """The position with each of these actions declared, and ready for `act`."""
        declared = [
            (origin, position, action, chance)
            for origin, given in enumerate(actions)
            for (position, action), chance in self.tables.replay.paths(
                one_fight.declare, at or self.position, given
            )
        ]
        fights = self.cast.fights_at([position for _, position, _, _ in declared])
        for row, (origin, _, action, chance) in enumerate(declared):
            fights.origin[row], fights.chance[row] = origin, chance
            fights.actor[row], fights.plan[row] = action.actor, self.plans.of(action)
        return fights

    def advance(self, fights: Fights) -> None:
        """One action in each fight, and whatever time then passes."""
        self.open(fights)
        self.plan(fights, self.aim(fights))
        self.act(fights)
        self.pass_time(fights)

    def open(self, fights: Fights) -> None:
        timing.open_fresh(self.cast, fights)

    def pass_time(self, fights: Fights) -> None:
        timing.pass_time(self.cast, fights)

    def aim(self, fights: Fights) -> Ints:
        """Whoever is due picks a target by their tactic. Returns the rows that have an actor."""
        return self.aiming.aim(fights, timing.call_up(self.cast, fights))

    def outlook(self, fights: Fights, rows: Ints) -> list[Cells]:
        """What a tactic decides on: the actor, a glimpse of the target, and any wish for powers."""
        actors, targets = fights.at(fights.actors(rows)), fights.at(fights.targets(rows))
        glimpses = self.ask.certain(self.system.glimpse, targets)
        if not self.cast.has_powers:
            return [actors, glimpses]
        purses = self._chain(sight.see_own, actors)
        foes = self.ask.certain(sight.see_foe, targets, self.cast.drained)
        allies = see_allies(self.cast, fights, rows) if self.cast.minds_allies else None
        return [actors, glimpses, self.ask.certain(weighing.wish, purses, foes, allies)]

    def plan(self, fights: Fights, rows: Ints) -> None:
        """The actor's tactic picks its moves in these rows. The other rows will not act."""
        fights.plan[:] = NO_PLAN
        if not len(rows):
            return
        moves = self.choose_moves(fights, rows, self.outlook(fights, rows))
        if self._policy:
            self._policy(fights, rows, moves.ids)
        self.plans.declare(fights, rows, moves)

    def choose_moves(self, fights: Fights, rows: Ints, outlook: Sequence[Cells]) -> Cells:
        return self._decide(*outlook)

    def act(self, fights: Fights, moves_made: int = 0) -> None:
        """Carry out the rest of each row's plan, and give its actor a new place on the clock."""
        self.perform(fights, moves_made)
        rows = np.flatnonzero(fights.plan != NO_PLAN)
        if not self.plans.all_simple:
            plans = fights.plan.take(rows)
            opened = rows[self.plans.is_opening.array.take(plans)]
            timing.put_leaders_first(self.cast, fights, opened)
            rows = rows[self.plans.takes_turn.array.take(plans)]
        timing.reschedule(self.cast, fights, rows, fights.actors(rows), fights.delay.take(rows))

    def perform(self, fights: Fights, moves_made: int = 0) -> None:
        """Carry out each row's plan, move by move, and note its delay."""
        for place in count(moves_made):
            rows = self._able(fights)
            unfinished = rows[self.plans.length.array.take(fights.plan.take(rows)) > place]
            if not len(unfinished):
                break
            self._make_moves(fights, unfinished, place)
        fights.delay[:] = CONTINUES
        if not self.plans.all_simple:
            rows = rows[self.plans.takes_turn.array.take(fights.plan.take(rows))]
        if len(rows):
            self._end_turns(fights, rows)

    def _decide(self, actors: Cells, glimpses: Cells, wishes: Cells | None = None) -> Cells:
        """As `autopilot.decide`."""
        if wishes is None:
            return self.ask.certain(intend, actors, glimpses)
        moves = self._chain(piloting.with_powers, actors, glimpses, wishes)
        rest = np.flatnonzero(moves.ids == self.tables.intern(None))
        if len(rest):
            others = (Cells(kind, ids.take(rest, axis=-1)) for kind, ids in (actors, glimpses))
            moves.ids[rest] = self.ask.certain(intend, *others).ids
        return moves

    def _chain(self, exchange: Rule, *arguments: Cells) -> Cells:
        """The values of an exchange that does not roll."""
        return Cells(Kind.VALUE, self.ask.exchange(exchange, *arguments).results[0])

    def _able(self, fights: Fights) -> Ints:
        """The rows with a plan, whose actor has not dropped while following it."""
        rows = np.flatnonzero(fights.plan != NO_PLAN)
        able = standing(fights.due.take(fights.actors(rows)))
        if not self.plans.all_simple:
            able |= self._began_out.take(fights.actor.take(rows))
        return rows[able]

    def _make_moves(self, fights: Fights, rows: Ints, place: int) -> None:
        plans = self.plans
        moves = plans.start.array.take(fights.plan.take(rows)) + place
        if not plans.all_simple:
            seats = plans.seat.array.take(moves)
            named = seats != THE_TARGET
            fights.target[rows[named]] = seats[named]
        verbs = plans.verb.array.take(moves)
        for number in np.flatnonzero(np.bincount(verbs)).tolist():
            verb = self.system.verbs[number]
            alone = verb.aim is Aim.SELF
            theirs = verbs == number
            if not alone:  # A move on someone who has dropped is wasted.
                theirs &= standing(fights.due.take(fights.targets(rows)))
            if theirs.any():
                ids = Cells(Kind.VALUE, plans.move.array.take(moves[theirs]))
                self.cast.exchange(fights, rows[theirs], partial(make_move, verb), alone, ids)

    def _end_turns(self, fights: Fights, rows: Ints) -> None:
        def step(rule: Any, rows: Ints) -> tuple[Ints, Ints]:
            moves = Cells(Kind.VALUE, self.plans.moves.array.take(fights.plan.take(rows)))
            actors = fights.actors(rows)
            self.ask.hand_dice_to(fights.origin, actors, rule)
            outcomes = self.ask.step(rule, fights.at(actors), moves)
            return fights.fork(rows, outcomes), outcomes.results[0]

        rows, delays = step(self.system.delay, rows)
        fights.delay[rows] = self.tables.numbers(delays)
        if self.system.finish is not unchanged:
            rows, finished = step(self.system.finish, rows)
            self.cast.put(fights, fights.actors(rows), finished)
