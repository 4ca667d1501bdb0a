"""The example encounters that come with the package."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "examples"


@dataclass(frozen=True)
class Example:
    """Enough about an example to offer it in a list."""

    name: str
    system: str
    """The system's id."""
    title: str
    sides: Mapping[str, tuple[str, ...]]
    """The fighters' names, by side."""


def example_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_FOLDER.glob("*.toml"))}


def examples() -> dict[str, Example]:
    """Every example, by the name that `load_encounter` takes. No system is imported."""
    return {name: _summary(name, path) for name, path in example_paths().items()}


def _summary(name: str, path: Path) -> Example:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    sides: dict[str, tuple[str, ...]] = {}
    for fighter in data["fighter"]:
        sides[fighter["side"]] = (*sides.get(fighter["side"], ()), fighter["name"])
    return Example(name, data["system"], data.get("title", name), sides)
