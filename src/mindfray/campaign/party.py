"""A party leaves one encounter, and stands in for the players' side of the next."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from mindfray.core import Fighter, HouseRule, Sheet
from mindfray.core.errors import BadInput, listed
from mindfray.referee import loop
from mindfray.referee.encounter import TARGETINGS, Answerer, Encounter, read_sheet, sheet_data
from mindfray.referee.position import Position
from mindfray.referee.refit import moved, with_sheet
from mindfray.referee.saved import resolved

Member = Fighter[Any]


def camp_of(encounter: Encounter, name: str) -> Encounter:
    """An encounter's players alone, with its rulings, its figures and their house rules."""
    side = encounter.players_side() or (len(encounter.sides) == 1 and encounter.sides[0])
    party = [each for each in Position.before(encounter).fighters if each.side == side]
    if not (side and party):
        raise no_players(encounter)
    sheets = [fighter.sheet for fighter in party]
    tables = {
        "system": encounter.system.id,
        "title": name,
        "players": side,
        "rulings": encounter.changed_rulings(),
        "figures": encounter.changed_figures(),
        "house_rule": [resolved(rule) for rule in encounter.house_rules if _holds(rule, sheets)],
        "fighter": [_own_traits(encounter, sheet) for sheet in sheets],
    }
    camp = Encounter.read(encounter.system, tables, opposed=False)
    return replace(camp, arrivals=tuple(as_a_member(each, encounter, camp) for each in party))


def as_a_member(fighter: Member, fought: Encounter, camp: Encounter) -> Member:
    """With only what lasts, and without what was about that one fight."""
    system, ask = camp.system, Answerer(camp)
    sheet = read_sheet(system, _own_traits(camp, fighter.sheet) | {"side": camp.players})
    member = with_sheet(ask, moved(fighter, fought, camp), sheet)
    if system.lasting is None:
        return member
    lasting = {key: getattr(member, key) for key in ("out", *system.lasting)}
    fresh: Member = system.enter(ask, sheet)
    return fresh.but(**lasting)


def digest(member: Member) -> str:
    """It changes whenever anything about them does, but for their name."""
    nameless = member.but(sheet=member.sheet.model_copy(update={"name": ""}))
    (saved,) = Position((nameless,), (0,)).to_data()["fighters"]
    return blake2b(json.dumps(saved, sort_keys=True).encode(), digest_size=8).hexdigest()


def standing_in(party: Sequence[Member], camp: Encounter, encounter: Encounter) -> Encounter:
    """The encounter with this party for its players' side, under the campaign's rules.

    What the encounter says itself, of a ruling, a figure or a house rule, comes first.
    """
    check_system(camp, encounter)
    side = _side_to_fill(camp, encounter)
    ask = Answerer(camp)
    going = [loop.setting_out(ask, each) for each in party]
    _check_fit(camp, going, [sheet for sheet in encounter.sheets if sheet.side != side])
    going = [with_sheet(ask, each, _on_arrival(each.sheet, encounter, side)) for each in going]
    sheets = list(_cast(encounter, side, [each.sheet for each in going]))
    tables = encounter.to_data() | {
        "players": side,
        "rulings": camp.changed_rulings() | _written(encounter.rulings),
        "figures": camp.changed_figures() | _written(encounter.figures),
        "house_rule": [resolved(rule) for rule in _house_rules(camp, encounter, side, sheets)],
        "fighter": [_aiming_within(sheet, sheets) for sheet in sheets],
    }
    joined = Encounter.read(encounter.system, tables)
    return replace(joined, arrivals=tuple(moved(each, camp, joined) for each in going))


def is_about_the_party(encounter: Encounter, keys: Iterable[str]) -> bool:
    """Whether any of these changes is to the players' sheets, which no encounter can save."""
    from mindfray.odds.lab.knobs import knob

    seats = (seat for key in keys for seat in knob(encounter, key).seats)
    return any(encounter.sheets[seat].side == encounter.players for seat in seats)


