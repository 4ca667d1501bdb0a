"""The GM's dialogs for what is nobody's move. Each control gives one of the GM's commands."""

import json
from collections.abc import Callable, Iterator
from dataclasses import fields as state_fields
from functools import partial
from typing import Any

from nicegui import ui

from mindfray.core import Rounds, Sheet
from mindfray.core.fighter import LEFT, POWER_STATE
from mindfray.fight.history.gm.cast import join_line
from mindfray.fight.language.words import clean
from mindfray.fight.views.screen import Card
from mindfray.fight.views.viewer import PUBLIC
from mindfray.files import tidy_sheet
from mindfray.files.changes import figures_of
from mindfray.nodes import Child, Node, h
from mindfray.referee.encounter import TARGETINGS, Answerer, check_cast, sheet_data
from mindfray.referee.notation import quoted
from mindfray.referee.targeting import targeting_of
from mindfray.text import in_words
from mindfray.web.hub import Room
from mindfray.web.pages import fields
from mindfray.web.pages.compose import LineForm
from mindfray.web.pages.granting import EffectForm, LearnForm, effects_and_powers
from mindfray.web.pages.importer import Importer, ImportForm
from mindfray.web.pages.markup import bookmark, entry, segments, spoken, tap
from mindfray.web.pages.sheets import blank_fighter, figures, sheet_form
from mindfray.web.pages.shelf import ShelfForm
from mindfray.web.pages.visit import Action, Tap, Visit

_REVEALS = {"hidden": "Nothing", "name": "Name", "tracks": "Tracks", "full": "Everything"}
_NOT_SET = ("sheet", *POWER_STATE)
_HOW_TO_SET = "3 replaces a number, +1 adds to it and -=1 takes from it."


