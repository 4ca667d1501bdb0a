"""A commented encounter file to start from, written from a system's declarations alone."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from mindfray.core import Power, Role, Sheet, System
from mindfray.core.errors import BadInput, listed
from mindfray.files.documents import toml_blocks, toml_pair
from mindfray.files.encounters import load_encounter
from mindfray.files.powers import total_names
from mindfray.files.shapes import Shape, extra, shapes
from mindfray.files.shipped import example_paths
from mindfray.referee.encounter import TARGETINGS, Encounter

_WIDTH = 100
_COMMENT_COLUMN = 28
_CAST = ({"name": "Hero", "side": "party"}, {"name": "Rival", "side": "foes"})
_COMMENTS_NOTE = "A line that starts with # does nothing. Remove the # before a key to set it."
_PLAYERS_NOTE = "The players' side. Posts and the shared screen show its numbers, and no others."
_SHEET_NOTE = 'To take the traits from a character file or a roster, write sheet = "its file name".'


def starter(system: System) -> str:
    """The text of a TOML file that runs as it is, and shows every key of the system."""
    duel = _duel(system)
    data = duel.to_data()
    first, *others = data["fighter"]
    blocks = [
        [*_comment(f"{system.title}. {system.credit}"), *_comment(_COMMENTS_NOTE)],
        [toml_pair("system", system.id), toml_pair("title", "A new encounter")],
        [*_comment(_PLAYERS_NOTE), toml_pair("players", duel.players_side())],
        _scene(system.scene, data.get("scene", {})),
        [
            "# One [[fighter]] block for each fighter. This one shows every key.",
            *_comment(f"The tactics are {listed(system.tactic_names, 'and')}."),
            *_comment(_SHEET_NOTE),
            "[[fighter]]",
            *_keys(system.sheet, first),
        ],
        _power(system) if "powers" not in first else [],
        *(block for table in others for block in toml_blocks("fighter", table)),
        *_rulings(system.rulings, data.get("rulings", {})),
        _figures(system.figures, data.get("figures", {})),
        _house_rule(system, duel.sides[-1]),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _duel(system: System) -> Encounter:
    """The system's shipped duel, or else two fighters made of its fields' examples."""
    if path := example_paths().get(f"{system.id}-duel"):
        shipped = load_encounter(path)
        if shipped.system is system:
            return shipped
    try:
        return _invented(system, optional=True)
    except BadInput:  # The examples of optional keys need not agree with each other.
        return _invented(system, optional=False)


def _invented(system: System, *, optional: bool) -> Encounter:
    traits = _samples(system.sheet, optional=optional)
    data = {
        "system": system.id,
        "rulings": _samples(system.rulings),
        "scene": _samples(system.scene),
        "fighter": [traits | fighter for fighter in _CAST],
    }
    return Encounter.read(system, data)


def _samples(model: type[BaseModel], *, optional: bool = False) -> dict[str, Any]:
    return {
        key: _sample(field, shapes(model)[key])
        for key, field in model.model_fields.items()
        if field.is_required() or (optional and field.examples)
    }


def _sample(field: FieldInfo, shape: Shape) -> Any:
    """A value of the right kind: the field's own example if it has one."""
    if field.examples:
        return to_jsonable_python(field.examples[0])
    if shape.words:
        return shape.words[0]
    if shape.model:
        return _samples(shape.model) or _defaults(shape.model)
    if shape.number:
        return _within_bounds(3, field)
    if shape.flag:
        return False
    if shape.items:
        return []
    return {} if shape.pairs else "?"


def _within_bounds(value: float, field: FieldInfo) -> float:
    for bound in field.metadata:
        value = max(value, getattr(bound, "ge", value), getattr(bound, "gt", value - 1) + 1)
        value = min(value, getattr(bound, "le", value), getattr(bound, "lt", value + 1) - 1)
    return value


def _defaults(model: type[BaseModel]) -> dict[str, Any]:
    fields = model.model_fields.items()
    return {key: _default(field) for key, field in fields if not field.is_required()}


