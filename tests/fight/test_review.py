"""Reviews of fights that are small enough to work by hand, and of one in each system."""

import json
from dataclasses import replace
from statistics import fmean, stdev
from typing import Annotated, NamedTuple

import pytest
from pytest import approx

from mindfray import api
from mindfray.core import Choice, Option, Sum, step
from mindfray.systems import system_ids
from tests.odds.toy import IN_TURN, land, strike, suffer, system, toy


def played(encounter, *commands, **how):
    fight = api.Fight.start(encounter, **{"seed": 1, **how})
    for command in commands:
        fight.do(command)
    return fight


def quickly(fight, **how):
    review = api.review(fight, **{"expert": False, "effort": 0.05, **how})
    assert review.start + sum(each.swing for each in review.actions) == approx(review.end)
    return review


# a goes first, and falls to one jab in two. b needs 2 damage. a's jab is sure, and half its swings
# land. Swinging is best: V = 1/2 + 1/4 V = 2/3. Jabbing gives 1/2, and waiting V / 2 = 1/3.
def gamble(**everyone):
    return toy(IN_TURN, a={"jab": 6, "swing": 3, **everyone}, b={"life": 2, **everyone})


@pytest.fixture
def blundered():
    return played(gamble(), "a wait", "b jab a blow=6", "a swing b blow=1")


def test_each_swing_is_split_into_the_decision_and_the_dice(blundered):
    review = quickly(blundered)
    assert (review.method, review.side) == ("exact", "a")
    assert (review.start, review.end) == approx((2 / 3, 1))
    figures = [figure for each in review.actions for figure in (each.decision, each.luck)]
    assert figures == approx([0, 0, -1 / 3, 0, 0, 1 / 3, 0, 1 / 3])
    assert review.turning_points == [2, 3, 4]
    assert sorted(review.luckiest) == [3, 4]


def test_a_planted_blunder_is_found_with_the_better_move(blundered):
    (mistake,) = quickly(blundered).mistakes
    assert (mistake.fighter, mistake.command, mistake.cost) == ("a", "a swing b", approx(1 / 3))


def test_each_fighter_has_a_tally_from_their_own_side(blundered):
    a, b = quickly(blundered).fighters
    assert (a.decisions, a.luck, b.decisions, b.luck) == approx((-1 / 3, 1 / 3, 0, -1 / 3))
    assert (a.attacks, a.hits, a.damage, b.attacks, b.hits) == (1, 1, 2, 1, 0)
    blow = b.rolls[-1]
    assert (blow.purpose, blow.count, blow.total, blow.expected) == ("blow", 1, 6, approx(3.5))


def test_it_can_follow_the_other_side(blundered):
    review = quickly(blundered, side="B")
    assert (review.start, review.actions[1].decision, review.end) == approx((1 / 3, 1 / 3, 0))
    with pytest.raises(api.BadInput, match="side"):
        quickly(blundered, side="c")


def test_the_gms_hand_is_neither_luck_nor_a_mistake():
    """With b on 1 life, a's sure jab wins."""
    review = quickly(played(gamble(), "note Thunder", "set b life 1", "a jab b"))
    _, fiat, jab = review.actions
    assert (fiat.kind, fiat.fighter, fiat.luck) == ("gm", None, 0)
    assert (fiat.decision, fiat.gm, jab.swing) == approx((1 / 3, 1 / 3, 0))
    assert not review.mistakes
    assert [each.decisions for each in review.fighters] == approx([0, 0])


def test_what_was_undone_is_left_out_and_a_reroll_is_shown():
    review = quickly(played(gamble(), "a wait", "undo", "a swing b", "reroll"))
    assert [each.command for each in review.actions[1:]] == ["a swing b"]
    assert review.actions[1].override == "The GM rerolled this."
    assert review.actions[1].luck == 0 and abs(review.actions[1].gm) == approx(1 / 3)
    assert not review.mistakes


def test_under_best_play_luck_averages_nothing_and_nobody_blunders():
    encounter = api.load(gamble(tactic="optimal"), {"a.life": 2, "b.life": 4, "b.swing": 2})
    reviews = [quickly(played(encounter, seed=seed, auto=["all"])) for seed in range(60)]
    assert not any(each.mistakes for each in reviews)
    assert max(abs(step.decision) for each in reviews for step in each.actions) < 1e-9
    lucks = [sum(step.luck for step in each.actions) for each in reviews]
    assert stdev(lucks) > 0.3
    assert abs(fmean(lucks)) < 1.96 * stdev(lucks) / len(lucks) ** 0.5


def test_a_difference_inside_the_margin_is_no_mistake():
    """Three sides can't be solved. b's swing is as good as the jab, and waiting is not."""
    three = toy(IN_TURN, a={"swing": 3}, b={}, c={})
    assert not quickly(played(three, "a swing b blow=6")).mistakes
    review = quickly(played(three, "a wait"), effort=0.3)
    assert review.method == "simulated"
    assert review.mistakes[0].cost > 1.5 * review.mistakes[0].margin > 0


class Stance(NamedTuple):
    careless: Annotated[bool, Option("Take the blow")] = False


