import shlex
from pathlib import Path


def test_a_campaign_from_the_terminal(mindfray):
    first = mindfray("play", "guild-duel", "--seed", 1, "--json")["fight"]
    mindfray("do", first, "set Corin endurance 5")
    assert "→ 5/" in mindfray("campaign", "keep", "Saga", first, "--preview")
    assert mindfray("campaign", "list", "--json") == {"items": []}
    mindfray("campaign", "keep", "Saga", first)
    assert "already" in mindfray("campaign", "keep", "Saga", first)
    assert "Now      Endurance 5/" in mindfray("sheet", "guild-party", "--campaign", "Saga")

    def chance(*more):
        return mindfray("odds", "guild-duel", "--json", *more)["win"]["party"]

    assert chance("--campaign", "Saga") < chance()
    rival = mindfray("play", "guild-duel", "--campaign", "Saga", "--json")["fight"]
    said = mindfray(
        "play", "guild-duel", "--campaign", "Saga", typed="set Corin endurance 2\nend\nkeep\n"
    )
    assert "This would carry over" in said and "Kept guild-" in said
    assert "same party" in mindfray("campaign", "keep", "Saga", rival, code=2)
    mindfray("campaign", "keep", "Saga", rival, "--replace")
    mindfray("campaign", "take-back", "Saga")
    assert "Corin 2/" in mindfray("campaign", "do", "Saga", "days 2 restless")
    mindfray("campaign", "import", "Saga", "-", typed="Name: Pip\nEndurance: 9\n")

    mindfray("export", "Saga", "-o", "saga.json")
    assert mindfray("restore", "saga.json", "--json")["name"] == "Saga 2"
    shown = mindfray("campaign", "show", "Saga 2", "--json")
    assert [card["name"] for card in shown["view"]["fighters"]] == ["Corin", "Pip"]
    assert (shown["day"], [each["kept_on"] for each in shown["history"]]) == (3, [1, None, 1])


def test_every_command_that_takes_a_campaign_names_a_missing_one(mindfray):
    mindfray("campaign", "new", "Saga", "guild-duel")
    more = {
        "balance": ["--vary", "foes.damage", "--side", "party"],
        "sweep": ["--vary", "rushing"],
        "compare": ["guild-party"],
    }
    for command in ("play", "odds", "sheet", "advise", "learn", "audit", *more):
        typed = command, "guild-duel", *more.get(command, ()), "--campaign", "Sage"
        assert "Did you mean 'Saga'?" in mindfray(*typed, code=2)


def test_a_fight_is_deleted_without_a_prompt_and_brought_back(mindfray):
    fight = mindfray("play", "guild-duel", "--json")["fight"]
    mindfray("delete", fight)
    assert mindfray("fights", "--json") == {"fights": []}
    for command in ("play", "post", "export", "delete"):
        assert "has been deleted" in mindfray(command, fight, code=2)
    assert fight in mindfray("library", "list", "--deleted")
    mindfray("library", "bring-back", fight)
    assert fight in mindfray("fights")
    assert Path(mindfray("backup", "--json")["backup"]).is_file()


def test_the_labs_answer_is_used_and_played_by_the_commands_that_it_offers(mindfray):
    aim = "--vary", "Nettle.endurance", "--side", "party", "--simulate", 50, "--quick"
    value = mindfray("balance", "guild-duel", *aim, "--json")["value"]
    mindfray("balance", "guild-duel", *aim)
    use, play = (shlex.split(line)[3:] for line in mindfray.complaints.splitlines())
    for source in (mindfray(*use, "--json")["id"], mindfray(*play, "--json")["fight"]):
        assert mindfray("sheet", source, "--json")["fighters"][1]["traits"]["endurance"] == value


def test_the_library_supplies_a_fight_and_notes_are_on_the_card(mindfray):
    mindfray("library", "save", "guild-duel", "--set", "title=Ford", "--set", "Nettle.notes=Limps")
    mindfray("library", "keep", "ford", "Nettle")
    assert "Limps" in mindfray("play", "Ford", typed="")
    assert "Nettle 3 joins" in mindfray("library", "use", "Nettle", "--in", "last", "--count", 2)
    assert "Limps" not in mindfray("do", "last", "status", "--as", "Corin")


def test_slips_of_the_hand_are_caught(mindfray):
    mindfray("campaign", "new", "Saga", "guild-duel")
    fight = mindfray("play", "guild-duel", "--campaign", "Saga", "--json")["fight"]
    assert "Did you mean 'Saga'" in mindfray("campaign", "keep", "Sagaa", fight, code=2)
    assert "Did you mean 'Saga'" in mindfray("do", fight, "keep Sagaa", code=2)
    assert "neither deleted nor" in mindfray("library", "bring-back", fight, code=2)
    assert "a new campaign" in mindfray("campaign", "keep", "Sagaa", fight, "--new")
    assert "Corin 19/20" in mindfray("campaign", "do", "Saga", "set", "Corin", "endurance", "-1")
    assert "Corin 18/20" in mindfray("do", fight, "set", "Corin", "endurance", "-2")

    saving = "library", "save", "guild-duel", "--set", "title=The ford", "--json"
    assert [mindfray(*saving)["title"] for _ in range(2)] == ["The ford", "The ford 2"]
    mindfray("library", "rename", fight, "At dusk")
    assert mindfray("play", "at dusk", "--json")["fight"] == fight
