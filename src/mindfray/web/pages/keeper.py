"""Keeps whatever is typed or chosen on a page, through a reload, Back or a server that is down.

The page is drawn from its address alone, and calls `Keeper.save` after each change. Meanwhile the
browser notes every edit as it is made, and forgets it once it has an address that holds it. Edits
that are left over when the page next loads are made again.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nicegui import events, ui
from pydantic import BaseModel, TypeAdapter, ValidationError

from mindfray.web import limits

_Control = ui.input | ui.select | ui.checkbox
_LONGEST_ADDRESS = limits.ADDRESS_BYTES * 9 // 10
"""A request's headers need room too."""


class _Edit(BaseModel):
    number: int
    name: str = ""
    value: Any = None


class Keeper(ui.element, component="keeper.js"):
    def __init__(self, address: Callable[[], str]) -> None:
        """`address` gives the one that would draw the page as it is now."""
        super().__init__()
        self._address = address
        self._heard = 0
        self._watched: set[int] = set()
        self.on("typed", self._hear)
        self.on("replay", self._replay)

    def save(self) -> None:
        controls = self._controls()
        for control in controls.values():
            self._watch(control)
        self.props["names"] = {str(control.id): name for name, control in controls.items()}
        address = self._address()
        # What no address can hold stays with the browser, as an edit that has not been heard.
        if len(address) <= _LONGEST_ADDRESS:
            self.props["address"] = address
            self.props["heard"] = self._heard
        self.update()

    def _controls(self) -> dict[str, _Control]:
        """Each under a name that it will have again when the page is drawn anew."""
        seen = Counter[str]()
        controls = {}
        for element in self.client.layout.descendants():
            if isinstance(element, _Control):
                label = element.text if isinstance(element, ui.checkbox) else str(element.label)
                seen[label] += 1
                controls[f"{label} {seen[label]}"] = element
        return controls

    def _watch(self, control: _Control) -> None:
        if control.id not in self._watched:
            self._watched.add(control.id)
            note = f"(value) => window.keepEdit?.({control.id}, value)"
            control.on(f"update:{control.VALUE_PROP}", js_handler=note)

    def _hear(self, event: events.GenericEventArguments) -> None:
        """The browser sends an edit's number just after the edit itself."""
        if isinstance(event.args, int):
            self._heard = event.args
            self.save()

    def _replay(self, event: events.GenericEventArguments) -> None:
        with suppress(ValidationError):
            for edit in TypeAdapter(list[_Edit]).validate_json(event.args):
                # Each edit may redraw the form, so its controls are looked for afresh.
                if control := self._controls().get(edit.name):
                    _make(control, edit.value)
                self._heard = edit.number
        self.save()


def _make(control: _Control, value: Any) -> None:
    """Make an edit as the browser reported it. It reports an option by its place in the list."""
    if not isinstance(control, ui.select):
        control.set_value(value)
        return
    options = list(control.options)
    with suppress(LookupError, TypeError):
        if control.multiple:
            control.set_value([options[each["value"]] for each in value])
        else:
            control.set_value(options[value["value"]])
