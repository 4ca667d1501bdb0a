"""Every error that bad input can cause. Each one names its cause and has changed nothing."""

from collections.abc import Iterable
from difflib import get_close_matches


class MindfrayError(Exception):
    """The base of all our errors. Its message is written for the user."""


class BadInput(MindfrayError):
    """A file, a sheet or an argument that can't be used."""


class NotFound(BadInput):
    """No such fight, file, example or system."""


class Conflict(BadInput):
    """Keeping a fight would overwrite what has happened to the party since it began."""


class FaultySystem(BadInput, TypeError):
    """A system breaks one of the rules for rules."""

    def __str__(self) -> str:
        return f"This system breaks a rule for rules (see 'Adding a system'): {self.args[0]}."


class CommandError(MindfrayError):
    """A line of play that was refused."""


class MalformedCommand(CommandError):
    """The line can't be read."""


class AmbiguousCommand(CommandError):
    """The line can be read in more than one way."""


class IllegalMove(CommandError):
    """The line is clear, and the rules forbid it."""


class StaleCommand(CommandError):
    """The fight has moved on since the revision that the command was made on."""


class CommandFailed(CommandError):
    """Carrying out the line met a fault, in Mindfray or in a rule system."""


class NotAllowed(CommandError):
    """A player tried something that belongs to the GM or to another player."""


class TooLarge(MindfrayError):
    """The work would pass a stated budget or limit."""


class StoreError(MindfrayError):
    """The saved fights can't be read or written."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing when no known word is close."""
    spellings = {each.casefold(): each for each in known}
    typed = word[:60].casefold()
    # A loose likeness counts only if they begin alike: "dice" is no slip for "medicine".
    alike = [each for each in spellings if each[:1] == typed[:1]]
    close = get_close_matches(typed, spellings, n=1, cutoff=0.72)
    close = close or get_close_matches(typed, alike, n=1, cutoff=0.65)
    return f" Did you mean '{spellings[close[0]]}'?" if close else ""


def listed(words: Iterable[object], last: str = "or") -> str:
    """'a, b or c'."""
    *others, final = [str(word) for word in words] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final
