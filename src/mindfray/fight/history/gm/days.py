"""`days`: time passes in a campaign, and the party rests by its system's rules."""

from mindfray.core import limits
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.core.fighter import LEFT
from mindfray.fight.history.gm.table import type_ahead
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.context import Context, between_scenes
from mindfray.fight.language.words import Words, number
from mindfray.referee import loop
from mindfray.referee.action import Action
from mindfray.referee.position import Position


def days(ask: Recorder, context: Context, line: str) -> Position:
    position, camp = context.position, ask.table.camp
    if camp is None:
        raise IllegalMove(
            f"Days pass in a campaign, between fights.{between_scenes(context.system)}"
        )
    words = Words(line)
    count = number(words.take().text) if number(words.peek().text) is not None else 1
    if not (count and 1 <= count <= limits.DAYS):
        raise MalformedCommand(f"days takes a number from 1 to {limits.DAYS}.")
    is_restful = not words.skip("restless")
    type_ahead(ask, context, words)
    for day in range(camp.day + 1, camp.day + count + 1):
        ask.log("gm", f"Day {day} comes.")
        if is_restful:
            position = _rest_for_a_day(ask, position)
    ask.table = ask.table.but(camp=camp.but(day=camp.day + count))
    return position


def _rest_for_a_day(ask: Recorder, position: Position) -> Position:
    system = ask.encounter.system
    if (move := system.a_day) is None:
        return position
    for seat, fighter in enumerate(position.fighters):
        objections = system.verb(move).objections(ask.quietly(), fighter, move)
        if fighter.out != LEFT and not any(objections):
            position = loop.act(ask, position, Action(seat, (move,), (None,)))
    return position
