"""A fighter's table in JSON, TOML or YAML: one of our own, or a character builder's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from mindfray.core import Sheet
from mindfray.core.errors import BadInput
from mindfray.files.characters import headings, nature, parts
from mindfray.files.characters.choice import fits
from mindfray.files.characters.excellencies import sort_out
from mindfray.files.characters.names import keys_for, place, trait_key
from mindfray.files.characters.parts import NAMES, RATINGS, at, first, pool_size, whole
from mindfray.files.characters.raw import SOCIAL_POOLS, RawCharacter, RawTrait, spoken, takes_exalts
from mindfray.files.shapes import locate, shape_at
from mindfray.files.spelling import fold
from mindfray.files.text import shown

_OUR_GROUPS = ("traits", "attributes", "abilities", "virtues")
_WRAPPERS = {"character", "data", "sheet", "info", "basics", "details", "profile", "identity"}
_NAME_AND_RATING = re.compile(r"(\D{1,60}?):? (-?\d{1,3})")
_FIGURES = {"joinbattle": "join_battle", "dodgemdv": "dodge_mdv", "parrymdv": "parry_mdv"}
_WHOLE_POOLS = ("motes", "essencepool", "motepool")
_EMPTY: tuple[object, ...] = (None, "", [], {})


def read_table(
    table: Mapping[str, Any], format: str, model: type[Sheet], *, ours: bool = False
) -> RawCharacter:
    """`ours` is for a fighter from an encounter, whose keys mean just what they do on a sheet."""
    reader = _Reader(RawCharacter(f"{format} table"), model, ours=ours)
    reader.read(table, grouped=False)
    reader.committed = reader.committed or parts.committed_in(table)
    character = reader.finish()
    if not any(place(model, entry.key) not in (None, ("name",)) for entry in character.entries):
        keys = shown(", ".join(table)) or "none"
        raise BadInput(
            f"It is {format}, but holds none of this system's traits. Its keys are: {keys}."
        )
    return character


class _Reader:
    def __init__(self, character: RawCharacter, model: type[Sheet], *, ours: bool) -> None:
        self.character = character
        self.model = model
        self.ours = ours
        self.loose: list[RawTrait] = []
        """Values outside any group such as `abilities`. One may be a pool with a trait's name."""
        self.strange = False
        """It has keys that the sheet lacks, so the words under ours may mean something else."""
        self.pools: dict[str, int | None] = {}
        self.committed = 0
        self.caste: Any = None

    def read(self, table: Any, *, grouped: bool) -> None:
        for key, value in _pairs(table):
            self._value(key, value, grouped)

    def _value(self, key: str, value: Any, grouped: bool) -> None:
        path = place(self.model, key)
        nested = isinstance(value, Mapping | list)
        self.strange |= path is None and fold(key) not in _OUR_GROUPS
        if not (self.ours and path) and self._particular(key, value):
            return
        if value in _EMPTY and not (self.ours and path):
            return
        if nested and trait_key(self.model, key) and self._rating(key, value, grouped):
            return
        shape = shape_at(self.model, path) if path else None
        if shape and shape.inner_keys() and nested and (pairs := list(_pairs(value))):
            for inner, each in pairs:
                self._add(f"{key}.{inner}", first(each, *RATINGS) or each, grouped)
        elif shape and shape.pairs and nested:
            for inner, each in _pairs(value):
                known = trait_key(self.model, inner)
                self._add(known or f"{key}.{inner}", first(each, *RATINGS) or each, grouped=True)
        elif shape and shape.items and isinstance(value, list):
            self._add(key, value, grouped)
        elif nested and headings.heads_traits(_spaced(key)):
            self.read(value, grouped=True)
        elif isinstance(value, Mapping) and fold(key) in _WRAPPERS:
            self.read(value, grouped=grouped)
        else:
            self._add(key, value, grouped)

    def _particular(self, key: str, value: Any) -> bool:
        if not takes_exalts(self.model):
            return False
        word = fold(key)
        if word in nature.CASTE_LABELS:
            self.caste = value
        elif pool := re.fullmatch("(personal|peripheral)(?:essence|motes|pool)*(?:max)?", word):
            self.pools[pool[1]] = pool_size(value)
            self.committed += parts.committed_in(value)
        elif word in _WHOLE_POOLS and at(value, "personal") is not None:
            self._read_pools(value)
        else:
            return read_particular(self.character, self.model, key, value)
        return True

    def _read_pools(self, table: Any) -> None:
        self.committed += parts.committed_in(table)
        for pool in ("personal", "peripheral"):
            if (size := pool_size(at(table, pool))) is not None:
                self.pools[pool] = size

    def _rating(self, key: str, trait: Any, grouped: bool) -> bool:
        """Whether a trait's table, such as `{"dots": 3, "favored": true}`, is that and no group."""
        name = trait_key(self.model, key)
        rating = first(trait, *RATINGS)
        most, left = at(trait, "max"), first(trait, "current", "temporary", "temp")
        doubt = ""
        spent = f"current_{name}" in self.model.model_fields
        if spent and most is not None and first(trait, *RATINGS[:-1]) is None:
            rating, left = most, rating if left is None else left
            if left not in (None, most):
                doubt = f"{name} is read as {shown(most)}, from {shown(spoken(trait))}."
        elif rating is None and left in (most, None):
            rating = left
        if rating is None:
            if not any(trait_key(self.model, inner) for inner, _ in _pairs(trait)):
                self.character.pass_over(name, f"{key} {spoken(trait)}")
                self.character.left_out.append(f"{key} {spoken(trait)}")
                return True
            return False
        self._add(key, rating, grouped, doubt)
        if spent and whole(left) is not None and (whole(left) or 0) < (whole(rating) or 0):
            self.character.add(f"current_{name}", left, tentative=True)
        if takes_exalts(self.model):
            parts.add_trait_details(self.character, name, trait)
            self._read_pools(trait)
        return True

    def _add(self, key: str, value: Any, grouped: bool, doubt: str = "") -> None:
        if value is None or value == "":
            return
        entry = RawTrait(key, value, doubt=doubt)
        unqualified = key.partition("(")[0]
        if not locate(self.model, key) and "(" in key and trait_key(self.model, unqualified):
            rating = first(value, *RATINGS) or value
            entry = RawTrait(unqualified, rating, tentative=True, label=f"{key} {spoken(rating)}")
        (self.character.entries if grouped else self.loose).append(entry)

    def finish(self) -> RawCharacter:
        character = self.character
        # Of `Craft (Wood)` and `Craft (Air)`, the first is used, so let that be the best.
        character.entries.sort(key=lambda each: -(whole(each.value) or 0) if each.tentative else 0)
        in_groups = {trait_key(self.model, each.key): each for each in character.entries}
        loose = []
        for entry in self.loose:
            key = trait_key(self.model, entry.key)
            is_row = len(keys_for(self.model, entry.key)) > 1
            rival = in_groups.get(key) if key else None
            if rival and not is_row and whole(entry.value) not in (None, whole(rival.value)):
                both = f"{shown(rival.value)}, from its group, though the file also has '{entry}'"
                character.doubt(key, f"{key} is read as {both}.")
            in_words = not key and place(self.model, entry.key) != ("name",)
            loose.append(
                replace(entry, tentative=True) if rival or (in_words and self.strange) else entry
            )
        character.entries[:0] = loose
        personal, peripheral = self.pools.get("personal"), self.pools.get("peripheral")
        nature.add_motes(character, personal, peripheral, committed=self.committed)
        if self.pools and self.committed:
            character.entries = [each for each in character.entries if not _is_committed(each)]
        if self.caste:
            nature.add_caste(character, self.caste)
        return character


