"""The GM sets values, writes notes, and says who is in the fight."""

from dataclasses import replace

import pytest

from mindfray import api
from mindfray.referee.encounter import Answerer
from mindfray.systems.mindscape.state import Harm
from tests.fight import riddles
from tests.kit import scripted


def begun(example, *lines, seed=2, **changes):
    fight = api.Fight.start(api.load(example, changes), seed=seed)
    for line in lines:
        fight.do(line)
    return fight


def refused(fight, line, words):
    before = fight.position
    with pytest.raises(api.MindfrayError, match=words):
        fight.do(line)
    assert fight.position == before


def dreamers(*lines, foes=("Proctor",)):
    """Each has 6 health and 6 Willpower."""
    cast = [{"name": name, "side": "foes", "willpower": 6} for name in foes]
    cast.append({"name": "Momo", "side": "party", "willpower": 6})
    return begun({"system": "dream", "fighter": cast}, *lines)


# Setting.


def test_an_opponent_is_respelt_and_must_be_a_foe():
    fight = begun("supermen-duel", "go", "go")
    for text in ("nobody", "Lumen"):
        refused(fight, f"set Lumen opponent {text}", "a standing foe of Lumen")
    fight.do("set Lumen opponent cuckoo")
    assert fight["Lumen"].opponent == "Cuckoo"


@pytest.mark.parametrize("key", ["weapon", "sheet.weapon"])
def test_a_weapon_is_looked_up(key):
    fight = dreamers()
    said = str(fight.do(f"set Momo {key} Great Sword"))
    assert fight["Momo"].weapon == ("great sword", 0, 2, 6, -1)
    assert "great sword (accuracy 2, damage 6, defence -1)" in said
    fight.do("set Momo weapon.damage +1")
    assert fight["Momo"].weapon == ("great sword", 0, 2, 7, -1)
    refused(fight, f"set Momo {key} great swrod", "Did you mean 'great_sword'")


def test_no_track_passes_its_maximum_though_the_card_does_not_show_it(fight):
    refused(dreamers(), "set Momo health 40", "Health would be 40 of 6")
    refused(dreamers(), "set Momo motes +1", "The sheet's motes are")
    refused(fight, "set Ara valor_track 3", "The Valor track holds 2")


def test_a_new_maximum_keeps_what_was_lost():
    fight = dreamers("set Momo health -2", "set Momo sheet.willpower +2")
    assert (fight["Momo"].sheet.willpower, fight["Momo"].health) == (8, 6)
    fight.do("set Momo sheet.willpower -=3")
    assert (fight["Momo"].sheet.willpower, fight["Momo"].health) == (5, 3)


def test_a_starting_value_on_the_sheet_is_taken_as_it_is():
    fight = dreamers("set Momo willpower 4", "set Momo current_willpower 3")
    assert fight["Momo"].willpower == 3


def test_a_list_on_the_sheet_adds_to_what_the_fight_has_done(fight):
    fight.do("set Ara ravished valor")
    fight.do("set Ara sheet.ravished [compassion]")
    assert fight["Ara"].ravished == {"valor", "compassion"}


def test_lists_and_tables_are_typed_as_in_a_file(fight):
    fight.do('set Ara charms [{name = "Iron Will", minimum = 3}]')
    fight.do("set Ara charms += {name = Quick Wit, minimum = 2, cost = 1}")
    assert [charm.name for charm in fight["Ara"].sheet.charms] == ["Iron Will", "Quick Wit"]
    fight.do("set Ara charms -= iron will")
    fight.do("join Cy like Ara wits=+1 essence-=1 ravished=[valor] graces={cup = 2} join=1")
    sheet = fight["Cy"].sheet
    assert (sheet.wits, sheet.essence, sheet.ravished, sheet.graces.cup) == (3, 1, ("valor",), 2)
    assert [charm.name for charm in sheet.charms] == ["Quick Wit"]


def test_a_newcomers_bonus_is_read_as_in_a_file():
    assert begun("guild-duel", "join Cy side=FOES dexterity=+5")["Cy"].sheet.dexterity == 5


def test_a_wait_can_be_adjusted(fight):
    fight.do("set Wisp due +2")
    assert fight.position.due[fight.position.seat("Wisp")] == 4


@pytest.mark.parametrize(
    ("example", "key", "empty", "full"),
    [
        ("dream-party", "health", "0", "1"),
        ("guild-party", "endurance", "0", "1"),
        ("mindscape-party", "willpower", "0", "1"),
        ("supermen-party", "dp", "-=99", "1"),
        ("vers-party", "focus", "0 0 0 1", "0 0 0 0"),
    ],
)
def test_giving_back_what_was_lost_brings_a_fighter_in(example, key, empty, full):
    changes = {"rulings.out_at_level_four": True} if example == "vers-party" else {}
    fight = begun(example, **changes)
    name = fight.position.fighters[0].name
    fight.do(f"set {name} {key} {empty}")
    assert fight[name].out
    refused(fight, f"rejoin {name}", "straight out again")
    assert f"{name} is back in the fight." in str(fight.do(f"set {name} {key} {full}"))
    assert fight.view().fighters[0].when
    assert not fight[name].out


def test_a_plug_in_needs_no_hook_to_be_set_safely(install):
    cast = [{"name": "A", "side": "a", "nerve": 1}, {"name": "B", "side": "b", "wit": 5}]
    fight = scripted("riddles", *cast)
    refused(fight, "set A nerve 2", "Nerve would be 2 of 1")
    fight.do("set A mood.pride +2")
    fight.do("B pose A riddle=12")
    assert fight["A"].out == "stumped"
    fight.do("set A sheet.nerve 3")
    assert (fight["A"].nerve, fight["A"].mood, fight["A"].out) == (2, (2, 0), "")


