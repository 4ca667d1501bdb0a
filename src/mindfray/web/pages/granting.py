"""The GM's forms for putting an effect on fighters, and for teaching or changing a power."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from nicegui import ui

from mindfray.core import Fighter, Power, System
from mindfray.core.errors import BadInput, IllegalMove, MindfrayError
from mindfray.core.powers.effects import say_effect
from mindfray.files.documents import toml_value
from mindfray.nodes import Child, h
from mindfray.referee.notation import quoted
from mindfray.referee.powers.wording import what_it_does
from mindfray.web.drafts import Form
from mindfray.web.hub import Room
from mindfray.web.pages import fields
from mindfray.web.pages.compose import LineForm
from mindfray.web.pages.markup import Region, icon, tap
from mindfray.web.pages.power_form import BLANK, TURNS, PowerForm, bonuses, duration, read_power
from mindfray.web.pages.power_text import about_power, power_list
from mindfray.web.pages.sheets import problem
from mindfray.web.pages.shelf import Table
from mindfray.web.pages.visit import Tap, Visit

_DURATIONS = {TURNS: "Some turns", "scene": "The scene"}
_POWERS_IN_SIGHT = 6


class _Effect(Form):
    who: list[str] = []  # noqa: RUF012
    name: str = ""
    lasts: int | str = "scene"
    add: Table = {}  # noqa: RUF012
    negates: bool = False


class _Lesson(Form):
    who: str = ""
    known: str = ""
    """The name of the power that is being changed, if one is."""
    table: Table | None = None
    aside: Table = {}  # noqa: RUF012


def effects_and_powers(system: System, fighter: Fighter[Any]) -> Iterator[Child]:
    """What is on a fighter and what they know, with the buttons that change it."""
    who = quoted(fighter.name)

    def tools(power: Power) -> Child:
        if power.name not in written:
            return None
        lesson = _Lesson(who=fighter.name, known=power.name).pack()
        kept = json.dumps([fighter.name, power.name])
        forget = f"forget {who} {quoted(power.name)}"
        return [
            tap("btn.quiet.square", action, value, icon(picture), aria_label=label, title=label)
            for action, value, picture, label in (
                ("learn", lesson, "edit", f"Change {power.name}"),
                ("keep-part", kept, "bookmark_add", f"Keep {power.name} in the library"),
                ("line", forget, "delete_outline", f"Forget {power.name}"),
            )
        ]

    effects = (
        h(
            "li",
            h("span.what", h("strong", say_effect(each)), h("small", what_it_does(each))),
            tap(
                "btn",
                "line",
                f"lift {who} {quoted(each.name)}",
                "Lift",
                aria_label=f"Lift {each.name}",
            ),
        )
        for each in fighter.active_effects
    )
    begun = _Effect(who=[fighter.name]).pack()
    yield h(
        "section.stack",
        fighter.active_effects and h("ul.listing", effects),
        h(
            ".buttons",
            tap("btn", "effect", begun, icon("flare"), "Put on an effect…"),
            system.powers
            and tap("btn", "teach", fighter.name, icon("bookmarks"), "A power from the library…"),
            system.powers
            and tap(
                "btn", "learn", _Lesson(who=fighter.name).pack(), icon("add"), "Teach a power…"
            ),
        ),
        aria_label="Effects",
    )
    if powers := fighter.sheet.known_powers():
        written = {power.name for power in fighter.sheet.powers}
        summary = h("summary", f"Powers ({len(powers)})")
        yield h("details", summary, power_list(powers, tools), open=len(powers) <= _POWERS_IN_SIGHT)


class EffectForm:
    """With only a name, it is a plain condition."""

    def __init__(self, visit: Visit, room: Room, tap: Tap) -> None:
        system = room.fight.encounter.system
        effect = self._effect = _Effect.unpack(tap.value)
        names = {fighter.name: fighter.name for fighter in room.fight.position.fighters}
        effect.who = [name for name in effect.who if name in names]
        with visit.dialog("Put on an effect", "broad") as dialog:
            with ui.element().classes("fields"):
                fields.select("On", names, effect.who, partial(self._set, "who"))
                hint = "With nothing else, it is a plain condition"
                fields.text("Effect's name", effect.name, partial(self._set, "name"), hint)
            with ui.element().classes("fields"):
                duration(_DURATIONS, effect.lasts, partial(self._set, "lasts"))
            if system.powers:
                bonuses(system, effect.add, partial(self._set, "add"))
                fields.flag("Attacks on them miss", effect.negates, partial(self._set, "negates"))
            self._form = LineForm(visit, room, dialog, "Put it on", self._line, None)
        self._changed()

    def _set(self, key: str, value: Any) -> None:
        setattr(self._effect, key, value)
        self._changed()

    def _changed(self) -> None:
        self._form.reopen_with("effect", self._effect.pack())
        try:
            self._form.show(self._line())
        except MindfrayError:
            self._form.show("")

    def _line(self) -> str:
        effect = self._effect
        if not effect.who:
            raise BadInput("Pick whom the effect is on.")
        if not effect.name.strip():
            raise BadInput("Give the effect a name.")
        if effect.lasts != "scene" and not isinstance(effect.lasts, int):
            raise BadInput("Say how many turns it lasts.")
        words = ["effect", *map(quoted, effect.who), quoted(effect.name), f"for {effect.lasts}"]
        for key, amount in effect.add.items():
            if not isinstance(amount, int):
                raise BadInput(f"Say how much it adds to {key.replace('_', ' ')}.")
            words.append(f"{key}={amount:+}")
        return " ".join(words) + " negates" * effect.negates


class LearnForm:
    def __init__(self, visit: Visit, room: Room, tap: Tap) -> None:
        self._fight = room.fight
        self._system = room.fight.encounter.system
        lesson = self._lesson = _Lesson.unpack(tap.value)
        if lesson.table is None:
            lesson.table = self._as_written() if lesson.known else dict(BLANK)
        self._table = lesson.table
        title = f"{lesson.who}: {lesson.known}" if lesson.known else f"Teach {lesson.who} a power"
        with visit.dialog(title, "broad") as dialog:
            self._about = Region().classes("derived")
            PowerForm(
                self._system, lesson.aside, self._table, self._changed, named=not lesson.known
            )
            verb = "Change it" if lesson.known else "Teach it"
            self._form = LineForm(visit, room, dialog, verb, self._line, None)
        self._changed()

    def _called(self, name: str) -> Power | None:
        powers = self._fight[self._lesson.who].sheet.powers
        return next((each for each in powers if each.name.casefold() == name.casefold()), None)

    def _as_written(self) -> Table:
        if (power := self._called(self._lesson.known)) is None:
            raise IllegalMove(f"{self._lesson.who} has no power called {self._lesson.known}.")
        return power.model_dump(mode="json", exclude_defaults=True)

    def _power(self) -> Power:
        power = read_power(self._system, self._table)
        if not self._lesson.known and self._called(power.name):
            raise BadInput(f"{self._lesson.who} already has a power called {power.name}.")
        return power

    def _changed(self) -> None:
        self._form.reopen_with("learn", self._lesson.pack())
        try:
            self._about.show(about_power(self._power()))
        except MindfrayError as error:
            self._about.show(problem(error))

    def _line(self) -> str:
        power = self._power()
        keys = power.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
        return f"learn {quoted(self._lesson.who)} {quoted(power.name)} {toml_value(keys)}"
