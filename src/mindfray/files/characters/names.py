"""What character files call a sheet's keys, besides the names that the sheet itself declares."""

import re
from functools import cache

from mindfray.core import Sheet
from mindfray.files.shapes import KeyPath, locate, shape_at, shapes
from mindfray.files.spelling import fold

_OTHER_NAMES = {
    "name": "character_name char_name full_name",
    "strength": "str",
    "dexterity": "dex",
    "stamina": "sta stam stm",
    "charisma": "cha chr",
    "manipulation": "man manip",
    "appearance": "app",
    "perception": "per perc percep",
    "intelligence": "int intel",
    "wits": "wit",
    "compassion": "comp",
    "conviction": "conv",
    "temperance": "temp",
    "valor": "val",
    "essence": "ess permanent_essence perm_essence essence_permanent essence_rating",
    "willpower": "wp will perm_willpower max_willpower permanent_wp willpower_permanent "
    "willpower_perm willpower_max willpower_rating",
    "current_willpower": "temp_willpower temp_wp current_wp willpower_temporary willpower_temp "
    "willpower_current",
    "athletics": "ath athl",
    "awareness": "aware",
    "bureaucracy": "bur bureau",
    "endurance": "end",
    "integrity": "integ abilities_int",
    "investigation": "inv invest",
    "linguistics": "ling",
    "martial_arts": "ma",
    "occult": "occ",
    "performance": "perf abilities_per",
    "presence": "pre pres",
    "survival": "surv",
    **{f"graces.{grace}": f"{grace}_grace" for grace in ("cup", "staff", "ring", "sword", "heart")},
    "agility": "agi agl",
    "constitution": "con",
    "learning": "lrn",
    "logic": "log",
    "intuition": "int intu",
    "resolve": "res",
    "composure": "com comp",
    "damage": "dmg",
    "defence": "def",
}
_ROWS = {
    "power": ("logic", "strength", "presence"),
    "finesse": ("intuition", "agility", "charisma"),
    "resistance": ("resolve", "stamina", "composure"),
}
"""A beast is rated for a whole row of attributes at once."""


def keys_for(model: type[Sheet], label: str) -> tuple[str, ...]:
    """The keys that a label gives: nearly always one or none."""
    return (label,) if locate(model, label) else _other_names(model).get(fold(label), ())


def place(model: type[Sheet], label: str) -> KeyPath | None:
    """Where a label's value belongs. For a row of attributes, that is the first of them."""
    keys = keys_for(model, label)
    return locate(model, keys[0]) if keys else None


def trait_key(model: type[Sheet], label: str) -> str:
    """The key of the sheet's own number that has this name, or "" if there is none."""
    path = place(model, label)
    return path[0] if path and len(path) == 1 and shape_at(model, path).number else ""


@cache
def trait_pattern(model: type[Sheet]) -> str:
    """A regular expression for the name of any of the sheet's own numbers."""
    others = " ".join(_OTHER_NAMES.values()).split()
    names = [*shapes(model), *model.aliases, *others, *_ROWS]
    known = sorted({name for name in names if trait_key(model, name)}, key=len, reverse=True)
    spellings = "|".join(re.escape(name).replace("_", "[ _-]?") for name in known) or "(?!)"
    either_side = spellings.replace("or", "ou?r").replace("ence", "en[cs]e")
    return rf"(?<![^\W_])(?i:{either_side})(?![^\W\d_])"


@cache
def _other_names(model: type[Sheet]) -> dict[str, tuple[str, ...]]:
    names: dict[str, tuple[str, ...]] = {
        fold(name): (key,)
        for key, others in _OTHER_NAMES.items()
        if locate(model, key)
        for name in others.split()
    }
    return names | {
        row: keys for row, keys in _ROWS.items() if set(keys) <= set(model.model_fields)
    }
