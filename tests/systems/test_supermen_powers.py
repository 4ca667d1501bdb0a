"""Powers in Men & Supermen, with typed dice. Ann and Bob each deal 6, and have 37 VP and 30 EP."""

import re

import pytest

from mindfray import api
from mindfray.core.errors import IllegalMove
from mindfray.systems.supermen import SYSTEM
from tests.fight.saves_kit import copied_store, stored
from tests.kit import scripted
from tests.systems.test_supermen import BODY, FRAIL, NEXT, bout, lands_on

LANCE = {"name": "Lance", "use": "attack", "rank": 2, "scales": True, "add": {"mental_damage": 3}}
WALL = {"name": "Wall", "rank": 2, "scales": True, "add": {"damage_felt": -2}}
BLINK = {"name": "Blink", "use": "defend", "negates": True}


def having(*powers, **traits):
    return {"powers": list(powers), **traits}


def gift(**keys):
    return {"name": "Gift", **keys}


def exchange(ann="attack Bob", bob="attack Ann", *, hers=(), his=(), q=6, rolls=NEXT):
    """Ann divides her Q, and Bob puts none of his 9 on anything but Attack."""
    fight = bout(q, 9, ann=hers, bob=his)
    fight.do(f"Ann {ann}")
    fight.do(f"Bob {bob} {rolls}")
    return fight


def losses(fight):
    return fight["Ann"].vp_lost, fight["Bob"].vp_lost


def next_exchange(fight, ann="attack Bob", bob="attack Ann"):
    lines = {"Ann": ann, "Bob": bob}
    first, second = sorted(lines, key=lambda name: fight[name].q)
    fight.do(f"{first} {lines[first]}")
    fight.do(f"{second} {lines[second]} {NEXT}")


class TestEachTotal:
    @pytest.mark.parametrize(
        ("add", "lost"),
        [
            ({"attack": -7}, (6, 0)),
            ({"attack": -6}, (6, 6)),
            ({"defense": 10}, (0, 6)),
            ({"defense": 9}, (6, 6)),
            ({"mental_damage": 4}, (6, 10)),
            ({"damage_felt": -9}, (0, 6)),
            ({"skin_temper_row": 5}, (3, 6)),
        ],
    )
    def test_in_an_exchange(self, add, lost):
        assert losses(exchange(hers=having(gift(add=add)))) == lost

    @pytest.mark.parametrize(("add", "q"), [({"q": 3}, 3), ({"combat_pool": 9}, 8)])
    def test_in_the_roll(self, add, q):
        assert bout(ann=having(gift(add=add)))["Ann"].q == q  # Sphere(10) is 9, and Sphere(1) is 1.

    @pytest.mark.parametrize(("add", "segments"), [(-4, 4), (-50, 1), (5, 9)])
    def test_performance_time_comes_before_speed(self, add, segments):
        fight = bout(3, 9, ann=having(gift(add={"performance_time": add})))
        fight.do("Ann attack Bob speed 3")
        assert f"It takes {segments} segment" in fight.said
        assert (lands_on(fight, "Ann"), fight["Ann"].extra_time) == (segments, 0)

    def test_surprise(self):
        fight = bout(None, ann=having(gift(add={"surprise": -3}), surprise=5))
        assert lands_on(fight, "Ann") == 2

    def test_injury_target(self):
        his = having(gift(add={"injury_target": 6}), **FRAIL)
        fight = exchange(his=his, rolls="Bob.injury=13")  # Against 10 + 1 - 4 + 6.
        assert (fight["Bob"].out, fight["Bob"].permanent) == ("unconscious", 0)

    def test_the_card_shows_the_defense_that_an_attack_would_meet(self):
        fight = bout(4, 9, ann=having(gift(add={"defense": 1})))
        fight.do("Ann attack Bob defense 4")
        assert fight.view().fighters[0].defences == {"Defense": "3"}


