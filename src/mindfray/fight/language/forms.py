"""Read what people type for a move's options, for a choice and for a roll."""

import re
from typing import Any

from mindfray.core import Dice
from mindfray.core.errors import MalformedCommand, did_you_mean, listed
from mindfray.core.moves import Move, Slot, slots
from mindfray.core.powers.moves import POWERS_OPTION, USING, Ward
from mindfray.fight.language.words import Words, abbreviated, number, one_of

WAIT = "?"
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")
_SPELLINGS = {"valour": "valor", "defence": "defense", "defense": "defence"}


def option_words(blank: Move) -> dict[str, tuple[Slot, str | None]]:
    """Each word that begins an option, with its slot, and its value if the word is one."""
    found = slots(blank).values()
    bare = {word: (slot, word) for slot in found if slot.option.bare for word in slot.words if word}
    return {**bare, **{slot.name: (slot, None) for slot in found}}


def respelt(key: str, known: Any) -> str:
    return key if key in known or _SPELLINGS.get(key) not in known else _SPELLINGS[key]


def take_option(words: Words, blank: Move, *, abbreviate: bool) -> tuple[str, Any] | None:
    """Take one option, if one comes next. Its value may be WAIT."""
    known = option_words(blank)
    key = respelt(words.peek().key, known)
    found = key if key in known else None
    if found is None and abbreviate:
        found = abbreviated(key, known)
    if found is None:
        return None
    slot, value = known[found]
    if value and words.peek(1).key == "=":  # `block=6` is a roll, and `block` a word.
        return None
    words.take()
    if value is not None:
        return slot.name, value
    if not words.skip("=") and slot.kind == "flag" and words.peek().key not in (WAIT, *_YES, *_NO):
        return slot.name, True
    word = words.take(f"a value for {slot.name}")
    return slot.name, WAIT if word.key == WAIT else read_value(slot, word.text)


def read_value(slot: Slot, text: str) -> Any:
    match slot.kind:
        case "flag":
            return one_of(text, (*_YES, *_NO), "yes or no") in _YES
        case "number":
            value = number(text)
            least, most = slot.option.least, slot.option.most
            if value is None or not least <= value <= most:
                raise MalformedCommand(
                    f"{slot.name} takes a number from {least} to {most}, not '{text}'."
                )
            return value
        case "word":
            if text.casefold() in ("", "none") and "" in slot.words:
                return ""
            word = respelt(text.casefold(), slot.words)
            return one_of(word, filter(None, slot.words), f"a valid {slot.name}")
    return text


def spell_value(slot: Slot, value: Any) -> str:
    """The inverse of `read_value`."""
    if slot.kind == "flag":
        return "yes" if value else "no"
    return value or "none" if slot.kind == "word" else str(value)


def suggestions(slot: Slot, likely: str) -> tuple[str, ...]:
    """The values of a slot if they are few, and otherwise the likely one and nothing."""
    if slot.kind == "flag":
        return ("yes", "no")
    if slot.kind == "word":
        return tuple(word or "none" for word in slot.words)
    if slot.kind == "text":
        return (likely,)
    least, most = slot.option.least, slot.option.most
    if most - least < 8:
        return tuple(map(str, range(least, most + 1)))
    nothing = str(max(least, min(0, most)))
    is_unset = int(likely) < least
    return (nothing,) if is_unset else tuple(dict.fromkeys([likely, nothing]))


def as_ruled(move: Move, slot: Slot, value: Any) -> Move:
    """The move with an option settled. What is not granted at all is not paid for."""
    prices = [name for name, each in slots(move).items() if each.option.price_of == slot.name]
    waived = {} if value else {name: move._field_defaults[name] for name in prices}
    return move._replace(**{slot.name: value}, **waived)


