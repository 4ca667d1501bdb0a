"""Copies, changes to many, new names, public names, free rolls, and changes to the rules."""

import re

import pytest

from mindfray import api
from mindfray.store.links import Link
from tests.kit import encounter_of, reference

ROOK = {"name": "Rook", "side": "party", "endurance": 20}
WOLF = {"name": "Wolf", "side": "foes", "endurance": 8}


def names(fight):
    return [each.name for each in fight.position.fighters]


def seen_by(fight, player):
    views = (fight.view(player, entries=99), fight.view(public=True, entries=99))
    return " ".join([*(view.model_dump_json() for view in views), *fight.post(entries=99)])


@pytest.fixture
def pack():
    tables = {"system": "guild", "fighter": [ROOK, WOLF | {"Count": "3", "public name": "a shape"}]}
    return api.Fight.start(api.load(tables), seed=1)


def test_copies_are_numbered_in_a_file_and_in_mid_fight(pack):
    for line in ("join like Wolf 1 x2", "join Imp x2 side=foes", "join like Rook"):
        pack.do(line)
    wolves = [f"Wolf {number}" for number in range(1, 6)]
    assert names(pack) == ["Rook", *wolves, "Imp 1", "Imp 2", "Rook 2"]
    assert pack["Wolf 5"].sheet.public_name == "a shape 5"
    assert len(pack.view().order) == 9
    pack.do("undo")
    pack.do("undo")
    assert names(pack) == ["Rook", *wolves]


@pytest.mark.parametrize("count", [0, 101, 1.5, True, "many"])
def test_a_bad_count_is_refused(count):
    with pytest.raises(api.BadInput, match="fighter Wolf: count should be a whole number"):
        api.load({"system": "guild", "fighter": [ROOK, WOLF | {"count": count}]})


@pytest.mark.parametrize(
    ("who", "left"),
    [
        ("foes", [20, 6, 6, 6]),
        ("wolf", [20, 6, 6, 6]),
        ("Rook Wolf 2", [18, 8, 6, 8]),
        ("all", [18, 6, 6, 6]),
    ],
)
def test_one_change_reaches_many(pack, who, left):
    pack.do(f"set {who} endurance -2")
    assert [each.endurance for each in pack.position.fighters] == left


@pytest.mark.parametrize("line", ["set all endurance 15", "set Wolf 7 endurance 1", "leave Wolf 7"])
def test_a_change_that_one_cannot_take_reaches_none(pack, line):
    with pytest.raises(api.CommandError):
        pack.do(line)
    assert [each.endurance for each in pack.position.fighters] == [20, 8, 8, 8]


def test_all_that_goes_by_a_name_follows_it():
    rule = {"name": "Luck", "who": "Iset", "add": {"pool": 3}}
    tables = api.load("mindscape-duel", {"Doubt.targeting": "Iset"}).to_data()
    store = api.Store(in_memory=True)
    fight = api.Fight.start(api.load(tables | {"house_rule": [rule]}), store, seed=1)
    token = store.token(Link("player", fight.id, "Iset"))
    for line in ("Doubt monologue Iset !", "dice Iset typed", "rename Iset to Lady Ash"):
        fight.do(line)
    doubt = fight["Doubt"]
    assert (doubt.studying, doubt.sheet.targeting) == ("Lady Ash", "Lady Ash")
    assert store.link(token).fighter == "Lady Ash"
    assert "3 Luck" in str(fight.do("Lady Ash direct Doubt !"))
    assert fight.question.fighter == "Lady Ash"
    with pytest.raises(api.IllegalMove, match="First answer"):
        fight.do("rename Doubt to Dread")
    fight.do("cancel")
    with pytest.raises(api.IllegalMove, match="Iset was Lady Ash's name"):
        fight.do("join Iset like Doubt")
    assert api.Fight.restore(fight.export()).encounter == fight.encounter
    fight.do("undo")
    assert (names(fight)[0], store.link(token).fighter) == ("Iset", "Iset")


def test_older_lines_are_shown_and_hidden_as_before_a_renaming():
    fight = api.Fight.start(encounter_of("guild", ROOK, WOLF, WOLF | {"name": "Lurker"}), seed=1)
    for line in (
        "reveal Lurker hidden",
        "Lurker attack Rook defend nothing !",
        "Rook attack Wolf defend nothing !",
    ):
        fight.do(line)
    before = fight.view("Rook").log
    for line in ("rename Lurker to Stalker", "rename Rook to Crow"):
        fight.do(line)
    assert fight.view("Crow").log[: len(before)] == before
    assert not re.search("Lurker|Stalker", seen_by(fight, "Crow"))
    fight.do("auto all")
    tallies = api.review(fight, expert=False, effort=0.01).fighters
    assert tallies[2].fighter == "Stalker" and tallies[2].attacks


@pytest.mark.parametrize("system", ["mindscape", "dream", "supermen", "vers", "guild"])
def test_a_whole_fight_against_a_foe_who_is_known_only_by_a_public_name(system):
    duel = api.load(f"{system}-duel")
    hero, foe = (sheet.name for sheet in duel.sheets)
    veiled = api.load(duel, {f"{foe}.public_name": "the veiled figure", "title": f"{foe} comes"})
    fight, told = api.Fight.start(veiled, seed=2, auto=["foes"]), []
    with pytest.raises(api.CommandError, match="is not a name"):
        fight.do(f"{duel.system.verbs[0].word} {foe}", player=hero)
    for _ in range(6):
        if fight.question:
            fight.do("")
        elif moves := fight.moves(hero):
            told += [*moves, str(fight.do(max(moves, key=lambda m: "veiled" in m), player=hero))]
    everything = " ".join([*told, seen_by(fight, hero)])
    assert foe not in everything
    assert re.search(f"{hero}: .* the veiled figure", fight.post(entries=99)[0])
    assert "veiled" not in str(fight.view(entries=99).log)
    with pytest.raises(api.BadInput, match="true names"):
        api.review(fight, shared=True, expert=False, effort=0.01)
    fight.do(f"set {foe} public_name none")
    assert "veiled" not in seen_by(fight, hero)


