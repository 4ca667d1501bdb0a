"""Warnings about the defaults that change a fighter's odds."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from mindfray.core import Sheet
from mindfray.files.characters.raw import spoken, takes_exalts
from mindfray.files.shapes import extra, shapes

_RATED_BY_ALL = "Attributes"
"""The group in which even a 0 is a guess."""
_LISTED_IF_KNOWN = ("Abilities", "Skills")
"""The groups in which a file leaves out the traits that are 0."""
_SET_BY_THE_RULES = ("allowance", "performance_time")
"""Keys whose default is the same for everyone, and so no guess."""
_CHOSEN_FOR_THE_FIGHT = ("focus", "ability", "weapon", "charm_dice")
WITHOUT_MAGIC = ("mortal", "extra")


def assumptions(sheet: Sheet, given: Container[str], figures: Mapping[str, Any]) -> Iterator[str]:
    """`figures` is what each key stands for, even one that is left to a formula."""
    if takes_exalts(type(sheet)):
        yield from _of_nature(given, figures)
    yield from _of_ratings(sheet, given)
    if takes_exalts(type(sheet)):
        yield from _of_choices(sheet, given, figures)


def _of_nature(given: Container[str], figures: Mapping[str, Any]) -> Iterator[str]:
    kind = figures.get("kind")
    if kind and "kind" not in given:
        yield f"kind is not given, and is taken as {kind}."
    if kind in WITHOUT_MAGIC:
        return
    if "excellencies" in figures and "excellencies" not in given:
        yield (
            "The file says nothing of Charms, so it is taken to have every Excellency. "
            "Give excellencies, or excellencies=[] for none."
        )
    by_the_rules = kind == "solar" and "kind" in given
    if "motes" in figures and "motes" not in given and not by_the_rules:
        pool = "" if figures["motes"] is None else f"{figures['motes']}, "
        yield f"motes is not given, and is taken as {pool}what a Solar would have."
    if kind == "fair_folk" and "graces" in figures and "graces" not in given:
        yield "graces is not given, so it can't shape."


def _of_ratings(sheet: Sheet, given: Container[str]) -> Iterator[str]:
    model = type(sheet)
    groups: dict[str, list[str]] = {}
    for key, field in model.model_fields.items():
        if shapes(model)[key].number and field.default is not None:
            groups.setdefault(extra(field, "group"), []).append(key)
    guesses = []
    for group, keys in groups.items():
        defaults = {key: model.model_fields[key].default for key in keys}
        missing = [key for key in keys if key not in given and getattr(sheet, key) == defaults[key]]
        if group in _LISTED_IF_KNOWN and missing == keys and not any(defaults.values()):
            yield f"No {group} are given, so each is taken as 0."
        guesses += [
            f"{key} {defaults[key]}"
            for key in missing
            if (defaults[key] or group == _RATED_BY_ALL) and key not in _SET_BY_THE_RULES
        ]
    if guesses:
        yield f"Not given, and so guessed: {', '.join(guesses)}."


def _of_choices(sheet: Sheet, given: Container[str], figures: Mapping[str, Any]) -> Iterator[str]:
    declared = type(sheet).model_fields
    for key in _CHOSEN_FOR_THE_FIGHT:
        needless = key == "charm_dice" and figures.get("kind") in WITHOUT_MAGIC
        if key in declared and key not in given and not needless:
            about = declared[key].description
            yield f"{key} is not given, and is taken as {spoken(figures[key])}. {about}."
