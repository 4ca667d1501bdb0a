"""Run `mindfray discord` against the stand-in whose address is the first argument."""

import sys

import discord.gateway
import discord.http
from yarl import URL

from mindfray.__main__ import main
from mindfray.discord import bot, courier

if __name__ == "__main__":
    address = URL(sys.argv.pop(1))
    assert address.host == "127.0.0.1"
    discord.http.Route.BASE = f"{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws")
    bot.POLL_SECONDS, courier.RETRY_SECONDS = 0.01, (0.1,)
    sys.argv.insert(1, "discord")
    main()
