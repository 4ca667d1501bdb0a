"""The first page: resume a fight, pick an example, open a file or build a cast."""

import json
from contextlib import suppress
from datetime import UTC, datetime

from nicegui import ui

from mindfray.core import System
from mindfray.core.errors import BadInput, listed
from mindfray.files import Example, examples, parse_encounter
from mindfray.files.kinds import character_kind
from mindfray.files.limits import check_bytes
from mindfray.files.text import shown
from mindfray.nodes import Node, h
from mindfray.referee.encounter import Encounter
from mindfray.store.fights import Saved
from mindfray.systems import find_system, system_ids
from mindfray.web.drafts import address, example, pack
from mindfray.web.faults import in_thread
from mindfray.web.guard import GM
from mindfray.web.pages.builder import BuilderForm
from mindfray.web.pages.importer import ImportForm
from mindfray.web.pages.markup import icon, segments, tap
from mindfray.web.pages.visit import Tap, Visit, bar

_RECENT = 3
_DICE = {"rolled": "Roll for us", "typed": "Real dice"}


class Home:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        visit.actions |= {
            "start": self._start,
            "dice": self._pick_dice,
            "edit": lambda tap: _go_to("build", example(tap.value)),
            "lab": lambda tap: _go_to("lab", example(tap.value)),
            "sign-out": lambda _: self._offer_sign_out(),
        }
        visit.uploader("encounter", self._open)
        self._typed = visit.client.request.query_params.get("dice") == "typed"
        self._region = visit.region()
        self._draw()

    def _draw(self) -> None:
        fights = self._visit.hub.store.fights()
        shipped = list(examples().values())
        dice = segments("Dice", "dice", _DICE, "typed" if self._typed else "rolled")
        self._region.show(
            bar(
                "Mindfray",
                "",
                tap("btn", "upload", "encounter", icon("upload_file"), "Open a file"),
            ),
            h(
                ".home",
                h(".welcome", h("h2", "Fights in minds and dreams"), h("p", _WELCOME)),
                fights and _saved(fights),
                h(".buttons", h("h2.eyebrow.grow", "Start a fight"), dice),
                h(".systems", (_system(each, shipped) for each in _systems()), _own_file()),
                h(
                    "footer",
                    tap("btn.quiet", "sign-out", "", icon("key"), "Change the GM's address"),
                ),
            ),
        )

    def _pick_dice(self, tap: Tap) -> None:
        self._typed = tap.value == "typed"
        ui.navigate.history.replace("/?dice=typed" if self._typed else "/")
        self._draw()

    async def _start(self, tap: Tap) -> None:
        room = await self._visit.hub.start(example(tap.value), typed=["all"] if self._typed else [])
        ui.navigate.to(f"/fight/{room.fight.id}")

    async def _open(self, data: bytes, name: str) -> None:
        check_bytes(data)
        if export := _as_export(data):
            room = await self._visit.hub.restore(export)
            ui.navigate.to(f"/fight/{room.fight.id}")
            return
        try:
            _go_to("build", await in_thread(parse_encounter, data, name))
        except BadInput:
            kind = character_kind(data, name)
            if kind is None:
                raise
            self._offer_import(data, name, kind)

    def _offer_import(self, data: bytes, name: str, kind: str) -> None:
        importing = ImportForm(is_open=True)
        importing.choose(data, name)
        form = BuilderForm(importing=importing).pack()
        links = (
            h("a.btn", system.title, href=address("build", system=system.id, form=form))
            for system in _systems()
        )
        question = f"{shown(name)} is {kind}, not an encounter. Which game is it for?"
        with self._visit.dialog("Import characters"):
            self._visit.region(h("p", question), h(".buttons", links)).classes("stack")

    def _offer_sign_out(self) -> None:
        with self._visit.dialog("Change the GM's address"):
            self._visit.region(h("p", _SIGN_OUT))
            self._visit.button(
                "Sign every browser out", lambda: self._visit.hub.revoke(GM), "primary"
            )


_WELCOME = "Run the fight here, let players act from their phones, and see the odds as it turns."
_SIGN_OUT = (
    "If someone else has seen the address that signs you in, revoke it. Every GM's browser is "
    "signed out, this one too, and the terminal prints a new address. Players' links keep working."
)


def _go_to(page: str, encounter: Encounter) -> None:
    ui.navigate.to(address(page, draft=pack(encounter.to_data())))


def _as_export(data: bytes) -> object:
    with suppress(ValueError, RecursionError):
        found = json.loads(data)
        if isinstance(found, dict) and {"format", "log"} <= found.keys():
            return found
    return None


def _systems() -> list[System]:
    found = []
    for each in system_ids():
        with suppress(BadInput):  # Another package's broken system must not close the table.
            found.append(find_system(each))
    return found


def _saved(fights: list[Saved]) -> Node:
    def link(saved: Saved) -> Node:
        return h(
            "a.panel",
            h("strong", saved.title),
            h("span", saved.status),
            h("small", f"{saved.id} · {_ago(saved.played)}"),
            href=f"/fight/{saved.id}",
        )

    def links(some: list[Saved]) -> Node:
        return h(".saved", map(link, some))

    older = fights[_RECENT:]
    return h(
        "section",
        h("h2.eyebrow", "Resume"),
        links(fights[:_RECENT]),
        older and h("details", h("summary", f"Older fights ({len(older)})"), links(older)),
    )


def _ago(when: datetime | None) -> str:
    if when is None:
        return "some time ago"
    seconds = (datetime.now(UTC) - when).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"


def _system(system: System, shipped: list[Example]) -> Node:
    return h(
        "section.panel.system",
        h("h3", system.title),
        h("p.muted.credit", system.credit),
        (_example(each) for each in shipped if each.system == system.id),
        h("a.btn.quiet", icon("add"), "Build your own cast", href=f"/build?system={system.id}"),
    )


def _example(each: Example) -> Node:
    cast = " against ".join(listed(names, "and") for names in each.sides.values())
    return h(
        ".example",
        h(".about", h("strong", each.title), h("small", cast)),
        tap(
            "btn.quiet.square",
            "edit",
            each.name,
            icon("edit"),
            aria_label=f"Edit {each.title}",
            title="Edit",
        ),
        tap(
            "btn.quiet.square",
            "lab",
            each.name,
            icon("insights"),
            aria_label=f"Odds of {each.title}",
            title="Odds",
        ),
        tap("btn.primary", "start", each.name, "Play", aria_label=f"Play {each.title}"),
    )


def _own_file() -> Node:
    return h(
        "section.panel.system.own-file",
        icon("upload_file"),
        h("h3", "Bring your own"),
        h(
            "p.muted",
            "An encounter in TOML, YAML or JSON, or an exported fight. Characters come in when you "
            "build a cast: from Anathema, Foundry, a spreadsheet or a pasted stat block.",
        ),
        tap("btn", "upload", "encounter", "Choose a file"),
    )
