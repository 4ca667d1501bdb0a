"""A system's exchanges, with the powers of both fighters used, in force and put away."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from mindfray.core import Aim, Ask, Power, Role, System, When, step, unchanged
from mindfray.core.boosts import Boosts
from mindfray.core.moves import Move
from mindfray.core.powers import effects, using
from mindfray.core.powers.moves import Incoming, Invoke, Ward, is_attack
from mindfray.core.powers.words import ward
from mindfray.referee.powers import boosting, weighing
from mindfray.referee.powers.boosting import Part
from mindfray.referee.powers.terms import Anyone, Pair, is_delivered_later, rules_of, system_of

Exchange = Callable[..., Any]


class _Kind(NamedTuple):
    """All that matters here of a move. There are far fewer of these than of moves."""

    verb: str
    takes_a_turn: bool = False
    is_an_attack: bool = False
    lands_later: bool = False
    is_on_oneself: bool = False


def on_oneself(exchange: Exchange, ask: Ask, fighter: Anyone, move: Move) -> Anyone:
    kind = _kind_of(ask, move)
    fighter = _begin(ask, fighter, move, kind)
    with ask.under(_boosts_alone(ask, fighter, kind)):
        fighter = exchange(ask, fighter, move)
    return _end(ask, fighter, kind)


def on_an_ally(exchange: Exchange, ask: Ask, actor: Anyone, ally: Anyone, move: Move) -> Pair:
    kind = _kind_of(ask, move)
    actor = _begin(ask, actor, move, kind)
    with ask.under(_for_an_ally(ask, _part(ask, actor, Role.ACTOR, kind))):
        actor, ally = exchange(ask, actor, ally, move)
    return _end(ask, actor, kind), ally


def on_a_foe(exchange: Exchange, ask: Ask, actor: Anyone, target: Anyone, move: Move) -> Pair:
    """For a move that no ward can meet, or none until it is delivered."""
    kind = _kind_of(ask, move)
    actor = _begin(ask, actor, move, kind)
    parts = _part(ask, actor, Role.ACTOR, kind), _part(ask, target, Role.TARGET, kind)
    with ask.under(_together(ask, *parts)):
        actor, target = exchange(ask, actor, target, move)
    return _end(ask, actor, kind), target


def attack(exchange: Exchange, ask: Ask, actor: Anyone, target: Anyone, move: Move) -> Pair:
    kind = _kind_of(ask, move)
    actor = _begin(ask, actor, move, kind)
    actor, target = _warded(exchange, ask, actor, target, kind, move)
    return _end(ask, actor, kind), target


def delivery(deliver: Exchange, ask: Ask, actor: Anyone, target: Anyone) -> Pair:
    """An attack that arrives later is taken to be the system's usual one."""
    actor, target = _warded(deliver, ask, actor, target, _Kind(system_of(ask).verbs[0].word))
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
    actor = using.paid_for(rules, ask, actor, move)
    yield from of_the_verb(ask, actor, *others)


def _begin(ask: Ask, actor: Anyone, move: Move, kind: _Kind) -> Anyone:
    actor = _begin_any_turn(ask, actor, kind)
    if (gain := rules_of(system_of(ask)).gain) is not unchanged:
        actor = ask.run(gain, actor, move)
    return _use(ask, actor, _named(ask, actor, move), kind)


def _warded(
    exchange: Exchange, ask: Ask, actor: Anyone, target: Anyone, kind: _Kind, *move: Move
) -> Pair:
    choose = ward(rules_of(system_of(ask))) if ask.has_people else weighing.choose_ward
    target = _raise_ward(ask, target, choose(ask, target, _incoming(ask, actor, kind)))
    actors, targets = _part(ask, actor, Role.ACTOR, kind), _part(ask, target, Role.TARGET, kind)
    with ask.under(_together(ask, actors, targets)):
        actor, target = exchange(ask, actor, target, *move)
    return _suffer_reprisals(ask, actor, targets), _put_away(ask, target, "defend")


@step
def _kind_of(ask: Ask, move: Move) -> _Kind:
    system = system_of(ask)
    verb = system.verb(move)
    later = is_delivered_later(system, move)
    return _Kind(verb.word, verb.when is When.TURN, is_attack(move), later, verb.aim is Aim.SELF)


@step
def _begin_any_turn(ask: Ask, actor: Anyone, kind: _Kind) -> Anyone:
    if not _is_a_new_turn(ask, actor, kind):
        return actor
    return effects.as_a_turn_begins(ask, using.put_away(actor, "attack", "action", "defend"))


def _is_a_new_turn(ask: Ask, actor: Anyone, kind: _Kind) -> bool:
    return kind.takes_a_turn and not rules_of(system_of(ask)).is_busy(ask, actor)


@step
def _named(ask: Ask, actor: Anyone, move: Move) -> tuple[Power, ...]:
    return tuple(using.named(rules_of(system_of(ask)), actor.sheet, move))


@step
def _use(ask: Ask, actor: Anyone, powers: tuple[Power, ...], kind: _Kind) -> Anyone:
    return using.use(rules_of(system_of(ask)), ask, actor, powers, kind.is_on_oneself)


@step
def _end(ask: Ask, actor: Anyone, kind: _Kind) -> Anyone:
    """Powers stay in use for an attack that is under way, through any free move."""
    is_free = not (kind.is_an_attack or _is_a_new_turn(ask, actor, kind))
    return actor if is_free or kind.lands_later else using.put_away(actor, "attack", "action")


@step
def _raise_ward(ask: Ask, target: Anyone, answer: Ward) -> Anyone:
    rules = rules_of(system_of(ask))
    powers = using.named(rules, target.sheet, answer)
    return using.use(rules, ask, using.put_away(target, "defend"), powers)


@step
def _put_away(ask: Ask, fighter: Anyone, use: Any) -> Anyone:
    return using.put_away(fighter, use)


@step
def _suffer_reprisals(ask: Ask, actor: Anyone, targets: Part) -> Anyone:
    """They come in the attacker's own turn, which is not counted among those that they last."""
    for rider in targets.riders:
        if rider.effect and rider.effect.turns and not is_between_turns(system_of(ask)):
            rider = rider._replace(effect=rider.effect._replace(waits=True))
        actor = effects.receive(ask, actor, [rider])
    return actor


def is_between_turns(system: System) -> bool:
    return is_delivered_later(system, system.verbs[0].move)


@step
def _incoming(ask: Ask, actor: Anyone, kind: _Kind) -> Incoming:
    return Incoming(actor.sheet, kind.verb)


@step
def _boosts_alone(ask: Ask, fighter: Anyone, kind: _Kind) -> Boosts | None:
    return boosting.alone(rules_of(system_of(ask)), ask, fighter, kind.verb)


@step
def _part(ask: Ask, fighter: Anyone, role: Role, kind: _Kind) -> Part:
    return boosting.part(rules_of(system_of(ask)), ask, fighter, role, kind.verb)


@step
def _together(ask: Ask, actors: Part, targets: Part) -> Boosts | None:
    return boosting.together(actors, targets)


@step
def _for_an_ally(ask: Ask, actors: Part) -> Boosts | None:
    return boosting.for_an_ally(actors)