class TestGainingWithQ:
    @pytest.mark.parametrize(("pr", "lost"), [(2, 9), (3, 9), (6, 15)])
    def test_an_attack_power_scales_with_its_pr(self, pr, lost):
        assert losses(exchange(f"attack Bob power lance pr {pr}", hers=having(LANCE))) == (6, lost)

    def test_nothing_comes_of_a_power_that_is_not_gained(self):
        assert losses(exchange(hers=having(LANCE, WALL))) == (6, 6)

    def test_a_power_holds_against_an_attack_that_lands_with_ones_own(self):
        assert losses(exchange("attack Bob power Wall pr 4", hers=having(WALL))) == (2, 6)

    @pytest.mark.parametrize("verb", ["attack Bob", "act"])
    def test_it_counts_in_the_next_roll_and_then_goes(self, verb):
        fight = exchange(f"{verb} power Gift pr 2", hers=having(gift(rank=2, add={"q": 5})))
        assert (fight["Ann"].q, fight["Ann"].pr) == (5, 0)
        next_exchange(fight)
        assert fight["Ann"].q == 0

    @pytest.mark.parametrize(("by", "lost"), [(1, 9), (3, 6)])
    def test_reducing_lowers_the_pr(self, by, lost):
        bob = f"reduce Ann power by {by} + attack Ann"
        assert losses(exchange("attack Bob power Lance pr 4", bob, hers=having(LANCE)))[1] == lost

    def test_the_pr_follows_the_q_that_the_gm_sets(self):
        fight = bout(6, 9, ann=having(LANCE))
        fight.do("Ann attack Bob power Lance pr 6")
        fight.do("set Ann split.power 2")
        fight.do(f"Bob pass {NEXT}")
        assert losses(fight) == (0, 9)

    def test_its_cost_and_what_it_restores_go_by_the_pr_that_was_bought(self):
        power = gift(use="attack", rank=2, scales=True, cost={"ep": 3}, restore={"vp": 5})
        fight = bout(8, 9, ann=having(power, vp_lost=30))
        fight.do("Ann attack Bob power Gift pr 4")
        assert (fight["Ann"].vp_lost, fight["Ann"].ep) == (20, 30 - 3 - 4)

    def test_a_defence_is_offered_only_while_it_is_held(self):
        hers = having(BLINK | {"rank": 3})
        fight = exchange("attack Bob power Blink pr 3", hers=hers, rolls="")
        assert fight.question.purpose == "ward"
        fight.do("Blink")
        assert "Blink turns it aside" in fight.said
        assert losses(exchange(hers=hers)) == (6, 6)

    def test_an_action_has_all_the_q_as_its_pr(self):
        power = gift(use="action", rank=2, scales=True, uses=1, restore={"vp": 4})
        fight = bout(7, 9, ann=having(power, vp_lost=20))
        fight.do("Ann invoke Gift")
        assert (fight["Ann"].vp_lost, fight["Ann"].ep, lands_on(fight, "Ann")) == (8, 29, 12)

    def test_a_name_that_the_sheet_lacks_is_left_to_the_gm(self):
        fight = bout(4, 9, ann=having(LANCE))
        fight.do("Ann attack Bob power Lanse pr 2")
        assert re.search("Lanse is not on the sheet.*Lance", fight.said)

    @pytest.mark.parametrize(
        ("power", "q", "line", "cause"),
        [
            (LANCE, 4, "attack Bob using Lance", "must first gain Lance"),
            (WALL, 4, "attack Bob power Wall pr 1", "PR of 2 or more"),
            (LANCE, 4, "act power Lance pr 2", "goes into an attack"),
            (LANCE | {"cost": {"ep": 31}}, 4, "attack Bob power Lance pr 2", "costs 31 ep"),
            (BLINK, 4, "attack Bob power Blink pr 2", "takes no Q"),
            (gift(use="action", rank=2), 4, "act power Gift pr 2", "invoke Gift"),
            (gift(use="action", rank=5), 4, "invoke Gift", "rank 5"),
            (gift(use="action"), -1, "invoke Gift", "roll failed"),
        ],
    )
    def test_a_use_that_would_do_nothing_is_refused(self, power, q, line, cause):
        with pytest.raises(IllegalMove, match=cause):
            bout(q, 9, ann=having(power)).do(f"Ann {line}")


