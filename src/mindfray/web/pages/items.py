"""The library's items as cards, and what can be done to any of them."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime

from nicegui import ui

from mindfray.library.drafts import UNFINISHED
from mindfray.library.library import PARTS, Library
from mindfray.nodes import Child, Node, h
from mindfray.store.shelves import Item, local_time
from mindfray.web.pages.markup import editable, icon, setting, tap
from mindfray.web.pages.visit import Tap, Visit, file_name

DICE = {"rolled": "Roll for us", "typed": "Real dice"}
_PAGES = {"fight": "/fight/{}", "campaign": "/campaign/{}", "encounter": "/build?encounter={}"}
_TIDYING: dict[str, Callable[[Library, str], Item]] = {
    "Copied": Library.copy,
    "Archived": Library.archive,
    "Deleted": Library.delete,
    "Brought back": Library.bring_back,
}


class Items:
    """Gives a page its actions for items. `changed` redraws it."""

    def __init__(self, visit: Visit, changed: Callable[[], object]) -> None:
        self._visit = visit
        self._changed = changed
        self._library = Library(visit.hub.store)
        self._dialog: ui.dialog | None = None
        self._put_away: Item | None = None
        visit.actions |= {
            "item": self._open,
            "tidy": self._tidy,
            "retitle": self._rename,
            "save-item": self._download,
        }

    def way_back(self) -> Child:
        """For whatever was last archived or deleted."""
        item = self._put_away
        return item and h(
            ".callout.buttons",
            h("span.grow", f"{item.title} has been {item.shelf}.", role="status"),
            tap("btn", "tidy", f"{item.id} Brought back", icon("undo"), "Bring it back"),
        )

    def _open(self, tapped: Tap) -> None:
        item = self._library.find(tapped.value, even_deleted=True)
        with self._visit.dialog(item.title) as self._dialog:
            self._visit.region(self._about(item)).classes("stack")

    def _about(self, item: Item) -> Iterator[Child]:
        def button(done: str, picture: str, text: str, kind: str = "") -> Node:
            return tap(f"btn.{kind}", "tidy", f"{item.id} {done}", icon(picture), text)

        yield h("p.muted", " · ".join(filter(None, [item.id, item.system, item.names])))
        way_back = button("Brought back", "undo", "Bring back", "primary")
        if item.shelf == "deleted":
            yield h(".buttons", way_back)
            return
        yield setting("Title", editable("retitle", item.id, "Title", "Rename", item.title))
        if item.kind in PARTS:
            yield h("pre.written", self._library.as_toml(item.id))
            yield h("p.hint", "To use it, choose “From the library” in the builder or in a fight.")
        yield h(
            ".buttons",
            button("Copied", "content_copy", "Copy"),
            tap("btn", "save-item", item.id, icon("download"), "Download"),
            way_back if item.shelf == "archived" else button("Archived", "inventory_2", "Archive"),
            button("Deleted", "delete_outline", "Delete", "danger"),
        )

    async def _tidy(self, tapped: Tap) -> None:
        id, _, done = tapped.value.partition(" ")
        if work := _TIDYING.get(done):
            item = await self._visit.hub.write(lambda store: work(Library(store), id))
            self._put_away = None if item.shelf == "current" else item
            self._finish("" if self._put_away else f"{done}: {item.title}")

    async def _rename(self, tapped: Tap) -> None:
        id, _, title = tapped.value.partition(" ")
        await self._visit.hub.write(lambda store: Library(store).rename(id, title))
        self._finish("")

    async def _download(self, tapped: Tap) -> None:
        item = self._library.find(tapped.value)
        if item.kind in ("fight", "campaign"):
            await download_export(self._visit, item.id, item.title)
        else:
            ui.download.content(self._library.as_toml(item.id), file_name(item.title, "toml"))

    def _finish(self, told: str) -> None:
        if self._dialog:
            self._dialog.close()
        self._visit.say(told)
        self._changed()


async def download_export(visit: Visit, id: str, title: str) -> None:
    export = await visit.hub.write(lambda store: Library(store).export(id))
    ui.download.content(json.dumps(export), file_name(title, "json"))


def cards(items: Iterable[Item]) -> Node:
    return h(".saved", map(_card, items))


def encounter_row(name: str, title: str, about: str, *, is_ready: bool = True) -> Node:
    """Its page has the actions "edit", "lab" and "start"."""

    def tool(action: str, picture: str, verb: str, label: str) -> Node:
        return tap("btn.quiet.square", action, name, icon(picture), aria_label=label, title=verb)

    return h(
        ".example",
        h(".about", h("strong", title), about and h("small", about)),
        tool("edit", "edit", "Edit", f"Edit {title}"),
        is_ready and tool("lab", "insights", "Odds", f"Odds of {title}"),
        is_ready and tap("btn.primary", "start", name, "Play", aria_label=f"Play {title}"),
    )


def _card(item: Item) -> Node:
    is_unfinished = item.status == UNFINISHED
    about = [
        h("strong", item.title),
        h("span", h("span.pill", "Unfinished") if is_unfinished else item.status),
        item.names and h("small.names", item.names),
        h("small", f"{_kind(item)} · {_ago(local_time(item.updated))}"),
    ]
    page = _PAGES.get(item.kind) if item.shelf != "deleted" else None
    opener = (
        h("a.opens", about, href=page.format(item.id))
        if page
        else tap("opens", "item", item.id, about)
    )
    label = f"More for {item.title}"
    more = tap("btn.quiet.square", "item", item.id, icon("more_vert"), aria_label=label)
    return h(f"article.panel.item.{item.kind}", opener, more, key=item.id, aria_label=item.title)


def _kind(item: Item) -> str:
    return item.id if item.kind == "fight" else f"{item.system} {item.kind}"


def _ago(when: datetime | None) -> str:
    if when is None:
        return "some time ago"
    seconds = (datetime.now(UTC) - when).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
