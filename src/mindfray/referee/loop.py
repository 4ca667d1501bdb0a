"""The loop of one fight: who is due, their action, and the passing of time.

odds/crowd.py runs the same loop on many fights at once.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from mindfray.core.chance import Replay
from mindfray.core.clocks import CONTINUES, HOLDS, Hook, Rounds, Ticks
from mindfray.core.moves import Aim, Move, When
from mindfray.referee.action import Action
from mindfray.referee.clock import LAP, NEVER
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position


def ready(ask: Answerer, position: Position) -> list[int]:
    """The seats that may act now. With none, and the fight undecided, it is time for `upkeep`."""
    clock = ask.encounter.system.clock
    if position.stage in ("unstarted", "ended") or position.decided:
        return []
    if isinstance(clock, Rounds):
        first = min(position.standing, key=position.due.__getitem__)
        return [first] if position.due[first] < LAP else []
    due = _due_now(position)
    if (precedence := clock.precedence) and due:
        return [min(due, key=lambda seat: precedence(ask.quietly(), position.fighters[seat]))]
    return due


def act(ask: Answerer, position: Position, action: Action) -> Position:
    """Carry out one action. Whatever is illegal about it goes to `ask.protest`."""
    system, seat = ask.encounter.system, action.actor
    timings = {system.verb(move).when for move in action.moves}
    ask.spotlight(position.fighters[seat])
    if When.TURN in timings:
        position = _take_turn(ask, position, seat)
    elif When.OPENING in timings and position.stage != "opening":
        ask.protest("That can only be done before anyone has taken a turn.")

    names = tuple(
        None if target is None else position.fighters[target].name for target in action.targets
    )
    moves = system.declare(ask.quietly(), position.fighters[seat], action.moves, names)
    if When.TURN in timings:
        _protest(ask, system.objections(ask.quietly(), position.fighters[seat], moves))
    was_out = position.fighters[seat].out
    for move, target in zip(moves, action.targets, strict=True):
        if was_out or not position.fighters[seat].out:
            position = exchange(ask, position, seat, target, move)

    ask.spotlight(position.fighters[seat])
    if When.TURN in timings and not position.fighters[seat].out:
        delay = ask.run(system.delay, position.fighters[seat], moves)
        position = position.schedule(seat, _after(system.clock, position, seat, delay))
        return position.put(seat, ask.run(system.finish, position.fighters[seat], moves))
    return _leaders_first(ask, position) if When.OPENING in timings else position


def exchange(
    ask: Answerer, position: Position, seat: int, target: int | None, move: Move
) -> Position:
    """Carry out one move of an action."""
    verb, actor = ask.encounter.system.verb(move), position.fighters[seat]
    if verb.aim is Aim.SELF or target is None:
        ask.spotlight(actor)
        ask.announce(move)
        _protest(ask, verb.objections(ask.quietly(), actor, move))
        return position.put(seat, verb.exchange(ask, actor, move))
    foe = position.fighters[target]
    ask.spotlight(actor, foe)
    ask.announce(move)
    if foe.out:
        ask.say(f"{foe.name} is already out, so that is wasted.")
        return position
    _protest(ask, verb.objections(ask.quietly(), actor, foe, move))
    actor, foe = verb.exchange(ask, actor, foe, move)
    return position.put(seat, actor).put(target, foe)


def upkeep(ask: Answerer, position: Position) -> Position:
    """Start the fight, or pass to the next tick or round on which anybody is due."""
    clock = ask.encounter.system.clock
    starting = position.stage == "unstarted"
    if starting:
        position = position.but(stage="opening", time=0)
    if isinstance(clock, Rounds):
        return _next_round(ask, clock, position, starting)
    position = _join(ask, clock, position) if starting else each(ask, position, clock.land)
    return position if position.decided else _next_tick(ask, clock, position)


def end_scene(ask: Answerer, position: Position) -> Position:
    """Stop the clock. Whatever was still waiting to land does so."""
    system = ask.encounter.system
    if position.stage == "ended":
        return position
    if isinstance(system.clock, Ticks):
        position = each(ask, position, system.clock.land)
    return each(ask, position, system.end_scene, range(len(position.fighters))).but(stage="ended")


def next_scene(ask: Answerer, position: Position) -> Position:
    """The same fighters, with their lasting harm, about to fight again."""
    position = end_scene(ask, position)
    position = each(ask, position, ask.encounter.system.begin_scene, range(len(position.fighters)))
    return Position(
        position.fighters, tuple(NEVER if fighter.out else 0 for fighter in position.fighters)
    )


def admit(ask: Answerer, position: Position) -> Position:
    """Give a place on the clock to anyone standing without one: a latecomer, or someone brought back."""
    clock = ask.encounter.system.clock
    for seat in position.standing:
        if position.due[seat] < NEVER or position.stage in ("unstarted", "ended"):
            continue
        if isinstance(clock, Rounds):
            last = max((due % LAP for due in position.due if due < NEVER), default=-1)
            position = position.schedule(seat, min(last + 1, LAP - 1))
        else:
            own = _solo(ask, position, seat, clock.join)
            position = position.schedule(seat, ask.run(clock.first_tick, position.best_join, own))
            position = each(ask, position, clock.refresh, [seat] if position.due[seat] == 0 else [])
    return position


def each(
    ask: Answerer, position: Position, hook: Hook, seats: Iterable[int] | None = None
) -> Position:
    """Run a hook on these seats, or on everyone standing."""
    for seat in position.standing if seats is None else seats:
        position = position.put(seat, _solo(ask, position, seat, hook))
    return position


def reorder(position: Position, order: Sequence[int]) -> Position:
    """Put seats in this order within the round. Those who have had their turn have still had it."""
    for place, seat in enumerate(order):
        position = position.schedule(
            seat, place + (LAP if LAP <= position.due[seat] < NEVER else 0)
        )
    return position


def _solo(ask: Answerer, position: Position, seat: int, hook: Hook) -> Any:
    ask.spotlight(position.fighters[seat])
    return ask.run(hook, position.fighters[seat])


def _protest(ask: Answerer, reasons: Iterable[str]) -> None:
    for reason in reasons:
        ask.protest(reason)


def _due_now(position: Position) -> list[int]:
    return [seat for seat, due in enumerate(position.due) if due == 0]


def _take_turn(ask: Answerer, position: Position, seat: int) -> Position:
    clock, fighter = ask.encounter.system.clock, position.fighters[seat]
    if seat not in (up := ready(ask, position)):
        early = position.due[seat] if isinstance(clock, Ticks) else 0
        if clock.step_in and (stepped_in := ask.run(clock.step_in, fighter, early)):
            position = position.put(seat, stepped_in)
        else:
            ask.protest(
                f"It is {position.fighters[up[0]].name}'s turn." if up else "Nobody is due to act."
            )
            if isinstance(clock, Ticks) and early:
                position = each(ask, position, clock.refresh, [seat])
    return position.but(stage="running")


def _after(clock: Ticks | Rounds, position: Position, seat: int, delay: int) -> int:
    """When a seat is next due, after an action with this delay."""
    due = position.due[seat]
    if delay == CONTINUES:
        return due
    if isinstance(clock, Ticks):
        return delay
    if delay == HOLDS:
        return min(1 + max(other for other in (0, *position.due) if other < LAP), LAP - 1)
    return due % LAP + LAP


def _join(ask: Answerer, clock: Ticks, position: Position) -> Position:
    results = {seat: _solo(ask, position, seat, clock.join) for seat in position.standing}
    position = position.but(best_join=max(results.values()))
    for seat, own in results.items():
        ask.spotlight(position.fighters[seat])
        position = position.schedule(seat, ask.run(clock.first_tick, position.best_join, own))
    return position


def _next_tick(ask: Answerer, clock: Ticks, position: Position) -> Position:
    wait = min(position.due)
    position = position.but(
        time=position.time + wait,
        due=tuple(due - wait if due < NEVER else due for due in position.due),
    )
    ask.chime(position.time)
    if clock.deliver:
        for seat in _due_now(position):
            position = deliver(ask, clock, position, seat)
        position = each(ask, position, clock.land)
    return position if position.decided else each(ask, position, clock.refresh, _due_now(position))


def deliver(ask: Answerer, clock: Ticks, position: Position, seat: int) -> Position:
    """A seat's attack under way, if it has one, reaches its target."""
    attacker = position.fighters[seat]
    if not (clock.deliver and clock.aimed_at and (name := clock.aimed_at(ask.quietly(), attacker))):
        return position
    target = position.fighters[position.seat(name)]
    ask.spotlight(attacker, target)
    if target.out:
        ask.say(f"{attacker.name}'s attack is wasted: {name} is already out.")
        return position
    attacker, target = clock.deliver(ask, attacker, target)
    return position.put(seat, attacker).put(position.seat(name), target)