class TestOwnPowers:
    def test_an_attack_power_is_paid_for_at_once_and_drains_only_on_a_hit(self):
        hers = having(gift(use="attack", cost={"vp": 2}, drain={"ep": 5, "dp": 99}))
        hit = exchange("attack Bob using Gift", hers=hers)
        assert (hit["Ann"].vp_lost, hit["Bob"].ep, hit["Bob"].dp, hit["Bob"].out) == (8, 21, 0, "")
        miss = exchange("attack Bob damage 6 using Gift", "attack Ann defense 2", hers=hers)
        assert (miss["Ann"].vp_lost, miss["Bob"].ep, miss["Bob"].dp) == (8, 26, 15)

    def test_a_ward_meets_the_attack_as_it_lands(self):
        hers = having(gift(use="defend", cost={"ep": 2}, add={"damage_felt": -4}))
        fight = exchange(hers=hers, rolls=f"Ann.ward=Gift {NEXT}")
        assert (losses(fight), fight["Ann"].ep) == ((2, 6), 24)

    def test_an_attack_that_is_put_back_keeps_its_powers(self):
        fight = bout(0, 9, ann=having(gift(use="attack", add={"mental_damage": 4})))
        fight.do("Ann attack Bob using Gift")
        fight.do("Ann passive")
        fight.do("Bob pass segments 20 Ann.combat=14")
        assert (fight.position.time, fight["Bob"].vp_lost) == (13, 10)

    def test_an_effect_lasts_until_the_attack_of_its_last_turn_has_landed(self):
        hers = having(gift(use="action", lasts=1, add={"mental_damage": 4, "q": 1}))
        fight = exchange("invoke Gift", hers=hers)
        assert fight["Ann"].q == 1
        next_exchange(fight)
        assert (fight["Bob"].vp_lost, fight["Ann"].q, fight["Ann"].active_effects) == (10, 0, ())

    def test_reducing_is_no_turn_of_an_effect(self):
        fight = bout(4, 9)
        fight.do("effect Bob Keen for 2 mental_damage=1")
        fight.do("Ann attack Bob")
        fight.do("Bob reduce Ann")
        assert fight["Bob"].active_effects[0].turns == 2

    def test_an_action_on_a_foe(self):
        hers = having(gift(use="action", on="target", lasts="scene", add={"q": -2}))
        assert exchange("afflict Bob Gift", hers=hers)["Bob"].q == -2

    def test_an_action_on_an_ally_heals_no_permanent_damage(self):
        power = gift(use="action", on="ally", uses=1, restore={"dp": 9, "ep": 2})
        cast = [
            dict(BODY, name="Ann", side="a", powers=[power]),
            dict(BODY, name="Abe", side="a", surprise=50),
            dict(BODY, name="Bob", side="b"),
        ]
        fight = scripted("supermen", *cast, start=NEXT)
        for change in ("dp 10", "permanent 2", "ep 5"):
            fight.do(f"set Abe {change}")
        fight.do("Ann aid Abe Gift")
        assert (fight["Abe"].dp, fight["Abe"].ep) == (13, 7)


def smart_move(q, *powers, bob=(), **traits):
    """Ann's, once Bob has attacked her with 1 Q on Attack."""
    fight = bout(q, 1, ann=having(*powers, **traits), bob=bob)
    fight.do("Bob attack Ann")
    return fight.moves()[0]


class TestSmart:
    @pytest.mark.parametrize(
        "power",
        [
            LANCE,
            WALL | {"add": {"damage_felt": -6}},
            BLINK | {"rank": 1},
            gift(rank=1, add={"q": 9}),
            gift(rank=1, add={"performance_time": -9}),
            gift(rank=1, use="attack", drain={"vp": 8}),
            gift(rank=1, use="attack", on="target", lasts=3, add={"mental_damage": -6}),
        ],
    )
    def test_it_gains_a_power_that_pays(self, power):
        assert f"power {power['name']} pr" in smart_move(6, power).replace('"', "")

    @pytest.mark.parametrize(
        "power",
        [
            gift(rank=6, add={"mental_damage": 1}),
            gift(rank=7, add={"mental_damage": 50}),
            LANCE | {"cost": {"vp": 20}},
            LANCE | {"cost": {"ep": 31}, "add": {"mental_damage": 50}},
            gift(rank=1, use="attack", uses=1, restore={"vp": 20}),
        ],
    )
    def test_it_leaves_one_that_is_poor_or_dear_or_out_of_reach(self, power):
        assert "power" not in smart_move(6, power)

    def test_it_puts_enough_on_attack_to_beat_a_powers_defense(self):
        fight = bout(7, 1, bob=having(gift(add={"defense": 4})))
        fight.do("Bob attack Ann")
        fight.do(fight.moves()[0])
        assert "Ann's attack hits" in fight.said

    @pytest.mark.parametrize(("ep", "is_used"), [(3, True), (25, False)])
    def test_it_pays_a_fair_price_in_ep(self, ep, is_used):
        power = gift(use="attack", cost={"ep": ep}, add={"mental_damage": 4})
        assert ("using" in smart_move(6, power)) == is_used

    def test_every_power_that_the_q_could_gain_is_on_the_menu(self):
        fight = bout(6, 9, ann=having(LANCE, WALL, gift(rank=7)))
        offered = re.findall(r'power "?(\w+)', " ".join(fight.moves()))
        assert set(offered) == {"Lance", "Wall"}

    @pytest.mark.parametrize("rulings", [{}, {"q_uses": "page", "tired": "stop"}])
    def test_it_does_better_for_having_powers_to_gain(self, rulings):
        ann, bob = dict(BODY, name="Ann", side="a"), dict(BODY, name="Bob", side="b")
        fighters = [ann | having(LANCE | {"rank": 1}, WALL), bob]
        tables = {"system": "supermen", "fighter": fighters, "rulings": rulings}
        win = api.odds(tables, simulate=150, seed=1).win
        assert win["a"] > 0.65 * (win["a"] + win["b"])


def test_a_fight_from_before_powers_holds_its_power_at_the_q_spent(tmp_path):
    fight = stored(copied_store("format-1", tmp_path), "supermen")
    assert {(each.pr, each.extra_time) for each in fight.position.fighters} == {(0, 0)}

    assert SYSTEM.upgrades[0].state({"split": {"power": 3}})["pr"] == 3
