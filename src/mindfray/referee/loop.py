"""The loop of one fight: who is due, their action, and the passing of time.

odds/batch/ runs the same loop on many fights at once. The two share `clock.py` and `action.py`,
and tests/odds/test_lockstep.py holds the rest of them together.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from mindfray.core import Aim, Fighter, Rounds, Ticks
from mindfray.core.chance import Replay
from mindfray.core.clocks import Hook, Rank
from mindfray.core.moves import Move
from mindfray.referee import clock as timing
from mindfray.referee.action import (
    TOO_LATE_TO_OPEN,
    Action,
    CalledOff,
    CutShort,
    check_turn,
    is_opening,
    make_move,
    takes_turn,
)
from mindfray.referee.clock import LAP, NEVER
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position


def ready(ask: Answerer, position: Position) -> list[int]:
    """The seats that may act now. With none, and the fight undecided, it is time for `upkeep`."""
    clock = ask.encounter.rules.clock
    if position.stage in ("unstarted", "ended") or position.decided:
        return []
    due = _due_now(ask, position)
    if due and isinstance(clock, Rounds):
        return [min(due, key=position.due.__getitem__)]
    if due and isinstance(clock, Ticks) and clock.precedence:
        return [min(due, key=lambda seat: _precedence(ask, position, seat))]
    return due


def place(ask: Answerer, position: Position, seat: int) -> tuple[int, int]:
    """As things stand, a lower one acts sooner."""
    return position.due[seat], _precedence(ask, position, seat)


def _precedence(ask: Answerer, position: Position, seat: int) -> int:
    clock = ask.encounter.rules.clock
    if isinstance(clock, Ticks) and clock.precedence:
        return clock.precedence(ask.quietly(), position.fighters[seat])
    return 0


def act(ask: Answerer, position: Position, action: Action) -> Position:
    """Carry out one action. Whatever is illegal about it goes to `ask.protest`."""
    system, seat = ask.encounter.rules, action.actor
    position, action = declare(ask, position, action)
    ask.begin_action(position, action)
    was_standing = not position.fighters[seat].out
    for move, target in zip(action.moves, action.targets, strict=True):
        if was_standing and position.fighters[seat].out:
            break
        try:
            position = _move(ask, position, seat, target, move)
        except CalledOff:
            continue
        except CutShort as cut:
            position = _as_left_by(cut, position)

    ask.spotlight(position.fighters[seat])
    if is_opening(system, action.moves):
        return _leaders_first(ask, position)
    if takes_turn(system, action.moves) and not position.fighters[seat].out:
        return _end_turn(ask, position, action)
    return position


def declare(ask: Answerer, position: Position, action: Action) -> tuple[Position, Action]:
    """All that comes before an action's first move. Each move is told its place in the action."""
    system, seat = ask.encounter.rules, action.actor
    turn = takes_turn(system, action.moves)
    ask.spotlight(position.fighters[seat])
    if turn:
        position = _take_turn(ask, position, seat)
    elif is_opening(system, action.moves) and position.stage != "opening":
        ask.protest(TOO_LATE_TO_OPEN)

    fighter = position.fighters[seat]
    names = tuple(None if each is None else position.fighters[each].name for each in action.targets)
    moves = system.declare(ask.quietly(), fighter, action.moves, names)
    if turn:
        check_turn(ask, fighter, moves)
    return position, action._replace(moves=moves)


def upkeep(ask: Answerer, position: Position) -> Position:
    """Start the fight, or pass to the next tick or round on which anybody is due."""
    clock = ask.encounter.rules.clock
    if position.stage == "unstarted":
        position = at_the_start(position)
        if isinstance(clock, Rounds):
            return _open_round(ask, clock, position.but(time=1), first=True)
        return _next_tick(ask, clock, _join(ask, clock, position))
    if isinstance(clock, Rounds):
        return _open_round(ask, clock, _pass_time(ask, position), first=False)
    position = each(ask, position, clock.land)
    return position if position.decided else _next_tick(ask, clock, position)


def at_the_start(position: Position) -> Position:
    """Everyone standing is on the clock, and nobody has rolled for a place on it."""
    due = tuple(NEVER if fighter.out else 0 for fighter in position.fighters)
    return position.but(stage="opening", time=0, due=due)


