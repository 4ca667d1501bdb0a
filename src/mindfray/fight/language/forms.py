"""Read what people type for a move's options, for a choice and for a roll."""

import re
from typing import Any

from mindfray.core import Dice
from mindfray.core.errors import MalformedCommand, did_you_mean, listed
from mindfray.core.moves import Move, Slot, slots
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


def suggestions(slot: Slot) -> tuple[str, ...]:
    """The values of a slot, if they are few."""
    if slot.kind == "number" and slot.option.most - slot.option.least < 8:
        return tuple(map(str, range(slot.option.least, slot.option.most + 1)))
    return ("yes", "no") if slot.kind == "flag" else tuple(word or "none" for word in slot.words)


def take_answer(words: Words, blank: Move, *, abbreviate: bool = False) -> Move:
    """Take as much as belongs to the answer to a choice."""
    if "none" not in option_words(blank) and words.skip("none"):
        return blank
    values: dict[str, Any] = {}
    while option := take_option(words, blank, abbreviate=abbreviate or not values):
        if option[1] == WAIT:
            raise MalformedCommand(f"{option[0]} needs a value here.")
        values[option[0]] = option[1]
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
        run_together = dice.count > 2 and parts[0].isdecimal() and len(parts[0]) >= dice.count
        if run_together or (parts[0] == "0" and totals == list(range(1, 11))):
            parts = list(parts[0])
        elif (total := number(parts[0])) is not None and total in totals:
            return total
        else:
            one = f" For the face of the die, type [{parts[0]}]." if dice.count == 1 else ""
            raise MalformedCommand(
                f"'{parts[0]}' can't be the total of {what} ({dice}): "
                f"it runs from {min(totals)} to {max(totals)}.{one}"
            )
    faces = []
    for part in parts:
        face = 10 if part == "0" and dice.sides == 10 else number(part)
        if face is None or not 1 <= face <= dice.sides:
            raise MalformedCommand(f"'{part}' is not a face of a d{dice.sides}, in {what}.")
        faces.append(face)
    wanted = dice.wanted(faces)
    if len(faces) != wanted:
        takes = "1 face" if wanted == 1 else f"{wanted} faces"
        raise MalformedCommand(f"{what} ({dice}) takes {takes}, and you typed {len(faces)}.")
    return faces