def read_particular(character: RawCharacter, model: type[Sheet], key: str, value: Any) -> bool:
    """Whether this is an Exalted character's kind, Charms or the like, and so has been taken."""
    if not takes_exalts(model):
        return False
    word = fold(key)
    if word in nature.KIND_LABELS and nature.kind_in(value):
        nature.add_kind(character, value)
    elif word in ("charms", "charmlist", "knowncharms"):
        _read_charms(character, value)
    elif word == "excellencies":
        _read_excellencies(character, model, value)
    elif word in ("specialties", "specialities") and not fits(model, ("specialties",), value):
        _read_specialties(character, value)
    elif word in _WHOLE_POOLS and (word != "motes" or isinstance(value, Mapping)):
        nature.add_pool(character, pool_size(value), committed=parts.committed_in(value))
    elif word in ("weapons", "equipment") and isinstance(value, list):
        named = ((each if isinstance(each, str) else at(each, "name"), each) for each in value)
        character.weapons += [parts.weapon_of(name, each) for name, each in named]
    elif word in _FIGURES:
        character.add_figure(_FIGURES[word], value)
    elif word == "socialpool" or (word == "pools" and first(value, "social", *SOCIAL_POOLS)):
        for ability in SOCIAL_POOLS:
            character.add_figure(ability, first(value, ability, "social") or whole(value))
    else:
        return False
    return True


