"""The three ladders of conditions: Focus, Morale and Health."""

from typing import Annotated, Literal

from pydantic import Field

Track = Literal["focus", "morale", "health"]
TRACKS: tuple[Track, ...] = ("focus", "morale", "health")

_UpToTwo = Annotated[int, Field(ge=0, le=2)]
_UpToOne = Annotated[int, Field(ge=0, le=1)]
Ladder = tuple[_UpToTwo, _UpToTwo, _UpToOne, _UpToOne]
"""How many conditions are held at each of levels 1 to 4."""
CLEAR: Ladder = (0, 0, 0, 0)
SLOTS: Ladder = (2, 2, 1, 1)
PENALTIES = (0, 1, 2, 0)
LEVELS = (1, 2, 3, 4)
TOP = 4

NAMES: dict[Track, tuple[str, ...]] = {
    "focus": ("Distracted", "Flustered", "Disoriented", "Distraught"),
    "morale": ("Unnerved", "Shaken", "Disheartened", "Demoralized"),
    "health": ("Grazed", "Hurt", "Wounded", "Disabled"),
}
Condition = Literal[
    "distracted", "flustered", "disoriented", "distraught", "confused", "dazed", "disarrayed",
    "unnerved", "shaken", "disheartened", "demoralized", "grazed", "hurt", "wounded", "disabled",
]  # fmt: skip
PLACES: dict[str, tuple[Track, int]] = {
    **{
        name.lower(): (track, level)
        for track in TRACKS
        for level, name in enumerate(NAMES[track], 1)
    },
    # The page's recovery table has its own names for Focus.
    **{name: ("focus", level) for level, name in enumerate(("confused", "dazed", "disarrayed"), 2)},
}


def room(ladder: Ladder, level: int) -> int | None:
    """The first level from this one up that has a free slot, if any has."""
    return next((each for each in LEVELS[level - 1 :] if ladder[each - 1] < SLOTS[each - 1]), None)


def changed(ladder: Ladder, level: int, by: int) -> Ladder:
    first, second, third, fourth = (
        held + by * (each == level) for each, held in enumerate(ladder, 1)
    )
    return first, second, third, fourth


def worst(ladder: Ladder) -> int:
    """The highest level held, or 0."""
    return max((level for level in LEVELS if ladder[level - 1]), default=0)


def penalty(ladder: Ladder) -> int:
    return sum(held * each for held, each in zip(ladder, PENALTIES, strict=True))
