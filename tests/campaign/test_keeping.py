"""Keeping a fight: once, never in silence over something else, and wholly or not at all."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from mindfray import api


def endurance(campaign):
    return {each.name: each.endurance for each in campaign.party}


def test_a_preview_says_what_would_carry_over_and_changes_nothing(saga, fought):
    fight = fought("set Rook endurance 7", "join Pip side=party endurance=5")
    rook, wren, pip = saga.preview(fight).characters
    assert (rook.changes, wren.changes) == (["Endurance 20/20 → 7/20"], [])
    assert (pip.joins, pip.changes) == (True, ["Endurance 5/5"])
    assert endurance(saga) == {"Rook": 20, "Wren": 12}
    saga.keep(fight, without=["pip"])
    assert endurance(saga) == {"Rook": 7, "Wren": 12}


def test_keeping_twice_counts_once_whatever_has_happened_since(saga, fought):
    first = fought("set Rook endurance 7")
    saga.keep(first)
    saga.do("set Rook endurance 9")
    saga.keep(fought("set Rook endurance -1"))
    assert saga.keep(first).already_kept
    assert endurance(saga)["Rook"] == 8
    assert [each.kept_on for each in saga.history()] == [1, 1]


def test_a_fight_that_is_played_on_is_kept_again_in_its_own_place(saga, fought):
    fight = fought("set Rook endurance 7")
    saga.keep(fight)
    fight.do("set Rook endurance 5")
    assert not saga.keep(fight).already_kept
    assert (endurance(saga)["Rook"], len(saga.history())) == (5, 1)


def test_the_last_keep_is_taken_back_with_what_followed(saga, fought):
    saga.keep(fought("set Rook endurance 7"))
    second = fought("set Wren endurance 3")
    saga.keep(second)
    saga.do("days 2")
    assert "days 2" in saga.take_back().notice
    assert (endurance(saga), saga.day) == ({"Rook": 7, "Wren": 12}, 1)
    assert [each.kept_on for each in saga.history()] == [1, None]
    saga.keep(second)
    saga.take_back()
    saga.take_back()
    assert endurance(saga) == {"Rook": 20, "Wren": 12}
    with pytest.raises(api.IllegalMove, match="nothing to take back"):
        saga.take_back()


def test_the_keep_that_began_a_campaign_can_be_taken_back_too(store, road):
    fight = api.Fight.start(road, store)
    fight.do("set Rook endurance 7")
    api.Campaign.keep_in(store, "New", fight)
    campaign = api.Campaign(store, "new")
    campaign.take_back()
    assert endurance(campaign) == {"Rook": 20, "Wren": 12}


@pytest.mark.parametrize("harm", [["set Rook endurance 7"], []])
def test_two_fights_from_one_party_make_the_gm_choose(saga, fought, harm):
    one, other = fought(*harm), fought("set Wren endurance 3")
    saga.keep(one)
    before = saga.export()
    with pytest.raises(api.Conflict, match=f"{one.id} was started from the same party"):
        saga.keep(other)
    assert saga.export() == before
    saga.keep(other, replace=True)
    assert endurance(saga) == {"Rook": 20, "Wren": 3}
    assert [each.overruled for each in saga.history()] == [True, False]
    with pytest.raises(api.Conflict):
        saga.keep(one)


def test_a_change_between_fights_is_not_overwritten_in_silence(saga, fought):
    fight = fought("set Rook endurance 7")
    saga.do("set party damage 9")
    with pytest.raises(api.Conflict, match=r"what the campaign has of Rook\.$"):
        saga.keep(fight)
    saga.keep(fight, replace=True)
    assert saga["Rook"].sheet.damage != 9
    assert saga["Wren"].sheet.damage == 9  # The fight had no news of her.


def test_a_fight_from_a_file_overwrites_no_hurt_namesake(saga, store, road):
    saga.keep(api.Fight.start(road, store))
    saga.do("set Rook endurance 9")
    with pytest.raises(api.Conflict, match="not started from the party"):
        saga.keep(api.Fight.start(road, store))


def test_names_are_followed_both_ways(saga, fought):
    fight = fought("rename Rook to Sir Rook", "set Sir Rook endurance 7", "set Wren endurance 3")
    saga.do("rename Wren to Jenny")
    saga.keep(fight)
    assert endurance(saga) == {"Sir Rook": 7, "Jenny": 3}
    assert saga.keep(fight).already_kept


def test_who_leaves_a_fight_stays_in_the_party_and_who_leaves_the_party_stays_home(saga, fought):
    saga.keep(fought("set Wren endurance 0", "leave Wren Rook"))
    assert [each.out for each in saga.party] == ["", "exhausted"]
    saga.do("leave Wren")
    assert [each.name for each in fought().position.fighters] == ["Rook", "Wolf"]


def test_a_campaign_is_restored_whole_and_goes_on_as_it_would_have(saga, fought, store):
    kept, rival = fought("set Rook endurance 7"), fought("set Wren endurance 3")
    saga.keep(kept)
    saga.do("change title The Long Road")
    api.Library(store).delete(kept.id)
    export = json.loads(json.dumps(saga.export()))
    with closing(api.Store(in_memory=True)) as other:
        api.Fight.start(api.load("dream-duel"), other)
        restored = api.Campaign.restore(export, other)
        assert restored.export() == export
        assert api.Campaign.restore(export, other).name == "The Long Road 2"
        with pytest.raises(api.Conflict, match="same party"):
            restored.keep(api.Fight(other, restored.history()[1].fight))
        restored.take_back()
        assert endurance(restored)["Rook"] == 20
    assert rival.id == saga.current_fight()


@pytest.mark.parametrize(
    "damage",
    [
        lambda export: export.pop("fights"),
        lambda export: export["fights"].clear(),
        lambda export: export["fights"][0]["fight"]["log"].clear(),
        lambda export: export.update(campaign=export["fights"][0]["fight"]),
        lambda export: export.update(format=99),
    ],
)
def test_a_damaged_export_restores_nothing(saga, fought, store, damage):
    saga.keep(fought())
    export, before = saga.export(), store.items()
    damage(export)
    with pytest.raises(api.BadInput):
        api.Campaign.restore(export, store)
    assert store.items() == before


KILLED_AT_EACH_STATEMENT = """
import os, signal
from mindfray import api
store = api.Store()
fight = api.Fight.start(api.load("guild-duel"), store, seed=1)
fight.do("set party endurance 3")
api.Campaign.preview_in(store, "Saga", fight)
store.close()
for writes in range(100):
    if not (child := os.fork()):
        store, left = api.Store(), iter(range(writes))
        def die(statement):
            if statement.startswith(("INSERT", "UPDATE", "COMMIT")) and next(left, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)
        fight = api.Fight(store, "last")
        store._connection.set_trace_callback(lambda s: store._connection.in_transaction and die(s))
        api.Campaign.keep_in(store, "Saga", fight)
        os._exit(0)
    status = os.waitpid(child, 0)[1]
    store = api.Store()
    kept = [api.Campaign(store, each.id).party[0].endurance for each in store.items("campaign")]
    print(kept, len(store.campaigns_of(fight.id)))
    store.close()
    if not status:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_a_kill_at_any_write_of_a_keep_leaves_all_of_it_or_none():
    seen = subprocess.check_output([sys.executable, "-c", KILLED_AT_EACH_STATEMENT], text=True)
    outcomes = seen.splitlines()
    assert len(outcomes) > 10
    assert list(dict.fromkeys(outcomes)) == ["[] 0", "[3] 1"]


