"""Who sits where in a batch of fights, and the ways of running a rule on them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from mindfray.core import Aim, Fighter, Invoke, Sheet, System, Ticks, When, unchanged
from mindfray.core.ask import is_exchange
from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.columns import Batch, Cells, Outcomes
from mindfray.odds.batch.fights import UNKNOWN, Fights
from mindfray.odds.batch.packing import Packed
from mindfray.odds.batch.step_tables import Rule
from mindfray.referee.clock import NEVER
from mindfray.referee.position import Position
from mindfray.referee.powers import boosting, sight
from mindfray.referee.targeting import targeting_of

SEAT_BITS = 7
LAST_SEAT = (1 << SEAT_BITS) - 1
PRECEDENCE, NEED = "precedence of turns", "need of help"
"""The names of two scores. The others are named by their targetings."""

Seats = Callable[[Any], Mask]
"""Picks seats by when they are due."""


def standing(due: Any) -> Mask:
    on_the_clock: Mask = due < NEVER
    return on_the_clock


class Cast:
    """The fighters of one position, and the answerer that runs their rules."""

    def __init__(self, ask: Batch, position: Position) -> None:
        self.ask, self.tables, self.position = ask, ask.tables, position
        self.has_powers = any(each.sheet.known_powers() for each in position.fighters)
        is_bare = all(boosting.has_none(ask, each) for each in position.fighters)
        self.system = ask.encounter.system if is_bare else ask.encounter.rules
        """The bare rules play alike, and are quicker, where nothing adds to them."""
        self.clock = self.system.clock

        sheets = [fighter.sheet for fighter in position.fighters]
        self.names = tuple(sheet.name for sheet in sheets)
        self.seats = np.arange(len(sheets), dtype=np.int32)[:, None]
        self.side = np.array([position.sides.index(sheet.side) for sheet in sheets], np.int8)
        self.targetings = [targeting_of(self.system, sheet) for sheet in sheets]

        scored = [each for each in self.targetings if each != "random"] if len(sheets) > 2 else []
        if isinstance(self.clock, Ticks) and self.clock.precedence:
            scored.append(PRECEDENCE)
        if not self.system.out_of_reach:
            scored = [each for each in scored if each != "first"]
        elif "random" in self.targetings:
            scored.append("random")
        self.drained, self.restored = sight.touched(sheets)
        self.minds_allies = _minds_allies(self.system, sheets)
        self.scored = list(dict.fromkeys([*scored, NEED] if self.minds_allies else scored))
        self.has_opening_moves = any(verb.when is When.OPENING for verb in self.system.verbs)
        self.in_exchange: tuple[Fights, Ints] | None = None
        """The fights and rows whose actors are in the middle of an exchange."""

    def fights_at(self, positions: Sequence[Position]) -> Fights:
        """A row for each position."""
        layout = self.tables.layout
        everyone = [fighter for position in positions for fighter in position.fighters]
        different: dict[int, Fighter[Any]] = {id(fighter): fighter for fighter in everyone}
        packed = {key: layout.pack(fighter) for key, fighter in different.items()}
        by_row = layout.array([packed[id(fighter)] for fighter in everyone])
        due = np.array([position.due for position in positions], np.int32).T.copy()
        fights = self.fights_of(by_row, due, np.zeros(len(positions), np.int64))
        if self.has_opening_moves:  # Otherwise it would only part states that are alike.
            fights.opening[:] = [position.stage == "opening" for position in positions]
        fights.shaken[:] = True
        return fights

    def fights_of(self, by_row: Packed, due: Any, origin: Ints) -> Fights:
        """Fights from their fighters, which are listed a row at a time."""
        fighters = by_row.reshape(len(by_row), *due.T.shape).transpose(0, 2, 1).copy()
        return Fights.of(fighters, due, origin, len(self.scored))

    def foes(self, fights: Fights) -> Mask:
        """Which cells hold a standing enemy of their row's actor."""
        opposed: Mask = self.side[:, None] != self.side.take(fights.actor)
        return opposed & standing(fights.due)

    def scores(
        self, fights: Fights, name: str, rule: Rule, *values: Any, among: Mask | None = None
    ) -> Ints:
        """A number for every cell, or for those `among` some, with the seat in its lowest bits.

        It is worked out only for fighters who have changed, so a large cast costs little more.
        """
        scores: Ints = fights.scores[self.scored.index(name)]
        unknown = scores == UNKNOWN
        cells = np.flatnonzero(unknown if among is None else unknown & among)
        if len(cells):
            found = self.ask.numbers(rule, fights.at(cells), *values)
            scores.reshape(-1)[cells] = found << SEAT_BITS | LAST_SEAT - cells // len(fights)
        return scores

    def put(self, fights: Fights, cells: Ints, fighters: Packed) -> None:
        fights.put(cells, fighters, self.tables.layout)

    def close(self, fights: Fights) -> None:
        """End the fights in which someone has dropped and at most one side is left."""
        rows = fights.shaken.nonzero()[0]
        if not len(rows):
            return
        left, side = standing(fights.due.take(rows, axis=1)), self.side[:, None]
        last_side = (left * side).max(axis=0)
        ended = rows[~(left & (side != last_side)).any(axis=0)]
        fights.due[:, ended] = NEVER
        fights.fresh[ended] = False
        fights.shaken[rows] = False

    def each(self, fights: Fights, hook: Rule, seats: Seats) -> None:
        """Run a hook on some seats of the fights that are fresh."""
        if hook is unchanged:
            return
        cells = (fights.fresh & seats(fights.due)).reshape(-1).nonzero()[0]
        if not len(cells):
            return
        run = self.ask.exchange if is_exchange(hook) else self.ask.step
        self.ask.hand_dice_to(fights.origin, cells, hook)
        outcomes = run(hook, fights.at(cells))
        if outcomes.source is None:
            self.put(fights, cells, outcomes.results[0])
        else:
            self._each_in_turn(fights, partial(run, hook), seats)
        self.close(fights)

    def exchange(self, fights: Fights, rows: Ints, rule: Rule, alone: bool, *values: Cells) -> None:
        """Run an exchange on these rows' actors, and on their targets unless they are `alone`."""
        roles = [fights.actors] if alone else [fights.actors, fights.targets]
        each_roles = [cells(rows) for cells in roles]
        self.in_exchange = fights, rows
        self.ask.hand_dice_to(fights.origin, each_roles[0], "exchange")
        outcomes = self.ask.exchange(rule, *map(fights.at, each_roles), *values)
        self.in_exchange = None
        rows = fights.fork(rows, outcomes)
        for cells, fighters in zip(roles, outcomes.results, strict=True):
            self.put(fights, cells(rows), fighters)

    def _each_in_turn(self, fights: Fights, run: Callable[[Cells], Outcomes], seats: Seats) -> None:
        """Branches multiply, so a row's seats must go one at a time."""
        for seat in range(len(self.names)):
            rows = np.flatnonzero(fights.fresh & seats(fights.due[seat]))
            if len(rows):
                outcomes = run(fights.at(fights.cells(seat, rows)))
                rows = fights.fork(rows, outcomes)
                self.put(fights, fights.cells(seat, rows), outcomes.results[0])


def _minds_allies(system: System, sheets: Sequence[Sheet]) -> bool:
    """Whether any move could be on an ally."""
    powers = (power for sheet in sheets for power in sheet.known_powers())
    own_verbs = (verb for verb in system.verbs if not isinstance(verb.move, Invoke))
    return any(each.on == "ally" for each in powers) or any(v.aim is Aim.ALLY for v in own_verbs)


def best_seat(scores: Ints) -> Ints:
    """The seat that one of `Cast.scores` belongs to. Among equals, the first is highest."""
    return LAST_SEAT - (scores & LAST_SEAT)
