"""The three tracks, each a ladder of conditions with four levels.

[page] Focus's names. [core] Morale's names, and Grazed. [ruling] Hurt, Wounded and Disabled.
"""

from operator import mul
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

TrackName = Literal["focus", "morale", "health"]
TRACKS: tuple[TrackName, ...] = ("focus", "morale", "health")
HOW_TO_SET = (
    "is easiest to change by a condition's name, with 'suffer' and 'shed'. Otherwise it "
    "takes four counts, of the conditions held at levels 1 to 4: 0,0,0,0 is unharmed"
)


def _in_plain_words(value: Any, check: ValidatorFunctionWrapHandler) -> Any:
    """A card shows a track as its free slots, so people try to set it to one number."""
    try:
        return check(value)
    except ValidationError:
        raise ValueError(HOW_TO_SET) from None


MOST_SLOTS = 5
"""That the figures can give one level."""
ByLevel = tuple[int, int, int, int]
"""A figure for each of levels 1 to 4."""
_Count = Annotated[int, Field(ge=0, le=MOST_SLOTS)]
Ladder = Annotated[tuple[_Count, _Count, _Count, _Count], WrapValidator(_in_plain_words)]
"""How many conditions are held at each of levels 1 to 4."""
CLEAR: Ladder = (0, 0, 0, 0)

LEVELS = (1, 2, 3, 4)
TOP = 4
NAMES: dict[TrackName, tuple[str, ...]] = {
    "focus": ("Distracted", "Flustered", "Disoriented", "Distraught"),
    "morale": ("Unnerved", "Shaken", "Disheartened", "Demoralized"),
    "health": ("Grazed", "Hurt", "Wounded", "Disabled"),
}

Condition = Literal[
    "distracted", "flustered", "disoriented", "distraught", "confused", "dazed", "disarrayed",
    "unnerved", "shaken", "disheartened", "demoralized", "grazed", "hurt", "wounded", "disabled",
]  # fmt: skip
PLACES: dict[str, tuple[TrackName, int]] = {
    name.lower(): (track, level) for track in TRACKS for level, name in enumerate(NAMES[track], 1)
}
"""Each condition's track and level."""
# [page] The recovery table has its own names for Focus. [ruling] They are matched by position.
PLACES |= {"confused": ("focus", 2), "dazed": ("focus", 3), "disarrayed": ("focus", 4)}


def name_of(track: TrackName, level: int) -> str:
    return NAMES[track][level - 1]


def held(ladder: Ladder, level: int) -> int:
    return ladder[level - 1]


def is_full(ladder: Ladder, level: int, slots: ByLevel) -> bool:
    return ladder[level - 1] >= slots[level - 1]


def free_slots(ladder: Ladder, slots: ByLevel) -> int:
    return max(0, sum(slots) - sum(ladder))


def room(ladder: Ladder, level: int, slots: ByLevel) -> int | None:
    """The first level from this one up that has a free slot, if any has."""
    for each in range(level, TOP + 1):
        if not is_full(ladder, each, slots):
            return each
    return None


def worst(ladder: Ladder) -> int:
    """The highest level held, or 0."""
    return max((level for level in LEVELS if held(ladder, level)), default=0)


def slightest(ladder: Ladder) -> int:
    """The lowest level held, or 0."""
    return min((level for level in LEVELS if held(ladder, level)), default=0)


def penalty(ladder: Ladder, for_each: ByLevel) -> int:
    return sum(map(mul, ladder, for_each))


def changed(ladder: Ladder, level: int, by: int) -> Ladder:
    counts = list(ladder)
    counts[level - 1] += by
    first, second, third, fourth = counts
    return first, second, third, fourth


def without(ladder: Ladder, some: Ladder) -> Ladder:
    first, second, third, fourth = (max(0, a - b) for a, b in zip(ladder, some, strict=True))
    return first, second, third, fourth
