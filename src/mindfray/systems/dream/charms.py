"""The Charms on a sheet.

[ruling] One that has a power of its name is that power. Any other buys dice, for its roll or for
damage, and the GM says how many when it is first used.
"""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Choice, Option, Power, listed, step
from mindfray.systems.dream.moves import Attack, Defence, Effort, mote_cost
from mindfray.systems.dream.rulings import Ask, Rulings
from mindfray.systems.dream.sheet import Charm, Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.exalted.sheet import begins

UNSAID = -1


class CharmFigures(NamedTuple):
    charm: Annotated[
        int, Option("Dice that it adds to the roll", gm=True, label="Dice", says="Dice {:+}")
    ] = UNSAID
    dmg: Annotated[
        int, Option("Dice that it adds to damage", gm=True, label="Damage", says="Damage {:+}")
    ] = UNSAID
    cost: Annotated[
        int, Option("Its cost in motes", most=100, gm=True, label="Motes", says="Motes {}")
    ] = UNSAID

    def applied_to(self, charm: Charm) -> Charm:
        cost = charm.cost if self.cost == UNSAID else self.cost
        figures = {"dice": max(0, self.charm), "damage": max(0, self.dmg), "cost": cost}
        return charm.model_copy(update=figures)


NO_FIGURES = CharmFigures()
FIGURES = Choice[CharmFigures, Rulings, Fighter, Charm](
    "figures",
    "What are that Charm's figures? 'charm 3 dmg 2 cost 4' is 3 dice on the roll and 2 on damage, "
    "for 4 motes. With none, it is not used.",
    NO_FIGURES,
    lambda ask, fighter, charm: [NO_FIGURES],
    gm=True,
    label="Charm's figures",
)


def power_called(sheet: Sheet, effort: Effort) -> Power | None:
    """The effect of the Charm that an effort calls on, or else a power that it names."""
    if sheet.charms_like(effort.called):
        charm = sheet.charm_called(effort.called)
        return sheet.effect_of(charm) if charm else None
    alike = [power for power in sheet.powers if begins(power.name, effort.called)]
    return alike[0] if len(alike) == 1 else None


def dice_charm(sheet: Sheet, effort: Effort) -> Charm | None:
    """The Charm that an effort calls on, unless it is a power."""
    charm = sheet.charm_called(effort.called)
    return None if charm is None or sheet.effect_of(charm) else charm


def charm_in_use(fighter: Fighter, effort: Effort) -> Charm | None:
    """[ruling] A move goes ahead without a Charm that still has no figures, or proves too dear."""
    charm = dice_charm(fighter.sheet, effort) if effort.called else None
    if charm and charm.has_figures and charm.price + mote_cost(effort) <= fighter.motes:
        return charm
    return None


def charm_objections(fighter: Fighter, effort: Effort) -> Iterator[str]:
    sheet = fighter.sheet
    power = power_called(sheet, effort)
    if not (power or sheet.charm_called(effort.called)):
        names = [charm.name for charm in sheet.charms_like(effort.called) or sheet.charms]
        yield f"'{effort.called}' must name one of {sheet.name}'s Charms: {listed(names)}."
    if power and isinstance(effort, Defence) and power.name not in fighter.powers_in_use:
        yield (
            f"{power.name} is a power. A defence power is given as the ward, before the dodge or "
            f"parry: answer that question with it, or add 'ward=\"{power.name}\"' to the attack."
        )


def carried(sheet: Sheet, move: object) -> list[str]:
    """An attack that calls on a Charm uses the power of that name."""
    power = power_called(sheet, move) if isinstance(move, Attack) and move.called else None
    return [power.name] if power else []


def learn_charm(ask: Ask, fighter: Fighter, effort: Effort) -> Fighter:
    """The fighter, with the GM's figures on their sheet if the effort's Charm had none.

    The odds, whose fighters are columns, have no GM to ask, so they take no step here.
    """
    is_in_play = isinstance(fighter, Fighter)
    return _learn(ask, fighter, effort) if is_in_play and effort.called else fighter


@step
def _learn(ask: Ask, fighter: Fighter, effort: Effort) -> Fighter:
    charm = dice_charm(fighter.sheet, effort)
    if charm is None:
        return fighter
    if not charm.has_figures:
        ask.detail(f"{fighter.name}'s sheet has no figures for {charm.name}.")
        if (figures := FIGURES(ask, fighter, charm)) != NO_FIGURES:
            fighter = fighter.but(sheet=fighter.sheet.with_charm(figures.applied_to(charm)))
    if not charm_in_use(fighter, effort):
        ask.detail(f"{fighter.name} can't use {charm.name}, and goes ahead without it.")
    return fighter