def end_scene(ask: Answerer, position: Position) -> Position:
    """Stop the clock. Whatever was still waiting to land does so."""
    system = ask.encounter.rules
    position = position.with_result()
    if position.stage == "ended":
        return position
    if isinstance(system.clock, Ticks):
        position = each(ask, position, system.clock.land).with_result()
    everyone = range(len(position.fighters))
    return each(ask, position, system.end_scene, everyone).but(stage="ended")


def next_scene(ask: Answerer, position: Position) -> Position:
    """The same fighters, with their lasting harm, about to fight again."""
    position = end_scene(ask, position)
    everyone = range(len(position.fighters))
    position = each(ask, position, ask.encounter.rules.begin_scene, everyone)
    return Position(position.fighters, at_the_start(position).due)


def setting_out(ask: Answerer, fighter: Fighter[Any]) -> Fighter[Any]:
    """A member of a campaign's party, as a new fight would find them."""
    replay = Replay[Any, Encounter](ask.encounter, ask.memo)
    ways = replay.paths(ask.encounter.system.begin_scene, fighter)
    likeliest: Fighter[Any] = max(ways, key=lambda way: way[1])[0]
    return likeliest


def admit(ask: Answerer, position: Position) -> Position:
    """Give a place on the clock to anyone standing without one, such as a latecomer.

    Nobody needs one while the fight is decided.
    """
    clock = ask.encounter.rules.clock
    if position.stage in ("unstarted", "ended") or position.decided:
        return position
    for seat in [seat for seat in position.standing if position.due[seat] == NEVER]:
        if isinstance(clock, Rounds):
            last = max((due % LAP for due in position.due if due < NEVER), default=-1)
            position = position.schedule(seat, min(last + 1, LAP - 1))
            continue
        own = _solo(ask, position, seat, clock.join)
        position = position.schedule(seat, ask.run(clock.first_tick, position.best_join, own))
        if timing.is_refreshed(clock, position.due[seat]):
            position = each(ask, position, clock.refresh, [seat])
    return position


def each(
    ask: Answerer, position: Position, hook: Hook, seats: Iterable[int] | None = None
) -> Position:
    """Run a hook on these seats, or on everyone standing."""
    for seat in position.standing if seats is None else seats:
        position = position.put(seat, _solo(ask, position, seat, hook))
    return position


def reorder(position: Position, order: Sequence[int]) -> Position:
    """Put seats in this order within the round."""
    return position.but(due=timing.reordered(position.due, order))


def _solo(ask: Answerer, position: Position, seat: int, hook: Hook) -> Any:
    ask.spotlight(position.fighters[seat])
    return ask.run(hook, position.fighters[seat])


def _due_now(ask: Answerer, position: Position) -> list[int]:
    clock = ask.encounter.rules.clock
    return [seat for seat, due in enumerate(position.due) if timing.is_due(clock, due)]


# An action.


def _take_turn(ask: Answerer, position: Position, seat: int) -> Position:
    up = ready(ask, position)
    if seat not in up:
        position = _step_in(ask, position, seat, up)
    return position.but(stage="running")


def _step_in(ask: Answerer, position: Position, seat: int, up: list[int]) -> Position:
    clock = ask.encounter.rules.clock
    early = position.due[seat] if isinstance(clock, Ticks) else 0
    stepped_in = clock.step_in and ask.run(clock.step_in, position.fighters[seat], early)
    if stepped_in:
        return position.put(seat, stepped_in)
    ask.protest(ask.whose_turn([position.fighters[each].name for each in up]))
    return each(ask, position, clock.refresh, [seat]) if early else position


def _move(ask: Answerer, position: Position, seat: int, target: int | None, move: Move) -> Position:
    verb, actor = ask.encounter.rules.verb(move), position.fighters[seat]
    if verb.aim is Aim.SELF or target is None:
        ask.spotlight(actor)
        ask.announce(move)
        return position.put(seat, make_move(verb, ask, actor, move))
    foe = position.fighters[target]
    ask.spotlight(actor, foe)
    ask.announce(move)
    if foe.out:
        ask.say(f"{foe.name} is already out, so that is wasted.")
        return position
    actor, foe = make_move(verb, ask, actor, foe, move)
    return position.put(seat, actor).put(target, foe)


def _as_left_by(cut: CutShort, position: Position) -> Position:
    for fighter in cut.fighters:
        position = position.put(position.seat(fighter.name), fighter)
    return position


