"""Taking from the library: a character, a foe, a power or a campaign's party."""

import inspect
from collections.abc import Callable, Iterator

from mindfray.core import System, limits
from mindfray.library.library import Library
from mindfray.library.reuse import Use
from mindfray.nodes import Child, Node, h
from mindfray.store.shelves import Item, Kind
from mindfray.web.pages import fields
from mindfray.web.pages.markup import tap
from mindfray.web.pages.visit import Tap, Visit

FIGHTERS: tuple[Kind, ...] = ("character", "foe")
POWERS: tuple[Kind, ...] = ("power",)
_SHOWN = 30
_NONE_YET = "Nothing has been kept for this game yet. Look for “Keep in the library” on a {}."


class Picker:
    def __init__(
        self, visit: Visit, system: System, kinds: tuple[Kind, ...], take: Callable[[Use], object]
    ) -> None:
        self._library = Library(visit.hub.store)
        self._system, self._kinds, self._take = system, kinds, take
        self._count: int | None = 1
        with visit.dialog("From the library") as self._dialog:
            fields.text("Search", "", lambda text: self._list.show(self._draw(text)))
            if kinds == FIGHTERS:
                fields.number("How many", 1, self._set_count, 1, limits.FIGHTERS)
            self._list = visit.region(self._draw(""), actions={"pick": self._pick})

    def _draw(self, text: str) -> Iterator[Child]:
        ours = (each for each in self._library.search(text) if each.system == self._system.id)
        found = [each for each in ours if each.kind in self._kinds]
        yield h("ul.listing", map(_row, found[:_SHOWN]))
        if len(found) > _SHOWN:
            yield h("p.hint", f"There are {len(found) - _SHOWN} more. Search for them.")
        elif not found:
            where = "sheet" if self._kinds == FIGHTERS else "power"
            yield h("p.muted", "Nothing was found." if text else _NONE_YET.format(where))

    def _set_count(self, count: int | None) -> None:
        self._count = count

    async def _pick(self, tapped: Tap) -> None:
        fields.check(self._dialog)
        item = self._library.find(tapped.value, *self._kinds)
        taken = self._take(Use(item.kind, self._library.tables(item.id), self._count or 1))
        if inspect.isawaitable(taken):
            await taken
        self._dialog.close()


def _row(item: Item) -> Node:
    about = item.status or ", ".join(filter(None, [item.kind, item.names]))
    return h(
        "li",
        h("span.what", h("strong", item.title), h("small", about)),
        tap("btn", "pick", item.id, "Add", aria_label=f"Add {item.title}"),
    )


def party_field(visit: Visit, system: System, chosen: str, put: fields.Put) -> str:
    """A choice of this game's campaigns, if it has any. It gives `chosen`, unless that is gone."""
    campaigns = (each for each in visit.hub.store.items("campaign") if each.system == system.id)
    offered = {
        each.id: f"{each.title}, as they stand"
        for each in campaigns
        if each.shelf == "current" or (each.id == chosen and each.shelf == "archived")
    }
    chosen = chosen if chosen in offered else ""
    if offered:
        fields.select("The party", {"": "As the encounter has it", **offered}, chosen, put)
    return chosen
