"""The weapon that a character carries, for a sheet that has a place for one."""

import re

from mindfray.core import Sheet
from mindfray.files.characters.choice import fits
from mindfray.files.characters.raw import RawCharacter, RawWeapon
from mindfray.files.shapes import Shape, locate, shape_at
from mindfray.files.spelling import fold
from mindfray.files.text import shown

TICKS = "Its Speed is left out, since the second edition counts that in ticks."
_UNARMED = {"punch", "fist", "kick", "clinch", "natural", "unarmed"}


def enter_weapon(character: RawCharacter, model: type[Sheet]) -> None:
    """The first that has figures, or else whose name the sheet knows."""
    shape = shape_at(model, ("weapon",))
    paths = ((locate(model, entry.key), entry.value) for entry in character.entries)
    if any(path and path[0] == "weapon" and fits(model, path, value) for path, value in paths):
        return
    armed = [each for each in character.weapons if each.name and fold(each.name) not in _UNARMED]
    usable = [each for each in armed if shape.model and (each.figures or _known(each, shape))]
    character.left_out += [each.name for each in armed if each not in usable[:1]]
    if not usable:
        for weapon in armed if shape.model else ():
            if weapon.doubt:
                character.pass_over("weapon", weapon.name)
        return
    weapon, *others = usable
    known = _known(weapon, shape)
    doubts = [weapon.doubt] if weapon.doubt else []
    if others:
        doubts.append(f"It also carries {shown(', '.join(each.name for each in others))}.")
    if not weapon.figures and fold(weapon.name) != fold(known):
        doubts.append(f"It has a plain {known}'s figures.")
    doubt = " ".join([f"weapon is taken as {shown(weapon.name)}.", *doubts]) if doubts else ""
    value = {"name": shown(weapon.name), **weapon.figures} if weapon.figures else known
    character.add("weapon", value, tentative=True, doubt=doubt)


def _known(weapon: RawWeapon, shape: Shape) -> str:
    """The sheet's name for it, which may be the end of its own, as in `Jade Daiklave`."""
    words = re.sub(r"\(.*", "", weapon.name[:200]).split()
    endings = {fold(" ".join(words[start:])) for start in range(len(words))}
    return next((name for name in shape.words if fold(name) in endings), "")
