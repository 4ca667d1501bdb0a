"""The GM's commands that change a fight and are nobody's move. Each takes the rest of its line."""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple, get_args

from pydantic import ValidationError

from mindfray.core import Rounds, Sheet, limits
from mindfray.core.errors import IllegalMove, MalformedCommand, did_you_mean, listed
from mindfray.core.system import OPTIMAL
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context, take_presets
from mindfray.fight.language.words import Words, fold, number, one_of
from mindfray.files import tidy_sheet
from mindfray.referee import loop
from mindfray.referee.clock import LAP, NEVER
from mindfray.referee.encounter import TARGETINGS, check_cast, sheet_data
from mindfray.referee.position import Position, fighter_data, read_fighter
from mindfray.store.records import Reveal


class Command(NamedTuple):
    usage: str
    help: str
    run: Callable[[Recorder, Context, str], Position] | None = None
    """None for those that the fight itself carries out, because they move through its history."""


def type_ahead(ask: Recorder, context: Context, words: Words) -> None:
    """The rest of the line is answers for the rolls that follow."""
    ask.script.presets.extend(take_presets(context, words))


def join(ask: Recorder, context: Context, line: str) -> Position:
    position = context.position
    sheet = ask.encounter.latecomer(tidy_sheet(context.system, _table_of(ask, context, line)))
    check_cast([*(fighter.sheet for fighter in position.fighters), sheet])
    fighter = context.system.enter(ask.quietly(), sheet)
    if fighter.out:
        raise IllegalMove(f"{sheet.name} must join standing, but would be {fighter.out}.")
    ask.log("gm", f"{sheet.name} joins {sheet.side}.", about=[sheet.name])
    if set(ask.table.typed) >= set(context.names):
        ask.table = ask.table.but(typed=(*ask.table.typed, sheet.name))
    joined = position.but(fighters=(*position.fighters, fighter), due=(*position.due, NEVER))
    return loop.admit(ask, joined)


def _table_of(ask: Recorder, context: Context, line: str) -> dict[str, Any]:
    if line.startswith("{"):
        try:
            given, end = json.JSONDecoder().raw_decode(line)
        except (ValueError, RecursionError) as error:
            raise MalformedCommand(f"That is not a fighter in JSON: {error}.") from None
        type_ahead(ask, _with_name(context, given.get("name")), Words(line[end:]))
        return dict(given)
    words = Words(line)
    name = []
    while words and words.peek().key != "like" and words.peek(1).key != "=":
        name.append(words.take().text)
    table = dict[str, Any]()
    if words.skip("like"):
        seat = context.position.seat(words.required_name(context.names))
        table = sheet_data(context.position.fighters[seat].sheet)
    table["name"] = " ".join(name)
    while words:
        key = words.peek().text
        if words.peek(1).key != "=":
            raise MalformedCommand(f"Type each trait as key=value. '{key}' has no value.")
        is_a_roll = key.casefold().rpartition(".")[2] in context.system.rolls
        if is_a_roll and key not in context.system.sheet.model_fields:
            type_ahead(ask, _with_name(context, table["name"]), words)
            break
        words.take()
        words.take()
        _assign(table, key, words.take(f"a value for {key}").text)
    return table


def _with_name(context: Context, name: object) -> Context:
    return replace(context, names=[*context.names, str(name)])


def _assign(table: dict[str, Any], key: str, value: str) -> None:
    """`weapon.speed` reaches into a table."""
    outer, _, inner = key.casefold().partition(".")
    held = table.get(outer)
    table[outer] = {**(held if isinstance(held, dict) else {}), inner: value} if inner else value


def leave(ask: Recorder, context: Context, line: str) -> Position:
    position = context.position
    for name in take_fighters(context, Words(line)):
        if position.fighters[position.seat(name)].out:
            raise IllegalMove(f"{name} is already out of the fight.")
        ask.log("gm", f"{name} leaves the fight.", about=[name])
        position = loop.each(ask, position, context.system.depart, [position.seat(name)])
    return position


