"""“Use this” and “Play this”: the lab puts one of its own answers to work."""

import json
from collections.abc import Mapping
from typing import Any

from nicegui import ui

from mindfray import api
from mindfray.campaign.party import is_about_the_party
from mindfray.core.errors import BadInput
from mindfray.nodes import Node, h
from mindfray.referee.encounter import Encounter
from mindfray.text import in_words
from mindfray.web import autosave
from mindfray.web.drafts import address, pack
from mindfray.web.pages.builder import BuilderForm
from mindfray.web.pages.markup import tap
from mindfray.web.pages.visit import Tap, Visit

_THE_PARTYS = (
    "That changes the campaign's party, which no encounter holds. Play it, or change them on the "
    "campaign's page."
)


class Applying:
    """Gives the lab's page the actions of `buttons`."""

    def __init__(
        self, visit: Visit, written: Encounter, studied: Encounter, builder: BuilderForm
    ) -> None:
        """`studied` is the `written` one, with any campaign's party in it."""
        self._visit = visit
        self._written, self._studied, self._builder = written, studied, builder
        visit.actions |= {"use": self._use, "start": self._play, "choose": self._choose}

    def _use(self, tapped: Tap) -> None:
        changes, form = _changes(tapped), self._builder
        if form.campaign and is_about_the_party(self._studied, changes):
            raise BadInput(_THE_PARTYS)
        draft = api.load(self._written, changes).to_data()
        store, title = self._visit.hub.store, self._written.title
        if title and not form.saved.id:
            draft["title"] = api.Library(store).unused_title(title, title)
        autosave.save(store, draft, form.saved)
        ui.navigate.to(address("build", form=form.pack(), draft=pack(draft)))

    async def _play(self, tapped: Tap) -> None:
        form, hub = self._builder, self._visit.hub
        options = form.start_options(self._studied)
        room = await hub.start(self._written, _changes(tapped), form.campaign, **options)
        ui.navigate.to(f"/fight/{room.fight.id}")

    def _choose(self, tapped: Tap) -> None:
        changes = _changes(tapped)
        with self._visit.dialog("These values"):
            self._visit.region(h("p", _said(changes)), buttons(changes)).classes("stack")


def buttons(changes: Mapping[str, Any], *, quiet: bool = False) -> Node:
    value, said = json.dumps(changes), _said(changes)
    use, play = ("btn.quiet", "btn.quiet") if quiet else ("btn", "btn.primary")
    return h(
        ".buttons.applying",
        tap(use, "use", value, "Use this", aria_label=f"Use this: {said}"),
        tap(play, "start", value, "Play this", aria_label=f"Play this: {said}"),
    )


def chooser(changes: Mapping[str, Any], text: str) -> Node:
    """For where there is no room for `buttons`."""
    return tap("", "choose", json.dumps(changes), text, title=f"Use or play {_said(changes)}")


def _said(changes: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {in_words(value)}" for key, value in changes.items())


def _changes(tapped: Tap) -> dict[str, Any]:
    return dict(json.loads(tapped.value))
