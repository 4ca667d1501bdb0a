"""Who is in the fight: joining it, leaving it, coming back, and the next scene's cast."""

import json
import re
from dataclasses import replace
from typing import Any

from mindfray.core import Fighter, Sheet, System, When, unchanged
from mindfray.core.chance import Replay
from mindfray.core.errors import IllegalMove, MalformedCommand, did_you_mean, listed
from mindfray.core.fighter import LEFT
from mindfray.fight.history.gm.naming import check_never_used
from mindfray.fight.history.gm.sheets import among_the_cast
from mindfray.fight.history.gm.table import type_ahead
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.who import take_fighters
from mindfray.fight.language.words import ASSIGNMENTS, Words, fold
from mindfray.files.changes import figures_of, with_change
from mindfray.files.copies import copies, how_many
from mindfray.files.shapes import locate
from mindfray.referee import loop
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer, Encounter, check_cast, sheet_data
from mindfray.referee.notation import spell_name
from mindfray.referee.position import Position
from mindfray.referee.saved import Defaults

HIDDEN = "hidden"
_TIMES = re.compile(r"[x×](\d{1,6})")


def join_line(sheet: Sheet, *, hidden: bool = False, count: int = 1) -> str:
    """The command that brings in a fighter with this sheet, or several."""
    table = json.dumps(sheet_data(sheet), ensure_ascii=False, separators=(",", ":"))
    return " ".join(["join", table, *[HIDDEN] * hidden, *[f"x{count}"] * (count != 1)])


def fighter_in_json(line: str) -> tuple[dict[str, Any], str]:
    """The table that opens a line, and the rest."""
    try:
        table, end = json.JSONDecoder().raw_decode(line)
    except (ValueError, RecursionError) as error:
        raise MalformedCommand(f"That is not a fighter in JSON: {error}.") from None
    return table, line[end:]


def join(ask: Recorder, context: Context, line: str) -> Position:
    arrival = _Arrival(ask.encounter, context, line)
    are_all_typed = set(ask.table.typed) >= set(context.names)
    position = context.position
    for table in arrival.tables():
        position = _seat(ask, replace(context, position=position), table, arrival.hidden)
    names = [fighter.name for fighter in position.fighters[len(context.position.fighters) :]]
    type_ahead(ask, replace(context, names=[*context.names, *names]), arrival.words)
    if are_all_typed:
        ask.table = ask.table.but(typed=(*ask.table.typed, *names))
    return loop.admit(ask, position)


def _seat(ask: Recorder, context: Context, table: dict[str, Any], hidden: bool) -> Position:
    position = context.position
    _check_new(context, str(table.get("name")))
    sheet = ask.encounter.latecomer(among_the_cast(context, table))
    check_never_used(ask.table, sheet.name)
    check_cast([*(fighter.sheet for fighter in position.fighters), sheet])
    fighter = context.system.enter(ask.quietly(), sheet)
    if fighter.out:
        raise IllegalMove(f"{sheet.name} must join standing, but would be {fighter.out}.")
    if hidden:
        ask.table = ask.table.but(reveal={**ask.table.reveal, sheet.name: "hidden"})
        ask.log("gm", secret=f"{sheet.name} joins {sheet.side}, hidden.", about=[sheet.name])
    else:
        ask.log("gm", f"{sheet.name} joins {sheet.side}.", about=[sheet.name])
    return position.but(fighters=(*position.fighters, fighter), due=(*position.due, NEVER))


def _check_new(context: Context, name: str) -> None:
    for fighter in context.position.fighters:
        if fighter.out and fold(fighter.name) == fold(name):
            who = spell_name(context.system, fighter.name)
            raise IllegalMove(f"{fighter.name} is here already, but out. Type: rejoin {who}")


