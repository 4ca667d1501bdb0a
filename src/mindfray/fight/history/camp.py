"""A campaign's own log is played like a fight that is always between scenes, with one side."""

from mindfray.core.errors import IllegalMove
from mindfray.referee.position import Position

_FOR_FIGHTS = ("go", "end", "scene", "order", "auto", "manual", "ask", "reveal", "title")


def check_command(command: str | None) -> None:
    if command in _FOR_FIGHTS:
        raise IllegalMove(f"'{command}' is for a fight, and this is a campaign between fights.")


def check_party(position: Position) -> None:
    if len(position.sides) > 1:
        raise IllegalMove(f"Everybody in a campaign is on one side, {position.sides[0]}.")
