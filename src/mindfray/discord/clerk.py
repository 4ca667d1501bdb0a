"""Answer an interaction: at once, in private, and with the store's work off the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
from discord.app_commands import Choice

from mindfray.api import MindfrayError, Store
from mindfray.discord.buttons import shortened
from mindfray.discord.courier import Courier
from mindfray.discord.desk import Caller, Desk
from mindfray.discord.replies import Replies, told
from mindfray.discord.sending import arguments

T = TypeVar("T")
PROMPT_SECONDS = 2.0
"""For what can't be deferred. Discord allows three."""
_MOST_CHOICES, _LONGEST_CHOICE = 25, 100
_FAULT = "Mindfray hit a fault of its own. The terminal that runs the bot has the details."
UNDELIVERED = (discord.HTTPException, OSError, aiohttp.ClientError)


def caller_of(interaction: discord.Interaction) -> Caller:
    return Caller(interaction.user.id, interaction.guild_id or 0, interaction.channel_id or 0)


class Clerk:
    """Looking has a thread and a connection of its own, so that no write holds up a completion."""

    def __init__(
        self, client: discord.Client, owners: Collection[int], gms: Collection[int]
    ) -> None:
        self._client = client
        self._desks = {job: Desk(Store(), owners, gms) for job in ("write", "look")}
        self._threads = {job: ThreadPoolExecutor(1) for job in ("write", "look", "analyse")}
        self._couriers: dict[int, Courier] = {}

    async def write(self, work: Callable[..., T], *values: Any) -> T:
        return await self._in("write", work, self._desks["write"], *values)

    async def look(self, work: Callable[..., T], *values: Any) -> T:
        return await self._in("look", work, self._desks["look"], *values)

    async def analyse(self, work: Callable[..., T], *values: Any) -> T:
        return await self._in("analyse", work, *values)

    async def answer(
        self, interaction: discord.Interaction, work: Callable[..., Replies], *values: Any
    ) -> None:
        """Call `work` with the desk, the caller and these values, and reply with what it gives."""
        await self.attend(interaction, partial(self.write, work, caller_of(interaction), *values))

    async def attend(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Replies]],
        *,
        quietly: bool = False,
    ) -> None:
        """Discord acknowledges an interaction only once, so one that is replayed does nothing.

        A `quietly` pressed button shows no reply unless there is one.
        """
        try:
            await interaction.response.defer(ephemeral=True, thinking=not quietly)
        except UNDELIVERED:
            return
        try:
            replies = [*await work(), *self._trouble(caller_of(interaction))]
        except MindfrayError as error:
            replies = told(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A command could not be carried out.")
            replies = told(_FAULT)
        with suppress(*UNDELIVERED):  # What was done stands, and the channel will show it.
            for place, reply in enumerate(replies):
                if place or quietly:
                    await interaction.followup.send(**arguments(reply), ephemeral=True)
                else:
                    await interaction.edit_original_response(**arguments(reply))

    async def suggest(
        self,
        interaction: discord.Interaction,
        find: Callable[[Desk, Caller, str], Sequence[str | tuple[str, str]]],
        typed: str,
    ) -> list[Choice[str]]:
        """Each that is found is a value, or a label and a value. Whoever may not look gets none."""
        try:
            async with asyncio.timeout(PROMPT_SECONDS):
                found = await self.look(find, caller_of(interaction), typed)
        except (MindfrayError, TimeoutError):
            return []
        pairs = dict.fromkeys((each, each) if isinstance(each, str) else each for each in found)
        return [
            Choice(name=shortened(label, _LONGEST_CHOICE), value=value)
            for label, value in pairs
            if value and shortened(value, _LONGEST_CHOICE) == value
        ][:_MOST_CHOICES]

    async def watch(self, every: float) -> None:
        """Wake the couriers whenever the store changes, whoever changed it."""
        seen = None
        while True:
            with suppress(MindfrayError):  # Whoever next uses the store is told.
                changes = await self.look(lambda desk: desk.store.outside_changes())
                if changes != seen:
                    await self._wake_couriers()
                    seen = changes
            await asyncio.sleep(every)

    async def close(self) -> None:
        tasks = [courier.task for courier in self._couriers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for job, thread in self._threads.items():
            thread.shutdown(wait=job in self._desks, cancel_futures=True)
        for desk in self._desks.values():
            desk.store.close()

    async def _wake_couriers(self) -> None:
        for channel in await self.look(lambda desk: desk.store.channels_to_serve()):
            if channel not in self._couriers:
                self._couriers[channel] = Courier(self._client, channel, self.write)
            self._couriers[channel].wake()

    def _trouble(self, caller: Caller) -> Replies:
        courier = self._couriers.get(caller.channel)
        return told(courier.trouble) if courier and courier.trouble else []

    async def _in(self, job: str, work: Callable[..., T], *values: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads[job], work, *values)
