"""A fight's encounter under each set of terms that its log has had, with what plays by them."""

import json
from functools import cached_property
from typing import Any

from mindfray.fight.experts.play import Experts
from mindfray.fight.history.pending import Pending
from mindfray.fight.tactics import BestPlay
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.store.records import TableState


class Terms:
    def __init__(self, encounter: Encounter, seed: int) -> None:
        self.encounter = encounter
        self.ask = Answerer(encounter)
        self._seed = seed
        self._later: dict[str, Terms] = {}

    @cached_property
    def experts(self) -> Experts:
        return Experts(self.encounter)

    def changed_to(self, terms: dict[str, Any]) -> "Terms":
        """Empty `terms` are those that the fight began with."""
        if not terms:
            return self
        key = json.dumps(terms)
        if key not in self._later:
            self._later[key] = Terms(self.encounter.under(terms), self._seed)
        return self._later[key]

    def pending(self, position: Position, table: TableState) -> Pending:
        tactics = self._best_play, self.experts
        return Pending(self.encounter, self._seed, position, table, *tactics, self.ask.memo)

    @cached_property
    def _best_play(self) -> BestPlay:
        return BestPlay(self.encounter)
