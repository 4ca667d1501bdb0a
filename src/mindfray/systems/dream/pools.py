"""The pools for attacks, dodges and parries. [page] Charisma replaces Dexterity."""

from typing import Final, Literal, NamedTuple

from mindfray.systems.dream.charms import charm_in_use
from mindfray.systems.dream.moves import Attack, Defence, Effort
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.weapons import UNARMED, Weapon
from mindfray.systems.dream.willpower import wound_penalty
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.effort import channelled
from mindfray.systems.exalted.sheet import titled

NO_ABILITY: Final = ""
COMBAT_ABILITIES = ("archery", "brawl", "martial_arts", "melee", "thrown")

Means = Literal["dodge", "parry"]
Terms = dict[str, int]
"""The parts of a pool, by name."""


class Style(NamedTuple):
    """What an attack is made with."""

    ability: str
    weapon: Weapon


BARE_CHARISMA = Style(NO_ABILITY, UNARMED)
"""[page] With no Ability, the pool is Charisma alone. [ruling] A weapon gives no dice or speed."""


def own_style(fighter: Fighter) -> Style:
    """The fighter's Ability and weapon."""
    return Style(fighter.ability, fighter.weapon) if fighter.ability else BARE_CHARISMA


def attack_style(ask: Ask, fighter: Fighter, using: str = "usual") -> Style:
    """[page] Any Ability that fits the imagery will do, or none.

    [ruling] Unless told what to use, someone with no dots takes bare Charisma if that is larger.
    """
    if using == "charisma":
        return BARE_CHARISMA
    if using != "usual":
        return Style(using, fighter.weapon)
    own = own_style(fighter)
    if own.ability and not fighter.sheet.rating(own.ability):
        unskilled = sum(attack_terms(ask, fighter, own).values())
        bare = sum(attack_terms(ask, fighter, BARE_CHARISMA).values())
        if bare > unskilled:
            return BARE_CHARISMA
    return own


def skill_terms(ask: Ask, sheet: Sheet, ability: str, specialty: str) -> Terms:
    """[page] Charisma + Ability. [core] No dots cost dice, and a specialty adds its rating.

    [ruling] Neither of those touches bare Charisma.
    """
    if ability == NO_ABILITY:
        return {"Charisma": sheet.charisma}
    return {
        "Charisma": sheet.charisma,
        titled(ability): sheet.rating(ability),
        "unskilled": 0 if sheet.rating(ability) else -ask.figures.unskilled_penalty,
        "specialty": sheet.specialty(ability, specialty),
    }


def novice_penalty(ask: Ask, fighter: Fighter, style: Style) -> int:
    """[page] Novices lose dice on attacks. [ruling] Bare Charisma is spared, by default."""
    spared = style.ability == NO_ABILITY and not ask.rulings.novice_penalty_on_bare_charisma
    return ask.figures.novice_penalty if fighter.novice and not spared else 0


def attack_terms(ask: Ask, fighter: Fighter, style: Style, specialty: str = "") -> Terms:
    """[core] A weapon adds its accuracy."""
    return {
        **skill_terms(ask, fighter.sheet, style.ability, specialty),
        "accuracy": style.weapon.accuracy,
        "novice": -novice_penalty(ask, fighter, style),
    }


def defending_ability(fighter: Fighter, means: Means, using: str = "usual") -> str:
    """[core] A dodge uses Dodge, and a parry the weapon's Ability.

    [ruling] In a dream anything can be parried, so someone with no Ability of their own uses their
    best combat Ability.
    """
    if means == "dodge":
        return "dodge"
    if using == "charisma":
        return NO_ABILITY
    if using != "usual":
        return using
    if fighter.ability:
        return fighter.ability
    best = max(COMBAT_ABILITIES, key=fighter.sheet.rating)
    return best if fighter.sheet.rating(best) else NO_ABILITY


def parrying_weapon(fighter: Fighter, using: str) -> Weapon:
    """[ruling] As in an attack, a weapon needs an Ability to go with it."""
    if using == "usual":
        return own_style(fighter).weapon
    return UNARMED if using == "charisma" else fighter.weapon


def defence_terms(
    ask: Ask, fighter: Fighter, means: Means, using: str = "usual", specialty: str = ""
) -> Terms:
    """[core] A parry adds the weapon's defence."""
    weapon = parrying_weapon(fighter, using) if means == "parry" else UNARMED
    return {
        **skill_terms(ask, fighter.sheet, defending_ability(fighter, means, using), specialty),
        "defence": weapon.defence,
    }


def attack_pool(ask: Ask, attacker: Fighter, style: Style, move: Attack) -> Roll:
    terms = attack_terms(ask, attacker, style, move.specialty)
    return finished_pool(ask, "Pool", attacker, terms, move, move.split)


def defence_pool(ask: Ask, defender: Fighter, means: Means, defence: Defence, strain: int) -> Roll:
    terms = defence_terms(ask, defender, means, defence.using, defence.specialty)
    return finished_pool(ask, f"{means.title()} pool", defender, terms, defence, strain)


def finished_pool(
    ask: Ask, name: str, fighter: Fighter, terms: Terms, effort: Effort, penalty: int
) -> Roll:
    """[core] Add stunt and bought dice, and take off the split's penalty and then the wounds'.

    [core] A point of Willpower buys a success. A 10 is two successes, except for an extra.
    [ruling] With no dice left the roll fails, whatever was bought.
    """
    sheet = fighter.sheet
    penalised_for = "earlier dodges" if fighter.dodging else "split"
    named = charm_in_use(fighter, effort)
    charm_dice = effort.charm + ((named.dice or 0) if named else 0)
    adjustments = {
        "stunt": effort.stunt,
        **channelled(sheet, effort),
        "Charm": charm_dice,
        "modifier": effort.modifier,
        penalised_for: -penalty,
        "wounds": -wound_penalty(ask, fighter),
    }
    dice = ask.total(name, terms | adjustments, least=0)
    bought = 1 if effort.willpower and dice else 0
    return Roll(dice, bought, tens_double=sheet.kind != "extra")
