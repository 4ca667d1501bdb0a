"""Men & Supermen in play, with scripted dice."""

import pytest

from mindfray.core import Ask
from mindfray.core.errors import IllegalMove
from mindfray.systems.supermen import SYSTEM
from mindfray.systems.supermen.injury import head_dp
from mindfray.systems.supermen.quality import defense
from mindfray.systems.supermen.state import Split, mental_vp, physical_vp
from tests.kit import scripted

# Combat Roll 13, Pool 1, so Q is 14 less the dice. Damage 6, 37 VP, 15 Mind DP, Resist Death 5.
BODY = {
    "learning": 16,
    "charisma": 13,
    "newoen": 15,
    "constitution": 11,
    "agility": 12,
    "strength": 9,
    "mass": 62,
    "endurance": 30,
}
NEXT = "Ann.combat=14 Bob.combat=14"
FRAIL = {"mental_vp": 0, "mind_dp": 2, "newoen": 13}  # Resist Death is Doubles(2 + 13 - 14) = 1.


def bout(ann_q=0, bob_q=0, ann=(), bob=(), **settings):
    """Ann and Bob, who have just rolled these Qs. None is for one who does not roll yet."""
    qs = {"Ann": ann_q, "Bob": bob_q}
    return scripted(
        "supermen",
        {**BODY, "name": "Ann", "side": "a", **dict(ann)},
        {**BODY, "name": "Bob", "side": "b", **dict(bob)},
        start=" ".join(f"{name}.combat={14 - q}" for name, q in qs.items() if q is not None),
        **settings,
    )


def bob_attacks(line, q=0, rolls=NEXT, **settings):
    """Ann passes on a failed roll, and Bob's attack lands."""
    fight = bout(-1, q, **settings)
    fight.do("Ann pass")
    fight.do(f"Bob attack Ann {line} {rolls}")
    return fight


def vp(fight, name, kind=mental_vp):
    return kind(Ask(fight.encounter), fight[name])


def defense_of(fight, split):
    return defense(Ask(fight.encounter), split)


def lands_on(fight, name):
    return fight.position.time + fight.position.due[fight.position.seat(name)]


def test_the_seraph_and_sphinx_bout():
    # The book's sample bout, from hoboes.com/RPG/BrandX/Rules/Combat2.html.
    physical = {**BODY, "pool": 1, "performance_time": 15}
    fight = scripted(
        "supermen",
        dict(physical, name="Seraph", side="a", combat_roll=14, base_damage=6, mental_vp=43),
        dict(physical, name="Sphinx", side="b", combat_roll=11, base_damage=7, mental_vp=34),
        start="Seraph.combat=20 Sphinx.combat=12",
    )
    assert (fight["Seraph"].q, fight["Sphinx"].q) == (-5, 0)
    fight.do("Seraph attack Sphinx")
    seraph = fight["Seraph"]
    assert (seraph.split.attack, seraph.split.damage, defense_of(fight, seraph.split)) == (
        -2,
        -2,
        0,
    )
    assert (lands_on(fight, "Seraph"), seraph.ep) == (15, 26)

    fight.do("Sphinx attack Seraph Seraph.combat=6 Sphinx.combat=14")
    assert (fight.position.time, fight["Sphinx"].ep) == (15, 26)
    assert "Seraph's attack misses" in fight.said
    assert (vp(fight, "Seraph"), vp(fight, "Sphinx")) == (36, 34)
    assert (fight["Seraph"].q, fight["Sphinx"].q) == (9, -2)

    fight.do("Sphinx attack Seraph")
    sphinx = fight["Sphinx"]
    assert (sphinx.split.attack, sphinx.split.damage, defense_of(fight, sphinx.split)) == (
        -1,
        -1,
        0,
    )
    assert lands_on(fight, "Sphinx") == 30
    fight.do("Seraph attack Sphinx speed 6 defense 2")
    split = fight.position.fighters[0].split  # The cards have gone on to the blow's landing.
    assert (split.attack, defense_of(fight, split)) == (1, 1)
    assert lands_on(fight, "Seraph") == 19


