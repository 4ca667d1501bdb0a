"""The log, the buttons and the prompts speak the game's words."""

from typing import Annotated, Literal, NamedTuple

import pytest

from mindfray import api
from mindfray.core import Aim, Option, Verb
from mindfray.core.moves import slots
from mindfray.fight.views.story import latest_action
from mindfray.referee.wording import say_move, say_option
from mindfray.systems import find_system, system_ids
from mindfray.text import ordinal
from tests.kit import scripted


def duel(system, start, *, first=None, second=None, **traits):
    ann = {"name": "Ann", "side": "party", **traits, **(first or {})}
    bob = {"name": "Bob", "side": "foes", **traits, **(second or {})}
    return scripted(system, ann, bob, start=start)


def minds(kind="solar"):
    traits = {"kind": kind, "essence": 3, "willpower": 6, "charisma": 4, "presence": 5}
    return duel("mindscape", "Ann.join=2 Bob.join=1", wits=3, **traits)


def supermen(start):
    abilities = ("learning", "newoen", "constitution", "agility", "strength", "charisma")
    return duel("supermen", start, mass=70, **dict.fromkeys(abilities, 12))


@pytest.mark.parametrize(("kind", "motes"), [("solar", 5), ("dragon_blooded", 3)])
def test_an_excellency_is_named_with_its_price_to_its_own_side_only(kind, motes):
    fight = minds(kind)
    fight.do("direct first 5 attack=0")
    heading = f"Ann: direct attack on Bob (First Excellency: +5 dice, {motes} motes)"
    assert fight.said.startswith(heading) and heading in fight.post()[0]
    assert "Excellency" not in fight.view("Bob").model_dump_json()


def test_a_question_has_a_label_for_each_thing_to_type():
    fight = minds()
    fight.do("direct defend ?")
    question = fight.view("Bob").question
    labels = dict(zip(question.options, question.labels, strict=True))
    assert labels["none"] == "Nothing"
    assert labels["willpower"] == "Spend 1 Willpower: +1 MDV"
    fight.do("second 2")
    assert "Bob: defence (Second Excellency: +2 MDV, 4 motes)" in fight.said


def test_previews_and_advice_are_labelled():
    fight = duel("dream", "Ann.initiative=12 Bob.initiative=7", willpower=5, charisma=4, melee=3)
    labels = {each.command: each.label for each in api.preview(fight)}
    assert labels["Ann attack Bob keep 1"] == "Attack → Bob (1 action kept to dodge or parry)"
    assert labels["Ann dodge"] == "Full dodge"
    assert {each.command: each.label for each in api.advise(fight, seconds=0.1).moves} == labels


def test_a_flurry_is_called_one():
    labels = {each.command: each.label for each in api.preview(minds())}
    assert labels["Ann direct Bob x2"].startswith("Direct attack \N{MULTIPLICATION SIGN}2 → Bob")
    assert labels["Ann direct Bob x2"].endswith("(A flurry of 2)")


def test_a_lone_die_is_said_once_and_by_what_it_is_for():
    fight = duel("guild", "Ann.speed=9 Bob.speed=5")
    fight.do("attack defend nothing accuracy=5 d10=[6]")
    assert "Bob: no defence" in fight.said
    assert "Ann's roll against accuracy, d10 [6] (typed)\n" in fight.said


class Pose(NamedTuple):
    tone: Annotated[Literal["grave", "tongue_in_cheek"], Option("Its tone", bare=True)] = "grave"
    word_play: Annotated[int, Option("A bonus")] = 0
    rhymed: Annotated[bool, Option("It rhymes")] = False


def test_a_system_that_declares_no_words_is_still_readable():
    verb = Verb("pose", "Pose a riddle", Pose(), None, Aim.FOE)
    said = say_move(verb, Pose("tongue_in_cheek", 2, rhymed=True), None, "Bob")
    assert str(said) == "Pose Bob, tongue in cheek (Word play: 2; Rhymed)"


@pytest.mark.parametrize("system", system_ids())
def test_every_option_can_be_said(system):
    sheet = api.load(f"{system}-duel").sheets[0]
    rules = find_system(system)
    for blank in (*(verb.move for verb in rules.verbs), *(each.blank for each in rules.choices)):
        for name, slot in slots(blank).items():
            values = {"flag": [True], "number": [2], "text": ["Thing"], "word": slot.words}
            for value in set(values[slot.kind]) - {getattr(blank, name)}:
                said = say_option(slot, blank._replace(**{name: value}), sheet)
                assert said and not set(said) & set("_{}")


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 13, 21))) == "1st 2nd 3rd 4th 11th 13th 21st"


def test_a_roll_with_ones_explains_itself():
    said = supermen("Ann.combat=1,1,3,8 Bob.combat=4,5").said
    assert "[1 1 3 8] = -9 (typed). Each 1 is rolled again and subtracted: 1 + 1 - 3 - 8" in said
    assert "[4 5] = 9 (typed)\n" in said + "\n"


def test_the_recap_keeps_every_hit_of_a_segment_before_the_move_that_follows():
    fight = api.Fight.start(api.load("supermen-party"), seed=2, auto="foes")
    checked = 0
    while checked < 3:
        fight.do("go")
        log = fight.view(entries=50).log
        lines = [line for entry in log for line in entry]
        tick = max(place for place, line in enumerate(lines) if line.kind == "clock")
        hits = [line for line in lines[tick:] if "'s attack hits" in line.text]
        recap = latest_action(log, lands_later=True, unfinished=False)
        assert all(hit in recap for hit in hits)
        assert not any(line.kind in ("roll", "total") for line in recap)
        checked += bool(hits)


def test_the_recap_keeps_a_whole_flurry_and_only_the_arithmetic_under_way():
    fight = minds()
    fight.do("direct x2 attack=0")
    recap = latest_action(fight.view().log, lands_later=False, unfinished=True)
    assert [line.kind for line in recap] == ["move", "note", "move", "total", "total"]
