"""A power as a form, with the totals, resources and attacks that its system declares."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from nicegui import ui

from mindfray.core import Power, Role, System, limits
from mindfray.core.powers.moves import is_attack
from mindfray.files.respell import respell_fighter
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.powers.wording import USES
from mindfray.referee.validation import validated
from mindfray.web.pages import fields
from mindfray.web.pages.markup import spoken
from mindfray.web.pages.shelf import Changed, Table, name_of

BLANK = {"name": "Power", "use": "attack"}
TURNS = "turns"
_WHOM = {"self": "Oneself", "target": "The foe", "ally": "An ally"}
_DURATIONS = {
    "instant": "An instant",
    "turn": "Until next turn",
    TURNS: "Some turns",
    "scene": "The scene",
}


def read_power(system: System, table: Table) -> Power:
    """Checked by itself, and not against the rest of its sheet."""
    (tidied,) = respell_fighter(system, {"powers": [table]})["powers"]
    return validated(Power, tidied, f"power {name_of(table)}")


class PowerForm:
    """Edits `table` in place. Keys that stop making sense wait in `aside` until they do again."""

    def __init__(
        self, system: System, aside: Table, table: Table, changed: Changed, *, named: bool = True
    ) -> None:
        self._system = system
        self._table = table
        self._aside = aside
        self._changed = changed
        if named:
            fields.text("Power's name", table.get("name"), partial(self._put, "name"))
        with ui.element().classes("fields"):
            fields.select("Used", USES, self._use, self._set_use)
            self._whom = ui.element().classes("contents")
        self._rest = ui.element().classes("stack")
        self._draw_whom()
        self._draw_rest()

    @property
    def _use(self) -> str:
        return str(self._table.get("use", "always"))

    def _makes_sense(self, key: str) -> bool:
        use, on = self._use, self._table.get("on", "self")
        if key in ("rank", "scales"):
            return rules_of(self._system).rank is not None
        if key == "negates":
            return use == "defend" or (use == "action" and on != "target")
        if key == "drain" and use == "action":
            return bool(on == "target")
        return use != "always" or key in ("name", "use", "on", "add", "verbs")

    def _put(self, key: str, value: Any) -> None:
        self._table[key] = value
        if value in (None, [], {}):
            del self._table[key]
        self._changed()

    def _set_use(self, use: str) -> None:
        self._table["use"] = use
        if use != "action" and self._table.get("on") == "ally":
            del self._table["on"]
        self._draw_whom()
        self._reshape()

    def _set_whom(self, on: str) -> None:
        self._table["on"] = on
        self._reshape()

    def _reshape(self) -> None:
        for key in Power.model_fields:
            if self._makes_sense(key) and key in self._aside:
                self._table[key] = self._aside.pop(key)
            elif not self._makes_sense(key) and key in self._table:
                self._aside[key] = self._table.pop(key)
        self._draw_rest()
        self._changed()

    def _draw_whom(self) -> None:
        whom = {on: text for on, text in _WHOM.items() if on != "ally" or self._use == "action"}
        with self._whom.clear():
            fields.select("On", whom, self._table.get("on", "self"), self._set_whom)

    def _draw_rest(self) -> None:
        def draw(**parts: Callable[[str], object]) -> None:
            for key, part in parts.items():
                if self._makes_sense(key) or self._table.get(key):
                    part(key)

        def declared(key: str) -> None:
            fields.key_field(Power, key, self._table, self._changed)

        with self._rest.clear():
            draw(cost=partial(self._resources, "Costs"), add=self._bonuses)
            draw(restore=partial(self._resources, "Restores"))
            draw(drain=partial(self._resources, "Drains"))
            with ui.element().classes("fields"):
                draw(lasts=self._lasts, uses=declared, verbs=self._verbs, negates=declared)
                draw(rank=declared, scales=declared)

    def _resources(self, label: str, key: str) -> None:
        helps = {each.key: each.help for each in rules_of(self._system).resources}
        if helps:
            _amounts(label, helps, self._table.get(key), partial(self._put, key), 0, limits.AMOUNT)

    def _bonuses(self, key: str) -> None:
        bonuses(self._system, self._table.get(key), partial(self._put, key))

    def _lasts(self, key: str) -> None:
        duration(_DURATIONS, self._table.get(key, "instant"), partial(self._put, key))

    def _verbs(self, key: str) -> None:
        helps = {verb.word: verb.help for verb in self._system.verbs if is_attack(verb.move)}
        given = self._table.get(key)
        chosen = given if isinstance(given, list) else []
        put, hint = partial(self._put, key), "With none, it counts in every attack"
        fields.pick("Only in", _explained(helps), chosen, put, hint)


def bonuses(system: System, given: Any, put: fields.Put) -> None:
    """What is added to each of some totals."""
    helps = dict.fromkeys(system.totals, "")
    if system.powers:
        whose = {Role.ACTOR: "", Role.TARGET: "It is the defender's"}
        helps = {
            each.key: ". ".join(filter(None, (each.help.rstrip("."), whose[each.whose])))
            for each in system.powers.totals
        }
    _amounts("Adds to", helps, given, put, -limits.BONUS, limits.BONUS)


def duration(words: Mapping[str, str], given: Any, put: fields.Put) -> None:
    """One of `words`, or with TURNS a number."""
    is_a_word = isinstance(given, str) and given in words
    turns = 2 if is_a_word else given

    def choose(word: str) -> None:
        number.set_visibility(word == TURNS)
        put(turns if word == TURNS else word)

    def count(typed: Any) -> None:
        nonlocal turns
        turns = "" if typed is None else typed
        put(turns)

    fields.select("Lasts", words, given if is_a_word else TURNS, choose)
    number = fields.number("Turns", turns, count, 1, limits.TURNS, "The bearer's", refused=count)
    number.set_visibility(not is_a_word)


def _amounts(
    label: str, helps: Mapping[str, str], given: Any, put: fields.Put, least: int, most: int
) -> None:
    """A list to pick from, and a number for each that is picked."""
    amounts = dict(given) if isinstance(given, dict) else {}
    typed = dict(amounts)

    def set_amount(key: str, amount: Any) -> None:
        amounts[key] = typed[key] = amount
        put(dict(amounts))

    def draw() -> None:
        with numbers.clear():
            for key, amount in amounts.items():
                name, take = f"{label} {key.replace('_', ' ')}", partial(set_amount, key)
                fields.number(name, amount, take, least, most, helps.get(key, ""), refused=take)

    def pick(keys: list[str]) -> None:
        amounts.clear()
        amounts.update({key: typed.get(key, 1) for key in keys})
        draw()
        put(dict(amounts))

    with ui.element().classes("fields"):
        fields.pick(label, _explained(helps), list(amounts), pick, closes=True)
        numbers = ui.element().classes("contents")
    draw()


def _explained(helps: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    return {key: (spoken(key), help) for key, help in helps.items()}
