"""`say`: narration by itself."""

import re

from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.script import narration
from mindfray.fight.language.context import Context
from mindfray.fight.language.story import required
from mindfray.fight.language.words import Words
from mindfray.referee.position import Position

_TELLER = re.compile(r'@("(?:\\.|[^"\\])*") ')
"""How `NAME say TEXT` is saved when the GM gives it."""


def say(ask: Recorder, context: Context, line: str) -> Position:
    giver = ask.script.giver
    teller = giver.fighter
    if giver.is_gm and (found := _TELLER.match(line)):
        teller, line = Words(found[1]).required_name(context.names), line[found.end() :]
    story = narration(giver, teller, required(line))
    ask.tell(story)
    if giver.fighter:
        ask.table = ask.table.but(told={**ask.table.told, giver.fighter: story.quote})
    return context.position