class _Arrival:
    """`NAME [like NAME] [x3] [hidden] KEY=VALUE...`, or JSON. Rolls are left in `words`."""

    def __init__(self, encounter: Encounter, context: Context, line: str) -> None:
        self._context = context
        self._model = context.system.sheet
        self._original: Sheet | None = None
        self.table: dict[str, Any] = {}
        self.hidden = False
        self._count = 1
        if line.startswith("{"):
            self.table, rest = fighter_in_json(line)
            self.words = Words(rest)
        else:
            self.words = Words(line)
            self._take_name()
        # What a step such as +=1 starts from.
        self._held = Defaults.of(self._model).values | self.table
        if self._original:
            self._held = figures_of(encounter, self._original)
        while self.words and not self._rolls_follow():
            if not (self._take_hidden() or self._take_count()):
                self._take_trait()

    def tables(self) -> list[dict[str, Any]]:
        """Copies are numbered. So is one that has been given no name of its own."""
        context, table = self._context, self.table
        if context.table.camp:
            table = {"side": context.position.sides[0], **table}
        taken = [*context.names, *context.table.renamed]
        if self._original and not table["name"]:
            return copies(table | {"name": self._original.name}, self._count, taken)
        return [table] if self._count == 1 else copies(table, self._count, taken)

    def _take_name(self) -> None:
        words, position = self.words, self._context.position
        name: list[str] = []
        while words and words.peek().key != "like" and words.peek(1).key not in ASSIGNMENTS:
            # With a capital, the word is part of a name, as in Hidden Blade.
            is_hidden = words.peek().text == HIDDEN and self._take_hidden()
            if not (is_hidden or (name and self._take_count())):
                name.append(words.take().text)
        if words.skip("like"):
            seat = position.seat(words.required_name(self._context.names))
            self._original = position.fighters[seat].sheet
            self.table = sheet_data(position.fighters[seat].sheet)
            if name and self._original.known_as():
                del self.table["public_name"]
        self.table["name"] = " ".join(name)

    def _take_hidden(self) -> bool:
        found = self.words.peek(1).key not in ASSIGNMENTS and self.words.skip(HIDDEN)
        self.hidden |= found
        return found

    def _take_count(self) -> bool:
        found = _TIMES.fullmatch(self.words.peek().text) if not self.words.peek().quoted else None
        if found:
            self._count = how_many(found[1])
            self.words.take()
        return bool(found)

    def _rolls_follow(self) -> bool:
        key = self.words.peek().text
        if self.words.peek().quoted and self.words.peek(1).key.startswith("."):
            return True
        is_a_roll = key.casefold().rpartition(".")[2] in self._context.system.rolls
        return is_a_roll and not locate(self._model, key)

    def _take_trait(self) -> None:
        words = self.words
        key = words.take().text
        if words.peek().key not in ASSIGNMENTS:
            raise MalformedCommand(f"Type each trait as key=value. '{key}' has no value.")
        typed = words.take_change(f"a value for {key}")
        path = locate(self._model, key)
        if path is None:
            hint = did_you_mean(key, [*self._model.model_fields, *self._context.system.rolls])
            if key.casefold() == HIDDEN:
                hint = f" Type '{HIDDEN}' by itself."
            raise MalformedCommand(f"A sheet has no trait called '{key}'.{hint}")
        if self._original is None and typed[:1] == "+" and typed[1:].isdigit():
            typed = typed[1:]  # With nobody to copy, +2 is a bonus of 2, as it is in a file.
        self.table = with_change(self._model, self.table, path, typed, self._held | self.table)


def leave(ask: Recorder, context: Context, line: str) -> Position:
    """Someone who is already out can leave too, and then no later scene brings them back."""
    position = context.position
    named = [position.seat(name) for name in take_fighters(context, Words(line))]
    seats = [seat for seat in named if position.fighters[seat].out != LEFT]
    if not seats:
        raise IllegalMove(f"{position.fighters[named[0]].name} has already left the fight.")
    for seat in seats:
        fighter = position.fighters[seat]
        ask.log("gm", f"{fighter.name} leaves the fight.", about=[fighter.name])
        position = take_out(ask, position, seat, LEFT if fighter.out else "")
    return position


