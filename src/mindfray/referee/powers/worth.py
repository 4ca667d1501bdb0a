"""What a power is worth, in vigour, found by running the rules on two fresh fighters."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from mindfray.core import Aim, Ask, Effect, Moves, Resource, Role, Sheet, System, Ticks, recalled
from mindfray.core.chance import Replay
from mindfray.core.powers.moves import is_attack
from mindfray.referee.powers import boosting
from mindfray.referee.powers.terms import Anyone, Pair, is_delivered_later, rules_of, system_of

USUAL = ""
"""In place of a verb: whatever attack `smart` would open with."""


class Guise(NamedTuple):
    """A fresh fighter, who may be using one power, or under one effect."""

    sheet: Sheet
    using: str = ""
    under: Effect | None = None
    rank: int = 0
    """That of the power in use, if it has to be gained."""


def harm(ask: Ask[Any, Any], attacker: Guise, target: Guise, verb: str = USUAL) -> float:
    """The vigour that one attack takes, on average."""
    known: dict[Any, float] = ask.encounter.worths
    key = (attacker, target, verb)
    if key not in known:
        known[key] = _harm(Replay(ask.encounter, ask.memo), attacker, target, verb)
    return known[key]


def vigour_in(ask: Ask[Any, Any], sheet: Sheet, resource: Resource) -> float:
    """The vigour that goes with one point of a resource, on average over all that can be spent."""
    return recalled(ask, _vigour_in, sheet, resource)


def _vigour_in(ask: Ask[Any, Any], sheet: Sheet, resource: Resource) -> float:
    system = system_of(ask)
    fresh = system.enter(ask, sheet)
    points = resource.left(ask, fresh) - max(resource.kept, 1)
    if points <= 0:
        return 0
    spent = resource.spend(ask, fresh, points)
    return (system.vigour(ask, fresh) - system.vigour(ask, spent)) / points


def _harm(ask: Replay[Any, Any], attacker: Guise, target: Guise, verb: str) -> float:
    system = system_of(ask)
    quietly = ask.quietly()
    fresh = system.enter(quietly, attacker.sheet), system.enter(quietly, target.sheet)
    move = system.declare(quietly, fresh[0], _attack(quietly, *fresh, verb), (fresh[1].name,))[0]
    word = system.verb(move).word
    parts = [
        boosting.part(_at_rank(system, guise), quietly, _in_guise(fighter, guise), role, word)
        for fighter, guise, role in zip(fresh, (attacker, target), Role, strict=True)
    ]
    sparring = rules_of(system).sparring
    targets: Counter[Anyone] = Counter()
    with ask.under(boosting.together(*parts)):
        bouts = sparring(ask.quietly(), *fresh) if sparring else [(*fresh, move, 1.0)]
        for actor, foe, made, how_often in bouts:
            ways = _after(ask, {(actor, foe): how_often}, system.verb(made).exchange, made)
            if is_delivered_later(system, made):
                ways = _after(ask, ways, _deliver)
            for (_, hurt), chance in ways.items():
                targets[hurt] += chance  # type: ignore[assignment]
    whole = system.vigour(quietly, fresh[1])
    return sum(
        chance * further * (whole - vigour)
        for hurt, chance in targets.items()
        for vigour, further in ask.paths(_vigour_once_it_lands, hurt)
    )


def _attack(ask: Ask[Any, Any], attacker: Anyone, target: Anyone, verb: str) -> Moves:
    """The first attack that `smart` makes with this verb, or else the bare move."""
    system = system_of(ask)
    smart = system.tactic("smart").act(ask, attacker, system.glimpse(ask, target))
    bare = [each.move for each in system.verbs if each.aim is not Aim.SELF]
    attacks = filter(is_attack, (*smart, *bare))
    return (next(move for move in attacks if verb in (USUAL, system.verb(move).word)),)


def _in_guise(fighter: Anyone, guise: Guise) -> Anyone:
    return fighter.but(
        powers_in_use=(guise.using,) if guise.using else (),
        active_effects=(guise.under,) if guise.under else (),
    )


def _at_rank(system: System, guise: Guise) -> Any:
    rules = rules_of(system)
    if not rules.rank:
        return rules
    return replace(rules, rank=lambda ask, fighter, power: guise.rank * (power.name == guise.using))


def _after(ask: Replay[Any, Any], ways: dict[Pair, float], *rule: Any) -> dict[Pair, float]:
    """Each way that an exchange can leave the two, with its chance."""
    exchange, *values = rule
    merged: dict[Pair, float] = {}
    for pair, chance in ways.items():
        for after, further in ask.paths(exchange, *pair, *values):
            merged[after] = merged.get(after, 0.0) + chance * further
    return merged


def _deliver(ask: Ask[Any, Any], attacker: Anyone, target: Anyone) -> Pair:
    clock = ask.encounter.system.clock
    is_under_way = clock.aimed_at(ask, attacker)
    pair: Pair = clock.deliver(ask, attacker, target) if is_under_way else (attacker, target)
    return pair


def _vigour_once_it_lands(ask: Ask[Any, Any], target: Anyone) -> float:
    system = system_of(ask)
    if isinstance(system.clock, Ticks) and not target.out:
        target = system.clock.land(ask, target)
    return 0 if target.out else system.vigour(ask, target)
