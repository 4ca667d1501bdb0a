"""A hidden foe who does nothing leaves no trace, and one who acts is not taken for an ally."""

from random import Random

import pytest

from mindfray import api
from mindfray.files import dump_encounter, parse_encounter
from mindfray.systems import system_ids
from tests.kit import scripted

# Slow, so that nobody ties with it for initiative or counts their first tick from it.
LURKERS = {
    "mindscape": {"wits": 1},
    "dream": {"weapon": {"name": "Anchor", "speed": -20}},
    "guild": {"dexterity": 0},
    "supermen": {},
    "vers": {},
}
ABILITIES = ("learning", "newoen", "constitution", "agility", "strength", "charisma")
TRAITS = {
    "mindscape": {"willpower": 6, "charisma": 4, "presence": 4, "wits": 4},
    "dream": {"willpower": 6, "charisma": 3},
    "supermen": {"mass": 70} | dict.fromkeys(ABILITIES, 12),
}
PLAYERS = ("Ara", "Bram")


def cast(system, *more):
    sides = {"Ara": "party", "Bram": "party", "Ogre": "foes"}
    everyone = [*more, *({"name": name, "side": side} for name, side in sides.items())]
    return [TRAITS.get(system, {}) | fighter for fighter in everyone]


def begun(system, *more, seed=0, **keys):
    encounter = api.load({"system": system, "fighter": cast(system, *more), **keys})
    return api.Fight.start(encounter, seed=seed)


def let_it_idle(fight):
    """The GM passes the hidden foe's turn whenever the fight waits for it alone."""
    while [card.name for card in fight.view().fighters if card.due] == ["Lurker"]:
        fight.do("Lurker pass")


def refusal(fight, line, player):
    with pytest.raises(api.CommandError) as error:
        fight.do(line, player=player)
    return repr(error.value)


def all_that_is_seen(fight):
    views = [
        fight.view(player, public=not player, entries=entries).model_dump(exclude={"revision"})
        for player in (*PLAYERS, None)
        for entries in (1, 3, 1000)
    ]
    menus = [fight.moves(player) for player in PLAYERS]
    errors = [refusal(fight, line, "Ara") for line in ("attack Lurker", "Lurker pass", "Lurk")]
    return views, menus, errors, fight.post(entries=4), fight.post(entries=1000)


@pytest.mark.parametrize("side", ["foes", "spiders"])
@pytest.mark.parametrize("system", system_ids())
def test_players_see_the_same_with_and_without_an_idle_hidden_foe(system, side):
    plain = begun(system, seed=3)
    haunted = begun(system, {"name": "Lurker", "side": side, **LURKERS[system]}, seed=3)
    haunted.do("reveal Lurker hidden")
    generator = Random(system)
    for _ in range(14):
        let_it_idle(haunted)
        if plain.view().over:
            break
        assert all_that_is_seen(haunted) == all_that_is_seen(plain)
        if plain.question:
            due = None
            line = generator.choice(plain.question.options)
        else:
            due = next(card.name for card in plain.view().fighters if card.due)
            line = generator.choice(plain.moves(due))
        expected, reply = (fight.do(line, player=due) for fight in (plain, haunted))
        goes_on = not plain.view().over
        if due in PLAYERS and goes_on and haunted.view(due).status != "Waiting for the GM.":
            assert (reply.log, reply.notice) == (expected.log, expected.notice)


def test_a_sneak_has_one_heading_however_many_foes_listen():
    def sneak(*more):
        rolls = "Ara.speed=10 Bram.speed=9 Ogre.speed=8" + " Lurker.speed=1" * len(more)
        fight = scripted("guild", *cast("guild", *more), start=rolls)
        fight.do("dice foes rolled")
        if more:
            fight.do("reveal Lurker hidden")
        return str(fight.do("sneak sneak=10", player="Ara"))

    said = sneak({"name": "Lurker", "side": "foes", "dexterity": 0})
    assert said == sneak()
    assert said.startswith("Ara: sneak\n") and said.endswith("Ara is hidden.")


def test_a_reply_does_not_tell_the_tick_of_a_hidden_foe(fight):
    fight.do("reveal Old hidden")
    assert str(fight.do("guard", player="Ara")) == "Ara: guard"


def test_a_player_out_of_turn_is_not_told_of_a_hidden_foe_who_is_due():
    rolls = "Lurker.join=4 Ara.join=4 Bram.join=1 Ogre.join=1"
    lurker = {"name": "Lurker", "side": "foes", "wits": 5}
    fight = scripted("mindscape", *cast("mindscape", lurker), start=rolls)
    fight.do("reveal Lurker hidden")
    assert "It is Ara's turn." in refusal(fight, "guard", "Bram")
    fight.do("Ara guard")
    assert "Wait for the GM." in refusal(fight, "guard", "Bram")


@pytest.mark.parametrize("system", ["mindscape", "dream", "guild", "vers"])
def test_a_hidden_foes_attack_has_a_heading_of_its_own(system):
    fight = begun(system)
    fight.do("reveal Ogre hidden")
    fight.do("Ara pass !")
    fight.do(f"Ogre {fight.encounter.system.verbs[0].word} Bram !")
    lines = [line for entry in fight.view("Bram").log for line in entry]
    heading = [line.text for line in lines if line.kind == "move"][-1]
    assert heading.startswith("Someone: ") and heading.endswith(" Bram")


def test_a_hidden_side_is_named_neither_in_the_heading_nor_as_the_winner():
    fight = begun("guild", {"name": "Lurker", "side": "spiders"})
    assert fight.do("reveal spiders hidden").notice == ""
    assert fight.view().title == "spiders against party against foes"
    assert fight.view("Ara").title == "party against foes"
    fight.do("leave party foes")
    assert fight.view("Ara").status == "Victory for someone unseen."
    assert "spiders" not in fight.view("Ara").model_dump_json() + fight.post()[0]
    assert fight.winner == fight.view().winner == "spiders"


def test_a_title_that_names_a_hidden_foe_is_withheld_until_the_gm_gives_another():
    fight = api.Fight.start(api.load("guild-party"), seed=1)
    assert "The title gives away Wight" in fight.do("reveal Wight hidden").notice
    assert fight.view("Hale").title == "A fight" and "wight" not in fight.post()[0].casefold()
    assert "gives away Wight" in fight.do("title Wights!").notice
    assert fight.do("title The barrow").notice == ""
    assert fight.view("Hale").title == fight.view(public=True).title == "The barrow"
    assert fight.view().title == "The wight in the barrow"
    for line, player in (("title", None), ("title Mine", "Hale")):
        refusal(fight, line, player)


def test_the_gm_is_reminded_of_a_title_that_only_hints():
    fight = api.Fight.start(api.load("dream-party"), seed=1)
    assert "still see the title 'The Moth Who" in fight.do("reveal Gloam hidden").notice


def test_an_encounter_gives_a_public_title():
    started = begun("vers", title="Ogre's ambush", **{"Public Title": "A quiet road"})
    text = dump_encounter(started.encounter, "toml")
    assert parse_encounter(text.encode(), "e.toml").public_title == "A quiet road"
    for fight in (started, api.Fight.restore(started.export())):
        assert fight.view("Ara").title == "A quiet road"
        assert fight.do("reveal Ogre hidden").notice == ""
