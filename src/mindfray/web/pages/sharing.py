"""What leaves the GM's screen: players' links, posts and exports."""

import json
from collections.abc import Iterator
from typing import get_args

import segno
from nicegui import ui

from mindfray.fight.views.posts import PostFormat
from mindfray.store.fights import Link
from mindfray.web import limits
from mindfray.web.hub import Room
from mindfray.web.pages.markup import Child, Node, h, icon, segments, tap
from mindfray.web.pages.visit import Tap, Visit, file_name

_SCREEN = ""
_FORMATS = {"text": "Plain text", "discord": "Discord", "bbcode": "BBCode"}
_SPANS = {"new": "Since the last post", "all": "The whole fight"}


class Invitations:
    def __init__(self, visit: Visit, room: Room) -> None:
        self._hub, self._fight = visit.hub, room.fight
        position = room.fight.position
        players = self._fight.encounter.players_side(position.sides)
        cast = sorted(position.fighters, key=lambda fighter: fighter.side != players)
        self._guests = {fighter.name: fighter.name for fighter in cast} | {_SCREEN: "Shared screen"}
        self._guest, self._host = (
            cast[0].name,
            (*self._hub.addresses.lan, self._hub.addresses.own)[0],
        )
        actions = {"guest": self._pick_guest, "host": self._pick_host, "revoke": self._revoke}
        with visit.dialog("Invite players"):
            self._region = visit.region(self._draw(), actions=actions).classes("stack")

    @property
    def _link(self) -> Link:
        return Link("player" if self._guest else "screen", self._fight.id, self._guest)

    def _draw(self) -> Iterator[Child]:
        addresses, guest = self._hub.addresses, self._guest
        url = addresses.url(self._host) + self._hub.path(self._link)
        rights = f"Whoever has this link acts for {guest}, and sees only what {guest} may know."
        yield segments("Who is invited", "guest", self._guests, guest)
        if not addresses.lan:
            yield h(
                "p.callout",
                h("b", "Phones can't reach this table yet. "),
                "To let them in, stop the server, run ",
                h("code", "mindfray serve --host 0.0.0.0"),
                " on the network that they use, and come back here. "
                "Until then the link works on this computer only.",
            )
        elif len(addresses.lan) > 1:
            yield segments(
                "This computer's address",
                "host",
                {host: host for host in addresses.lan},
                self._host,
            )
        yield h(
            ".invitation",
            h(
                "img",
                src=segno.make(url).svg_data_uri(scale=6, border=3, light="#fff"),
                alt="The link as a QR code",
            ),
            h(
                ".stack",
                h(
                    "p",
                    rights
                    if guest
                    else "A view without secrets or controls, for a TV or a stream.",
                ),
                _copyable(h("input", value=url, readonly=True, aria_label="Link"), "entry"),
                tap("btn.danger.start", "revoke", "", "Revoke and make a new link"),
            ),
        )

    def _pick_guest(self, tap: Tap) -> None:
        self._guest = tap.value if tap.value in self._guests else _SCREEN
        self._region.show(self._draw())

    def _pick_host(self, tap: Tap) -> None:
        self._host = tap.value if tap.value in self._hub.addresses.lan else self._host
        self._region.show(self._draw())

    def _revoke(self, _: Tap) -> None:
        self._hub.revoke(self._link)
        self._region.show(
            self._draw(),
            h("p.fine", icon("check_circle"), "The old link no longer works.", role="status"),
        )


class Posts:
    def __init__(self, visit: Visit, room: Room) -> None:
        self._room, self._span = room, "new"
        self._format: PostFormat = visit.client.storage.get("post", "text")
        self._remembered = visit.client.storage
        with visit.dialog("Copy a post", "broad"):
            self._region = visit.region(actions={"format": self._pick, "span": self._pick}).classes(
                "stack"
            )

    async def write(self) -> None:
        messages = await self._room.post(
            self._format, None if self._span == "new" else limits.LOG_ENTRIES
        )
        self._region.show(
            h(
                ".buttons",
                segments("Format", "format", _FORMATS, self._format),
                segments("Span", "span", _SPANS, self._span),
            ),
            (
                _copyable(
                    h("textarea", value=text, readonly=True, rows=12, aria_label=f"Message {n}"),
                    "message",
                )
                for n, text in enumerate(messages, 1)
            ),
            h("p.hint", "A post holds only what the shared screen shows."),
        )

    async def _pick(self, tap: Tap) -> None:
        self._span = tap.value if tap.value in _SPANS else self._span
        self._format = next(
            (each for each in get_args(PostFormat) if each == tap.value), self._format
        )
        self._remembered["post"] = self._format
        await self.write()


def _copyable(field: Node, kind: str) -> Node:
    return h(f".{kind}", field, tap("btn.primary", "copy", "", icon("content_copy"), "Copy"))


async def export(room: Room) -> None:
    ui.download.content(json.dumps(await room.export()), file_name(room.fight.id, "json"))