class Manager:
    def __init__(self, visit: Visit, room: Room) -> None:
        self._visit = visit
        self._room = room
        self._system = room.fight.encounter.system

    def fighter(self, name: str) -> None:
        def draw(cards: list[Card]) -> Child:
            card = next((card for card in cards if card.name == name), None)
            return [bookmark("fighter", name), self._one(card)]

        self._live_dialog(name, draw)

    def everyone(self) -> None:
        self._live_dialog("Dice, tactics and secrets", self._sides)

    def amend(self) -> None:
        self._one_line(
            "Amend the last command",
            bookmark("amend"),
            h("p.muted", "Change an option, a total or a roll. The other dice are kept."),
            entry(
                "line",
                "amend",
                "What changes",
                "Amend",
                placeholder="Such as stunt 2, or damage=3",
                autofocus=True,
            ),
            h(".buttons", tap("btn", "line", "reroll", "Reroll it with new dice instead")),
        )

    def note(self) -> None:
        audience = h(
            "select",
            h("option", "For everyone", value="public-note"),
            h("option", "Secret", value="secret-note"),
            name="audience",
            aria_label="Who sees it",
        )
        self._one_line(
            "Write in the log",
            bookmark("note"),
            entry("line", "", "Note", "Write", audience, autofocus=True),
        )

    def join(self, tap: Tap) -> None:
        JoinForm(self._visit, self._room, **json.loads(tap.value or "{}"))

    def effect(self, tap: Tap) -> None:
        EffectForm(self._visit, self._room, tap)

    def learn(self, tap: Tap) -> None:
        LearnForm(self._visit, self._room, tap)

    def _one_line(self, title: str, *body: Child) -> None:
        async def give(tap: Tap) -> None:
            reply = await self._room.do(self._visit.holder, tap.value, since=tap.revision)
            self._visit.say(reply.notice)
            dialog.close()

        with self._visit.dialog(title) as dialog:
            self._visit.region(body, actions={"line": give}).classes("stack")

    def _live_dialog(self, title: str, draw: Callable[[list[Card]], Child]) -> None:
        """It stays open, and follows the fight."""

        def refresh() -> None:
            if self._visit.admitted():
                cards = self._room.view(self._visit.holder, 1).fighters
                region.show(h(".stack", draw(cards)), self._opening_offer(cards))

        async def retype(tap: Tap) -> None:
            await self._room.do(self._visit.holder, "reroll", tap.revision)
            dialog.close()

        def give_way(to: Action, tap: Tap) -> None:
            to(tap)
            dialog.close()

        actions: dict[str, Action] = {
            "retype": retype,
            "effect": partial(give_way, self.effect),
            "learn": partial(give_way, self.learn),
        }
        with self._visit.dialog(title) as dialog:
            region = self._visit.region(actions=actions).classes("stack")
        self._visit.while_open(dialog, self._room.moved.including(refresh))
        refresh()

    def _opening_offer(self, cards: list[Card]) -> Node | None:
        """Real dice were chosen only after the opening rolls had been made."""
        has_real_dice = any(card.gm and card.gm.typed and not card.gm.auto for card in cards)
        if not (has_real_dice and self._room.fight.can_retype_opening()):
            return None
        return h(
            ".callout.buttons.pinned",
            h("span.grow", "The opening rolls were made for you."),
            tap("btn", "retype", "", "Type the opening rolls"),
        )

    def _sides(self, cards: list[Card]) -> Iterator[Child]:
        for side in dict.fromkeys(card.side for card in cards):
            own = [card for card in cards if card.side == side]
            yield h("section.stack", h("h3", spoken(side)), self._settings(own), aria_label=side)
        title = self._room.fight.view_as(PUBLIC, 1).title
        yield h(
            ".setting",
            h("span", "Others' title"),
            entry("line", "title", "The title that others see", "Change", placeholder=title),
        )

    def _settings(self, cards: list[Card]) -> Iterator[Node]:
        """A setting is marked only if all these fighters share it."""
        who = " ".join(quoted(card.name) for card in cards)
        ways = [card.gm for card in cards if card.gm]
        sheets = [self._room.fight[card.name].sheet for card in cards]

        def setting(label: str, options: dict[str, str], now: set[str]) -> Node:
            chosen = now.pop() if len(now) == 1 else None
            return h(".setting", h("span", label), segments(label, "line", options, chosen))

        tactics = {f"auto {who} {name}": spoken(name) for name in self._system.tactic_names}
        played = {f"auto {who} {way.tactic}" if way.auto else f"manual {who}" for way in ways}
        yield setting("Played by", {f"manual {who}": "A person", **tactics}, played)
        if all(way.auto for way in ways):
            aims = {f"auto {who} {targeting_of(self._system, sheet)}" for sheet in sheets}
            yield setting(
                "Attacks the", {f"auto {who} {word}": spoken(word) for word in TARGETINGS}, aims
            )
        dice = {f"dice {who} {'typed' if way.typed else 'rolled'}" for way in ways}
        yield setting(
            "Dice", {f"dice {who} rolled": "Rolled here", f"dice {who} typed": "Real dice"}, dice
        )
        if self._system.choices:
            asked = {f"ask {who} {'on' if way.asked else 'off'}" for way in ways}
            yield setting(
                "Ask for choices",
                {f"ask {who} off": "When they matter", f"ask {who} on": "Always"},
                asked,
            )
        seen = {f"reveal {who} {way.reveal}" for way in ways}
        yield setting(
            "Others see", {f"reveal {who} {level}": text for level, text in _REVEALS.items()}, seen
        )

    def _one(self, card: Card | None) -> Iterator[Child]:
        if card is None:
            yield h("p", "This fighter is no longer in the fight.")
            return
        fight = self._room.fight
        fighter = fight[card.name]
        who = quoted(card.name)
        rounds = isinstance(self._system.clock, Rounds)
        names = [each.name for each in state_fields(fighter) if each.name not in _NOT_SET]
        names.sort(key=lambda name: name == "out")
        state = {name: getattr(fighter, name) for name in names}
        if not (rounds or card.out):
            state["due"] = fight.position.due[fight.position.seat(card.name)]
        held = figures_of(fight.encounter, fighter.sheet)
        traits = {key: held[key] for key in (*fighter.sheet.traits(), "side", "notes")}
        keys = h(
            "select",
            _options("Now", state, ""),
            _options("Sheet", traits, "sheet."),
            name="key",
            aria_label="What to set",
        )
        yield self._settings([card])
        yield h(
            ".setting",
            h("span", "Set"),
            entry("line", f"set {who}", "New value", "Set", keys, placeholder="3, +1 or -=1"),
            h("p.hint", _HOW_TO_SET),
        )
        yield effects_and_powers(self._system, fighter)
        yield h(
            "details",
            h("summary", "Sheet"),
            figures(self._system.derived(Answerer(fight.encounter), fighter.sheet)),
            h(
                "p.hint",
                ", ".join(f"{key} {in_words(value)}" for key, value in traits.items() if value),
            ),
        )
        if card.out:
            yield h(
                ".buttons",
                tap("btn", "line", f"rejoin {who}", "Bring back into the fight"),
                card.out != LEFT
                and tap("btn.danger", "line", f"leave {who}", "Leave out of later scenes"),
            )
        else:
            yield h(
                ".buttons",
                rounds and tap("btn", "line", f"order {who}", "Put first in the round"),
                tap("btn.danger", "line", f"leave {who}", "Take out of the fight"),
            )


