"""`change`: the title, and between scenes a ruling, the scene, a figure or a house rule."""

from collections.abc import Iterator
from dataclasses import replace

from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.fight.history.gm.setting import refusal
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.words import ASSIGNMENTS, Words
from mindfray.odds.lab.knobs import knob
from mindfray.odds.lab.vary import vary
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer, Encounter, read_title
from mindfray.referee.position import Position
from mindfray.referee.refit import moved
from mindfray.text import in_words


def change(ask: Recorder, context: Context, line: str) -> Position:
    position = context.position
    encounter = replace(ask.encounter, sheets=tuple(each.sheet for each in position.fighters))
    changed = encounter
    for key, typed in _changes(Words(line)):
        if key.casefold() == "title":
            changed = replace(changed, title=read_title(typed))
            ask.log("gm", secret=f"The title is now: {changed.title}")
        else:
            changed = _with_rule(ask, position, changed, key, typed)
    ask.table = ask.table.but(terms=changed.terms())
    if changed == replace(encounter, title=changed.title):
        return position
    return _refitted(ask, loop.end_scene(ask, position), encounter.under(changed.terms()))


def _changes(words: Words) -> Iterator[tuple[str, str]]:
    """`KEY=VALUE...`, or one key and then the rest of the line."""
    if not words:
        raise MalformedCommand("Say what to change, as in: change title The second night")
    while words:
        key = words.take().text
        what = f"a value for {key}"
        if key.casefold() == "title" or words.peek().key not in ASSIGNMENTS:
            words.skip("=")
            yield key, words.take_the_rest(what)
        else:
            yield key, words.take_change(what)


def _with_rule(
    ask: Recorder, position: Position, encounter: Encounter, key: str, typed: str
) -> Encounter:
    found = knob(encounter, key)
    if found.seats:
        raise MalformedCommand("A fighter's traits are changed with 'set'.")
    if found.key == "players":
        raise MalformedCommand("The players' side can't be changed. 'reveal' shows any side.")
    if not position.decided and position.stage != "ended":
        raise IllegalMove("That is changed between scenes. Type 'end' to end this one first.")
    changed = vary(encounter, {key: typed})
    before, after = in_words(found.value(encounter)), in_words(found.value(changed))
    told = f"The GM sets {found.key.replace('_', ' ')} to {after} (it was {before})."
    # A house rule may be the foes', whose numbers are not the players' to know.
    is_secret = found.table == "heading"
    ask.log("gm", "" if is_secret else told, secret=told if is_secret else "")
    return changed


def _refitted(ask: Recorder, position: Position, changed: Encounter) -> Position:
    for seat, fighter in enumerate(position.fighters):
        fitted = moved(fighter, ask.encounter, changed)
        if fitted != fighter and (why := refusal(Answerer(changed), position, seat, fitted)):
            raise IllegalMove(f"That won't do for {fighter.name}. {why}")
        position = position.put(seat, fitted)
    return position
