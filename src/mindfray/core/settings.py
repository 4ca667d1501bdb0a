"""The tables of an encounter file, and how a system declares their keys."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from mindfray.core import limits

Whose = Literal["page", "core", "recalled", "ruling"]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise ValueError("must not be blank")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("must not hold control characters")
    return text


Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_tidy)]


class Settings(BaseModel):
    """A frozen table from an encounter file: a sheet, the rulings, the figures or the scene."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


def trait(
    group: str, description: str, default: Any = ..., example: Any = None, **bounds: Any
) -> Any:
    """Declare a key of a sheet. Forms list it under `group`, and starter files use `example`."""
    examples = bounds.pop("examples", None if example is None else [example])
    return Field(
        default,
        description=description,
        examples=examples,
        json_schema_extra={"group": group},
        **bounds,
    )


def switch(default: Any, *, page: str, ours: str, **bounds: Any) -> Any:
    """Declare a ruling: what the author's page says about it, and what each value does here."""
    return Field(default, description=ours, json_schema_extra={"page": page}, **bounds)


def figure(default: Any, description: str, *, whose: Whose = "page", **bounds: Any) -> Any:
    """Declare a number of the rules, which an encounter can replace. Bound it on both sides."""
    return Field(default, description=description, json_schema_extra={"whose": whose}, **bounds)
