"""How the table is run: who plays whom, whose dice are real, what is seen, and the GM's notes."""

from collections.abc import Mapping, Sequence
from typing import get_args

from mindfray.core import Rounds, Sheet, limits
from mindfray.core.errors import IllegalMove, MalformedCommand, listed
from mindfray.core.system import OPTIMAL
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context, take_presets
from mindfray.fight.language.who import take_fighters
from mindfray.fight.language.words import Words, one_of
from mindfray.fight.views.viewer import PUBLIC
from mindfray.fight.views.visibility import Sight
from mindfray.referee import loop
from mindfray.referee.clock import LAP
from mindfray.referee.encounter import TARGETINGS, check_cast, sheet_data
from mindfray.referee.position import Position
from mindfray.store.records import Reveal


def type_ahead(ask: Recorder, context: Context, words: Words) -> None:
    """The rest of the line is answers for the rolls that follow."""
    ask.script.presets.extend(take_presets(context, words))


def auto(ask: Recorder, context: Context, line: str) -> Position:
    from mindfray.files import tidy_sheet  # It is slow to import, and few commands need it.

    position = context.position
    words = Words(line)
    ways = [*context.system.tactic_names, *TARGETINGS]
    names = take_fighters(context, words, until=[*ways, "targeting"])
    changes: dict[str, str] = {}
    while words:
        if words.skip("targeting") and words.peek().key not in TARGETINGS:
            changes["targeting"] = words.required_name(context.names)
        else:
            word = one_of(words.take().text, ways, "a tactic")
            changes["targeting" if word in TARGETINGS else "tactic"] = word
    for name in names:
        fighter = position.fighters[position.seat(name)]
        sheet: Sheet = tidy_sheet(context.system, {**sheet_data(fighter.sheet), **changes})
        position = position.put(position.seat(name), fighter.but(sheet=sheet))
        proviso = ""
        if sheet.tactic == OPTIMAL:
            proviso = ", or as smart while the fight is too large to solve"
        elif context.system.is_expert(sheet):
            proviso = ", or as smart until it has learnt this fight"
        ask.log("gm", secret=f"{name} now fights by the {sheet.tactic} tactic{proviso}.")
    check_cast([fighter.sheet for fighter in position.fighters])
    _mark(ask, "auto", names, True)
    _say_whose_dice_are_not_asked_for(ask, names)
    return position


def manual(ask: Recorder, context: Context, line: str) -> Position:
    names = take_fighters(context, Words(line or "all"))
    _mark(ask, "auto", names, False)
    ask.log("gm", secret=f"You play {listed(names, 'and')}.")
    return context.position


def dice(ask: Recorder, context: Context, line: str) -> Position:
    now = {name: "typed" if name in ask.table.typed else "rolled" for name in context.names}
    names, how = _setting(context, line, ("typed", "rolled"), now, implied="typed")
    _mark(ask, "typed", names, how == "typed")
    ask.log("gm", secret=f"Dice are {how} for {listed(names, 'and')}.")
    _say_whose_dice_are_not_asked_for(ask, names)
    return context.position


def _say_whose_dice_are_not_asked_for(ask: Recorder, names: list[str]) -> None:
    if both := [name for name in names if name in ask.table.typed and name in ask.table.auto]:
        told = f"Rolls are still made for {listed(both, 'and')}: a tactic doesn't wait for dice."
        ask.log("gm", secret=f"{told} To type them, use 'manual', and 'go' for each turn.")


def ask_always(ask: Recorder, context: Context, line: str) -> Position:
    now = {name: "on" if name in ask.table.asked else "off" for name in context.names}
    names, how = _setting(context, line, ("on", "off"), now, implied="on")
    _mark(ask, "asked", names, how == "on")
    which = "Every" if how == "on" else "No"
    ask.log("gm", secret=f"{which} optional choice is put to {listed(names, 'and')}.")
    return context.position


def reveal(ask: Recorder, context: Context, line: str) -> Position:
    """No level is ever implied, since a secret that is let out can't be taken back."""
    now = Sight(ask.encounter, context.position, ask.table, PUBLIC).levels
    names, level = _setting(context, line, get_args(Reveal), now)
    ask.table = ask.table.but(reveal={**ask.table.reveal, **dict.fromkeys(names, level)})
    ask.log("gm", secret=f"What others see of {listed(names, 'and')}: {level}.")
    return context.position


def order(ask: Recorder, context: Context, line: str) -> Position:
    position = context.position
    if not isinstance(context.system.clock, Rounds):
        raise IllegalMove(f"This system counts {context.system.clock.unit}s. Use 'set NAME due N'.")
    first = [position.seat(name) for name in take_fighters(context, Words(line))]
    by_place = sorted(position.standing, key=lambda seat: position.due[seat] % LAP)
    seats = [seat for seat in dict.fromkeys([*first, *by_place]) if seat in by_place]
    names = ", ".join(position.fighters[seat].name for seat in seats)
    ask.log("gm", "The GM sets the order.", secret=names)
    return loop.reorder(position, seats)


def note(ask: Recorder, context: Context, line: str) -> Position:
    """With one capital, "Secret" begins a sentence, and is no instruction."""
    first, _, rest = line.partition(" ")
    if first in ("secret", "SECRET") and rest:
        return secret_note(ask, context, rest)
    return public_note(ask, context, line)


def public_note(ask: Recorder, context: Context, line: str) -> Position:
    ask.log("gm", _written(line))
    return context.position


def secret_note(ask: Recorder, context: Context, line: str) -> Position:
    ask.log("gm", secret=f"[Secret] {_written(line)}")
    return context.position


def _written(line: str) -> str:
    if not line:
        raise MalformedCommand("Type the note after the word, as in: note The walls begin to melt.")
    return line


def title(ask: Recorder, context: Context, line: str) -> Position:
    if not 0 < len(line) <= limits.NAME_LENGTH:
        raise MalformedCommand(
            f"Type a title of up to {limits.NAME_LENGTH} characters, as in: title A quiet night"
        )
    ask.table = ask.table.but(public_title=line)
    ask.log("gm", secret=f"The title that others see: {line}")
    return context.position


def _setting(
    context: Context, line: str, values: Sequence[str], now: Mapping[str, str], implied: str = ""
) -> tuple[list[str], str]:
    """`[WHO] VALUE`, for everybody unless said otherwise. A name alone means `implied`, if any."""
    words = Words(line)
    names = list(context.names)
    if words and words.peek().key not in values:
        names = take_fighters(context, words, values)
    if not words and not (line and implied):
        raise MalformedCommand(
            f"Nothing has changed. End the line with {listed(values)}. "
            f"It is now {_as_it_stands(now)}."
        )
    value = words.take().key if words else implied
    if words:
        names = take_fighters(context, words)
    return names, value


def _as_it_stands(now: Mapping[str, str]) -> str:
    """'typed for Ara and Bram; rolled for Wisp'."""
    holders: dict[str, list[str]] = {}
    for name, value in now.items():
        holders.setdefault(value, []).append(name)
    return "; ".join(f"{value} for {listed(names, 'and')}" for value, names in holders.items())


def _mark(ask: Recorder, setting: str, names: list[str], on: bool) -> None:
    others = [name for name in getattr(ask.table, setting) if name not in names]
    ask.table = ask.table.but(**{setting: (*others, *(names if on else ()))})
