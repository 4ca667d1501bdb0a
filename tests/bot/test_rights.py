"""Rights come from the user's id, and secrets stay in the GM's own replies."""

import pytest

from mindfray.api import Campaign, Fight, Library, load
from mindfray.store.channels import Letter
from tests.bot.kit import ANN, BEN, GUEST_GM, OWNER, STRANGER, Room, until
from tests.kit import encounter_of

MIND = {"charisma": 3, "presence": 3, "willpower": 6, "essence": 2}
GMS_OWN = [
    ("odds", {}),
    ("advise", {}),
    ("fight seat", {"fighter": "Ara", "player": STRANGER}),
    ("fight style", {"posts": "full"}),
    ("fight keep", {"campaign": "Mine", "confirm": True}),
    ("fight page", {}),
    ("fight close", {}),
    ("fight start", {"encounter": "guild-duel"}),
    ("fight attach", {"fight": "last"}),
]
PLAYERS_TOO = [("do", {"line": "guard"}), ("say", {"text": "Boo"}), ("status", {}), ("help", {})]


@pytest.fixture
def fight(room):
    """Ann's Ara and Ben's Bram are both due."""
    sides = {"Ara": "party", "Bram": "party", "Warden": "foes", "Lurker": "foes"}
    cast = [{"name": name, "side": side, **MIND} for name, side in sides.items()]
    return room.attach(
        encounter_of("mindscape", *cast), rolls="Ara.join=4 Bram.join=4 Warden.join=0 Lurker.join=0"
    )


def state(room):
    store = room.store
    hosting = store.hosting_in(room.channel.id)
    return store.items(), store.seats(hosting.fight), hosting.brief


def test_the_lists_hold_every_command(bot):
    (group,) = (each for each in bot.discord.commands if each["name"] == "fight")
    registered = {each["name"] for each in bot.discord.commands} - {"fight", "claim"}
    registered |= {f"fight {each['name']}" for each in group["options"]}
    assert registered == {name for name, _ in GMS_OWN + PLAYERS_TOO}


def test_a_stranger_can_do_nothing_and_a_player_nothing_of_the_gms(room, fight):
    before = state(room)
    attempts = [(room.stranger, GMS_OWN + PLAYERS_TOO), (room.ann, GMS_OWN)]
    for person, commands in [*attempts, (room.guest_gm, GMS_OWN[:7] + PLAYERS_TOO)]:
        for command, options in commands:
            (reply,) = person.slash(command, **options).replies
            assert reply.is_private
            assert reply.text.startswith(("Only this", "You have no fighter")), command
    prompt = room.messages[-1]
    for label in prompt.buttons:
        assert "no fighter here" in room.stranger.press(prompt, label).text
    assert "Only the GM" in room.ann.do("undo")
    assert room.stranger.complete("do", line="") == []
    assert room.ann.complete("fight attach", fight="") == []
    assert state(room) == before


def test_a_button_is_only_for_its_own_fighters_player(room, fight):
    prompt, revision = room.messages[-1], fight.revision
    aras = next(label for label in prompt.buttons if label.startswith("Ara: "))
    gms_panel = room.gm.slash("status").replies[-1]
    assert "another fighter" in room.ben.press(prompt, aras).text
    assert "another fighter" in room.ben.press(gms_panel, "Let the tactic act").text
    assert "You play Bram" in room.ben.slash("do", line="guard", fighter="Ara").text
    assert fight.revision == revision


def test_secrets_odds_and_the_gms_questions_are_only_in_private_replies(room, fight):
    room.gm.do("reveal Lurker hidden")
    room.gm.do("set Warden public_name the veiled one")
    room.settle()
    told_before = len(room.messages)
    room.gm.do("note secret the door is false")
    odds = room.gm.slash("odds")
    assert "%" in odds.text
    room.ann.do("attack veiled stunt 2 say I vault the stair.")
    room.settle()

    panel = room.gm.slash("status")
    assert all(each.is_private for each in (*odds.replies, *panel.replies))
    assert "I vault the stair." in panel.text
    assert "Lurker" in panel.text
    assert room.messages[-1].pings == [OWNER]
    assert not set(panel.replies[-1].buttons) & set(room.messages[-1].buttons)
    until(lambda: "Lurker" not in room.pinned.text)
    seen = [room.pinned, *room.messages[told_before:], *room.ben.slash("status").replies]
    public = " ".join(f"{each.text} {list(each.buttons)}" for each in seen)
    public += str(room.ben.complete("do", line="attack "))
    assert "the veiled one" in public
    assert [each for each in ("Lurker", "Warden", "door", "%") if each in public] == []


