import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from mindfray import api
from tests.fight.saves_kit import rewrite
from tests.sides import monsters_and
from tests.web.kit import AMBUSH, SECRETS

ENCOUNTERS = Path(__file__).parent.parent / "encounters"


def give(server, fight, command, token="gm", **body):
    return server.call(
        "POST", f"/api/fights/{fight}/commands", {"command": command, **body}, token=token
    )


def test_a_bot_plays_the_same_fight_as_the_python_api(server):
    fight, local = (
        server.start("guild-duel", auto=["foes"]),
        api.Fight.start(api.load("guild-duel"), seed=1, auto="foes"),
    )
    while not (view := server.view(fight))["over"]:
        line = (
            view["question"]["options"][0]
            if view["question"]
            else server.ok("GET", f"/api/fights/{fight}/moves")[0]
        )
        assert (
            give(server, fight, line, revision=view["revision"]).json["revision"]
            == view["revision"] + 1
        )
        local.do(line)
    assert view["log"] == local.view(entries=1000).model_dump(mode="json")["log"]
    assert fight in [saved["id"] for saved in server.ok("GET", "/api/fights")]
    assert (
        view["status"] in server.ok("POST", f"/api/fights/{fight}/posts", {"format": "discord"})[-1]
    )


def test_a_bot_can_list_the_rules_and_try_changing_them(server):
    book = server.ok("GET", "/api/rules/guild")
    assert {each["name"]: each["default"] for each in book["figures"]}["resist_divisor"] == 2
    assert {each["name"]: each["whose"] for each in book["totals"]}["dodge_bonus"] == "target"
    assert server.call("GET", "/api/rules/chess").status == 404
    changes = {"resist_divisor": 3, "house_rule.foes.dodge_bonus": 1}
    odds = server.ok(
        "POST", "/api/odds", {"encounter": "guild-duel", "changes": changes, "simulate": 10}
    )
    assert odds["figures"] == {"resist_divisor": 3}
    assert odds["house_rules"] == [
        {"name": "Rule for foes", "who": "foes", "add": {"dodge_bonus": 1}}
    ]


def test_an_export_comes_back_as_a_new_fight(server):
    fight = server.ambush()
    copy = server.ok("POST", "/api/restore", server.ok("GET", f"/api/fights/{fight}/export"))
    assert copy["fight"] != fight
    assert copy["log"] == server.view(fight)["log"]


def test_a_fight_that_its_system_cannot_load_is_still_exported(server):
    with closing(api.Store(server.home)) as store:
        fight = api.Fight.start(api.load("guild-duel"), store).id
    too_strong = "json_set(encounter, '$.fighter[0].damage', 99)"
    rewrite(store.path, f"UPDATE fights SET encounter = {too_strong} WHERE id = '{fight}'")
    assert "damage should be less" in server.call("GET", f"/api/fights/{fight}").json["message"]
    export = server.ok("GET", f"/api/fights/{fight}/export")
    assert export["encounter"]["fighter"][0]["damage"] == 99


def test_a_note_does_not_overtake_a_command_sent_with_since(server):
    fight = server.start("vers-duel")
    give(server, fight, "note Thunder.")
    assert [give(server, fight, "go", since=1).status for _ in range(2)] == [200, 409]


def test_of_two_commands_on_one_revision_one_is_done(server):
    fight = server.start("vers-duel")
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: give(server, fight, "note once", revision=1), range(6)))
    assert sorted(answer.status for answer in answers) == [200, *[409] * 5]
    assert server.view(fight)["revision"] == 2


def test_a_waiting_request_hears_of_a_move_made_by_another_process(server):
    fight = server.start("vers-duel")
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(server.ok, "GET", f"/api/fights/{fight}?after=1")
        api.Fight(api.Store(server.home), fight).do("note From the terminal")
        assert waiting.result()["log"][-1][0]["text"] == "From the terminal"


def test_a_player_acts_for_their_own_fighter_and_is_sent_no_secret(server):
    fight = server.ambush()
    ara, screen = server.invite(fight, "Ara"), server.invite(fight)
    assert server.ok("GET", "/api/me", token=ara) == {
        "role": "player",
        "fight": fight,
        "fighter": "Ara",
        "campaign": None,
    }
    refused = [
        give(server, fight, line, ara) for line in ("Warden attack Ara", "undo", "attack Warden !")
    ]
    refused.append(give(server, fight, "Ara attack Warden", screen))
    assert [answer.status for answer in refused] == [403] * 4
    sent = [
        *refused,
        server.call("GET", f"/api/fights/{fight}/moves", token=ara),
        give(server, fight, "attack Warden", ara),
    ]
    assert sent[-1].status == 200
    sent += [server.call("GET", f"/api/fights/{fight}", token=token) for token in (ara, screen)]
    assert not [secret for secret in SECRETS for answer in sent if secret in answer.text]
    assert all(
        secret in server.call("GET", f"/api/fights/{fight}").text
        for secret in ("Lurker", "SECRETLOG", ":987")
    )


