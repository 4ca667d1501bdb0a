"""The parts that Foundry's actors and character builders' tables have in common."""

import re
from collections.abc import Mapping
from typing import Any

from mindfray.files.characters.charms import mote_cost
from mindfray.files.characters.excellencies import tier_of
from mindfray.files.characters.raw import Excellency, RawCharacter, RawCharm, RawWeapon, spoken
from mindfray.files.characters.weapons import TICKS
from mindfray.files.spelling import fold
from mindfray.files.text import shown

NAMES = ("name", "label", "title", "trait", "ability", "skill", "attribute", "key", "id")
RATINGS = ("permanent", "perm", "rating", "dots", "rank", "level", "score", "total", "value")
_MINIMUMS = ("minimum", "min ability", "ability minimum", "ability min", "min", "mins", "minimums")
_MINIMUM = re.compile(r"(?i)\b(?!(?:min_?)?ess|will|wp)[a-z]++\)?[ :]++(\d)(?!\w| mote)")
_PRICED = re.compile(r"(.+?) \((\d+ ?m[^()]*)\)")


def at(data: Any, *keys: str) -> Any:
    """The value at the end of these keys, or None if the file has some other shape there."""
    for key in keys:
        if not isinstance(data, Mapping):
            return None
        wanted = fold(key)
        data = next((value for name, value in data.items() if fold(name) == wanted), None)
    return data


def first(data: Any, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    values = (at(data, key) for key in keys)
    return next((value for value in values if value is not None and value != ""), None)


def table_at(data: Any, *keys: str) -> Mapping[str, Any]:
    value = at(data, *keys)
    return value if isinstance(value, Mapping) else {}


def list_at(data: Any, *keys: str) -> list[Any]:
    value = at(data, *keys)
    return value if isinstance(value, list) else []


def whole(value: Any) -> int | None:
    text = str(value).removesuffix(".0")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def pool_size(pool: Any) -> int | None:
    """All the motes in a pool, however many are left."""
    return whole(first(pool, "max", "total", "value") if isinstance(pool, Mapping) else pool)


def committed_in(motes: Any) -> int:
    """The committed motes that a table gives for itself, or else for its two pools."""
    own = whole(first(motes, "committed", "committed motes", "committed essence"))
    pools = (at(motes, pool, "committed") for pool in ("personal", "peripheral"))
    return own or sum(whole(each) or 0 for each in pools)


def add_charm(character: RawCharacter, name: Any, details: Any, under: str = "") -> None:
    under = str(first(details, "ability", "attribute", "trait") or under)
    if tier := tier_of(first(details, "excellency") or ""):
        character.add_charms()
        character.excellencies.append(Excellency(under, tier))
        return
    cost = first(details, "cost", "motes", "mote cost")
    in_bracket = None
    if cost is None and (priced := _PRICED.fullmatch(str(name)[:200])):
        name, cost = priced.groups()
        in_bracket = _ability_minimum(cost)
    if isinstance(cost, Mapping):
        cost = first(cost, "formula", "motes", "mote")
    said = next(filter(None, (at(details, key) for key in _MINIMUMS)), None)
    minimum = _ability_minimum(first(said, "ability", under) or said) if said else in_bracket
    if said and minimum is None and said != "unknown":
        told = f"No Ability minimum for {shown(name)} could be told from '{shown(spoken(said))}'."
        character.doubt("charms", told)
    table = details if at(details, "name") else None
    character.add_charms(RawCharm(str(name), mote_cost(cost), minimum, under, table))


def _ability_minimum(said: Any) -> int | None:
    """From a number, or from `Presence 3, Essence 2` in words, a list or a table."""
    if (number := whole(said)) is not None:
        return number
    found = _MINIMUM.search(spoken(said)[:200])
    return int(found[1]) if found else None


def add_trait_details(character: RawCharacter, key: str, trait: Any) -> None:
    """The specialties and Excellencies that are kept inside a trait's own table."""
    for specialty in list_at(trait, "specialties"):
        add_specialty(character, specialty, key)
    for name, value in trait.items() if isinstance(trait, Mapping) else ():
        if "excellenc" in name.casefold():
            character.add_charms()
            if isinstance(value, Mapping):
                value = [tier for tier, learnt in value.items() if learnt]
            tiers = value if isinstance(value, list) else [name if value is True else value]
            character.excellencies += [Excellency(key, tier_of(tier)) for tier in tiers if tier]


def add_specialty(character: RawCharacter, specialty: Any, ability: str = "") -> None:
    ability = ability or first(specialty, "parent ability", "ability", "skill", "trait")
    name = (
        specialty if isinstance(specialty, str) else first(specialty, "name", "label", "specialty")
    )
    rating = first(specialty, *RATINGS)
    character.add_specialty(ability, name, 1 if rating is None else rating)


def weapon_of(name: Any, details: Any) -> RawWeapon:
    """A second-edition weapon, whose figures are added to its wielder's traits."""
    found = {key: at(details, key) for key in ("accuracy", "damage", "defence")}
    figures = {
        key: str(value).rstrip("LBA") for key, value in found.items() if value not in (None, "")
    }
    has_speed = figures and at(details, "speed") is not None
    return RawWeapon(str(name or "weapon"), figures, TICKS if has_speed else "")
