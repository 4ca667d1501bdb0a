"""Sheets, rulings and scenes as they are saved: resolved, so that no later default changes them."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import to_jsonable_python

from mindfray.core.errors import BadInput, listed
from mindfray.referee.validation import validated

M = TypeVar("M", bound=BaseModel)


def resolved(table: BaseModel) -> dict[str, Any]:
    """Every key with its value, whether or not anybody wrote it."""
    return table.model_dump(mode="json")


def written_keys(table: BaseModel) -> list[str]:
    """But for any that is left out of a save while it is empty, as `powers` is."""
    fields = type(table).model_fields
    is_left_out = {key: each.exclude_if for key, each in fields.items() if each.exclude_if}
    empty = {key for key, test in is_left_out.items() if test(getattr(table, key))}
    return sorted(table.model_fields_set - empty)


def reopened(
    model: type[M], saved: Any, written: Collection[str], where: str, *, whole: bool = True
) -> M:
    """The table that has exactly the saved values. If it is `whole`, it may lack no key.

    What was not written stays unwritten, so that a trait which follows another goes on following
    it. Where that would give another value today, the saved one is written in, and so survives
    in whatever is later built from the table.
    """
    given = {key: saved[key] for key in written if key in saved}
    while True:
        try:
            table = model.model_validate(given)
        except ValidationError:
            table, given = validated(model, saved, where), saved
        today = resolved(table)
        if today == saved:
            return table
        unwritten = saved.keys() - given.keys()
        moved = {key for key in unwritten if key not in today or today[key] != saved[key]}
        if not moved:
            break
        given |= {key: saved[key] for key in moved}
    if whole:
        check_complete(saved, today, where)
    return table


def check_complete(saved: Any, today: Any, where: str) -> None:
    if lacking := list(keys_beyond(today, saved)):
        raise BadInput(
            f"{where}: the save lacks {listed(map(repr, lacking), 'and')}, "
            "which an upgrade of its system must supply."
        )


def keys_beyond(value: Any, other: Any, path: str = "") -> Iterator[str]:
    """The keys of `value`, at any depth, that `other` doesn't have."""
    if value == other:
        return
    if isinstance(value, dict) and isinstance(other, dict):
        for key, inner in value.items():
            if key in other:
                yield from keys_beyond(inner, other[key], f"{path}{key}.")
            else:
                yield f"{path}{key}"
    elif isinstance(value, list) and isinstance(other, list):
        for inner, counterpart in zip(value, other, strict=False):
            yield from keys_beyond(inner, counterpart, path)


class Defaults(BaseModel):
    """What a table's unwritten keys stood for at one time."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    values: dict[str, Any] = {}
    tables: dict[str, "Defaults"] = {}
    """For the keys that hold a table, or a list of tables."""
    follows: dict[str, str] = {}
    """Keys that took another key's value, if that one had any."""

    @classmethod
    def of(cls, model: type[BaseModel], within: tuple[type, ...] = ()) -> Self:
        """Today's."""
        values, tables = {}, {}
        for key, field in model.model_fields.items():
            if not (field.is_required() or field.default_factory_takes_validated_data):
                values[key] = to_jsonable_python(field.get_default(call_default_factory=True))
            inner = _models(field.annotation)
            if len(inner) == 1 and inner[0] not in within:
                tables[key] = cls.of(inner[0], (*within, model))
        return cls(values=values, tables=tables)

    def fill(self, written: Any) -> Any:
        """A table, or a list of tables, resolved."""
        if isinstance(written, list):
            return [self.fill(each) for each in written]
        if not isinstance(written, dict):
            return written
        followed = {
            key: written[leader]
            for key, leader in self.follows.items()
            if written.get(leader) is not None
        }
        return self.values | followed | self._with_tables_filled(written)

    def applied(self, table: M, where: str) -> M:
        """A table that was read today, as it would have been read then."""
        model = type(table)
        today = Defaults.of(model)
        if (self.values, self.tables) == (today.values, today.tables):
            return table
        written = table.model_dump(mode="json", exclude_unset=True)
        fields: dict[str, Any] = {
            key: (model.model_fields[key].annotation, Field(value, validate_default=True))
            for key, value in self.values.items()
            if key in today.values and value != today.values[key]
        }
        # The model's own validators must run, since they may fill one key from another.
        then = create_model(model.__name__, __base__=model, **fields)
        with suppress(ValidationError, BadInput):  # An old default may no longer be allowed.
            values = resolved(then.model_validate(self._with_tables_filled(written)))
            return reopened(model, values, written, where)
        return table

    def _with_tables_filled(self, written: dict[str, Any]) -> dict[str, Any]:
        inner = self.tables.keys() & written.keys()
        return written | {key: self.tables[key].fill(written[key]) for key in inner}


def _models(annotation: Any) -> list[type[BaseModel]]:
    """The tables that a key may hold, alone or in a list."""
    if get_origin(annotation) in (dict, Mapping):
        return []
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for inner in get_args(annotation) for model in _models(inner)]
