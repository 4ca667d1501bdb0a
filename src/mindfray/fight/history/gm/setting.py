"""`set`: change a fighter's state, a trait or their wait, with all that follows from it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mindfray.core import Fighter, Rounds, limits
from mindfray.core.errors import BadInput, MalformedCommand, did_you_mean, listed
from mindfray.core.fighter import LEFT
from mindfray.fight.history.gm.cast import bring_back, take_out, would_drop
from mindfray.fight.history.gm.sheets import among_the_cast
from mindfray.fight.history.gm.state import read_state, state_keys
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.who import take_some_fighters
from mindfray.fight.language.words import Words, number
from mindfray.files.changes import figures_of, with_change
from mindfray.files.shapes import KeyPath, locate
from mindfray.files.spelling import YES_OR_NO
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer, check_cast, sheet_data
from mindfray.referee.notation import spell_name
from mindfray.referee.position import Position
from mindfray.referee.refit import with_sheet
from mindfray.referee.rehearsal import trouble_with
from mindfray.text import in_words

_COMMANDS_FOR_A_FIGHTER = ("auto", "manual", "dice", "ask", "reveal", "order", "effect")


def set_value(ask: Recorder, context: Context, line: str) -> Position:
    words, system = Words(line), context.system
    keys = [*state_keys(system), *system.sheet.model_fields, "due"]
    seats = map(context.position.seat, take_some_fighters(context, words, until=keys))
    key = words.take("what to set").text.casefold()
    words.skip("=")
    text = words.take_the_rest("the new value")
    for seat in list(seats):
        context = replace(context, position=_set_one(ask, context, seat, key, text))
    return context.position


def _set_one(ask: Recorder, context: Context, seat: int, key: str, text: str) -> Position:
    path = tuple(key.replace("-", "_").split("."))
    if key == "out":
        return _set_out(ask, context, seat, text)
    if key == "active_effects":
        raise MalformedCommand("Effects have commands of their own. Type 'help effect'.")
    if path[0] in state_keys(context.system):
        return _set_state(ask, context, seat, path, text)
    if key == "due" and not locate(context.system.sheet, key):
        return _set_due(ask, context, seat, text)
    return _set_trait(ask, context, seat, key, text)


def _set_out(ask: Recorder, context: Context, seat: int, text: str) -> Position:
    position = context.position
    fighter = position.fighters[seat]
    is_out = False if text.casefold() in ("", "none") else YES_OR_NO.get(text.casefold())
    if is_out is False:
        return bring_back(ask, position, seat) if fighter.out else position
    how = LEFT if is_out else text
    if len(how) > limits.NAME_LENGTH:
        raise MalformedCommand("out takes a word or two, such as 'captured', or 'no'.")
    ask.log("gm", f"{fighter.name} is out of the fight: {how}.", about=[fighter.name])
    return take_out(ask, position, seat, how)


def _set_due(ask: Recorder, context: Context, seat: int, text: str) -> Position:
    position, clock = context.position, context.system.clock
    fighter = position.fighters[seat]
    if isinstance(clock, Rounds):
        raise MalformedCommand("This system counts rounds, so nobody has a due. Use 'order NAME'.")
    if fighter.out or position.stage == "ended":
        raise MalformedCommand(f"{fighter.name} is not fighting, so has no due to set.")
    before = position.due[seat]
    wait = number(text.replace("=", "").replace(" ", ""))
    if wait is not None and text.startswith(("+", "-")):
        wait += before
    if wait is None or not 1 <= wait <= limits.OVERRIDE:
        raise MalformedCommand(f"due is a wait of 1 {clock.unit} or more. It is now {before}.")
    _tell(ask, fighter, "due", before, wait)
    return position.schedule(seat, wait)


def _set_state(ask: Recorder, context: Context, seat: int, path: KeyPath, text: str) -> Position:
    fighter, key = context.position.fighters[seat], path[0]
    before = getattr(fighter, key)
    try:
        if hasattr(before, "_asdict") and key in context.system.sheet.model_fields:
            value = _as_the_sheet_gives(ask, context, fighter, path, text)
        else:
            value = read_state(context, fighter, path, text)
    except BadInput as error:
        raise MalformedCommand(f"{error} It is still {in_words(before)}.") from None
    return _settle(ask, context.position, seat, fighter.but(**{key: value}), key, before, value)


def _as_the_sheet_gives(
    ask: Recorder, context: Context, fighter: Fighter[Any], path: KeyPath, text: str
) -> Any:
    """A thing in hand, such as a weapon, is looked up as the one on the sheet was."""
    key = path[0]
    in_hand = {part: value for part, value in getattr(fighter, key)._asdict().items() if value}
    table = sheet_data(fighter.sheet) | {key: in_hand}
    sheet = among_the_cast(context, with_change(context.system.sheet, table, path, text, table))
    return getattr(context.system.enter(ask.quietly(), sheet), key)


def _set_trait(ask: Recorder, context: Context, seat: int, key: str, text: str) -> Position:
    position, model = context.position, context.system.sheet
    fighter = position.fighters[seat]
    path = _trait_called(context, fighter, key.removeprefix("sheet."))
    held = figures_of(ask.encounter, fighter.sheet)
    sheet = among_the_cast(context, with_change(model, sheet_data(fighter.sheet), path, text, held))
    check_cast([sheet if each is fighter else each.sheet for each in position.fighters])
    trait = path[0]
    label = f"{trait} on the sheet" if trait in state_keys(context.system) else trait
    changed = with_sheet(ask.quietly(), fighter, sheet)
    after = figures_of(ask.encounter, sheet).get(trait)
    return _settle(ask, position, seat, changed, label, held.get(trait), after)


def _trait_called(context: Context, fighter: Fighter[Any], key: str) -> KeyPath:
    path = locate(context.system.sheet, key)
    if path == ("name",):
        raise MalformedCommand("A name has a command of its own: rename NAME to NEW NAME")
    if path is None and key in _COMMANDS_FOR_A_FIGHTER:
        raise MalformedCommand(f"That has a command of its own. Type 'help {key}'.")
    if path is None:
        state = state_keys(context.system)
        hint = did_you_mean(key, [*state, *context.system.sheet.model_fields])
        hint = hint or f" Try a trait, or {listed(state)}."
        raise MalformedCommand(f"{fighter.name} has no '{key}' to set.{hint}")
    return path


def _settle(
    ask: Recorder,
    position: Position,
    seat: int,
    changed: Fighter[Any],
    label: str,
    before: Any,
    after: Any,
) -> Position:
    """Put the changed fighter in their seat, if the rules can bear it. They may drop, or get up."""
    quietly, fighter = ask.quietly(), position.fighters[seat]
    if why := refusal(quietly, position, seat, changed):
        raise MalformedCommand(f"{fighter.name}'s {label} can't be {in_words(after)}. {why}")
    _tell(ask, fighter, label, before, after)
    _tell_what_followed(ask, fighter, changed)
    position = position.put(seat, changed)
    if not changed.out:
        return loop.admit(ask, loop.each(ask, position, ask.encounter.system.reckon, [seat]))
    if changed.out != LEFT and would_drop(quietly, fighter) and not would_drop(quietly, changed):
        return bring_back(ask, position, seat)
    if not would_drop(quietly, changed):
        who = spell_name(ask.encounter.system, fighter.name)
        ask.log("gm", secret=f"{fighter.name} is still out ({changed.out}). Type: rejoin {who}")
    return position


def refusal(ask: Answerer, position: Position, seat: int, changed: Fighter[Any]) -> str:
    """What was already amiss is no reason to refuse, or the GM could not mend it by steps."""
    fighter = position.fighters[seat]
    try:
        old_faults = set(_faults(ask, fighter))
        new_faults = [fault for fault in _faults(ask, changed) if fault not in old_faults]
    except Exception:  # The rehearsal meets the same error, and puts it into words.
        new_faults = []
    if new_faults:
        return " ".join(new_faults)
    trouble = trouble_with(ask, position.put(seat, _standing(ask, changed)), seat)
    if trouble and trouble_with(ask, position.put(seat, _standing(ask, fighter)), seat):
        return ""
    return trouble


def _faults(ask: Answerer, fighter: Fighter[Any]) -> Iterator[str]:
    system = ask.encounter.system
    for track in system.status(ask, fighter).tracks:
        if track.left > track.most:
            yield f"{track.name} would be {track.left} of {track.most}."
    yield from system.faults(ask, fighter)


def _tell(ask: Recorder, fighter: Fighter[Any], label: str, before: Any, after: Any) -> None:
    what = f"{fighter.name}'s {label.replace('_', ' ')}"
    told = f"The GM sets {what} to {in_words(after)} (it was {in_words(before)})."
    ask.log("gm", secret=told, about=[fighter.name])


def _tell_what_followed(ask: Recorder, fighter: Fighter[Any], changed: Fighter[Any]) -> None:
    """What a new sheet has done to the state."""
    if changed.sheet is fighter.sheet:
        return
    for key in state_keys(ask.encounter.system):
        before, after = getattr(fighter, key), getattr(changed, key)
        if before != after:
            what = f"{fighter.name}'s {key.replace('_', ' ')}"
            told = f"So {what} is now {in_words(after)} (it was {in_words(before)})."
            ask.log("gm", secret=told, about=[fighter.name])


def _standing(ask: Answerer, fighter: Fighter[Any]) -> Fighter[Any]:
    """The fighter as a rehearsal needs them: in the fight, if they ever could be like this."""
    try:
        drops = would_drop(ask, fighter)
    except Exception:  # As above.
        drops = False
    return fighter.but(out=LEFT if drops else "")
