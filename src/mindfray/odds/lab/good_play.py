"""The odds if the foes play well, and if everyone does.

The foes are all who are not on the players' side, or on the first side if none is the players'.
To play well is to be an expert. Whoever is `optimal` stays so, and a sheet's `targeting` stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from mindfray.core import Sheet
from mindfray.core.system import EXPERT, OPTIMAL
from mindfray.odds.expert import lessons
from mindfray.odds.result import GoodPlay, Odds
from mindfray.odds.solve import forecast
from mindfray.odds.workers import Progress, part_of
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

_LEARNING = 0.9
"""The share of a case's work that goes on its lesson."""
_MOST_FIGHTS = 20_000
"""More would narrow the margin below the difference between one lesson and another."""


@dataclass(frozen=True)
class Case:
    """The fight with some of its fighters made experts. It can be sent to another process."""

    who: Literal["foes", "everyone"]
    when: str
    side: str
    encounter: Encounter
    position: Position

    def is_learnt(self, seed: int = 0) -> bool:
        """Whether `weigh` has nothing to learn first."""
        if not lessons.experts(self.encounter, self.position):
            return True
        return lessons.known(self.encounter, self.position, seed=seed) is not None

    def weigh(
        self, *, simulate: int | None = None, seed: int = 0, progress: Progress | None = None
    ) -> GoodPlay:
        forecast.check_method(False, simulate, seed)
        learning, fighting = part_of(progress, 0, _LEARNING), part_of(progress, _LEARNING, 1)
        lessons.learn(self.encounter, self.position, seed=seed, progress=learning)
        odds = forecast.odds(
            self.encounter,
            self.position,
            simulate=min(simulate or forecast.USUAL_FIGHTS, _MOST_FIGHTS),
            seed=seed,
            progress=fighting,
        )
        return self.with_odds(odds)

    def with_odds(self, odds: Odds) -> GoodPlay:
        return GoodPlay(self.who, self.when, self.side, odds, lessons.is_real_size(self.encounter))


def cases(encounter: Encounter, position: Position | None = None) -> list[Case]:
    """The foes' and then everyone's. One that would only repeat another is left out."""
    position = (position or Position.before(encounter)).as_fought
    if position.decided:
        return []
    side = encounter.players_side(position.sides) or position.sides[0]
    foes = [each for each in position.sides if each != side]
    standing = (position.fighters[seat].sheet for seat in position.standing)
    could_do_better = {sheet.side for sheet in standing if not _plays_well(sheet)}
    found = []
    if side in could_do_better and could_do_better.intersection(foes):
        when = _if_the_foes_do(position, side)
        found.append(Case("foes", when, side, *_taught(encounter, position, foes)))
    if could_do_better:
        all_taught = _taught(encounter, position, position.sides)
        found.append(Case("everyone", "if everyone plays well", side, *all_taught))
    return found


def beside(usual: Odds, *found: GoodPlay) -> Odds:
    """The usual odds, with these added. `Odds.summary` puts them all in one sentence."""
    return replace(usual, good_play=[*usual.good_play, *found])


def as_experts(encounter: Encounter) -> Encounter:
    """With everyone an expert, the optimal too. It has the lesson of everyone's good play."""
    return replace(encounter, sheets=tuple(map(as_an_expert, encounter.sheets)))


def as_an_expert(sheet: Sheet) -> Sheet:
    return sheet if sheet.tactic == EXPERT else sheet.model_copy(update={"tactic": EXPERT})


def _plays_well(sheet: Sheet) -> bool:
    return sheet.tactic in (EXPERT, OPTIMAL)


def _taught(
    encounter: Encounter, position: Position, sides: Sequence[str]
) -> tuple[Encounter, Position]:
    """The fallen are made experts too, so that one lesson serves the whole fight."""

    def taught(sheet: Sheet) -> Sheet:
        return sheet if sheet.side not in sides or _plays_well(sheet) else as_an_expert(sheet)

    fighters = tuple(each.but(sheet=taught(each.sheet)) for each in position.fighters)
    sheets = tuple(map(taught, encounter.sheets))
    return replace(encounter, sheets=sheets), position.but(fighters=fighters)


def _if_the_foes_do(position: Position, side: str) -> str:
    foes = [each.name for each in position.fighters if each.side != side]
    return f"if {foes[0]} plays well" if len(foes) == 1 else "if the foes play well"