class TestTheRoll:
    def test_faces_are_typed_with_the_reroll_of_a_one(self):
        fight = bob_attacks("", rolls="Ann.combat=1,7,6 Bob.combat=4,5")
        assert (fight["Ann"].q, fight["Bob"].q) == (12, 5)

    def test_the_pool_is_read_on_the_sphere_chart(self):
        assert bout(ann={"pool": 14})["Ann"].q == 13 + 10 - 14

    def test_the_lowest_q_divides_first(self):
        with pytest.raises(IllegalMove, match="Bob's turn"):
            bout(5, 2).do("Ann attack Bob")

    def test_an_attack_costs_4_ep_and_takes_12_segments(self):
        fight = bout()
        fight.do("Ann attack Bob")
        assert (fight["Ann"].ep, lands_on(fight, "Ann")) == (26, 12)

    @pytest.mark.parametrize(("q", "result"), [(0, "succeeds, with 0 Q"), (-3, "fails by 3")])
    def test_any_other_mental_action_costs_1_ep(self, q, result):
        fight = bout(q, 1)
        fight.do("Ann act")
        assert result in fight.said
        assert (fight["Ann"].ep, lands_on(fight, "Ann")) == (29, 12)

    @pytest.mark.parametrize(
        ("q", "split", "guard"),
        [
            (-1, (-1, 0), 0),
            (-2, (-1, -1), 0),
            (-3, (-1, -1), 0),
            (-4, (-2, -1), 0),
            (-6, (-2, -2), -1),
        ],
    )
    def test_a_shortfall_is_dealt_out_in_turn(self, q, split, guard):
        fight = bout(q)
        fight.do("Ann attack Bob")
        assert (fight["Ann"].split[:2], defense_of(fight, fight["Ann"].split)) == (split, guard)

    @pytest.mark.parametrize(("tired", "q"), [("penalty", -2), ("none", 0)])
    def test_tiredness_begins_with_the_roll_after_the_last_ep(self, tired, q):
        fight = bob_attacks("", bob={"endurance": 3}, rulings={"tired": tired})
        assert (fight["Bob"].ep, fight["Bob"].overdraft, fight["Bob"].q) == (0, 1, q)

    def test_tiredness_can_stop_attacks(self):
        fight = bob_attacks(
            "", bob={"endurance": 4}, rulings={"tired": "stop"}, rolls="Ann.combat=14"
        )
        assert fight["Bob"].q is None
        assert "too tired" in fight.said + str(fight.do("Ann pass"))

    def test_ep_too_few_for_an_attack_still_pay_for_another_action(self):
        fight = bout(ann={"endurance": 3}, rulings={"tired": "stop"})
        with pytest.raises(IllegalMove, match="costs 4 EP, and Ann has 3"):
            fight.do("Ann attack Bob")
        fight.do("Ann act")
        assert fight["Ann"].ep == 2

    def test_surprise_delays_the_first_roll_and_leaves_no_defense(self):
        fight = bout(bob_q=None, bob={"surprise": 20})
        fight.do("Ann attack Bob Ann.combat=14")
        assert (vp(fight, "Bob"), lands_on(fight, "Bob")) == (31, 20)

    def test_hurrying_costs_a_point_a_segment_until_steadied(self):
        fight = bout(bob={"surprise": 3, "hurry": 3})
        assert fight["Bob"].q == -3
        fight.do("Bob steady")
        fight.do("Bob attack Ann")
        fight.do(f"Ann pass {NEXT}")
        assert fight["Bob"].q == 0

    def test_two_idle_segments_ease_it_by_one(self):
        fight = bout(bob={"surprise": 3, "hurry": 3})
        fight.do("Bob pass segments 5")
        assert (fight["Bob"].hurried, fight["Bob"].ep, lands_on(fight, "Bob")) == (1, 30, 5)

    def test_a_passive_action_puts_an_attack_back_a_segment(self):
        fight = bout()
        fight.do("Ann attack Bob")
        fight.do("Ann passive")
        fight.do("Bob pass Bob.combat=14")
        assert (fight.position.time, vp(fight, "Bob")) == (12, 37)
        fight.do("Bob pass Ann.combat=14")
        assert (fight.position.time, vp(fight, "Bob")) == (13, 31)


