"""What is shown, and what the GM can do, while an action waits for an answer."""

import pytest

from mindfray import api


@pytest.fixture
def hurt():
    """The first of two blows has taken Momo from 8 health to 4."""
    fight = api.Fight.start(api.load("dream-duel"), seed=1)
    fight.do("dice typed")
    fight.do("Proctor attack x2 defend none attack=3 damage=4")
    assert fight.question.purpose == "attack"
    return fight


def card(fight, name):
    return next(card for card in fight.view().fighters if card.name == name)


def test_cards_show_the_action_so_far_even_after_reopening(hurt, home):
    reopened = api.Fight.restore(hurt.export(), api.Store())
    for fight in (hurt, reopened):
        assert fight["Momo"].health == card(fight, "Momo").tracks[0].left == 4


@pytest.mark.parametrize(
    ("values", "shown"), [(["5"], 5), (["4"], 4), (["+1"], 5), (["8", "3"], 3), (["-1", "-1"], 2)]
)
def test_a_corrected_card_keeps_its_number_and_takes_only_later_harm(hurt, values, shown):
    for value in values:
        hurt.do(f"set Momo health {value}")
    assert hurt["Momo"].health == shown
    hurt.do("3")
    assert hurt["Momo"].health == shown
    hurt.do("1")
    assert (hurt["Momo"].health, hurt.question) == (shown - 1, None)


def test_a_correction_is_logged_after_the_harm_and_can_be_undone(hurt):
    hurt.do("set Momo health 5")
    log = "\n".join(line.text for entry in hurt.view().log for line in entry)
    assert log.index("health 8 - 4 = 4") < log.index("to 5 (it was 4)")
    hurt.do("undo")
    assert (hurt["Momo"].health, hurt.question.purpose) == (4, "attack")


def test_a_correction_to_nothing_drops_the_fighter(hurt):
    hurt.do("set Momo health 0")
    assert hurt["Momo"].out and "Momo" not in hurt.view().order
    assert (hurt.question, hurt.winner) == (None, "foes")


@pytest.mark.parametrize(("dropped", "other"), [("Nettle", "Corin"), ("Corin", "Nettle")])
def test_a_blow_goes_no_further_once_either_fighter_is_set_out(dropped, other):
    fight = api.Fight.start(api.load("guild-duel"), seed=1)
    endurance = fight[other].endurance
    for line in ("dice all typed", "Corin attack x2", "block"):
        fight.do(line)
    said = str(fight.do(f"set {dropped} endurance 0"))
    assert fight.question is None and said.count(f"{dropped} is out.") == 1
    assert (fight[dropped].endurance, fight[other].endurance) == (0, endurance - 1)
    fight.do("undo")
    assert fight.question.purpose == "accuracy"
    fight.do("redo")
    assert fight[dropped].out


def test_a_later_blow_is_wasted_on_someone_who_was_set_out_meanwhile():
    fight = api.Fight.start(api.load("guild-duel"), seed=1)
    fight.do("join Burr like Nettle")
    fight.do("dice all typed")
    fight.do("Corin attack Nettle defend block + attack Burr + attack Nettle")
    while fight.question.fighter != "Burr":
        fight.do("roll")
    fight.do("set Nettle endurance 0")
    while fight.question:
        assert fight.question.key != "Corin/accuracy/3"
        fight.do(fight.question.options[0])
    assert fight["Nettle"].out and fight["Nettle"].endurance == 0


def test_harm_done_as_time_passes_is_shown_and_can_be_corrected():
    fight = api.Fight.start(api.load("supermen-duel"), seed=2, typed="all")
    while not fight["Lumen"].vp_lost:
        fight.do("go")
    assert (fight.question.prompt, fight["Lumen"].vp_lost) == ("Cuckoo's combat roll: 2d10", 8)
    assert fight.view().clock == "Segment 3"
    fight.do("set Lumen vp_lost 5")
    fight.do("roll")
    assert (fight.question, fight["Lumen"].vp_lost) == (None, 5)


def test_a_knockout_shows_while_its_injury_roll_waits_and_can_be_overruled():
    fight = api.Fight.start(
        api.load("supermen-duel", {"Lumen.mental_vp": 0, "Lumen.mind_dp": 1}), seed=2, typed="all"
    )
    while not (fight.question and fight.question.purpose == "injury"):
        fight.do("go")
    assert card(fight, "Lumen").out == "unconscious" and not fight.view().over
    fight.do("set Lumen dp 1")
    fight.do("set Lumen out no")
    fight.do("2 2")
    assert (fight["Lumen"].dp, fight["Lumen"].out, fight.winner) == (1, "", None)
    assert "Lumen" in fight.view().order


def test_a_condition_that_is_shed_leaves_the_card_before_the_next_roll():
    fight = api.Fight.start(api.load("vers-duel"), seed=1)
    name = fight.view().order[0]
    for line in (f"{name} suffer distracted", f"{name} suffer grazed", "dice typed"):
        fight.do(line)
    fight.do("recover focus_recovery=3")
    assert fight.question.purpose == "health_recovery" and not any(fight[name].focus)


def test_figures_taken_during_a_pause_say_that_they_are_from_before_it():
    fight = api.Fight.start(api.load("dream-duel"), seed=1)
    assert not api.odds(fight, simulate=5).to_json()["before_action"]
    fight.do("dice typed")
    fight.do("go")
    odds = api.odds(fight, simulate=5)
    assert "from before" in odds.how()
    for figures in (odds, api.advise(fight, seconds=0.01), *api.preview(fight)):
        assert figures.before_action and "from before" in figures.notes[0]
