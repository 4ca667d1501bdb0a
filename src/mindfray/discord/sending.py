"""Our messages as discord.py takes them."""

from typing import Any

import discord

from mindfray.store.channels import Message


def arguments(message: Message) -> dict[str, Any]:
    """For a send or an edit. Nobody is notified but its `pings`, whatever its text holds."""
    users = [discord.Object(user) for user in message.pings]
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    return {"content": message.text, "view": _view(message), "allowed_mentions": mentions}


def _view(message: Message) -> discord.ui.View:
    """It is stopped, so that discord.py forgets it. `Bot.on_interaction` gets the presses."""
    view = discord.ui.View(timeout=None)
    for button in message.buttons:
        style = discord.ButtonStyle.primary if button.is_main else discord.ButtonStyle.secondary
        view.add_item(
            discord.ui.Button(style=style, label=button.label, custom_id=button.id, row=button.row)
        )
    view.stop()
    return view
