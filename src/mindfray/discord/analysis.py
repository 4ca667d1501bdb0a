"""Odds and advice, for the GM's eyes. The work is apart from the store's, since it is slow."""

from mindfray import api
from mindfray.discord.desk import Caller, Desk
from mindfray.discord.replies import Replies, told
from mindfray.text import percent

_MOVES_SHOWN = 5


def snapshot(desk: Desk, caller: Caller) -> api.Snapshot:
    return api.Snapshot.of(desk.gms_table(caller).fight)


def odds(now: api.Snapshot) -> Replies:
    found = api.odds(now)
    wins = " · ".join(f"{side} {percent(chance)}" for side, chance in found.win.items())
    drops = ", ".join(f"{fate.name} {percent(fate.out)}" for fate in found.fighters)
    return told(wins, f"Who drops: {drops}.", f"Method: {found.how()}.", *found.conditions())


def advice(now: api.Snapshot) -> Replies:
    found = api.advise(now)
    moves = (
        f"{percent(move.win)} {move.label} (/do {move.command})"
        for move in found.moves[:_MOVES_SHOWN]
    )
    return told(
        f"The chance for {found.side}, after each:", *moves, f"Method: {found.how()}.", *found.notes
    )
