"""Posts: their brief style, their endings, where they split, and what each destination is told."""

import pytest

from mindfray.api import BadInput, Fight, load
from mindfray.fight.views.markup import MARKUP
from mindfray.systems import system_ids


@pytest.fixture
def missed(fight):
    """Pool 6 against MDV 4."""
    fight.post("discord")
    fight.do("attack Wisp say I lunge.", player="Ara")
    fight.do("1 2 3 4 5 7", player="Ara")
    return fight


def test_a_brief_post_has_the_story_one_line_the_order_and_who_is_awaited(missed):
    (post,) = missed.post("discord", brief=True)
    story, action, *_, order, awaited = post.splitlines()
    assert story == "Ara: “I lunge.”"
    assert action == (
        "> Ara: direct attack on Wisp. It misses. "
        "||Ara's attack 6 dice [1 2 3 4 5 7] = 1 success (typed)||"
    )
    assert order == "Order: Old Warden (now); Wisp (tick 2); Bram (tick 3); Ara (tick 4)."
    assert awaited == "**Old Warden to act.**"


def test_dice_are_in_a_spoiler_only_where_the_format_has_one(missed):
    assert "= 1 success (typed)[/spoiler]" in missed.post("bbcode", brief=True)[0]
    assert "6 dice" not in missed.post("text", brief=True)[0]
    assert "6 dice" in missed.post("text")[0]


def test_a_post_says_what_is_awaited(fight):
    fight.do("Ara attack Wisp")
    last = fight.post()[0].splitlines()[-1]
    assert last.startswith("Waiting for Ara")
    assert "attack" in last


@pytest.mark.parametrize("system", ["mindscape", "dream", "supermen", "vers", "guild"])
@pytest.mark.parametrize("brief", [False, True])
def test_messages_split_only_between_actions(system, brief):
    fight = Fight.start(load(f"{system}-party"), seed=1, auto="all")
    messages = fight.post("discord", brief=brief)
    assert all(len(each) <= 2_000 for each in messages)
    assert brief or len(messages) > 1
    for message in messages[1:]:
        assert brief or not message.startswith("> ")
        assert message.count("||") % 2 == 0


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1. Guard", r"1\. Guard"),
        ("- Guard", r"\- Guard"),
        (":skull:", r"\:skull:"),
        ("# *a* ||b||", r"\# \*a\* \|\|b\|\|"),
        ("4.5 miles", "4.5 miles"),
        ("at 10:30", "at 10:30"),
        ("see https://example.org/a_b~c#d_e.", "see https://example.org/a_b~c#d_e."),
        ("[map](https://example.org)", r"[map\](https://example.org)"),
    ],
)
def test_text_stays_text_in_discord_and_links_survive(text, written):
    assert MARKUP["discord"].escape(text) == written


def test_each_destination_has_its_own_place(fight):
    fight.do("say One.")
    assert "One." in fight.post("discord")[0]
    fight.do("say Two.")
    assert "One." not in fight.post("discord")[0]
    for other in ({"style": "bbcode"}, {"to": "forum"}, {"style": "discord", "player": "Ara"}):
        assert "One." in fight.post(**other)[0]
    with pytest.raises(BadInput, match="A destination is a name"):
        fight.post(to="")


def test_a_place_moves_only_when_its_post_is_delivered(fight):
    fight.do("say One.")
    draft = fight.draft_post()
    fight.do("say Two.")
    assert "One." in fight.draft_post().messages[0]
    fight.deliver(draft)
    (post,) = fight.post()
    assert ("One." in post, "Two." in post) == (False, True)


def test_a_draft_that_was_undone_hides_nothing_that_took_its_place(fight):
    fight.do("say Wrong.")
    draft = fight.draft_post()
    fight.do("undo")
    fight.do("say Right.")
    fight.deliver(draft)
    fight.do("say More.")
    assert "Right." in fight.post()[0]


def test_what_was_posted_and_then_undone_is_owned_up_to(missed):
    missed.post()
    missed.do("undo")
    assert "has been taken back" in missed.post()[0]


def test_a_post_for_one_player_has_what_they_may_see(fight):
    assert "Wisp (foes): standing" in fight.post(player="Ara")[0]
    assert "Wisp (foes): Willpower 6/6" in fight.post(player="Wisp")[0]
    assert "Ara (party): standing" in fight.post(player="Wisp")[0]


def test_a_page_has_the_whole_fight_and_no_secret_or_script(missed):
    missed.do("note secret the heron")
    missed.do("say <script>x</script> at https://example.org/map", player="Bram")
    page = missed.transcript()
    assert "<summary><b>Tick 0. </b>Ara: direct attack on Wisp. It misses.</summary>" in page
    assert 'href="https://example.org/map"' in page
    assert "<script" not in page
    assert "heron" not in page
    assert "heron" in missed.transcript(secrets=True)


@pytest.mark.parametrize("system", system_ids())
def test_a_page_goes_back_to_the_first_word_of_a_long_fight(system):
    fight = Fight.start(load(f"{system}-party"), seed=1)
    fight.do("say In the beginning.")
    while not fight.view().over:
        fight.do("go")
    assert "In the beginning." in fight.transcript()


def test_those_on_one_segment_are_listed_as_they_will_act():
    fight = Fight.start(load("supermen-party"), seed=1)
    first = fight.view()
    together = [card.name for card in first.fighters if card.when in ("now", first.clock.lower())]
    acted = []
    while (view := fight.view()).clock == first.clock:
        acted.append(view.order[0])
        fight.do("go")
    assert acted != together  # Which is the file's order.
    assert acted == first.order[: len(together)]