def _next_round(ask: Answerer, clock: Rounds, position: Position, starting: bool) -> Position:
    places = tuple(
        NEVER if f.out else due % LAP
        for f, due in zip(position.fighters, position.due, strict=True)
    )
    ask.chime(position.time + 1)
    position = each(ask, position.but(time=position.time + 1, due=places), clock.refresh)
    if starting or clock.every_round:
        position = reorder(
            position, _ranked(ask, clock, position, position.standing, clock.initiative)
        )
    return position


def _ranked(
    ask: Answerer, clock: Rounds, position: Position, seats: list[int], roll: Hook
) -> list[int]:
    results = {seat: _solo(ask, position, seat, roll) for seat in seats}
    order = []
    for _, group in groupby(
        sorted(seats, key=results.__getitem__, reverse=True), results.__getitem__
    ):
        tied = list(group)
        if clock.tiebreak and len(tied) > 1 and _breakable(ask, position, tied, clock.tiebreak):
            tied = _ranked(ask, clock, position, tied, clock.tiebreak)
        order += tied
    return order


def _breakable(ask: Answerer, position: Position, tied: list[int], tiebreak: Hook) -> bool:
    replay = Replay[Any, Encounter](ask.encounter, ask.memo)
    return (
        len(
            {
                result
                for seat in tied
                for result, _ in replay.paths(tiebreak, position.fighters[seat])
            }
        )
        > 1
    )


def _leaders_first(ask: Answerer, position: Position) -> Position:
    clock = ask.encounter.system.clock
    if not (isinstance(clock, Rounds) and clock.leads and position.stage == "opening"):
        return position
    leaders = [fighter for fighter in position.fighters if clock.leads(ask.quietly(), fighter)]

    def place(seat: int) -> tuple[bool, int]:
        fighter = position.fighters[seat]
        ahead = (
            fighter.side in {f.side for f in leaders} if clock.side_follows else fighter in leaders
        )
        return not ahead, position.due[seat]

    return reorder(position, sorted(position.standing, key=place))