class TestDividingQ:
    @pytest.mark.parametrize(
        ("q", "bonus"), [(0, 0), (1, 1), (2, 2), (3, 2), (4, 3), (7, 3), (8, 4)]
    )
    def test_damage_is_read_on_the_doubles_chart(self, q, bonus):
        assert bob_attacks(f"damage {q}", 8)["Ann"].vp_lost == 6 + bonus

    def test_damage_can_be_flat(self):
        assert bob_attacks("damage 7", 8, rulings={"damage_q": "flat"})["Ann"].vp_lost == 13

    @pytest.mark.parametrize(("damage", "lost"), [(3, 8), (4, 0)])
    def test_attack_must_reach_defense(self, damage, lost):
        fight = bout(5, 5)
        fight.do("Ann attack Bob defense 5")
        fight.do(f"Bob attack Ann damage {damage} {NEXT}")
        assert fight["Ann"].vp_lost == lost

    def test_a_failed_roll_can_hit_a_worse_one(self):
        fight = bout(-6, -2)
        fight.do("Ann attack Bob")
        fight.do(f"Bob attack Ann {NEXT}")
        assert (fight["Ann"].vp_lost, fight["Bob"].vp_lost) == (5, 0)

    def test_defense_counts_against_one_opponent(self):
        cast = [
            dict(BODY, name=name, side=side)
            for name, side in zip(("Ann", "Bob", "Cy"), "abb", strict=True)
        ]
        fight = scripted("supermen", *cast, start="Ann.combat=10 Bob.combat=14 Cy.combat=14")
        fight.do("Bob attack Ann")
        fight.do("Cy attack Ann")
        fight.do(f"Ann attack Bob defense 4 {NEXT} Cy.combat=14")
        assert "Bob's attack misses" in fight.said
        assert "Cy's attack hits" in fight.said

    def test_strength_is_charisma_for_one_hit(self):
        assert bob_attacks("strength 2", 3)["Ann"].vp_lost == 3 + 15 // 4
        assert bob_attacks("strength 3", 3)["Ann"].vp_lost == 3 + 16 // 4

    @pytest.mark.parametrize(("use", "gain"), [("agility 6", 1), ("agility 5", 0), ("save 5", 2)])
    def test_agility_and_saved_q_help_the_next_roll_only(self, use, gain):
        fight = bob_attacks(use, 6)
        assert fight["Bob"].q == gain
        fight.do("Ann pass")
        fight.do(f"Bob attack Ann {NEXT}")
        assert fight["Bob"].q == 0

    def test_a_power_has_the_q_as_its_pr_until_the_next_roll(self):
        fight = bout(4, 5)
        fight.do('Ann attack Bob power "Flight" pr 3')
        assert "Flight at PR 3" in SYSTEM.status(Ask(fight.encounter), fight["Ann"]).conditions
        fight.do(f"Bob pass {NEXT}")
        assert fight["Ann"].power == ""

    @pytest.mark.parametrize(
        ("q", "line", "cause"),
        [
            (3, "attack Bob damage 2 defense 2", "takes 4 Q, and Ann has 3"),
            (-1, "attack Bob speed 1", "roll failed"),
            (3, "attack Bob pr 2", "name and a PR"),
            (3, "attack Bob grip 2", "Name the feature"),
            (3, "attack Bob x2", "One roll makes one action"),
            (3, "reduce Bob attack", "not yet divided"),
        ],
    )
    def test_a_bad_division_is_refused(self, q, line, cause):
        with pytest.raises(IllegalMove, match=cause):
            bout(q, 9).do(f"Ann {line}")

    @pytest.mark.parametrize("use", ["defense", "speed", "save"])
    def test_the_pages_list_of_uses_can_be_closed(self, use):
        with pytest.raises(IllegalMove, match="q_uses"):
            bout(4, 9, rulings={"q_uses": "page"}).do(f"Ann attack Bob {use} 2")


