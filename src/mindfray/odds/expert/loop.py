"""The batch loop, with some seats' decisions put to players."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from mindfray.core import Ask, Choice
from mindfray.core.powers.words import ward
from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.cast import Cast, standing
from mindfray.odds.batch.columns import Cells, Column
from mindfray.odds.batch.fights import NO_PLAN, Fights
from mindfray.odds.batch.loop import BatchLoop, Policy
from mindfray.odds.batch.step_tables import Kind
from mindfray.odds.expert import options
from mindfray.odds.expert.catalogue import Catalogue
from mindfray.odds.expert.decisions import Decisions, Entrant
from mindfray.odds.expert.options import MOVES, OPENING
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.powers.weighing import choose_ward
from mindfray.referee.targeting import is_within_reach


class ExpertLoop(BatchLoop):
    def __init__(
        self, entrants: Sequence[Entrant], cast: Cast, policy: Policy | None = None
    ) -> None:
        super().__init__(cast, policy)
        self.catalogue = Catalogue(cast)
        self.players = [enter(cast, self.catalogue) for enter in entrants]
        self._played: Mask = np.any([each.seats for each in self.players], axis=0)
        self._names_played = frozenset(compress(cast.names, self._played))
        is_free = [each.sheet.targeting is None for each in cast.position.fighters]
        self._picks_targets = self._played & is_free
        cast.ask.put_choices_to(self._choose)

    def make_openings(self, fights: Fights) -> dict[int, Ints]:
        if not fights.opening.any():
            return {}
        self.open(fights)
        seats = np.flatnonzero(self._played).tolist()
        return {seat: self._make_opening(fights, seat) for seat in seats}

    def aim(self, fights: Fights) -> Ints:
        rows = super().aim(fights)
        self.pick_targets(fights, rows)
        return rows

    def pick_targets(self, fights: Fights, rows: Ints) -> None:
        """Reconsider the usual targets. A sheet that names its targeting keeps to it."""
        rows = rows[self._picks_targets.take(fights.actor.take(rows))]
        if len(self.cast.names) == 2 or not len(rows):
            return
        seats, usual = fights.actor.take(rows), fights.target.take(rows)
        foes = self.cast.foes(fights).T.take(rows, axis=0)
        if self.system.out_of_reach:
            cells = fights.cells(self.cast.seats.T.astype(np.int64), rows[:, None])
            foes[foes] = self.ask.numbers(is_within_reach, fights.at(cells[foes])) > 0
            foes[np.arange(len(rows)), usual] = True
        menus = self.catalogue.targets(seats, usual, foes)
        picked = self.decide(fights, Decisions(options.TARGET, rows, seats, menus))
        fights.target[rows] = self.tables.numbers(picked)

    def choose_moves(self, fights: Fights, rows: Ints, outlook: Sequence[Cells]) -> Cells:
        moves = super().choose_moves(fights, rows, outlook)
        theirs = np.flatnonzero(self._played.take(fights.actor.take(rows)))
        if not len(theirs):
            return moves
        ask, rows = self.ask, rows.take(theirs)
        actors, glimpses = (Cells(kind, ids.take(theirs, axis=-1)) for kind, ids in outlook[:2])
        within_reach = ask.certain(is_within_reach, fights.at(fights.targets(rows)))
        offered = ask.certain(options.moves_on_offer, actors, glimpses, within_reach)
        if self.cast.minds_allies:
            friends = (standing(fights.due) & ~self.cast.foes(fights)).sum(axis=0).take(rows)
            has_an_ally = Cells(Kind.NUMBER, (friends > 1).astype(np.int64))
            offered = ask.certain(options.with_allies_or_not, offered, has_an_ally)
        seats = fights.actor.take(rows)
        menus = self.catalogue.menus(MOVES, seats, moves.ids.take(theirs), offered.ids)
        decisions = Decisions(MOVES, rows, seats, menus, fights.target.take(rows))
        moves.ids[theirs] = self.decide(fights, decisions)
        return moves

    def pick_openings(self, fights: Fights, rows: Ints, seat: int) -> Ints:
        """The id of the opening action that a seat makes in each of these rows, or of None."""
        actions = tuple(options.openings(Answerer(self.ask.encounter), self.position, seat))
        nothing = np.full(len(rows), self.tables.intern(None))
        if not actions:
            return nothing
        fights.actor[rows] = seat
        legal = np.array([self._can_open(fights, rows, each) for each in actions], np.int64)
        offered = self.ask.certain(_those, self.ask.tuples(legal), actions)
        seats = np.full(len(rows), seat)
        menus = self.catalogue.menus(OPENING, seats, nothing, offered.ids)
        return self.decide(fights, Decisions(OPENING, rows, seats, menus))

    def _can_open(self, fights: Fights, rows: Ints, action: Action) -> Mask:
        legal = np.ones(len(rows), bool)
        for move, target in zip(action.moves, action.targets, strict=True):
            seats = [action.actor] if target is None else [action.actor, target]
            fighters = [fights.at(fights.cells(seat, rows)) for seat in seats]
            legal &= self.ask.numbers(options.is_objected_to, move, *fighters) == 0
        return legal

    def _make_opening(self, fights: Fights, seat: int) -> Ints:
        rows = np.flatnonzero(fights.opening & standing(fights.due[seat]))
        if not len(rows):
            return rows
        picked = self.pick_openings(fights, rows, seat)
        fights.plan[:] = NO_PLAN
        for number in dict.fromkeys(picked.tolist()):
            if action := self.tables.values[number]:
                fights.plan[rows[picked == number]] = self.plans.of(action)
        self.act(fights)
        self.cast.close(fights)
        return picked

    def _choose(self, choice: Choice[Any], fighter: Any, situation: Any) -> Any:
        """An exchange: the tactic's answer, which each player then reconsiders."""
        ask = self.ask
        if choice is ward(rules_of(ask.encounter.system)):
            usual = choose_ward(ask, fighter, situation)
        else:
            usual = Ask.choose(ask, choice, fighter, situation)
        if choice.gm or not self.cast.in_exchange:
            return usual
        offered = ask.run(options.answers_on_offer, choice, fighter, situation, self._names_played)
        fights, rows = self.cast.in_exchange
        held = (ask.cells(each) for each in (fighter, situation, usual, offered))
        answers = self.pick_answers(fights, rows.take(ask.sources()), choice.word, *held)
        return Column(ask, Kind.VALUE, answers)

    def pick_answers(
        self,
        fights: Fights,
        rows: Ints,
        word: str,
        fighters: Cells,
        situations: Cells,
        usual: Cells,
        offered: Cells,
    ) -> Ints:
        """The id of each answer, given the tactic's and a tuple of the others."""
        answers = usual.ids.copy()
        theirs = np.flatnonzero(offered.ids != self.tables.intern(()))
        if not len(theirs):
            return answers
        rows, choosing = rows.take(theirs), fighters.ids.take(theirs, axis=1)
        seats = self.ask.numbers(_seat, Cells(Kind.FIGHTER, choosing), self.cast.names)
        actors = fights.actor.take(rows)
        others = np.where(seats == actors, fights.target.take(rows), actors)
        menus = self.catalogue.menus(word, seats, answers.take(theirs), offered.ids.take(theirs))
        seen = situations.ids.take(theirs) if situations.kind is Kind.VALUE else None
        decisions = Decisions(word, rows, seats, menus, others, choosing, seen)
        answers[theirs] = self.decide(fights, decisions)
        return answers

    def decide(self, fights: Fights, decisions: Decisions) -> Ints:
        """The id of what is chosen. Where nobody plays the seat, it is the first option."""
        picked = decisions.menus.options.take(decisions.menus.starts)
        has_a_choice = decisions.menus.sizes > 1
        for player in self.players:
            theirs = np.flatnonzero(has_a_choice & player.seats.take(decisions.seats))
            if len(theirs) == len(picked):
                picked = player.pick(fights, decisions)
            elif len(theirs):
                picked[theirs] = player.pick(fights, decisions.take(theirs))
        return self.catalogue.ids.array.take(picked)


def _those(
    ask: Answerer, legal: tuple[int, ...], actions: tuple[Action, ...]
) -> tuple[Action, ...]:
    return tuple(action for action, is_legal in zip(actions, legal, strict=True) if is_legal)


def _seat(ask: Answerer, fighter: Any, names: tuple[str, ...]) -> int:
    return names.index(fighter.name)