def take_out(ask: Recorder, position: Position, seat: int, how: str) -> Position:
    """`how` replaces the system's own word for it."""
    if not position.fighters[seat].out:
        position = loop.each(ask, position, ask.encounter.system.depart, [seat])
    fighter = position.fighters[seat]
    return position.put(seat, fighter.but(out=how or fighter.out))


def rejoin(ask: Recorder, context: Context, line: str) -> Position:
    position = context.position
    named = [position.seat(name) for name in take_fighters(context, Words(line))]
    seats = [seat for seat in named if position.fighters[seat].out]
    if not seats:
        raise IllegalMove(f"{position.fighters[named[0]].name} is in the fight already.")
    for seat in seats:
        position = bring_back(ask, position, seat)
    return position


def bring_back(ask: Recorder, position: Position, seat: int) -> Position:
    fighter = position.fighters[seat]
    if would_drop(ask.quietly(), fighter):
        raise IllegalMove(
            f"{fighter.name} would go straight out again. First give back what they lost, "
            "with 'set' or a rest."
        )
    ask.log("gm", f"{fighter.name} is back in the fight.", about=[fighter.name])
    return loop.admit(ask, position.put(seat, fighter.but(out="")))


def would_drop(ask: Answerer, fighter: Fighter[Any]) -> bool:
    """Whether the fighter's numbers are enough to put them out, however the dice fall."""
    system = ask.encounter.system
    if system.reckon is unchanged:  # The system does not say, so the card's first track must.
        return any(track.left <= 0 for track in system.status(ask, fighter).tracks[:1])
    replay = Replay[Any, Encounter](ask.encounter, ask.memo)
    ends = replay.paths(system.reckon, fighter.but(out=""))
    return all(reckoned.out for reckoned, _ in ends)


def end(ask: Recorder, context: Context, line: str) -> Position:
    type_ahead(ask, context, Words(line))
    if context.position.stage == "ended":
        raise IllegalMove("The scene has already ended. Type 'scene' to begin the next.")
    ask.log("gm", f"Scene {ask.table.scene} ends.")
    return loop.end_scene(ask, context.position)


def scene(ask: Recorder, context: Context, line: str) -> Position:
    type_ahead(ask, context, Words(line))
    before = loop.end_scene(ask, context.position)
    position = loop.next_scene(ask, before)
    for seat in _not_invited(ask, before):
        position = position.put(seat, before.fighters[seat])
    if position.decided:
        raise IllegalMove(_how_to_find_foes(context.system, position))
    ask.table = ask.table.but(scene=ask.table.scene + 1)
    ask.log("gm", f"Scene {ask.table.scene} begins.")
    for was, now in zip(before.fighters, position.fighters, strict=True):
        if was.out and not now.out:
            ask.log("gm", f"{now.name} is back in the fight.", about=[now.name])
    return position


def _how_to_find_foes(system: System, position: Position) -> str:
    advice = (
        "A scene needs two sides standing. Add a fighter ('join'), or bring one back ('rejoin')."
    )
    fallen = [each.name for each in position.fighters if each.out and each.out != LEFT]
    rests = [verb.word for verb in system.verbs if verb.when is When.AFTER]
    if not (fallen and rests):
        return advice
    return (
        f"{advice} Or let the fallen recover first: pick them as 'Who' in 'Rest and recover', "
        f"or type a name, such as {spell_name(system, fallen[-1])}, and then {listed(rests)}."
    )


def _not_invited(ask: Recorder, position: Position) -> list[int]:
    """Those who left, and foes who still lie beaten, unless the scene can only be a rematch."""
    players = ask.encounter.players_side(position.sides)
    foes = [each for each in position.fighters if players and each.side != players]
    is_a_rematch = all(foe.out for foe in foes)

    def stays_out(fighter: Fighter[Any]) -> bool:
        if fighter.out == LEFT:
            return True
        is_a_fallen_foe = bool(fighter.out) and fighter in foes
        return is_a_fallen_foe and not is_a_rematch and would_drop(ask.quietly(), fighter)

    return [seat for seat, fighter in enumerate(position.fighters) if stays_out(fighter)]
