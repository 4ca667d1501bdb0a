"""Turn a table from a file into one of our models, or say plainly what is wrong with it."""

import reprlib
from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from mindfray.core.errors import BadInput, did_you_mean

M = TypeVar("M", bound=BaseModel)
_FAULTS_SHOWN = 5


def validated(model: type[M], data: Any, where: str) -> M:
    """`data` as a `model`. `where` opens the error, as in "fighter Ara"."""
    if not isinstance(data, Mapping):
        raise BadInput(f"{where}: expected a table of keys and values, not {reprlib.repr(data)}.")
    for key, value in data.items():
        field = model.model_fields.get(key)
        if field and isinstance(value, bool) and field.annotation in (int, float, int | None):
            raise BadInput(f"{where}: {key} should be a number, not {str(value).lower()}.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and the misspelling is more useful news.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        sentences = dict.fromkeys(_sentence(model, fault) for fault in faults[:_FAULTS_SHOWN])
        raise BadInput(f"{where}: {' '.join(sentences)}") from None


def _sentence(model: type[BaseModel], fault: ErrorDetails) -> str:
    # Pydantic puts the names of a union's members into the path, where only the user's keys belong.
    keys = [
        part
        for part in fault["loc"]
        if isinstance(part, str) and part.islower() and "[" not in part
    ]
    path = ".".join(keys)
    if fault["type"] == "extra_forbidden":
        key = str(fault["loc"][-1])
        return f"unknown key {reprlib.repr(key)}.{did_you_mean(key, _keys(model))}"
    if fault["type"] == "missing":
        return f"{path} is required."
    message = fault["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    if fault["type"] in ("int_parsing", "int_from_float", "int_type"):
        message = "should be a whole number"
    if not path:
        return f"{message}."
    given = fault["input"]
    hint = ""
    if fault["type"] == "literal_error" and isinstance(given, str):
        hint = did_you_mean(given, fault["ctx"]["expected"].split("'")[1::2])
    return f"{path} {message} (found {reprlib.repr(given)}).{hint}"


def _keys(annotation: Any) -> list[str]:
    """Every key of a model and of the tables inside it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        return [*fields, *(key for field in fields.values() for key in _keys(field.annotation))]
    return [key for inner in get_args(annotation) for key in _keys(inner)]
