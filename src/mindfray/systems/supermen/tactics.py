"""How fighters divide their Q when nobody steers them. Nothing here is a rule."""

from collections.abc import Iterator

from mindfray.core import Moves, Tactic, chances, recalled
from mindfray.systems.supermen.actions import time_before_speed
from mindfray.systems.supermen.dividing import (
    NO_EDGE,
    Build,
    Glimpse,
    best_division,
    q_to_parry,
    speeds,
)
from mindfray.systems.supermen.edges import Gain, gains
from mindfray.systems.supermen.endurance import attack_ep, can_pay
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.quality import (
    Attack,
    attack_bonus,
    core_uses_allowed,
    damage_bonus,
    defense,
    performance_time,
    q_for_power,
)
from mindfray.systems.supermen.roll import aptitude, roll_for_q
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet
from mindfray.systems.supermen.splits import divisions, most_of, parrying
from mindfray.systems.supermen.state import Fighter, enter, vp_and_dp
from mindfray.systems.supermen.timing import Pass

WITHIN_REACH = 3
"""An Attack or a Defense above this takes too much Q to answer."""
NO_GAIN = Gain("", 0, NO_EDGE)


def glimpse(ask: Ask, foe: Fighter) -> Glimpse:
    split, guard = foe.split, ask.boosted("Defense", 0)
    if foe.concealed or not split:
        return Glimpse(guard=guard)
    rough_speed = most_of(speeds(ask, 2), split.speed)
    attack = ask.boosted("Attack", attack_bonus(ask, split))
    return Glimpse(
        opponent=foe.opponent,
        attack=attack if 0 <= attack <= WITHIN_REACH else None,
        defense=max(0, min(defense(ask, split), WITHIN_REACH + 1)),
        segments=performance_time(ask, time_before_speed(ask, foe), rough_speed),
        guard=guard,
    )


def vigour(ask: Ask, fighter: Fighter) -> float:
    return 1 + vp_and_dp(ask, fighter)


def threat(ask: Ask, fighter: Fighter) -> float:
    return 1 + recalled(ask, _damage_of_a_roll, fighter.sheet)


def _damage_of_a_roll(ask: Ask, sheet: Sheet) -> float:
    """On average, when fresh, if each roll that succeeds is a hit with all its Q on Damage."""
    base = ask.boosted("Mental damage", profile(ask, sheet).base_damage)
    rolls = chances(ask, roll_for_q, aptitude(ask, enter(ask, sheet)))
    succeeding = ((q, chance) for q, chance in rolls if q is not None and q >= 0)
    return sum(chance * max(0, base + damage_bonus(ask, q)) for q, chance in succeeding)


def plain(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """A third of the Q on Damage, a third on Defense, and the rest on Attack."""
    if not can_pay(ask, fighter, attack_ep(ask)):
        return (Pass(),)
    third = fighter.spare_q // 3
    return (Attack(damage=third, defense=third if core_uses_allowed(ask) else 0),)


def menu(ask: Ask, fighter: Fighter, foe: Glimpse) -> Iterator[Moves]:
    yield plain(ask, fighter, foe)
    if not can_pay(ask, fighter, attack_ep(ask)):
        return
    if fighter.q is not None and fighter.q < 0:
        yield (Pass(),)
    foe, charisma = _facing(fighter, foe), fighter.sheet.mental_strength
    to_hit = foe.defense + foe.guard
    yield from recalled(ask, divisions, fighter.spare_q, charisma, to_hit, q_to_parry(ask, foe))
    yield from _each_power_at_its_best(ask, fighter, foe)


def _each_power_at_its_best(ask: Ask, fighter: Fighter, foe: Glimpse) -> Iterator[Moves]:
    if not any(power.rank for power in fighter.sheet.known_powers()):
        return
    build = _build(ask, fighter)
    on_offer = gains(ask, fighter, build)
    for name in dict.fromkeys(gain.name for gain in on_offer):
        at_each_pr = tuple(gain for gain in on_offer if gain.name == name)
        yield recalled(ask, _best_action, build, fighter.spare_q, foe, at_each_pr)


def smart(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """Take the division, and any power, that best trades damage dealt and stopped against time."""
    if not (fighter.spare_q and can_pay(ask, fighter, attack_ep(ask))):
        return plain(ask, fighter, foe)
    build = _build(ask, fighter)
    on_offer = (NO_GAIN, *gains(ask, fighter, build))
    return recalled(ask, _best_action, build, fighter.spare_q, _facing(fighter, foe), on_offer)


def _best_action(ask: Ask, build: Build, q: int, foe: Glimpse, on_offer: tuple[Gain, ...]) -> Moves:
    best = {
        gain: best_division(ask, build, q - q_for_power(ask, gain.pr), foe, gain.edge)
        for gain in on_offer
    }
    gain = max(best, key=lambda each: best[each][0])
    _, split = best[gain]
    move = Attack(damage=split.damage, speed=split.speed, power=gain.name, pr=gain.pr)
    return parrying(ask, split.defense, move)


def _build(ask: Ask, fighter: Fighter) -> Build:
    """With what the fighter's powers add to an attack, and take from its target."""
    dealt = ask.boosted("Mental damage", profile(ask, fighter.sheet).base_damage)
    return Build(
        damage=max(1, ask.boosted("Damage felt", dealt)),
        performance_time=time_before_speed(ask, fighter),
        attack=ask.boosted("Attack", 0) - ask.boosted("Defense", 0),
    )


def _facing(fighter: Fighter, foe: Glimpse) -> Glimpse:
    """A foe's Q matters only to their opponent, whose name can then go."""
    return foe._replace(opponent="") if foe.opponent == fighter.name else Glimpse(guard=foe.guard)


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
