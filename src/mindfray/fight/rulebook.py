"""All that a system lets an encounter change without Python, written from its declarations."""

from dataclasses import dataclass
from typing import Any

from mindfray.core import System
from mindfray.fight.guide import switches
from mindfray.files.shapes import bounds, extra
from mindfray.referee.saved import resolved

_SOURCES = {
    "page": "the author's page",
    "core": "the parent game",
    "recalled": "the parent game, from memory",
    "ruling": "our ruling",
}


@dataclass(frozen=True)
class Figure:
    name: str
    default: Any
    least: int | float | None
    most: int | float | None
    whose: str
    """`page`, `core`, `recalled` or `ruling`."""
    help: str

    def span(self) -> str:
        """The values that it can take, if it is a number with bounds."""
        if self.least is None:
            return "" if self.most is None else f"at most {self.most:,}"
        return (
            f"{self.least:,} or more" if self.most is None else f"{self.least:,} to {self.most:,}"
        )

    def source(self) -> str:
        return _SOURCES.get(self.whose, "")


@dataclass(frozen=True)
class Total:
    name: str
    whose: str
    """`actor` or `target`. It is empty where the system does not say."""
    help: str

    def owner(self) -> str:
        return f"the {self.whose}'s" if self.whose else ""


@dataclass(frozen=True)
class Resource:
    name: str
    help: str


@dataclass(frozen=True)
class Rulebook:
    id: str
    title: str
    credit: str
    switches: list[dict[str, Any]]
    figures: list[Figure]
    totals: list[Total]
    """What powers and house rules can add to."""
    resources: list[Resource]
    """What powers can cost, restore and drain."""


def rulebook(system: System) -> Rulebook:
    resources = system.powers.resources if system.powers else ()
    return Rulebook(
        system.id,
        system.title,
        system.credit,
        [each._asdict() for each in switches(system)],
        _figures(system),
        _totals(system),
        [Resource(each.key, each.help) for each in resources],
    )


def _figures(system: System) -> list[Figure]:
    defaults = resolved(system.figures())
    return [
        Figure(name, defaults[name], *bounds(field), extra(field, "whose"), field.description or "")
        for name, field in system.figures.model_fields.items()
    ]


def _totals(system: System) -> list[Total]:
    if not system.powers:
        return [Total(name, "", "") for name in system.totals]
    return [Total(each.key, each.whose.name.lower(), each.help) for each in system.powers.totals]