def _options(label: str, values: dict[str, Any], prefix: str) -> Node:
    options = (
        h("option", f"{spoken(key)}: {in_words(value)[:24]}", value=prefix + key, key=key)
        for key, value in values.items()
    )
    return h("optgroup", options, label=label)


class JoinForm:
    """A latecomer: typed in, copied from somebody here, or imported."""

    def __init__(
        self,
        visit: Visit,
        room: Room,
        table: dict[str, Any] | None = None,
        hidden: bool = False,
        importing: str = "",
        powers: str = "",
    ) -> None:
        self._visit = visit
        self._room = room
        self._system = room.fight.encounter.system
        position = room.fight.position
        self._sheets = {fighter.name: fighter.sheet for fighter in position.fighters}
        self._players = room.fight.encounter.players_side(position.sides)
        others = [side for side in position.sides if side != self._players]
        side = others[-1] if others else ""
        self._hidden = hidden
        self._powers = ShelfForm.unpack(powers)
        self._table = table or blank_fighter(self._system, "Newcomer", side)
        if importing:
            self._open_import(ImportForm.unpack(importing))
            return
        names = {name: name for name in self._sheets}
        with visit.dialog("Add a fighter", "broad") as self._dialog:
            with ui.element().classes("fields"):
                fields.select("Start from a copy of", names, None, self._copy)
                visit.button("Import instead…", self._import)
                fields.flag("Arrives hidden", hidden, self._hide, "Players are told nothing")
            self._editor = ui.element().classes("stack")
            self._form = LineForm(visit, room, self._dialog, "Join the fight", self._line, None)
        self._draw()

    def _line(self) -> str:
        return join_line(tidy_sheet(self._system, self._table), hidden=self._hidden)

    def _draw(self) -> None:
        settings = self._room.fight.encounter.to_data()
        with self._editor.clear():
            powers = self._visit, self._powers
            sheet_form(self._system, self._table, settings, self._changed, powers)
        self._changed()

    def _changed(self) -> None:
        begun = {"table": self._table, "hidden": self._hidden, "powers": self._powers.pack()}
        self._form.reopen_with("join", json.dumps(begun))

    def _hide(self, hidden: bool) -> None:
        self._hidden = hidden
        self._changed()

    def _copy(self, name: str) -> None:
        self._table = sheet_data(self._sheets[name]) | {"name": f"{name} 2"}
        self._powers = ShelfForm()
        self._draw()

    def _import(self) -> None:
        self._dialog.close()
        self._open_import(ImportForm())

    def _open_import(self, form: ImportForm) -> None:
        def keep() -> Node:
            begun = {"table": self._table, "hidden": self._hidden, "importing": form.pack()}
            return bookmark("join", json.dumps(begun))

        side = str(self._table.get("side", ""))
        if self._players and not self._hidden:
            side = self._players
        Importer(self._visit, self._system, side, self._bring_in, form, keep)

    async def _bring_in(self, sheets: list[Sheet]) -> None:
        """Everyone is checked before anyone joins."""
        check_cast([*(fighter.sheet for fighter in self._room.fight.position.fighters), *sheets])
        for line in [clean(join_line(sheet, hidden=self._hidden)) for sheet in sheets]:
            await self._room.do(self._visit.holder, line)
