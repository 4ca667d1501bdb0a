from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from mindfray.web import limits

OPEN = {"/api/health"}
FOR_GUESTS = {
    "/api/me",
    "/api/rules/{system}",
    "/api/fights/{fight}",
    "/api/fights/{fight}/moves",
    "/api/fights/{fight}/commands",
    "/api/fights/{fight}/transcript",
}
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def statuses(server, fight, token, leaving_out):
    paths = server.ok("GET", "/api/openapi.json", token=None)["paths"]
    return {
        server.call(
            method.upper(),
            path.format(fight=fight, system="guild", campaign="a", name="b"),
            {},
            token=token,
        ).status
        for path in paths.keys() - leaving_out
        for method in paths[path]
    }


@pytest.mark.parametrize("token", [None, "wrong", "é" * 5, "a" * 5000])
def test_every_route_but_the_open_ones_needs_a_token(server, token):
    assert statuses(server, server.ambush(), token, OPEN) == {401}


@pytest.mark.parametrize("fighter", ["Ara", None])
def test_a_guests_token_opens_only_the_guests_routes_of_its_own_fight(server, fighter):
    fight, other = server.ambush(), server.ambush()
    token = server.invite(fight, fighter)
    assert statuses(server, fight, token, OPEN | FOR_GUESTS) == {403}
    assert statuses(server, other, token, OPEN | {"/api/me", "/api/rules/{system}"}) == {403}


def test_no_page_shows_a_fight_without_the_right_token(server):
    fight = server.ambush()
    player = server.invite(fight, "Ara")
    for path in ("/", f"/fight/{fight}", f"/lab?fight={fight}", "/build?system=guild"):
        joined = "&" if "?" in path else "?"
        for wrong in ("", f"{joined}token={player}"):
            assert "Welcome to the table" in (
                page := server.call("GET", path + wrong, token=None).text
            )
            assert "At the gate" not in page
        assert (
            "Welcome to the table"
            not in server.call("GET", f"{path}{joined}token={server.token}").text
        )
    assert "At the gate" in server.call("GET", f"/join/{player}", token=None).text
    assert server.call("GET", f"/join/{server.token}", token=None).status == 401


def test_the_printed_address_leaves_a_cookie_that_opens_pages_and_not_the_api(server):
    cookie = server.call("GET", f"/?token={server.token}", token=None).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite" in cookie
    cookie = cookie.partition(";")[0]
    page = server.call("GET", f"/fight/{server.ambush()}", token=None, Cookie=cookie)
    assert "SECRETNOTE" in page.text
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert server.call("GET", "/api/fights", token=None, Cookie=cookie).status == 401


def test_a_revoked_link_stops_working_and_the_others_do_not(server):
    fight = server.ambush()
    ara, screen = server.invite(fight, "Ara"), server.invite(fight)
    assert server.invite(fight, "Ara") == ara
    server.ok("DELETE", f"/api/fights/{fight}/link?fighter=Ara")
    assert server.call("GET", f"/api/fights/{fight}", token=ara).status == 401
    assert server.call("GET", f"/join/{ara}", token=None).status == 401
    assert server.call("GET", f"/api/fights/{fight}", token=screen).status == 200
    assert server.invite(fight, "Ara") != ara


def test_a_link_is_found_in_any_case_and_a_wrong_name_is_refused(server):
    fight = server.ambush()
    token = server.invite(fight, "Ara")
    assert server.invite(fight, "ARA") == token
    refusal = server.call("DELETE", f"/api/fights/{fight}/link?fighter=Arra")
    assert refusal.status == 404
    assert "Did you mean 'Ara'?" in refusal.json["message"]
    server.ok("DELETE", f"/api/fights/{fight}/link?fighter=ara")
    assert server.call("GET", "/api/me", token=token).status == 401


def test_a_wait_ends_when_its_token_is_revoked(server):
    fight = server.ambush()
    token = server.invite(fight, "Ara")
    path = f"/api/fights/{fight}?after={server.view(fight)['revision']}"
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(server.call, "GET", path, token=token)
        assert not wait([waiting], timeout=0.3).done
        server.ok("DELETE", f"/api/fights/{fight}/link?fighter=Ara")
        answer = waiting.result(timeout=limits.WAIT_SECONDS - 5)
    assert (answer.status, answer.json["error"]) == (401, "NoToken")


def test_a_link_outlasts_undo_and_redo_but_does_not_pass_to_a_namesake(server):
    fight = server.ambush()
    server.do(fight, "join Imp like Ara")
    token = server.invite(fight, "Imp")
    for line in ("undo", "redo", "undo"):
        server.do(fight, line)
        assert server.call("GET", "/api/me", token=token).status == 200
    server.do(fight, "join Imp like Warden")
    assert server.call("GET", "/api/me", token=token).status == 401


def test_the_link_of_a_fighter_who_was_undone_away_can_be_revoked(server):
    fight = server.ambush()
    server.do(fight, "join Imp like Ara")
    token = server.invite(fight, "Imp")
    server.do(fight, "undo")
    server.ok("DELETE", f"/api/fights/{fight}/link?fighter=imp")
    assert server.call("GET", "/api/me", token=token).status == 401


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example:80"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_site_is_refused_even_with_the_token(server, foreign):
    assert server.call("GET", "/api/fights", **foreign).status == 403
    assert server.call("GET", f"/?token={server.token}", **foreign).status == 403
    assert server.call("GET", SOCKET + "polling", **foreign).status == 403
    assert server.call("GET", SOCKET + "websocket", **UPGRADE, **foreign).status == 403


def test_our_own_pages_may_open_a_socket(server):
    own = {"Host": f"localhost:{server.port}", "Origin": f"http://localhost:{server.port}"}
    assert server.call("GET", SOCKET + "websocket", **UPGRADE, **own).status == 101


def test_a_large_request_is_refused_whether_or_not_it_states_its_length(server):
    stated = server.call("POST", "/api/fights", Content_Length=str(limits.REQUEST_BYTES + 1))
    chunked = server.call("POST", "/api/fights", iter([b" " * limits.REQUEST_BYTES, b"{}"]))
    assert (stated.status, chunked.status) == (413, 413)
    assert "6 MB" in stated.json["message"] and "6 MB" in chunked.json["message"]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/fight/<b>x", 404, "no saved fight called &#x27;&lt;b&gt;x"),
        ("/build?system=chess", 404, "Unknown system"),
        ("/build?draft=AAAA", 422, "damaged"),
        ("/lab", 422, "Open the lab from"),
        ("/docs", 404, "no such page"),
    ],
)
def test_a_bad_address_gets_a_page_that_says_why(server, path, status, cause):
    page = server.call("GET", f"{path}{'&' if '?' in path else '?'}token={server.token}")
    assert page.status == status
    assert cause in page.text
