import re

import pytest

from mindfray import api
from mindfray.fight.views.viewer import PUBLIC, player_of
from mindfray.files import dump_encounter, parse_encounter, starter
from mindfray.systems import find_system, system_ids
from tests.kit import scripted
from tests.sides import monsters_and


def seen(fight, player=None):
    return fight.view(player, public=player is None).model_dump_json()


def numbers_shown(view):
    return [card.name for card in view.fighters if card.tracks]


def test_a_foes_numbers_do_not_leak_through_a_hit(fight):
    said = str(fight.do("Ara Wisp attack=9", player="Ara"))
    fight.do("4")
    assert "= 9 successes" in said and "Wisp's Willpower is damaged" in seen(fight, "Ara")
    for text in (said, seen(fight, "Ara"), seen(fight), *fight.post()):
        assert not re.search(r"Margin|damage roll|MDV 4|Willpower 6 - 2", text)
    assert fight.view("Ara").fighters[3].tracks == []
    fight.do("reveal Wisp full")
    assert "Margin 9 - 4 MDV = 5" in seen(fight, "Ara")


def test_a_roll_that_would_give_away_the_margin_goes_to_the_gm(fight):
    fight.do("Ara Wisp", player="Ara")
    assert fight.view("Ara").question.purpose == "attack"
    assert (fight.view("Bram").question, fight.view("Bram").status) == (None, "Waiting for Ara.")
    fight.do("9", player="Ara")
    assert (fight.view("Ara").question, fight.view("Ara").status) == (None, "Waiting for the GM.")
    with pytest.raises(api.NotAllowed):
        fight.do("1", player="Ara")


def test_a_player_cannot_probe_the_margin_with_typed_damage(fight):
    # Were the faces checked against the pool, the error would say how many dice there are.
    refusals = set()
    for dice in ("attack=9 damage=7,7", "attack=6 damage=7,7", "attack=0 damage=7,7"):
        with pytest.raises(api.NotAllowed, match="the GM's to make") as refusal:
            fight.do(f"Ara Wisp {dice}", player="Ara")
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_a_hidden_fighter_is_nowhere_in_what_others_see(fight):
    fight.do("reveal Wisp hidden")
    for line in ("guard", "guard"):
        fight.do(line)
    assert fight.view("Ara").status == "Waiting for the GM."
    assert fight.view("Ara").clock == "Scene 1" and "Tick 2" not in seen(fight, "Ara")
    with pytest.raises(api.IllegalMove) as refusal:
        fight.do("Bram Old", player="Bram")
    fight.do("Wisp Ara attack=9 damage=4")
    everything = [
        str(refusal.value),
        seen(fight, "Ara"),
        seen(fight),
        *fight.post(),
        *fight.moves("Bram"),
    ]
    assert not any("Wisp" in text for text in everything)
    assert "Ara's Willpower is damaged" in seen(fight, "Ara")
    with pytest.raises(api.MalformedCommand):
        fight.do("Bram Wisp", player="Bram")


def test_the_gms_own_business_stays_private(fight):
    for line in (
        "set Wisp notes a traitor",
        "note secret It is a trap.",
        "set Wisp willpower 2",
        "guard",
        "amend act",
    ):
        fight.do(line)
    for text in (seen(fight, "Ara"), seen(fight), *fight.post()):
        assert not re.search("traitor|trap|sets|amended|guard", text)


def test_the_bodily_tax_is_hidden_from_the_fighters_own_player(fight):
    fight.do("guard")
    fight.do("Old Ara attack=9 damage=4")
    fight.do("end")
    fight.do("rest")
    assert "2 bashing" in fight.view().model_dump_json() and "bashing" not in seen(fight, "Ara")
    fight.do("Ara wake")
    assert "2 bashing" in seen(fight, "Ara")


@pytest.mark.parametrize(
    "line",
    [
        "undo",
        "set Ara willpower 9",
        "Bram guard",
        "Ara Wisp !",
        "Ara Wisp mdv=0",
        "Wisp.defence=0",
        "cure",
        "go",
    ],
)
def test_a_player_cannot_do_the_gms_or_anothers_part(fight, line):
    with pytest.raises(api.CommandError):
        fight.do(line, player="Ara")
    assert fight.revision == 1


def test_what_a_player_types_ahead_is_never_taken_for_anothers_roll():
    cast = [{"name": name, "side": name, "willpower": 5} for name in ("Hag", "Ara")]
    fight = scripted("dream", *cast, start="Hag.initiative=14 Ara.initiative=5")
    fight.do("Hag pass")
    fight.do("pass initiative=5", player="Ara")
    assert fight.question.fighter == "Hag"


def test_a_player_asks_for_a_stunt_and_the_gm_grants_it(fight):
    fight.do("Ara Wisp stunt 3", player="Ara")
    assert fight.question.prompt.startswith("Ara asks for stunt 3")
    with pytest.raises(api.NotAllowed):
        fight.do("3", player="Ara")
    fight.do("1")
    assert fight.view("Ara").question.prompt == "Ara's attack roll: 7 dice"


