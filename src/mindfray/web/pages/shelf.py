"""A list of named tables, such as powers. Each is a row, and one at a time opens into a form."""

import copy
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from nicegui import ui

from mindfray.core.errors import MindfrayError, TooLarge
from mindfray.nodes import Child, Node, h
from mindfray.text import capitalised, unused
from mindfray.web.drafts import Form
from mindfray.web.pages.markup import icon, tap, without_paths
from mindfray.web.pages.visit import Tap, Visit

Table = dict[str, Any]
Changed = Callable[[], object]
# A form that closes above it moves it, and a row changes its region as it opens.
_GO_TO_THE_OPEN_ROW = """requestAnimationFrame(() => {
    const row = document.querySelector('.shelf .open .move');
    row?.focus({preventScroll: true});
    row?.scrollIntoView({block: 'start'});
})"""


class _Removed(Form):
    place: int
    table: Table


class ShelfForm(Form):
    open: int | None = None
    aside: Table = {}  # noqa: RUF012
    """What was typed for keys that the open table has no use for as it stands."""
    removed: list[_Removed] = []  # noqa: RUF012


class Kept(NamedTuple):
    """How a shelf's tables go to the library, and come from it."""

    keep: Callable[[Table], object]
    pick: Callable[[Callable[[Table], object]], object]


class Kind(NamedTuple):
    """What a shelf holds."""

    noun: str
    key: str
    """Where the list is, in the table that owns it."""
    most: int
    blank: Table
    describe: Callable[[], Sequence[Child | MindfrayError]]
    """For each of the list, what it comes to or what is wrong with it."""
    draw: Callable[[Table, Changed], object]
    kept: Kept | None = None


class Shelf:
    """Edits `owner` in place. An empty list is left out of it."""

    def __init__(
        self, visit: Visit, kind: Kind, owner: Table, form: ShelfForm, changed: Changed
    ) -> None:
        self._kind = kind
        self._owner = owner
        self._form = form
        self._tell = changed
        self._tables: list[Table] = owner.get(kind.key) or []
        actions = {
            "shelf-open": self._toggle,
            "shelf-add": lambda _: self._add(kind.blank),
            "shelf-pick": lambda _: kind.kept and kind.kept.pick(self._add),
            "shelf-keep": self._keep,
            "shelf-copy": self._copy,
            "shelf-remove": self._remove,
            "shelf-back": self._bring_back,
        }
        if form.open not in range(len(self._tables)):
            form.open = None
        with ui.element().classes("shelf").props(f'role=group aria-label="{kind.noun}s"'):
            self._above = visit.region(actions=actions).classes("rows")
            self._editor = ui.element().classes("opened stack")
            self._below = visit.region(actions=actions).classes("rows")
        self._draw_editor()
        self.refresh()

    def refresh(self) -> None:
        rows = list(map(self._row, count(), self._kind.describe()))
        cut = len(rows) if self._form.open is None else self._form.open + 1
        ways_back = (
            tap("btn.quiet", "shelf-back", str(place), icon("undo"), f"Bring back {name}")
            for place, name in enumerate(name_of(each.table) for each in self._form.removed)
        )
        add = tap("btn", "shelf-add", "", icon("add"), f"Add a {self._kind.noun}")
        pick = self._kind.kept and tap(
            "btn", "shelf-pick", "", icon("bookmarks"), "From the library…"
        )
        self._above.show(rows[:cut])
        self._below.show(rows[cut:], h(".buttons", add, pick, ways_back))

    def _row(self, place: int, about: Child | MindfrayError) -> Node:
        name, is_open = name_of(self._tables[place]), place == self._form.open
        is_faulty = isinstance(about, MindfrayError)
        if is_faulty:
            fault = str(about).rpartition(f"{self._kind.noun} {name}: ")[2]
            about = h("span.problem", icon("error_outline"), capitalised(without_paths(fault)))

        def tool(action: str, picture: str, verb: str) -> Node:
            label = f"{verb} {name}"
            return tap(
                "adjust",
                action,
                str(place),
                icon(picture),
                aria_label=label,
                title=verb.rstrip(":"),
            )

        what = h("span.what", h("strong", name), about)
        fold = icon("expand_less" if is_open else "edit")
        return h(
            f".offer.{'faulty' * is_faulty}.{'open' * is_open}",
            tap("move", "shelf-open", str(place), what, fold, aria_expanded=is_open),
            self._kind.kept and tool("shelf-keep", "bookmark_add", "Keep in the library:"),
            tool("shelf-copy", "content_copy", "Copy"),
            tool("shelf-remove", "delete_outline", "Remove"),
        )

    def _draw_editor(self) -> None:
        with self._editor.clear():
            if self._form.open is not None:
                self._kind.draw(self._tables[self._form.open], self._changed)

    def _changed(self) -> None:
        self._owner[self._kind.key] = self._tables
        if not self._tables:
            del self._owner[self._kind.key]
        self.refresh()
        self._tell()

    def _open(self, place: int | None) -> None:
        self._form.open = place
        self._form.aside.clear()
        self._draw_editor()
        self._changed()
        if place is not None:
            self._editor.client.run_javascript(_GO_TO_THE_OPEN_ROW)

    def _toggle(self, tap: Tap) -> None:
        if (place := _place(tap, self._tables)) is not None:
            self._open(None if place == self._form.open else place)

    def _anew(self, table: Table) -> Table:
        return copy.deepcopy(table) | {"name": unused_name(name_of(table), self._tables)}

    def _put(self, place: int, table: Table) -> None:
        if len(self._tables) >= self._kind.most:
            raise TooLarge(f"There can be {self._kind.most} {self._kind.noun}s at most.")
        self._tables.insert(place, table)
        self._open(place)

    def _add(self, table: Table) -> None:
        self._put(len(self._tables), self._anew(table))

    def _keep(self, tap: Tap) -> None:
        if self._kind.kept and (place := _place(tap, self._tables)) is not None:
            self._kind.kept.keep(self._tables[place])

    def _copy(self, tap: Tap) -> None:
        if (place := _place(tap, self._tables)) is not None:
            self._put(place + 1, self._anew(self._tables[place]))

    def _remove(self, tap: Tap) -> None:
        if (place := _place(tap, self._tables)) is not None:
            self._form.removed.append(_Removed(place=place, table=self._tables.pop(place)))
            self._open(None)

    def _bring_back(self, tap: Tap) -> None:
        if (place := _place(tap, self._form.removed)) is not None:
            removed = self._form.removed[place]
            self._put(max(0, min(removed.place, len(self._tables))), removed.table)
            del self._form.removed[place]
            self._changed()


def name_of(table: Table) -> str:
    return " ".join(str(table.get("name") or "").split()) or "Unnamed"


def unused_name(name: str, tables: Iterable[Table]) -> str:
    """The name, or else it with the first number that none of these has."""
    return unused(name, map(name_of, tables))


def _place(tap: Tap, among: Sequence[object]) -> int | None:
    return int(tap.value) if tap.value in map(str, range(len(among))) else None
