"""Men & Supermen under its tactics."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from mindfray.odds.solve.forecast import odds
from tests.kit import encounter_of, reference, scripted

ORACLE, USURPER = (
    sheet.model_dump(exclude_unset=True) for sheet in reference("supermen-duel").sheets
)


def duel(sheet, first, second, **settings):
    fighters = (
        dict(sheet, name="Ann", side="a", tactic=first),
        dict(sheet, name="Bob", side="b", tactic=second),
    )
    return encounter_of("supermen", *fighters, **settings)


def reply(tactic, q, **rulings):
    """Bob has this Q to divide, and Ann has attacked with 1."""
    sheet = dict(USURPER, combat_roll=14, pool=0, tactic=tactic)
    cast = dict(sheet, name="Ann", side="a"), dict(sheet, name="Bob", side="b")
    fight = scripted("supermen", *cast, rulings=rulings, start=f"Ann.combat=13 Bob.combat={14 - q}")
    fight.do("Ann attack Bob")
    return fight


@pytest.mark.parametrize(
    ("uses", "split"),
    [
        ("core", "4 Q on Attack, 2 on Damage, 2 on Defense (+1)."),
        ("page", "6 Q on Attack, 2 on Damage."),
    ],
)
def test_plain_divides_in_thirds(uses, split):
    fight = reply("plain", 8, q_uses=uses)
    fight.do("auto Bob")
    assert split in fight.said


def test_smart_reduces_an_attack_when_it_cannot_defend():
    assert (
        reply("smart", 6, q_uses="page").moves()[0].startswith("Bob reduce Ann by 2 + attack Ann")
    )


@pytest.mark.parametrize("sheet", [ORACLE, USURPER])
@pytest.mark.parametrize("uses", ["core", "page"])
def test_smart_beats_plain(sheet, uses):
    win = odds(duel(sheet, "smart", "plain", rulings={"q_uses": uses}), simulate=400, seed=1).win
    assert win["a"] > 0.65 * (win["a"] + win["b"])


def test_exact_odds_match_a_model_written_apart():
    # Two plain mirror images with Q = 12 - dice and damage 8, who drop on losing 12.
    # They tire after a roll.
    dice = Counter(
        a + b - c * (a == 1) - d * (b == 1) for a, b, c, d in product(range(1, 11), repeat=4)
    )

    def split(q):
        if q < 0:
            attack, damage, defense = (len(range(start, -q, 3)) for start in range(3))
            return -attack, 8 - damage, -(defense // 2)
        return q - 2 * (q // 3), 8 + (q // 3).bit_length(), q // 3 // 2

    @cache
    def draw(ann, bob, target):
        if min(ann, bob) <= 0:
            return float(max(ann, bob) <= 0)
        total = repeat = 0
        for (x, m), (y, n) in product(dice.items(), repeat=2):
            (ax, dx, gx), (ay, dy, gy) = split(target - x), split(target - y)
            after = ann - dy * (ay >= gx), bob - dx * (ax >= gy), 10
            if after == (ann, bob, target):
                repeat += m * n / 1e8
            else:
                total += m * n / 1e8 * draw(*after)
        return total / (1 - repeat)

    sheet = dict(USURPER, combat_roll=11, pool=1, mental_vp=7, mind_dp=4, endurance=4)
    result = odds(duel(sheet, "plain", "plain"), exact=True)
    assert result.draw == pytest.approx(draw(12, 12, 12), abs=1e-9)
    assert result.win["a"] == pytest.approx((1 - draw(12, 12, 12)) / 2, abs=1e-9)


def test_figures_from_the_stand_in_roll_say_so():
    result = odds(duel(USURPER, "plain", "plain"), simulate=200, seed=1)
    assert "injury (stand-in roll)" in result.fighters[0].fates
    assert any("stand-in" in note for note in result.notes)


def test_with_manual_injuries_only_knock_outs_are_reported():
    result = odds(
        duel(USURPER, "plain", "plain", rulings={"injury": "manual"}), simulate=200, seed=1
    )
    assert list(result.fighters[0].fates) == ["unconscious"]


def test_smart_counts_a_foes_pool_in_their_danger():
    """A Pool of 4 adds 4 to every Q, and the two foes are otherwise alike."""
    cast = (
        dict(USURPER, name="Ann", side="a"),
        dict(ORACLE, name="Bob", side="b", pool=0),
        dict(ORACLE, name="Cy", side="b", pool=4),
    )
    fight = scripted("supermen", *cast, start="Ann.combat=20 Bob.combat=5 Cy.combat=5")
    assert fight.moves()[0].startswith("Ann attack Cy")
