"""What counts as a change, for each viewer and for posts."""

import pytest

from mindfray import api

SECRETS = ["note secret Wisp is bluffing.", "set Wisp willpower 3", "ask Wisp on"]


@pytest.mark.parametrize("waiting", [False, True])
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_no_players_view_and_refuses_no_players_line(fight, secret, waiting):
    if waiting:
        fight.do("Ara Old")
    views = fight.view("Ara", entries=1), fight.view(public=True, entries=1)
    fight.do(secret)
    assert (fight.view("Ara", entries=1), fight.view(public=True, entries=1)) == views
    fight.do("0" if waiting else "guard", player="Ara", revision=views[0].revision)


@pytest.mark.parametrize("player", [None, "Ara"])
def test_a_note_is_a_change_but_the_prompt_stands(fight, player):
    seen = fight.view(player).revision
    fight.do("note Thunder.")
    with pytest.raises(api.StaleCommand):
        fight.do("guard", player=player, revision=seen)
    fight.do("guard", player=player, since=seen)


@pytest.mark.parametrize("player", [None, "Ara"])
@pytest.mark.parametrize("meanwhile", ["guard", "Ara Wisp", "set Ara willpower 1", "leave Wisp"])
def test_a_line_typed_for_a_prompt_that_has_passed_is_refused(fight, player, meanwhile):
    seen = fight.view(player).revision
    fight.do(meanwhile)
    with pytest.raises(api.StaleCommand):
        fight.do("guard", player=player, since=seen)


def test_an_answer_does_not_serve_the_next_question_though_it_reads_the_same(fight):
    fight.do("Ara Wisp x2 pool=5")
    view = fight.view("Ara")
    fight.do("0", player="Ara", since=view.revision)
    assert fight.view("Ara").question == view.question
    with pytest.raises(api.StaleCommand):
        fight.do("0", player="Ara", since=view.revision)


def test_undo_is_not_turned_on_a_note_that_came_since(fight):
    fight.do("guard")
    seen = fight.revision
    fight.do("note Thunder.")
    with pytest.raises(api.StaleCommand):
        fight.do("undo", since=seen)


def test_a_post_is_news_until_it_is_delivered(fight):
    fight.post()
    fight.do("note One.")
    fight.draft_post()
    fight.do("note Two.")
    post = fight.draft_post()
    assert post.messages[0].startswith("One.\nTwo.\n")
    fight.do("note Three.")
    fight.deliver(post)
    assert fight.post()[0].startswith("Three.\n")


def test_delivering_an_outdated_post_loses_nothing(fight):
    fight.do("note One.")
    post = fight.draft_post()
    fight.do("undo")
    fight.do("note Two.")
    fight.deliver(post)
    fight.do("note Three.")
    assert "Two." in fight.post()[0]


@pytest.mark.parametrize("check", ["since", "revision"])
def test_a_hidden_arrivals_typed_roll_leaves_a_players_form_open(fight, check):
    def seen():
        return fight.view("Ara"), fight.view(public=True), fight.moves("Ara")

    before = seen()
    fight.do("join Lurker like Wisp hidden")
    assert fight.question.fighter == "Lurker" and seen() == before
    fight.do("0")
    fight.do("guard", player="Ara", **{check: before[0].revision})


def test_an_open_arrivals_roll_is_seen_to_be_waited_for(fight):
    fight.do("join Echo like Wisp")
    assert fight.view("Ara").status == "Waiting for the GM."


@pytest.mark.parametrize("meanwhile", [[], ["note Thunder."], ["set Bram willpower 3"]])
def test_an_action_that_was_posted_as_it_waited_is_continued(fight, meanwhile):
    fight.do("Ara Wisp attack=8")
    assert "Ara's attack roll" in fight.post()[0]
    for line in (*meanwhile, "4"):
        fight.do(line)
    (post,) = fight.post()
    assert "Ara: direct attack on Wisp (continued)" in post and "Wisp's Willpower" in post
    assert "Ara's attack roll" not in post and fight.post() == [post]
    for whole in (fight.post(entries=5), api.Fight.restore(fight.export()).post()):
        assert "Ara's attack roll" in whole[0] and "continued" not in whole[0]


def test_what_an_action_did_after_it_was_posted_is_still_news(fight):
    fight.do("Ara Wisp")
    fight.post()
    fight.do("8")
    fight.do("4")
    assert "Ara's attack roll" in fight.post()[0]
