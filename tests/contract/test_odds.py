"""Play and odds tell one story. Only simulation and the table's dice are judged by statistics."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import sqrt
from random import Random

import pytest
from pytest import approx

from mindfray import api
from mindfray.core import Ask, Dice
from mindfray.core.chance import Replay
from mindfray.referee.position import Position
from mindfray.systems import find_system
from tests.contract.kit import in_every_system, small, under_every_ruling
from tests.contract.play_chain import PlayChain, play_on
from tests.kit import reference

FIGHTS = 40_000
"""Four standard errors are then 1 point at most."""


@dataclass(frozen=True)
class Loaded(Dice):
    """Dice that only ever fall at these quantiles of their results, each as often."""

    fair: Dice
    quantiles: tuple[float, ...]
    count: int = 1

    def read(self, faces):
        raise NotImplementedError("loaded dice are listed, and never rolled")

    def chances(self):
        results, chances = zip(*sorted(self.fair.chances().items()), strict=True)
        below = list(accumulate(chances))
        fallen = Counter(results[sum(each < point for each in below)] for point in self.quantiles)
        return {result: times / len(self.quantiles) for result, times in fallen.items()}


@pytest.fixture
def load_dice(monkeypatch):
    """Swaps the dice of every roll that `Replay` lists, for play and for the odds alike."""
    roll = Replay.roll

    def load(swap):
        def swapped(ask, purpose, dice, by=None):
            return roll(ask, purpose, swap(purpose, dice), by)

        monkeypatch.setattr(Replay, "roll", swapped)

    return load


def coarse(purpose, dice):
    """A roll of over 30 results is cut to three, as play can't list all that would follow."""
    return Loaded(dice, (0.05, 0.4, 0.9)) if len(dice.chances()) > 30 else dice


def fated(seed):
    """Like rolls always fall alike, so that a fight can go only one way."""
    return lambda purpose, dice: Loaded(dice, (Random(f"{seed} {purpose} {dice!r}").random(),))


def chances_of(odds):
    outs = {f"{fate.name} out": fate.out for fate in odds.fighters}
    return {**odds.win, "draw": odds.draw, "stalemate": odds.stalemate, **outs}


def near(chance, trials):
    """Within four standard errors. Seeds are fixed, so it passes always or never."""
    return approx(chance, abs=4 * sqrt(chance * (1 - chance) / trials) + 1 / trials)


@under_every_ruling
def test_exact_odds_sum_to_one_and_are_those_of_the_play_loop(system, rulings, load_dice):
    load_dice(coarse)
    encounter = small(system, rulings)
    start = Position.before(encounter)
    odds, played = api.odds(encounter, exact=True), PlayChain(encounter, start)

    assert sum(odds.win.values()) + odds.draw + odds.stalemate == approx(1, abs=1e-10)
    assert 0.01 < odds.win["party"] < 0.99
    assert chances_of(odds) == approx(played.odds(start), abs=1e-9)
    assert odds.length.mean == approx(played.mean_length(), abs=1e-9)


@in_every_system
def test_the_odds_of_a_fight_under_way_are_those_of_the_play_loop(system, load_dice):
    load_dice(coarse)
    encounter, moments = small(system), []
    for seed in range(3):
        fight = api.Fight.start(encounter, seed=seed)
        while not fight.position.decided and len(moments) < 4 * (seed + 1):
            moments.append((fight.position, api.odds(fight, exact=True)))
            fight.do("go")
            while fight.question:
                fight.do(fight.question.options[0])

    played = PlayChain(encounter, *(position for position, _ in moments))
    assert len({odds.win["party"] for _, odds in moments}) > 2
    for position, odds in moments:
        assert chances_of(odds) == approx(played.odds(position), abs=1e-9)


@in_every_system
def test_simulated_odds_are_near_the_exact_ones(system):
    exact = api.odds(small(system), exact=True)
    simulated = api.odds(small(system), simulate=FIGHTS)

    expected = {name: near(chance, FIGHTS) for name, chance in chances_of(exact).items()}
    assert chances_of(simulated) == expected
    error = exact.length.sd / sqrt(FIGHTS)
    assert simulated.length.mean == approx(exact.length.mean, abs=4 * error)


