"""What goes from one fight to the next, and what the next one makes of it."""

from dataclasses import fields

import pytest
from pytest import approx

from mindfray import api
from mindfray.systems import find_system, system_ids
from tests.campaign.conftest import ROOK, WOLF, WREN
from tests.kit import encounter_of, reference

HARMS = {
    "mindscape": {
        "willpower": 1,
        "lost": 2,
        "restored": 1,
        "bashing": 2,
        "ravished": frozenset({"valor"}),
        "channels": ("conviction",),
    },
    "dream": {"health": 3, "willpower": 2, "channels": ("conviction",)},
    "supermen": {"vp_lost": 5, "dp": 2, "injury": 2, "permanent": 1, "ep": 7, "weariness": 1},
    "vers": {"focus": (1, 1, 0, 0), "morale": (0, 0, 1, 0), "health": (2, 0, 0, 0)},
    "guild": {"endurance": 6, "wounds": 9, "carried": 1},
}
PASSING = {
    "mindscape": {"penalty": 2, "conviction_track": 1, "ritual": True},
    "dream": {"strain": 2},
    "supermen": {"saved": 3, "rested": 4},
    "vers": {"actions": 1},
    "guild": {"actions": 2, "hidden": True},
}


def typed(value):
    return " ".join(map(str, value)) if isinstance(value, tuple | frozenset) else value


@pytest.mark.parametrize("system", HARMS)
def test_harm_lasts_and_what_was_about_one_fight_does_not(system, store):
    duel = reference(f"{system}-duel")
    hero, foe = (sheet.name for sheet in duel.sheets)
    first = api.Fight.start(duel, store, seed=1)
    fresh = api.Fight.start(duel, seed=1)
    for key, value in (HARMS[system] | PASSING[system]).items():
        first.do(f"set {hero} {key} {typed(value)}")
    first.do(f"effect {hero} {foe} Dazed")
    api.Campaign.keep_in(store, "Saga", first)

    second = api.Campaign(store, "Saga").start(duel, seed=1)
    assert {key: getattr(second[hero], key) for key in HARMS[system]} == HARMS[system]
    assert all(getattr(second[hero], key) == getattr(fresh[hero], key) for key in PASSING[system])
    assert not second[hero].active_effects
    assert second[foe].sheet == fresh[foe].sheet


@pytest.mark.parametrize("system", [*map(find_system, system_ids())], ids=system_ids())
def test_what_a_system_declares_is_its_own(system):
    assert set(system.lasting) <= {each.name for each in fields(system.fighter)}
    assert set(system.circumstances) <= set(system.sheet.model_fields)
    assert system.verb(system.a_day).when.name == "AFTER"


@pytest.mark.parametrize("system", HARMS)
def test_three_fights_by_the_tactics_with_days_between(system, store):
    encounter = api.load(f"{system}-party", {"all.tactic": "plain"})
    saga = api.Campaign.create(store, "Saga", encounter)
    for seed in range(3):
        fight = saga.start(encounter, seed=seed, typed=["all"])
        assert [each.name for each in saga.party if each.name in fight.view().order]
        for line in ("dice rolled", "auto all"):
            fight.do(line)
        while fight.question:
            fight.do("")
        saga.keep(fight)
        if system == "guild":
            saga.do("heal")
        saga.do("days 4")
        if all(card.out for card in saga.view().fighters):
            saga.take_back()
    assert len(saga.history()) == 3
    assert api.Campaign.restore(saga.export(), store).party == saga.party


def test_a_plug_in_that_declares_nothing_keeps_all_of_its_state(store, install):
    cast = [{"name": "Ann", "side": "party"}, {"name": "Sphinx", "side": "foes"}]
    duel = encounter_of("riddles", *cast)
    fight = api.Fight.start(duel, store)
    for line in ("set Ann nerve 2", "set Ann patience 3"):
        fight.do(line)
    api.Campaign.keep_in(store, "Saga", fight)
    saga = api.Campaign(store, "Saga")
    saga.do("days 2")
    ann = saga.start(duel)["Ann"]
    assert (ann.nerve, ann.patience, saga.day) == (2, 3, 3)


