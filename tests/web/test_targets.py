from mindfray.web.targets import Targets


def trio():
    return [{"name": "Ara", "targeting": "bram"}, {"name": "Bram"}, {"name": "Bo"}]


def test_a_target_is_followed_through_a_blank_anothers_name_and_a_reload():
    cast = trio()
    seats = Targets(cast, {}).seats
    for name in ("B", "", "Bo", "Bor"):
        targets = Targets(cast, seats)
        cast[1]["name"] = name
        targets.follow()
        seats = targets.seats
    assert cast[0]["targeting"] == "Bor"


def test_a_new_choice_of_target_stands():
    cast = trio()
    targets = Targets(cast, {})
    cast[0]["targeting"] = "weakest"
    targets.follow()
    cast[1]["name"] = "Brand"
    targets.follow()
    assert cast[0]["targeting"] == "weakest"
