"""Limits on files, each well above real use. docs/files.md lists them for users."""

from collections.abc import Mapping

from mindfray.core.errors import TooLarge

FILE_BYTES = 5_000_000
TYPED_CHARACTERS = 500_000
"""For TOML, YAML and CSV, whose parsers are slower than JSON's."""
STAT_BLOCK_CHARACTERS = 100_000
UNPACKED_BYTES = 20_000_000
WORKSHEETS = 30
COLUMNS = 500
NESTING = 32
VALUES = 100_000
DIGITS = 18


def too_deep() -> TooLarge:
    return TooLarge(f"It is nested more than {NESTING} levels deep.")


def too_many_digits() -> TooLarge:
    return TooLarge(f"It holds a number of more than {DIGITS} digits.")


def check_bytes(data: bytes) -> None:
    if len(data) > FILE_BYTES:
        raise TooLarge(f"It is larger than the limit of {FILE_BYTES // 1_000_000} MB.")


def check_typed(text: str, most: int = TYPED_CHARACTERS) -> None:
    if len(text) > most:
        raise TooLarge(f"It is longer than the limit of {most:,} characters.")


class Budget:
    """Counts the values in one file as they are read, and stops the reading at the limit."""

    def __init__(self) -> None:
        self._left = VALUES

    def spend(self, values: int = 1, *, depth: int = 0) -> None:
        self._left -= values
        if depth > NESTING:
            raise too_deep()
        if self._left < 0:
            raise TooLarge(f"It holds more than the limit of {VALUES:,} values.")


def check_shape(data: object) -> None:
    """Refuse parsed tables that pass a limit. A part that is shared counts each time it is used."""
    budget = Budget()
    characters = 0
    waiting = [(data, 0)]
    while waiting:
        value, depth = waiting.pop()
        if isinstance(value, Mapping | list | tuple):
            budget.spend(len(value), depth=depth + 1)
            inside = [*value, *value.values()] if isinstance(value, Mapping) else value
            waiting += [(each, depth + 1) for each in inside]
        elif isinstance(value, int) and abs(value) >= 10**DIGITS:
            raise too_many_digits()
        elif isinstance(value, str):
            characters += len(value)
            if characters > FILE_BYTES:
                megabytes = FILE_BYTES // 1_000_000
                raise TooLarge(f"It holds more than the limit of {megabytes} MB of text.")
