"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindfray.core import (
    Moves,
    Tactic,
    chances,
    expected,
    recalled,
)
from mindfray.systems.dream.attack import (
    contest,
    damage,
    damage_dice,
)
from mindfray.systems.dream.blow import Threat, threaten
from mindfray.systems.dream.choices import (
    DEFEND,
    better_first,
)
from mindfray.systems.dream.defence import (
    DODGE,
    NOTHING,
    Guard,
    can_abort,
    guard,
)
from mindfray.systems.dream.moves import (
    FULL_DODGE,
    Attack,
    Defence,
    Ready,
    Soak,
)
from mindfray.systems.dream.pools import (
    BARE,
    own_style,
    style,
)
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.turn import (
    declare,
    finish,
)
from mindfray.systems.dream.weapons import Weapon
from mindfray.systems.dream.willpower import left, wound_penalty
from mindfray.systems.exalted.effort import (
    channels_left,
)
from mindfray.systems.exalted.sheet import VIRTUES, Ability

ATTACK = Attack()
MOST_ATTACKS = 4
CAUTION = 0.8
"""What smart thinks damage avoided is worth, beside damage dealt."""


class Glimpse(NamedTuple):
    """A fighter as others see them."""

    sheet: Sheet
    ability: Literal["", Ability]
    weapon: Weapon
    novice: bool
    health: int
    """The most that they could have, given their wound penalty."""
    to_act: bool

    def likeness(self) -> Fighter:
        """A fighter to try moves on."""
        sheet, ability, weapon, novice, health, _ = self
        return Fighter(
            sheet=sheet,
            ability=ability,
            weapon=weapon,
            novice=novice,
            health=health,
            willpower=1,
            motes=0,
        )


def glimpse(ask: Ask, fighter: Fighter) -> Glimpse:
    sheet = fighter.sheet
    health = {0: sheet.willpower, 1: 5, 2: 3, 4: 1}[penalty := wound_penalty(fighter)]
    health = min(health, sheet.willpower - 1) if penalty else health
    return Glimpse(
        sheet, fighter.ability, fighter.weapon, fighter.novice, health, can_abort(fighter)
    )


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """The fighter's own Ability and weapon, even with no dots in it."""
    if fighter.ability and style(ask, fighter) != own_style(fighter):
        return (Attack(using=fighter.ability),)
    return (ATTACK,)


def _average(ask: Ask, threat: Threat, met_by: Guard) -> float:
    return sum(
        chance * expected(ask, damage, damage_dice(ask, threat, met_by, remaining))
        for remaining, chance in chances(ask, contest, threat.roll, met_by.defences)
        if remaining
    )


def toll(
    ask: Ask, threat: Threat, target: Glimpse, defence: Defence = NOTHING, strain: int = 0
) -> float:
    """An attack's average damage."""
    met_by = guard(ask, target.likeness().but(strain=strain), threat, defence, Soak())
    return recalled(ask, _average, threat, met_by)


def _threat(ask: Ask, attacker: Glimpse, move: Attack) -> Threat:
    return threaten(ask, attacker.likeness(), move)


def _dealt(ask: Ask, attacker: Glimpse, moves: Moves, target: Glimpse) -> float:
    declared = declare(ask, attacker.likeness(), moves, ())
    return sum(
        recalled(ask, toll, recalled(ask, _threat, attacker, move), target) for move in declared
    )


def _onslaught(ask: Ask, attacker: Glimpse, target: Glimpse) -> Moves:
    """The split that deals the most."""
    fighter = attacker.likeness()
    other = (
        plain(ask, fighter, target)[0] if style(ask, fighter) == BARE else Attack(using="charisma")
    )
    turns = [(move,) * count for move in (ATTACK, other) for count in range(1, MOST_ATTACKS + 1)]
    return max(turns, key=lambda moves: _dealt(ask, attacker, moves, target))


def _plan(ask: Ask, own: Glimpse, target: Glimpse) -> Moves:
    """Attack all out, or keep an action back from a foe who has yet to act."""
    all_out = recalled(ask, _onslaught, own._replace(to_act=False), target._replace(to_act=False))
    if not target.to_act:
        return all_out
    fighter, riposte = own.likeness(), recalled(ask, _threat, target, ATTACK)

    def worth(moves: Moves) -> float:
        dealt, after = _dealt(ask, own, moves, target), finish(ask, fighter, moves)
        taken = recalled(
            ask,
            toll,
            riposte,
            own,
            better_first(fighter)[0] if after.kept else NOTHING,
            after.strain,
        )
        return dealt / target.health - CAUTION * taken / own.health * max(
            0, 1 - dealt / target.health
        )

    careful = all_out[0]._replace(keep=1)
    return max((all_out, (careful,), (careful, careful)), key=worth)


def _willed(ask: Ask, fighter: Fighter, move: Attack) -> Attack:
    """Willpower that damage would take anyway is better spent, all but the last point."""
    if ask.rulings.willpower == "single" or fighter.willed or fighter.willpower <= 1:
        return move
    best = max(VIRTUES, key=fighter.sheet.rating)
    if fighter.sheet.rating(best) > 2 and channels_left(fighter, best) > 0:
        return move._replace(channel=best)
    return move._replace(willpower=True)


def _charmed(fighter: Fighter, moves: Moves) -> Iterator[Attack]:
    motes = fighter.motes if fighter.sheet.charm_dice and fighter.charmed in ("", "attack") else 0
    for move in moves:
        dice = min(motes, fighter.sheet.charm_dice)
        motes -= dice
        yield move._replace(charm=dice)


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Split the pool as pays best, and put Willpower into the last attack, which needs it most."""
    *others, last = _charmed(fighter, recalled(ask, _plan, glimpse(ask, fighter), target))
    return (*others, _willed(ask, fighter, last))


def smart_defence(ask: Ask, fighter: Fighter, threat: Threat) -> Defence:
    if fighter.dodging:
        return DODGE
    if fighter.kept:
        return better_first(fighter)[0]
    return recalled(ask, _abort, glimpse(ask, fighter), threat) if can_abort(fighter) else NOTHING


def _abort(ask: Ask, own: Glimpse, threat: Threat) -> Defence:
    """Give up the turn only if the blow would probably take it away, and a defence would prevent that."""
    if toll(ask, threat, own) < own.health:
        return NOTHING
    best = better_first(own.likeness())[0]
    return best if toll(ask, threat, own, best) < own.health else NOTHING


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    yield from ((ATTACK,), (ATTACK,) * 2, (ATTACK,) * 3, (Attack(keep=1),))
    if (willed := _willed(ask, fighter, ATTACK)) != ATTACK:
        yield (willed,)
    yield from ((Ready(),), (FULL_DODGE,))


def vigour(ask: Ask, fighter: Fighter) -> float:
    return max(1, left(ask, fighter)) * (1 + fighter.sheet.conviction / 5)


def threat(ask: Ask, fighter: Fighter) -> float:
    blow = threaten(ask, fighter, ATTACK)
    return max(1, blow.roll.dice) * max(1, blow.roll.dice / 2 + blow.valor + blow.weapon_damage)


TACTICS = {
    "plain": Tactic(plain, {DEFEND: lambda ask, fighter, threat: NOTHING}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
}
