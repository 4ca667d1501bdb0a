"""The GM's dialogs for what is nobody's move. Each control gives one of the GM's commands."""

import json
from collections.abc import Callable, Iterator
from dataclasses import fields as state_fields
from dataclasses import replace
from functools import partial
from typing import Any

from mindfray.api import Fight, Library
from mindfray.core import Fighter, Rounds, Sheet
from mindfray.core.errors import BadInput
from mindfray.core.fighter import LEFT, POWER_STATE
from mindfray.fight.history.gm.updating import update_line
from mindfray.fight.views.screen import Card
from mindfray.fight.views.viewer import PUBLIC
from mindfray.files.changes import figures_of
from mindfray.library.reuse import Use
from mindfray.nodes import Child, Node, h
from mindfray.referee.encounter import TARGETINGS, Answerer
from mindfray.referee.notation import quoted
from mindfray.referee.targeting import targeting_of
from mindfray.text import in_words
from mindfray.web.hub import Room
from mindfray.web.pages.granting import EffectForm, LearnForm, effects_and_powers
from mindfray.web.pages.importer import Importer, ImportForm
from mindfray.web.pages.joining import JoinForm
from mindfray.web.pages.markup import (
    bookmark,
    editable,
    entry,
    icon,
    segments,
    setting,
    spoken,
    tap,
)
from mindfray.web.pages.picking import POWERS, Picker
from mindfray.web.pages.sheets import figures
from mindfray.web.pages.terms import terms
from mindfray.web.pages.turn import story_form, throw_form
from mindfray.web.pages.visit import Action, Tap, Visit

_REVEALS = {"hidden": "Nothing", "name": "Name", "tracks": "Tracks", "full": "Everything"}
_KEEP = "Keep in the library"
_NOT_SET = ("sheet", *POWER_STATE)
_HOW_TO_SET = "3 replaces a number, +1 adds to it and -=1 takes from it."


