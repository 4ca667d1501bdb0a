"""The bot in a process of its own, and people who use it through the stand-in."""

import os
import subprocess
import sys
import time
from pathlib import Path

from mindfray.api import Fight, Store
from tests.bot.standin import BOT, OWNER, SILENCE, TOKEN, Interaction, user

GUEST_GM, ANN, BEN, STRANGER = 2, 11, 12, 13
_COMMAND, _BUTTON, _COMPLETION, _FORM = 2, 3, 4, 5
_SUBCOMMAND, _USER, _ATTACHMENT = 1, 6, 11


def until(find, what="it"):
    deadline = time.monotonic() + 30
    while not (found := find()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.005)
    return found


class Bot:
    def __init__(self, discord, home):
        self.discord, self.home = discord, home
        self.store = Store(home)
        self._output = home / "output.txt"

    def launch(self, token=TOKEN):
        command = [
            sys.executable,
            "-m",
            "tests.bot.launch",
            self.discord.url,
            "--gm",
            f"{GUEST_GM}",
        ]
        variables = {"MINDFRAY_HOME": str(self.home), "MINDFRAY_DISCORD_TOKEN": token}
        with self._output.open("a") as output:
            self.process = subprocess.Popen(
                command,
                cwd=Path(__file__).parents[2],
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def start(self):
        sessions = self.discord.sessions
        self.launch()
        until(lambda: self.discord.sessions > sessions or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self._output.read_text()


class Room:
    """A channel, and whoever is in it."""

    def __init__(self, bot, **traits):
        self.bot, self.store = bot, bot.store
        self.channel = bot.discord.channel(**traits)
        ids = OWNER, GUEST_GM, ANN, BEN, STRANGER
        self.gm, self.guest_gm, self.ann, self.ben, self.stranger = (Person(self, id) for id in ids)

    def attach(self, encounter, **options):
        """A seeded fight, whose first two fighters are Ann's and Ben's if they are players'."""
        fight = Fight.start(encounter, self.store, **{"seed": 1, **options})
        self.gm.slash("fight attach", fight=fight.id)
        party = [each.name for each in fight.position.fighters if each.side == "party"]
        for name, id in zip(party, (ANN, BEN), strict=False):
            self.gm.slash("fight seat", fighter=name, player=id)
        self.settle()
        return fight

    @property
    def fight(self):
        return Fight(self.store, self.store.hosting_in(self.channel.id).fight)

    @property
    def messages(self):
        return self.channel.messages

    @property
    def text(self):
        """All but the pinned message."""
        return "\n".join(each.text for each in self.messages if not each.is_pinned)

    @property
    def pinned(self):
        (message,) = (each for each in self.messages if each.is_pinned)
        return message

    def settle(self):
        """Wait until the channel has all of the log, and the buttons for its present players."""
        until(self._is_up_to_date, "the channel to catch up")

    def _is_up_to_date(self):
        with self.store.transaction() as database:
            hosting = self.store.hosting_in(self.channel.id)
            told = self.store.cursor(hosting.fight, f"channel {self.channel.id}").next
            unsent = database.execute("SELECT 1 FROM outbox WHERE channel = ?", [self.channel.id])
            players = (seat.user for seat in self.store.seats(hosting.fight) if seat.approved)
            return (
                (told.entry, told.taken_back) == (self.store.find(hosting.fight).length, False)
                and not unsent.fetchall()
                and all(f"<@{player}>" in hosting.status for player in players)
            )


class Person:
    def __init__(self, room, id):
        self.room, self.id = room, id
        self._discord = room.bot.discord

    def do(self, line):
        return self.slash("do", line=line).text

    def slash(self, command, **options):
        interaction = self.send(_COMMAND, self.command(command, options))
        until(lambda: interaction.replies, f"a reply to /{command}")
        return interaction

    def complete(self, command, **option):
        interaction = self.send(_COMPLETION, self.command(command, option, focused=True))
        choices = until(lambda: interaction.response)["data"]["choices"]
        return [choice["value"] for choice in choices]

    def press(self, message, label, id=None):
        """`id` is for a button that the message has since lost."""

        def state():
            return message.text, [each.revision for each in self.room.store.fights()]

        before = state()
        data = {"custom_id": id or message.buttons[label], "component_type": 2}
        interaction = self.send(_BUTTON, data, message)
        if until(lambda: interaction.response)["type"] == SILENCE:
            has_moved = lambda: not message.is_private and state() != before  # noqa: E731
            until(lambda: interaction.replies or has_moved(), f"{label} to do something")
        return interaction

    def submit(self, opened, **values):
        fields = (
            {"type": 18, "component": {"type": 4, "custom_id": key, "value": value}}
            for key, value in values.items()
        )
        data = {"custom_id": opened.response["data"]["custom_id"], "components": list(fields)}
        interaction = self.send(_FORM, data, opened.source)
        until(lambda: interaction.replies)
        return interaction

    def command(self, path, options, focused=False):
        """Only what the bot has registered can be typed."""
        name, *subcommand = path.split()
        known = _named(name, self._discord.commands)
        known = _named(subcommand[0], known["options"]) if subcommand else known
        given, resolved = [], {}
        for key, value in options.items():
            option = _named(key, known["options"])
            assert option.get("autocomplete") or not focused
            if option["type"] == _USER:
                value = str(value)
                resolved["users"] = {value: user(value)}
            elif option["type"] == _ATTACHMENT:
                value, resolved["attachments"] = self._upload(*value)
            given.append({"name": key, "type": option["type"], "value": value, "focused": focused})
        if subcommand:
            given = [{"name": subcommand[0], "type": _SUBCOMMAND, "options": given}]
        return {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}

    def send(self, kind, data, source=None):
        discord, channel = self._discord, self.room.channel
        interaction = Interaction(next(discord.ids), channel, source)
        discord.interactions[interaction.id] = interaction
        payload = {
            "id": str(interaction.id),
            "token": str(interaction.id),
            "type": kind,
            "version": 1,
            "application_id": str(BOT),
            "attachment_size_limit": 10_000_000,
            "guild_id": str(channel.server),
            "channel": _channel(channel),
            "member": {"user": user(self.id), "roles": [], "flags": 0},
            "app_permissions": str(channel.permissions),
            "data": data,
        }
        more = {"message": source.payload()} if source else {}
        discord.dispatch("INTERACTION_CREATE", payload | more)
        return interaction

    def _upload(self, filename, content):
        id = str(next(self._discord.ids))
        self._discord.files[id] = content
        url = f"{self._discord.url}/files/{id}"
        file = {"id": id, "filename": filename, "size": len(content), "url": url, "proxy_url": url}
        return id, {id: file}


def _named(name, things):
    (thing,) = (each for each in things if each["name"] == name)
    return thing


def _channel(channel):
    plain = {"id": str(channel.id), "type": 0, "name": "dreams", "position": 0}
    if not channel.is_a_thread:
        return plain
    since = "2026-01-01T00:00:00+00:00"
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": since}
    counts = {"message_count": 0, "member_count": 0}
    return (
        plain | counts | {"type": 11, "parent_id": "7", "owner_id": "1", "thread_metadata": state}
    )
