"""Put powers into a tactic's moves, and onto the menu."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from mindfray.core import Ask, Invoke, Moves, Power, System, step
from mindfray.core.ask import no_objections
from mindfray.core.power_data import Pairs
from mindfray.core.powers import using
from mindfray.core.powers.moves import is_attack, powers_field
from mindfray.referee.powers import boosting
from mindfray.referee.powers.terms import Anyone, rules_of, system_of
from mindfray.referee.powers.weighing import Attacks, Wish
from mindfray.referee.powers.worth import USUAL

OWN = ""
"""In place of a tactic's name: the fighter's."""


def without_powers(ask: Ask[Any, Any], fighter: Anyone, glimpse: Any, tactic: str = OWN) -> Moves:
    """A tactic's moves, when it has no wish that it can carry out."""
    act = system_of(ask).tactic(tactic or fighter.sheet.tactic).act
    if boosting.has_none(ask, fighter):
        return act(ask, fighter, glimpse)
    with ask.under(_as_attacker(ask, fighter)):
        return act(ask, fighter, glimpse)


def with_powers(
    ask: Ask[Any, Any], fighter: Anyone, glimpse: Any, wish: Wish, tactic: str = OWN
) -> Moves | None:
    """An exchange, which gives the moves that carry out a wish, or None.

    The tactic picks its attacks for the fighter as the powers' costs would leave them.
    """
    boosts = _boosts_as_attacker(ask, fighter)
    paid = _less(ask, fighter, wish.set_aside)
    attack = _wished_attack(ask, paid, glimpse, wish.attacks, boosts, tactic)
    action = _wished_action(ask, fighter, wish.actions)
    if rules_of(system_of(ask)).stands_for:
        action = _in_a_whole_turn(ask, fighter, glimpse, action, boosts, tactic)
    return _either(ask, action, attack)


@step
def _less(ask: Ask[Any, Any], fighter: Anyone, amounts: Pairs) -> Anyone:
    for key, amount in amounts:
        fighter = rules_of(system_of(ask)).resource(key).spend(ask, fighter, amount)
    return fighter


@step
def _wished_action(ask: Ask[Any, Any], fighter: Anyone, actions: Moves) -> Moves | None:
    if not actions or system_of(ask).forced(ask, fighter):
        return None
    return next(((move,) for move in actions if _can_take(ask, fighter, move)), None)


@step
def _in_a_whole_turn(
    ask: Ask[Any, Any],
    fighter: Anyone,
    glimpse: Any,
    action: Moves | None,
    boosts: Any,
    tactic: str,
) -> Moves | None:
    """The action, and the rest of the usual turn. One on an ally has no foe to go on to."""
    system = system_of(ask)
    rules = rules_of(system)
    if not action or action[0].on == "ally":
        return action
    paid = using.paid_for(rules, ask, fighter, action[0])
    with ask.under(boosts):
        usual = system.tactic(tactic or fighter.sheet.tactic).act(ask, paid, glimpse)
    if system.verb(usual[0]).word != rules.stands_for:
        return action
    return (*action, *usual[1:])


@step
def _wished_attack(
    ask: Ask[Any, Any], paid: Anyone, glimpse: Any, attacks: Attacks, boosts: Any, tactic: str
) -> Moves | None:
    system = system_of(ask)
    if not attacks or system.forced(ask, paid):
        return None
    with ask.under(boosts):
        usual = system.tactic(tactic or paid.sheet.tactic).act(ask, paid, glimpse)
        for verb, names in attacks:
            powers = [each for each in paid.sheet.known_powers() if each.name in names]
            actions = chain([usual], system.menu(ask, paid, glimpse) if verb else ())
            if moves := _with_powers(system, paid, actions, powers, verb):
                return moves
    return None


@step
def _either(ask: Ask, action: Moves | None, attack: Moves | None) -> Moves | None:
    return action or attack


def menu(ask: Ask[Any, Any], fighter: Anyone, glimpse: Any, within_reach: bool) -> Iterator[Moves]:
    """The system's menu, and an action for each power that can be used on oneself or the foe."""
    system = system_of(ask)
    rules = rules_of(system)
    with ask.under(_as_attacker(ask, fighter)):
        actions = list(system.menu(ask, fighter, glimpse))
        for power in using.usable(rules, ask, fighter, "attack"):
            paid = using.paid(rules, ask, fighter, [power])
            simplest_first = _simplest_first(system.menu(ask, paid, glimpse))
            if moves := _with_powers(system, fighter, simplest_first, [power]):
                actions.append(moves)
    yield from actions
    for power in using.usable(rules, ask, fighter, "action"):
        move = Invoke("target" if power.on == "target" else "self", power.name)
        if (within_reach or move.on == "self") and _can_take(ask, fighter, move):
            yield (move,)


def _simplest_first(actions: Iterable[Moves]) -> Iterator[Moves]:
    """A lone move usually serves, and then the rest of the menu need not be drawn up."""
    longer = []
    for moves in actions:
        if len(moves) == 1:
            yield moves
        else:
            longer.append(moves)
    yield from sorted(longer, key=len)


def for_allies(ask: Ask[Any, Any], fighter: Anyone) -> list[Moves]:
    """An action for each power that can be used on an ally."""
    if not any(each.on == "ally" for each in fighter.sheet.known_powers()):
        return []
    powers = using.usable(rules_of(ask.encounter.system), ask, fighter, "action")
    moves = (Invoke("ally", each.name) for each in powers if each.on == "ally")
    return [(move,) for move in moves if _can_take(ask, fighter, move)]


def _can_take(ask: Ask[Any, Any], fighter: Anyone, move: Invoke) -> bool:
    """Whether the system lets the fighter take an action, once the power is paid for."""
    system = system_of(ask)
    rules = rules_of(system)
    moves = system.declare(ask, fighter, (move,), (None,))
    if any(system.objections(ask, fighter, moves)):
        return False
    if rules.objections is no_objections:
        return True
    return not any(rules.objections(ask, using.paid_for(rules, ask, fighter, move), move))


def _as_attacker(ask: Ask[Any, Any], fighter: Anyone) -> Any:
    """Tactics weigh their moves on the real rules, so they see what would be added to them."""
    if boosting.has_none(ask, fighter):
        return None
    system = system_of(ask)
    idle = using.put_away(fighter, "attack", "action")
    return boosting.as_attacker(rules_of(system), ask, idle, system.verbs[0].word)


_boosts_as_attacker = step(_as_attacker)


def _with_powers(
    system: System,
    fighter: Anyone,
    actions: Iterable[Moves],
    powers: Sequence[Power],
    verb: str = USUAL,
) -> Moves | None:
    """The first action that opens with an attack that these powers can go into, with them in it."""
    for first, *rest in actions:
        word = system.verb(first).word
        fits = verb in (USUAL, word) and all(power.counts_in(word) for power in powers)
        if fits and is_attack(first) and not using.named(rules_of(system), fighter.sheet, first):
            names = ", ".join(each.name for each in powers)
            return (first._replace(**{powers_field(first): names}), *rest)
    return None
