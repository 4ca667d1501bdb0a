"""Read the names of powers, which may be several words, or cut short, with no quotes."""

from collections.abc import Sequence

from mindfray.core import Fighter, Invoke, Sheet, System, Verb
from mindfray.core.errors import MalformedCommand, did_you_mean, listed
from mindfray.core.moves import slots
from mindfray.core.powers.moves import USING, called, powers_field
from mindfray.fight.language.forms import WAIT, read_value
from mindfray.fight.language.words import Word, Words

_MOST_WORDS = 30


def take_powers(words: Words, sheets: Sequence[Sheet]) -> str | None:
    """Take as many words as name powers on one of these sheets, with commas between the powers."""
    for length in range(min(_MOST_WORDS, len(words.rest())), 0, -1):
        typed = [name.strip() for name in _ahead(words, length).split(",")]
        for sheet in sheets:
            found = [called(sheet, name) for name in typed]
            if all(typed) and all(found):
                for _ in range(length):
                    words.take()
                pairs = zip(typed, found, strict=True)
                return ", ".join(fits[0].name if len(fits) == 1 else name for name, fits in pairs)
    return None


def take_named(words: Words, verb: Verb, sheets: Sequence[Sheet]) -> tuple[str, str] | None:
    """Take the name of something on a sheet that is no power, and give the option that calls it."""
    named = _named(verb, sheets)
    for length in range(min(_MOST_WORDS, len(words.rest())), 0, -1):
        typed = _ahead(words, length)
        alike = [name for name in named if typed and name.casefold().startswith(typed.casefold())]
        if alike:
            for _ in range(length):
                words.take()
            return named[alike[0]], alike[0] if len(alike) == 1 else typed
    return None


def check_using(words: Words, verb: Verb, sheets: Sequence[Sheet]) -> None:
    """Where the system has a `using` too, a word that fits neither is told of both meanings."""
    own, word = slots(verb.move).get(USING), words.peek()
    if not own or own.name == powers_field(verb.move) or not words or word.key == WAIT:
        return
    powers = [power.name for sheet in sheets for power in sheet.known_powers()]
    names = list(dict.fromkeys([*powers, *_named(verb, sheets)]))
    try:
        read_value(own, word.text)
    except MalformedCommand as error:
        if not names or any(each.startswith(word.text.casefold()) for each in own.words):
            raise
        for length in (3, 2, 1):
            if hint := did_you_mean(_ahead(words, length), [*names, *own.words]):
                raise MalformedCommand(f"'{word.text}' is nothing to use here.{hint}") from None
        raise MalformedCommand(f"{error} From the sheet, it can be {listed(names)}.") from None


def _named(verb: Verb, sheets: Sequence[Sheet]) -> dict[str, str]:
    """Each name, with its option. A sheet's `called_with` gives the option for each such list."""
    return {
        each.name: option
        for sheet in sheets
        for key, option in getattr(sheet, "called_with", {}).items()
        if option in slots(verb.move)
        for each in getattr(sheet, key)
    }


def is_the_systems_own(verb: Verb, typed: Sequence[Word]) -> bool:
    """Whether this is `using WORD` for an option that the system itself has by that name."""
    own = slots(verb.move).get(USING)
    first, *others = (word.key for word in typed if word.key != "=")
    if not (own and first == USING and len(others) == 1 and others[0]):
        return False
    return any(word.startswith(others[0]) for word in own.words)


def fitting_verb(
    system: System, typed: Verb, actor: Fighter[Sheet], using: str, on_an_ally: bool | None
) -> Verb:
    """`invoke` serves for any action. `on_an_ally` is None if nobody has been named."""
    if not (isinstance(typed.move, Invoke) and typed.move.on == "self"):
        return typed
    if on_an_ally is None:
        powers = called(actor.sheet, using) if using else []
        on = "target" if [each.on for each in powers] == ["target"] else "self"
    else:
        on = "ally" if on_an_ally else "target"
    return system.verb(typed.move._replace(on=on))  # type: ignore[arg-type]


def _ahead(words: Words, length: int) -> str:
    return " ".join(word.text for word in words.rest()[:length])
