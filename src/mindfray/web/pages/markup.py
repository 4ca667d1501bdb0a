"""The controls that pages share, and the regions that draw them.

A region is one NiceGUI element however much it holds. It is sent only when it has changed, and the
browser patches it in place, so a move costs each viewer very little and nobody's focus is lost.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from nicegui import ui

from mindfray.nodes import Child, Node, flat, h


def icon(name: str) -> Node:
    return h("i.material-icons", name, aria_hidden="true")


def tap(kind: str, action: str, value: str, /, *children: Child, **attributes: Any) -> Node:
    """A button that calls one of its visit's actions."""
    return h(
        f"button.{kind}", *children, type="button", data_do=action, data_value=value, **attributes
    )


def segments(label: str, action: str, options: Mapping[str, Child], chosen: str | None) -> Node:
    """One of a few. `options` maps each value to its label."""
    buttons = (
        tap("", action, value, text, aria_pressed=value == chosen)
        for value, text in options.items()
    )
    return h(".segments", buttons, role="group", aria_label=label)


def entry(
    action: str, prefix: str, label: str, verb: str, *before: Child, **attributes: Any
) -> Node:
    """A form of one line. The action is given the prefix, and then each field's value."""
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": False}
    usual = {"name": "text", "aria_label": label, "placeholder": label, "required": True}
    field = h("input", **plain | usual | attributes)
    return h("form.entry", before, field, h("button.btn", verb), data_do=action, data_value=prefix)


def editable(action: str, prefix: str, label: str, verb: str, now: str, **attributes: Any) -> Node:
    """An `entry` that starts with what is there now, and is not emptied once it is sent."""
    held = {"name": "held", "defaultValue": now, "key": now}
    return entry(action, prefix, label, verb, **held | attributes)


def setting(label: str, *controls: Child) -> Node:
    return h(".setting", h("span", label), controls)


def bookmark(action: str, value: str = "", revision: int | None = None) -> Node:
    """Put in a dialog, it is the tap that opens the dialog again after a reload. See unsent.js."""
    return h("span", hidden=True, data_reopen=json.dumps([action, value, revision]))


def spoken(key: str) -> str:
    """A key as a label: `dodge_mdv` is "Dodge mdv"."""
    return key[:1].upper() + key[1:].replace("_", " ")


def without_paths(fault: str) -> str:
    """A form has no dotted keys: "cost.motes should be" is "cost (motes) should be"."""
    return re.sub(r"\b([a-z_]+)\.([a-z_]+)(?= should )", r"\1 (\2)", fault)


class Region(ui.element, component="live.js"):
    def __init__(self, *children: Child) -> None:
        super().__init__()
        self.show(*children)

    def show(self, *children: Child) -> None:
        tree = json.dumps(flat(children, []), separators=(",", ":"), check_circular=False)
        if tree != self.props.get("tree"):
            self.props["tree"] = tree
            self.update()

    def clear_typing(self) -> None:
        """Empty its text fields. What was picked from a list stays picked."""
        self.run_method("clearTyping")
