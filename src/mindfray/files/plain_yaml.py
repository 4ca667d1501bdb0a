"""YAML in which every scalar stays text, so that the sheet decides whether `No` or `010` is a name.

Tables are built from the parser's events. That lets a limit stop the reading half-way, and no tag
is obeyed.
"""

from typing import Any

import yaml

from mindfray.core.errors import BadInput
from mindfray.files import limits
from mindfray.files.text import line_at, shown, syntax_error

_NOTHING = ("", "~", "null")
_MERGE = "<<"


def parse_yaml(text: str) -> Any:
    limits.check_typed(text)
    try:
        return _Reader(text).document()
    except yaml.MarkedYAMLError as error:
        raise syntax_error("YAML", text, error.problem_mark.line + 1, error.problem) from None
    except yaml.reader.ReaderError as error:
        line = line_at(text, max(0, text.find(chr(error.character))))
        raise syntax_error("YAML", text, line, "it holds a control character") from None


class _Reader:
    def __init__(self, text: str) -> None:
        self.parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
        self.budget = limits.Budget()
        self.anchors: dict[str, Any] = {}

    def document(self) -> Any:
        data = None
        self.parser.get_event()
        while self.takes(yaml.DocumentStartEvent):
            start = self.parser.peek_event()
            value = self.value(0)
            if value is not None:
                if data is not None:
                    raise _fault(start, "A second document starts here. Keep one to a file.")
                data = value
            self.parser.get_event()
        return data

    def takes(self, kind: type) -> bool:
        """Whether the next event is of this kind. If so, it is consumed."""
        if not isinstance(self.parser.peek_event(), kind):
            return False
        self.parser.get_event()
        return True

    def value(self, depth: int) -> Any:
        self.budget.spend(depth=depth)
        event = self.parser.get_event()
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                alias = shown(event.anchor)
                raise _fault(event, f"*{alias} names no anchor that is complete above it.")
            return self.anchors[event.anchor]
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NOTHING else event.value
        elif isinstance(event, yaml.MappingStartEvent):
            value = self.table(depth + 1)
        else:
            value = []
            while not self.takes(yaml.SequenceEndEvent):
                value.append(self.value(depth + 1))
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def table(self, depth: int) -> dict[str, Any]:
        table: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        while not self.takes(yaml.MappingEndEvent):
            start = self.parser.peek_event()
            key = self.value(depth)
            value = self.value(depth)
            if not isinstance(key, str):
                raise _fault(start, "A key must be a word.")
            if key in table:
                raise _fault(start, f"'{shown(key)}' is given twice. Keep one.")
            if key != _MERGE:
                table[key] = value
                continue
            parents = value if isinstance(value, list) else [value]
            for parent in reversed(parents):
                if not isinstance(parent, dict):
                    raise _fault(start, f"{_MERGE} must name a table.")
                self.budget.spend(1 + len(parent))
                inherited |= parent
        return inherited | table


def _fault(event: Any, problem: str) -> BadInput:
    return BadInput(f"line {event.start_mark.line + 1}: {problem}")
