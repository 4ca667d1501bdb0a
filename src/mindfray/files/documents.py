"""TOML, YAML and JSON, to and from plain tables."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from mindfray.core.errors import BadInput
from mindfray.files import limits
from mindfray.files.text import shown, syntax_error

FORMATS = {".toml": "toml", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}

_WIDTH = 100
_FIRST_LINE = re.compile(r"(?m)^[ \t]*+(?!//)([^#\s].*)")
# tomllib's memory grows with the square of the parts in a dotted key, so that is checked first.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}"""
)
_JSON_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_JSON_COMMENT = re.compile(rf"{_JSON_STRING}|//.*")
_TRAILING_COMMA = re.compile(rf"{_JSON_STRING}|,(?=\s*+[\]}}])")
_LONG_STRING_OR_PAIR = re.compile(
    r"""(?ms)"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)"""
    r"""|^[ \t]*+(?P<key>\w[\w \t-]*+)=[ \t]*+(?P<bare>[^\s"'\[{#=][^\n"#=]*+(?=#|$))?"""
)


def format_of(text: str, filename: str) -> str:
    """The format that the file's name declares, or else the one that its first line suggests."""
    declared = FORMATS.get(PurePath(filename).suffix.lower())
    found = _FIRST_LINE.search(text)
    first = found[1] if found else ""
    if first.startswith("{") and declared != "yaml":
        return "json"
    if declared:
        return declared
    return "toml" if re.match(r"\[|[^:=]*=", first) else "yaml"


def parse_document(text: str, format: str) -> Any:
    try:
        if format == "json":
            data = _json(text)
        elif format == "toml":
            data = _toml(text)
        else:
            from mindfray.files.plain_yaml import parse_yaml

            data = parse_yaml(text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError:
        # Syntax errors are ours by now. This is Python refusing thousands of digits.
        raise limits.too_many_digits() from None
    limits.check_shape(data)
    return data


def _json(text: str) -> Any:
    with suppress(json.JSONDecodeError):
        return json.loads(text, object_pairs_hook=_without_repeats)
    try:
        plain = _TRAILING_COMMA.sub(r"\1", _JSON_COMMENT.sub(r"\1", text))
        return json.loads(plain, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise syntax_error("JSON", text, error.lineno, error.msg.removesuffix(" at")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            names = [name for label, name in pairs if label.lower() == "name"]
            owner = f" for {shown(names[0])}" if names else ""
            raise BadInput(f"'{shown(key)}' is given twice{owner}. Keep one.")
        table[key] = value
    return table


def _toml(text: str) -> dict[str, Any]:
    limits.check_typed(text)
    if _DEEP_KEY.search(text):
        raise limits.too_deep()
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    try:
        return tomllib.loads(_LONG_STRING_OR_PAIR.sub(_with_quotes, text))
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        last_line = text.rstrip().count("\n") + 1
        line = int(found[1]) if found else last_line
        if problem == "Cannot overwrite a value":
            problem = "this key is given twice"
        raise syntax_error("TOML", text, line, problem) from None


def _with_quotes(found: re.Match[str]) -> str:
    """Supply the quotes that people leave out, as in `Martial Arts = ●●●` or `side = party`."""
    if not found["key"]:
        return found[0]
    key = json.dumps(found["key"].strip(), ensure_ascii=False)
    bare = (found["bare"] or "").strip()
    if not bare:
        return f"{key} = "
    if bare[0] in "“„‘" and bare[-1] in "”“’":
        bare = bare[1:-1]
    return f"{key} = {json.dumps(bare, ensure_ascii=False)} "


def write_document(data: Mapping[str, Any], format: str) -> str:
    if format == "json":
        return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
    if format == "yaml":
        import yaml

        return str(yaml.safe_dump(data, allow_unicode=True, sort_keys=False))
    # One [[fighter]] block each, as people write them. tomli-w would put short ones on one line.
    top = {key: value for key, value in data.items() if not isinstance(value, dict | list)}
    blocks = [_toml_lines(top)]
    for key, value in data.items():
        if isinstance(value, dict):
            blocks.append([f"[{key}]", *_toml_lines(value)])
        elif isinstance(value, list):
            blocks += [block for table in value for block in toml_blocks(key, table)]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def toml_blocks(header: str, table: Mapping[str, Any]) -> list[list[str]]:
    """One of a list of tables, and after it any list of tables that is too long for a line."""

    def is_set_apart(key: str, value: Any) -> bool:
        holds_tables = isinstance(value, list) and all(isinstance(each, Mapping) for each in value)
        return holds_tables and key.isascii() and len(toml_pair(key, value)) > _WIDTH

    apart = {key: value for key, value in table.items() if is_set_apart(key, value)}
    blocks = [[f"[[{header}]]", *_toml_lines({k: v for k, v in table.items() if k not in apart})]]
    for key, tables in apart.items():
        blocks += [block for each in tables for block in toml_blocks(f"{header}.{key}", each)]
    return blocks


def _toml_lines(table: Mapping[str, Any]) -> list[str]:
    return [toml_pair(key, value) for key, value in table.items() if value is not None]


def toml_pair(key: str, value: Any) -> str:
    """`key = value`, on one line."""
    if not re.fullmatch(r"[A-Za-z0-9_-]+", key):
        key = toml_value(key)
    return f"{key} = {toml_value(value)}"


def toml_value(value: Any) -> str:
    import tomli_w

    if isinstance(value, Mapping):
        return f"{{ {', '.join(_toml_lines(value))} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