def test_a_value_that_a_rule_would_fail_on_is_refused(install):
    install(replace(riddles.SYSTEM, threat=lambda ask, fighter: 1 / fighter.patience))
    fight = scripted("riddles", {"name": "A", "side": "a"}, {"name": "B", "side": "b"})
    refused(fight, "set A patience 0", "patience can't be 0")


def test_a_value_that_no_move_could_spend_is_refused():
    refused(begun("supermen-duel"), "set Lumen q 10000", "can be 200 at most")


def test_harm_beyond_the_bodys_vp_is_pointed_out():
    fight = begun("supermen-duel", **{"Lumen.physical_vp": 32})
    assert "The other 9 is harm to the body" in str(fight.do("Lumen body vp 41"))


# Notes.


@pytest.mark.parametrize(
    ("line", "public", "gm"),
    [
        ("note Secret doors open.", "Secret doors open.", "Secret doors open."),
        ("public-note secret doors open.", "secret doors open.", "secret doors open."),
        ("note secret Wisp lies.", None, "[Secret] Wisp lies."),
        ("secret-note Secret doors open.", None, "[Secret] Secret doors open."),
    ],
)
def test_a_note_is_whole_and_a_secret_one_is_marked(fight, line, public, gm):
    before = fight.view(public=True).log
    assert str(fight.do(line)) == gm
    news = [each.text for entry in fight.view(public=True).log[len(before) :] for each in entry]
    assert news == ([public] if public else [])


# Who is in the fight.


def test_a_beaten_foe_who_leaves_stays_away_until_asked():
    fight = dreamers("set Proctor health 0", "leave Proctor", "all rest")
    assert fight["Proctor"].health == 0
    refused(fight, "leave Proctor", "already left")
    refused(fight, "scene", "two sides standing")
    for line in ("Proctor rest", "join Imp like Proctor", "scene"):
        fight.do(line)
    assert fight["Proctor"].out == "left"
    fight.do("rejoin Proctor")
    assert not fight["Proctor"].out


def test_a_beaten_foe_returns_only_for_a_rematch():
    assert dreamers("set Proctor health 0", "join Imp like Proctor", "scene")["Proctor"].out
    assert "Proctor is back in the fight." in str(dreamers("set Proctor health 0").do("scene"))


@pytest.mark.parametrize(
    ("line", "healths"),
    [("rest", [0, 6]), ("wake", [0, 6]), ("all rest", [6, 6]), ("Foes rest", [6, 2])],
)
def test_a_move_between_scenes_is_for_the_players_unless_told(line, healths):
    fight = dreamers("set Momo health 2", "set Proctor health 0", line)
    assert [each.health for each in fight.position.fighters] == healths
    if "rest" in line:
        fight.do("reroll")
        assert [each.health for each in fight.position.fighters] == healths


@pytest.mark.parametrize(
    "line",
    [
        "join Lurker like Wisp hidden",
        "join Lurker hidden side=foes willpower=4",
        'join {"name": "Lurker", "side": "foes", "willpower": 4} hidden',
    ],
)
def test_a_reinforcement_can_arrive_unseen(fight, line):
    def seen():
        return [fight.view(who).model_dump(exclude={"revision"}) for who in ("Ara", "Bram")]

    before = seen()
    fight.do(f"{line} join=0")
    assert fight["Lurker"].side == "foes"
    assert seen() == before
    assert "Lurker" not in "".join(fight.post())


@pytest.mark.parametrize("line", ["set Ara dice typed", "join Cy like Ara dice=3", "Ara dice 2"])
def test_a_word_is_not_taken_for_a_slip_of_an_unlike_one(fight, line):
    refused(fight, line, r"^(?!.*medicine)")


# How the table is run.


@pytest.mark.parametrize("line", ["reveal", "reveal Ghoul", "reveal all", "reveal Ghoul Wight"])
def test_nothing_is_revealed_without_a_level(line):
    fight = begun("guild-party", "join Ghoul like Wight hidden")
    refused(fight, line, "hidden, name, tracks or full.*hidden for Ghoul")
    assert "Ghoul" not in [card.name for card in fight.view(public=True).fighters]


def test_dice_and_ask_alone_say_how_things_stand_and_change_nothing():
    fight = dreamers("dice Momo", "ask Proctor")
    refused(fight, "dice", "typed or rolled.*rolled for Proctor; typed for Momo")
    refused(fight, "ask", "on or off.*on for Proctor; off for Momo")


@pytest.mark.parametrize("value", ["6", "1", "-1", "full", "3,0,0,0"])
def test_a_ladder_of_conditions_says_what_it_takes(value):
    fight = begun("vers-duel")
    refused(fight, f"set Odile focus {value}", "'suffer' and 'shed'.*takes four counts")
    fight.do("set Odile focus 2,1,0,0")
    assert fight.position.fighters[0].focus == (2, 1, 0, 0)


def test_a_scene_without_foes_says_how_to_bring_them_back():
    fight = begun("guild-duel", "set Nettle endurance 0")
    refused(fight, "scene", "Add a fighter.*'Rest and recover'.*Nettle, and then .*heal")
    fight.do("Nettle heal")
    fight.do("Nettle sleep")
    fight.do("scene")
    assert not fight.position.decided


def test_a_card_adds_up_the_harms_that_are_to_land_on_one_virtue():
    fight = begun("mindscape-duel")
    fighter = fight.position.fighters[0].but(new_harms=(Harm("valor", 1), Harm("valor", 1)))
    status = fight.encounter.system.status(Answerer(fight.encounter), fighter)
    assert status.private == ["2 Valor damage to land"]
