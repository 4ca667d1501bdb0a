"""`rename`: everything that goes by a fighter's name follows it."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from mindfray.core import Fighter, FoeName, Sheet, System
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.words import Words, fold
from mindfray.referee.annotations import is_declared
from mindfray.referee.encounter import Encounter, check_cast
from mindfray.referee.position import Position
from mindfray.referee.validation import validated
from mindfray.store.records import TableState

T = TypeVar("T")


def rename(ask: Recorder, context: Context, line: str) -> Position:
    words = Words(line)
    old = words.required_name(context.names)
    if not words.skip("to"):
        raise MalformedCommand("Type it as: rename NAME to NEW NAME")
    typed = {"name": words.take_the_rest("the new name"), "side": "any"}
    new = validated(Sheet, typed, "The new name").name
    if new == old:
        raise IllegalMove(f"That is {old}'s name already.")
    return renamed(ask, context.position, old, new)


def renamed(ask: Recorder, position: Position, old: str, new: str) -> Position:
    check_never_used(ask.table, new, unless_by=old)
    fighters = tuple(_told(ask.encounter.system, each, old, new) for each in position.fighters)
    check_cast([each.sheet for each in fighters])
    ask.table = _table(ask.table, old, new)
    _move_house_rules(ask, position, old, new)
    # Those who know the fighter by a public name would read that name twice over.
    is_veiled = position.fighters[position.seat(old)].sheet.known_as()
    told = f"{old} is now called {new}."
    ask.log("gm", "" if is_veiled else told, secret=told if is_veiled else "", about=[new])
    return position.but(fighters=fighters)


def check_never_used(table: TableState, name: str, unless_by: str = "") -> None:
    """The log's older lines must go on meaning whom they meant, or they might be shown wrongly."""
    for former, present in table.renamed.items():
        if fold(former) == fold(name) and present != unless_by:
            raise IllegalMove(f"{former} was {present}'s name earlier in this log. Pick another.")


def _told(system: System, fighter: Fighter[Any], old: str, new: str) -> Fighter[Any]:
    on_the_sheet = {key: new for key in ("name", "targeting") if getattr(fighter.sheet, key) == old}
    naming = (each.name for each in fields(fighter) if is_declared(system, each.name, FoeName))
    in_the_state = {key: new for key in naming if getattr(fighter, key) == old}
    return fighter.but(sheet=fighter.sheet.model_copy(update=on_the_sheet), **in_the_state)


def _table(table: TableState, old: str, new: str) -> TableState:
    def name(each: str) -> str:
        return new if each == old else each

    def rekeyed(by_name: Mapping[str, T]) -> dict[str, T]:
        return {name(key): value for key, value in by_name.items()}

    formerly = {former: name(present) for former, present in table.renamed.items() if former != new}
    tallies = {
        f"{new}{key.removeprefix(old)}": count
        for key, count in table.answered.items()
        if key.rpartition("/")[0] == old
    }
    return table.but(
        auto=tuple(map(name, table.auto)),
        typed=tuple(map(name, table.typed)),
        asked=tuple(map(name, table.asked)),
        reveal=rekeyed(table.reveal),
        told=rekeyed(table.told),
        held=tuple(each for each in table.held if old not in each.command),
        last_verb=rekeyed(table.last_verb),
        last_target={key: name(target) for key, target in rekeyed(table.last_target).items()},
        answered=table.answered | tallies,
        renamed=formerly | {old: new},
    )


def _move_house_rules(ask: Recorder, position: Position, old: str, new: str) -> None:
    encounter: Encounter = (
        ask.encounter.under(ask.table.terms) if ask.table.terms else ask.encounter
    )
    if old.casefold() in ("all", *map(str.casefold, position.sides)):
        return
    rules = tuple(
        rule.model_copy(update={"who": new}) if rule.who.casefold() == old.casefold() else rule
        for rule in encounter.house_rules
    )
    if rules != encounter.house_rules:
        ask.table = ask.table.but(terms=replace(encounter, house_rules=rules).terms())
