"""Meeting an attack: which defence is used, and what raises and lowers it."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Protocol

from mindfray.core import Choice, recalled, step
from mindfray.systems.exalted.dice import Roll, Successes
from mindfray.systems.exalted.effort import channelled, specialty_objections
from mindfray.systems.exalted.sheet import VIRTUES, Virtue
from mindfray.systems.mindscape.effort import effort_objections, mote_cost, stunt_level
from mindfray.systems.mindscape.excellencies import (
    DICE_PER_SUCCESS,
    cap_objections,
    dice_cap,
    dice_per_mote,
)
from mindfray.systems.mindscape.focus import charms_used, with_powers_in_use
from mindfray.systems.mindscape.grace_table import GRACES
from mindfray.systems.mindscape.graces import shaping_dvs
from mindfray.systems.mindscape.mdv import DV, dodge_mdv, mdvs
from mindfray.systems.mindscape.moves import NOTHING, Attack, Defence
from mindfray.systems.mindscape.rulings import Ask, Rulings
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter

TIES = {"nothing": 0, "intimacy": 1, "virtue": 2, "motivation": 3}
"""[core] What MDV gains when an attack runs against one of these, or loses when it runs with it."""
_SMALL_STEPS = 3
_Steps = tuple[tuple[Defence, int], ...]
"""More and more of an Excellency, each with its cost in motes."""


class Incoming(Protocol):
    """Any attack on its way."""

    @property
    def move(self) -> Attack: ...
    @property
    def roll(self) -> Roll: ...


def open_dvs(ask: Ask, sheet: Sheet, ritual: bool, method: str, defence: Defence) -> list[DV]:
    """[page] An attack meets MDV. [ruling] So does shaping, unless its target has Graces too."""
    if method in GRACES and sheet.is_shaper:
        return shaping_dvs(ask, sheet, method, defence)
    return mdvs(ask, sheet, ritual, defence)


@step
def best_dv(ask: Ask, sheet: Sheet, ritual: bool, method: str, defence: Defence) -> DV:
    """[core] The defender uses the highest. It must have room for the Excellencies in use."""
    quietly = ask.quietly()

    def merit(dv: DV) -> tuple[bool, int, int]:
        cap = dice_cap(sheet, dv.attribute, dv.ability, defence.specialty)
        has_room = not any(cap_objections(sheet, defence, dv.attribute, dv.ability))
        return has_room, dv.with_powers(quietly), cap

    return max(open_dvs(ask, sheet, ritual, method, defence), key=merit)


def final_mdv(
    ask: Ask, target: Fighter, move: Attack, defence: Defence, modifiers: dict[str, int]
) -> int:
    """[core] Bonuses are added even to an MDV below 0, and only what results is raised to 0.

    [ruling] The target's ties count only when they are declared.
    """
    terms = {
        **_own_mdv(ask, target, move, defence),
        "onslaught": -move.onslaught * ask.figures.onslaught_penalty,
        **modifiers,
        f"opposed {move.opposes}": TIES[move.opposes],
        move.appeals: -TIES[move.appeals],
        **_bonuses(ask, target, move, defence),
    }
    return ask.total("MDV", terms, least=0)


def _own_mdv(ask: Ask, target: Fighter, move: Attack, defence: Defence) -> dict[str, int]:
    """[core] The target's own actions lower MDV. Someone who is surprised has 0."""
    usual_dv = best_dv(ask, target.sheet, target.ritual, move.method, NOTHING)
    usual = usual_dv.with_powers(ask.quietly())
    if move.surprise:
        return {"": usual, "surprised": -usual}
    chosen = _chosen_dv(ask, target, move, defence).with_powers(ask)
    return {"": usual, "traits": chosen - usual, "acted": -target.penalty}


def _chosen_dv(ask: Ask, target: Fighter, move: Attack, defence: Defence) -> DV:
    focused = with_powers_in_use(target, defence)
    return best_dv(ask, target.sheet, target.ritual, move.method, focused)


