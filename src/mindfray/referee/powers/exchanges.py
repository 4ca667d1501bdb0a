"""A system's exchanges, with the powers of both fighters used, in force and put away."""

from collections.abc import Callable, Iterator
from typing import Any

from mindfray.core import Ask, Role, System, When, step
from mindfray.core.boosts import Boosts
from mindfray.core.moves import Move
from mindfray.core.powers import effects, using
from mindfray.core.powers.moves import Incoming, Invoke, Ward, is_attack
from mindfray.core.powers.words import ward
from mindfray.referee.powers import boosting, weighing
from mindfray.referee.powers.boosting import Part
from mindfray.referee.powers.terms import Anyone, Pair, is_delivered_later, rules_of, system_of

Exchange = Callable[..., Any]


def on_oneself(exchange: Exchange, ask: Ask, fighter: Anyone, move: Move) -> Anyone:
    fighter = _begin(ask, fighter, move)
    with ask.under(_boosts_alone(ask, fighter, move)):
        fighter = exchange(ask, fighter, move)
    return _end(ask, fighter, move)


def on_an_ally(exchange: Exchange, ask: Ask, actor: Anyone, ally: Anyone, move: Move) -> Pair:
    actor = _begin(ask, actor, move)
    actors = _part(ask, actor, Role.ACTOR, _word(ask, move))
    with ask.under(_for_an_ally(ask, actors)):
        actor, ally = exchange(ask, actor, ally, move)
    return _end(ask, actor, move), ally


def on_a_foe(exchange: Exchange, ask: Ask, actor: Anyone, target: Anyone, move: Move) -> Pair:
    """For a move that no ward can meet, or none until it is delivered."""
    actor = _begin(ask, actor, move)
    verb = _word(ask, move)
    parts = _part(ask, actor, Role.ACTOR, verb), _part(ask, target, Role.TARGET, verb)
    with ask.under(_together(ask, *parts)):
        actor, target = exchange(ask, actor, target, move)
    return _end(ask, actor, move), target


def attack(exchange: Exchange, ask: Ask, actor: Anyone, target: Anyone, move: Move) -> Pair:
    actor = _begin(ask, actor, move)
    actor, target = _warded(exchange, ask, actor, target, _word(ask, move), move)
    return _end(ask, actor, move), target


def delivery(deliver: Exchange, ask: Ask, actor: Anyone, target: Anyone) -> Pair:
    """An attack that arrives later is taken to be the system's usual one."""
    actor, target = _warded(deliver, ask, actor, target, system_of(ask).verbs[0].word)
    return _put_away(ask, actor, "attack"), target


def objections(of_the_verb: Exchange, ask: Ask, actor: Anyone, *others: Any) -> Iterator[str]:
    """The verb's own are heard about a fighter who has paid for the powers."""
    system, (*targets, move) = system_of(ask), others
    rules = rules_of(system)
    actor = rules.gain(ask, actor, move)
    yield from using.objections(rules, ask, actor, move, system.verb(move).word)
    afflicts = isinstance(move, Invoke) and move.on == "target"
    if afflicts and system.out_of_reach and system.out_of_reach(ask, targets[0]):
        yield f"{targets[0].name} is out of reach."
    actor = using.paid(rules, ask, actor, using.named(rules, actor.sheet, move))
    yield from of_the_verb(ask, actor, *others)


def _warded(
    exchange: Exchange, ask: Ask, actor: Anyone, target: Anyone, verb: str, *move: Move
) -> Pair:
    choose = ward(rules_of(system_of(ask))) if ask.has_people else weighing.choose_ward
    answer = choose(ask, target, _incoming(ask, actor, verb))
    target = _raise_ward(ask, target, answer)
    actors, targets = _part(ask, actor, Role.ACTOR, verb), _part(ask, target, Role.TARGET, verb)
    with ask.under(_together(ask, actors, targets)):
        actor, target = exchange(ask, actor, target, *move)
    return _suffer_reprisals(ask, actor, targets.riders), _put_away(ask, target, "defend")


@step
def _begin(ask: Ask, actor: Anyone, move: Move) -> Anyone:
    system = system_of(ask)
    rules = rules_of(system)
    if _is_a_new_turn(ask, actor, move):
        actor = effects.as_a_turn_begins(ask, using.put_away(actor, "attack", "action", "defend"))
    holding: Anyone = rules.gain(ask, actor, move)
    return using.use(rules, ask, holding, move)


def _is_a_new_turn(ask: Ask, actor: Anyone, move: Move) -> bool:
    system = system_of(ask)
    return system.verb(move).when is When.TURN and not rules_of(system).is_busy(ask, actor)


@step
def _end(ask: Ask, actor: Anyone, move: Move) -> Anyone:
    """Powers stay in use for an attack that is under way, through any free move."""
    system = system_of(ask)
    is_free = not (_is_a_new_turn(ask, actor, move) or is_attack(move))
    if is_free or is_delivered_later(system, move):
        return actor
    return using.put_away(actor, "attack", "action")


@step
def _raise_ward(ask: Ask, target: Anyone, answer: Ward) -> Anyone:
    return using.use(rules_of(system_of(ask)), ask, using.put_away(target, "defend"), answer)


@step
def _put_away(ask: Ask, fighter: Anyone, use: Any) -> Anyone:
    return using.put_away(fighter, use)


@step
def _suffer_reprisals(ask: Ask, actor: Anyone, riders: tuple[effects.Rider, ...]) -> Anyone:
    """They come in the attacker's own turn, which is not counted among those that they last."""
    for rider in riders:
        if rider.effect and rider.effect.turns and not is_between_turns(system_of(ask)):
            rider = rider._replace(effect=rider.effect._replace(turns=rider.effect.turns + 1))
        actor = effects.receive(ask, actor, [rider])
    return actor


def is_between_turns(system: System) -> bool:
    return is_delivered_later(system, system.verbs[0].move)


@step
def _word(ask: Ask, move: Move) -> str:
    return system_of(ask).verb(move).word


@step
def _incoming(ask: Ask, actor: Anyone, verb: str) -> Incoming:
    return Incoming(actor.sheet, verb)


@step
def _boosts_alone(ask: Ask, fighter: Anyone, move: Move) -> Boosts | None:
    system = system_of(ask)
    return boosting.alone(rules_of(system), ask, fighter, system.verb(move).word)


@step
def _part(ask: Ask, fighter: Anyone, role: Role, verb: str) -> Part:
    return boosting.part(rules_of(system_of(ask)), ask, fighter, role, verb)


@step
def _together(ask: Ask, actors: Part, targets: Part) -> Boosts | None:
    return boosting.together(actors, targets)


@step
def _for_an_ally(ask: Ask, actors: Part) -> Boosts | None:
    return boosting.for_an_ally(actors)
