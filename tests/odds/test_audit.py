"""Audits of games that are small enough to work by hand."""

import pytest
from pytest import approx

from mindfray import api
from mindfray.odds.lab.audit.findings import beyond_doubt
from mindfray.odds.lab.audit.result import Worth
from mindfray.systems import system_ids
from tests.contract.kit import small
from tests.odds.toy import IN_TURN, TOGETHER, toy


def quickly(encounter, effort=0.3, **how):
    return api.audit(encounter, **{"expert": False, "effort": effort, **how})


def near(worth, gain):
    return worth.gain == approx(gain, abs=1.7 * worth.margin) and worth.margin < 0.03


def trait(audit, fighter, name):
    return next(each for each in audit.traits if (each.fighter, each.trait) == (fighter, name))


# One hit wins, each jab lands half the time, and a goes first.
# With chances p and q, the first wins p / (1 - (1 - p)(1 - q)), which is 2/3.
@pytest.fixture(scope="module")
def race():
    return quickly(toy(IN_TURN, a={"quick": 5}, b={"swing": 2}))


def test_a_point_is_worth_what_it_adds_to_its_own_side(race):
    assert race.win == approx(2 / 3, abs=1.7 * race.margin)
    assert near(trait(race, "a", "jab"), 4 / 5 - 2 / 3)  # p = 2/3.
    assert near(trait(race, "b", "jab"), 2 / 5 - 1 / 3)  # q = 2/3.
    assert near(trait(race, "a", "life"), 8 / 9 - 2 / 3)  # b must win twice over, from second.


def test_useless_traits_are_named_and_one_that_nothing_reads_is_not_simulated(race):
    swing, quick = trait(race, "b", "swing"), trait(race, "a", "quick")
    assert (swing.effect, swing.gain, swing.margin) == ("unread", 0, 0)
    assert (quick.effect, quick.gain) == ("none", 0)
    assert race.findings[0].startswith("Quick, Swing and Die do nothing here")


def test_going_first(race):
    assert near(race.first, 2 / 3 - 1 / 3)
    assert any(each.startswith("Going first is worth 3") for each in race.findings)


def test_going_first_is_no_finding_where_blows_land_together():
    audit = quickly(toy(TOGETHER, a={}, b={}), 0.05)
    assert audit.first.effect == "none"
    assert not any("first" in each for each in audit.findings)


def test_the_pace(race):
    """Each action ends it half the time, and each fighter rolls for initiative."""
    assert (race.pace.actions, race.pace.rolls) == approx((2, 4), rel=0.15)
    assert race.pace.idle_attacks == approx(1 / 2, abs=1.7 * race.pace.idle_margin)
    assert (race.pace.stalemate, race.pace.drags) == (0, False)


def test_a_planted_dominant_move_is_found(monkeypatch):
    """A swing hits more often than a jab, and twice as hard. The tactic only jabs."""
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.1")
    each = {"life": 4, "jab": 2, "swing": 5}
    audit = api.audit(toy(IN_TURN, a=each, b=each), effort=0.1)
    assert audit.dominant == "swing"
    assert any(each.startswith("'swing' dominates") for each in audit.findings)
    assert {each.verb for each in audit.moves if each.fighter == "a"} == {"jab", "swing", "wait"}
    assert sum(each.share for each in audit.moves) == approx(2)


def test_an_endless_fight_is_the_first_finding_and_odds_warn_of_it():
    endless = toy(IN_TURN, a={"jab": 0}, b={"jab": 0})
    audit = quickly(endless, 0.02)
    assert audit.pace.stalemate == 1
    assert audit.findings[0].startswith("It may never end: 100% of fights")
    assert api.odds(endless).warning == "This may never end: 100% of fights are stalemates."


def test_a_slog():
    """Only a can hit, one time in six, and needs ten hits: 60 rounds."""
    slog = toy(IN_TURN, a={"jab": 1}, b={"jab": 0, "life": 10})
    assert quickly(slog, 0.02).findings[0].startswith("It drags")
    assert api.odds(slog).warning == "This is a slog: it takes 60 rounds on average."
    assert not api.odds(toy(IN_TURN, a={}, b={})).warning


