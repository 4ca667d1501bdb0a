"""What a defender is asked, and which answers are put forward. The rules are in defence.py."""

from mindfray.core import Choice
from mindfray.systems.dream.blow import Blow
from mindfray.systems.dream.defence import can_abort, defence_objections
from mindfray.systems.dream.moves import DODGE, DODGE_AND_PARRY, NO_DEFENCE, PARRY, Defence, Soak
from mindfray.systems.dream.pools import defence_terms
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.soak import soak_dice, usual_virtue
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import willpower_left
from mindfray.systems.exalted.sheet import VIRTUES


def better_first(ask: Ask, fighter: Fighter) -> list[Defence]:
    """A dodge and a parry, the larger pool first."""
    quietly = ask.quietly()
    dodge = quietly.total("Dodge pool", defence_terms(ask, fighter, "dodge"))
    parry = quietly.total("Parry pool", defence_terms(ask, fighter, "parry"))
    return [PARRY, DODGE] if parry > dodge else [DODGE, PARRY]


def defences(ask: Ask, target: Fighter, blow: Blow) -> list[Defence]:
    if target.dodging:
        return [DODGE]
    if target.kept > 1:
        return [*better_first(ask, target), DODGE_AND_PARRY, NO_DEFENCE]
    if target.kept:
        return [*better_first(ask, target), NO_DEFENCE]
    if can_abort(target):
        return [NO_DEFENCE, *better_first(ask, target)]
    return [NO_DEFENCE]


def ordinary_damage_dice(blow: Blow) -> float:
    """A rule of thumb, before soak: half of the dice succeed, and nothing opposes them."""
    return blow.pool.dice / 2 + blow.pool.bought + blow.base_damage


def in_peril(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """Whether an ordinary roll of this attack would put the target out."""
    soak = soak_dice(ask, target.sheet, usual_virtue(ask, target.sheet, blow))
    damage = (ordinary_damage_dice(blow) - soak) / 2
    return damage >= willpower_left(ask, target)


def worth_asking(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """Giving up a turn is always legal before it comes, but is only put forward in peril."""
    return bool(target.kept) or in_peril(ask, target, blow)


def can_hit(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """No action is wasted on an attack that a power turns aside."""
    return not ask.quietly().is_negated()


def soaks(ask: Ask, target: Fighter, blow: Blow) -> list[Soak]:
    usual = usual_virtue(ask, target.sheet, blow)
    others = [Soak(virtue) for virtue in VIRTUES if virtue != usual]
    return [Soak(usual), *others]


def never(ask: Ask, target: Fighter, blow: Blow) -> bool:
    return False


DEFEND = Choice(
    "defend",
    "Dodge, parry or do nothing?",
    NO_DEFENCE,
    defences,
    defence_objections,
    pressing=worth_asking,
    label="defence",
    arises=can_hit,
)
SOAK = Choice(
    "soak", "Which Virtue answers this attack?", Soak(), soaks, pressing=never, label="soak"
)