def test_the_odds_are_those_of_the_party_as_they_stand(store, install):
    """A riddle wins on 8 or more from 2d6, so p = 15/36. At 1 Nerve each, the first has 1/(2-p)."""
    ann = {"name": "Ann", "side": "party", "wit": 0, "nerve": 4}
    duel = encounter_of("riddles", ann, {"name": "Sphinx", "side": "foes", "wit": 0, "nerve": 1})
    saga = api.Campaign.create(store, "Saga", duel)
    saga.do("set Ann nerve 1")
    hurt = api.load(duel, campaign=saga)
    assert api.odds(hurt, exact=True).win["party"] == approx(36 / 57)
    # She has lost 3, so a sheet's 5 leaves her 2. She loses if the Sphinx wins two exchanges.
    cells = api.sweep(hurt, {"Ann.nerve": [4, 5]}, exact=True).cells
    assert [cell.odds.win["party"] for cell in cells] == approx([36 / 57, 1 - (21 / 57) ** 2])
    assert api.odds(api.load(saga.start(duel)), exact=True).win["party"] == approx(36 / 57)


def test_someone_who_is_unfit_is_there_but_out_and_the_lab_copes(saga, road):
    saga.do("set Wren endurance 0")
    assert saga.start(road)["Wren"].out == "exhausted"
    hurt = api.load(road, campaign=saga)
    alone = api.odds(encounter_of("guild", ROOK, WOLF), exact=True).win
    assert api.odds(hurt, exact=True).win == approx(alone)
    assert api.audit(hurt, expert=False, effort=0.01).traits
    assert api.odds(hurt, simulate=50, expert=True).good_play
    saga.do("set Rook endurance 0")
    with pytest.raises(api.BadInput, match="Nobody in Saga is fit to fight: Rook is exhausted"):
        saga.start(road)


def test_the_party_takes_the_place_of_the_files_players(saga):
    heroes = {"name": "Stranger", "side": "Wardens"}
    tables = {
        "system": "guild",
        "players": "Wardens",
        "fighter": [WOLF | {"targeting": "Stranger"}, heroes],
        "house_rule": [{"name": "Luck", "who": "Stranger", "add": {"damage_bonus": 1}}],
    }
    joined = api.load(tables, campaign=saga)
    assert [(each.name, each.side) for each in joined.sheets] == [
        ("Wolf", "foes"),
        ("Rook", "Wardens"),
        ("Wren", "Wardens"),
    ]
    assert (joined.sheets[0].targeting, joined.house_rules) == (None, ())
    foes_alone = api.load({"system": "guild", "fighter": [WOLF]}, campaign=saga)
    assert [each.name for each in foes_alone.sheets] == ["Rook", "Wren", "Wolf"]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ("dream-duel", "Saga is played in guild"),
        ({"system": "guild", "fighter": [WOLF, WOLF | {"name": "A", "side": "b"}]}, "No side"),
        ({"system": "guild", "fighter": [WREN | {"side": "foes"}]}, "Wren is in the party, and"),
        ({"system": "guild", "fighter": [ROOK]}, "two or more sides"),
    ],
)
def test_an_encounter_that_the_party_cannot_face(saga, tables, cause):
    with pytest.raises(api.BadInput, match=cause):
        api.load(tables, campaign=saga)


def test_a_campaigns_rules_hold_unless_the_encounter_says_otherwise(store, road):
    def rule(name, who, bonus):
        return {"name": name, "who": who, "add": {"damage_bonus": bonus}}

    rules = [rule("Oath", "party", 1), rule("Den", "foes", 2)]
    first = road.to_data() | {"rulings": {"rushing": "prose"}, "house_rule": rules}
    saga = api.Campaign.create(store, "Saga", api.load(first | {"figures": {"rest": 7}}))
    joined = api.load(road, campaign=saga)
    assert (joined.rulings.rushing, joined.figures.rest) == ("prose", 7)
    assert [each.name for each in joined.house_rules] == ["Oath"]

    own = {"rulings": {"rushing": road.rulings.rushing}, "house_rule": [rule("Oath", "party", 3)]}
    joined = api.load(road.to_data() | own, campaign=saga)
    assert joined.rulings.rushing == road.rulings.rushing != "prose"
    assert [each.add for each in joined.house_rules] == [{"damage_bonus": 3}]