def assert_fated_fights_end_alike(encounter, load_dice, fights, simulate):
    """Seeds whose fights drag on, such as those in which every attack misses, are passed over."""
    for seed in range(100):
        load_dice(fated(seed))
        if end := only_end(encounter):
            odds = api.odds(encounter, simulate=simulate)
            assert odds.win == {side: side == end.winner for side in end.sides}
            assert odds.length.spread == {end.time: 1}
            for fate, fighter in zip(odds.fighters, end.fighters, strict=True):
                harms = encounter.system.harms(Ask(encounter), fighter)
                assert fate.fates == dict.fromkeys(filter(None, [fighter.out, *harms]), 1)
            fights -= 1
            if not fights:
                return
    pytest.fail("Too few of the fights ended.")


def only_end(encounter):
    replay, position = Replay(encounter), Position.before(encounter)
    for _ in range(120):
        ((position, _),) = replay.paths(play_on, position)
        if position.decided:
            return position
    return None


@under_every_ruling
def test_with_loaded_dice_every_tactic_ends_alike_in_play_and_odds(system, rulings, load_dice):
    for tactic in find_system(system).tactics:
        encounter = small(system, rulings, tactic)
        assert_fated_fights_end_alike(encounter, load_dice, fights=2, simulate=2)


@in_every_system
@pytest.mark.parametrize(("fights", "simulate"), [(6, 2), (1, 6_000)], ids=["few", "many"])
def test_with_loaded_dice_the_example_parties_end_alike(system, fights, simulate, load_dice):
    assert_fated_fights_end_alike(api.load(f"{system}-party"), load_dice, fights, simulate)


@under_every_ruling
def test_every_move_can_be_previewed(system, rulings):
    encounter = small(system, rulings)
    previews = [move for seed in range(5) for move in api.preview(encounter, seed=seed)]
    assert any(move.hit for move in previews)
    for move in previews:
        assert sum(move.damage.values()) == approx(1, abs=1e-10)


class Rereader(Ask):
    """Gives the play loop the faces that a table rolled."""

    def __init__(self, encounter, rolls):
        super().__init__(encounter)
        self.rolls = iter(rolls)

    def roll(self, purpose, dice, by=None):
        if dice.count <= 0:
            return dice.read(())
        rolled = next(self.rolls)
        assert (rolled["purpose"], len(rolled["faces"])) == (purpose, dice.wanted(rolled["faces"]))
        return dice.read(rolled["faces"])


@in_every_system
def test_the_table_runs_the_play_loop_on_fair_dice(system):
    encounter, dice = api.load(f"{system}-party"), defaultdict(list)
    for seed in range(12):
        fight = api.Fight.start(encounter, seed=seed, auto="all")
        answers = [answer for entry in fight.export()["log"] for answer in entry["answers"]]
        rolls = [answer for answer in answers if answer["faces"]]
        ask, position = Rereader(encounter, rolls), Position.before(encounter)
        while not position.decided:
            position = play_on(ask, position)
        assert position == fight.position
        for roll in rolls:
            dice[roll["sides"]] += roll["faces"]

    sides, faces = max(dice.items(), key=lambda pair: len(pair[1]))
    shares = {face: times / len(faces) for face, times in Counter(faces).items()}
    assert shares == dict.fromkeys(range(1, sides + 1), near(1 / sides, len(faces)))


def test_no_roll_at_the_table_repeats_the_one_before():
    fight = api.Fight.start(api.load("supermen-duel", {"all.mind_dp": 500}), seed=0, auto="all")
    rolls = [answer["faces"] for entry in fight.export()["log"] for answer in entry["answers"]]
    for gap in (1, 2):
        alike = [one[0] == other[0] for one, other in pairwise(list(filter(None, rolls))[::gap])]
        assert len(alike) > 50
        assert sum(alike) / len(alike) == near(1 / 10, len(alike))


@in_every_system
@pytest.mark.parametrize("model", [0, 1])
def test_smart_beats_plain_in_a_mirror_duel(system, model):
    data = reference(f"{system}-duel").to_data()
    twin = data["fighter"][model]
    smart = {**twin, "name": "Smart", "side": "smart", "tactic": "smart"}
    plain = {**twin, "name": "Plain", "side": "plain", "tactic": "plain"}
    both_ways = [
        api.odds({**data, "fighter": cast}, simulate=3_000).win
        for cast in ([smart, plain], [plain, smart])
    ]
    won, lost = (sum(win[side] for win in both_ways) for side in ("smart", "plain"))
    assert won / (won + lost) >= 0.55
