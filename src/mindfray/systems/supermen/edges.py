"""What `smart` makes of the powers that Q could gain. Nothing here is a rule."""

from collections.abc import Mapping
from typing import NamedTuple

from mindfray.core import Power, recalled
from mindfray.systems.supermen.damage import skin_temper
from mindfray.systems.supermen.dividing import PACE, Build, Edge
from mindfray.systems.supermen.endurance import attack_ep, can_pay
from mindfray.systems.supermen.gaining import most_pr
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.resources import RESOURCES
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter

A_POINT = 0.15
"""Of Q, Attack or Defense in some later action, as a share of one hit."""
FORESIGHT = 3
"""The most turns that an effect is counted on for."""


class Gain(NamedTuple):
    """A power at a PR."""

    name: str
    pr: int
    edge: Edge


class _Outlook(NamedTuple):
    """What a power's worth depends on, besides the build."""

    skin_temper_row: int
    is_borne: bool
    """Its effect is on the fighter already."""
    restorable: tuple[int, ...]
    """How much could be given back of each thing that it restores."""


def gains(ask: Ask, fighter: Fighter, build: Build) -> tuple[Gain, ...]:
    """Each power that an attack could gain and pay for, at each PR that makes a difference."""
    found: list[Gain] = []
    for power in fighter.sheet.known_powers():
        if _can_gain(ask, fighter, power):
            outlook = _outlook(ask, fighter, power)
            found += recalled(ask, _at_each_pr, power, most_pr(ask, fighter), build, outlook)
    return tuple(found)


def _can_gain(ask: Ask, fighter: Fighter, power: Power) -> bool:
    if not power.rank or power.use == "action" or power.rank > most_pr(ask, fighter):
        return False
    if power.uses and fighter.powers_used.count(power.name) >= power.uses:
        return False
    has_enough = all(RESOURCES[key].left(ask, fighter) >= n for key, n in power.cost.items())
    return has_enough and can_pay(ask, fighter, attack_ep(ask) + power.cost.get("ep", 0))


def _outlook(ask: Ask, fighter: Fighter, power: Power) -> _Outlook:
    restored = (RESOURCES[key] for key in power.restore)
    return _Outlook(
        skin_temper_row=profile(ask, fighter.sheet).skin_temper_row,
        is_borne=power.lasts != "instant" and _bears(fighter, power),
        restorable=tuple(each.most(ask, fighter) - each.left(ask, fighter) for each in restored),
    )


def _bears(fighter: Fighter, power: Power) -> bool:
    return any(effect.name == power.name for effect in fighter.active_effects)


def _at_each_pr(
    ask: Ask, power: Power, most: int, build: Build, outlook: _Outlook
) -> tuple[Gain, ...]:
    rank = power.rank or 1
    strengths = range(1, most // rank + 1) if power.scales else [1]
    edges = {rank * each: _edge(ask, power, each, build, outlook) for each in strengths}
    return tuple(Gain(power.name, pr, edge) for pr, edge in edges.items())


def _edge(ask: Ask, power: Power, strength: int, build: Build, outlook: _Outlook) -> Edge:
    whole = _of_totals(ask, power, strength, build, outlook)
    now = Edge() if outlook.is_borne else _in_this_action(power, whole)
    later = 0 if outlook.is_borne else _later_turns(power) * _in_a_later_turn(build, whole)
    drained = strength * _worth_of(power.drain)
    restorable = zip(power.restore.items(), outlook.restorable, strict=True)
    restored = _worth_of({key: min(strength * amount, most) for (key, amount), most in restorable})
    besides = now.besides + later + restored - _worth_of(power.cost)
    if power.use != "defend":
        return now._replace(damage=now.damage + drained, besides=besides)
    # All that a defence does, and its cost, waits for an attack to come.
    stopped = build.damage if power.negates else now.soak
    if now.defense:
        return now._replace(soak=stopped + drained, besides=besides)
    return now._replace(soak=stopped + drained + besides)


def _of_totals(ask: Ask, power: Power, strength: int, build: Build, outlook: _Outlook) -> Edge:
    """What its additions come to. Taking from the foe is much like adding to oneself."""

    def adds(total: str) -> int:
        return strength * power.add.get(total, 0)

    row = outlook.skin_temper_row
    new_row = row + abs(adds("skin_temper_row"))
    tempered = build.damage * float(1 - skin_temper(ask, row) / skin_temper(ask, new_row))
    taken = adds("damage_felt") - (tempered if adds("skin_temper_row") > 0 else -tempered)
    rolls = A_POINT * build.damage * (adds("q") + adds("combat_pool"))
    attack, damage, defense = adds("attack"), adds("mental_damage"), adds("defense")
    if power.on == "self":
        return Edge(attack, damage, defense, adds("performance_time"), -taken, rolls)
    slowed = PACE * build.damage * adds("performance_time") / build.performance_time
    return Edge(-defense, taken, -attack, soak=-damage, besides=slowed - rolls)


def _in_this_action(power: Power, whole: Edge) -> Edge:
    """Nothing but an effect that lasts reaches a foe's roll."""
    if power.use == "attack":
        return Edge(whole.attack, whole.damage, segments=whole.segments)
    if power.use == "defend":
        return Edge(defense=whole.defense, soak=whole.soak)
    return whole if power.on == "self" else whole._replace(besides=0)


def _later_turns(power: Power) -> float:
    """An effect on the foe may be there already, and needs a hit: it counts for half."""
    if power.use == "always" or power.lasts == "instant":
        return 0
    turns = FORESIGHT if power.lasts == "scene" else 1 if power.lasts == "turn" else power.lasts
    counted = min(turns, FORESIGHT)
    return counted / 2 if power.on == "target" else counted - 1


def _in_a_later_turn(build: Build, edge: Edge) -> float:
    hits = A_POINT * (edge.attack + edge.defense) - edge.segments / build.performance_time
    return hits * build.damage + edge.damage + edge.soak / 2 + edge.besides


def _worth_of(amounts: Mapping[str, int]) -> float:
    return sum(RESOURCES[key].worth * amount for key, amount in amounts.items())
