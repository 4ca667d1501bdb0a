"""How fighters fight when nobody steers them."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple, cast

from mindfray.core import Moves, Tactic, chances, expected, recalled
from mindfray.systems.dream.attack import roll_attack
from mindfray.systems.dream.blow import Blow, aim
from mindfray.systems.dream.choices import (
    DEFEND,
    better_first,
    ordinary_damage_dice,
    with_willpower,
)
from mindfray.systems.dream.damage import damage_dice, roll_damage
from mindfray.systems.dream.defence import Opposition, can_abort, oppose
from mindfray.systems.dream.effort import effort_objections, may_use_charm
from mindfray.systems.dream.moves import (
    DODGE,
    FULL_DODGE,
    NO_DEFENCE,
    Attack,
    Defence,
    Ready,
    Soak,
    mote_cost,
)
from mindfray.systems.dream.pools import BARE_CHARISMA, attack_style, own_style, skill_terms
from mindfray.systems.dream.rulings import Ask, Rulings
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.soak import soak_dice, virtue_against
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.turn import declare, finish
from mindfray.systems.dream.weapons import Weapon
from mindfray.systems.dream.willpower import penalty_at, willpower_left, wound_penalty
from mindfray.systems.exalted.effort import drains_attackers
from mindfray.systems.exalted.sheet import Ability

ATTACK = Attack()
MOST_ATTACKS = 4
SPLITS = (*((ATTACK,) * count for count in range(1, MOST_ATTACKS + 1)), (Attack(keep=1),))
OUTNUMBERING = 2
"""With so many fighters for each foe, a side can spare the turn of one."""
WORTH_A_DODGE = 0.05
"""The share of a fighter's Willpower that a full dodge must save on the first blow."""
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
    added_soak: int = 0
    """From their powers. It is 0 in a glimpse of oneself, whose powers are in force already."""

    def likeness(self) -> Fighter:
        """A fighter to try moves on."""
        return Fighter(
            sheet=self.sheet,
            ability=self.ability,
            weapon=self.weapon,
            novice=self.novice,
            health=self.health,
            willpower=1,
            motes=0,
        )


def glimpse(ask: Ask, fighter: Fighter) -> Glimpse:
    added_soak = ask.quietly().boosted("Soak dice", 0)
    return _of_oneself(ask, fighter)._replace(added_soak=added_soak)


def _of_oneself(ask: Ask, fighter: Fighter) -> Glimpse:
    return Glimpse(
        sheet=fighter.sheet,
        ability=fighter.ability,
        weapon=fighter.weapon,
        novice=fighter.novice,
        health=_apparent_health(ask, fighter),
        to_act=can_abort(fighter),
    )


def _apparent_health(ask: Ask, fighter: Fighter) -> int:
    full = fighter.sheet.willpower
    penalty = wound_penalty(ask, fighter)
    if not penalty:
        return full
    return max(health for health in range(full) if penalty_at(ask, health) == penalty)


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """The fighter's own Ability and weapon, even with no dots in it."""
    if fighter.ability and attack_style(ask, fighter) != own_style(fighter):
        return (Attack(using=fighter.ability),)
    return (ATTACK,)


def plain_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Defence:
    return NO_DEFENCE


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Split the pool as pays best, and put Willpower into the last attack, which needs it most."""
    attacks = recalled(ask, _plan, _of_oneself(ask, fighter), target)
    return _spending(ask, fighter, attacks, target)


def _spending(ask: Ask, fighter: Fighter, attacks: Moves, target: Glimpse) -> Moves:
    paid_for = 1 if drains_attackers(target.sheet) else len(attacks)
    *others, last = _with_charms(fighter, attacks[:paid_for])
    return (*others, with_willpower(ask, fighter, last), *attacks[paid_for:])


def _plan(ask: Ask, own: Glimpse, target: Glimpse) -> Moves:
    """Attack all out, or keep an action back from a foe who has yet to act."""
    all_out = _all_out(ask, own, target)
    if not target.to_act:
        return all_out
    fighter = own.likeness()

    def worth(moves: Moves) -> float:
        after = finish(ask, fighter, moves)
        defence = better_first(ask, fighter)[0] if after.kept else NO_DEFENCE
        taken = _riposte(ask, target, own, defence, after.strain)
        share_dealt = _damage_of_turn(ask, own, moves, target) / target.health
        still_standing = max(0, 1 - share_dealt)
        return share_dealt - CAUTION * taken / own.health * still_standing

    careful = all_out[0]._replace(keep=1)
    return max((all_out, (careful,), (careful, careful)), key=worth)


def _all_out(ask: Ask, own: Glimpse, target: Glimpse) -> Moves:
    """Whose turn is still to come makes no odds to the split, so one answer serves for all."""
    return recalled(ask, _best_split, own._replace(to_act=False), target._replace(to_act=False))


def _riposte(ask: Ask, foe: Glimpse, own: Glimpse, defence: Defence, strain: int) -> float:
    """The damage of the foe's answer. The powers in force are one's own, so they are left out."""
    with ask.under(None):
        blow = recalled(ask, _blow_from, foe, ATTACK)
        return recalled(ask, _damage_to, blow, own, defence, strain)


def _best_split(ask: Ask, attacker: Glimpse, target: Glimpse) -> Moves:
    """The attacks that deal the most, with the fighter's Ability or with bare Charisma."""
    fighter = attacker.likeness()
    if attack_style(ask, fighter) == BARE_CHARISMA:
        (other_way,) = plain(ask, fighter, target)
    else:
        other_way = Attack(using="charisma")
    counts = range(1, MOST_ATTACKS + 1)
    turns = [(move,) * count for move in (ATTACK, other_way) for count in counts]
    return max(turns, key=lambda moves: _damage_of_turn(ask, attacker, moves, target))


