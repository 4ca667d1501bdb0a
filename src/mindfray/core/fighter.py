"""A fighter: a sheet that stays as written, and a frozen state that the rules replace."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from mindfray.core import limits
from mindfray.core.power_data import Effect, Power
from mindfray.core.settings import Name, Settings

Signed = Annotated[int, "may be below 0"]
"""For a field of a fighter's state. The GM can set no other number below 0."""
FoeName = Annotated[str, "a foe's name, or empty"]
"""For a field of a fighter's state. What the GM sets it to is checked against the cast."""

LEFT = "left"
"""How someone is out whom the GM has taken out. No new scene brings them back."""
_ADDED = ("powers", "public_name")
"""The keys that every sheet has gained since 1.0."""


class Sheet(Settings):
    """What every system's sheet holds. A system adds its traits as fields."""

    name: Name = Field(description="What the table calls this fighter")
    side: Name = Field(description="Fighters on one side are allies")
    tactic: str = Field("smart", description="How it fights in the odds, or when you hand it over")
    targeting: str | None = Field(
        None,
        description="Whom its tactic attacks: first, weakest, dangerous, best, random or a name",
    )
    notes: str = Field("", max_length=limits.NOTE_LENGTH, description="For the GM's eyes only")
    public_name: Name | None = Field(
        None,
        description="What other sides and posts call this fighter, if not by name",
        exclude_if=lambda name: name is None,
    )
    powers: tuple[Power, ...] = Field(
        (),
        max_length=limits.POWERS,
        description="Its Charms, spells and other gifts, by what they cost and do",
        exclude_if=lambda powers: not powers,
    )

    aliases: ClassVar[Mapping[str, str]] = {}
    """Other names for its keys, in lower case with underscores, for files and stat blocks."""

    __slots__ = ("_hash",)  # A slot is neither copied, compared nor pickled.

    def __hash__(self) -> int:
        """Of its name, its powers and its numbers, so that near copies of one sheet differ."""
        try:
            known: int = self._hash  # type: ignore[attr-defined]
        except AttributeError:
            traits = (vars(self)[key] for key in type(self).model_fields)
            numbers = [each for each in traits if isinstance(each, int | float)]
            known = hash((self.name, self._is_ours("powers") and self.powers, *numbers))
            object.__setattr__(self, "_hash", known)
        return known

    def __init_subclass__(cls, **kwargs: Any) -> None:
        # Pydantic would hash every trait, and some are tables.
        super().__init_subclass__(**kwargs)
        cls.__hash__ = Sheet.__hash__  # type: ignore[method-assign]

    def traits(self) -> dict[str, Any]:
        """The system's own traits, by file key."""
        shared = {key for key in Sheet.model_fields if key not in _ADDED or self._is_ours(key)}
        return self.model_dump(mode="json", exclude=shared)

    def known_as(self) -> str | None:
        """Its public name, if it has one."""
        return self.public_name if self._is_ours("public_name") else None

    def known_powers(self) -> tuple[Power, ...]:
        """Its powers as the rules use them. A system may fill them in from its own traits."""
        return self.powers if self.powers and self._is_ours("powers") else ()

    @classmethod
    @cache
    def _is_ours(cls, key: str) -> bool:
        """A plug-in may have a trait of its own by that name."""
        return cls.model_fields[key].annotation == Sheet.model_fields[key].annotation


def ledger() -> Any:
    """Declare a running count that usually matters only after the fight. Add to it with `plus`."""
    return field(default=0, metadata={"ledger": True})


POWER_STATE = ("active_effects", "powers_in_use", "powers_used")
"""The fields of every fighter that are about powers. A save leaves out those that are empty."""

S = TypeVar("S", bound=Sheet, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Fighter(Generic[S]):
    """The state that every system keeps. A system adds hashable fields of its own."""

    sheet: S
    out: str = ""
    """How the fighter left the fight, such as "expelled". Empty while they stand."""
    active_effects: tuple[Effect, ...] = ()
    powers_in_use: tuple[str, ...] = ()
    """Those that are going into the attack or the defence at hand."""
    powers_used: tuple[str, ...] = ()
    """A name for each use, in this scene, of a power that has only so many."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> str:
        return self.sheet.side

    def but(self, **changes: Any) -> Self:
        """The same fighter with these fields replaced."""
        return replace(self, **changes)

    def plus(self, **amounts: int) -> Self:
        """The same fighter with these amounts added to its fields."""
        return self.but(**{name: getattr(self, name) + amount for name, amount in amounts.items()})
