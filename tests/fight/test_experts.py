"""Experts in a live fight."""

import shutil
from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np
import pytest

from mindfray import api
from mindfray.core import Aim, Choice, Option, Rounds, Sum, Verb, When, step
from mindfray.core.errors import MindfrayError
from mindfray.fight.experts.coach import Coach
from mindfray.fight.experts.learner import Learner
from mindfray.odds.expert import cache, lessons
from mindfray.odds.expert.one_fight import OneFight
from mindfray.odds.expert.player import Expert
from mindfray.referee.action import Action
from mindfray.referee.position import Position
from tests.contract.kit import in_every_system, small
from tests.odds import toy

NOT_LEARNT = "has not learnt this fight yet, so this move is smart's."
AT_A_LOSS = "is at a loss here, so this move is smart's."


class Stance(NamedTuple):
    ducks: Annotated[bool, Option("Half of the blows that would land then miss")] = False


STANCE = Choice("stance", "Duck?", Stance(), lambda *_: [Stance(), Stance(ducks=True)])
RALLY = toy.Blow("rally")


@step
def ducked(ask, stance, damage):
    return 0 if stance.ducks and ask.roll("duck", Sum(1, 2)) == 1 else damage


def attack(ask, attacker, target, move):
    stance = STANCE(ask, target, 0)
    damage = ducked(ask, stance, toy.strike(ask, attacker, move))
    return attacker, toy.land(ask, toy.suffer(ask, target, damage))


@step
def rally(ask, fighter, move):
    return fighter.plus(life=2)


_PLAIN = toy.system(Rounds(initiative=toy.initiative, tiebreak=toy.initiative), attack)
BRAWL = replace(
    _PLAIN,
    verbs=[*_PLAIN.verbs, Verb("rally", "", RALLY, rally, Aim.SELF, When.OPENING)],
    choices=[STANCE],
    rolls=["blow", "duck", "initiative"],
)
"""Rallying, ducking and swinging cost nothing and gain much, and the usual tactic does none."""


def brawl():
    """Bo can't hurt anyone, so it is Bea who must be stopped."""
    return toy.toy(
        BRAWL,
        Bo={"life": 4, "jab": 0, "quick": 1},
        Bea={"life": 4, "jab": 6, "quick": 3},
        Al={"life": 1, "jab": 5, "swing": 5, "quick": 2, "tactic": "expert"},
    )


@pytest.fixture(scope="module")
def brawl_lesson():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MINDFRAY_EXPERT_WORK", "0.2")
        return lessons.learn(brawl())


@pytest.fixture
def learn_the_brawl(brawl_lesson, monkeypatch):
    """As `api.learn` would, but the practice is done once for all the tests."""
    monkeypatch.setattr("mindfray.odds.expert.practice.practise", lambda *_, **__: brawl_lesson)
    return lambda: api.learn(brawl())


@pytest.fixture
def forget(home):
    def forget():
        shutil.rmtree(home / "cache", ignore_errors=True)
        cache._in_memory.clear()

    return forget


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.001")


def told(fight, player=None):
    return [line.text for entry in fight.view(player, entries=10_000).log for line in entry]


def commands(fight, who):
    typed = (entry["command"].strip() for entry in fight.export()["log"])
    return [command for command in typed if command.startswith(f"{who} ")]


def test_an_expert_opens_defends_and_picks_its_target_and_its_move(learn_the_brawl):
    learn_the_brawl()
    fight = api.Fight.start(brawl(), auto=["Al"])
    assert fight["Al"].life == 1 + 2
    fight.do("Bea jab Al duck=1")
    assert fight["Al"].life == 1 + 2
    assert commands(fight, "Al") == ["Al rally", "Al swing Bea"]
    assert not any("smart's" in line for line in told(fight))


def test_one_who_learns_after_the_fight_has_begun_can_still_be_told_to_open(learn_the_brawl):
    fight = api.Fight.start(brawl(), auto=["Al"])
    assert fight.command_to_open() == ""
    learn_the_brawl()
    fight.do(fight.command_to_open())
    assert (commands(fight, "Al"), fight.command_to_open()) == (["Al rally"], "")


def test_a_slip_in_the_tactics_name_is_guessed():
    with pytest.raises(api.CommandError, match="Did you mean 'expert'"):
        api.Fight.start(brawl()).do("auto Bo expret")


def test_a_fight_that_is_over_needs_no_lesson_and_has_no_advice():
    fight = api.Fight.start(brawl())
    fight.do("leave Bo Bea")
    assert api.odds(fight).method == "exact"
    with pytest.raises(api.IllegalMove, match="This fight is over"):
        api.advise(fight)
    with pytest.raises(api.NotFound, match="Did you mean 'Bea'"):
        api.advise(fight, "Bae")


def test_it_opens_once_in_each_scene_and_only_on_auto(learn_the_brawl):
    learn_the_brawl()
    fight = api.Fight.start(brawl())
    assert commands(fight, "Al") == []
    for line in ("auto Al", "note Time passes.", "manual Al", "auto Al"):
        fight.do(line)
    assert commands(fight, "Al") == ["Al rally"]
    fight.do("scene")
    assert commands(fight, "Al") == ["Al rally", "Al rally"]


