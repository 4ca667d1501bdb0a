import re

import pytest

from mindfray import api
from mindfray.systems import system_ids
from tests.kit import scripted


def seen(fight, player=None):
    return fight.view(player, public=player is None).model_dump_json()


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
    fight.do("Ara Wisp attack=9 damage=7,7", player="Ara")
    assert fight.view("Ara").status == "Waiting for the GM."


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
    assert not re.search(
        rf"{foe.name}'s [^\n]*(roll,|\d+ - \d+ =)|/{foe.tracks[0].most}\b.*\n\Z", post
    )
    assert post.endswith(fight.view().status)


def test_a_post_holds_what_is_new_and_can_be_had_again(fight):
    fight.do("guard")
    assert "Ara: guard" in fight.post()[0] and "[b]Ara: guard[/b]" in fight.post("bbcode")[0]
    fight.do("act")
    (post,) = fight.post()
    assert "Ara: guard" not in post and "Old Warden: act" in post and post.endswith("Wisp to act.")


def test_names_and_notes_stay_text_in_posts():
    cast = [{"name": "@everyone **x**", "side": "party"}, {"name": "[img]<@1>", "side": "foes"}]
    fight = scripted("vers", *cast)
    fight.do("note " + "_@here_ 😀" * 900)
    messages = fight.post("discord")
    assert len(messages) > 1 and all(len(each.encode("utf-16-le")) < 4_000 for each in messages)
    assert not re.search(r"@(everyone|here|1)|(?<!\\)_|\*\*x", "".join(messages))
    assert "[img]" not in fight.post("bbcode")[0]
