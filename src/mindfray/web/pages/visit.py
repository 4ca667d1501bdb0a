"""One open page: whose it is, what they may do on it, and what ends with it."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from nicegui import context, events, html, ui

from mindfray.core.errors import MindfrayError
from mindfray.files.limits import FILE_BYTES
from mindfray.nodes import Child, Node, h
from mindfray.odds.lab.report import drawing
from mindfray.web.faults import FAULT
from mindfray.web.guard import holder_of
from mindfray.web.hub import Hub
from mindfray.web.pages.markup import Region, icon, tap

_HEAD = "".join(
    f'<link rel="stylesheet" href="/static/{name}.css?{version("mindfray")}">'
    for name in ("theme", "table", "pages")
)
_OUTLINES = f"<style>{drawing.style()}</style>"
# The GM's token is now in a cookie, and an address bar is easily seen.
_HIDE_TOKEN = (
    "<script>{const url = new URL(location); url.searchParams.delete('token');"
    "history.replaceState(history.state, '', url)}</script>"
)


class Tap(NamedTuple):
    value: str
    revision: int | None
    """The one that the browser was showing."""
    region: Region


Action = Callable[[Tap], object]


class Visit:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.client = context.client
        self.holder = holder_of(self.client.request)
        self.actions: dict[str, Action] = {}
        """All that this page's regions can ask for."""
        self.lasting = ExitStack()
        """Closed when the page is."""
        self._signed_out = False
        self._refusal: ui.notification | None = None
        self.client.on_delete(self.lasting.close)
        self.lasting.enter_context(hub.links_changed.including(self.admitted))
        self._check_every_event()
        self.client.on_exception(lambda: self.say(FAULT, refusal=True))
        ui.add_head_html(_HEAD + _OUTLINES + _HIDE_TOKEN + _script("offline"))

    def admitted(self) -> bool:
        """Whether the token still stands. If not, the page is sent nothing more, and reloads."""
        if not self._signed_out and not self.hub.admits(self.holder):
            self.reload()
        return not self._signed_out

    def reload(self) -> None:
        self._signed_out = True
        self.lasting.close()
        self.client.run_javascript("location.reload()")

    def region(self, *children: Child, actions: Mapping[str, Action] | None = None) -> Region:
        """A region whose buttons call these actions, or else the page's."""
        region = Region(*children)
        return region.on("do", partial(self._act, region, actions or {}))

    def keep_unsent(self, region: Region) -> None:
        """Have typing outlast a reload, and dialogs with a `bookmark` open again from `region`."""
        ui.add_head_html(_script("unsent"))
        ui.on("reopen", partial(self._act, region, {}))

    def button(self, text: str, action: Callable[[], object], kind: str = "") -> ui.element:
        button: ui.element = html.button(text).classes(f"btn {kind}").props("type=button")
        return button.on("click", lambda: self.safely(action), [])

    def uploader(self, name: str, take: Callable[[bytes, str], Awaitable[None]]) -> None:
        """The file picker that `tap(..., "upload", name)` opens."""

        async def uploaded(event: events.UploadEventArguments) -> None:
            if self.admitted():
                data = await event.file.read()
                picker.reset()
                await self.safely(lambda: take(data, event.file.name))

        too_large = f"A file can be {FILE_BYTES // 1_000_000} MB at most."
        with ui.element().props(f"hidden data-upload={name}"):
            picker = ui.upload(
                auto_upload=True,
                max_file_size=FILE_BYTES,
                on_upload=uploaded,
                on_rejected=lambda: self.say(too_large, refusal=True),
            )

    @contextmanager
    def dialog(self, title: str, kind: str = "") -> Iterator[ui.dialog]:
        with self.client, ui.dialog() as dialog, ui.element().classes(f"dialog {kind}"):
            dialog.props["aria-label"] = title
            dialog.on("hide", dialog.delete, [])
            with html.header():
                html.h2(title)
                self.button("Close", dialog.close, "quiet")
            yield dialog
        dialog.open()

    def while_open(self, dialog: ui.dialog, listening: AbstractContextManager[None]) -> None:
        during = self.lasting.enter_context(ExitStack())
        during.enter_context(listening)
        dialog.on_value_change(lambda event: None if event.value else during.close())

    async def safely(self, action: Callable[[], object]) -> None:
        """Do something for the user, and tell them if it is refused."""
        try:
            with self.client:
                result = action()
                if inspect.iscoroutine(result):
                    await result
        except MindfrayError as error:
            self.say(str(error), refusal=True)

    def say(self, text: str, *, refusal: bool = False) -> None:
        """Tell how a command went. Even with nothing to say, the last refusal is out of date."""
        self.dismiss_refusal()
        if not text or self.client.is_deleted:
            return
        with self.client:
            if refusal:
                self._refusal = ui.notification(
                    text, position="top", icon="block", timeout=7, classes="refusal"
                )
            else:
                ui.notify(text, position="top", timeout=2500)

    def dismiss_refusal(self) -> None:
        if self._refusal and not self._refusal.is_deleted:
            self._refusal.dismiss()
        self._refusal = None

    async def _act(
        self, region: Region, own: Mapping[str, Action], event: events.GenericEventArguments
    ) -> None:
        match event.args:
            case [str(name), str(value), int() | None as revision]:
                if action := own.get(name) or self.actions.get(name):
                    await self.safely(lambda: action(Tap(value, revision, region)))

    def _check_every_event(self) -> None:
        """A socket's events carry no token, so the page's own is checked before each is handled."""
        handle = self.client.handle_event

        def checked(msg: dict[str, Any]) -> None:
            if self.admitted():
                handle(msg)

        self.client.handle_event = checked  # type: ignore[method-assign]


def _script(name: str) -> str:
    return f'<script type="module" src="/static/{name}.js?{version("mindfray")}"></script>'


def bar(title: str, subtitle: str, *tools: Child, home: bool = True) -> Node:
    mark = h("img", src="/static/mark.svg", alt="")
    link = h("a.mark", mark, href="/", aria_label="Mindfray: all fights")
    return h(
        "header.bar",
        link if home else h("span.mark", mark),
        h(".heading", h("h1", title), subtitle and h("p", subtitle)),
        h("nav.tools", tools, aria_label="Tools"),
    )


def tool(action: str, value: str, picture: str, text: str, kind: str = "") -> Node:
    """A button for the bar. On a phone, only its picture shows."""
    return tap(f"btn.quiet.{kind}", action, value, icon(picture), h("span", text), aria_label=text)


def item(action: str, value: str, picture: str, text: str, kind: str = "") -> Node:
    """A button for the menu under `more`."""
    closes_menu = {"popovertarget": "more", "popovertargetaction": "hide"}
    return tap(kind, action, value, icon(picture), text, **closes_menu)


def more(items: Child) -> list[Node]:
    label = icon("more_horiz"), h("span", "More")
    opener = h("button.btn.quiet", label, popovertarget="more", aria_label="More")
    return [opener, h(".menu", items, id="more", popover="auto")]


def file_name(title: str, suffix: str) -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in title.lower()).split()
    return f"{'-'.join(words) or 'encounter'}.{suffix}"
