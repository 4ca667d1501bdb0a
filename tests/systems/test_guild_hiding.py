"""Someone who is sneaking unnoticed can't be attacked."""

import pytest

from mindfray import api
from mindfray.core.errors import IllegalMove
from tests.fight.saves_kit import exported
from tests.systems.guild_kit import HIT, MISS, duel

STRIKE = f"defend nothing {HIT} damage=7"


def bob_hidden(ann=(), **rulings):
    """It is Ann's turn."""
    fight = duel(ann, **rulings)
    fight.do("Bob sneak sneak=10 notice=5")
    fight.do("Bob pass")
    return fight


@pytest.mark.parametrize("verb", ["attack", "cast", "smite"])
def test_no_attack_can_be_made_on_the_hidden(verb):
    with pytest.raises(IllegalMove, match="Bob is hidden, and can't be attacked"):
        bob_hidden().do(f"Ann {verb} Bob")


def test_the_gm_can_force_one():
    fight = bob_hidden()
    fight.do(f"Ann attack Bob {STRIKE} !")
    assert fight["Bob"].endurance == 17


def test_the_switch_allows_one():
    fight = bob_hidden(sneaking_protects=False)
    fight.do(f"Ann attack Bob {STRIKE}")
    assert fight["Bob"].endurance == 17


def test_their_own_attack_ends_it():
    fight = duel()
    fight.do("Bob sneak sneak=10 notice=5")
    fight.do(f"Bob attack {MISS}")
    fight.do(f"Ann attack Bob {STRIKE}")
    assert fight["Bob"].wounds == 3


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_fight_saved_before_the_ruling_does_without_it(folder):
    assert api.Fight.restore(exported(folder, "guild")).encounter.rulings.sneaking_protects is False


@pytest.mark.parametrize(
    ("tactic", "endurance", "after"), [("plain", 10, 10), ("smart", 10, 13), ("smart", 20, 20)]
)
def test_with_no_foe_in_sight_plain_passes_and_smart_rests(tactic, endurance, after):
    fight = bob_hidden({"tactic": tactic})
    fight.do(f"set Ann endurance {endurance}")
    fight.do("auto Ann")
    assert (fight["Ann"].endurance, fight["Bob"].hidden, fight.question) == (after, True, None)


def test_the_menu_offers_no_attack():
    assert set(bob_hidden().moves()) == {"Ann pass", "Ann rest"}
