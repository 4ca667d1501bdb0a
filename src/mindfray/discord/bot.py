"""The client: it signs in, registers the commands, and routes presses of buttons."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Any, cast

import aiohttp
import discord
from discord import Interaction, InteractionType, app_commands

from mindfray.api import BadInput, MindfrayError, Store
from mindfray.discord import hosting, playing
from mindfray.discord.buttons import Press
from mindfray.discord.clerk import PROMPT_SECONDS, UNDELIVERED, Clerk, caller_of
from mindfray.discord.commands import PERMISSIONS, add_commands
from mindfray.discord.replies import Replies, told
from mindfray.discord.sending import arguments
from mindfray.store.channels import Message

POLL_SECONDS = 0.25
_LONGEST_STORY = 4_000


def run(token: str, gms: Collection[int]) -> None:
    Store().close()  # A store that can't be used is best reported before signing in.
    with suppress(KeyboardInterrupt):
        asyncio.run(Bot(gms).serve(token))


class Bot(discord.Client):
    def __init__(self, gms: Collection[int] = ()) -> None:
        """Interactions come whatever the intents, so it asks only to know its own servers."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._gms = gms
        self._clerk: Clerk | None = None
        self._watch: asyncio.Task[None] | None = None

    async def serve(self, token: str) -> None:
        try:
            async with self:
                await self.start(token)
        except (discord.LoginFailure, discord.ConnectionClosed):
            raise BadInput(
                "Discord refused that token. In its developer portal, open Bot, choose Reset "
                "Token and use the new one. The client secret and the public key won't do."
            ) from None
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            why = error.text if isinstance(error, discord.HTTPException) else type(error).__name__
            raise BadInput(f"Can't reach Discord ({why}). Check your connection.") from None
        finally:
            if self._watch:
                self._watch.cancel()
            if self._clerk:
                await self._clerk.close()

    async def setup_hook(self) -> None:
        application = self.application
        assert application
        owner = application.team.owner_id if application.team else application.owner.id
        self._clerk = Clerk(self, [owner or 0], self._gms)
        tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        add_commands(tree, self._clerk)
        await tree.sync()
        self._watch = asyncio.create_task(self._clerk.watch(POLL_SECONDS))
        invitation = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
        print(f"Signed in as {self.user}. To add the bot to a server, open:\n  {invitation}")
        print("Then type /fight start in a channel. Ctrl-C stops it.", flush=True)
        if application.interactions_endpoint_url:
            print("No command will arrive until you clear Interactions Endpoint URL in the portal.")

    async def on_interaction(self, interaction: Interaction) -> None:
        """Slash commands are the tree's. This takes buttons and forms, however old."""
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        assert self._clerk
        clerk, caller = self._clerk, caller_of(interaction)
        data = cast(dict[str, Any], interaction.data)
        is_a_form = interaction.type is InteractionType.modal_submit
        is_private = bool(interaction.message and interaction.message.flags.ephemeral)
        if data["custom_id"].startswith("tell ") and not is_a_form:
            await self._open_form(interaction, clerk, data["custom_id"])
            return

        async def work() -> Replies:
            press = Press.read(data["custom_id"])
            if is_a_form:
                return await clerk.write(playing.tell, caller, press, *_typed(data))
            if press.kind == "panel":
                return await clerk.write(playing.open_panel, caller, press)
            if press.kind == "line":
                return await clerk.write(playing.press_line, caller, press, is_private)
            ruling = await clerk.write(hosting.rule_on_claim, caller, press)
            with suppress(*UNDELIVERED):
                await interaction.edit_original_response(**arguments(Message(text=ruling)))
            return []

        await clerk.attend(interaction, work, quietly=not is_a_form)

    async def _open_form(self, interaction: Interaction, clerk: Clerk, id: str) -> None:
        """A form must be the first response, so this can't be deferred."""
        refusal = ""
        try:
            async with asyncio.timeout(PROMPT_SECONDS):
                await clerk.look(playing.check_may_tell, caller_of(interaction), Press.read(id))
        except MindfrayError as error:
            refusal = str(error)
        except TimeoutError:
            refusal = "The bot is busy. Try again, or use /say."
        with suppress(*UNDELIVERED):
            if refusal:
                await interaction.response.send_message(told(refusal)[0].text, ephemeral=True)
            else:
                await interaction.response.send_modal(_form(id))


def _form(id: str) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Narrate", custom_id=id)
    paragraph = discord.TextStyle.paragraph
    story = discord.ui.TextInput[Any](custom_id="story", style=paragraph, max_length=_LONGEST_STORY)
    move = discord.ui.TextInput[Any](custom_id="move", required=False)
    form.add_item(discord.ui.Label(text="What happens?", component=story))
    form.add_item(discord.ui.Label(text="A move or an answer, as for /do", component=move))
    form.stop()  # As with a view, discord.py need keep nothing of it.
    return form


def _typed(data: dict[str, Any]) -> tuple[str, str]:
    fields = (label["component"] for label in data["components"])
    values = {field["custom_id"]: field.get("value") or "" for field in fields}
    return values.get("story", ""), values.get("move", "")
