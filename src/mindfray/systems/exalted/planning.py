"""Help for tactics."""

from collections.abc import Callable
from typing import Any, TypeVar

from mindfray.core import Ask, chances

T = TypeVar("T")


def recalled(ask: Ask[Any], work_out: Callable[..., T], *values: Any) -> T:
    """What a function of small values gives, if it rolls nothing. It is worked out only once."""
    return chances(ask, work_out, *values)[0][0]
