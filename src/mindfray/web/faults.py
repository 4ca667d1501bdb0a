"""A fault in the code, ours or a system's, fails the request that met it and nothing else."""

import asyncio
import logging
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from mindfray.core.errors import MindfrayError

P = ParamSpec("P")
T = TypeVar("T")
FAULT = "Mindfray hit a fault of its own. The terminal that runs the table has the details."


class Fault(MindfrayError):
    """Something was raised that is none of our errors. Its traceback has been printed."""


async def in_thread(work: Callable[P, T], *values: P.args, **named: P.kwargs) -> T:
    """`asyncio.to_thread`, raising only our own errors.

    A future can't carry StopIteration, so its caller would wait for ever with any lock that it
    holds. SystemExit would stop the server.
    """

    def contained() -> T:
        try:
            return work(*values, **named)
        except MindfrayError:
            raise
        except BaseException:
            logging.getLogger(__name__).exception("A request could not be carried out.")
            raise Fault(FAULT) from None

    return await asyncio.to_thread(contained)