@pytest.mark.parametrize("system", system_ids())
def test_no_foes_roll_or_track_reaches_a_post(system):
    fight = api.Fight.start(api.load(f"{system}-party"), seed=1, auto="all")
    (foe,) = (card for card in fight.view().fighters if card.side == "foes")
    (post,) = fight.post(entries=10_000)
    assert not re.search(rf"{foe.name}'s [^\n]*(roll,|\d+ - \d+ =)", post)
    (card,) = (line for line in post.splitlines() if f"{foe.name} (foes): " in line)
    assert not re.search(r"\d/\d", card)
    assert post.endswith(fight.view().status)


def test_a_post_holds_what_is_new_and_can_be_had_again(fight):
    fight.do("guard")
    assert "Ara: guard" in fight.post()[0] and "[b]Ara: guard[/b]" in fight.post("bbcode")[0]
    fight.do("act")
    (post,) = fight.post()
    assert (
        "Ara: guard" not in post
        and "Old Warden: miscellaneous action" in post
        and post.endswith("Wisp to act.")
    )


def test_names_and_notes_stay_text_in_posts():
    cast = [{"name": "@everyone **x**", "side": "party"}, {"name": "[img]<@1>", "side": "foes"}]
    fight = scripted("vers", *cast)
    fight.do("note " + "_@here_ 😀" * 900)
    messages = fight.post("discord")
    assert len(messages) > 1 and all(len(each.encode("utf-16-le")) < 4_000 for each in messages)
    assert not re.search(r"@(everyone|here|1)|(?<!\\)_|\*\*x", "".join(messages))
    assert "[img]" not in fight.post("bbcode")[0]


@pytest.mark.parametrize("name", ["", " ", "Nobody", "foes", "gm", False])
def test_a_name_that_is_no_fighters_has_no_view_and_no_rights(fight, name):
    for attempt in (fight.view, fight.moves, lambda name: fight.do("note hello", player=name)):
        with pytest.raises(api.NotAllowed, match="nobody is called"):
            attempt(name)
    assert fight.revision == 1


@pytest.mark.parametrize("name", ["Wisp", ""])
def test_the_public_view_is_the_publics_whoever_is_named(fight, name):
    assert numbers_shown(fight.view(name, public=True)) == ["Ara", "Bram"]


def test_the_public_and_a_player_without_a_fighter_can_only_watch(fight):
    fight.do("join Imp like Wisp join=1")
    assert numbers_shown(fight.view_as(player_of("Imp"))) == ["Old Warden", "Wisp", "Imp"]
    fight.do("undo")
    for viewer in (PUBLIC, player_of("Imp"), player_of("")):
        assert fight.view_as(viewer) == fight.view(public=True)
        assert fight.moves_as(viewer) == []
        for line in ("guard", "redo"):
            with pytest.raises(api.NotAllowed):
                fight.do_as(viewer, line)


@pytest.mark.parametrize(
    ("wardens", "players", "shown"),
    [
        ("Wardens", None, []),
        ("Wardens", "Wardens", ["Ann"]),
        ("Wardens", "Monsters", ["Ogre"]),
        ("Party", "Monsters", ["Ogre"]),
        *((name, None, ["Ann"]) for name in ("party", "Players", "Heroes", "PCs")),
    ],
)
def test_only_the_players_side_has_public_numbers(wardens, players, shown):
    started = api.Fight.start(api.load(monsters_and(wardens, players=players)), seed=1)
    for fight in (started, api.Fight.restore(started.export())):
        assert numbers_shown(fight.view(public=True)) == shown
        assert numbers_shown(fight.view("Ann")) == ["Ann"]
        assert ("/987" in fight.post()[0]) == ("Ogre" in shown)
        assert ("/40" in fight.post()[0]) == ("Ann" in shown)


def test_the_players_side_is_not_named_while_all_of_it_is_hidden(fight):
    assert fight.view("Wisp").players == "party"
    fight.do("reveal party hidden")
    assert fight.view("Wisp").players is None


@pytest.mark.parametrize("format", ["toml", "yaml", "json"])
def test_the_players_side_survives_a_change_and_a_file(format):
    encounter = api.load(monsters_and(players="Wardens"), {"Ann.endurance": 9})
    text = dump_encounter(encounter, format)
    assert parse_encounter(text.encode(), f"e.{format}").players == "Wardens"


@pytest.mark.parametrize(
    ("side", "typed"),
    [("Night Watch", {"Players": " night  WATCH "}), ("2", {"PLAYERS": 2})],
)
def test_the_players_side_is_typed_any_way(side, typed):
    assert api.load(monsters_and(side, **typed)).players == side


def test_a_misspelt_players_side_is_refused_and_a_blank_one_is_unset():
    with pytest.raises(api.BadInput, match=r"players should name a side.*Did you mean 'Wardens'"):
        api.load(monsters_and(players="Warden"))
    assert api.load(monsters_and(players="")).players_side() is None


@pytest.mark.parametrize("system", system_ids())
def test_a_starter_names_its_players(system):
    assert parse_encounter(starter(find_system(system)).encode(), "new.toml").players == "party"


def test_two_foes_handed_to_tactics_are_not_taken_for_a_hero():
    sides = {"Old Warden": "party", "Old": "foes", "Warden": "foes"}
    cast = [{"name": name, "side": side} for name, side in sides.items()]
    fight = api.Fight.start(
        api.load({"system": "guild", "fighter": cast}), seed=1, auto=["Old", "Warden"]
    )
    assert [card.name for card in fight.view().fighters if card.gm.auto] == ["Old", "Warden"]
