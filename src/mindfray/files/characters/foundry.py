"""Actors exported from Foundry VTT's Exalted 2nd edition system."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from mindfray.core.errors import BadInput
from mindfray.files.characters import nature, parts
from mindfray.files.characters.parts import at, first, list_at, pool_size, table_at, whole
from mindfray.files.characters.raw import EXALTED, SOCIAL_POOLS, RawCharacter
from mindfray.files.spelling import fold
from mindfray.files.text import shown

_GAME = "exalted2e"
_FIGURES = {"social", "joinbattle", "dodgemdv", "parrymdv"}
_NEW_POOLS = (13, 33)
"""What a new actor's two pools are saved as, until its sheet is edited."""


def is_actor(data: Any) -> bool:
    return isinstance(at(data, "system"), Mapping)


def read_actor(actor: Mapping[str, Any]) -> RawCharacter:
    system = at(actor, "system")
    game = at(actor, "_stats", "systemId") or at(actor, "flags", "exportSource", "system")
    if game and fold(game) != _GAME:
        raise BadInput(
            f"It is a Foundry actor for '{shown(game)}', and only those for {_GAME} can be read."
        )
    if not game and at(system, "willpower") is None:
        raise BadInput(f"It looks like a Foundry export, but not like an actor for {_GAME}.")

    character = RawCharacter("Foundry VTT actor", hallmarks=EXALTED)
    character.add("name", at(actor, "name"))
    _read_kind(character, actor, system)
    _read_ratings(character, system)
    _read_motes(character, at(system, "motes"))
    _read_figures(character, system)
    if isinstance(items := at(actor, "items"), list):
        _read_items(character, items)
    if at(system, "powers"):
        character.doubt("charms", "Its powers are written in words, and are not read.")
    return character


def _read_kind(character: RawCharacter, actor: Any, system: Any) -> None:
    """The Fair Folk, and everyone in version 1.0, have an actor's type to themselves."""
    said = first(system, "exaltType", "npcType")
    if at(system, "isExtra") is True:
        said = "extra"
    nature.add_kind(character, nature.kind_in(at(actor, "type")) or said)


def _read_ratings(character: RawCharacter, system: Any) -> None:
    """Version 1.0 keeps a rating that can be spent in `current`, with `max` as its ceiling."""
    early = any(at(system, key, "current") is not None for key in EXALTED)
    permanent = "current" if early else "value"
    for group, field in (("attributes", "value"), ("abilities", "value"), ("virtues", permanent)):
        for key, trait in table_at(system, group).items():
            character.add(key, _rating(trait, field))
            parts.add_trait_details(character, key, trait)
    for specialty in list_at(system, "specialties"):
        parts.add_specialty(character, specialty)
    for key, grace in table_at(system, "graces").items():
        character.add(f"graces.{key}", _rating(grace, "value") or None)
    character.add("essence", _rating(at(system, "essence"), permanent))
    willpower = _rating(at(system, "willpower"), "current" if early else "max")
    character.add("willpower", willpower)
    left = whole(at(system, "willpower", "value"))
    if left is not None and left < (whole(willpower) or 0):
        character.add("current_willpower", left, tentative=True)


def _rating(trait: Any, field: str) -> Any:
    return at(trait, field) if isinstance(trait, Mapping) else trait


def _read_motes(character: RawCharacter, motes: Any) -> None:
    """A character's pools are worked out as its sheet opens, so what is saved may be stale."""
    pools = personal, peripheral = [pool_size(at(motes, key)) for key in ("personal", "peripheral")]
    committed = parts.committed_in(motes)
    if tuple(pools) == _NEW_POOLS:
        doubt = "motes is read as 13 + 33, which Foundry also saves for any new actor."
        nature.add_motes(character, personal, peripheral, doubt, committed)
    elif any(pools):
        nature.add_motes(character, personal or 0, peripheral or 0, committed=committed)
    else:
        nature.add_pool(character, pool_size(motes), committed=committed)


def _read_figures(character: RawCharacter, system: Any) -> None:
    """An NPC may have whole pools and defences in place of traits."""
    for ability in SOCIAL_POOLS:
        character.add_figure(ability, at(system, "pools", "social"))
    character.add_figure("join_battle", at(system, "combat", "joinBattle"))
    doubt = "Its MDVs are those saved with it, which Foundry does not keep up to date."
    for key in ("dodge_mdv", "parry_mdv"):
        character.add_figure(key, at(system, "combat", key), doubt)
    for group in ("pools", "combat"):
        unused = set(map(fold, table_at(system, group))) - _FIGURES
        character.leave_out(f"other {group}", len(unused))


def _read_items(character: RawCharacter, items: list[Any]) -> None:
    character.add_charms()
    others: Counter[str] = Counter()
    for item in sorted(items, key=lambda item: not at(item, "system", "equipped")):
        kind, name, details = (at(item, key) for key in ("type", "name", "system"))
        if kind == "charm" and name:
            parts.add_charm(character, name, details)
        elif kind == "weapon":
            usual_mode, *_ = list_at(details, "modes") or [details]
            character.weapons.append(parts.weapon_of(name, usual_mode))
        else:
            others[shown(kind)] += 1
    for kind, count in others.items():
        character.leave_out(f"{kind} items", count)
