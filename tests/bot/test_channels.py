"""Starting a fight in a channel, and what the channel is then told."""

from mindfray.api import Campaign, Fight, Library, Store, load
from mindfray.files import dump_encounter
from tests.bot.kit import ANN, BEN, OWNER, Room, until
from tests.kit import encounter_of

MIND = {"charisma": 3, "presence": 3, "willpower": 6, "essence": 2}


def on_one_tick(room, **options):
    sides = {"Ara": "party", "Bram": "party", "Warden": "foes"}
    cast = [{"name": name, "side": side, **MIND} for name, side in sides.items()]
    rolls = "Ara.join=4 Bram.join=4 Warden.join=3"
    return room.attach(encounter_of("mindscape", *cast), rolls=rolls, **options)


def test_a_fight_starts_from_an_example_the_library_or_a_file(bot):
    saved = Library(bot.store).save(load("vers-duel", {"title": "At the well"}))
    file = "mine.toml", dump_encounter(load("dream-duel", {"title": "Attached"})).encode()
    for given, title in (
        ({"encounter": "guild-party"}, "The wight in the barrow"),
        ({"encounter": saved.id}, "At the well"),
        ({"file": file}, "Attached"),
    ):
        room = Room(bot, is_a_thread="file" in given)
        assert f"{title} has begun" in room.gm.slash("fight start", **given).text
        room.settle()
        assert room.pinned.text.startswith(f"**{title}: ")
    assert "has a fight already" in room.gm.slash("fight start", encounter="guild-duel").text
    assert "bad.toml" in room.gm.slash("fight start", file=("bad.toml", b"system = ")).text


def test_a_campaigns_party_and_its_players_go_on_to_the_next_fight(room):
    campaign = Campaign.create(room.store, "Barrows", load("guild-party"))
    start = {"encounter": "guild-duel", "campaign": "Barrows"}
    room.gm.slash("fight start", **start)
    room.gm.slash("fight seat", fighter="Hale", player=ANN)
    room.gm.do("set Hale endurance 5")
    room.gm.do("end")
    assert "Endurance 18/18 → 5/18" in room.gm.slash("fight keep").text
    assert campaign["Hale"].endurance == 18
    room.gm.slash("fight keep", confirm=True)
    room.gm.slash("fight start", **start)
    room.settle()
    assert f"Hale (party): Endurance 5/18 · <@{ANN}>" in room.pinned.text.replace(", injured", "")


def test_moves_made_elsewhere_appear_once_and_the_status_is_edited_in_place(room):
    fight = on_one_tick(room)
    pinned = room.pinned
    terminal = Fight(Store(room.bot.home), fight.id)
    terminal.post("discord")  # It has a place of its own.
    terminal.do("Ara guard say I wait.")
    terminal.do("set Ara willpower 2")
    room.settle()
    assert room.text.count("Ara: guard") == room.text.count("I wait.") == 1
    until(lambda: "Willpower 2/6" in pinned.text)
    assert room.pinned is pinned

    terminal.do("undo"), terminal.do("undo")
    room.settle()
    assert room.text.count("has been taken back") == 1
    room.messages.remove(pinned)
    terminal.do("set Ara willpower 1")
    until(lambda: [m for m in room.messages if m.is_pinned and "Willpower 1/6" in m.text])


def test_whoever_is_due_is_mentioned_once(room):
    on_one_tick(room)
    for line in ("say One.", "say Two.", "guard"):
        room.ann.do(line)
        room.settle()
    pings = [ping for message in room.messages for ping in message.pings]
    assert pings.count(ANN) == pings.count(BEN) == 1


def test_a_stunt_waits_for_the_gm_and_the_other_player_does_not(room):
    fight = on_one_tick(room)
    form = room.ann.press(room.messages[-1], "Narrate…")
    room.ann.submit(form, story="I swing from the chandelier.", move="attack Warden stunt 2")
    room.settle()
    assert room.messages[-1].pings == [OWNER]
    pressed = room.ben.press(room.messages[-1], "Bram: Guard")
    until(lambda: "held" in pressed.text)
    panel = room.gm.slash("status").replies[-1]
    assert "I swing from the chandelier." in panel.text
    room.gm.press(panel, next(iter(panel.buttons)))
    room.settle()
    made = [each.command.split()[:2] for each in fight.entries() if each.kind == "action"]
    assert made[-2:] == [["Ara", "direct"], ["Bram", "guard"]]
    assert room.text.count("chandelier") == 1


def test_real_dice_are_typed_in(room):
    fight = on_one_tick(room, typed=["Ara"])
    assert "faces or the total" in room.ann.do("attack Warden")
    room.ann.do("1 2 3 4 5 7")
    room.settle()
    assert "[1 2 3 4 5 7] = 1 success (typed)||" in room.text
    assert fight.question is None