def test_a_public_name_is_nobody_elses(pack):
    for name in ("rook", "A Shape 2"):
        with pytest.raises(api.BadInput, match="is taken"):
            pack.do(f"set Wolf 1 public_name {name}")


@pytest.mark.parametrize(
    ("system", "typed", "dice"),
    [
        ("mindscape", "6 to spot the door", r" 6 dice \[(\d+ ){5}\d+\] = .* “to spot the door”"),
        ("dream", "1", r" 1 die \[\d+\] = "),
        ("supermen", "", r" 2d10 \["),
        ("vers", "for nerve", r" 3d6 \[\d \d \d\] = "),
        ("guild", "4", r" 4\+d6 \[\d\] = "),
        ("guild", "2d1-5 damage", r" -5\+2d1 \[1 1\] = -3"),
    ],
)
def test_a_free_roll_is_in_the_systems_own_dice(system, typed, dice):
    fight = api.Fight.start(reference(f"{system}-duel"), seed=1)
    before = fight.position
    assert re.search(dice, str(fight.do(f"throw {typed}")))
    assert fight.position == before


def test_a_throw_is_seen_as_a_note_is_and_undoing_it_gives_the_same_dice(pack):
    first = str(pack.do("throw 20d20", player="Rook"))
    pack.do("undo")
    assert str(pack.do("throw 20d20", player="Rook")) == first
    assert str(pack.do("reroll")).splitlines()[1].startswith("Rook throws")
    assert str(pack.do("throw 20d20", player="Rook")) != first
    pack.do("throw secret d7")
    assert "20d20" in seen_by(pack, "Rook") and "d7" not in seen_by(pack, "Rook")
    for line in ("throw secret d6", "throw 0d6", "throw 999", "throw 201d6"):
        with pytest.raises(api.MindfrayError):
            pack.do(line, player="Rook")


def test_the_rules_change_between_scenes_and_an_undo_changes_them_back():
    store = api.Store(in_memory=True)
    fight = api.Fight.start(api.load("mindscape-duel"), store, seed=1)
    fight.do("change title The second night")
    assert (fight.view().title, store.fights()[0].title) == ("The second night",) * 2
    with pytest.raises(api.IllegalMove, match="between scenes"):
        fight.do("change virtue_track double")
    for line in ("end", "change virtue_track=double house_rule.foes.pool=2", "scene"):
        fight.do(line)
    again = api.Fight.restore(fight.export())
    assert (again["Iset"].valor_track, again.encounter.rulings.virtue_track) == (6, "double")
    assert "2 Rule for foes" in str(again.do("Doubt direct Iset !"))
    assert api.odds(again, simulate=10).rulings == {"virtue_track": "double"}
    assert "foes" not in " ".join(line.text for e in fight.view("Iset").log for line in e)
    for line in ("undo", "undo"):
        fight.do(line)
    assert (fight["Iset"].valor_track, fight.encounter.house_rules) == (3, ())


def test_going_from_a_mind_to_the_astral_keeps_what_was_lost():
    duel = reference("supermen-duel")
    astral = api.Fight.start(api.load(duel, {"mode": "astral"}), seed=1)
    fight = api.Fight.start(duel, seed=1)
    for line in ("set Oracle dp -2", "end", "change scene.mode astral", "scene"):
        fight.do(line)
    assert api.sheet(fight)["fighters"][0]["derived"] == api.sheet(astral)["fighters"][0]["derived"]
    assert fight["Oracle"].dp == astral["Oracle"].dp - 2


@pytest.mark.parametrize(
    "line", ["change", "change Rook.damage=3", "change players foes", "change rushing=never"]
)
def test_a_bad_change_is_refused(pack, line):
    pack.do("end")
    with pytest.raises(api.MindfrayError) as refusal:
        pack.do(line)
    assert not isinstance(refusal.value, api.CommandFailed)


def test_an_answer_may_repeat_a_word_that_is_now_a_command():
    fight = api.Fight.start(api.load("mindscape-duel"), seed=1)
    for line in ("end", "Iset rest days ?"):
        fight.do(line)
    assert "3 days" in str(fight.do("days 3"))


@pytest.mark.parametrize(
    ("public_name", "written", "read"),
    [
        (
            "the hag",
            "The Wolf's tail, a wolf and WOLVES. Wolfs!",
            "The hag's tail, the hag and WOLVES. the hag!",
        ),
        ("Shade", "Then the wolf howls at a wolfhound.", "Then the Shade howls at a wolfhound."),
    ],
)
@pytest.mark.parametrize("command", ["note", "say"])
def test_a_true_name_is_masked_in_the_gms_prose_whatever_its_capitals(
    command, public_name, written, read
):
    fight = api.Fight.start(encounter_of("guild", ROOK, WOLF | {"public_name": public_name}))
    fight.do(f"{command} {written}")
    assert fight.view("Rook").log[-1][-1].text == read
    assert fight.view().log[-1][-1].text == written


def test_the_gm_is_told_once_of_what_gives_a_true_name_away():
    fight = api.Fight.start(encounter_of("guild", ROOK, WOLF))
    fight.do("change title The Wolf comes")
    fight.do("join like Wolf")
    assert "still see Wolf 2 by name" in fight.do("set Wolf public_name a shape").notice
    fight.do('set "Wolf 2" public_name a shadow')
    assert fight.do("join like Wolf 2").notice == ""
