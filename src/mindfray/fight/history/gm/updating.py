"""`update`: a newer sheet for a fighter, who keeps their harm."""

import json
from typing import Any

from mindfray.core import Sheet
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.fight.history.gm.cast import fighter_in_json
from mindfray.fight.history.gm.setting import refusal
from mindfray.fight.history.gm.sheets import among_the_cast
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.words import Words, fold
from mindfray.fight.views.differences import differences
from mindfray.referee import loop
from mindfray.referee.encounter import check_cast, sheet_data
from mindfray.referee.notation import quoted
from mindfray.referee.position import Position
from mindfray.referee.refit import with_newer_sheet


def update_line(name: str, sheet: Sheet) -> str:
    """The command that gives a fighter this sheet."""
    table = json.dumps(sheet_data(sheet), ensure_ascii=False, separators=(",", ":"))
    return f"update {quoted(name)} {table}"


def update(ask: Recorder, context: Context, line: str) -> Position:
    words, position = Words(line), context.position
    seat = position.seat(words.required_name(context.names))
    if not words.peek().key.startswith("{"):
        raise MalformedCommand("update takes a sheet in JSON. 'import' reads a character file.")
    table, rest = fighter_in_json(words.take_the_rest("a sheet"))
    Words(rest).finish()
    fighter, quietly = position.fighters[seat], ask.quietly()
    sheet = among_the_cast(context, _merged(fighter.sheet, table))
    check_cast([sheet if each is fighter else each.sheet for each in position.fighters])
    updated = with_newer_sheet(quietly, fighter, sheet)
    if why := refusal(quietly, position, seat, updated):
        raise IllegalMove(f"That sheet won't do for {fighter.name}. {why}")
    changes = "; ".join(differences(quietly, fighter, updated, with_secrets=False))
    told = f"{fighter.name} has a newer sheet: {changes or 'nothing has changed'}."
    ask.log("gm", detail=told, about=[fighter.name])
    position = position.put(seat, updated)
    return position if updated.out else loop.each(ask, position, context.system.reckon, [seat])


def _merged(old: Sheet, newer: dict[str, Any]) -> dict[str, Any]:
    """Whatever the newer one says nothing of stays, and so do powers that it lacks."""
    written = sheet_data(old)
    table = written | newer
    given = newer.get("powers", [])
    if old.known_powers() and isinstance(given, list):
        names = {fold(str(each.get("name"))) for each in given if isinstance(each, dict)}
        others = [each for each in written.get("powers", ()) if fold(each["name"]) not in names]
        table["powers"] = [*given, *others]
    return table | {"name": old.name, "side": old.side}