def test_whose_mind_it_is_belongs_to_the_encounter(store):
    duel = reference("supermen-duel")
    saga = api.Campaign.create(store, "Saga", api.load(duel, {"Oracle.surprise": 3}))
    assert (saga["Oracle"].sheet.owner, saga["Oracle"].surprise) == (False, 0)
    assert saga.start(duel, typed=["all"])["Oracle"].sheet.owner


def test_days_bring_each_systems_rest(store):
    def after(system, hero, lines):
        saga = api.Campaign.create(store, system, reference(f"{system}-duel"))
        name = saga.party[0].name
        for line in (*(f"set {name} {key} {value}" for key, value in hero.items()), *lines):
            saga.do(line)
        return saga[name]

    # Sleep refills all but the wounds, a day heals 1 Injury, and each success is a Willpower.
    assert after("guild", {"endurance": 2, "wounds": 5}, ["days"]).endurance == 15
    assert after("supermen", {"injury": 3}, ["days 2", "days 5 restless"]).injury == 1
    assert after("dream", {"willpower": 1}, ["days 1 recovery=2"]).willpower == 3
    assert after("vers", {"focus": "0 1 0 0"}, ["days focus_recovery=3"]).focus == (0, 0, 0, 0)
    rested = after("mindscape", {"willpower": 2, "lost": 2}, ["days 1"])
    assert (rested.willpower, rested.restored) == (4, 2)


def test_real_dice_are_asked_for_between_fights_and_no_fight_starts_meanwhile(store):
    duel = reference("dream-duel")
    saga = api.Campaign.create(store, "Saga", duel)
    name = saga.party[0].name
    for line in ("dice typed", f"set {name} willpower 1", "days 2", "1"):
        saga.do(line)
    with pytest.raises(api.IllegalMove, match="waiting for an answer"):
        saga.start(duel)
    saga.do("2")
    assert (saga[name].willpower, saga.day) == (4, 3)


def test_the_bodily_tax_stays_hidden_from_the_player(store):
    duel = api.load("mindscape-duel")
    fight = api.Fight.start(duel, store)
    for line in ("set Iset willpower 2", "set Iset lost 3", "end", "rest"):
        fight.do(line)
    (iset,) = api.Campaign.keep_in(store, "Saga", fight).characters
    assert "now bodily tax: 3 bashing" in iset.changes
    saga = api.Campaign(store, "Saga")
    assert "bashing" not in saga.view("Iset").model_dump_json()
    saga.do("wake")
    assert "3 bashing" in saga.view("Iset").model_dump_json()


def test_a_newer_sheet_shows_what_changed_and_keeps_the_harm(store, tmp_path):
    saga = api.Campaign.create(store, "Saga", api.load("mindscape-duel"))
    for line in ("set Iset willpower 2", "set Iset ravished valor", "learn Iset Grit add.mdv=1"):
        saga.do(line)
    newer = tmp_path / "party.csv"
    newer.write_text("name,willpower,charisma,essence,valor\nIset,7,4,2,3\nPell,4,2,1,2\n")
    said = str(saga.import_characters(newer))
    assert "sheet's charisma 5 → 4" in said and "Willpower 2/5 → 4/7" in said
    iset = saga["Iset"]
    assert (iset.ravished, [each.name for each in iset.sheet.powers]) == ({"valor"}, ["Grit"])
    assert [each.name for each in saga.party] == ["Iset", "Pell"]

    newer.write_text("name,willpower,current willpower\nIsetta,7,6\n")
    saga.import_characters(newer, name="iset")
    assert saga["Iset"].willpower == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scene", "is for a fight"),
        ("Rook attack Wren", "nobody to fight"),
        ("join Imp side=foes", "on one side"),
        ("set Wren side foes", "on one side"),
        ("days 0", "from 1 to 100"),
        ("amend stunt 2", "no command"),
        ("undo", "nothing to undo"),
    ],
)
def test_what_cannot_be_done_between_fights(saga, line, cause):
    before = saga.export()
    with pytest.raises(api.CommandError, match=cause):
        saga.do(line)
    assert saga.export() == before
