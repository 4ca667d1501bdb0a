"""Try a position out in private, to learn whether the rules can carry on from it."""

from random import Random

from mindfray.core import Ticks
from mindfray.core.errors import IllegalMove, MindfrayError
from mindfray.core.moves import slots
from mindfray.referee import autopilot, loop
from mindfray.referee.action import Action
from mindfray.referee.autopilot import Roller
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position

_STEPS = 30
"""Actions and passings of time: enough for a few blows each way."""


def trouble_with(ask: Answerer, position: Position, seat: int) -> str:
    """Why play could not go on with this seat's fighter as they are. Empty if it can."""
    roller = Roller(ask.encounter, Random(0))
    roller.memo = ask.memo
    try:
        _look_at(roller, position, seat)
        _play_on(roller, _against_one_foe(position, seat))
    except IllegalMove as error:
        why = str(error).removeprefix("A tactic made an illegal move. ")
        return f"It would make one of the usual moves illegal. {why}"
    except MindfrayError as error:
        return str(error)
    except Exception:  # A rule can fail in any way on a value that its author never foresaw.
        return "The rules have no meaning for it."
    return ""


def _look_at(ask: Answerer, position: Position, seat: int) -> None:
    """All that a card, a save and the odds read from a fighter."""
    system, fighter = ask.encounter.system, position.fighters[seat]
    Position.from_data(system, position.to_data())
    system.derived(ask, fighter.sheet)
    for hook in (system.status, system.harms, system.vigour, system.threat, system.glimpse):
        hook(ask, fighter)
    if isinstance(system.clock, Ticks) and system.clock.aimed_at:
        target = system.clock.aimed_at(ask, fighter)
        if target and target not in [each.name for each in position.fighters]:
            raise MindfrayError(f"Nobody here is called '{target}'.")


def _against_one_foe(position: Position, seat: int) -> Position:
    """Bystanders stand aside, so that every blow is struck by this fighter or at them."""
    duellists = [seat, *position.foes(seat)[:1]]
    for other in position.standing:
        if other not in duellists:
            position = position.put(other, position.fighters[other].but(out="aside"))
    return position


def _play_on(ask: Roller, position: Position) -> None:
    if position.stage == "ended":
        position = loop.next_scene(ask, position)
    position = loop.admit(ask, position)
    tried: set[int] = set()
    for _ in range(_STEPS):
        if position.decided:
            break
        if due := loop.ready(ask, position):
            if due[0] not in tried:
                tried.add(due[0])
                for option in autopilot.menu(ask, position, due[0]):
                    _check_typable(option)
                    loop.act(ask, position, option)
            action = autopilot.by_tactic(ask, position, due[0], ask.generator)
            position = loop.act(ask, position, action)
        else:
            position = loop.upkeep(ask, position)
    loop.next_scene(ask, position)


def _check_typable(action: Action) -> None:
    """At the table a tactic's move is typed for it, so its numbers must be in range."""
    for move in action.moves:
        for name, slot in slots(move).items():
            if slot.kind == "number" and getattr(move, name) > slot.option.most:
                raise MindfrayError(f"A move's {name} can be {slot.option.most:,} at most.")
