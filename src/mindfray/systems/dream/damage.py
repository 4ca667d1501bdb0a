"""The damage of a hit."""

from mindfray.core import Role, step
from mindfray.systems.dream.blow import Blow
from mindfray.systems.dream.defence import Opposition
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.exalted.dice import Successes
from mindfray.systems.exalted.sheet import titled


def extra_successes(ask: Ask, remaining: int) -> int:
    """[core] Every success that remains is extra. [ruling] A switch leaves out the first."""
    return remaining if ask.rulings.first_success_counts else remaining - 1


def damage_dice(ask: Ask, blow: Blow, opposition: Opposition, remaining: int) -> int:
    """[page] Valor + extra successes - soak. [core] Add the weapon's damage.

    [recalled] Wound penalties touch neither damage nor soak.
    """
    terms = {
        "Valor": blow.valor,
        "weapon": blow.weapon_damage,
        "Charm": blow.charm_damage,
        "extra": extra_successes(ask, remaining),
        f"{titled(opposition.virtue)} soak": -opposition.soak,
    }
    return ask.total("Damage dice", terms, least=blow.minimum_damage)


@step
def roll_damage(ask: Ask, dice: int) -> int:
    """[core] Each 7 or more is a point. A 10 counts once, and the roll can't botch."""
    rolled = ask.roll("damage", Successes(dice, tens_double=False)) if dice > 0 else 0
    dealt = ask.boosted("Damage dealt", rolled, least=0, of=Role.ACTOR)
    return ask.boosted("Damage taken", dealt, least=0, of=Role.TARGET)
