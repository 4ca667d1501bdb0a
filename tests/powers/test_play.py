"""Powers at the table. Unless something is added, a blow needs a 4 and takes 1 life."""

import pytest

from mindfray import api
from mindfray.fight.guide import completions
from tests.powers.duel import having, played

KEEN = {"name": "Keen Eye", "use": "attack", "cost": {"mana": 2}, "add": {"aim": 2}}
HEAVY = {"name": "Heavy Hand", "use": "attack", "cost": {"mana": 3}, "add": {"damage": 1}}
WALL = {"name": "Wall", "use": "defend", "cost": {"mana": 1}, "negates": True, "uses": 1}
MEND = {"name": "Mend", "use": "action", "on": "ally", "cost": {"mana": 2}, "restore": {"life": 2}}
HEX = {"name": "Hex", "use": "action", "on": "target", "add": {"aim": -2}, "lasts": 2}


def effects(fight, name):
    return [each.name for each in fight[name].active_effects]


def test_an_always_on_power_and_a_house_rule_are_itemised():
    rule = {"name": "Home ground", "who": "B", "add": {"guard": 2}}
    fight = played(rule, Ann=having({"name": "Focus", "add": {"aim": 1}}), Bo={})
    fight.do("jab blow=5")
    assert "Guard 3 + 2 Home ground = 5" in fight.said
    assert "Aim 5 + 1 Focus = 6" in fight.said
    assert fight["Bo"].life == 3


def test_a_bonus_is_its_owners_alone():
    fight = played(Ann=having({"name": "Focus", "add": {"aim": 3, "guard": 3}}), Bo={})
    fight.do("jab blow=1")
    fight.do("jab blow=6")
    assert (fight["Ann"].life, fight["Bo"].life) == (4, 3)


def test_an_always_on_power_can_be_on_whoever_is_faced():
    dread = {"name": "Dread", "on": "target", "add": {"aim": -1, "guard": -1}}
    fight = played(Ann=having(dread), Bo={})
    fight.do("jab blow=3")
    fight.do("jab blow=4")
    assert (fight["Ann"].life, fight["Bo"].life) == (4, 3)


def test_a_power_counts_outside_any_move():
    fight = played(Ann={"quick": 1}, Bo=having({"name": "Swift", "add": {"speed": 2}}))
    assert fight.view().order == ["Bo", "Ann"]


@pytest.mark.parametrize(
    "names", ["using Keen Eye, Heavy Hand", "using keen using heavy", 'using "Keen, H"']
)
def test_attack_powers_are_paid_for_and_go_into_that_attack_alone(names):
    fight = played(Ann=having(KEEN, HEAVY), Bo={})
    fight.do(f"jab Bo {names} blow=2")
    assert (fight["Ann"].mana, fight["Bo"].life) == (1, 2)
    fight.do("await")
    fight.do("jab blow=2")
    assert (fight["Ann"].mana, fight["Bo"].life) == (1, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jab using Keen, Heavy, Costly", "Costly costs 2 mana, and Ann has 1"),
        ("jab using Blood", "Blood costs 4 life, and Ann has 4 and must keep 1"),
        ("jab using Kean", "no power called 'Kean'"),
        ("jab using He", "'He' could be Heavy Hand or Hex"),
        ("jab using Wall", "Wall is a defence"),
        ("jab using Hex", "Hex takes an action: 'afflict FOE using Hex'"),
        ("jab using Boot", "Boot counts only in kick"),
        ("invoke Keen", "Keen Eye goes into an attack"),
        ("invoke", "Name one power"),
        ("aid Bo Mend", "Bo is not on Ann's side"),
        ("aid Mend", "Ann sees no ally"),
    ],
)
def test_a_misuse_is_refused_with_its_cause(line, cause):
    others = [
        {**KEEN, "name": "Costly"},
        {**KEEN, "name": "Blood", "cost": {"life": 4}},
        {**KEEN, "name": "Boot", "verbs": ["kick"]},
    ]
    fight = played(Ann=having(KEEN, HEAVY, WALL, HEX, MEND, *others), Bo={})
    with pytest.raises(api.MindfrayError, match=cause):
        fight.do(line)
    assert fight["Ann"].mana == 6


def test_a_ward_is_offered_until_it_is_used_up_and_again_in_the_next_scene():
    fight = played(Ann={}, Bo=having(WALL))
    fight.do("jab")
    assert list(fight.question.options) == ["none", "using Wall"]
    fight.do("wall")
    assert "Wall turns it aside." in fight.said
    assert (fight["Bo"].life, fight["Bo"].mana) == (4, 5)
    fight.do("await")
    fight.do("jab blow=6")
    assert fight["Bo"].life == 3
    fight.do("scene")
    fight.do("jab ward=Wall")
    assert fight["Bo"].life == 3


@pytest.mark.parametrize("line", ["aid Al Mend", "aid mend", "invoke Mend on Al", "invoke Al mend"])
def test_an_ally_is_restored_up_to_their_most(line):
    fight = played(Ann=having(MEND), Al={}, Bo={})
    fight.do("set Al life 3")
    fight.do(line)
    assert (fight["Al"].life, fight["Ann"].mana) == (4, 4)