def test_odds_agree_with_the_python_api(server):
    expected = api.odds(ENCOUNTERS / "guild-duel.toml", exact=True)
    tables = api.load(ENCOUNTERS / "guild-duel.toml").to_data()
    odds = server.ok("POST", "/api/odds", {"encounter": tables, "exact": True})
    assert (odds["method"], odds["win"]) == ("exact", pytest.approx(expected.win))


def test_odds_take_expert(server):
    cast = [{"name": name, "side": name, "endurance": 1} for name in ("foes", "party")]
    body = {"encounter": {"system": "guild", "fighter": cast}}
    assert server.ok("POST", "/api/odds", body)["good_play"] == []
    fight = server.start(body["encounter"])
    for odds in (
        server.ok("POST", "/api/odds", body | {"expert": True, "simulate": 20}),
        server.ok("GET", f"/api/fights/{fight}/odds?expert=true"),
    ):
        experts = [list(each["odds"]["playbook"]) for each in odds["good_play"]]
        assert experts == [["foes"], ["foes", "party"]]


def test_a_fight_has_odds_previews_and_advice(server):
    fight = server.start("vers-duel")
    moves = server.ok("GET", f"/api/fights/{fight}/moves")
    odds = server.ok("GET", f"/api/fights/{fight}/odds")
    assert sum(odds["win"].values()) + odds["draw"] + odds["stalemate"] == pytest.approx(1)
    assert [each["command"] for each in server.ok("GET", f"/api/fights/{fight}/previews")] == moves
    assert {
        each["command"] for each in server.ok("GET", f"/api/fights/{fight}/advice")["moves"]
    } == set(moves)


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/fights", {"encounter": "guild-dual"}, 404, "Did you mean 'guild-duel'"),
        ("/api/fights", {"encounter": str(ENCOUNTERS / "guild-duel.toml")}, 404, "no example"),
        (
            "/api/fights",
            {"encounter": {**AMBUSH, "fighter": [{"sheet": "fights.sqlite"}]}},
            422,
            "names a file",
        ),
        ("/api/fights", {"encounter": "guild-duel", "auto": ["Nobody"]}, 422, "Nobody"),
        ("/api/fights", {"encounter": "guild-duel", "sead": 1}, 422, "sead"),
        ("/api/fights", "{", 422, "JSON"),
        ("/api/fights", "[" * 100_000, 400, "pars"),
        ("/api/odds", {"encounter": "guild-duel", "simulate": 10**7}, 422, "1000000"),
        (
            "/api/odds",
            {"encounter": "guild-duel", "changes": {"Corin.endurence": 3}},
            422,
            "'endurance'",
        ),
        ("/api/restore", {"format": 1}, 422, "damaged"),
        ("/api/fights/nothing-0/commands", {"command": "go"}, 404, "nothing-0"),
        ("/api/fights/last/commands", {"command": "\ud800"}, 422, ""),
        ("/api/fights/last/commands", {"command": "frobnicate"}, 422, "frobnicate"),
        ("/api/nowhere", {}, 404, "openapi.json"),
    ],
    ids=lambda value: json.dumps(value)[:30],
)
def test_bad_requests_name_their_cause(server, path, body, status, cause):
    server.start("guild-duel")
    answer = server.call("POST", path, body)
    assert answer.status == status
    assert cause in answer.json["message"]


def test_the_manual_lists_every_route(server):
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    paths = server.ok("GET", "/api/openapi.json", token=None)["paths"]
    routes = [f"`{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    assert not [route for route in routes if route not in manual]


@pytest.mark.parametrize("players", ["Wardens", None])
def test_a_screen_and_a_post_show_only_the_players_numbers(server, players):
    fight = server.start(monsters_and(players=players))
    view = server.view(fight, token=server.invite(fight))
    assert view["players"] == players
    assert [card["side"] for card in view["fighters"] if card["tracks"]] == [players] * bool(
        players
    )
    assert "987" not in str(server.ok("POST", f"/api/fights/{fight}/posts", {}))


def test_a_token_whose_fighter_is_undone_away_is_a_screens(server):
    fight = server.start(monsters_and(players="Wardens"))
    server.do(fight, "join Imp like Ogre")
    token = server.invite(fight, "Imp")
    server.do(fight, "undo")
    assert server.view(fight, token=token) == server.view(fight, token=server.invite(fight))
    assert server.ok("GET", f"/api/fights/{fight}/moves", token=token) == []
    assert give(server, fight, "redo", token=token).status == 403
