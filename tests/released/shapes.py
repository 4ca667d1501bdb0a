"""Facts about the shape of a JSON value, a JSON schema or a Python value."""

import inspect
import json
from dataclasses import fields, is_dataclass
from math import inf

from tests.released.record import ranges, requires

KEYED_BY_DATA = {"win", "fates", "damage", "spread", "rulings", "values", "axes", "defences"}
"""Their keys are sides, numbers and the like, which differ from fight to fight."""


def keys_of(subject, value):
    """The path of every key in a JSON value."""
    if isinstance(value, list):
        for each in value:
            yield from keys_of(f"{subject}[]", each)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{subject}.{key}"
            if key not in KEYED_BY_DATA:
                yield from keys_of(f"{subject}.{key}", inner)


def schema_facts(subject, schema, root, *, taken, within=()):
    """The keys of a JSON schema. Of what is `taken` from users, also the values allowed."""
    if "$ref" in schema:
        if schema["$ref"] in within:  # Odds hold those of good play.
            return
        within = (*within, schema["$ref"])
        named = root
        for step in schema["$ref"].split("/")[1:]:
            named = named[step]
        schema = named
    for choice in schema.get("anyOf", ()):
        yield from schema_facts(subject, choice, root, taken=taken, within=within)
    if "items" in schema:
        yield from schema_facts(f"{subject}[]", schema["items"], root, taken=taken, within=within)
    for key, inner in schema.get("properties", {}).items():
        yield f"{subject}.{key}"
        yield from schema_facts(f"{subject}.{key}", inner, root, taken=taken, within=within)
    if taken:
        yield from _allowed(subject, schema)
    elif schema.get("type", "null") != "null":
        yield f"{subject}: {schema['type']}"


def _allowed(subject, schema):
    if "properties" in schema:
        yield requires(subject, schema.get("required", ()))
    elif "enum" in schema or "const" in schema:
        for value in schema.get("enum") or [schema["const"]]:
            yield f"{subject}: takes {json.dumps(value)}"
    elif schema.get("type") in ("integer", "number"):
        least = schema.get("minimum", schema.get("exclusiveMinimum", -inf))
        most = schema.get("maximum", schema.get("exclusiveMaximum", inf))
        yield ranges(subject, least, most)
    elif "type" in schema:
        yield f"{subject}: takes {schema['type']}"


def signature_facts(subject, function):
    """How a function may be called."""
    parameters = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
    needed = []
    for place, each in enumerate(parameters, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{subject}(): takes any {each.kind.description} arguments"
            continue
        name = f"{subject}({each.name})"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name}: argument {place}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name}: by name"
        if each.default is each.empty:
            needed.append(each.name)
        else:
            yield f"{name}: default {_shown(each.default)}"
    yield requires(f"{subject}()", needed)


def _shown(default):
    if inspect.isclass(default):
        return default.__name__
    return "a function" if callable(default) else repr(default)


def fields_of(kind):
    """The fields of a dataclass, a NamedTuple or a Pydantic model. Other classes have none."""
    if is_dataclass(kind):
        return [field.name for field in fields(kind) if not field.name.startswith("_")]
    return list(getattr(kind, "model_fields", None) or getattr(kind, "_fields", ()))


_INNER = {
    "api.Campaign": "begun_from copy current_fight facing preview_in system to_json update",
    "api.Encounter": "check_opposed rules terms under worths",
    "api.Fight": "as_begun create is_in news_for position_as rewrite sight_of table",
    "api.Library": "as_toml export keep_fighter keep_power unused_title",
    "core.Ask": "boosts boosts_to has_people under with_boosts",
}
NOT_PROMISED = {f"{kind}.{name}" for kind, names in _INNER.items() for name in names.split()}
"""They are for Mindfray's own layers, and the manual names none of them."""


def member_facts(subject, kind, only=None):
    """A class's fields, and the public members that Mindfray gave it."""
    for place, name in enumerate(fields_of(kind), 1):
        yield f"{subject}.{name}: item {place}" if issubclass(kind, tuple) else f"{subject}.{name}"
    ours = [base for base in kind.__mro__ if base.__module__.startswith("mindfray.")]
    for name in {name for base in ours for name in vars(base)} - set(fields_of(kind)):
        special = name in ("__call__", "__getitem__")
        if f"{subject}.{name}" in NOT_PROMISED:
            continue
        if (name.startswith(("_", "model_")) and not special) or (only and name not in only):
            continue
        yield f"{subject}.{name}"
        if inspect.isroutine(member := getattr(kind, name)):
            yield from signature_facts(f"{subject}.{name}", member)


def attribute_facts(subject, value):
    """The attributes of a result, and of the results inside it."""
    if fields_of(type(value)):
        yield from member_facts(subject, type(value))
        for name in fields_of(type(value)):
            yield from attribute_facts(f"{subject}.{name}", getattr(value, name))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from attribute_facts(f"{subject}[]", each)
