"""The fields for the options of a move, or of an answer."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray.core import Fighter, Invoke, Power, Sheet, Verb
from mindfray.core.moves import Move, Slot, slots
from mindfray.core.powers import using
from mindfray.core.powers.moves import names_in, powers_field
from mindfray.referee.encounter import Answerer
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.powers.wording import say_cost, say_doings
from mindfray.web.pages import fields
from mindfray.web.pages.markup import spoken

_OPTIONS_IN_SIGHT = 6
PowerHelps = Mapping[str, str]
"""The powers that could be named, each with a line about it."""


def power_help(power: Power) -> str:
    return f"{say_cost(power) or 'Free'} · {say_doings(power)}"


def powers_for(ask: Answerer, fighter: Fighter[Any], verb: Verb) -> PowerHelps:
    """Those that fit a verb. Any that can't be used just now come last, and say why."""
    rules, key = rules_of(ask.encounter.system), powers_field(verb.move)
    ready, wanting = {}, {}
    for power in fighter.sheet.known_powers() if key else ():
        move = verb.move._replace(**{key: power.name})
        lacks = list(using.shortfalls(rules, ask, fighter, power))
        objections = using.objections(rules, ask, fighter, move, verb.word)
        if rules.bound(fighter.sheet, power) or any(each not in lacks for each in objections):
            continue
        if lacks:
            wanting[power.name] = " ".join(lacks)
        else:
            ready[power.name] = power_help(power)
    return ready | wanting


def changes(move: Move, blank: Move) -> dict[str, Any]:
    return {
        name: getattr(move, name)
        for name in slots(move)
        if getattr(move, name) != getattr(blank, name)
    }


def draw_options(
    move: Move,
    blank: Move,
    changed: Callable[[Move], None],
    gm: bool,
    powers: PowerHelps,
    whose: Fighter[Any] | None,
) -> None:
    """Powers, the first few others, and any that are set, are in sight. The rest fold away."""
    values = changes(move, blank)
    key, sheet = powers_field(move), whose.sheet if whose else None
    every = [slot for slot in slots(move).values() if slot.name != key]

    def draw(some: list[Slot]) -> None:
        with ui.element().classes("fields"):
            for slot in some:
                _draw_slot(slot, getattr(move, slot.name), gm, partial(put, slot.name), sheet)

    def put(name: str, value: Any) -> None:
        values[name] = getattr(blank, name) if value is None else value
        changed(blank._replace(**values))

    if powers or names_in(move):
        _draw_powers(move, powers, partial(put, key))
    folded = [slot for slot in every[_OPTIONS_IN_SIGHT:] if slot.name not in values]
    if every:
        draw([slot for slot in every if slot not in folded])
    if folded:
        with html.details():
            html.summary(f"More options: {', '.join(slot.label for slot in folded)}")
            draw(folded)


def _draw_powers(move: Move, powers: PowerHelps, put: fields.Put) -> None:
    """An action is one power. Any number can go into an attack or a ward."""
    named = names_in(move)
    options = {name: (name, powers.get(name, "")) for name in (*powers, *named)}
    if isinstance(move, Invoke):
        fields.pick("Power", options, next(iter(named), ""), put)
    else:
        fields.pick("Powers", options, named, lambda names: put(", ".join(names)))


def _names_for(slot: Slot, sheet: Sheet) -> list[str]:
    """The names in the sheet's list that is called by the plural of a text option."""
    plural = slot.name[:-1] + "ies" if slot.name.endswith("y") else slot.name + "s"
    held = getattr(sheet, plural, None)
    items = held if isinstance(held, list | tuple) else ()
    return list(dict.fromkeys(each.name for each in items if hasattr(each, "name")))


def _draw_slot(
    slot: Slot, value: Any, gm: bool, put: Callable[..., None], sheet: Sheet | None
) -> None:
    label = slot.label
    option = slot.option
    is_always_asked = option.gm and not (option.unless or option.price_of)
    hint = option.help + (". The GM decides" if is_always_asked and not gm else "")
    match slot.kind:
        case "flag":
            fields.flag(label, value, put, hint)
        case "number":
            shown = None if value < option.least else value  # Such a default means "not given".
            fields.number(label, shown, put, option.least, option.most, hint)
        case "word":
            fields.select(
                label, {word: spoken(word) or "None" for word in slot.words}, value, put, hint
            )
        case "text" if sheet and (names := _names_for(slot, sheet)):
            fields.text_or_pick(label, names, value, put, hint)
        case "text":
            fields.text(label, value, put, hint)
