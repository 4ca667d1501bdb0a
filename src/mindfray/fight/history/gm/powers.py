"""Effects that the GM puts on fighters and lifts, and powers that are learnt in mid-fight."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mindfray.core import Effect, Fighter, Power, Sheet, limits
from mindfray.core.boosts import key_of
from mindfray.core.errors import IllegalMove, MalformedCommand, did_you_mean, listed
from mindfray.core.power_data import times
from mindfray.core.powers import effects
from mindfray.fight.history.gm.setting import refusal
from mindfray.fight.history.gm.sheets import among_the_cast
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.who import take_some_fighters
from mindfray.fight.language.words import ASSIGNMENTS, Words, fold, names_like, number, only
from mindfray.files.changes import read_value, with_change
from mindfray.files.shapes import Shape, locate
from mindfray.referee.encounter import sheet_data
from mindfray.referee.position import Position
from mindfray.referee.powers.checks import check_totals
from mindfray.referee.powers.wording import say_power, what_it_does
from mindfray.referee.refit import with_sheet
from mindfray.referee.saved import resolved
from mindfray.referee.validation import validated


def effect(ask: Recorder, context: Context, line: str) -> Position:
    words, position = Words(line), context.position
    names = take_some_fighters(context, words)
    put_on = _take_effect(context, words)
    for seat in map(position.seat, names):
        fighter = position.fighters[seat]
        others = [
            each for each in fighter.active_effects if not effects.is_named(each, put_on.name)
        ]
        if len(others) >= limits.EFFECTS:
            raise IllegalMove(
                f"{fighter.name} can bear {limits.EFFECTS} effects. 'lift' one first."
            )
        ask.spotlight(fighter)
        position = _put(ask, position, seat, effects.bear(ask, fighter, put_on), put_on.name)
        if does := what_it_does(put_on):
            ask.detail(f"{put_on.name}: {does}")
    return position


def lift(ask: Recorder, context: Context, line: str) -> Position:
    words, position = Words(line), context.position
    seats = [position.seat(name) for name in take_some_fighters(context, words)]
    borne = [each.name for seat in seats for each in position.fighters[seat].active_effects]
    name = _one_of(words.take_the_rest("the effect's name"), borne, "effect")
    for seat in seats:
        ask.spotlight(fighter := position.fighters[seat])
        lifted = effects.without(ask, fighter, partial(effects.is_named, name=name))
        position = position.put(seat, lifted)
    return position


def learn(ask: Recorder, context: Context, line: str) -> Position:
    words = Words(line)
    seat = context.position.seat(words.required_name(context.names))
    sheet = context.position.fighters[seat].sheet
    is_quoted = words.peek().quoted
    typed = _take_name(words, "the power's name", stops=())
    if not is_quoted:
        typed = only(typed, _names_on(sheet, typed)) or typed
    tables = _written_powers(sheet)
    known = next((each for each in tables if fold(each["name"]) == fold(typed)), None)
    table = _take_keys(words, known or {"name": typed})
    tables = [table if each is known else each for each in tables] + [table] * (known is None)
    position = _with_powers(ask, context, seat, tables)
    power = position.fighters[seat].sheet.powers[tables.index(table)]
    verb = "now has" if known else "learns"
    ask.log(
        "gm", detail=f"{sheet.name} {verb} {power.name}. {say_power(power)}", about=[sheet.name]
    )
    return position


def forget(ask: Recorder, context: Context, line: str) -> Position:
    words = Words(line)
    seat = context.position.seat(words.required_name(context.names))
    sheet = context.position.fighters[seat].sheet
    tables = _written_powers(sheet)
    name = _one_of(
        words.take_the_rest("the power's name"), [each["name"] for each in tables], "power"
    )
    ask.log("gm", detail=f"{sheet.name} forgets {name}.", about=[sheet.name])
    return _with_powers(ask, context, seat, [each for each in tables if each["name"] != name])


def _take_effect(context: Context, words: Words) -> Effect:
    is_quoted = words.peek().quoted
    name = _take_name(words, "the effect's name", stops=("for", "negates"))
    if not is_quoted and any(number(word) is not None for word in name.split()[1:]):
        raise MalformedCommand(
            "Type turns as 'for 2', and a total with an equals sign, as in TOTAL=-2. "
            f'If the number is part of the name, put that in quotes: "{name}".'
        )
    add: dict[str, int] = {}
    turns, negates = 0, False
    while words:
        if words.skip("for"):
            turns = _take_turns(words)
        elif words.skip("negates"):
            negates = True
        else:
            key = key_of(words.take().text)
            add[key] = add.get(key, 0) + _take_bonus(words, key)
    power = validated(Power, {"name": name, "add": add}, "the effect")
    check_totals(context.system, [*add], f"effect {power.name}")
    if negates and not context.system.powers:
        raise IllegalMove("Nothing can negate an attack in this system.")
    return Effect(power.name, "turns" if turns else "scene", turns, times(add, 1), negates)


def _take_name(words: Words, what: str, stops: Sequence[str]) -> str:
    """Up to the first key or table. A word such as "for" is part of it if no time follows."""
    name: list[str] = []
    while words and words.peek(1).key not in ASSIGNMENTS and not words.peek().key.startswith("{"):
        is_timed = words.peek().key != "for" or _is_a_time(words.peek(1).key, words.peek(2).key)
        if words.peek().key in stops and is_timed:
            break
        name.append(words.take().text)
    if not name:
        raise MalformedCommand(f"Type {what} after the fighter's.")
    return " ".join(name)


def _is_a_time(word: str, then: str) -> bool:
    word = then if word in ("a", "the") else word
    return word in ("scene", "turn") or number(word) is not None


def _take_turns(words: Words) -> int:
    """0 stands for the scene."""
    _ = words.skip("a") or words.skip("the")
    typed = words.take("a number of turns, or scene").key
    turns = {"scene": 0, "turn": 1}.get(typed, number(typed) or None)
    if turns is None or not 0 <= turns <= limits.TURNS:
        raise MalformedCommand(f"An effect is for 1 to {limits.TURNS} turns, or for the scene.")
    _ = words.skip("turns") or words.skip("turn")
    return turns


def _take_bonus(words: Words, key: str) -> int:
    typed = words.take_change(f"a number for {key}") if words.peek().key in ASSIGNMENTS else ""
    amount = number(typed.replace("=", ""))
    if amount is None:
        raise MalformedCommand(f"Type each total with a whole number, as in {key}=-2.")
    return amount


def _take_keys(words: Words, table: dict[str, Any]) -> dict[str, Any]:
    """A table replaces the power, and `KEY=VALUE` changes it."""
    if not words:
        raise MalformedCommand("Say what the power does, as in: use=attack add.TOTAL=2 uses=1")
    if words.peek().key.startswith("{"):
        table = {"name": table["name"], **read_value(Shape(model=Power), words.take().text)}
    while words:
        key = words.take().text
        path = locate(Power, key)
        if path is None or words.peek().key not in ASSIGNMENTS:
            keys = list(Power.model_fields)
            hint = did_you_mean(key, keys) or f" The keys are {listed(keys, 'and')}."
            raise MalformedCommand(f"Type each of a power's keys as key=value, not '{key}'.{hint}")
        held = resolved(Power(name=table["name"])) | table
        table = with_change(Power, table, path, words.take_change(f"a value for {key}"), held)
    return table


def _names_on(sheet: Sheet, typed: str) -> list[str]:
    """Powers, Charms and the like whose name this is, or else whose first words it is."""
    lists = (each for each in sheet_data(sheet).values() if isinstance(each, list))
    names = {
        each["name"] for held in lists for each in held if isinstance(each, dict) and "name" in each
    }
    whole = sorted(name for name in names if fold(name) == fold(typed))
    return whole[:1] or sorted(name for name in names if fold(name).startswith(f"{fold(typed)} "))


def _written_powers(sheet: Sheet) -> list[dict[str, Any]]:
    return list(sheet_data(sheet).get("powers", ())) if sheet.known_powers() else []


def _with_powers(
    ask: Recorder, context: Context, seat: int, tables: list[dict[str, Any]]
) -> Position:
    fighter = context.position.fighters[seat]
    sheet = among_the_cast(context, sheet_data(fighter.sheet) | {"powers": tables})
    return _put(ask, context.position, seat, with_sheet(ask.quietly(), fighter, sheet), "That")


def _put(
    ask: Recorder, position: Position, seat: int, changed: Fighter[Any], what: str
) -> Position:
    if why := refusal(ask.quietly(), position, seat, changed):
        raise IllegalMove(f"{what} won't do for {changed.name}. {why}")
    return position.put(seat, changed)


def _one_of(typed: str, names: list[str], kind: str) -> str:
    names = list({name.casefold(): name for name in names}.values())
    if (name := only(typed, names_like(typed, names))) is None:
        there = f"There is {listed(names, 'and')}." if names else "There is none."
        raise MalformedCommand(f"No {kind} of theirs is called '{typed}'. {there}")
    return name
