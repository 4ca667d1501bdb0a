import pytest

from mindfray import api
from mindfray.odds.solve.forecast import odds
from tests.kit import encounter_of, reference, scripted
from tests.systems import dream_kit
from tests.systems.mindscape_kit import ARA, WARDEN, duel


def advice(fight):
    return fight.moves()[0]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("system", ["mindscape", "dream"])
def test_smart_beats_plain_in_a_mirror_duel(system, seat):
    traits = reference(f"{system}-duel").to_data()["fighter"][seat]
    pair = [
        traits | {"name": tactic, "side": tactic, "tactic": tactic} for tactic in ("smart", "plain")
    ]
    for fighters in (pair, pair[::-1]):
        win = odds(encounter_of(system, *fighters), simulate=1000, seed=1).win
        assert win["smart"] / (win["smart"] + win["plain"]) > 0.7


@pytest.mark.parametrize("total", ["speed", "mdv_penalty"])
def test_smart_gains_by_a_free_power_that_one_attack_does_not_show(total):
    iset, doubt = api.load("mindscape-duel").to_data()["fighter"]
    gifted = iset | {"powers": [{"name": "Gift", "use": "attack", "add": {total: -2}}]}
    without, with_it = (
        odds(encounter_of("mindscape", each, doubt), simulate=600, seed=1).win["party"]
        for each in (iset, gifted)
    )
    assert with_it > without + 0.1


@pytest.mark.parametrize(("cost", "is_used"), [({}, True), ({"motes": 1}, False)])
def test_smart_raises_a_dream_ward_of_dodge_and_parry_dice_only_if_it_is_free(cost, is_used):
    duel = api.load("dream-duel").to_data()
    add = {"dodge_pool": 5, "parry_pool": 5}
    duel["fighter"][0]["powers"] = [{"name": "Gift", "use": "defend", "cost": cost, "add": add}]
    said = str(api.Fight.start(api.load(duel), seed=1).do("auto all"))
    assert ("Momo uses Gift" in said) is is_used


def test_smart_goes_for_the_dreamer_who_can_neither_dodge_nor_soak():
    """Tobi hits least hard, but has 4 dice to dodge with, against the others' 5 and 7."""
    fight = api.Fight.start(api.load("dream-party"), seed=1)
    fight.do("order Gloam")
    assert advice(fight).startswith("Gloam attack Tobi")


def test_smart_spends_its_motes_up_to_the_cap():
    strong = {"charisma": 5, "presence": 5}
    assert advice(duel(warden=strong)) == "Ara direct Warden first 8"
    assert advice(duel({"motes": 5}, strong)) == "Ara direct Warden first 5"


def test_smart_takes_time_to_study_a_foe_who_can_hardly_hurt_it():
    assert advice(duel()) == "Ara monologue Warden"


def test_smart_does_not_dawdle_before_an_occultist():
    """The Warden's direct attack is as feeble as ever, but a quick one would have 10 dice."""
    assert advice(duel(warden={"wits": 5, "occult": 5})) == "Ara direct Warden first 8"


@pytest.mark.parametrize(("allies", "dodges"), [([], False), (["Bea"], True)])
def test_a_dreamer_dodges_while_an_ally_can_attack(allies, dodges):
    """The Hag's 7 dice take a point or two of Ara's 8 Willpower, and 7 dice would dodge most."""
    friends = [dream_kit.ARA | {"name": name} for name in ("Ara", *allies)]
    start = " ".join(
        f"{name}.initiative=[{die}]"
        for name, die in zip(("Hag", "Ara", *allies), (10, 2, 1), strict=False)
    )
    fight = scripted("dream", *friends, dream_kit.HAG, start=start)
    fight.do("auto Ara")
    fight.do("Hag attack Ara attack=0")
    assert ("gives up the turn for a full dodge" in fight.said) is dodges


def test_smart_performs_the_ritual_for_a_far_better_pool_but_not_with_its_last_willpower():
    sage = {"charisma": 1, "manipulation": 1, "presence": 0, "performance": 0, "occult": 5}
    assert "ritual" in advice(duel(sage))
    assert "ritual" not in advice(duel(sage | {"current_willpower": 1}))


def test_smart_shapes_whoever_that_can_put_out():
    shaper = {"graces": {"sword": 3}, "dexterity": 5, "strength": 5}
    assert "sword" in advice(duel(shaper, {"graces": {"cup": 1}}))
    assert "sword Warden aim willpower" in advice(duel(shaper))
    assert "sword" not in advice(duel(shaper, shaping_willpower=False))


@pytest.mark.parametrize("graces", [None, {"sword": 3}])
def test_only_cruel_ravishes(graces):
    def harmed(tactic):
        fighters = ARA | {"tactic": tactic, "graces": graces}, WARDEN
        return odds(encounter_of("mindscape", *fighters), simulate=300, seed=1).fighters[1].harmed

    assert harmed("smart") == 0
    assert harmed("cruel") > 0.9
