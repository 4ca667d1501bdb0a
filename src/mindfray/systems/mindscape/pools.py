"""How many dice are rolled."""

from collections.abc import Iterator

from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.effort import channelled, specialty_objections
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape import monologue
from mindfray.systems.mindscape.effort import effort_objections, stunt_level
from mindfray.systems.mindscape.focus import focus, with_powers_in_use
from mindfray.systems.mindscape.methods import method_of
from mindfray.systems.mindscape.moves import Attack
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter

ESSENCE_FOR_A_LEAST_POOL = 2


def attack_roll(ask: Ask, attacker: Fighter, move: Attack) -> Roll:
    """[page] Attribute + Ability, with focus as accuracy. [ruling] That means extra dice.

    [core] The other bonuses and penalties, and the successes that can be bought.
    """
    sheet = attacker.sheet
    method = method_of(ask, sheet, move.method)
    modifiers = {
        "specialty": sheet.specialty(method.ability, move.specialty),
        "focus": focus(ask, sheet, with_powers_in_use(attacker, move)),
        "accuracy": method.accuracy,
        "Monologue": monologue.dice(attacker, move),
        "stunt": stunt_level(sheet, move),
        **channelled(sheet, move),
        "modifier": move.modifier,
        "flurry": -move.flurry,
        "Excellency": move.first,
    }
    terms = pool(ask, sheet, method.attribute, method.ability, modifiers)
    dice = ask.total("Pool", terms, least=0)
    bought = int(move.willpower) + move.second
    return Roll(dice, bought, sheet.doubles_tens)


def pool_objections(ask: Ask, attacker: Fighter, move: Attack) -> Iterator[str]:
    """To what the attacker puts into the roll."""
    method = method_of(ask, attacker.sheet, move.method)
    yield from effort_objections(attacker, move, method.attribute, method.ability)
    yield from specialty_objections(attacker.sheet, move.specialty, [method.ability])


def pool(
    ask: Ask, sheet: Sheet, attribute: str, ability: str, modifiers: dict[str, int]
) -> dict[str, int]:
    """The terms of any dice pool.

    [core] From Essence 2, a pool is at least Essence less the flurry's penalty, though that never
    takes it above Attribute + Ability.
    """
    terms = _traits(ask, sheet, attribute, ability) | modifiers
    if sheet.essence >= ESSENCE_FOR_A_LEAST_POOL:
        unmodified = sheet.dice(attribute, ability)
        least = min(sheet.essence + modifiers.get("flurry", 0), unmodified)
        terms["Essence"] = max(0, least - sum(terms.values()))
    return terms


def _traits(ask: Ask, sheet: Sheet, attribute: str, ability: str) -> dict[str, int]:
    """[recalled] An Ability at 0 costs 2 dice, unless you are Exalted."""
    if (stated := sheet.stated_dice(attribute, ability)) is not None:
        return {"stated": stated}
    is_skilled = sheet.rating(ability) or sheet.exalted
    return {
        titled(attribute): sheet.rating(attribute),
        titled(ability): sheet.rating(ability),
        "unskilled": 0 if is_skilled else -ask.figures.unskilled_penalty,
    }