def _read_charms(character: RawCharacter, charms: Any, under: str = "") -> None:
    """A list of names or of tables, a table by name, or a table of such lists by Ability."""
    if charms is not None:
        character.add_charms()
    if isinstance(charms, Mapping):
        for key, each in charms.items():
            if isinstance(each, list):
                _read_charms(character, each, key)
            elif each is not False:
                parts.add_charm(character, at(each, "name") or key, each, under)
        return
    for each in _items(charms):
        if name := each if isinstance(each, str) else first(each, "name", "title", "label", "id"):
            parts.add_charm(character, name, each, under)


def _read_excellencies(character: RawCharacter, model: type[Sheet], value: Any) -> None:
    if value is None:
        return
    character.add_charms()
    items = _items(value)
    if isinstance(value, Mapping):
        items = [{key: each} for key, each in value.items() if each]
    for item in items:
        said = re.sub(r"\btrue\b|[()]", " ", _spaced(spoken(_learnt(item))))
        found, others = sort_out([said], model, expected=True)
        character.excellencies += found
        for other in others:
            character.doubt("excellencies", f"No Excellency could be told from '{shown(other)}'.")


def _learnt(item: Any) -> Any:
    """The words in an entry such as `{"ability": "Lore", "first": true, "second": false}`."""
    if not isinstance(item, Mapping):
        return item
    labels = (*NAMES, "tier", "type", "excellency")
    return [
        _learnt(each) if fold(key) in labels else [key, _learnt(each)]
        for key, each in item.items()
        if each
    ]


def _read_specialties(character: RawCharacter, value: Any) -> None:
    by_ability = value if isinstance(value, Mapping) else {"": value}
    for ability, specialties in by_ability.items():
        if isinstance(specialties, Mapping) and not at(specialties, "name"):
            specialties = [{"name": name, "rating": each} for name, each in specialties.items()]
        for each in [specialties] if isinstance(specialties, Mapping) else _items(specialties):
            parts.add_specialty(character, each, ability)


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        items = (each.strip() for each in re.split(r"[,;](?![^()]{0,200}\))", value))
        return [each for each in items if each.casefold() not in ("", "none", "-")]
    return value if isinstance(value, list) else [] if value is None else [value]


def _pairs(table: Any) -> Iterator[tuple[str, Any]]:
    """Names and values, from a table or a list such as `[{"name": "Lore", "dots": 2}]`."""
    if isinstance(table, Mapping):
        yield from table.items()
        return
    for each in table if isinstance(table, list) else ():
        if isinstance(each, list) and len(each) == 2:
            yield str(each[0]), each[1]
        elif isinstance(each, str) and (found := _NAME_AND_RATING.fullmatch(each)):
            yield found[1], found[2]
        elif (name := first(each, *NAMES)) is not None:
            yield str(name), each
        elif isinstance(each, Mapping):
            yield from each.items()


def _is_committed(entry: RawTrait) -> bool:
    return fold(entry.key).startswith("committed")


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)