def combined(slot: Slot, first: Any, second: Any) -> Any:
    """An option that is typed twice. Modifiers add up, and any other must agree with itself."""
    is_a_modifier = slot.kind == "number" and slot.option.least < 0
    if is_a_modifier and WAIT not in (first, second):
        return read_value(slot, str(first + second))
    if slot.option is POWERS_OPTION and WAIT not in (first, second):
        return f"{first}, {second}"
    if first != second:
        both = f"{spell_value(slot, first)} and {spell_value(slot, second)}"
        raise MalformedCommand(f"{slot.name} is typed twice, as {both}. Type it once.")
    return first


def take_answer(words: Words, blank: Move, *, abbreviate: bool = False) -> Move:
    """Take as much as belongs to the answer to a choice."""
    if "none" not in option_words(blank) and words.skip("none"):
        return blank
    if isinstance(blank, Ward):
        return _take_ward(words, is_whole_line=abbreviate)
    values: dict[str, Any] = {}
    while option := take_option(words, blank, abbreviate=abbreviate or not values):
        name, value = option
        if value == WAIT:
            raise MalformedCommand(f"{name} needs a value here.")
        values[name] = (
            combined(slots(blank)[name], values[name], value) if name in values else value
        )
    if not values or (abbreviate and words):
        text = words.take("an answer").text
        known = [
            word
            for word, (slot, value) in option_words(blank).items()
            if value or not slot.option.bare
        ]
        hint = did_you_mean(text, known) or f" Try {listed(known)}."
        raise MalformedCommand(f"'{text}' is no answer to that.{hint}")
    return blank._replace(**values)


def _take_ward(words: Words, is_whole_line: bool) -> Ward:
    """It holds only names, so `using` may be left out."""
    if words.skip(USING):
        words.skip("=")
    if is_whole_line and len(words.rest()) == 1 and words.peek().key in _NO:
        words.take()
        return Ward()
    what = "the name of a power"
    return Ward(words.take_the_rest(what) if is_whole_line else words.take(what).text)


def read_answer(text: str, blank: Move) -> Move:
    words = Words(text)
    answer = take_answer(words, blank, abbreviate=True)
    words.finish()
    return answer


def read_roll(text: str, dice: Dice, what: str) -> list[int] | int:
    """Faces, or a total. One number alone is a total, so a single face goes in brackets."""
    parts = re.findall(r"[^\s,\[\]]+", text.casefold())
    if len(parts) == 1 and not set("[,") & set(text):
        if dice.words.get(parts[0]) in dice.chances():
            return dice.words[parts[0]]
        totals = [total for total in dice.chances() if total not in dice.words.values()]
        is_long = len(parts[0]) >= dice.count or len(parts[0]) > len(str(max(totals, default=0)))
        run_together = dice.count > 2 and parts[0].isdecimal() and is_long
        if run_together or (parts[0] == "0" and totals == list(range(1, 11))):
            parts = list(parts[0])
        elif (total := number(parts[0])) is not None and total in totals:
            return total
        else:
            is_the_face = dice.count == 1 and _face(parts[0], dice)
            one = f" For the face of the die, type [{parts[0]}]." if is_the_face else ""
            raise MalformedCommand(
                f"'{parts[0]}' can't be the total of {what} ({dice}): "
                f"it runs from {min(totals)} to {max(totals)}.{one}"
            )
    faces = []
    for part in parts:
        face = _face(part, dice)
        if face is None:
            raise MalformedCommand(f"'{part}' is not a face of a d{dice.sides}, in {what}.")
        faces.append(face)
    wanted = dice.wanted(faces)
    if len(faces) != wanted:
        takes = "1 face" if wanted == 1 else f"{wanted} faces"
        again = [face for face in faces if dice.wanted([face]) > dice.wanted([])]
        why = f" A {again[0]} is rolled again: type each new face at the end." if again else ""
        raise MalformedCommand(f"{what} ({dice}) takes {takes}, and you typed {len(faces)}.{why}")
    return faces


def _face(text: str, dice: Dice) -> int | None:
    face = 10 if text == "0" and dice.sides == 10 else number(text)
    return face if face is not None and 1 <= face <= dice.sides else None
