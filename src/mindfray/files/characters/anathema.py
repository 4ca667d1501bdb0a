"""The `.ecg` files that Anathema saves, for either edition of Exalted."""

import re
from xml.etree.ElementTree import Element

from mindfray.core.errors import BadInput
from mindfray.files.characters.markup import elements
from mindfray.files.characters.nature import add_kind
from mindfray.files.characters.raw import EXALTED, RawCharacter, RawCharm, RawWeapon
from mindfray.files.limits import Budget
from mindfray.files.spelling import size
from mindfray.files.text import shown

_RATED = ("Essence", "Willpower", "Virtues/*", "Attributes/*/*", "Abilities/*")
_UNUSED = {
    "Spells": "Spells/*",
    "Backgrounds": "Backgrounds/*",
    "Intimacies": "AdditionalModels/Model/Content/Intimacies/Intimacy",
}
_EQUIPMENT = "AdditionalModels/Model[@templateId='Equipment']/Content/item"
_BETWEEN_WORDS = re.compile(r"(?<=[a-z'])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")
_UNSET = -1


def read_anathema(text: str) -> RawCharacter:
    *others, root = elements(text.lstrip(), Budget())
    for element in (*others, root):
        element.tag = element.tag.rpartition("}")[2]
    if root.tag != "ExaltedCharacter":
        raise BadInput(
            f"It is XML, but not a character saved by Anathema: its root is <{shown(root.tag)}>."
        )
    statistics = root.find("Statistics")
    if statistics is None:
        raise BadInput("This Anathema character has a description and no statistics.")

    edition = "1st" if statistics.find("Rules/RuleSet[@name='SecondEdition']") is None else "2nd"
    character = RawCharacter(f"Anathema ({edition} edition)", hallmarks=EXALTED)
    name = _text(root, "Description/CharacterName") or root.get("repositoryPrintName")
    character.add("name", name)
    add_kind(character, _text(statistics, "CharacterType"))
    for path in _RATED:
        for trait in statistics.iterfind(path):
            _add_trait(character, trait)
    for charms in statistics.iterfind("Charms"):
        learnt = charms.iterfind("CharmGroup/Charm[@name]")
        character.add_charms(*(_charm(each.attrib["name"]) for each in learnt))
    for item in statistics.iterfind(_EQUIPMENT):
        character.weapons.append(RawWeapon(_text(item, "templateId")))
    for what, path in _UNUSED.items():
        character.leave_out(what, len(statistics.findall(path)))
    return character


def _charm(identifier: str) -> RawCharm:
    """`Solar.InfiniteMastery.Melee` is Infinite Mastery (Melee). No cost or minimum is saved."""
    parts = _BETWEEN_WORDS.sub(" ", identifier).split(".")
    name, *subjects = parts[1:] or parts
    return RawCharm(f"{name} ({' '.join(subjects)})" if subjects else name)


def _add_trait(character: RawCharacter, trait: Element) -> None:
    rating = _rating(trait)
    if rating is None:  # Craft is rated for each element, and the best one stands for it.
        parts = [
            (_rating(part) or "", _text(part, "traitName")) for part in trait.iterfind("subTrait")
        ]
        parts.sort(key=lambda part: -size(part[0]))
        rating = parts[0][0] if parts else None
        character.left_out += [
            f"{trait.tag} ({name}) {dots}" for dots, name in parts[1:] if size(dots)
        ]
    character.add(trait.tag, rating)
    for specialty in trait.iter("Specialty"):
        character.add_specialty(trait.tag, specialty.get("name"), _rating(specialty))


def _rating(trait: Element) -> str | None:
    """The rating with experience, which is a total, or else the one at creation."""
    values = (trait.get("experiencedValue"), trait.get("creationValue"))
    return next((value for value in values if value and size(value) != _UNSET), None)


def _text(parent: Element, path: str) -> str:
    texts = ((each.text or "").strip() for each in parent.iterfind(path))
    return next(filter(None, texts), "")
