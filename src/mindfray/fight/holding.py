"""Whose moves can be held while another action waits, and which are still to be made."""

from mindfray.core import System, Ticks
from mindfray.referee import clock
from mindfray.referee.notation import spell_name
from mindfray.referee.position import Position
from mindfray.store.records import Entry, Held, TableState


def still_held(system: System, position: Position, table: TableState) -> list[Held]:
    """In order. One lapses when its fighter is no longer due on that tick."""
    due = _due_on_this_tick(system, position) if table.held else []
    now = table.scene, position.time
    return [each for each in table.held if each.fighter in due and (each.scene, each.time) == now]


def could_hold(system: System, position: Position, waiting: Entry) -> list[str]:
    """Those due on the same tick as the waiting action, but for its maker and whoever it asks."""
    if not (waiting.question and waiting.kind == "action"):
        return []
    due = _due_on_this_tick(system, position)
    actor = next((name for name in due if _is_the_actor(system, name, waiting)), None)
    return [name for name in due if name not in (actor, waiting.question.answerer)]


def _is_the_actor(system: System, name: str, action: Entry) -> bool:
    return action.command.startswith(f"{spell_name(system, name)} ")


def _due_on_this_tick(system: System, position: Position) -> list[str]:
    if not isinstance(system.clock, Ticks) or position.decided or position.stage == "ended":
        return []
    due = (seat for seat in position.standing if clock.is_due(system.clock, position.due[seat]))
    return [position.fighters[seat].name for seat in due]