def _with_charms(fighter: Fighter, attacks: Moves) -> Iterator[Attack]:
    """Buy the sheet's dice for each attack, while the motes last."""
    wanted = fighter.sheet.charm_dice
    motes = fighter.motes if wanted and may_use_charm(fighter, "attack") else 0
    for attack in attacks:
        charmed = attack._replace(charm=min(motes, wanted)) if motes else attack
        motes -= mote_cost(charmed)
        yield charmed


def smart_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Defence:
    if fighter.dodging:
        return DODGE
    if fighter.kept:
        return better_first(ask, fighter)[0]
    if can_abort(fighter):
        return recalled(ask, _abort, _of_oneself(ask, fighter), blow)
    return NO_DEFENCE


def _abort(ask: Ask, own: Glimpse, blow: Blow) -> Defence:
    """With allies enough to go on attacking, whoever is hard pressed does better to dodge."""
    spared = _damage_to(ask, blow, own) - _damage_to(ask, blow, own, DODGE)
    if recalled(ask, _has_the_numbers, own.sheet.side) and spared >= WORTH_A_DODGE * own.health:
        return DODGE
    return _abort_to_survive(ask, own, blow)


def _has_the_numbers(ask: Ask, side: str) -> bool:
    """The fallen are counted too."""
    sides = [sheet.side for sheet in ask.encounter.sheets]
    return sides.count(side) >= OUTNUMBERING * (len(sides) - sides.count(side))


def _abort_to_survive(ask: Ask, own: Glimpse, blow: Blow) -> Defence:
    """Give up the turn only if the blow would probably take it away, and a defence would not."""
    if _damage_to(ask, blow, own) < own.health:
        return NO_DEFENCE
    best = better_first(ask, own.likeness())[0]
    return best if _damage_to(ask, blow, own, best) < own.health else NO_DEFENCE


def _blow_from(ask: Ask, attacker: Glimpse, move: Attack) -> Blow:
    return aim(ask, attacker.likeness(), move)


def _damage_of_turn(ask: Ask, attacker: Glimpse, moves: Moves, target: Glimpse) -> float:
    """The average damage of a turn's attacks, if nothing meets them."""
    declared = declare(ask, attacker.likeness(), moves, ())
    blows = [recalled(ask, _blow_from, attacker, move) for move in declared]
    return sum(recalled(ask, _damage_to, blow, target) for blow in blows)


def _damage_to(
    ask: Ask, blow: Blow, target: Glimpse, defence: Defence = NO_DEFENCE, strain: int = 0
) -> float:
    """The average damage of one blow."""
    defender = target.likeness().but(strain=strain)
    opposition = oppose(ask, defender, blow, defence, Soak())
    soak = max(0, opposition.soak + target.added_soak)
    return recalled(ask, _average_damage, blow, opposition._replace(soak=soak))


def _average_damage(ask: Ask, blow: Blow, opposition: Opposition) -> float:
    """Averaging each damage roll is much quicker than listing every result of `resolve`."""
    return sum(
        chance * expected(ask, roll_damage, damage_dice(ask, blow, opposition, remaining))
        for remaining, chance in chances(ask, roll_attack, blow.pool, opposition.pools)
        if remaining
    )


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    """Another weapon or Ability must fit the imagery, which is for the table to say."""
    yield from SPLITS
    for attacks in ((ATTACK,), _all_out(ask, _of_oneself(ask, fighter), target)):
        yield _spending(ask, fighter, attacks, target)
    yield from _with_a_named_charm(fighter)
    yield (Ready(),)
    yield (FULL_DODGE,)


def _with_a_named_charm(fighter: Fighter) -> list[Moves]:
    """An attack with the Charm that buys the most dice, of those that can be used."""
    sheet = fighter.sheet
    charms = [each for each in sheet.charms if each.has_figures and not sheet.effect_of(each)]
    charms.sort(key=lambda charm: -(charm.dice or 0) - charm.damage)
    attacks = (Attack(called=charm.name) for charm in charms)
    return [
        (attack,) for attack in attacks if not any(effort_objections(fighter, attack, "attack"))
    ][:1]


def vigour(ask: Ask, fighter: Fighter) -> float:
    return max(1, willpower_left(ask, fighter)) * recalled(ask, _toughness, fighter.sheet)


def _toughness(ask: Ask, sheet: Sheet) -> float:
    """Willpower lasts a fifth longer for each die of soak, and for two of a side that dodges."""
    everyone = cast(Sequence[Sheet], ask.encounter.sheets)
    foes = [each for each in everyone if each.side != sheet.side] or [sheet]
    virtues = [virtue_against(ask, sheet, foe.soaked_by) for foe in foes]
    with ask.under(None):
        dice = fmean(soak_dice(ask, sheet, virtue) for virtue in virtues)
    if _has_the_numbers(ask, sheet.side):
        dice += max(0, sum(skill_terms(ask, sheet, "dodge", "").values())) / 2
    return float(1.2**dice)


def threat(ask: Ask, fighter: Fighter) -> float:
    blow = aim(ask, fighter, ATTACK)
    return max(1, blow.pool.dice) * max(1, ordinary_damage_dice(blow))


TACTICS: dict[str, Tactic[Rulings, Fighter, Glimpse]] = {
    "plain": Tactic(plain, {DEFEND: plain_defence}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
}