def test_keeping_again_says_what_redo_could_have_put_back(saga, fought):
    fight = fought("set Rook endurance 7", "end", "change rushing=prose")
    saga.keep(fight)
    saga.do("days 2")
    saga.update([api.load("guild-duel").sheets[0]])
    assert "days 2; join Corin." in saga.take_back().notice
    undone, ruling = saga.preview(fight).remarks
    assert undone.endswith("taken back: days 2; join Corin.")
    assert "keeps its own rushing" in ruling


def test_a_newer_file_changes_only_what_it_gives_and_is_undone_whole(saga, tmp_path):
    (file := tmp_path / "party.csv").write_text("name,endurance\nRook,24\nwren,13\nPip,5\n")
    before = saga.party
    saga.import_characters(file)
    assert endurance(saga) == {"Rook": 24, "Wren": 13, "Pip": 5}
    assert [saga[name].sheet.speed for name in ("Rook", "Wren")] == [9, 5]
    sheets = [each.sheet for each in saga.party]
    assert saga.do("undo").notice == 'Undone: update "Rook"'
    assert "Endurance 20/20 → 24/24" in str(saga.update(sheets, preview=True))
    assert saga.party == before


@pytest.mark.parametrize("put_away", [api.Library.archive, api.Library.delete])
def test_players_do_not_follow_a_fight_that_is_put_away(store, saga, fought, put_away):
    fight = fought()
    assert saga.current_fight() == fight.id
    put_away(api.Library(store), fight.id)
    assert saga.current_fight() is None
