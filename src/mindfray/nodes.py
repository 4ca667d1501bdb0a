"""Parts of a page as plain values. A string in them is only text, so a name can't become markup."""

from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple


class Node(NamedTuple):
    tag: str
    attributes: dict[str, Any]
    children: list["Node | str"]


Child = Any
"""A node, a string, several of them, or something false for nothing."""


def h(selector: str, /, *children: Child, **attributes: Any) -> Node:
    """An element: `h("p.note", "Hello", aria_live="polite")`."""
    tag, *classes = selector.split(".")
    named = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    if any(classes):
        named["class"] = " ".join(filter(None, classes))
    return Node(tag or "div", named, flat(children, []))


def flat(children: Iterable[Child], found: list[Node | str]) -> list[Node | str]:
    for child in children:
        if child and isinstance(child, (Node, str)):
            found.append(child)
        elif child:
            flat(child, found)
    return found


def as_html(node: Node | str) -> str:
    """For elements that have an end tag."""
    if isinstance(node, str):
        return escape(node)
    attributes = "".join(f' {key}="{escape(str(each))}"' for key, each in node.attributes.items())
    return f"<{node.tag}{attributes}>{''.join(map(as_html, node.children))}</{node.tag}>"