@pytest.mark.parametrize("method", [{}, {"simulate": 2000}, {"tactics": {"a": lambda _: "jab b"}}])
def test_odds_tell_what_is_left(method):
    """a always hits and needs three, so b has two jabs, each of which lands half the time."""
    a, b = api.odds(
        toy(IN_TURN, a={"jab": 6, "life": 5}, b={"life": 3}), spread=True, **method
    ).fighters
    assert (a.left["Life"].mean, a.left["Life"].most) == (approx(4, abs=0.25), 5)
    assert not b.left


def test_the_more_that_was_tried_the_more_a_finding_must_show():
    def worth(gain):
        return Worth(gain=gain, margin=0.04, effect="clear", fights=500)

    assert beyond_doubt([worth(0.06)]) == [worth(0.06)]  # 2.9 standard errors, past 2.58.
    assert beyond_doubt([worth(0.06), *[worth(0.041)] * 99]) == []  # Short of 3.89.


def test_powers_rulings_figures_and_house_rules_agree_with_exact_odds():
    edge = {"name": "Edge", "add": {"net_damage": 2}}
    duel = api.load(small("guild"), {"Rook.powers": [edge], "house_rule.Shade.net_damage": 1})
    audit = quickly(duel)

    def gain(exact):
        return exact.win[audit.side] - usual.win[audit.side]

    usual, without_it, without_the_rule = (
        api.odds(duel, changes, exact=True)
        for changes in ({}, {"Rook.powers": []}, {"house_rule": []})
    )
    (power,), rules = audit.powers, {each.key: each for each in audit.rules}
    assert power.gain == approx(-gain(without_it), abs=1.7 * power.margin)
    house = rules["house_rule.Rule for Shade"]
    assert house.gain == approx(gain(without_the_rule), abs=1.7 * house.margin)
    tried = [each for each in rules.values() if each is not house]
    assert {each.effect for each in tried} >= {"clear", "unread"}
    for rule in tried:
        exact = api.odds(duel, {rule.key: rule.to}, exact=True)
        longer = exact.length.mean / usual.length.mean - 1
        assert rule.gain == approx(gain(exact), abs=1e-9 + 2 * rule.margin), rule
        assert rule.longer == approx(longer, abs=1e-9 + 2 * rule.longer_margin), rule


@pytest.mark.parametrize(
    ("example", "useless"),
    [("mindscape-duel", ["integrity"]), ("supermen-duel", ["constitution", "agility", "strength"])],
)
def test_the_examples_useless_traits(example, useless):
    audit = quickly(example, 0.03)
    idle = [each.trait for each in audit.traits if each.effect in ("none", "unread")]
    assert [idle.count(each) for each in useless] == [2] * len(useless)
    assert {each.effect for each in audit.traits} - {"none", "unread"}


@pytest.mark.parametrize("system", system_ids())
def test_every_system_is_audited_with_experts(system):
    audit = api.audit(small(system, tactic="expert"), effort=0.01)
    assert audit.played == "with good play"
    assert sum(each.share for each in audit.moves) == approx(2)
    assert audit.pace.rolls > 0 and 0 <= audit.pace.idle_attacks < 1
    assert "What one more point is worth" in api.report(audit)


def test_a_large_fight_says_what_the_work_did_not_reach():
    audit = api.audit("guild-veterans", effort=0.02)
    tried = {f"{each.fighter}.powers.{each.power}" for each in audit.powers}
    assert tried and audit.untried and not tried & set(audit.untried)
    assert len(tried) + sum(".powers." in each for each in audit.untried) == 25
    assert audit.good_play is None


def test_one_seed_gives_one_audit_and_progress_can_stop_it():
    duel = toy(IN_TURN, a={}, b={})
    assert quickly(duel, 0.02) == quickly(duel, 0.02) != quickly(duel, 0.02, seed=1)

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        quickly(duel, progress=stop)


@pytest.mark.parametrize("effort", [0, -1, 101, float("nan")])
def test_effort_has_limits(effort):
    with pytest.raises(api.BadInput, match="The effort must be above 0 and at most 100"):
        quickly("guild-duel", effort)