def test_a_power_for_an_ally_serves_its_owner_too():
    fight = played(Ann=having(MEND), Al={}, Bo={})
    fight.do("set Ann life 1")
    fight.do("invoke Mend")
    assert fight["Ann"].life == 3


def test_an_effect_on_a_foe_lasts_that_many_of_their_turns():
    fight = played(Ann=having(HEX), Bo={})
    fight.do("invoke Hex")
    assert "Hex (2 turns)" in fight.view().fighters[1].conditions
    lives = []
    for _ in range(3):
        fight.do("Bo jab blow=5")
        lives.append(fight["Ann"].life)
        fight.do("Ann await")
    assert lives == [4, 4, 3]
    assert effects(fight, "Bo") == []


def test_a_power_never_becomes_the_usual_attack():
    fight = played(Ann=having(HEX), Bo={})
    fight.do("afflict Hex")
    fight.do("await")
    fight.do("Ann Bo blow=6")
    assert fight["Bo"].life == 3


@pytest.mark.parametrize(("use", "line"), [("action", "invoke Rage"), ("attack", "jab using Rage")])
def test_turns_are_counted_from_the_first_that_gains(use, line):
    rage = {"name": "Rage", "use": use, "add": {"aim": 3}, "lasts": 2}
    fight = played(Ann=having(rage), Bo={"life": 9})
    fight.do(line + " blow=1" * (use == "attack"))
    for _ in range(3):
        fight.do("Bo await")
        fight.do("Ann jab blow=1")
    assert fight["Bo"].life == 7


def test_a_defence_for_a_turn_ends_as_its_owner_next_acts():
    brace = {"name": "Brace", "use": "defend", "cost": {"mana": 1}, "add": {"guard": 3}}
    fight = played(Ann={}, Al={}, Bo=having({**brace, "lasts": "turn"}))
    fight.do("Ann jab ward=Brace blow=6")
    fight.do("Al jab blow=6")
    assert (fight["Bo"].life, fight["Bo"].mana) == (4, 5)
    fight.do("Bo await")
    fight.do("Ann jab ward=none blow=4")
    assert fight["Bo"].life == 3


@pytest.mark.parametrize(("blow", "mana", "borne"), [(3, 6, []), (4, 4, ["Sap"])])
def test_what_an_attack_drains_or_leaves_needs_a_hit(blow, mana, borne):
    sap = {"name": "Sap", "use": "attack", "on": "target", "drain": {"mana": 2}}
    fight = played(Ann=having({**sap, "add": {"aim": -1}, "lasts": "scene"}), Bo={})
    fight.do(f"jab using Sap blow={blow}")
    assert (fight["Bo"].mana, effects(fight, "Bo")) == (mana, borne)
    fight.do("scene")
    assert effects(fight, "Bo") == []


def test_a_ward_that_is_declined_leaves_no_trace():
    fight = played(Ann={}, Bo=having(WALL))
    fight.do("jab ward=none blow=1")
    assert "ward" not in fight.said


def test_only_a_negation_is_offered_against_a_power():
    brace = {"name": "Brace", "use": "defend", "add": {"guard": 3}}
    fight = played(Ann=having(HEX), Bo=having(brace, WALL))
    fight.do("afflict Hex")
    assert list(fight.question.options) == ["none", "using Wall"]
    with pytest.raises(api.IllegalMove, match="can't stop a power"):
        fight.do("Brace")
    fight.do("Wall")
    assert effects(fight, "Bo") == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jab Bo using ", {'"Keen Eye"', '"Heavy Hand"'}),
        ('jab using "Keen Eye", He', {'"Heavy Hand"'}),
        ("forget Ann Hex", {"Hex"}),
        ("learn Ann Zap add.g", {"add.guard="}),
    ],
)
def test_powers_are_completed(line, words):
    fight = played(Ann=having(KEEN, HEAVY, HEX), Bo={})
    assert set(completions(fight.encounter.system, fight.position, None, line)) == words


def test_a_defence_can_strike_back():
    thorns = {"name": "Thorns", "use": "defend", "drain": {"life": 1}, "uses": 1}
    fight = played(Ann={}, Bo=having(thorns))
    fight.do("jab ward=Thorns blow=1")
    assert fight["Ann"].life == 3


@pytest.mark.parametrize(("rank", "scales", "life"), [(1, True, 8), (5, False, 7), (5, True, 6)])
def test_a_power_with_a_rank_must_be_gained_and_may_scale(rank, scales, life):
    might = {"name": "Might", "add": {"damage": 1}, "rank": 2, "scales": scales}
    fight = played(Ann=having(might, rank=rank), Bo={"life": 9})
    fight.do("jab blow=6")
    assert fight["Bo"].life == life


def test_a_systems_own_verbs_keep_their_abbreviations():
    fight = played(Ann={}, Bo={})
    fight.do("Ann a")
    assert "Ann: await" in fight.said