def _end_turn(ask: Answerer, position: Position, action: Action) -> Position:
    system, seat = ask.encounter.rules, action.actor
    delay = ask.run(system.delay, position.fighters[seat], action.moves)
    last_due = max((position.due[each] for each in _due_now(ask, position)), default=0)
    due = timing.after_action(system.clock, position.due[seat], delay, last_due)
    finished = ask.run(system.finish, position.fighters[seat], action.moves)
    return position.schedule(seat, due).put(seat, finished)


def _leaders_first(ask: Answerer, position: Position) -> Position:
    clock = ask.encounter.rules.clock
    if not (isinstance(clock, Rounds) and clock.leads and position.stage == "opening"):
        return position
    leading = [clock.leads(ask.quietly(), fighter) for fighter in position.fighters]
    sides = [fighter.side for fighter in position.fighters]
    return position.but(due=timing.leaders_first(clock, position.due, leading, sides))


# The passing of time.


def _pass_time(ask: Answerer, position: Position) -> Position:
    clock = ask.encounter.rules.clock
    time = timing.time_to_pass(clock, min(position.due))
    dues = tuple(timing.after_passing(clock, due, time) for due in position.due)
    return position.but(time=position.time + time, due=dues)


def _refresh(ask: Answerer, position: Position) -> Position:
    clock = ask.encounter.rules.clock
    seats = [seat for seat, due in enumerate(position.due) if timing.is_refreshed(clock, due)]
    return each(ask, position, clock.refresh, seats)


def _join(ask: Answerer, clock: Ticks, position: Position) -> Position:
    results = {seat: _solo(ask, position, seat, clock.join) for seat in position.standing}
    position = position.but(best_join=max(results.values()))
    for seat, own in results.items():
        ask.spotlight(position.fighters[seat])
        position = position.schedule(seat, ask.run(clock.first_tick, position.best_join, own))
    return position


def _next_tick(ask: Answerer, clock: Ticks, position: Position) -> Position:
    position = _pass_time(ask, position)
    ask.chime(position.time)
    if clock.deliver:
        for seat in _due_now(ask, position):
            position = _deliver(ask, clock, position, seat)
        position = each(ask, position, clock.land)
    return position if position.decided else _refresh(ask, position)


def _deliver(ask: Answerer, clock: Ticks, position: Position, seat: int) -> Position:
    """A seat's attack under way, if it has one, reaches its target."""
    attacker = position.fighters[seat]
    if attacker.out or not (clock.deliver and clock.aimed_at):
        return position
    name = clock.aimed_at(ask.quietly(), attacker)
    if not name:
        return position
    target = position.fighters[position.seat(name)]
    ask.spotlight(attacker, target)
    if target.out:
        ask.say(f"{attacker.name}'s attack is wasted: {name} is already out.")
        return position
    try:
        attacker, target = clock.deliver(ask, attacker, target)
    except CutShort as cut:
        return _as_left_by(cut, position)
    return position.put(seat, attacker).put(position.seat(name), target)


def _open_round(ask: Answerer, clock: Rounds, position: Position, first: bool) -> Position:
    ask.chime(position.time)
    position = _refresh(ask, position)
    if position.decided or not (first or clock.every_round):
        return position
    return reorder(position, _ranked(ask, clock, position, position.standing, clock.initiative))


def _ranked(
    ask: Answerer, clock: Rounds, position: Position, seats: list[int], roll: Hook[Any, Any, Rank]
) -> list[int]:
    results = {seat: _solo(ask, position, seat, roll) for seat in seats}
    highest_first = sorted(seats, key=results.__getitem__, reverse=True)
    order = []
    for _, tied in groupby(highest_first, results.__getitem__):
        order += _untied(ask, clock, position, list(tied))
    return order


def _untied(ask: Answerer, clock: Rounds, position: Position, tied: list[int]) -> list[int]:
    """Those tied roll again, unless no roll could part them."""
    if len(tied) == 1 or not clock.tiebreak:
        return tied
    paths = Replay[Any, Encounter](ask.encounter, ask.memo).paths
    results = {roll for seat in tied for roll, _ in paths(clock.tiebreak, position.fighters[seat])}
    return _ranked(ask, clock, position, tied, clock.tiebreak) if len(results) > 1 else tied
