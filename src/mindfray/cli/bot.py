"""The command that runs the Discord bot."""

import os
import re
import sys
from getpass import getpass
from importlib.util import find_spec
from typing import Annotated

import typer

from mindfray.core.errors import BadInput

TOKEN_VARIABLE = "MINDFRAY_DISCORD_TOKEN"


def discord(
    gm: Annotated[
        list[int] | None,
        typer.Option(
            metavar="USER_ID", help="Someone else who may run fights, without your library."
        ),
    ] = None,
) -> None:
    """Run fights in Discord. The token is asked for, or read from MINDFRAY_DISCORD_TOKEN."""
    if find_spec("discord") is None:
        raise BadInput(
            "The bot needs the extra mindfray[discord]. In the clone, use ./run discord, "
            "or install it with: pip install '.[discord]'"
        )
    token = _token()
    from mindfray.discord.bot import run

    run(token, gm or ())


def _token() -> str:
    """It leaves the environment, so that no other process is handed it."""
    token = os.environ.pop(TOKEN_VARIABLE, "")
    if not token and sys.stdin.isatty():
        token = getpass("The bot's token (it won't be shown): ")
    if not re.fullmatch(r"[\w.-]+", token.strip(), re.ASCII):
        what = "That is not a bot's token" if token.strip() else "The bot needs its token"
        raise BadInput(
            f"{what}. Copy it from Bot, in Discord's developer portal, and put it in "
            f"{TOKEN_VARIABLE} or paste it when asked."
        )
    return token.strip()
