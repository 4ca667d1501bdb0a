"""A GM, two players and a stranger play each system to its end, through the real client."""

import pytest

from mindfray.api import Fight, load
from tests.bot.kit import ANN, BEN, OWNER, until

SYSTEMS = ["mindscape", "dream", "supermen", "vers", "guild"]
SECRET = "the heron lies"


def claim(room, person, name):
    assert "The GM must approve" in person.slash("claim", fighter=name).text
    asking = until(lambda: [each for each in room.messages if "Approve" in each.buttons])[0]
    assert asking.pings == [OWNER]
    assert "Only this fight's GM" in person.press(asking, "Approve").text
    assert "no fighter here" in person.do("say Too soon.")
    room.gm.press(asking, "Approve")
    assert (asking.text, asking.buttons) == (f"<@{person.id}> plays {name}.", {})
    room.settle()


def take_a_turn(room, fight, players):
    """A player presses their first button in the channel, and the GM the first of their own."""
    for name, person in players.items():
        if fight.view(name).question or fight.moves(name):
            prompt = room.messages[-1]
            own = [label for label in prompt.buttons if label.startswith(f"{name}: ")]
            reply = person.press(prompt, (own or list(prompt.buttons))[0])
            assert "out of date" not in reply.text
            return person
    panel = room.gm.slash("status").replies[-1]
    room.gm.press(panel, next(iter(panel.buttons)))
    return room.gm


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_whole_fight(room, system):
    fight = Fight.start(load(f"{system}-party"), room.store, seed=1, auto="foes")
    room.gm.slash("fight attach", fight=fight.id)
    first, second, *_ = room.ann.complete("claim", fighter="")
    players = {first: room.ann, second: room.ben}
    for name, person in players.items():
        claim(room, person, name)
    assert SECRET in room.gm.do(f"note secret {SECRET}")
    room.ann.slash("say", text="I step into the dream.")

    movers = []
    while room.settle() or not fight.view().over:
        if len(movers) % 10 == 0:
            revision, prompt = fight.revision, room.messages[-1]
            refusals = room.stranger.do("go"), room.stranger.press(prompt, "My options").text
            assert all("no fighter here" in each for each in refusals)
            assert fight.revision == revision
        movers.append(take_a_turn(room, fight, players).id)
        assert len(movers) < 300

    assert {ANN, BEN} <= set(movers)
    assert room.text.count("I step into the dream.") == 1
    assert room.text.count(f"Victory for {fight.winner}") == 1
    assert until(lambda: f"Victory for {fight.winner}" in room.pinned.text)
    assert SECRET not in room.text
    assert {each for message in room.messages for each in message.pings} <= {OWNER, ANN, BEN}
    assert all(len(set(each.pings)) == len(each.pings) for each in room.messages)
    assert [each for each in room.messages if each.buttons] == [room.messages[-1]]
