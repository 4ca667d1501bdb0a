"""The audit and the review, through the API and in the browser."""

from playwright.sync_api import expect
from pytest import approx

from tests.web.kit import PHONE, SECRETS, button

TINY = {
    "system": "guild",
    "fighter": [
        {"name": "Ara", "side": "party", "endurance": 4},
        {"name": "Warden", "side": "foes", "endurance": 4},
    ],
}
PATIENCE = 90_000


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_api_audits(server):
    asked = {"encounter": TINY, "expert": False, "effort": 0.02}
    traits = server.ok("POST", "/api/audit", asked)["traits"]
    assert ("Ara", "endurance") in [(each["fighter"], each["trait"]) for each in traits]
    assert server.call("POST", "/api/audit", asked | {"effort": 0}).status == 422


def test_a_review_is_the_gms_until_it_is_shared(server):
    fight = server.ambush()
    server.do(fight, "Ara attack Warden defend nothing")
    player, path = server.invite(fight, "Ara"), f"/api/fights/{fight}"
    own = server.ok("GET", f"{path}/review?expert=false&effort=0.01")
    swings = sum(each["decision"] + each["luck"] for each in own["actions"])
    assert own["start"] + swings == approx(own["end"])
    for method, route in (("GET", "review"), ("GET", "shared-review"), ("PUT", "shared-review")):
        assert server.call(method, f"{path}/{route}", token=player).status == 403

    assert "give away Lurker" in server.call("PUT", f"{path}/shared-review").json["message"]
    server.do(fight, "leave Lurker")
    server.do(fight, "reveal Lurker name")
    server.ok("GET", f"{path}/review?expert=false&effort=0.01")
    server.ok("PUT", f"{path}/shared-review")
    shared = server.ok("GET", f"{path}/shared-review", token=player)
    assert shared["shared"] and not any(secret in str(shared) for secret in SECRETS[1:])
    server.call("DELETE", f"{path}/shared-review")
    assert server.call("GET", f"{path}/shared-review", token=player).status == 403


def test_the_gm_reviews_and_a_player_reads_it_on_a_phone(server, gm, new_page):
    fight = server.start(TINY, auto=["all"])
    player = new_page(**PHONE)
    player.goto(f"{server.url}/join/{server.invite(fight, 'Ara')}")
    page = gm(f"/fight/{fight}")
    button(page, "More").click()
    page.get_by_role("link", name="Review the fight").click()
    expect(page.get_by_text("The luckiest rolls")).to_be_visible(timeout=PATIENCE)
    expect(button(player, "Review")).to_be_hidden()

    button(page, "Share with the players").click()
    button(player, "Review").click()
    expect(player.get_by_text("did not see is counted as luck")).to_be_visible()
    assert fits(player)
    button(page, "Stop sharing").click()
    expect(player.get_by_text("The luckiest rolls")).to_be_hidden()


def test_an_audit_in_the_lab_can_be_cancelled(server, gm):
    page = gm(f"/lab?fight={server.start(TINY)}", **PHONE)
    button(page, "Audit").click()
    button(page, "Run").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    assert fits(page)