def test_only_the_players_side_can_be_claimed_and_the_gm_may_refuse(room, fight):
    room.gm.slash("fight seat", fighter="Bram")
    assert room.stranger.complete("claim", fighter="") == ["Bram"]
    for taken in ("Warden", "Ara"):
        assert "can't be claimed" in room.stranger.slash("claim", fighter=taken).text
    room.stranger.slash("claim", fighter="Bram")
    assert "no fighter here" in room.stranger.do("guard")
    assert "asked already" in room.stranger.slash("claim", fighter="Bram").text
    (asking,) = until(lambda: [each for each in room.messages if "Refuse" in each.buttons])
    approve = asking.buttons["Approve"]
    room.gm.press(asking, "Refuse")
    assert "out of date" in room.gm.press(asking, "Approve", approve).text
    for person in (room.stranger, room.ben):
        assert "no fighter here" in person.do("guard")


def test_another_server_reaches_neither_a_fight_nor_the_library(bot, room, fight):
    Library(bot.store).save(load("guild-duel", {"title": "My private ford"}))
    Campaign.create(bot.store, "Private saga", load("guild-party"))
    elsewhere = Room(bot, server=200)
    guest, prompt = elsewhere.guest_gm, room.messages[-1]
    assert "no fight in this channel" in elsewhere.ann.press(prompt, "My options").text
    room.gm.slash("fight close")

    assert "You have run no fight" in guest.slash("fight attach", fight=fight.id).text
    assert "no such example" in guest.slash("fight start", encounter="My private ford").text
    with_the_party = guest.slash("fight start", encounter="guild-duel", campaign="Private saga")
    assert "owner alone" in with_the_party.text
    assert guest.complete("fight start", encounter="private") == []
    assert guest.complete("fight start", campaign="") == []
    assert guest.complete("fight attach", fight="") == []
    assert len(room.gm.complete("fight start", encounter="private")) == 1

    assert "has begun" in guest.slash("fight start", encounter="guild-duel").text
    theirs = elsewhere.fight.id
    guest.slash("fight close")
    assert "You have run no fight" in room.guest_gm.slash("fight attach", fight=theirs).text
    assert guest.complete("fight attach", fight="") == [theirs]
    assert f"--gm {ANN}" in elsewhere.ann.slash("fight start", encounter="guild-duel").text


def test_neither_a_name_nor_an_attached_file_reads_the_bots_computer(room, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("name,dexterity,intelligence,damage,defence,endurance\nPrivy,4,4,4,4,10\n")
    text = f'system = "guild"\n[[fighter]]\nside = "party"\nsheet = "{sheet.as_posix()}"\n'
    (tmp_path / "fight.toml").write_text(text + text.partition("\n")[2].replace("party", "foes"))
    before = room.store.items()
    for person in (room.gm, room.guest_gm):
        person.slash("fight start", encounter=str(tmp_path / "fight.toml"))
        reply = person.slash("fight start", file=("f.toml", (tmp_path / "fight.toml").read_bytes()))
        assert "Privy" not in reply.text
    assert room.store.items() == before


def test_what_people_type_pings_nobody(room, fight):
    before = len(room.messages)
    room.ann.slash("say", text=f"@everyone @here <@{BEN}> <@&5> <@{GUEST_GM}>")
    Fight(room.store, fight.id).do("rename Warden to @everyone")
    room.settle()
    assert "everyone" in room.messages[-1].text
    assert [ping for each in room.messages[before:] for ping in each.pings] == []


def test_not_even_text_that_escaped_the_escaping_pings(room, fight):
    text = f"@everyone <@{BEN}> <@&5>"
    room.store.enqueue(room.channel.id, Letter(fight=fight.id, text=text))
    (message,) = until(lambda: [each for each in room.messages if each.text == text])
    assert message.pings == []


def test_a_channels_fight_is_only_for_its_own_server(room, fight):
    room.channel.server += 1
    assert "no fight in this channel" in room.ann.do("guard")
