"""What the table's buttons, fields and log say, without a browser."""

from types import SimpleNamespace

import pytest

from mindfray import api
from mindfray.fight.views.viewer import GM, PUBLIC, player_of
from mindfray.referee.encounter import Answerer
from mindfray.web.pages.offers import Menu, offers

BALM = {"name": "Balm", "use": "action", "on": "ally", "uses": 1, "restore": {"endurance": 2}}


def skirmish(*powers):
    cast = {"Ara": "party", "Pell": "party", "Bram": "foes", "Cole": "foes"}
    fighters = [{"name": name, "side": side, "endurance": 40} for name, side in cast.items()]
    fighters[0]["powers"] = list(powers)
    fight = api.Fight.start(api.load({"system": "guild", "fighter": fighters}), seed=1)
    fight.do("order Ara Bram")
    return fight


def menu_of(fight, actor, viewer):
    room = SimpleNamespace(fight=fight, ask=Answerer(fight.encounter))
    return Menu([actor], actor, offers(room, fight.view_as(viewer, 1), actor, viewer))


@pytest.mark.parametrize("viewer", [GM, player_of("Ara")])
def test_moves_keep_their_places_when_the_target_changes(viewer):
    menu = menu_of(skirmish(BALM), "Ara", viewer)
    places = []
    for target in ("Bram", "Cole"):
        menu.pick(target)
        places.append([offer.line.replace(target, "FOE") for offer in menu.shown])
    assert places[0] == places[1]


@pytest.mark.parametrize(
    ("power", "wasted"),
    [(BALM, ["Ara invoke using Balm"]), (BALM | {"add": {"recovery": 1}, "lasts": "scene"}, [])],
)
def test_a_power_that_only_restores_is_marked_on_whoever_lacks_nothing(power, wasted):
    fight = skirmish(power)
    fight.do("set Pell endurance 30")
    menu = menu_of(fight, "Ara", player_of("Ara"))
    assert [offer.line for offer in menu.offers if offer.in_vain] == wasted


def test_the_gms_log_marks_just_what_the_players_are_not_told():
    fight = skirmish(BALM)
    for line in ("learn Bram Shroud use=defend negates=true", "Ara attack Cole"):
        fight.do(line)

    def log(viewer):
        return [line for entry in fight.view_as(viewer, 99).log for line in entry]

    unmarked = [line.text.removesuffix(line.withheld).strip() for line in log(GM)]
    assert any("Shroud" in line.withheld for line in log(GM))
    assert list(filter(None, unmarked)) == [line.text for line in log(player_of("Ara"))]
    assert not any(line.withheld for line in log(PUBLIC) + log(player_of("Ara")))
