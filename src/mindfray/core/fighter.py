"""A fighter: a sheet that stays as written, and a frozen state that the rules replace."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from mindfray.core import limits
from mindfray.core.settings import Name, Settings

Signed = Annotated[int, "may be below 0"]
"""For a field of a fighter's state. The GM can set no other number below 0."""
FoeName = Annotated[str, "a foe's name, or empty"]
"""For a field of a fighter's state. What the GM sets it to is checked against the cast."""

LEFT = "left"
"""How someone is out whom the GM has taken out. No new scene brings them back."""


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

    aliases: ClassVar[Mapping[str, str]] = {}
    """Other names for its keys, in lower case with underscores, for files and stat blocks."""

    def __hash__(self) -> int:
        return hash(self.name)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        # Pydantic would hash every trait, and some are tables. Names are distinct, so they will do.
        super().__init_subclass__(**kwargs)
        cls.__hash__ = Sheet.__hash__  # type: ignore[method-assign]

    def traits(self) -> dict[str, Any]:
        """The system's own traits, by file key."""
        return self.model_dump(mode="json", exclude=set(Sheet.model_fields))


def ledger() -> Any:
    """Declare a running count that usually matters only after the fight. Add to it with `plus`."""
    return field(default=0, metadata={"ledger": True})


S = TypeVar("S", bound=Sheet, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Fighter(Generic[S]):
    """The state that every system keeps. A system adds hashable fields of its own."""

    sheet: S
    out: str = ""
    """How the fighter left the fight, such as "expelled". Empty while they stand."""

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
