"""What an expert learns, in games small enough to solve by hand."""

from dataclasses import replace
from typing import Annotated, NamedTuple

import pytest
from pytest import approx

from mindfray import api
from mindfray.core import Aim, Choice, Option, Sum, Tactic, Verb, When, step
from mindfray.odds.expert import practice
from mindfray.odds.expert.judge import rewards
from tests.contract.kit import in_every_system, powers_of_every_kind, small
from tests.odds.toy import IN_TURN, JAB, TOGETHER, Blow, at_once, land, strike, suffer, toy
from tests.systems import dream_kit


@pytest.fixture
def enough_work(monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.1")


def expert(**traits):
    return {"tactic": "expert", **traits}


class Stance(NamedTuple):
    parry: bool = False


STANCE = Choice("stance", "Parry?", Stance(), lambda ask, fighter, harm: [Stance(), Stance(True)])


@step
def parried(ask, damage, stance):
    """A parry stops two blows in three."""
    return 0 if stance.parry and ask.roll("parry", Sum(1, 3)) > 1 else damage


def parriable(ask, attacker, target, move):
    damage = strike(ask, attacker, move)
    damage = parried(ask, damage, STANCE(ask, target, damage))
    return attacker, land(ask, suffer(ask, target, damage))


PARRYING = replace(
    IN_TURN,
    verbs=[Verb("jab", "", JAB, parriable, Aim.FOE)],
    menu=lambda ask, fighter, glimpse: [(JAB,)],
    choices=[STANCE],
)
AMBUSH = Verb("ambush", "", Blow("ambush"), at_once, Aim.FOE, When.OPENING)
"""It is a swing."""
MISJUDGING = replace(IN_TURN, threat=lambda ask, fighter: 7 - fighter.sheet.jab)
"""`smart` goes for the foe who matters least."""
TWO_FOES = {"b1": {"jab": 1}, "b2": {"jab": 5}}


@pytest.mark.usefixtures("enough_work")
class TestWhatItLearns:
    def test_its_move(self):
        """One swing wins, at 5 in 6. b then has an even chance: (5/6) / (1 - 1/12)."""
        found = api.odds(toy(IN_TURN, a=expert(jab=1, swing=5), b={"life": 2}), exact=True)
        assert found.win["a"] == approx(10 / 11)
        assert found.playbook["a"][0] == "100% of first actions: Swing."

    def test_on_a_clock_of_ticks(self):
        """Blows land together, so a must hit as b misses: (5/12) / (1 - 1/12)."""
        found = api.odds(toy(TOGETHER, a=expert(jab=1, swing=5), b={"life": 2}), exact=True)
        assert found.win["a"] == approx(5 / 11)

    def test_its_target(self):
        """a drops one foe each turn, so must only live through the other's one jab."""
        assert api.odds(toy(MISJUDGING, a={"jab": 6}, **TWO_FOES)).win["a"] == approx(1 / 6)
        found = api.odds(toy(MISJUDGING, a=expert(jab=6), **TWO_FOES), exact=True)
        assert found.win["a"] == approx(5 / 6)
        assert found.playbook["a"][0] == "Goes for b2 (100%)."

    def test_not_a_target_that_its_sheet_names(self):
        bound = toy(IN_TURN, a=expert(jab=6, targeting="b1"), **TWO_FOES)
        assert api.odds(bound, exact=True).win["a"] == approx(1 / 6)

    def test_its_defence(self):
        """b never misses and goes first. Parrying, a wins (2/3 * 1/2) / (1 - 1/3)."""
        found = api.odds(toy(PARRYING, b={"jab": 6}, a=expert()), exact=True)
        assert found.win["a"] == approx(1 / 2)
        assert found.playbook["a"][-1].startswith("Stance, at 100% of its chances: ")

    @pytest.mark.parametrize(("needs_a_grant", "chance"), [(False, 4 / 6), (True, 0)])
    def test_an_opening_unless_the_gm_must_grant_it(self, needs_a_grant, chance):
        """b never misses and goes first, so the ambush is a's only blow."""
        system = replace(IN_TURN, verbs=[*IN_TURN.verbs, replace(AMBUSH, gm=needs_a_grant)])
        found = api.odds(toy(system, b={"jab": 6}, a=expert(swing=4)), exact=True)
        assert found.win["a"] == approx(chance)

    def test_against_another_expert(self):
        """Both swing: (5/6) / (1 - 1/6 * 2/6)."""
        both = toy(IN_TURN, a=expert(life=2, jab=1, swing=5), b=expert(life=2, jab=1, swing=4))
        assert api.odds(both, exact=True).win["a"] == approx(15 / 17)

    def test_to_do_its_worst_where_it_cannot_win(self):
        """a has two turns to live, and b has life to spare. A swing deals most."""
        found = api.odds(toy(IN_TURN, a=expert(life=2, jab=1, swing=6), b={"life": 6, "jab": 6}))
        assert found.playbook["a"] == [
            f"100% of {when} actions: Swing." for when in ("first", "later")
        ]

    def test_different_moves_in_different_positions(self):
        """It needs one swing and one jab, which never misses.

        A swing lands in time at (4/6) / (1 - 2/6 * 1/2), which is 4/5, and b has an even chance
        between the two blows. Always swinging gives 8/25, and always jabbing 1/4.
        """
        duel = toy(IN_TURN, a=expert(jab=6, swing=4), b={"life": 3})
        assert api.odds(duel, exact=True).win["a"] == approx(2 / 5)


def test_it_leaves_the_virtue_that_soaks_to_the_gm(enough_work):
    """The Hag's Temperance of 4 would soak twice what her Conviction does."""
    found = api.odds(dream_kit.tables(hag=expert()), simulate=100)
    assert found.playbook["Hag"]
    assert not any("Soak" in sentence for sentence in found.playbook["Hag"])


def test_it_does_not_hide_from_a_foe_who_has_hidden(monkeypatch):
    """Neither could then attack, and nobody wins a stalemate."""
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.2")
    assert api.odds("guild-duel", {"all.tactic": "expert"}, simulate=1_000).stalemate < 0.02


class Boast(NamedTuple):
    life: Annotated[int, Option("How much is left", most=500)] = 0


@step
def grievous(ask):
    return ask.roll("wound", Sum(1, 300))


def test_it_learns_while_moves_that_leave_it_no_choice_keep_turning_up(enough_work):
    """Only the ambush is a choice, and each boast is a new move."""

    def boast(ask, fighter, glimpse):
        return (Boast(fighter.life),)

    def wound(ask, attacker, target, move):
        return attacker, land(ask, suffer(ask, target, grievous(ask)))

    system = replace(
        IN_TURN,
        verbs=[Verb("boast", "", Boast(), wound, Aim.FOE), AMBUSH],
        menu=lambda *outlook: [boast(*outlook)],
        tactics={"plain": Tactic(boast)},
    )
    duel = toy(system, a=expert(life=500), b={"life": 500})
    assert api.odds(duel, simulate=100).playbook["a"]


def test_one_that_learns_to_do_worse_plays_as_smart(monkeypatch, enough_work):
    """It is taught that losing pays. As smart it jabs, and wins (1/2) / (1 - 1/4)."""
    monkeypatch.setattr(practice, "rewards", lambda *fights: 1 - rewards(*fights))
    found = api.odds(toy(IN_TURN, a=expert(), b={}), exact=True)
    assert found.win["a"] == approx(2 / 3)
    assert found.playbook["a"] == ["It found nothing better than smart, and plays as that."]


@pytest.mark.parametrize("system", ["mindscape", "dream", "vers", "guild"])
def test_its_simulated_odds_are_its_exact_odds(system):
    """Even a small duel of supermen is too slow to solve here."""
    experts = api.load(small(system), {"all.tactic": "expert"})
    exact, simulated = api.odds(experts, exact=True), api.odds(experts, simulate=4_000)
    assert simulated.win == approx(exact.win, abs=2 * simulated.margin)
    assert exact.playbook.keys() == {sheet.name for sheet in experts.sheets}


@in_every_system
def test_it_plays_legally_with_powers_of_every_kind(system):
    """The batch loop refuses an illegal move, and practice strays over the whole menu."""
    changes = {"all.powers": powers_of_every_kind(system), "all.tactic": "expert"}
    found = api.odds(small(system), changes, simulate=100)
    assert all(found.playbook.values())


def test_it_meets_a_python_tactic_and_says_what_it_learnt_against(enough_work):
    duel = toy(IN_TURN, a=expert(jab=0, swing=6), b={"life": 2})
    found = api.odds(duel, tactics={"b": lambda view: "jab a"}, simulate=20)
    assert found.win["a"] == 1
    assert any("can't practise against a Python tactic" in note for note in found.notes)