class TestReducing:
    def after_ann(self, line="damage 4", **settings):
        fight = bout(5, 7, **settings)
        fight.do(f"Ann attack Bob {line}")
        return fight

    def test_two_q_remove_one_of_the_chosen_use(self):
        fight = self.after_ann()
        fight.do("Bob reduce Ann damage by 3")
        assert (fight["Ann"].split, fight["Bob"].q) == (Split(attack=1, damage=1), 1)
        fight.do(f"Bob attack Ann {NEXT}")
        assert fight["Bob"].vp_lost == 7

    @pytest.mark.parametrize(
        ("ann", "bob", "cause"),
        [
            ("damage 4", "damage by 4", "takes 8 Q"),
            ("damage 4", "attack by 2", "has 1 Q on Attack"),
            ("damage 4 concealed", "damage", "doesn't know"),
        ],
    )
    def test_it_needs_the_q_and_the_knowledge(self, ann, bob, cause):
        with pytest.raises(IllegalMove, match=cause):
            self.after_ann(ann).do(f"Bob reduce Ann {bob}")

    @pytest.mark.parametrize(("option", "public"), [("", True), ("concealed", False)])
    def test_only_a_concealed_split_stays_out_of_public_view(self, option, public):
        fight = bout(5, 4)
        fight.do(f"Bob attack Ann damage 4 {option}")
        assert "4 Q on Damage" in fight.said
        assert ("damage" in "".join(fight.post()).casefold()) == public

    def test_without_defense_it_can_turn_a_hit_aside(self):
        fight = self.after_ann(rulings={"q_uses": "page"})
        fight.do(f"Bob reduce Ann attack by 2 + attack Ann {NEXT}")
        assert (fight["Ann"].vp_lost, fight["Bob"].vp_lost) == (6, 0)

    def test_rival_terrains_both_appear(self):
        fight = self.after_ann('terrain "a maze"')
        fight.do(f'Bob act terrain "fog" {NEXT}')
        assert (fight["Ann"].terrain, fight["Bob"].terrain) == (("a maze",), ("fog",))

    @pytest.mark.parametrize(("by", "terrain"), [(1, ("a maze",)), (2, ())])
    def test_it_blocks_terrain(self, by, terrain):
        fight = self.after_ann('terrain "a maze" grip 2')
        fight.do(f"Bob reduce Ann terrain by {by} + attack Ann {NEXT}")
        assert fight["Ann"].terrain == terrain

    def test_only_some_astral_planes_can_be_shaped(self):
        with pytest.raises(IllegalMove, match="astral"):
            self.after_ann('terrain "fog"', scene={"mode": "astral"})
        fight = self.after_ann('terrain "fog"', scene={"mode": "astral", "dream_plane": True})
        assert fight["Ann"].split.terrain == 1


