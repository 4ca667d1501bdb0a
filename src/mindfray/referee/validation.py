"""Turn a table from a file into one of our models, or say plainly what is wrong with it."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from mindfray.core.errors import BadInput, did_you_mean
from mindfray.text import in_words, printable

M = TypeVar("M", bound=BaseModel)
_FAULTS_SHOWN = 5
_LONGEST_VALUE = 60
_SHOULD_BE = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "yes or no",
    "string_type": "text",
    "string_unicode": "text",
    "tuple": "a list",
    "list": "a list",
    "set": "a list",
    "frozen_set": "a list",
    "dict": "a table",
    "model": "a table",
    "arguments": "a table",
    "named_tuple": "a table",
}
"""By how Pydantic's name for the fault begins."""


def validated(model: type[M], data: Any, where: str) -> M:
    """`data` as a `model`. `where` opens the error, as in "fighter Ara"."""
    if not isinstance(data, Mapping):
        raise BadInput(f"{where}: expected a table of keys and values, not {_quoted(data)}.")
    for key, value in data.items():
        field = model.model_fields.get(key)
        if field and isinstance(value, bool) and field.annotation in (int, float, int | None):
            raise BadInput(f"{where}: {key} should be a number, not {str(value).lower()}.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and the misspelling is more useful news.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        sentences = dict.fromkeys(_sentence(model, each) for each in _telling(faults))
        raise BadInput(f"{where}: {' '.join(sentences)}") from None


def _telling(faults: list[ErrorDetails]) -> list[ErrorDetails]:
    """Where a word or a table would do, neither is faulted for not being the other."""
    words = {each["loc"][:-1] for each in faults if each["type"] == "literal_error"}

    def is_beside_the_point(fault: ErrorDetails) -> bool:
        place = fault["loc"][:-1]
        if fault["type"] == "literal_error":
            return len(faults) > 1 and isinstance(fault["input"], Mapping)
        return fault["type"] == "model_type" and bool(place) and place in words

    telling = [fault for fault in faults if not is_beside_the_point(fault)]
    return (telling or faults)[:_FAULTS_SHOWN]


def _sentence(model: type[BaseModel], fault: ErrorDetails) -> str:
    # Pydantic puts the names of a union's members into the path, where only the user's keys belong.
    keys = [
        part
        for part in fault["loc"]
        if isinstance(part, str) and part.islower() and "[" not in part
    ]
    path = ".".join(keys)
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        key = str(fault["loc"][-1])
        return f"unknown key {_quoted(key)}.{did_you_mean(key, _keys(model))}"
    if fault["type"] == "missing" and isinstance(fault["loc"][-1], int):
        return f"{path} needs more values."
    if fault["type"] in ("missing", "missing_argument"):
        return f"{path} is required."
    message = _message(fault)
    if not path:
        return f"{message}."
    given = fault["input"]
    hint = ""
    if fault["type"] == "literal_error" and isinstance(given, str):
        hint = did_you_mean(given, fault["ctx"]["expected"].split("'")[1::2])
    return f"{path} {message} (found {_quoted(given)}).{hint}"


def _message(fault: ErrorDetails) -> str:
    kind, limits = fault["type"], fault.get("ctx", {})
    for start, wanted in _SHOULD_BE.items():
        if kind.startswith(start):
            return f"should be {wanted}"
    if kind == "too_long":
        return f"can hold {limits['max_length']:,} at most"
    if kind == "too_short":
        return f"should hold {limits['min_length']:,} or more"
    if kind == "string_too_long":
        return f"should have at most {limits['max_length']:,} characters"
    message = fault["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    return message.replace("''", "'none'")


def _quoted(value: Any) -> str:
    """A value that was given, briefly. Only text has quotes."""
    is_a_list = isinstance(value, list | tuple)
    try:
        words = printable(" ".join(in_words(value).split()))
    except (RecursionError, ValueError):  # It is very deep, or has thousands of digits.
        return "too much to show"
    if len(words) > _LONGEST_VALUE:
        words = f"{words[:_LONGEST_VALUE]}..."
    if is_a_list:
        return f"the list {words}" if value else "an empty list"
    if isinstance(value, Mapping):
        return f"the table {words}" if value else "an empty table"
    if isinstance(value, str):
        return f"'{words}'" if value else "nothing"
    return words


def _keys(annotation: Any) -> list[str]:
    """Every key of a model and of the tables inside it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        return [*fields, *(key for field in fields.values() for key in _keys(field.annotation))]
    return [key for inner in get_args(annotation) for key in _keys(inner)]
