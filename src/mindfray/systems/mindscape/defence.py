"""Mental Defence Values, and what a defender can add to them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Choice, step
from mindfray.systems.exalted.dice import Roll, Successes
from mindfray.systems.exalted.effort import channelled, specialty_objections
from mindfray.systems.exalted.sheet import VIRTUES, titled
from mindfray.systems.mindscape.effort import effort_objections, stunt_level
from mindfray.systems.mindscape.excellencies import dice_cap, excellency_dice
from mindfray.systems.mindscape.figures import GRACES, figures
from mindfray.systems.mindscape.focus import focus, half_up
from mindfray.systems.mindscape.mdv import NOTHING, Value, dodge_mdv, parry_mdvs
from mindfray.systems.mindscape.methods import METHODS
from mindfray.systems.mindscape.moves import TIES, Attack, Defence
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter

MOST_APPEARANCE = 3


class Force(NamedTuple):
    """What a shaping attack adds to its margin, and the fewest dice that soak can leave it."""

    base: int
    essence: int


class Threat(NamedTuple):
    """An attack on its way."""

    move: Attack
    roll: Roll
    appearance: int
    force: Force | None


class Guard(NamedTuple):
    """What meets it. Only a shaper soaks, and only against shaping."""

    mdv: int
    soak: int | None = None


def shaping_dvs(ask: Ask, sheet: Sheet, grace: str, defence: Defence) -> list[Value]:
    """A shaper's Heart DV, and their parry with the Grace under attack."""
    row = figures(ask, grace)
    ability = row.ability(sheet)
    heart = (
        sheet.dodge
        + sheet.specialty("dodge", defence.specialty)
        + sheet.essence
        + half_up(sheet.willpower)
    )
    parry = (
        sheet.rating(row.attack)
        + sheet.rating(ability)
        + sheet.specialty(ability, defence.specialty)
    )
    parry += focus(sheet, defence) + row.defence
    return [Value(half_up(heart), "willpower", "dodge"), Value(half_up(parry), row.attack, ability)]


def meets_shaping(sheet: Sheet, method: str) -> bool:
    return method in GRACES and sheet.graces is not None


def values(ask: Ask, fighter: Fighter, method: str, defence: Defence) -> list[Value]:
    sheet = fighter.sheet
    if meets_shaping(sheet, method):
        return shaping_dvs(ask, sheet, method, defence)
    return [dodge_mdv(sheet, defence), *parry_mdvs(ask, sheet, fighter.ritual, defence)]


def best_value(ask: Ask, fighter: Fighter, method: str, defence: Defence = NOTHING) -> Value:
    """The highest defence, among those that the Excellencies in use can go into."""

    def merit(value: Value) -> tuple[bool, int, int]:
        cap = dice_cap(fighter.sheet, value.attribute, value.ability, defence.specialty)
        return excellency_dice(defence) <= cap, value.rating, cap

    return max(values(ask, fighter, method, defence), key=merit)


def soak(ask: Ask, sheet: Sheet, method: str) -> int | None:
    return (
        sheet.rating(figures(ask, method).soak) + sheet.willpower
        if meets_shaping(sheet, method)
        else None
    )


def modifiers(ask: Ask, threat: Threat, appearance: int) -> dict[str, int]:
    """What the attack itself does to the MDV of a defender with this Appearance."""
    move = threat.move
    terms = {"onslaught": -move.onslaught}
    if method := METHODS.get(move.method):
        terms[titled(method.attribute)] = -method.lowers_mdv
        if ask.rulings.appearance:
            terms["Appearance"] = max(
                -MOST_APPEARANCE, min(MOST_APPEARANCE, appearance - threat.appearance)
            )
    return terms | {
        f"opposed {move.opposes}": TIES[move.opposes],
        move.appeals: -TIES[move.appeals],
    }


@step
def defend(ask: Ask, target: Fighter, threat: Threat, defence: Defence) -> Guard:
    """Bonuses are added to an MDV below 0, and only what results is raised to 0."""
    sheet, method = target.sheet, threat.move.method
    rating = best_value(ask, target, method, defence).rating
    usual = rating if defence == NOTHING else best_value(ask, target, method).rating
    own = (
        {"surprised": -usual}
        if threat.move.surprise
        else {"traits": rating - usual, "acted": -target.penalty}
    )
    dice = defence.first + sum(channelled(sheet, defence).values())
    bonuses = {
        "stunt": max(stunt_level(sheet, defence), target.cover if threat.move.onslaught else 0),
        "Willpower": int(defence.willpower),
        "Excellency": defence.second,
        "rolled": ask.roll("defence", Successes(dice, sheet.kind != "extra")) if dice else 0,
    }
    mdv = ask.total(
        "MDV", {"": usual, **own, **modifiers(ask, threat, sheet.appearance), **bonuses}, least=0
    )
    return Guard(mdv, soak(ask, sheet, method))


def defence_objections(
    ask: Ask, target: Fighter, threat: Threat, defence: Defence
) -> Iterator[str]:
    method = threat.move.method
    _, attribute, ability = best_value(ask, target, method, defence)
    yield from effort_objections(target, defence, attribute, ability)
    abilities = [value.ability for value in values(ask, target, method, defence)]
    yield from specialty_objections(target.sheet, defence.specialty, abilities)


def defences(ask: Ask, target: Fighter, threat: Threat) -> list[Defence]:
    """Nothing, an Excellency, or Willpower that is not the last."""
    efforts = [Defence(second=1), Defence(second=2)]
    if target.willpower > 1:
        efforts += [Defence(willpower=True), Defence(channel=max(VIRTUES, key=target.sheet.rating))]
    return [
        NOTHING,
        *(each for each in efforts if not any(defence_objections(ask, target, threat, each))),
    ]


DEFEND = Choice(
    "defend",
    "Add anything to MDV?",
    NOTHING,
    defences,
    defence_objections,
    pressing=lambda *_: False,
)