def _bonuses(ask: Ask, target: Fighter, move: Attack, defence: Defence) -> dict[str, int]:
    """[core] A stunt adds its level. The First Excellency is rolled, and the Second is bought.

    [ruling] Willpower adds 1, and a channelled Virtue's dice are rolled.
    """
    sheet = target.sheet
    earlier_stunt = target.cover if move.onslaught else 0
    dice = defence.first + sum(channelled(sheet, defence).values())
    return {
        "stunt": max(stunt_level(sheet, defence), earlier_stunt),
        "Willpower": int(defence.willpower),
        "Excellency": defence.second,
        "rolled": ask.roll("defence", Successes(dice, sheet.doubles_tens)) if dice else 0,
    }


def keep_stunt(target: Fighter, defence: Defence, more_to_come: bool) -> Fighter:
    """[core] One stunt defends against the whole of a flurry."""
    if not more_to_come:
        return target.but(cover=0)
    return target.but(cover=max(target.cover, stunt_level(target.sheet, defence)))


def defence_objections(
    ask: Ask, target: Fighter, threat: Incoming, defence: Defence
) -> Iterator[str]:
    if defence == NOTHING:
        return
    sheet = target.sheet
    method = threat.move.method
    used = _chosen_dv(ask, target, threat.move, defence)
    yield from _half_used_charms(target, defence)
    yield from effort_objections(target, defence, used.attribute, used.ability)
    abilities = [dv.ability for dv in open_dvs(ask, sheet, target.ritual, method, defence)]
    yield from specialty_objections(sheet, defence.specialty, abilities)


def _half_used_charms(target: Fighter, defence: Defence) -> Iterator[str]:
    """A Charm's power is raised before this choice is put, so it is too late to name one here."""
    for charm in charms_used(target.sheet, defence):
        power = target.sheet.power_of(charm)
        if power and power.use != "defend":
            yield f"{charm.name} has a power that is no defence, so it can't be used on one."
        elif power and power.name not in target.powers_in_use:
            yield (
                f"{charm.name} has a power, so name it as the ward, which gives its focus too. "
                f'The GM can type ward="{power.name}" with the attack.'
            )


def suggested_defences(ask: Ask, target: Fighter, threat: Incoming) -> list[Defence]:
    """Nothing, a little of an Excellency or all that can be paid for, or spare Willpower."""
    sheet, suggested = target.sheet, [NOTHING]
    for steps in recalled(ask, _excellencies, sheet, target.ritual, threat.move.method):
        affordable = [defence for defence, motes in steps if motes <= target.motes]
        suggested += affordable[:_SMALL_STEPS] + affordable[_SMALL_STEPS:][-1:]
    if target.willpower > 1:
        suggested += recalled(ask, _willed, sheet, target.willed, target.channels, target.ravished)
    return suggested


def _excellencies(ask: Ask, sheet: Sheet, ritual: bool, method: str) -> tuple[_Steps, ...]:
    """The Second is surer, so the First is put forward only where it is cheaper or alone."""
    dvs = open_dvs(ask, sheet, ritual, method, NOTHING)

    def has_room(defence: Defence) -> bool:
        return not all(any(cap_objections(sheet, defence, dv.attribute, dv.ability)) for dv in dvs)

    def steps(defences: Iterator[Defence]) -> _Steps:
        return tuple((each, mote_cost(sheet, each)) for each in takewhile(has_room, defences))

    second = steps(Defence(second=points) for points in count(1))
    first = steps(Defence(first=DICE_PER_SUCCESS * points) for points in count(1))
    return (second,) if second and dice_per_mote(sheet) == 1 else (second, first)


def _willed(
    ask: Ask, sheet: Sheet, willed: bool, channels: tuple[Virtue, ...], ravished: frozenset[Virtue]
) -> tuple[Defence, ...]:
    stand_in = Fighter(
        sheet=sheet, willpower=1, motes=0, willed=willed, channels=channels, ravished=ravished
    )
    dv = dodge_mdv(sheet)
    efforts = Defence(willpower=True), Defence(channel=max(VIRTUES, key=sheet.rating))
    return tuple(
        effort
        for effort in efforts
        if not any(effort_objections(stand_in, effort, dv.attribute, dv.ability))
    )


DEFEND = Choice[Defence, Rulings, Fighter, Incoming](
    "defend",
    "Add anything to MDV?",
    NOTHING,
    suggested_defences,
    defence_objections,
    pressing=lambda ask, target, threat: False,
    label="defence",
    arises=lambda ask, target, threat: ask.boosts is None or not ask.quietly().is_negated(),
)
