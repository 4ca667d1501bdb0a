"""Restarts, lost connections, rates and refusals: nothing is lost, or done twice."""

import time
from contextlib import closing

import pytest

from mindfray.api import load
from mindfray.store.channels import Seat
from tests.bot.kit import ANN, BEN, Bot, Room, until
from tests.bot.standin import EVERYTHING, HISTORY, PIN, SEND, TOKEN


@pytest.fixture
def fight(room):
    return room.attach(load("mindscape-duel"), rolls="join=4 join=0", auto=["foes"])


def actions_of_players(fight):
    return sum(each.kind == "action" and bool(each.player) for each in fight.entries())


def test_after_a_kill_buttons_work_once_and_what_was_missed_is_told(bot, room, fight):
    prompt = room.messages[-1]
    label, id = next(iter(prompt.buttons.items()))
    bot.kill()
    fight.do("say While it was down.")
    bot.start()
    room.settle()
    assert room.text.count("While it was down.") == 1

    assert room.ann.press(prompt, label, id).text == ""
    assert "out of date" in room.ann.press(prompt, label, id).text
    assert actions_of_players(fight) == 1
    assert TOKEN not in bot.output
    with bot.store.transaction() as database:
        assert TOKEN not in "".join(database.iterdump())


def test_a_message_that_arrived_unheard_is_not_sent_again_after_a_long_stop(bot, room, fight):
    bot.discord.mishaps += ["unheard", *["429"] * 100]
    room.channel.permissions &= ~HISTORY  # So that it can't find out before it is killed.
    fight.do("say Only once.")
    until(lambda: "Only once." in room.text)
    bot.kill()
    bot.discord.mishaps.clear()
    room.channel.permissions = EVERYTHING
    for message in room.messages:
        message.nonce = None  # Discord remembers one for a few minutes.
    bot.start()
    room.settle()
    assert room.text.count("Only once.") == 1


def test_a_command_that_the_gateway_repeats_is_done_once(bot, room, fight):
    discord = bot.discord
    room.ann.do("guard")
    discord.drop_the_connection(forgetting=1)
    room.ann.slash("say", text="Across the gap.")
    assert discord.resumptions
    room.settle()
    assert actions_of_players(fight) == room.text.count("Across the gap.") == 1


@pytest.mark.parametrize("mishap", ["429", "global 429", "lost", "unheard"])
def test_news_arrives_once_and_in_order_through_a_mishap(bot, room, fight, mishap):
    bot.discord.mishaps.append(mishap)
    fight.do("say First.")
    until(lambda: not bot.discord.mishaps)
    fight.do("say Second.")
    room.settle()
    assert [word for word in room.text.split() if word in ("First.", "Second.")] == [
        "First.",
        "Second.",
    ]


def test_it_keeps_to_the_rate_that_the_headers_give(room, fight):
    room.channel.rate, before = (2, 0.3), len(room.messages)
    for _ in range(3):
        fight.do(f"say {'word ' * 700}")
    room.settle()
    assert len(room.messages) - before >= 6
    assert room.text.count("word") == 2_100


def test_it_acknowledges_while_the_store_is_busy(room, fight):
    with room.store.transaction(write=True):
        sent = room.ann.send(2, room.ann.command("do", {"line": "guard"}))
        until(lambda: sent.response)
        assert "guard" in room.ann.complete("do", line="gu")
        time.sleep(0.1)
        assert sent.replies == []
    assert until(lambda: sent.replies)
    assert actions_of_players(fight) == 1


def test_a_missing_permission_is_named_and_nothing_is_lost(bot, room, fight):
    barred = Room(bot, permissions=EVERYTHING & ~PIN & ~SEND)
    refusal = barred.gm.slash("fight start", encounter="guild-duel").text
    assert "lacks Pin Messages and Send Messages" in refusal

    room.channel.permissions &= ~SEND
    fight.do("say Delayed.")
    until(lambda: f"Channel {room.channel.id}: The bot can't post" in bot.output)
    asked = room.gm.slash("status")
    until(lambda: "Give its role" in asked.text)
    room.channel.permissions = EVERYTHING
    room.settle()
    assert room.text.count("Delayed.") == 1


def test_an_archived_thread_gets_its_status_with_its_next_news(bot):
    room = Room(bot, is_a_thread=True)
    fight = room.attach(load("guild-duel"))
    until(lambda: f"<@{ANN}>" in room.pinned.text)
    room.channel.is_archived = True
    bot.store.seat(fight.id, Seat(fight.position.fighters[-1].name, BEN, approved=True))
    until(lambda: 50083 in bot.discord.refusals)
    assert f"<@{BEN}>" not in room.pinned.text
    fight.do("say A week later.")
    until(lambda: f"<@{BEN}>" in room.pinned.text)
    assert "refused" not in bot.output


def test_a_deleted_channel_frees_its_fight(bot, room, fight):
    del bot.discord.channels[room.channel.id]
    fight.do("say Into the void.")
    until(lambda: bot.store.hosting(fight.id).channel is None)
    other = Room(bot)
    other.gm.slash("fight attach", fight=fight.id)
    other.settle()
    assert "Into the void." in other.text


@pytest.mark.parametrize(
    ("token", "advice"),
    [("a.wrong.one", "Reset Token"), ("", "MINDFRAY_DISCORD_TOKEN"), ("Bot a.b", "not a bot's")],
)
def test_a_bad_token_is_explained_and_not_repeated(bot, tmp_path, token, advice):
    other = Bot(bot.discord, tmp_path)
    with closing(other.store):
        other.launch(token)
        assert other.process.wait(30) != 0
    assert advice in " ".join(other.output.split())
    assert "Traceback" not in other.output
    assert not token or token not in other.output
