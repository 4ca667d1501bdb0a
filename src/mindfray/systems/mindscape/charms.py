"""Charms that a sheet knows only by name. The GM gives their figures when they are first used."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Choice, Option, listed, step
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.sheet import HIGHEST_RATING
from mindfray.systems.mindscape.effort import mote_cost
from mindfray.systems.mindscape.focus import charms_used
from mindfray.systems.mindscape.moves import E
from mindfray.systems.mindscape.rulings import Ask, Rulings
from mindfray.systems.mindscape.sheet import Charm
from mindfray.systems.mindscape.state import Fighter

UNSAID = -1


class CharmFigures(NamedTuple):
    minimum: Annotated[
        int,
        Option(
            "The Charm's Ability minimum",
            least=1,
            most=HIGHEST_RATING,
            gm=True,
            label="Ability minimum",
            says="Ability minimum {}",
        ),
    ] = UNSAID
    cost: Annotated[
        int,
        Option(
            "The motes that it costs",
            most=100,
            gm=True,
            label="Motes",
            says=lambda sheet, answer: counted(answer.cost, "mote"),
        ),
    ] = UNSAID

    def given(self) -> dict[str, int]:
        return {key: value for key, value in self._asdict().items() if value != UNSAID}


def _objections(ask: Ask, fighter: Fighter, charm: Charm, answer: CharmFigures) -> Iterator[str]:
    missing = [key for key in fighter.sheet.unknowns(charm) if key not in answer.given()]
    if answer.given() and missing:
        yield f"Give the {missing[0]} of {charm.name} too, as in 'minimum 3 cost 4'."


FIGURES = Choice[CharmFigures, Rulings, Fighter, Charm](
    "figures",
    "What are that Charm's figures? For example: minimum 3 cost 4. With none, it is not used.",
    CharmFigures(),
    lambda ask, fighter, charm: [CharmFigures()],
    _objections,
    gm=True,
    label="Charm's figures",
)


def learn_charms(ask: Ask, fighter: Fighter, effort: E) -> tuple[Fighter, E]:
    """The fighter with the GM's figures on their sheet, and the effort as it can then be made.

    No tactic names such a Charm, so the odds, whose fighters are columns, take no step here.
    """
    if not isinstance(fighter, Fighter) or not effort.charm:
        return fighter, effort
    unknown = list(filter(fighter.sheet.unknowns, charms_used(fighter.sheet, effort)))
    for charm in unknown:
        fighter = _learn(ask, fighter, charm)
    return fighter, _as_far_as_possible(ask, fighter, effort) if unknown else effort


@step
def _learn(ask: Ask, fighter: Fighter, charm: Charm) -> Fighter:
    """[ruling] If the GM forces an answer that has no cost, the Charm is free."""
    unknowns = fighter.sheet.unknowns(charm)
    ask.detail(f"{fighter.name}'s sheet has no {' or '.join(unknowns)} for {charm.name}.")
    given = FIGURES(ask, fighter, charm).given()
    if not given:
        return fighter
    if "cost" in unknowns and "cost" not in given:
        ask.detail(f"{charm.name} is taken to cost nothing.")
        given["cost"] = 0
    return fighter.but(sheet=fighter.sheet.with_figures(charm, given))


@step
def _as_far_as_possible(ask: Ask, fighter: Fighter, effort: E) -> E:
    """[ruling] It goes ahead without a Charm that is still unknown, or that proves too dear."""
    sheet = fighter.sheet
    kept: list[str] = []
    for typed in sheet.names_in(effort.charm):
        named = listed(charm.name for charm in charms_used(sheet, effort._replace(charm=typed)))
        with_it = effort._replace(charm=",".join([*kept, typed]))
        if any(map(sheet.unknowns, charms_used(sheet, with_it))):
            ask.detail(f"{fighter.name} goes ahead without {named}.")
        elif mote_cost(sheet, with_it) > fighter.motes:
            ask.detail(f"{fighter.name} can't afford {named}, and goes ahead without it.")
        else:
            kept.append(typed)
    return effort._replace(charm=",".join(kept))
