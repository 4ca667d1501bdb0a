"""Read the names of powers, which may be several words, or cut short, with no quotes."""

from collections.abc import Sequence

from mindfray.core import Fighter, Invoke, Sheet, System, Verb
from mindfray.core.moves import slots
from mindfray.core.powers.moves import USING, called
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