def test_until_it_has_learnt_it_plays_as_smart_and_only_the_gm_is_told(learn_the_brawl):
    fight = api.Fight.start(brawl(), auto=["Al"])
    assert fight.playbook() == {"Al": None}
    fight.do("Bea wait")
    assert fight.question.fighter == "Bo"
    fight.do("ducks")
    assert commands(fight, "Al") == ["Al jab Bo"]
    assert told(fight).count(f"Al {NOT_LEARNT}") == 1
    seen = [*told(fight, "Al"), *told(fight, "Bo"), *fight.post()]
    assert not any("smart" in line for line in seen)

    playbook = learn_the_brawl()
    assert fight.playbook() == playbook
    fight.do("Bo wait")
    fight.do("Bea wait")
    assert commands(fight, "Al")[-1] == "Al swing Bea"


def test_go_is_the_experts_move(learn_the_brawl):
    learn_the_brawl()
    fight = api.Fight.start(brawl())
    fight.do("Bea wait")
    fight.do("go")
    assert commands(fight, "Al") == ["Al swing Bea"]


@pytest.mark.parametrize("is_learnt_at_first", [True, False])
def test_a_defence_stands_whatever_is_learnt_or_lost_while_the_action_waits(
    learn_the_brawl, forget, is_learnt_at_first
):
    if is_learnt_at_first:
        learn_the_brawl()
    fight = api.Fight.start(brawl(), auto=["Al"])
    fight.do("set Al life 1")
    fight.do("Bea jab Al blow=?")
    forget() if is_learnt_at_first else learn_the_brawl()

    export = fight.export()
    export["encounter"]["system"] = BRAWL
    elsewhere = api.Fight.restore(export)
    elsewhere.do("6")
    rolls = [line for line in told(elsewhere) if "duck roll" in line]
    assert len(rolls) == is_learnt_at_first


def test_after_an_edit_the_earlier_lesson_serves_but_not_with_a_newcomer(learn_the_brawl):
    learn_the_brawl()
    fight = api.Fight.start(brawl())
    for line in ("set Bo quick 0", "Bea wait", "go", "cancel"):
        fight.do(line)
        if line == "go":
            assert commands(fight, "Al") == ["Al swing Bea"]
    fight.do("join Bix like Bo")
    assert fight.playbook() == {"Al": None}
    assert f"Al {NOT_LEARNT}" in str(fight.do("go"))


def crash(*_):
    raise IndexError


def out_of_turn(*_):
    return Action(0, (toy.JAB,), (2,))


@pytest.mark.parametrize("fault", [crash, out_of_turn])
def test_smart_stands_in_for_a_lesson_that_goes_wrong(learn_the_brawl, monkeypatch, fault):
    learn_the_brawl()
    monkeypatch.setattr(OneFight, "action", fault)
    monkeypatch.setattr(OneFight, "opening", fault)
    monkeypatch.setattr(OneFight, "answer", crash)
    fight = api.Fight.start(brawl(), auto=["Al"])
    assert f"Al {AT_A_LOSS}" in str(fight.do("Bo jab Al !")) + str(fight.do("Bea wait"))
    assert commands(fight, "Al") == ["Al jab Bo"]


@in_every_system
def test_whatever_it_picks_is_legal_and_the_fight_needs_no_cache(system, monkeypatch, forget):
    duel = small(system, tactic="expert").to_data()
    twins = [each | {"name": f"Twin{seat}"} for seat, each in enumerate(duel["fighter"])]
    encounter = api.load(duel | {"fighter": [*duel["fighter"], *twins]})
    api.learn(encounter)
    luck, matters = np.random.default_rng(0), set()

    def at_random(self, fights, decisions):
        matters.add(decisions.matter)
        return decisions.menus.options[
            decisions.menus.starts + luck.integers(decisions.menus.sizes)
        ]

    monkeypatch.setattr(Expert, "pick", at_random)
    fight = api.Fight.start(encounter, seed=1)
    fight.do("effect Twin0 Dazed for 2")
    for sheet in encounter.sheets:
        fight.do(f"learn {sheet.name} Absent use=defend negates=true uses=1")
    fight.do("auto all")
    assert fight.position.decided
    assert {"<target>", "<moves>", "ward"} <= matters
    assert not any("smart's" in line or "can't go on" in line for line in told(fight))

    export = fight.export()
    forget()
    elsewhere = api.Fight.restore(export)
    elsewhere.do("undo")
    elsewhere.do("redo")
    assert elsewhere.playbook()["Twin0"] is None
    assert elsewhere.export()["log"] == export["log"]


DUEL = "guild-duel", {"foes.tactic": "expert", "foes.endurance": 7}


def test_the_learner_mends_a_damaged_lesson_and_learns_nothing_twice(home, forget, monkeypatch):
    fight = api.Fight.start(api.load(*DUEL), api.Store())
    api.learn(*DUEL)
    (file,) = (home / "cache" / "expert").iterdir()
    file.write_bytes(file.read_bytes()[:200])
    cache._in_memory.clear()
    assert fight.playbook() == {"Nettle": None}

    learner = Learner()
    coach = Coach(lambda: learner)
    coach.follow(fight.encounter, fight.position)
    task = coach.task
    fight.do("go")
    coach.follow(fight.encounter, fight.position)
    assert coach.task is task
    task.result(timeout=120)
    assert fight.playbook()["Nettle"]
    assert learner.submit(fight.encounter, fight.position).done()

    fight.do("set Nettle speed 1")
    coach.follow(fight.encounter, fight.position)
    assert coach.is_learning
    learner.close()
    assert coach.task.cancelled()


def test_a_failure_to_learn_is_named(monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "lots")
    encounter = api.load(*DUEL)
    with pytest.raises(MindfrayError, match="MINDFRAY_EXPERT_WORK must be a number"):
        Learner().submit(encounter, Position.before(encounter)).result(timeout=120)
    assert api.Fight.start(encounter, auto=["all"]).position.decided
