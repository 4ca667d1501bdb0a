"""What play does with a tactic's moves, the odds do too."""

from dataclasses import replace

import pytest
from pytest import approx

from mindfray import api
from mindfray.core import HOLDS, Aim, Choice, Tactic, Verb, When, step, unchanged
from tests.odds.toy import IN_TURN, JAB, WAIT, Blow, at_once, toy

methods = pytest.mark.parametrize(
    "method",
    [{"exact": True}, {"simulate": 2_000}, {"simulate": 6_000}],
    ids=["exact", "simulated", "with the action cache"],
)
FOCUS, RUSH, SWEEP = Blow("focus"), Blow("rush"), Blow("sweep")


def playing(tactic, *verbs, **changes):
    """The toy game, in which `tactic(fighter)` is everybody's."""
    plain = Tactic(lambda ask, fighter, glimpse: tactic(fighter))
    return replace(IN_TURN, verbs=[*IN_TURN.verbs, *verbs], tactics={"plain": plain}, **changes)


def close_to(chance, found):
    return approx(chance, abs=2 * found.margin + 1e-9)


@step
def heal(ask, fighter, move):
    return fighter.plus(life=1)


def test_a_monologues_dice_count_in_the_odds_and_the_preview():
    fight = api.Fight.start(api.load("mindscape-duel"), seed=1, rolls="Iset.join=2 Doubt.join=0")
    fight.do("Iset monologue Doubt")
    fight.do("Doubt act")
    # Without the Monologue's dice, these would be 54.5% and 66%.
    assert api.odds(fight, exact=True).win["party"] == approx(0.590, abs=5e-4)
    (direct,) = (move for move in api.preview(fight) if move.command == "Iset direct Doubt")
    assert direct.hit == approx(0.84, abs=5e-3)


@methods
def test_declare_is_told_the_targets_name(method):
    def only_on_b2(ask, fighter, moves, targets):
        return moves if targets == ("b2",) else (Blow("swing"),)

    game = replace(IN_TURN, declare=only_on_b2)
    assert api.odds(toy(game, a={"jab": 6}, b2={}), **method).win["a"] == 1


@methods
def test_a_free_move_does_not_end_the_turn(method):
    # a heals from 1 to 2 for free, and then jabs for certain before b can act.
    free = Verb("focus", "", FOCUS, heal, when=When.ANY_TIME)
    game = playing(lambda f: (FOCUS,) if f.name == "a" and f.life == 1 else (JAB,), free)
    found = api.odds(toy(game, a={"jab": 6}, b={"jab": 6}), **method)
    assert (found.win["a"], found.length.mean) == approx((1, 1))


@methods
def test_an_opening_move_puts_its_maker_first(method):

    rush = Verb("rush", "", RUSH, heal, when=When.OPENING)
    clock = replace(IN_TURN.clock, leads=lambda ask, fighter: fighter.life > 1, side_follows=True)
    game = playing(
        lambda f: (RUSH,) if f.name == "a1" and f.life == 1 else (JAB,), rush, clock=clock
    )
    # In file order b would drop a2 before a2's sure jab. The rush brings a2 ahead of b.
    cast = {"a1": {"jab": 0}, "b": {"jab": 6, "targeting": "a2"}, "a2": {"jab": 6}}
    assert api.odds(toy(game, **cast), **method).win["a"] == 1


@methods
def test_a_move_that_spares_none_is_made_on_every_foe(method):
    sweep = Verb("sweep", "", SWEEP, at_once, Aim.FOES, spares_none=True)
    game = playing(lambda fighter: (SWEEP,), sweep)
    # a sweeps both away at once 1 time in 4. Whoever is left sweeps a away for certain.
    found = api.odds(toy(game, a={"swing": 3}, b1={"swing": 6}, b2={"swing": 6}), **method)
    assert found.win["a"] == close_to(1 / 4, found)


@methods
def test_those_who_hold_keep_their_order(method):
    # b goes first, and both hold once. b held first, so b strikes first.
    def hold_once(fighter):
        return (FOCUS,) if fighter.life == 1 else (Blow("swing"),)

    def delay(ask, fighter, moves):
        return HOLDS if moves == (FOCUS,) else 1

    clock = replace(IN_TURN.clock, every_round=True)
    game = playing(hold_once, Verb("focus", "", FOCUS, heal), delay=delay, clock=clock)
    cast = {"a": {"swing": 6}, "b": {"swing": 6, "quick": 1}}
    assert api.odds(toy(game, **cast), **method).win["b"] == 1


def no(*_):
    yield "It is forbidden."


DUCK = Choice("duck", "Duck?", WAIT, lambda *_: [WAIT], no)


def with_a_choice(ask, attacker, target, move):
    DUCK(ask, target, None)
    return at_once(ask, attacker, target, move)


ILLEGAL = {
    "a move": replace(IN_TURN, verbs=[Verb("jab", "", JAB, at_once, Aim.FOE, objections=no)]),
    "a turn": replace(IN_TURN, objections=no),
    "an answer": replace(IN_TURN, verbs=[Verb("jab", "", JAB, with_a_choice, Aim.FOE)]),
}


@methods
@pytest.mark.parametrize("what", ILLEGAL)
def test_an_illegal_tactic_is_refused(what, method):
    with pytest.raises(api.IllegalMove, match=r"A tactic made an illegal move\. It is forbidden"):
        api.odds(toy(ILLEGAL[what], a={}, b={}), **method)


@methods
def test_an_opening_move_is_refused_once_a_turn_has_been_taken(method):
    rush = Verb("rush", "", RUSH, heal, when=When.OPENING)
    game = playing(lambda fighter: (RUSH,) if fighter.name == "b" else (WAIT,), rush)
    with pytest.raises(api.IllegalMove, match="before anyone has taken a turn"):
        api.odds(toy(game, a={}, b={}), **method)


def test_a_tactic_that_never_ends_its_turn_is_stopped():
    game = playing(
        lambda fighter: (FOCUS,), Verb("focus", "", FOCUS, unchanged, when=When.ANY_TIME)
    )
    with pytest.raises(api.IllegalMove, match="never ends its turn"):
        api.odds(toy(game, a={}, b={}), simulate=10)
