"""Which moves are made, and how many."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from mindfray.core import Fighter, Moves
from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.columns import Batch
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.options import openings
from mindfray.odds.lab.audit.result import MoveShare
from mindfray.referee import autopilot
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.referee.wording import say_moves

DOMINANT = 0.9
"""The share of the moves, on average over the fighters who have a choice."""


class Habits:
    def __init__(self, ask: Batch, start: Position) -> None:
        self._ask, self._start = ask, start
        self._system, self._values = ask.encounter.system, ask.tables.values
        self._made: list[Counter[int]] = [Counter() for _ in start.fighters]
        """By seat, how often each action's moves were chosen, by their id."""

    def begin(self, fights: int) -> None:
        self.actions = np.zeros(fights, np.int64)
        """In each fight."""

    def note(self, fights: Fights, rows: Ints, moves: Ints) -> None:
        """A policy that changes nothing."""
        self.actions[fights.origin.take(rows)] += 1
        is_chosen = self._ask.numbers(_is_forced, fights.at(fights.actors(rows))) == 0
        seats = fights.actor.take(rows)
        for seat, made in enumerate(self._made):
            made.update(moves[is_chosen & (seats == seat)].tolist())

    def note_openings(self, picked: Mapping[int, Ints]) -> None:
        for seat, ids in picked.items():
            actions = filter(None, (self._values[each] for each in ids.tolist()))
            self._made[seat].update(self._ask.tables.intern(each.moves[:1]) for each in actions)

    def shares(self) -> list[MoveShare]:
        return [share for seat in range(len(self._made)) for share in self._shares_of(seat)]

    def _shares_of(self, seat: int) -> Iterator[MoveShare]:
        """An action of several verbs counts once for each."""
        sheet = self._start.fighters[seat].sheet
        ways: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for moves, count in self._made[seat].items():
            for word in self._verbs(self._values[moves]):
                ways[word][moves] = count
        total = sum(each.total() for each in ways.values())
        for word in sorted(ways, key=lambda word: -ways[word].total()):
            ((commonest, _),) = ways[word].most_common(1)
            usually = str(say_moves(self._system, self._values[commonest], sheet))
            yield MoveShare(sheet.name, word, ways[word].total() / total, usually)
        if total:
            unused = (word for word in self._on_offer(seat) if word not in ways)
            yield from (MoveShare(sheet.name, word, 0.0, "") for word in unused)

    def _on_offer(self, seat: int) -> list[str]:
        ask = Answerer(self._ask.encounter, self._ask.tables.replay.memo)
        actions = [*autopilot.menu(ask, self._start, seat, 1), *openings(ask, self._start, seat)]
        return self._verbs(tuple(move for action in actions for move in action.moves))

    def _verbs(self, moves: Moves) -> list[str]:
        return list(dict.fromkeys(self._system.verb(move).word for move in moves))


def mean_shares(moves: Sequence[MoveShare]) -> dict[str, float]:
    """Each verb's share, on average over the fighters who had a choice. The commonest is first."""
    choosers = [name for name, count in Counter(m.fighter for m in moves).items() if count > 1]
    shares: defaultdict[str, float] = defaultdict(float)
    for move in moves:
        if move.fighter in choosers:
            shares[move.verb] += move.share / len(choosers)
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))


def dominant(moves: Sequence[MoveShare]) -> str | None:
    return next((verb for verb, share in mean_shares(moves).items() if share >= DOMINANT), None)


def _is_forced(ask: Answerer, fighter: Fighter[Any]) -> bool:
    return bool(ask.encounter.system.forced(ask, fighter))
