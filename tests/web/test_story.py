"""Narration, held moves and posts, on the table and over HTTP."""

from playwright.sync_api import expect

from tests.web.kit import PHONE, button, log

MIND = {"charisma": 3, "presence": 3, "willpower": 6, "essence": 2}
SIDES = {"Ara": "party", "Bram": "party", "Warden": "foes"}
CAST = [{"name": name, "side": side, **MIND} for name, side in SIDES.items()]


def test_a_story_and_a_held_move_from_a_phone(server, gm, new_page):
    fight = server.start({"system": "mindscape", "fighter": CAST})
    server.do(fight, "amend Ara.join=4 Bram.join=4 Warden.join=0")
    table, phone = gm(f"/fight/{fight}"), new_page(**PHONE)
    link = server.ok("PUT", f"/api/fights/{fight}/link?fighter=Bram")
    phone.goto(server.url + link["path"])
    phone.get_by_label("What do you do, or say?").fill("I keep <b>watch</b>.")
    server.do(fight, "say While they type.")
    expect(log(phone)).to_contain_text("While they type.")
    button(phone, "Say it").click()
    expect(log(table)).to_contain_text("Bram: “I keep <b>watch</b>.”")

    server.do(fight, "attack Warden stunt 2 say I leap.", token=server.invite(fight, "Ara"))
    expect(table.locator("blockquote.narration")).to_contain_text("I leap.")
    phone.locator(".offer", has_text="Guard").click()
    expect(phone.get_by_text("You have put in: Bram guard")).to_be_visible()
    expect(phone.locator(".offer", has_text="Guard")).to_be_visible()
    expect(table.get_by_text("Held, in order: Bram.")).to_be_visible()
    server.do(fight, "2")
    expect(log(phone)).to_contain_text("Bram: guard")

    server.do(fight, "change title The Warden wakes")
    server.do(fight, "set Warden public_name a shape")
    button(table, "More").click()
    with table.expect_download() as saved:
        button(table, "Save as a page").click()
    assert saved.value.suggested_filename == "party-against-foes.html"


def test_a_draft_counts_once_its_receipt_comes_back_and_a_page_keeps_secrets(server):
    fight = server.ambush()
    path = f"/api/fights/{fight}"
    server.do(fight, "say One.")
    wanted = {"format": "discord", "brief": True, "to": "thread"}
    server.ok("POST", f"{path}/posts/draft", wanted)
    server.do(fight, "say Two.")
    draft = server.ok("POST", f"{path}/posts/draft", wanted)
    assert "One." in draft["messages"][0]
    assert server.call("POST", f"{path}/posts/delivered", draft["receipt"]).status == 204
    server.do(fight, "say Three.")
    assert "Two." not in server.ok("POST", f"{path}/posts", wanted)[0]

    page = f"{path}/transcript?secrets=true"
    assert "SECRETLOG" in str(server.call("GET", page))
    for token in (server.invite(fight, "Ara"), server.invite(fight)):
        seen = str(server.call("GET", page, token=token))
        assert ("Three." in seen, "SECRET" in seen, "Lurker" in seen) == (True, False, False)