class Manager:
    def __init__(self, visit: Visit, room: Room) -> None:
        self._visit = visit
        self._room = room
        self._system = room.fight.encounter.system

    def fighter(self, name: str) -> None:
        seat = self._room.fight.position.seat(self._room.fight[name].name)

        def draw(cards: list[Card]) -> Child:
            card = cards[seat] if seat < len(cards) else None
            return [bookmark("fighter", card.name if card else name), self._one(card)]

        self._live_dialog(name, draw)

    def everyone(self) -> None:
        self._live_dialog("Dice, tactics and secrets", self._sides)

    def several(self) -> None:
        self._live_dialog("Change several fighters", self._several)

    def terms(self) -> None:
        def draw(_: list[Card]) -> Child:
            fight = self._room.fight
            cast = tuple(each.sheet for each in fight.position.fighters)
            is_over = self._room.view(self._visit.holder, 1).over
            encounter, has_a_scene = replace(fight.encounter, sheets=cast), not fight.table.camp
            rows = terms(encounter, is_between_scenes=is_over, has_a_scene=has_a_scene)
            return [bookmark("terms"), rows]

        self._live_dialog("Title and rules", draw)

    def narrate(self) -> None:
        names = (fighter.name for fighter in self._room.fight.position.fighters)
        voices = {"say": "In your own voice", **{f"{quoted(n)} say": f"As {n}" for n in names}}
        self._one_line(
            "Narrate",
            bookmark("narrate"),
            story_form("", "Narration", _audience(voices, "Whose voice")),
        )

    def throw(self) -> None:
        audience = _audience({"throw": "For everyone", "throw secret": "Secret"})
        self._one_line("Throw dice", bookmark("throw"), throw_form(self._system, "", audience))

    def newer_sheet(self, tap: Tap) -> None:
        async def update(sheets: list[Sheet]) -> None:
            named = [each for each in sheets if each.name.casefold() == tap.value.casefold()]
            if len(named or sheets) > 1:
                raise BadInput(f"None of these is called {tap.value}. Pick one: name=NAME")
            line = update_line(tap.value, (named or sheets)[0])
            self._visit.say(str(await self._room.do(self._visit.holder, line)))

        side = self._room.fight[tap.value].side
        verb = f"Give {tap.value} this sheet"
        Importer(self._visit, self._system, side, update, ImportForm(), lambda: None, verb)

    async def keep(self, tap: Tap) -> None:
        """Its value is a fighter's name and perhaps a power's, as JSON."""
        fighter, power = json.loads(tap.value)
        item = await self._visit.hub.write(
            lambda store: Library(store).keep(
                Fight(store, self._room.fight.id), fighter, power=power
            )
        )
        self._visit.say(f"{item.title} is kept in the library.")

    def teach(self, tap: Tap) -> None:
        async def learn(use: Use) -> None:
            line = replace(use, fighter=tap.value).line_in(self._room.fight)
            await self._room.do(self._visit.holder, line)

        Picker(self._visit, self._system, POWERS, learn)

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
        audience = _audience({"public-note": "For everyone", "secret-note": "Secret"})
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
            "newer-sheet": partial(give_way, self.newer_sheet),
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
        yield setting(
            "Others' title",
            entry("line", "title", "The title that others see", "Change", placeholder=title),
        )

    def _settings(self, cards: list[Card]) -> Iterator[Node]:
        """A setting is marked only if all these fighters share it."""
        who = " ".join(quoted(card.name) for card in cards)
        ways = [card.gm for card in cards if card.gm]
        sheets = [self._room.fight[card.name].sheet for card in cards]

        def choice(label: str, options: dict[str, str], now: set[str]) -> Node:
            chosen = now.pop() if len(now) == 1 else None
            return setting(label, segments(label, "line", options, chosen))

        rolled = {f"dice {who} {'typed' if way.typed else 'rolled'}" for way in ways}
        kinds = {f"dice {who} rolled": "Rolled here", f"dice {who} typed": "Real dice"}
        dice = choice("Dice", kinds, rolled)
        if self._room.fight.table.camp:
            yield dice
            return
        tactics = {f"auto {who} {name}": spoken(name) for name in self._system.tactic_names}
        played = {f"auto {who} {way.tactic}" if way.auto else f"manual {who}" for way in ways}
        yield choice("Played by", {f"manual {who}": "A person", **tactics}, played)
        if all(way.auto for way in ways):
            aims = {f"auto {who} {targeting_of(self._system, sheet)}" for sheet in sheets}
            yield choice(
                "Attacks the", {f"auto {who} {word}": spoken(word) for word in TARGETINGS}, aims
            )
        yield dice
        if self._system.choices:
            asked = {f"ask {who} {'on' if way.asked else 'off'}" for way in ways}
            yield choice(
                "Ask for choices",
                {f"ask {who} off": "When they matter", f"ask {who} on": "Always"},
                asked,
            )
        seen = {f"reveal {who} {way.reveal}" for way in ways}
        yield choice(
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
        state, traits = self._state(fighter), self._traits(fighter)
        if not (rounds or card.out or fight.table.camp):
            state["due"] = fight.position.due[fight.position.seat(card.name)]
        keys = _keys(_options("Now", state, ""), _options("Sheet", traits, "sheet."))
        yield self._settings([card])
        yield setting(
            "Set",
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
        yield h("details", h("summary", "Name and notes"), h(".stack", self._naming(fighter)))
        yield h(
            ".buttons",
            tap("btn", "newer-sheet", card.name, icon("upload_file"), "Import a newer sheet…"),
            tap("btn", "keep-part", json.dumps([card.name, None]), icon("bookmark_add"), _KEEP),
        )
        if fight.table.camp:
            yield h(
                ".buttons",
                card.out and tap("btn", "line", f"rejoin {who}", "Make fit to fight"),
                card.out != LEFT and tap("btn.danger", "line", f"leave {who}", "Leave the party"),
            )
        elif card.out:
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

    def _naming(self, fighter: Fighter[Any]) -> Iterator[Child]:
        who, sheet = quoted(fighter.name), fighter.sheet
        yield setting("Name", editable("line", f"rename {who} to", "Name", "Rename", sheet.name))
        known_as, line = sheet.known_as() or "", f"set {who} public_name"
        yield setting(
            "Others say",
            editable("line", line, "Public name", "Set", known_as, placeholder="the veiled figure"),
            known_as and tap("btn.start.beneath", "line", f"{line} none", "Reveal the true name"),
        )
        yield setting(
            "Notes",
            editable("line", f"set {who} notes", "Notes", "Set", sheet.notes),
            sheet.notes and tap("btn.start.beneath", "line", f'set {who} notes ""', "Clear them"),
        )

    def _several(self, cards: list[Card]) -> Iterator[Child]:
        def box(value: str, text: str) -> Node:
            return h("label", h("input", type="checkbox", name="who", value=quoted(value)), text)

        fighter = self._room.fight[cards[0].name]
        keys = _keys(
            _options("Now", dict.fromkeys(self._state(fighter)), "", with_values=False),
            _options("Sheet", self._traits(fighter), "sheet.", with_values=False),
        )
        sides = [box(side, f"All of {side}") for side in dict.fromkeys(c.side for c in cards)]
        boxes = h(
            "fieldset.whom", sides, (box(card.name, card.name) for card in cards), aria_label="Who"
        )
        yield bookmark("several")
        yield entry("line", "set", "New value", "Set", boxes, keys, placeholder="3, +1 or -=1")
        yield h("p.hint", f"{_HOW_TO_SET} If it won't do for one of them, it is done for none.")

    def _state(self, fighter: Fighter[Any]) -> dict[str, Any]:
        names = [each.name for each in state_fields(fighter) if each.name not in _NOT_SET]
        lasting = self._system.lasting
        if self._room.fight.table.camp and lasting is not None:
            names = [name for name in names if name in (*lasting, "out")]
        return {name: getattr(fighter, name) for name in sorted(names, key="out".__eq__)}

    def _traits(self, fighter: Fighter[Any]) -> dict[str, Any]:
        held = figures_of(self._room.fight.encounter, fighter.sheet)
        return {key: held[key] for key in (*fighter.sheet.traits(), "side", "notes")}


def _audience(options: dict[str, str], label: str = "Who sees it") -> Node:
    each = (h("option", text, value=value) for value, text in options.items())
    return h("select", each, name="audience", aria_label=label)


def _keys(*groups: Node) -> Node:
    return h("select", groups, name="key", aria_label="What to set")


def _options(label: str, values: dict[str, Any], prefix: str, *, with_values: bool = True) -> Node:
    def option(key: str) -> Node:
        now = f": {in_words(values[key])[:24]}" if with_values else ""
        return h("option", spoken(key) + now, value=prefix + key, key=key)

    return h("optgroup", map(option, values), label=label)
