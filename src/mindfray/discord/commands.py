"""The slash commands. Whatever they reply, only the caller sees."""

from collections.abc import Callable, Coroutine, Sequence
from io import BytesIO
from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, autocomplete, describe

from mindfray.api import BadInput
from mindfray.core.errors import listed
from mindfray.discord import analysis, completing, hosting, playing
from mindfray.discord.clerk import Clerk, caller_of
from mindfray.discord.desk import Caller, Desk
from mindfray.discord.replies import Replies
from mindfray.files.limits import FILE_BYTES

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    pin_messages=True,
)
_WHICH = "Which of your fighters, if you have several"
Finder = Callable[[Desk, Caller, str], Sequence[str | tuple[str, str]]]
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def add_commands(tree: app_commands.CommandTree, clerk: Clerk) -> None:
    _add_play(tree, clerk)
    tree.add_command(_fight_group(clerk))


def _from(clerk: Clerk, find: Finder) -> Suggester:
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await clerk.suggest(interaction, find, typed)

    return suggest


def _add_play(tree: app_commands.CommandTree, clerk: Clerk) -> None:
    own = _from(clerk, completing.own_fighters)

    @tree.command(description="Make a move, answer a question or give a GM's command")
    @describe(line="Such as: attack Wight say I lunge!", fighter=_WHICH)
    @autocomplete(line=_from(clerk, completing.complete), fighter=own)
    async def do(interaction: Interaction, line: str, fighter: str | None = None) -> None:
        await clerk.answer(interaction, playing.do, line, fighter)

    @tree.command(description="Narrate")
    @describe(text="What happens", fighter=_WHICH)
    @autocomplete(fighter=own)
    async def say(interaction: Interaction, text: str, fighter: str | None = None) -> None:
        await clerk.answer(interaction, playing.say, text, fighter)

    @tree.command(description="The fight as you may see it, and your moves")
    @describe(fighter=_WHICH)
    @autocomplete(fighter=own)
    async def status(interaction: Interaction, fighter: str | None = None) -> None:
        await clerk.answer(interaction, playing.status, fighter)

    @tree.command(description="Ask the GM for a fighter")
    @describe(fighter="Whom you would play")
    @autocomplete(fighter=_from(clerk, hosting.claimable))
    async def claim(interaction: Interaction, fighter: str) -> None:
        await clerk.answer(interaction, hosting.claim, fighter)

    @tree.command(name="help", description="This game's moves, or one move's options")
    @describe(word="A move, dice or gm")
    async def help_on(interaction: Interaction, word: str = "") -> None:
        await clerk.answer(interaction, playing.help_on, word)

    async def analyse(interaction: Interaction, work: Callable[..., Replies]) -> None:
        async def weigh() -> Replies:
            now = await clerk.write(analysis.snapshot, caller_of(interaction))
            return await clerk.analyse(work, now)

        await clerk.attend(interaction, weigh)

    @tree.command(description="For the GM: who will win from here")
    async def odds(interaction: Interaction) -> None:
        await analyse(interaction, analysis.odds)

    @tree.command(description="For the GM: the best moves for whoever is due")
    async def advise(interaction: Interaction) -> None:
        await analyse(interaction, analysis.advice)


def _fight_group(clerk: Clerk) -> app_commands.Group:
    group = app_commands.Group(name="fight", description="For the GM: run a fight in this channel")
    campaigns = _from(clerk, hosting.campaigns)

    async def check_ready(interaction: Interaction) -> None:
        await clerk.write(Desk.check_may_run_fights, caller_of(interaction))
        _check_permissions(interaction)

    @group.command(description="Start a fight here")
    @describe(
        encounter="An example, or one from your library",
        file="Or an encounter file",
        campaign="Whose party faces it",
        tactics="Whether the bot plays the foes",
    )
    @autocomplete(encounter=_from(clerk, hosting.encounters), campaign=campaigns)
    async def start(
        interaction: Interaction,
        encounter: str | None = None,
        file: discord.Attachment | None = None,
        campaign: str | None = None,
        tactics: bool = False,
    ) -> None:
        async def begin() -> Replies:
            await check_ready(interaction)
            wanted = hosting.Wanted(
                encounter, await _read(file) if file else None, campaign, tactics
            )
            return await clerk.write(hosting.start, caller_of(interaction), wanted)

        await clerk.attend(interaction, begin)

    @group.command(description="Bring a saved fight here")
    @describe(fight="Its id")
    @autocomplete(fight=_from(clerk, hosting.fights))
    async def attach(interaction: Interaction, fight: str) -> None:
        async def bring() -> Replies:
            await check_ready(interaction)
            return await clerk.write(hosting.attach, caller_of(interaction), fight)

        await clerk.attend(interaction, bring)

    @group.command(description="Give a fighter to a player, or take it back")
    @describe(fighter="Any of them", player="Leave it out to take the fighter back")
    @autocomplete(fighter=_from(clerk, completing.own_fighters))
    async def seat(
        interaction: Interaction, fighter: str, player: discord.User | None = None
    ) -> None:
        await clerk.answer(interaction, hosting.seat, fighter, player.id if player else None)

    @group.command(description="Choose how much each post says")
    @describe(posts="One line for each action, or all of the arithmetic")
    async def style(interaction: Interaction, posts: Literal["brief", "full"]) -> None:
        await clerk.answer(interaction, hosting.set_style, posts == "brief")

    @group.command(description="See what carries over into a campaign, and keep it")
    @describe(
        campaign="If not the one that it was started from",
        confirm="Keep it",
        replace="Keep it, overwriting what has happened to the party meanwhile",
        new="Begin a campaign, though its name is like another's",
    )
    @autocomplete(campaign=campaigns)
    async def keep(
        interaction: Interaction,
        campaign: str | None = None,
        confirm: bool = False,
        replace: bool = False,
        new: bool = False,
    ) -> None:
        await clerk.answer(interaction, hosting.keep, campaign, confirm, replace, new)

    @group.command(description="The whole fight as one page, without secrets")
    async def page(interaction: Interaction) -> None:
        async def send() -> Replies:
            fight = (await clerk.write(Desk.gms_table, caller_of(interaction))).fight
            html = await clerk.write(lambda _: fight.transcript())
            file = discord.File(BytesIO(html.encode()), f"{fight.id}.html")
            await interaction.edit_original_response(attachments=[file])
            return []

        await clerk.attend(interaction, send)

    @group.command(description="Take the fight out of this channel. It stays saved")
    async def close(interaction: Interaction) -> None:
        await clerk.answer(interaction, hosting.close)

    return group


def _check_permissions(interaction: Interaction) -> None:
    is_a_thread = isinstance(interaction.channel, discord.Thread)
    needed = {
        "view_channel": "View Channel",
        "read_message_history": "Read Message History",
        "pin_messages": "Pin Messages",
    }
    needed |= (
        {"send_messages_in_threads": "Send Messages in Threads"}
        if is_a_thread
        else {"send_messages": "Send Messages"}
    )
    if missing := [
        name for key, name in needed.items() if not getattr(interaction.app_permissions, key)
    ]:
        raise BadInput(
            f"The bot lacks {listed(missing, 'and')} here. Give that to its role, under Edit "
            "Channel and then Permissions, and try again."
        )


async def _read(file: discord.Attachment) -> tuple[bytes, str]:
    if file.size > FILE_BYTES:
        raise BadInput(f"A file can be {FILE_BYTES // 1_000_000} MB at most.")
    try:
        return await file.read(), file.filename
    except discord.HTTPException:
        raise BadInput("Discord would not give the file. Attach it again.") from None
