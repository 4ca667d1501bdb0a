"""Turn the Charms and Excellencies that a reader found into entries for a sheet."""

import re
from collections.abc import Iterable
from typing import Any

from mindfray.core import Sheet
from mindfray.files.characters.choice import fits
from mindfray.files.characters.excellencies import EVERY, TIERS, UNSAID, sort_out
from mindfray.files.characters.names import trait_key
from mindfray.files.characters.raw import Excellency, RawCharacter, RawCharm, RawTrait
from mindfray.files.shapes import locate, shape_at
from mindfray.files.spelling import name_key
from mindfray.files.text import shown

_MOTES = re.compile(r"(?i)(?<![\w+/-])(\d{1,3}) ?(?:m|motes?)\b(?! ?(?:[+/]|per\b|or\b|each\b))")
_ANY_MOTES = re.compile(r"(?i)\d\+? ?m\b|mote")
_NO_MOTES = re.compile(r"(?i)[-–—]+|none|0|\d ?(?:wp|willpower)")
_ROLLED_WITH = {
    "charisma": ("presence", "performance"),
    "manipulation": ("presence",),
    "intelligence": ("occult",),
    "wits": ("occult",),
}
"""A Lunar's Excellencies are for Attributes. These Abilities go with them in a fight of minds."""
_FIRST, _SECOND = 1, 2


def mote_cost(said: Any) -> int | None:
    """The motes in a cost such as `3m, 1wp`. None if they vary or can't be told."""
    text = str(said)[:200].strip()
    if re.fullmatch("[0-9]{1,3}", text):
        return int(text)
    if len(_ANY_MOTES.findall(text)) == 1 and (found := _MOTES.search(text)):
        return int(found[1])
    return 0 if said is not None and _NO_MOTES.fullmatch(text) else None


def enter_charms(character: RawCharacter, model: type[Sheet]) -> None:
    """A file that lists Charms gives just the Excellencies that are among them."""
    if character.charms is None:
        return
    excellencies = list(character.excellencies)
    charms = []
    for charm in character.charms:
        found, others = sort_out([charm.name], model, charm.under)
        excellencies += found
        charms += [charm] * len(others)
    if "excellencies" in model.model_fields:
        excellencies = _enter_excellencies(character, model, excellencies)
    names = (f"{TIERS[tier]} {_titled(trait)} Excellency" for trait, tier in excellencies)
    charms += [RawCharm(" ".join(name.split())) for name in names]
    seen = set()
    for charm in charms:
        if name_key(charm.name) not in seen:
            seen.add(name_key(charm.name))
            character.entries.append(_entry(charm, model))


def _titled(trait: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", trait).title()


def _entry(charm: RawCharm, model: type[Sheet]) -> RawTrait:
    known = {"cost": charm.cost, "minimum": charm.minimum or None}
    figures = {key: value for key, value in known.items() if value is not None}
    whole = charm.table and fits(model, ("charms",), [charm.table])
    details = ", ".join(f"{key} {value}" for key, value in figures.items())
    label = f"Charm {charm.name} ({details})" if details else f"Charm {charm.name}"
    table = charm.table if whole else {"name": charm.name, **figures}
    if not whole and charm.minimum:
        table = {"cost": None, **(table or {})}  # Left out beside a minimum, it would be 0.
    return RawTrait("charms", table, tentative=True, label=label, item=True)


def _enter_excellencies(
    character: RawCharacter, model: type[Sheet], excellencies: Iterable[Excellency]
) -> list[Excellency]:
    """Those that the sheet has no key for are given back, to be kept by name."""
    tiers: dict[str, set[int]] = {}
    others = []
    for each in dict.fromkeys(excellencies):
        abilities = _abilities(character, model, each.trait) if each.tier <= _SECOND else ()
        for ability in abilities:
            is_all = each.trait.casefold() == EVERY and each.tier == UNSAID
            tiers.setdefault(ability, set()).update((_FIRST, _SECOND) if is_all else [each.tier])
        if not abilities:
            others.append(each)
    unsaid = [ability for ability, its in tiers.items() if its == {UNSAID}]
    keys = {locate(model, entry.key) for entry in character.entries}
    if unsaid and keys.isdisjoint({("first_only",), ("second_only",)}):
        character.doubt(
            "excellencies",
            f"The file does not say which Excellency it has for {shown(', '.join(unsaid))}, so "
            "it has both. first_only and second_only narrow that.",
        )
    character.add("excellencies", list(tiers), tentative=True)
    for key, tier in (("first_only", _FIRST), ("second_only", _SECOND)):
        only = [ability for ability, its in tiers.items() if its - {UNSAID} == {tier}]
        character.add(key, only or None, tentative=True)
    return others


def _abilities(character: RawCharacter, model: type[Sheet], trait: str) -> tuple[str, ...]:
    """The Abilities that an Excellency for this trait can be used with."""
    items = shape_at(model, ("excellencies",)).items
    allowed = items.words if items else []
    if trait.casefold() == EVERY:
        return tuple(allowed)
    key = trait_key(model, trait)
    if key in allowed:
        return (key,)
    if key in _ROLLED_WITH:
        character.doubt(
            "excellencies",
            f"The Excellency for {key} is taken as one for {' and '.join(_ROLLED_WITH[key])}, "
            "whatever the Attribute, since excellencies lists Abilities.",
        )
    elif not key:
        character.doubt(
            "excellencies",
            f"An Excellency for {shown(trait) or 'no named Ability'} is not counted. "
            "Add the Abilities that it covers to excellencies.",
        )
    return _ROLLED_WITH.get(key, ())
