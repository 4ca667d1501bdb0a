"""What a defender is asked."""

from mindfray.core import Choice
from mindfray.systems.dream.blow import Threat
from mindfray.systems.dream.defence import DODGE, NOTHING, PARRY, can_abort, defence_objections
from mindfray.systems.dream.moves import Defence, Soak
from mindfray.systems.dream.pools import defence_terms
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.soak import soaking_virtue
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import left
from mindfray.systems.exalted.sheet import VIRTUES


def better_first(fighter: Fighter) -> list[Defence]:
    return sorted((DODGE, PARRY), key=lambda each: -sum(defence_terms(fighter, each.how).values()))


def in_peril(ask: Ask, target: Fighter, threat: Threat) -> bool:
    """Whether an ordinary roll of this attack would put the target out."""
    soak = target.sheet.rating(soaking_virtue(ask, target.sheet, threat, Soak()))
    dice = threat.roll.dice / 2 + threat.roll.bought + threat.valor + threat.weapon_damage - soak
    return dice / 2 >= left(ask, target)


def defences(ask: Ask, target: Fighter, threat: Threat) -> list[Defence]:
    if target.dodging:
        return [DODGE]
    if target.kept:
        return [*better_first(target), *([Defence("both")] if target.kept > 1 else []), NOTHING]
    return [NOTHING, *better_first(target)] if can_abort(target) else [NOTHING]


def worth_asking(ask: Ask, target: Fighter, threat: Threat) -> bool:
    """Giving up a turn is always legal before it comes, but is only put forward in peril."""
    return bool(target.kept) or in_peril(ask, target, threat)


def soaks(ask: Ask, target: Fighter, threat: Threat) -> list[Soak]:
    usual = soaking_virtue(ask, target.sheet, threat, Soak())
    return [Soak(usual), *(Soak(virtue) for virtue in VIRTUES if virtue != usual)]


DEFEND = Choice(
    "defend", "Dodge, parry or do nothing?", NOTHING, defences, defence_objections, worth_asking
)
SOAK = Choice("soak", "Which Virtue answers this attack?", Soak(), soaks, pressing=lambda *_: False)