def check_system(camp: Encounter, encounter: Encounter) -> None:
    if encounter.system.id != camp.system.id:
        raise BadInput(
            f"The campaign {camp.title} is played in {camp.system.id}, "
            f"and {encounter.heading} is for {encounter.system.id}."
        )


def no_players(encounter: Encounter) -> BadInput:
    return BadInput(
        f"No side of {encounter.heading} is the players', so a campaign can't tell who its party "
        """is. Put players = "SIDE" in the encounter."""
    )


def _own_traits(encounter: Encounter, sheet: Sheet) -> dict[str, Any]:
    passing = {*encounter.system.circumstances, *["targeting"] * _aims_by_name(sheet)}
    return {key: value for key, value in sheet_data(sheet).items() if key not in passing}


def _on_arrival(sheet: Sheet, encounter: Encounter, side: str) -> Sheet:
    """The encounter's fighter of the same name says what is about this fight."""
    table = sheet_data(sheet) | {"side": side}
    for namesake in (each for each in encounter.sheets if each.name == sheet.name):
        given, own = sheet_data(namesake), _own_traits(encounter, namesake)
        table |= {key: given[key] for key in given if key not in own}
    return read_sheet(encounter.system, table)


def _side_to_fill(camp: Encounter, encounter: Encounter) -> str:
    """An encounter of foes alone needs no players' side."""
    side = encounter.players_side() or (len(encounter.sides) == 1 and camp.players)
    if not side:
        raise no_players(encounter)
    return side


def _check_fit(camp: Encounter, going: Sequence[Member], others: Sequence[Sheet]) -> None:
    if all(each.out for each in going):
        fates = "; ".join(f"{each.name} is {each.out}" for each in going) or "all have left"
        raise BadInput(f"Nobody in {camp.title} is fit to fight: {fates}. Let them recover first.")
    names = {each.name.casefold() for each in going}
    if namesakes := [sheet.name for sheet in others if sheet.name.casefold() in names]:
        raise BadInput(
            f"{listed(namesakes, 'and')} is in the party, and on another side of this encounter "
            "too. Rename one of them."
        )


def _cast(encounter: Encounter, side: str, party: list[Sheet]) -> Iterator[Sheet]:
    """The party takes the seats of those whom it stands in for. Any more sit after the last."""
    seats = [seat for seat, sheet in enumerate(encounter.sheets) if sheet.side == side]
    waiting = iter(party)
    if not seats:
        yield from waiting
    for seat, sheet in enumerate(encounter.sheets):
        if seat not in seats:
            yield sheet
        elif seat == seats[-1]:
            yield from waiting
        elif member := next(waiting, None):
            yield member


def _house_rules(
    camp: Encounter, encounter: Encounter, side: str, sheets: Sequence[Sheet]
) -> list[HouseRule]:
    """Without any that is for somebody who is not there."""
    own = {rule.name.casefold() for rule in encounter.house_rules}
    standing = (
        rule.model_copy(update={"who": side}) if rule.who == camp.players else rule
        for rule in camp.house_rules
        if rule.name.casefold() not in own
    )
    return [rule for rule in (*standing, *encounter.house_rules) if _holds(rule, sheets)]


def _aiming_within(sheet: Sheet, sheets: Sequence[Sheet]) -> dict[str, Any]:
    """A fighter whose named target is not there goes back to their tactic's own."""
    table = sheet_data(sheet)
    if _aims_by_name(sheet) and all(each.name != sheet.targeting for each in sheets):
        del table["targeting"]
    return table


def _aims_by_name(sheet: Sheet) -> bool:
    return sheet.targeting not in (None, *TARGETINGS)


def _holds(rule: HouseRule, sheets: Sequence[Sheet]) -> bool:
    return any(rule.holds_for(sheet.name, sheet.side) for sheet in sheets)


def _written(settings: Any) -> dict[str, Any]:
    return dict(settings.model_dump(mode="json", exclude_unset=True))
