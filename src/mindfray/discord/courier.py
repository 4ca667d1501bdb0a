"""Take one channel's letters to it, in order and once each, and keep its pinned message true."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from mindfray.api import MindfrayError
from mindfray.discord import herald
from mindfray.discord.desk import Desk
from mindfray.discord.sending import arguments
from mindfray.store.channels import Hosting, Letter, Message

Work = Callable[..., Awaitable[Any]]
"""It calls a function with the desk and these values, in the store's thread."""

RETRY_SECONDS = (1, 5, 30, 120)
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ARCHIVED_THREAD = 10_003, 10_008, 50_083
_LOOK_BACK = 100
_FORBIDDEN = (
    "The bot can't post in this fight's channel. Give its role View Channel, Send Messages, Send "
    "Messages in Threads and Read Message History there. Nothing is lost, and it keeps trying."
)
_CANT_PIN = "The bot can't pin the status. Give its role Pin Messages, or pin it yourself."


class Courier:
    def __init__(self, client: discord.Client, channel: int, work: Work) -> None:
        self._client, self._work = client, work
        self._channel = client.get_partial_messageable(channel)
        self._wanted = asyncio.Event()
        self.trouble = ""
        """For the GM: why the channel is behind."""
        self.task = asyncio.create_task(self._run())

    def wake(self) -> None:
        self._wanted.set()

    async def _run(self) -> None:
        failures = 0
        while True:
            self._wanted.clear()
            if await self._try_to_deliver():
                failures = 0
                await self._wanted.wait()
            else:  # Discord shuts out a bot that repeats refused requests in haste.
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
                failures += 1

    async def _try_to_deliver(self) -> bool:
        try:
            await self._deliver()
        except discord.Forbidden:
            self._report(_FORBIDDEN)
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_CHANNEL:
                await self._work(_abandon, self._channel.id)
                return True
            self._report(f"Discord refused a message, which will be tried again: {error}")
        except (OSError, aiohttp.ClientError):
            self._report("Discord can't be reached. Nothing is lost, and the bot keeps trying.")
        except MindfrayError as error:
            self._report(str(error))
        except Exception:  # One channel's fault must not silence it for good.
            logging.getLogger(__name__).exception("A channel could not be brought up to date.")
        else:
            return True
        return False

    async def _deliver(self) -> None:
        id = self._channel.id
        await self._send_letters()
        if self.trouble != _CANT_PIN:
            self.trouble = ""
        status = await self._work(herald.catch_up, id)
        await self._send_letters()  # This comes first, since only a new message wakes a thread.
        if status and (hosting := await self._work(lambda desk: desk.store.hosting_in(id))):
            await self._edit_status(hosting, status)

    async def _send_letters(self) -> None:
        id = self._channel.id
        while waiting := await self._work(lambda desk: desk.store.next_letter(id)):
            number, letter, was_tried = waiting
            hosting = await self._work(lambda desk, fight: desk.store.hosting(fight), letter.fight)
            sent = await self._arrived(letter, hosting.last_message) if was_tried else None
            sent = sent or await self._channel.send(**arguments(letter), nonce=letter.nonce)
            await self._tidy(letter, sent, hosting)
            await self._work(_note_arrival, number, letter, sent.id)

    async def _arrived(self, letter: Letter, after: int) -> discord.Message | None:
        """Discord drops a repeated nonce only for a few minutes, and a restart may take longer."""
        since = discord.Object(after) if after else None
        async for message in self._channel.history(limit=_LOOK_BACK, after=since):
            if message.author == self._client.user and message.content == letter.text:
                return message
        return None

    async def _tidy(self, letter: Letter, sent: discord.Message, hosting: Hosting) -> None:
        """None of this is worth holding up the news for."""
        if letter.role == "status":
            try:
                await sent.pin()
            except discord.HTTPException:
                self._report(_CANT_PIN)
        if letter.role in ("prompt", "farewell") and hosting.prompt_message:
            outdated = self._channel.get_partial_message(hosting.prompt_message)
            with suppress(discord.HTTPException):
                if hosting.prompt_afterwards:
                    await outdated.edit(content=hosting.prompt_afterwards, view=None)
                else:
                    await outdated.delete()
        if letter.role == "farewell" and hosting.status_message:
            with suppress(discord.HTTPException):
                await self._channel.get_partial_message(hosting.status_message).unpin()

    async def _edit_status(self, hosting: Hosting, status: str) -> None:
        pinned = self._channel.get_partial_message(hosting.status_message or 0)
        try:
            await pinned.edit(**arguments(Message(text=status)))
        except discord.HTTPException as error:
            if error.code == _ARCHIVED_THREAD:
                return  # It is edited after the next news, which wakes the thread.
            if error.code != _UNKNOWN_MESSAGE:
                raise
            status = ""  # Someone has deleted it, so another is sent.
            self.wake()
        await self._work(_update, hosting.fight, {"status": status})

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            print(f"Channel {self._channel.id}: {trouble}", flush=True)
        self.trouble = trouble


def _note_arrival(desk: Desk, number: int, letter: Letter, message: int) -> None:
    changes: dict[str, Any] = {"last_message": message}
    if letter.role == "status":
        changes["status_message"] = message
    elif letter.role == "prompt":
        changes |= {"prompt_message": message, "prompt_afterwards": letter.afterwards}
    with desk.store.transaction(write=True):
        desk.store.drop_letter(number)
        _update(desk, letter.fight, changes)


def _update(desk: Desk, fight: str, changes: dict[str, Any]) -> None:
    with desk.store.transaction(write=True):
        if hosting := desk.store.hosting(fight):
            desk.store.host(hosting.but(**changes))


def _abandon(desk: Desk, channel: int) -> None:
    """The channel has been deleted. Its fight can be attached to another."""
    with desk.store.transaction(write=True):
        desk.store.drop_letters(channel)
        if hosting := desk.store.hosting_in(channel):
            desk.store.host(hosting.but(channel=None))
