"""A system's rules with powers in force: each exchange and each hook is wrapped, once."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial, wraps
from typing import Any, TypeVar

from mindfray.core import (
    CONTINUES,
    DONE,
    Aim,
    Ask,
    Moves,
    Rounds,
    Status,
    System,
    Verb,
    When,
    step,
    unchanged,
)
from mindfray.core.boosts import Boosts
from mindfray.core.clocks import Clock
from mindfray.core.powers import effects, using
from mindfray.core.powers.moves import powers_field
from mindfray.referee.powers import boosting, card, exchanges
from mindfray.referee.powers.terms import Anyone, is_delivered_later, rules_of

Hook = TypeVar("Hook", bound=Callable[..., Any] | None)


@cache
def empowered(system: System) -> System:
    """It plays as the system does wherever there are no powers, but analysis takes longer."""
    rules = rules_of(system)
    wrapped = cache(partial)  # Verbs that share their rules must go on sharing them.

    @step
    def boosts_of(ask: Ask, fighter: Anyone) -> Boosts | None:
        return boosting.alone(rules, ask, fighter, boosting.NO_VERB)

    @cache
    def boosted(hook: Hook) -> Hook:
        if hook is None or hook is unchanged:
            return hook

        @wraps(hook)
        def with_boosts(ask: Ask, fighter: Anyone, *values: Any) -> Any:
            with ask.under(boosts_of(ask, fighter)):
                return hook(ask, fighter, *values)

        return with_boosts  # type: ignore[return-value]

    def verb(bare: Verb) -> Verb:
        exchange = wrapped(_way_of_making(system, bare), bare.exchange)
        if not (system.powers and powers_field(bare.move)):
            return replace(bare, exchange=exchange)
        objections = wrapped(exchanges.objections, bare.objections)
        return replace(bare, exchange=exchange, objections=objections)

    def clock(bare: Clock) -> Clock:
        bare = replace(bare, refresh=boosted(bare.refresh))
        if isinstance(bare, Rounds):
            rolls = {"initiative": boosted(bare.initiative), "tiebreak": boosted(bare.tiebreak)}
            return replace(bare, **rolls)
        deliver = bare.deliver and partial(exchanges.delivery, bare.deliver)
        if deliver:
            bare = replace(bare, refresh=once_the_action_is_over(bare.refresh))
        return replace(bare, join=boosted(bare.join), land=boosted(bare.land), deliver=deliver)

    @step
    def end_the_action(ask: Ask, fighter: Anyone) -> Anyone:
        return fighter if rules.is_busy(ask, fighter) else effects.as_a_turn_ends(ask, fighter)

    def once_the_action_is_over(refresh: Callable[..., Any]) -> Callable[..., Any]:
        """An attack that lands later has the effects of the turn that it was made in."""
        return wraps(refresh)(lambda ask, fighter: refresh(ask, end_the_action(ask, fighter)))

    status, finish = boosted(system.status), boosted(system.finish)

    def card_of(ask: Ask, fighter: Anyone) -> Status:
        return card.with_powers(rules, ask, fighter, status(ask, fighter))

    def delay(ask: Ask, fighter: Anyone, moves: Moves) -> int:
        """An action's powers have been put away by now, but they count in how long it takes."""
        timed = next(move for move in moves if system.verb(move).when is When.TURN)
        named = [power for move in moves for power in using.named(rules, fighter.sheet, move)]
        with ask.under(boosting.alone(rules, ask, fighter, system.verb(timed).word, named)):
            return system.delay(ask, fighter, moves)

    def end_turn(ask: Ask, fighter: Anyone, moves: Moves) -> Anyone:
        is_timed = any(effect.turns for effect in fighter.active_effects)
        counts = is_timed and _ends_the_turn(system, ask, fighter, moves)
        finished: Anyone = finish(ask, fighter, moves)
        if not counts:
            return finished
        older = effects.a_turn_older(finished)
        return older if exchanges.is_between_turns(system) else effects.as_a_turn_ends(ask, older)

    def end_scene(ask: Ask, fighter: Anyone) -> Anyone:
        ended: Anyone = system.end_scene(ask, fighter)
        return effects.without(ask, ended, lambda effect: True).but(
            powers_in_use=(), powers_used=()
        )

    return replace(
        system,
        verbs=[verb(each) for each in system.verbs],
        clock=clock(system.clock),
        status=card_of,
        delay=delay,
        finish=end_turn,
        end_scene=end_scene,
        glimpse=boosted(system.glimpse),
        threat=boosted(system.threat),
    )


def _way_of_making(system: System, verb: Verb) -> Callable[..., Any]:
    if verb.aim is Aim.SELF:
        return exchanges.on_oneself
    if verb.aim is Aim.ALLY:
        return exchanges.on_an_ally
    can_be_warded = powers_field(verb.move) and not is_delivered_later(system, verb.move)
    return exchanges.attack if can_be_warded else exchanges.on_a_foe


def _ends_the_turn(system: System, ask: Ask, fighter: Anyone, moves: Moves) -> bool:
    """On a clock of ticks, every action that takes time is a turn."""
    delay = system.delay(ask.quietly(), fighter, moves)
    if isinstance(system.clock, Rounds):
        return delay == DONE
    return delay != CONTINUES and not rules_of(system).is_busy(ask, fighter)