def _default(field: FieldInfo) -> Any:
    return to_jsonable_python(field.get_default(call_default_factory=True, validated_data={}))


def _keys(model: type[BaseModel], given: Mapping[str, Any]) -> Iterator[str]:
    """A line for each key, under the heading of its group."""
    groups: dict[str, list[str]] = {}
    for key, field in model.model_fields.items():
        if _are_powers(model, key) and key not in given:
            continue
        general = issubclass(model, Sheet) and key in Sheet.model_fields
        groups.setdefault(extra(field, "group") or ("" if general else "Traits"), []).append(key)
    for number, (group, keys) in enumerate(groups.items()):
        if number:
            yield from ("", f"# {group}")
        for key in keys:
            line = _line(model, key, given)
            notes = _notes(model, key, given)
            yield f"{line:<{_COMMENT_COLUMN}} # {notes}" if notes else line


def _are_powers(model: type[BaseModel], key: str) -> bool:
    """They are shown by an example, in a block of their own."""
    return key == "powers" and (shapes(model)[key].items or Shape()).model is Power


def _line(model: type[BaseModel], key: str, given: Mapping[str, Any]) -> str:
    """The key with its value if it is given, and otherwise commented out."""
    if key in given:
        return toml_pair(key, given[key])
    field = model.model_fields[key]
    default = TARGETINGS[0] if key == "targeting" else _default(field)
    return "# " + toml_pair(key, _sample(field, shapes(model)[key]) if default is None else default)


def _notes(model: type[BaseModel], key: str, given: Mapping[str, Any]) -> str:
    field = model.model_fields[key]
    notes = " ".join((field.description or "").split())
    if key not in given and _default(field) is None:
        return f"{notes} (unset by default)".lstrip()
    return notes


def _scene(model: type[BaseModel], given: Mapping[str, Any]) -> list[str]:
    return ["[scene]", *_keys(model, given)] if model.model_fields else []


def _rulings(model: type[BaseModel], given: Mapping[str, Any]) -> Iterator[list[str]]:
    if model.model_fields:
        yield [
            "# Where the game's text is silent or unclear, these are Mindfray's rulings.",
            "[rulings]",
        ]
    for key, field in model.model_fields.items():
        page = extra(field, "page")
        yield [
            *_comment(page and f"The game's text: {page}"),
            *_comment(field.description or ""),
            _line(model, key, given),
        ]


def _figures(model: type[BaseModel], given: Mapping[str, Any]) -> list[str]:
    note = "# The numbers of the rules. Any can be replaced."
    return [note, "[figures]", *_keys(model, given)] if model.model_fields else []


def _power(system: System) -> list[str]:
    if not (system.powers and _are_powers(system.sheet, "powers")):
        return []
    resources = [each.key for each in system.powers.resources]
    note = (
        "A power of the fighter above. Its use is always, attack, defend or action. "
        f"'mindfray rules {system.id}' lists what it can cost and add to."
    )
    cost, add = dict.fromkeys(resources[:1], 1), dict.fromkeys(_attackers_totals(system)[:1], 1)
    power = {"name": "Second Thought", "use": "attack", "cost": cost, "add": add, "uses": 2}
    return _example(note, "fighter.powers", power)


def _house_rule(system: System, side: str) -> list[str]:
    if not (totals := _attackers_totals(system)):
        return []
    # Without its Powers, a system does not say whose each total is.
    who = side if system.powers else "all"
    rule = {"name": "Home ground", "who": who, "add": {totals[0]: 1}}
    return _example("A house rule is always on, for a name, a side or all.", "house_rule", rule)


def _attackers_totals(system: System) -> list[str]:
    """Damage comes first, because it surely counts in an attack."""
    totals = total_names(system)
    if system.powers:
        totals = [each.key for each in system.powers.totals if each.whose is Role.ACTOR]
    return sorted(totals, key=lambda total: "damage" not in total)


def _example(note: str, header: str, table: Mapping[str, Any]) -> list[str]:
    (lines,) = toml_blocks(header, table)
    return [*_comment(f"{note} To use it, remove each # below."), *(f"# {each}" for each in lines)]


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")