def test_completion_offers_whole_moves_and_names(room):
    on_one_tick(room)
    assert "guard" in room.ann.complete("do", line="gu")
    assert "attack Warden" in room.ann.complete("do", line="attack W")
    assert room.ann.complete("do", line="und") == []
    assert "undo" in room.gm.complete("do", line="und")
    assert "stunt" in room.ann.slash("help", word="attack").text


def test_a_crowd_with_long_names_keeps_within_the_limits(room):
    """The fixture fails the test on any breach."""
    names = [f"{number}. " + "_🜏" * 18 for number in range(24)]
    cast = [
        {"name": name, "side": "party" if seat < 6 else "foes", **MIND}
        for seat, name in enumerate(names)
    ]
    fight = room.attach(encounter_of("mindscape", *cast))
    for seat, name in enumerate(names[2:6]):
        room.gm.slash("fight seat", fighter=name, player=50 + seat)
    room.gm.slash("fight style", posts="full")
    room.ann.slash("say", text="*é* " * 900)
    for _ in range(6):
        fight.do("go")
    room.gm.slash("status")
    room.gm.slash("help", word="gm")
    assert 0 < len(room.gm.complete("do", line="")) <= 25
    assert room.gm.complete("do", line="x" * 200 + " ") == []
    room.settle()
    assert room.text.count("é") == 900


def test_closing_keeps_the_fight_and_its_page(room):
    fight = on_one_tick(room)
    room.ann.slash("say", text="Farewell.")
    room.gm.do("note secret the heron")
    page = room.gm.slash("fight page").replies[0].file.decode()
    assert "Farewell." in page
    assert "heron" not in page
    room.gm.slash("fight close")
    until(lambda: not any(each.is_pinned or each.buttons for each in room.messages))
    assert "no fight in this channel" in room.ann.do("guard")
    room.gm.slash("fight attach", fight=fight.id)
    room.settle()
    assert "Ara: guard" in room.ann.do("guard")
    assert room.text.count("Farewell.") == 1


def test_a_name_that_is_nearly_a_campaigns_does_not_begin_another(room):
    Campaign.create(room.store, "Dreams", load("mindscape-party"))
    on_one_tick(room)
    assert "Did you mean 'Dreams'?" in room.gm.slash("fight keep", campaign="Dream").text
    assert "a new campaign" in room.gm.slash("fight keep", campaign="Dream", new=True).text


def test_narration_that_is_refused_is_given_back(room):
    on_one_tick(room)
    form = room.ann.press(room.messages[-1], "Narrate…")
    reply = room.ann.submit(form, story="A long paragraph.", move="gaurd").text
    assert reply.startswith("A long paragraph.\n")
    assert "Did you mean 'guard'?" in reply
    assert "in the log" in room.ann.submit(form, story="With no move.").text
    room.gm.do("reveal Warden hidden")
    assert "is not told" in room.gm.slash("say", text="Hush.", fighter="Warden").text


def test_an_allys_request_leaves_a_button_good_and_the_gm_can_press_it(room):
    fight = on_one_tick(room)
    prompt = room.messages[-1]
    guard = prompt.buttons["Bram: Guard"]
    room.ann.do("attack Warden stunt 2")
    room.settle()
    assert "The GM answers under My options." in room.messages[-1].text
    assert "Stunt 2" in room.gm.slash("status").replies[-1].buttons
    room.gm.press(prompt, "", guard)
    until(lambda: fight.view().held == ["Bram"])
    assert "You have put in: Bram guard" in room.ben.slash("status").text


def test_a_post_says_what_is_left_and_loses_its_prompt_to_the_next(room):
    fight = on_one_tick(room)
    fight.do("set Ara willpower 2")
    room.settle()
    post = room.messages[-1]
    assert post.text.startswith("> Ara: Willpower 2/6\nOrder: ")
    fight.do("say Next.")
    room.settle()
    assert post.text == "> Ara: Willpower 2/6"


def test_do_looks_at_the_log_and_a_sheet_and_takes_a_players_other_fighter(room):
    on_one_tick(room)
    room.gm.slash("fight seat", fighter="Bram", player=ANN)
    assert "Bram: “Hello.”" in room.ann.do("Bram say Hello.")
    assert "Bram: “Hello.”" in room.ann.do("log")
    assert "charisma 3" in room.ann.do("sheet")
    assert "only your own" in room.ann.do("sheet Warden")
    assert "/odds" in room.gm.do("odds")


def test_an_old_prompt_with_no_news_goes_unless_it_mentions_someone(room):
    on_one_tick(room)
    room.ann.do("attack Warden stunt 2")
    room.settle()
    room.ben.do("guard")
    room.settle()
    room.gm.do("go")
    room.settle()
    assert "Held" not in room.text
    assert f"-# Waiting for the GM to rule on Ara's stunt. <@{OWNER}>" in room.text
