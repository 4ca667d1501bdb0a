"""Analysis that can't wait for a lesson has `smart` stand in for the experts."""

from mindfray.core.errors import listed
from mindfray.odds.expert import lessons
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position


def untaught(encounter: Encounter, position: Position) -> list[int]:
    """The experts who are standing, unless they have learnt this fight."""
    experts = lessons.experts(encounter, position)
    return experts if experts and not lessons.known(encounter, position) else []


def as_smart(position: Position, seats: list[int]) -> Position:
    for seat in seats:
        fighter = position.fighters[seat]
        sheet = fighter.sheet.model_copy(update={"tactic": "smart"})
        position = position.put(seat, fighter.but(sheet=sheet))
    return position


def note(position: Position, seats: list[int]) -> str:
    names = [position.fighters[seat].name for seat in seats]
    who = f"{names[0]} has" if len(names) == 1 else f"{listed(names, 'and')} have"
    return f"{who} not yet learnt this fight, so smart stands in for expert."