def set_value(ask: Recorder, context: Context, line: str) -> Position:
    position = context.position
    words = Words(line)
    name = words.required_name(context.names)
    seat = position.seat(name)
    key = words.take("what to set").text.casefold()
    words.skip("=")
    text = " ".join([words.take("the new value").text, *(word.text for word in words.rest())])
    fighter = position.fighters[seat]
    state = [each.name for each in fields(fighter) if each.name != "sheet"]
    traits = [each for each in context.system.sheet.model_fields if each != "name"]
    sheet_key = key.removeprefix("sheet.")
    trait = sheet_key.partition(".")[0]
    if key in state:
        changed = _with_state(context, fighter, key, text)
        before, after = getattr(fighter, key), getattr(changed, key)
    elif key == "due" and not isinstance(context.system.clock, Rounds) and not fighter.out:
        wait = number(text)
        if wait is None or not 1 <= wait <= limits.OVERRIDE:
            raise MalformedCommand(f"due is a wait of 1 {context.system.clock.unit} or more.")
        changed = fighter
        before, after = position.due[seat], wait
        position = position.schedule(seat, wait)
    elif trait in traits:
        key = sheet_key
        table = sheet_data(fighter.sheet)
        _assign(table, key, text)
        changed = fighter.but(sheet=tidy_sheet(context.system, table))
        before, after = getattr(fighter.sheet, trait), getattr(changed.sheet, trait)
        check_cast([changed.sheet if each is fighter else each.sheet for each in position.fighters])
    else:
        hint = did_you_mean(sheet_key, [*state, *traits]) or f" Try a trait, or {listed(state)}."
        raise MalformedCommand(f"{name} has no '{sheet_key}' to set.{hint}")
    told = f"The GM sets {name}'s {key} to {after!r} (it was {before!r})."
    ask.log("gm", secret=told, about=[name])
    to_reckon = [] if changed.out else [seat]
    position = loop.each(ask, position.put(seat, changed), context.system.reckon, to_reckon)
    return loop.admit(ask, position)


def _with_state(context: Context, fighter: Any, key: str, text: str) -> Any:
    before = getattr(fighter, key)
    value: Any = "" if text.casefold() in ("no", "none") and isinstance(before, str) else text
    if isinstance(before, tuple | frozenset):
        value = [] if text.casefold() == "none" else text.strip("[]()").replace(",", " ").split()
    elif type(before) is int:
        value = number(text)
        if value is None or abs(value) > limits.OVERRIDE:
            raise MalformedCommand(
                f"{key} takes a whole number up to {limits.OVERRIDE:,}, not '{text}'."
            )
        if text[0] in "+-":
            value += before
        if value < 0 <= before:
            raise MalformedCommand(f"That would leave {fighter.name}'s {key} at {value}.")
    is_numbers = isinstance(before, tuple) and before and isinstance(before[0], int)
    try:
        if is_numbers and len(value) != len(before):
            raise ValueError(f"it takes {len(before)} numbers")
        changed = read_fighter(context.system, {**fighter_data(fighter), key: value})
    except ValueError as error:
        why = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise MalformedCommand(f"{key} can't be '{text}': {why}. It is now {before!r}.") from None
    return changed.but(sheet=fighter.sheet)


def auto(ask: Recorder, context: Context, line: str) -> Position:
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
        ask.log("gm", secret=f"{name} now fights by the {sheet.tactic} tactic{proviso}.")
    check_cast([fighter.sheet for fighter in position.fighters])
    _mark(ask, "auto", names, True)
    return position


def manual(ask: Recorder, context: Context, line: str) -> Position:
    names = take_fighters(context, Words(line or "all"))
    _mark(ask, "auto", names, False)
    ask.log("gm", secret=f"You play {listed(names, 'and')}.")
    return context.position


def dice(ask: Recorder, context: Context, line: str) -> Position:
    names, how = _setting(context, line, ("typed", "rolled"))
    _mark(ask, "typed", names, how == "typed")
    ask.log("gm", secret=f"Dice are {how} for {listed(names, 'and')}.")
    return context.position


def ask_always(ask: Recorder, context: Context, line: str) -> Position:
    names, how = _setting(context, line, ("on", "off"))
    _mark(ask, "asked", names, how == "on")
    which = "Every" if how == "on" else "No"
    ask.log("gm", secret=f"{which} optional choice is put to {listed(names, 'and')}.")
    return context.position


def reveal(ask: Recorder, context: Context, line: str) -> Position:
    names, level = _setting(context, line, ("full", *get_args(Reveal)))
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
    first, _, rest = line.partition(" ")
    if not line:
        raise MalformedCommand("Type the note after the word, as in: note The walls begin to melt.")
    if first.casefold() == "secret" and rest:
        ask.log("gm", secret=rest)
    else:
        ask.log("gm", line)
    return context.position


