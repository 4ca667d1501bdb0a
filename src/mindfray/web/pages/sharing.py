"""What leaves the GM's screen: players' links, posts and exports."""

from collections.abc import Iterator
from typing import cast, get_args

import segno

from mindfray.fight.guide import NO_PLAYERS
from mindfray.fight.views.posts import PostFormat
from mindfray.fight.views.screen import View
from mindfray.nodes import Child, Node, h
from mindfray.store.links import Link
from mindfray.web import limits
from mindfray.web.hub import Room
from mindfray.web.pages.markup import icon, segments, tap
from mindfray.web.pages.visit import Tap, Visit

_SCREEN = ""
_FORMATS = {"text": "Plain text", "discord": "Discord", "bbcode": "BBCode"}
_EVERYONE = ""
_LENGTHS = {"full": "In full", "brief": "Brief"}
_SPANS = {"new": "Since the last post", "all": "The whole fight"}
_FOR_A_CAMPAIGN = "It is for the whole campaign: it follows the party into each new fight."
_NOT_POSTED = "These moves count as posted once you have copied every message."
_POSTED = "Marked as posted. The next such post begins after these moves."


class Invitations:
    def __init__(self, visit: Visit, room: Room) -> None:
        self._hub = visit.hub
        self._fight = room.fight
        self._view = view = room.view(visit.holder, 1)
        players = [card.name for card in view.fighters if card.side == view.players]
        others = [card.name for card in view.fighters if card.side != view.players]
        self._guests = {name: name for name in (*players, *others)} | {_SCREEN: "Shared screen"}
        # A foe's link shows the foes' numbers, so it is never the one that is offered first.
        self._guest = players[0] if players else _SCREEN
        self._host = (*self._hub.addresses.lan, self._hub.addresses.own)[0]
        actions = {"guest": self._pick_guest, "host": self._pick_host, "revoke": self._revoke}
        with visit.dialog("Invite players"):
            self._region = visit.region(self._draw(), actions=actions).classes("stack")

    @property
    def _link(self) -> Link:
        return self._hub.holders.link_for(self._fight, self._guest or None)

    def _draw(self) -> Iterator[Child]:
        addresses = self._hub.addresses
        yield segments("Who is invited", "guest", self._guests, self._guest)
        if not addresses.lan:
            yield _out_of_reach()
        elif len(addresses.lan) > 1:
            hosts = {host: host for host in addresses.lan}
            yield segments("This computer's address", "host", hosts, self._host)
        if self._guest == _SCREEN:
            yield _no_players(self._view)
        url = addresses.url(self._host) + self._hub.path(self._link)
        is_a_campaigns = self._fight.table.camp or self._link.fight != self._fight.id
        code = segno.make(url).svg_data_uri(scale=6, border=3, light="#fff")
        yield h(
            ".invitation",
            h("img", src=code, alt="The link as a QR code"),
            h(
                ".stack",
                h("p", _rights(self._guest)),
                is_a_campaigns and h("p", _FOR_A_CAMPAIGN),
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
    """What a post tells is news until each of its messages has been copied."""

    def __init__(self, visit: Visit, room: Room) -> None:
        self._room = room
        self._view = room.view(visit.holder, 1)
        self._span = "new"
        self._format: PostFormat = visit.client.storage.get("post", "text")
        self._remembered = visit.client.storage
        self._length = visit.client.storage.get("post length", "full")
        self._reader = _EVERYONE
        self._copied: set[str] = set()
        actions = dict.fromkeys(["format", "span", "length"], self._pick)
        actions |= {"reader": self._pick_reader, "copied": self._note_copy}
        with visit.dialog("Copy a post", "broad"):
            self._region = visit.region(actions=actions).classes("stack")

    async def write(self) -> None:
        entries = None if self._span == "new" else limits.LOG_ENTRIES
        self._post = await self._room.draft_post(
            self._format,
            entries=entries,
            brief=self._length == "brief",
            player=self._reader or None,
        )
        self._copied.clear()
        self._draw()

    @property
    def _all_copied(self) -> bool:
        return len(self._copied) >= len(self._post.messages)

    @property
    def _readers(self) -> dict[str, str]:
        players = self._view.players
        names = (card.name for card in self._view.fighters if players in (None, card.side))
        return {_EVERYONE: "For everyone", **{name: name for name in names}}

    async def _pick_reader(self, tap: Tap) -> None:
        self._reader = tap.value if tap.value in self._readers else _EVERYONE
        await self.write()

    def _draw(self) -> None:
        whose = f"{self._reader}'s phone" if self._reader else "the shared screen"
        self._region.show(
            h(
                ".buttons",
                segments("Format", "format", _FORMATS, self._format),
                segments("Length", "length", _LENGTHS, self._length),
                segments("Span", "span", _SPANS, self._span),
                segments("Who it is for", "reader", self._readers, self._reader),
            ),
            (_message(number, text) for number, text in enumerate(self._post.messages, 1)),
            _no_players(self._view) or h("p.hint", f"It holds only what {whose} shows."),
            h("p.fine", icon("check_circle"), _POSTED, role="status")
            if self._all_copied
            else h("p.hint", _NOT_POSTED),
        )

    async def _note_copy(self, tap: Tap) -> None:
        self._copied.add(tap.value)
        if self._all_copied:
            await self._room.deliver(self._post.receipt)
            self._draw()

    async def _pick(self, tap: Tap) -> None:
        if tap.value in _SPANS:
            self._span = tap.value
        elif tap.value in _LENGTHS:
            self._length = self._remembered["post length"] = tap.value
        elif tap.value in get_args(PostFormat):
            self._format = cast(PostFormat, tap.value)
        self._remembered["post"] = self._format
        await self.write()


def _rights(guest: str) -> str:
    if guest == _SCREEN:
        return "A view without secrets or controls, for a TV or a stream."
    return f"Whoever has this link acts for {guest}, and sees only what {guest} may know."


def _out_of_reach() -> Node:
    return h(
        "p.callout",
        h("b", "Phones can't reach this table yet. "),
        "To let them in, stop the server, run ",
        h("code", "mindfray serve --host 0.0.0.0"),
        " on the network that they use, and come back here. "
        "Until then the link works on this computer only.",
    )


def _no_players(view: View) -> Node | None:
    """Why the public sees no numbers, until the GM has revealed some."""
    levels = {card.gm.reveal for card in view.fighters if card.gm}
    if view.players or levels & {"tracks", "full"}:
        return None
    return h("p.callout", NO_PLAYERS)


def _message(number: int, text: str) -> Node:
    label = f"Message {number}"
    box = h("textarea", value=text, readonly=True, rows=12, aria_label=label, data_copied=number)
    return _copyable(box, "message")


def _copyable(field: Node, kind: str) -> Node:
    return h(f".{kind}", field, tap("btn.primary", "copy", "", icon("content_copy"), "Copy"))