DUCK = Choice("duck", "Duck?", Stance(), lambda *_: [Stance(), Stance(careless=True)])


@step
def after_ducking(ask, damage, stance):
    return damage if stance.careless or ask.roll("evasion", Sum(1, 2)) == 1 else 0


def ducked(ask, attacker, target, move):
    damage = after_ducking(ask, strike(ask, attacker, move), DUCK(ask, target, move))
    return attacker, land(ask, suffer(ask, target, damage))


def test_a_defenders_choice_is_theirs():
    """Jabs are sure and deadly, but half are ducked. So b had 1/3, and throws it away."""
    ducking = replace(system(IN_TURN.clock, ducked), choices=[DUCK])
    review = quickly(played(toy(ducking, a={"jab": 6}, b={"jab": 6}), "a jab b", "careless"))
    (mistake,) = review.mistakes
    assert (mistake.fighter, mistake.cost) == ("b", approx(1 / 3))
    assert [each.decisions for each in review.fighters] == approx([0, -1 / 3])
    assert (review.actions[1].decision, review.actions[1].luck) == approx((1 / 3, 0))


def test_an_overridden_total_is_the_gms_and_spending_is_counted():
    fight = played(api.load("mindscape-duel"), seed=3)
    fight.do("Iset direct Doubt first 4 mdv=0 !")
    review = quickly(fight)
    step = next(each for each in review.actions if each.fighter == "Iset")
    assert "the GM makes it 0" in step.override
    assert step.luck == 0 and step.gm
    assert review.fighters[0].spent == {"Motes": 4}


@pytest.mark.parametrize("system", system_ids())
def test_a_whole_fight_in_each_system_is_retraced(system):
    fight = played(api.load(f"{system}-party"), auto=["all"])
    review = quickly(fight, effort=0.01)
    assert review.end == (fight.winner == "party")
    assert len(review.notes) == 1 and not review.mistakes
    assert sum(each.attacks for each in review.fighters) >= sum(e.hits for e in review.fighters) > 0


@pytest.mark.parametrize("system", system_ids())
def test_a_review_follows_latecomers_and_scenes_with_experts(system):
    duel = api.load(f"{system}-duel")
    foe = duel.sheets[1].name
    fight = played(duel)
    for command in ("go", f"join Shadow like {foe}", "go", "end", "scene", "go"):
        while fight.question:
            fight.do("go")
        fight.do(command)
    review = quickly(fight, expert=True, effort=0.01)
    assert [each.command for each in review.actions if each.kind == "gm"][-1] == "scene"
    assert "experts on all sides" in review.notes[0]


def test_a_shared_review_holds_no_secret():
    cast = [
        {"name": "Ara", "side": "party", "endurance": 60, "dexterity": 9},
        {"name": "Warden", "side": "foes", "endurance": 30},
    ]
    fight = played(
        api.load({"system": "guild", "fighter": cast}),
        "order Warden Ara",
        "set Warden endurance 27",
        "note secret SECRET",
        "auto all",
    )
    own, shared = quickly(fight), quickly(fight, shared=True)
    assert "set Warden endurance 27" in json.dumps(own.to_json())
    for text in (json.dumps(shared.to_json()), api.report(shared, shared.heading)):
        assert not any(each in text for each in ("SECRET", "endurance", "Warden's"))
    assert (shared.start, shared.end) == approx((own.start, own.end))
    ara, warden = shared.fighters
    assert (ara.damage, warden.spent, warden.rolls) == (None, {}, [])
    assert ara.spent and all(each.fighter == "Ara" for each in shared.mistakes)


def test_a_secret_is_neither_the_gms_nor_pointed_at_in_a_shared_review():
    """The GM takes a from 2/3 to a sure win, unseen."""
    fight = played(gamble(), "set b life 1", "a jab b")
    own, shared = quickly(fight), quickly(fight, shared=True)
    assert "did not see +33.3 points of your hand" in own.notes[-1]
    assert [each.luck for each in shared.actions] == approx([0, 1 / 3])
    assert not (shared.turning_points or shared.luckiest or any(e.gm for e in shared.actions))


def test_it_is_not_shared_while_its_chances_would_give_someone_away():
    fight = played(gamble(), "a jab b", "join bb like b hidden")
    with pytest.raises(api.BadInput, match="would give away bb"):
        quickly(fight, shared=True)
    fight.do("reveal bb name")
    assert [each.fighter for each in quickly(fight, shared=True).fighters] == ["a", "b", "bb"]


def test_there_must_be_something_to_review():
    with pytest.raises(api.IllegalMove, match="Nobody has acted"):
        quickly(played(gamble()))
    with pytest.raises(api.BadInput, match="Only a fight"):
        quickly("guild-duel")


def test_a_changed_sheet_is_weighed_with_powers_in_play():
    edge = {"name": "Edge", "use": "attack", "add": {"net_damage": 1}}
    duel = api.load("guild-duel", {"all.powers": [edge], "all.endurance": 60})
    fight = played(duel, "order Corin", "Corin pass", "set Corin damage 9")
    assert quickly(fight, effort=0.01).actions[-1].kind == "gm"