def title(ask: Recorder, context: Context, line: str) -> Position:
    if not 0 < len(line) <= limits.NAME_LENGTH:
        raise MalformedCommand(
            f"Type a title of up to {limits.NAME_LENGTH} characters, as in: title A quiet night"
        )
    ask.table = ask.table.but(public_title=line)
    ask.log("gm", secret=f"The title that others see: {line}")
    return context.position


def end(ask: Recorder, context: Context, line: str) -> Position:
    type_ahead(ask, context, Words(line))
    if context.position.stage == "ended":
        raise IllegalMove("The scene has already ended. Type 'scene' to begin the next.")
    ask.log("gm", f"Scene {ask.table.scene} ends.")
    return loop.end_scene(ask, context.position)


def scene(ask: Recorder, context: Context, line: str) -> Position:
    type_ahead(ask, context, Words(line))
    position = loop.next_scene(ask, context.position)
    if position.decided:
        raise IllegalMove(
            "A scene needs two sides standing. Let the fallen recover, or have someone join."
        )
    ask.table = ask.table.but(scene=ask.table.scene + 1)
    ask.log("gm", f"Scene {ask.table.scene} begins.")
    return position


def take_fighters(context: Context, words: Words, until: Sequence[str] = ()) -> list[str]:
    """Take names, sides or "all"."""
    found: list[str] = []
    while not found or (words and words.peek().key not in until):
        sides = {fold(side): side for side in context.position.sides}
        if name := words.whole_name(context.names):
            found.append(name)
        elif words.skip("all"):
            found += context.names
        elif side := words.whole_name(list(sides.values())):
            found += [fighter.name for fighter in context.position.fighters if fighter.side == side]
        else:
            found.append(words.required_name(context.names))
    return list(dict.fromkeys(found))


def _setting(context: Context, line: str, values: Sequence[str]) -> tuple[list[str], str]:
    """`[WHO] [VALUE]`, for everybody and the first value unless said otherwise."""
    words = Words(line)
    names = list(context.names)
    if words and words.peek().key not in values:
        names = take_fighters(context, words, values)
    value = words.take().key if words else values[0]
    if words:
        names = take_fighters(context, words)
    return names, value


def _mark(ask: Recorder, setting: str, names: list[str], on: bool) -> None:
    others = [name for name in getattr(ask.table, setting) if name not in names]
    ask.table = ask.table.but(**{setting: (*others, *(names if on else ()))})


COMMANDS = {
    "go": Command("go", "Let the tactic of whoever is due take this one turn"),
    "undo": Command("undo", "Take back the last command. Repeating it gives the same dice"),
    "redo": Command("redo", "Put back what was undone"),
    "amend": Command("amend CHANGES", "Change the last command, keeping its dice: amend stunt 2"),
    "reroll": Command("reroll", "Repeat the last command with new dice"),
    "cancel": Command("cancel", "Drop the action that is waiting for an answer"),
    "join": Command("join NAME [like NAME] KEY=VALUE...", "Bring in a fighter", join),
    "leave": Command("leave WHO", "Take fighters out", leave),
    "set": Command(
        "set NAME KEY VALUE",
        "Change a fighter's state or a trait. +2 and -2 adjust state",
        set_value,
    ),
    "auto": Command("auto WHO [TACTIC] [targeting HOW]", "Hand fighters to a tactic", auto),
    "manual": Command("manual [WHO]", "Take them back", manual),
    "dice": Command(
        "dice [WHO] typed|rolled", "Stop at each roll for real dice, or roll them for you", dice
    ),
    "ask": Command(
        "ask [WHO] on|off", "Stop for optional choices too, such as boosting a defence", ask_always
    ),
    "reveal": Command(
        "reveal [WHO] hidden|name|tracks|full", "Choose what other sides and posts see", reveal
    ),
    "title": Command("title TEXT", "Give the title that players and posts see", title),
    "order": Command("order NAME...", "Put these fighters first in the round", order),
    "note": Command("note [secret] TEXT", "Write in the log", note),
    "end": Command("end", "End the scene", end),
    "scene": Command("scene", "Begin the next scene. Lasting harm carries over", scene),
}
