"""The substitutions: Charisma for Dexterity, and Valor for Strength."""

from typing import NamedTuple

from mindfray.systems.dream.moves import Attack, Defence
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.weapons import UNARMED, Weapon
from mindfray.systems.dream.willpower import wound_penalty
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.effort import channelled
from mindfray.systems.exalted.sheet import UNSKILLED, titled

NOVICE = 2
COMBAT_ABILITIES = ("archery", "brawl", "martial_arts", "melee", "thrown")
Terms = dict[str, int]


class Style(NamedTuple):
    """What an attack is made with."""

    ability: str
    weapon: Weapon


BARE = Style("", UNARMED)
"""Pure force of personality."""


def own_style(fighter: Fighter) -> Style:
    """The fighter's Ability and weapon. Without an Ability, a weapon does nothing."""
    return Style(fighter.ability, fighter.weapon) if fighter.ability else BARE


def style(ask: Ask, fighter: Fighter, using: str = "usual") -> Style:
    """Unless told what to use, someone with no dots falls back on bare Charisma if that is the larger pool."""
    if using != "usual":
        return BARE if using == "charisma" else Style(using, fighter.weapon)
    own = own_style(fighter)
    if own.ability and not fighter.sheet.rating(own.ability):
        return max(own, BARE, key=lambda each: sum(attack_terms(ask, fighter, each).values()))
    return own


def _skill(sheet: Sheet, ability: str, specialty: str) -> Terms:
    if not ability:
        return {"Charisma": sheet.charisma}
    return {
        "Charisma": sheet.charisma,
        titled(ability): sheet.rating(ability),
        "unskilled": 0 if sheet.rating(ability) else -UNSKILLED,
        "specialty": sheet.specialty(ability, specialty),
    }


def attack_terms(ask: Ask, fighter: Fighter, style: Style, specialty: str = "") -> Terms:
    green = fighter.novice and (style.ability or ask.rulings.novice_penalty_on_bare_charisma)
    terms = _skill(fighter.sheet, style.ability, specialty)
    return terms | {"accuracy": style.weapon.accuracy, "novice": -NOVICE if green else 0}


def defending_ability(fighter: Fighter, how: str, using: str = "usual") -> str:
    """Dodge, or the Ability of the fighter's weapon. Someone with none parries with their best."""
    if how == "dodge":
        return "dodge"
    if using != "usual":
        return "" if using == "charisma" else using
    best = max(COMBAT_ABILITIES, key=fighter.sheet.rating)
    return fighter.ability or (best if fighter.sheet.rating(best) else "")


def defence_terms(fighter: Fighter, how: str, using: str = "usual", specialty: str = "") -> Terms:
    ability = defending_ability(fighter, how, using)
    armed = how == "parry" and ability and (fighter.ability or using != "usual")
    return _skill(fighter.sheet, ability, specialty) | {
        "defence": fighter.weapon.defence if armed else 0
    }


def pool(
    ask: Ask, name: str, fighter: Fighter, terms: Terms, effort: Attack | Defence, split: int
) -> Roll:
    """A finished pool. Wound penalties come off last, and with no dice left the roll fails."""
    sheet = fighter.sheet
    extra = {"stunt": effort.stunt, **channelled(sheet, effort), "Charm": effort.charm}
    why = "earlier dodges" if fighter.dodging else "split"
    lost = {"modifier": effort.modifier, why: -split, "wounds": -wound_penalty(fighter)}
    dice = ask.total(name, terms | extra | lost, least=0)
    return Roll(dice, int(effort.willpower) if dice else 0, sheet.kind != "extra")


def base_damage(sheet: Sheet, style: Style) -> int:
    return sheet.valor + style.weapon.damage
