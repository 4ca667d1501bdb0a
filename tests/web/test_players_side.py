"""The builder's memory of whose side is whose, as sides are typed over a letter at a time."""

import pytest

from mindfray.web.players_side import PlayersSide


class Editing:
    def __init__(self, players=None, **sides):
        self.fighters = {name: {"name": name, "side": side} for name, side in sides.items()}
        self.draft = {"fighter": list(self.fighters.values())}
        if players:
            self.draft["players"] = players
        self.players = PlayersSide(self.draft)
        self.players.follow()

    def retype(self, name, side):
        for length in range(len(side) + 1):
            self.fighters[name]["side"] = side[:length]
            self.players.follow()

    def remove(self, name):
        self.draft["fighter"].remove(self.fighters[name])
        self.players.follow()

    @property
    def side(self):
        assert PlayersSide(self.draft).name == self.players.name, "A reload would change it."
        return self.players.name


@pytest.mark.parametrize(
    ("typed", "side"),
    [("Wardens", "Wardens"), ("foes of foes", "foes of foes"), ("foes", None), ("FOES", None)],
)
def test_it_follows_a_lone_hero_but_never_into_another_side(typed, side):
    editing = Editing(Ann="party", Ogre="foes")
    editing.retype("Ann", typed)
    assert editing.side == side


def test_it_follows_a_party_once_the_last_of_them_is_renamed():
    editing = Editing(Ann="party", Bo="party", Ogre="foes")
    editing.retype("Ann", "Wardens")
    assert editing.side == "party"
    editing.retype("Bo", "Ward")
    assert editing.side is None
    editing.retype("Bo", "Wardens")
    assert editing.side == "Wardens"


def test_a_traitor_does_not_inherit_it():
    editing = Editing("Wardens", Ann="Wardens", Bo="Wardens", Ogre="foes")
    editing.retype("Bo", "Traitors")
    assert editing.side == "Wardens"
    editing.remove("Ann")
    assert editing.side is None


def test_it_stays_with_a_recruit_when_the_founder_leaves():
    editing = Editing("Wardens", Ann="Wardens", Bo="foes", Ogre="foes")
    editing.retype("Bo", "Wardens")
    editing.retype("Ann", "Traitors")
    assert editing.side == "Wardens"


def test_it_follows_those_who_are_left_after_a_removal():
    editing = Editing(Ann="party", Bo="party", Ogre="foes")
    editing.remove("Bo")
    editing.retype("Ann", "Wardens")
    assert editing.side == "Wardens"


@pytest.mark.parametrize(("players", "side"), [(None, None), ("Wardens", "Wardens")])
def test_foes_whose_name_begins_like_a_partys_do_not_take_it(players, side):
    editing = Editing(players, Ogre="Monsters", Ann="Wardens")
    editing.retype("Ogre", "Party crashers")
    assert editing.side == side


def test_a_choice_that_names_no_side_is_forgotten():
    assert "players" not in Editing("Gone", Ogre="Monsters", Ann="Wardens").draft
