"""The library's page: search all that is stored."""

from typing import get_args

from nicegui import ui

from mindfray.library.library import Library
from mindfray.nodes import Node, h
from mindfray.store.shelves import Kind, Shelf
from mindfray.web.drafts import address
from mindfray.web.pages.items import Items, cards
from mindfray.web.pages.markup import editable, segments, spoken, tap
from mindfray.web.pages.visit import Tap, Visit, bar

_AT_A_TIME = 30
_KINDS = {"": "Everything", **{kind: f"{spoken(kind)}s" for kind in get_args(Kind)}}
_SHELVES = {"current": "In use", "archived": "Archived", "deleted": "Deleted"}


class LibraryPage:
    def __init__(self, visit: Visit, text: str, kind: str, shelf: str) -> None:
        self._library = Library(visit.hub.store)
        self._text, self._shown = text, _AT_A_TIME
        self._kind: Kind | None = next((each for each in get_args(Kind) if each == kind), None)
        self._shelf: Shelf = next((each for each in get_args(Shelf) if each == shelf), "current")
        self._items = Items(visit, self._draw)
        visit.actions |= {
            "search": self._search,
            "kind": self._pick_kind,
            "shelf": self._pick_shelf,
            "more": self._show_more,
        }
        ui.page_title("The library · Mindfray")
        visit.region(bar("The library", "")).classes("top")
        with ui.element().classes("home"):
            visit.region(search_box(text, data_typing="search", autofocus=True))
            self._region = visit.region().classes("stack")
        self._draw()

    def _draw(self) -> None:
        found = self._library.search(self._text, kind=self._kind, shelf=self._shelf)
        self._region.show(
            h(
                ".buttons",
                segments("Kind", "kind", _KINDS, self._kind or ""),
                segments("Shelf", "shelf", _SHELVES, self._shelf),
            ),
            self._items.way_back(),
            h("p.muted", f"{len(found):,} found" if found else "Nothing was found.", role="status"),
            cards(found[: self._shown]),
            len(found) > self._shown and tap("btn", "more", "", "Show more"),
        )

    def _search(self, tapped: Tap) -> None:
        self._text = tapped.value
        self._start_again()

    def _pick_kind(self, tapped: Tap) -> None:
        self._kind = next((each for each in get_args(Kind) if each == tapped.value), None)
        self._start_again()

    def _pick_shelf(self, tapped: Tap) -> None:
        self._shelf = next((each for each in get_args(Shelf) if each == tapped.value), "current")
        self._start_again()

    def _start_again(self) -> None:
        self._shown = _AT_A_TIME
        here = address("library", q=self._text, kind=self._kind or "", shelf=self._shelf)
        ui.navigate.history.replace(here)
        self._draw()

    def _show_more(self, _: Tap) -> None:
        self._shown *= 3
        self._draw()


def search_box(text: str = "", **attributes: object) -> Node:
    hint = "A title, a fighter or a system"
    return editable(
        "search",
        "",
        "Search the library",
        "Search",
        text,
        placeholder=hint,
        required=False,
        **attributes,
    )
