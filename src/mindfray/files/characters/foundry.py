"""Actors exported from Foundry VTT's Exalted 2nd edition system."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from mindfray.core.errors import BadInput
from mindfray.files.characters.raw import EXALTED, RawCharacter
from mindfray.files.spelling import fold
from mindfray.files.text import shown

_GAME = "exalted2e"


def is_actor(data: Any) -> bool:
    return isinstance(_at(data, "system"), Mapping)


def read_actor(actor: Mapping[str, Any]) -> RawCharacter:
    system = _at(actor, "system")
    game = _at(actor, "_stats", "systemId") or _at(actor, "flags", "exportSource", "system")
    if game and fold(game) != _GAME:
        raise BadInput(
            f"It is a Foundry actor for '{shown(game)}', and only those for {_GAME} can be read."
        )
    if not game and _at(system, "willpower") is None:
        raise BadInput(f"It looks like a Foundry export, but not like an actor for {_GAME}.")

    character = RawCharacter("Foundry VTT actor", hallmarks=EXALTED)
    character.add("name", _at(actor, "name"))
    character.add("kind", _at(system, "exaltType"), tentative=True)
    for group in ("attributes", "abilities", "virtues"):
        for key, trait in _table(system, group).items():
            character.add(key, _rating(trait))
            for specialty in _list(trait, "specialties"):
                character.add_specialty(key, _at(specialty, "name"), _at(specialty, "value"))
    for key, grace in _table(system, "graces").items():
        character.add(f"graces.{key}", _rating(grace) or None)
    character.add("essence", _rating(_at(system, "essence")))
    permanent = _at(system, "willpower", "max")
    temporary = _at(system, "willpower", "value")
    character.add("willpower", permanent)
    if temporary != permanent:
        character.add("current_willpower", temporary, tentative=True)

    # An NPC has pools and stored defences in place of traits, which can't be worked back.
    for group in ("pools", "combat", "motes"):
        character.leave_out(group, len(_table(system, group)))
    kinds = Counter(shown(_at(item, "type")) for item in _list(actor, "items"))
    for kind, count in kinds.items():
        character.leave_out(f"{kind} items", count)
    return character


def _rating(trait: Any) -> Any:
    return _at(trait, "value") if isinstance(trait, Mapping) else trait


def _at(data: Any, *keys: str) -> Any:
    """The value at the end of these keys, or None if the file has some other shape there."""
    for key in keys:
        if not isinstance(data, Mapping):
            return None
        data = next((value for name, value in data.items() if name.lower() == key.lower()), None)
    return data


def _table(data: Any, key: str) -> Mapping[str, Any]:
    value = _at(data, key)
    return value if isinstance(value, Mapping) else {}


def _list(data: Any, key: str) -> list[Any]:
    value = _at(data, key)
    return value if isinstance(value, list) else []
