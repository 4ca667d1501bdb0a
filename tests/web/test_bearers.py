"""A house rule stays with its fighter or its side while they are renamed."""

from mindfray.web.bearers import Bearers


def draft_for(who):
    cast = [("Ara", "party"), ("Bram", "foes"), ("Cole", "foes")]
    return {
        "fighter": [{"name": name, "side": side} for name, side in cast],
        "house_rule": [{"name": "Home ground", "who": who}],
    }


def retype(bearers, fighter, key, text):
    for letters in range(len(text) + 1):
        fighter[key] = text[:letters]
        bearers.follow()


def test_it_follows_a_fighter_through_all_and_through_another_fighters_name():
    draft = draft_for("Bram")
    bearers = Bearers(draft)
    for name in ("Alla", "Arabel"):
        retype(bearers, draft["fighter"][1], "name", name)
        assert draft["house_rule"][0]["who"] == name


def test_it_follows_a_side_only_once_all_of_it_has_gone():
    draft = draft_for("foes")
    bearers = Bearers(draft)
    retype(bearers, draft["fighter"][1], "side", "orcs")
    assert draft["house_rule"][0]["who"] == "foes"
    retype(bearers, draft["fighter"][2], "side", "orcs")
    assert draft["house_rule"][0]["who"] == "orcs"


def test_picking_somebody_else_lets_the_first_go():
    draft = draft_for("Bram")
    bearers = Bearers(draft)
    draft["house_rule"][0]["who"] = "Cole"
    bearers.follow()
    retype(bearers, draft["fighter"][1], "name", "Brand")
    assert draft["house_rule"][0]["who"] == "Cole"
