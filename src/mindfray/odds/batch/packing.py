"""A fighter as one integer, and a stand-in that notes which of its fields a rule reads.

Each field owns some bits, and is given another whenever it takes more values than they can tell apart. A
new bit is 0 in every fighter packed so far, so those stay valid, and a field that never varies costs nothing.
"""

from collections.abc import Collection, Hashable
from dataclasses import fields
from typing import Any

from mindfray.core import Fighter
from mindfray.core.errors import TooLarge

BITS = 63
HITS, DAMAGE = "hits_taken", "damage_taken"
"""Two fields of our own, which a preview counts in."""


class Overflow(TooLarge):
    """The fighters' states are too varied to pack."""


class LedgerRead(Exception):
    """A rule read a ledger that was being dropped. The work must start again, keeping it."""

    def __init__(self, name: str) -> None:
        self.name = name


def identity(value: Any) -> Any:
    """A key that tells apart what Python calls equal: 1 and True, or two types of move with equal fields."""
    return (
        (type(value), *map(identity, value)) if isinstance(value, tuple) else (type(value), value)
    )


def ledgers(fighter: type[Fighter[Any]]) -> frozenset[str]:
    return frozenset(each.name for each in fields(fighter) if each.metadata.get("ledger"))


class Field:
    """One field's bits. On the stand-in's class it is also the descriptor that notes a read."""

    def __init__(self, layout: "Layout", name: str) -> None:
        self.layout, self.name = layout, name
        self.mask = 0
        self._bits: list[int] = []
        self._codes: dict[Hashable, int] = {}
        self._values: dict[int, Any] = {}

    def encode(self, value: Any) -> int:
        key = value if type(value) in (int, str) else identity(value)
        code = self._codes.get(key)
        if code is None:
            number = len(self._codes)
            if number >> len(self._bits):
                self._bits.append(self.layout.spare_bit())
                self.mask |= self._bits[-1]
            code = self._codes[key] = sum(
                bit for place, bit in enumerate(self._bits) if number >> place & 1
            )
            self._values[code] = value
        return code

    def __get__(self, stand_in: Any, owner: type) -> Any:
        self.layout.read.add(self)
        return self._values[self.layout.watched & self.mask]


class _Dropped:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, stand_in: Any, owner: type) -> Any:
        raise LedgerRead(self.name)


class Layout:
    """How one system's fighters are packed, leaving out the `dropped` ledgers."""

    def __init__(self, fighter: type[Fighter[Any]], dropped: Collection[str]) -> None:
        self.bits_used = 0
        names = [each.name for each in fields(fighter) if each.name not in dropped]
        self.fields = {name: Field(self, name) for name in (*names, HITS, DAMAGE)}
        self.out = self.fields["out"]
        self.out.encode("")  # So a fighter stands while all of these bits are 0.
        self.watched = 0
        self.read: set[Field] = set()

        # What a rule writes goes into the stand-in's own dictionary, where it shadows the descriptors.
        def but(stand_in: Any, **changes: Any) -> Any:
            changed: Any = object.__new__(self._stand_in)
            changed.__dict__.update(stand_in.__dict__, **changes)
            return changed

        def plus(stand_in: Any, **amounts: int) -> Any:
            changed = but(stand_in)
            for name, amount in amounts.items():
                if amount and name not in dropped:
                    changed.__dict__[name] = getattr(stand_in, name) + amount
            return changed

        members = {
            **self.fields,
            **{name: _Dropped(name) for name in dropped},
            "but": but,
            "plus": plus,
        }
        self._stand_in = type(fighter.__name__, (fighter,), members)

    def spare_bit(self) -> int:
        if self.bits_used == BITS:
            raise Overflow(
                "These fighters can be in too many different states to analyse together."
            )
        self.bits_used += 1
        return 1 << (self.bits_used - 1)

    def pack(self, fighter: Fighter[Any]) -> int:
        return sum(field.encode(getattr(fighter, name, 0)) for name, field in self.fields.items())

    def watch(self, packed: int, read: set[Field]) -> Any:
        """A stand-in for a packed fighter, which adds each field that is read to `read`."""
        self.watched, self.read = packed, read
        return object.__new__(self._stand_in)

    def changes(self, stand_in: Any) -> tuple[tuple[Field, ...], int]:
        """The fields that a rule wrote, and their new bits."""
        written, bits = [], 0
        for name, value in stand_in.__dict__.items():
            if field := self.fields.get(name):
                written.append(field)
                bits |= field.encode(value)
        return tuple(written), bits
