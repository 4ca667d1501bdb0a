"""Put powers into a tactic's moves, and onto the menu."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from mindfray.core import Ask, Invoke, Moves, Power, Role, System
from mindfray.core.powers import using
from mindfray.core.powers.moves import is_attack, powers_field
from mindfray.referee.powers import boosting
from mindfray.referee.powers.exchanges import Anyone, rules_of
from mindfray.referee.powers.weighing import Wish
from mindfray.referee.powers.worth import USUAL

Act = Callable[[Ask, Anyone, Any], Moves]


def by_wish(ask: Ask[Any, Any], act: Act, fighter: Anyone, glimpse: Any, wish: Wish) -> Moves:
    """A tactic's moves. It picks them for the fighter as the powers' costs would leave them."""
    for action in wish.actions:
        if _can_take(ask, fighter, action):
            return (action,)
    system: System = ask.encounter.system
    rules = rules_of(system)
    with ask.under(_as_attacker(ask, fighter)):
        by_name = {each.name: each for each in fighter.sheet.known_powers()}
        for verb, names in wish.attacks:
            powers = [by_name[name] for name in names]
            paid = using.paid(rules, ask, fighter, powers)
            for kept in (by_name[name] for name in wish.kept_for):
                if not any(using.shortfalls(rules, ask, paid, kept)):
                    paid = using.paid(rules, ask, paid, [kept])
            actions = [act(ask, paid, glimpse), *(system.menu(ask, paid, glimpse) if verb else ())]
            if moves := _with_powers(system, fighter, actions, powers, verb):
                return moves
        return act(ask, fighter, glimpse)


def menu(ask: Ask[Any, Any], fighter: Anyone, glimpse: Any, within_reach: bool) -> Iterator[Moves]:
    """The system's menu, and an action for each power that can be used on oneself or the foe."""
    system: System = ask.encounter.system
    rules = rules_of(system)
    with ask.under(_as_attacker(ask, fighter)):
        actions = list(system.menu(ask, fighter, glimpse))
        for power in using.usable(rules, ask, fighter, "attack"):
            paid = using.paid(rules, ask, fighter, [power])
            if moves := _with_powers(system, fighter, system.menu(ask, paid, glimpse), [power]):
                actions.append(moves)
    yield from actions
    for power in using.usable(rules, ask, fighter, "action"):
        move = Invoke("target" if power.on == "target" else "self", power.name)
        if (within_reach or move.on == "self") and _can_take(ask, fighter, move):
            yield (move,)


def for_allies(ask: Ask[Any, Any], fighter: Anyone) -> list[Moves]:
    """An action for each power that can be used on an ally."""
    powers = using.usable(rules_of(ask.encounter.system), ask, fighter, "action")
    moves = (Invoke("ally", each.name) for each in powers if each.on == "ally")
    return [(move,) for move in moves if _can_take(ask, fighter, move)]


def _can_take(ask: Ask[Any, Any], fighter: Anyone, move: Invoke) -> bool:
    """Whether the system lets the fighter take an action, once the power is paid for."""
    system: System = ask.encounter.system
    rules = rules_of(system)
    moves = system.declare(ask, fighter, (move,), (None,))
    paid = using.paid(rules, ask, fighter, using.named(rules, fighter.sheet, move))
    to_the_turn = system.objections(ask, fighter, moves)
    return not (any(to_the_turn) or any(rules.objections(ask, paid, move)))


def _as_attacker(ask: Ask[Any, Any], fighter: Anyone) -> Any:
    """Tactics weigh their moves on the real rules, so they see what would be added to them."""
    if not (fighter.sheet.known_powers() or fighter.active_effects or ask.encounter.house_rules):
        return None
    system: System = ask.encounter.system
    idle = using.put_away(fighter, "attack", "action")
    part = boosting.part(rules_of(system), ask, idle, Role.ACTOR, system.verbs[0].word)
    return boosting.for_an_ally(part)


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
