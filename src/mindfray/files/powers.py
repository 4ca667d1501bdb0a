"""A power's or a house rule's totals and resources, as people write them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from mindfray.core import System
from mindfray.core.errors import BadInput
from mindfray.files.spelling import plain_signs, respelt, snake
from mindfray.files.text import blaming, shown

_AMOUNT_FIRST = re.compile(r"(?P<amount>[+-]?\d{1,9}) +(?P<name>\D.*)")
_NAME_FIRST = re.compile(r"(?P<name>.*?[^\s:=])[\s:=]+(?P<amount>[+-]?\d{1,9})")
_LONGEST = 200


def with_words_of(system: System, table: Mapping[str, Any]) -> dict[str, Any]:
    """The table, with each total and resource spelt as its system spells it."""
    resources = [each.key for each in system.powers.resources] if system.powers else []
    words = {"add": total_names(system), **dict.fromkeys(("cost", "restore", "drain"), resources)}
    tidied = dict(table)
    for key in [key for key in table if key in words]:
        with blaming(key):
            tidied[key] = _amounts(table[key], words[key])
    return tidied


def total_names(system: System) -> list[str]:
    """What a house rule can add to."""
    return [each.key for each in system.powers.totals] if system.powers else list(system.totals)


def _amounts(given: Any, known: Sequence[str]) -> Any:
    if isinstance(given, str):
        pairs = [_pair(part.strip()) for part in re.split("[,;]", given) if part.strip()]
    elif isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        return given
    amounts: dict[str, Any] = {}
    for name, amount in pairs:
        key = respelt(snake(str(name)), known)
        if key in amounts:
            raise BadInput(f"It gives {shown(key)} twice. Keep one.")
        amounts[key] = amount
    return amounts


def _pair(text: str) -> tuple[str, int]:
    """From `3 motes` or `mdv +2`."""
    plain = plain_signs(text[:_LONGEST])
    found = _AMOUNT_FIRST.fullmatch(plain) or _NAME_FIRST.fullmatch(plain)
    if not found:
        raise BadInput(
            f"'{shown(text)}' should be a whole number and what it is of, as in '2 NAME'."
        )
    return found["name"], int(found["amount"])
