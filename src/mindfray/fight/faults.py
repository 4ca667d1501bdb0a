"""What becomes of an error on its way out of a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from mindfray.core.errors import CommandError, CommandFailed, MindfrayError
from mindfray.fight.views.visibility import Sight


@contextmanager
def containing_faults() -> Iterator[None]:
    """A rule system is anybody's code, and front ends are ready only for our own errors."""
    try:
        yield
    except MindfrayError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise CommandFailed(
            f"That met a fault in Mindfray or its rule system ({cause[:300]}). Nothing was changed."
        ) from error


@contextmanager
def masking(sight: Sight, line: str) -> Iterator[None]:
    try:
        with containing_faults():
            yield
    except CommandError as error:
        raise type(error)(sight.masked(str(error), unless_in=line)) from error.__cause__