class TestHarm:
    @pytest.mark.parametrize(
        ("ann", "ruling", "lost"),
        [
            ({"newoen": 22}, "formula", 4),  # 6 / 1.4
            ({"newoen": 27}, "formula", 3),  # 6 / 2.4, and a half rounds up
            ({"newoen": 25, "ignore_damage": 2}, "formula", 2),
            ({"ignore_damage": 9}, "formula", 0),
            ({"newoen": 22}, {"1": 2, "3": 6}, 3),
            ({"newoen": 29}, [1, 2, 3], 2),
        ],
    )
    def test_skin_temper_divides_damage(self, ann, ruling, lost):
        assert bob_attacks("", ann=ann, rulings={"skin_temper": ruling})["Ann"].vp_lost == lost

    def test_what_vp_cannot_take_comes_off_mind_dp(self):
        ann = bob_attacks("", ann={"vp_lost": 35})["Ann"]
        assert (ann.vp_lost, ann.dp) == (37, 11)

    def test_vp_lost_are_one_tally(self):
        # The page's example.
        fight = bob_attacks("", ann={"physical_vp": 30, "mental_vp": 45, "vp_lost": 35})
        assert fight["Ann"].vp_lost == 41
        assert (vp(fight, "Ann"), vp(fight, "Ann", physical_vp)) == (4, 0)

    def test_the_bodys_losses_are_the_minds(self):
        fight = bout()
        fight.do("Ann body vp 5 ep 2")
        assert (vp(fight, "Ann"), vp(fight, "Ann", physical_vp), fight["Ann"].ep) == (32, 26, 28)

    def test_a_fighter_stands_at_0_dp(self):
        ann = bob_attacks("", ann={"mental_vp": 0, "mind_dp": 6})["Ann"]
        assert (ann.dp, ann.out) == (0, "")

    @pytest.mark.parametrize(
        ("roll", "permanent", "death", "out"),
        [
            (7, 0, 0, "unconscious"),
            (8, 1, 0, "unconscious"),
            (12, 3, 0, "unconscious"),
            (17, 4, 5, "dead"),
        ],
    )
    def test_the_stand_in_injury(self, roll, permanent, death, out):
        fight = bob_attacks("", ann=FRAIL, rolls=f"injury={roll}")  # Against 10 + 1 - 4.
        ann = fight["Ann"]
        assert (ann.injury, ann.permanent, ann.death_points, ann.out) == (4, permanent, death, out)
        assert "stand-in" in fight.said

    def test_the_injury_roll_shows_its_miss_and_the_cap(self):
        said = bob_attacks("", ann=FRAIL, rolls="injury=18").said  # Against 7, with 4 Injury.
        assert "18 misses the target of 7 by 11." in said
        assert "half of the miss, rounded up: 6, capped at the Injury of 4." in said
        assert "capped" not in bob_attacks("", ann=FRAIL, rolls="injury=10").said

    @pytest.mark.parametrize(
        ("mode", "out", "head"), [("mind", "dead", 0), ("astral", "mindless", 2)]
    )
    def test_only_mind_combat_reaches_the_body(self, mode, out, head):
        fight = bob_attacks("", ann=FRAIL, rolls="injury=13", scene={"mode": mode})
        assert (fight["Ann"].out, head_dp(Ask(fight.encounter), fight["Ann"])) == (out, head)

    def test_the_gm_can_type_the_books_injury(self):
        fight = bob_attacks("", ann=FRAIL, rolls="", rulings={"injury": "manual"})
        assert (fight.question.purpose, fight.question.answerer) == ("verdict", None)
        fight.do("injured 3 permanent 1 death 2")
        ann = fight["Ann"]
        assert (ann.injury, ann.permanent, ann.death_points, ann.out) == (3, 1, 2, "unconscious")

    def test_attacks_due_together_can_drop_both(self):
        fight = bout(ann=FRAIL, bob=FRAIL)
        fight.do("Ann attack Bob")
        fight.do("Bob attack Ann Ann.injury=5 Bob.injury=5")
        assert fight.position.standing == []

    def test_a_quicker_attack_cancels_a_slower_one(self):
        fight = bout(0, 1, ann=FRAIL, bob=FRAIL)
        fight.do("Ann attack Bob")
        fight.do("Bob attack Ann speed 1 injury=5")
        assert (fight.winner, fight.position.time, fight["Bob"].dp) == ("b", 11, 2)

    def test_either_side_may_yield(self):
        fight = bout()
        fight.do("Bob yield")
        assert fight.winner == "a"


class TestAftermath:
    def test_one_ep_in_ten_needs_sleep(self):
        fight = bout()
        fight.do("Ann body ep 33 vp 9")
        fight.do("end")
        fight.do("rest rounds 5")
        assert (fight["Ann"].ep, fight["Ann"].vp_lost) == (30 - 28 - 1, 4)
        fight.do("rest")
        assert (fight["Ann"].ep, fight["Ann"].vp_lost) == (27, 0)
        fight.do("sleep hours 2")
        assert fight["Ann"].ep == 29

    def test_dp_heal_by_the_hour_and_injury_by_the_day_but_not_what_is_permanent(self):
        fight = bob_attacks("", ann=FRAIL, rolls="injury=8")
        fight.do("all rest minutes 210")
        assert (fight["Ann"].dp, fight["Ann"].out) == (-1, "unconscious")
        fight.do("all rest minutes 30")
        assert (fight["Ann"].dp, fight["Ann"].out) == (0, "")
        fight.do("all rest days 3")
        assert (fight["Ann"].dp, fight["Ann"].injury, fight["Ann"].permanent) == (1, 1, 1)
        fight.do(f"scene {NEXT}")
        assert fight["Ann"].q == 0

    def test_the_dead_do_not_heal(self):
        with pytest.raises(IllegalMove, match="dead"):
            bob_attacks("", ann=FRAIL, rolls="injury=20").do("Ann rest days 9")
