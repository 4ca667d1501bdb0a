"""Campaigns and the library, over HTTP and in the browser.

A campaign in every system: MINDFRAY_CAMPAIGNS=all ./test tests/web/test_campaigns.py
"""

import os
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.web.kit import PHONE, Server, button, card, choose, command, log, moving_on

SYSTEMS = [
    "guild",
    *(["dream", "supermen", "vers"] if os.environ.get("MINDFRAY_CAMPAIGNS") else []),
]


def begin(server, name, encounter="guild-duel"):
    return server.ok("POST", "/api/campaigns", {"name": name, "encounter": encounter})["id"]


def keep(server, campaign, fight, **options):
    return server.call("POST", f"/api/campaigns/{campaign}/keeps", {"fight": fight, **options})


def test_a_campaigns_token_follows_its_player_and_reaches_nothing_else(server):
    saga, other = begin(server, "Followed"), server.ambush()
    token = server.invite(saga, "Corin")

    def me():
        found = server.ok("GET", "/api/me", token=token)
        return found["role"], found["fight"], found["fighter"]

    assert me() == ("player", saga, "Corin")
    fight = server.start("guild-duel", campaign="Followed")
    server.do(fight, "rename Corin to Crow")
    assert me() == ("player", fight, "Crow")
    server.do(fight, "throw d6", token=token)
    for method, path in (("GET", f"/fights/{other}"), ("GET", "/library"), ("GET", "/backup")):
        assert server.call(method, f"/api{path}", token=token).status == 403
    assert keep(server, saga, fight).status == 200
    assert me() == ("player", saga, "Crow")
    rest = server.call("POST", f"/api/fights/{saga}/commands", {"command": "days"}, token=token)
    assert rest.status == 403

    server.do(saga, "join Pip")
    server.do(saga, "leave Crow")
    fight = server.start("guild-duel", campaign=saga)
    server.do(fight, "join Crow side=foes")
    assert me() == ("screen", fight, None)
    server.ok("DELETE", f"/api/library/{saga}")
    assert server.call("GET", "/api/me", token=token).status == 401


def test_keeping_over_http(server):
    saga = begin(server, "Over HTTP")
    one, other = (server.start("guild-duel", campaign=saga) for _ in range(2))
    server.do(one, "set Corin endurance 3")
    assert keep(server, saga, one, preview=True).json["characters"][0]["changes"]
    keep(server, saga, one)
    refusal = keep(server, saga, other)
    assert (refusal.status, refusal.json["error"]) == (409, "Conflict")
    odds = {"encounter": "guild-duel", "simulate": 200}
    hurt, whole = (server.ok("POST", "/api/odds", odds | more) for more in ({"campaign": saga}, {}))
    assert hurt["win"]["party"] < whole["win"]["party"]
    server.ok("DELETE", f"/api/campaigns/{saga}/keeps/last")
    assert keep(server, saga, other).status == 200
    sheet = {"text": "Name: Corin\nEndurance: 33\n"}
    assert "33/33" in str(server.ok("POST", f"/api/campaigns/{saga}/sheets", sheet)["log"])
    restored = server.ok("POST", "/api/restore", server.ok("GET", f"/api/fights/{saga}/export"))
    shown = server.ok("GET", f"/api/campaigns/{quote('Over HTTP 2')}")
    assert (shown["id"], len(shown["history"])) == (restored["fight"], 2)


def test_the_library_and_the_labs_answers_over_http(server):
    asked = {"encounter": "guild-duel", "simulate": 50}
    found = server.ok("POST", "/api/balance", asked | {"vary": "Nettle.damage", "side": "party"})
    swept = server.ok("POST", "/api/sweep", asked | {"axes": {"Nettle.damage": [1, 2]}})
    assert swept["cells"][1]["values"] == {"Nettle.damage": 2}
    assert server.ok("POST", "/api/compare", asked | {"b": {"Nettle.damage": 1}})["differences"]
    changes = {found["key"]: found["value"], "title": "Tuned"}
    tuned = {"encounter": "guild-duel", "changes": changes}
    id = server.ok("POST", "/api/library/encounters", tuned)["id"]
    foe = server.ok("POST", "/api/library/parts", {"source": id, "fighter": "Nettle"})["id"]
    assert server.ok("GET", f"/api/library/{foe}")["damage"] == found["value"]
    server.ok("POST", f"/api/library/{foe}/use", {"into": id, "count": 2})
    assert len(server.view(server.start(id))["fighters"]) == 4
    twin = server.ok("POST", f"/api/library/{id}/copy")["id"]
    server.ok("PATCH", f"/api/library/{twin}", {"title": "Retuned"})
    server.ok("POST", f"/api/library/{twin}/archive")
    assert [each["id"] for each in server.ok("GET", "/api/library?q=retuned&shelf=archived")] == [
        twin
    ]
    assert server.ok("POST", f"/api/library/{twin}/bring-back")["shelf"] == "current"


class Evenings:
    """A GM's browser and a player's phone, at a table that is restarted between fights."""

    def __init__(self, home, new_page):
        home.mkdir()
        self.server = Server(home)
        self.gm, self.phone = new_page(), new_page(**PHONE)
        self.gm.goto(self.server.address)

    def begin(self, example, hero):
        button(self.gm, "Begin a campaign").click()
        self.gm.get_by_label("The party from").select_option(example)
        self.gm.get_by_label("The campaign's name").fill("Saga")
        button(self.gm, "Begin it").click()
        button(self.gm, "Invite").click()
        self.link = self.gm.get_by_role("textbox", name="Link").input_value()
        button(self.gm, "Close").click()
        self.phone.goto(self.link)
        expect(self.phone.get_by_text(f"You are {hero}")).to_be_visible()

    def next_fight(self, title):
        button(self.gm, "Next fight").click()
        button(self.gm, f"Play {title}").click()
        self.gm.wait_for_url(re.compile("/fight/"))
        expect(self.phone.get_by_role("heading", name=title)).to_be_visible()

    def keep(self, *changes):
        self.gm.get_by_label("Now").get_by_role("button", name="Keep in a campaign").click()
        for change in changes:
            expect(self.gm.get_by_role("dialog")).to_contain_text(change)
        button(self.gm, "Keep it").click()
        self.gm.wait_for_url(re.compile("/campaign/"))
        expect(self.phone.get_by_role("heading", name="Between fights.")).to_be_visible()

    def restart(self):
        for page in (self.gm, self.phone):
            page.goto("about:blank")
        self.server.__exit__()
        self.server = Server(self.server.home, port=self.server.port)
        self.phone.goto(self.link)
        self.gm.goto(self.server.url)
        self.gm.get_by_role("link", name="Saga").click()


@pytest.fixture
def evenings(home, new_page):
    yield (evenings := Evenings(home, new_page))
    evenings.server.__exit__()


def test_four_ravishings_a_coma_and_a_cure(evenings):
    gm, phone = evenings.gm, evenings.phone
    evenings.begin("mindscape-duel", "Iset")
    for virtues in (["valor"], ["conviction", "compassion"]):
        evenings.next_fight("The Doubt behind the Door")
        for virtue in virtues:
            if virtue != virtues[0]:
                command(gm, "scene")
            command(gm, f"Doubt direct Iset aim {virtue} attack=9 margin=10 damage=6 !")
            command(gm, "end")
        evenings.keep(*(f"now {virtue.title()} ravished" for virtue in virtues))
        evenings.restart()
        expect(card(phone, "Iset")).to_contain_text("Valor ravished")

    evenings.next_fight("The Doubt behind the Door")
    command(gm, "Doubt direct Iset aim temperance attack=9 margin=10 damage=6 !")
    command(gm, "Doubt direct Iset attack=9 margin=12 damage=12 !")
    command(gm, "end")
    expect(log(gm)).to_contain_text("Iset falls into a coma.")
    evenings.keep("now comatose")
    with moving_on(gm):
        button(gm, "A day passes").click()
    button(gm, "Next fight").click()
    button(gm, "Play The Doubt behind the Door").click()
    expect(gm.get_by_text("Nobody in Saga is fit to fight: Iset is comatose")).to_be_visible()
    button(gm, "Close").click()

    button(gm, "Rest and recover").click()
    choose(gm, "Who", "Iset")
    choose(gm, "Move", "Cure")
    with moving_on(gm):
        gm.get_by_role("dialog").get_by_role("button", name="Do it").click()
    expect(card(phone, "Iset")).not_to_contain_text(re.compile("ravished|omatose"))
    expect(gm.get_by_label("Fights").get_by_text("Kept on day 1")).to_have_count(3)
    evenings.next_fight("The Doubt behind the Door")
    expect(card(phone, "Iset")).to_contain_text("Willpower5/5")


@pytest.mark.parametrize("system", SYSTEMS)
def test_three_fights_with_a_restart_between(evenings, system):
    gm, examples = evenings.gm, evenings.server.ok("GET", "/api/examples")
    (duel,) = (each for each in examples if each["name"] == f"{system}-duel")
    (hero,), (foe,) = duel["sides"].values()
    evenings.begin(duel["name"], hero)
    tracks = card(gm, hero).locator(".tracks").inner_text()
    for number in range(3):
        evenings.next_fight(duel["title"])
        fight = gm.url.rpartition("/")[2]
        if system != "supermen":  # There, whose mind it is and the opening roll change the tracks.
            expect(card(gm, hero).locator(".tracks")).to_have_text(tracks, use_inner_text=True)
        for _ in range(2):
            if not evenings.server.view(fight)["over"]:
                command(gm, "go")
            while evenings.server.view(fight)["question"]:
                command(gm, "go")
        command(gm, f"leave {foe}")
        evenings.keep()
        if number == 1:
            with moving_on(gm):
                button(gm, "A day passes").click()
        tracks = card(gm, hero).locator(".tracks").inner_text()
        if number < 2:
            evenings.restart()
    expect(gm.get_by_label("Fights").get_by_text("Kept on day")).to_have_count(3)
    expect(card(evenings.phone, hero).locator(".tracks")).to_have_text(tracks, use_inner_text=True)


def test_an_encounter_saves_itself_and_the_lab_changes_it(server, gm):
    def saved():
        return server.ok("GET", "/api/library?q=zebra&kind=encounter")

    page = gm("/build?system=guild")
    expect(button(page, "Save in the library")).to_be_visible()
    page.get_by_label("Title", exact=True).fill("Zebra crossing")
    page.get_by_label("Side", exact=True).fill("")
    expect(page.get_by_role("alert").last).to_contain_text("side")
    page.goto(f"{server.url}/library?q=zebra")
    expect(card(page, "Zebra crossing")).to_contain_text("Unfinished")
    page.get_by_role("link", name="Zebra crossing").click()
    page.get_by_label("Side", exact=True).fill("party")
    expect(page.get_by_text("Ready to play.")).to_be_visible()

    button(page, "Odds").click()
    button(page, "Compare").click()
    choose(page, "What", "Endurance")
    page.get_by_label("New value").fill("3")
    button(page, "Run").click()
    button(page, "Use this: Rival.endurance = 3").click()
    page.wait_for_url(re.compile("/build"))
    (item,) = saved()
    assert server.ok("GET", f"/api/library/{item['id']}")["fighter"][1]["endurance"] == 3

    page.goto(server.url)
    button(page, "More for Zebra crossing").click()
    button(page, "Delete").click()
    expect(page.get_by_text("Zebra crossing has been deleted.")).to_be_visible()
    assert not saved()
    button(page, "Bring it back").click()
    expect(card(page, "Zebra crossing")).to_be_visible()


def test_a_phone_attacks_a_veiled_foe_and_pages_learn_that_a_fight_is_deleted(server, gm, new_page):
    fight = server.ambush()
    server.do(fight, "set Warden public_name the veiled figure")
    table, phone = gm(f"/fight/{fight}"), new_page(**PHONE)
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Ara')}")
    button(phone, "Another move").click()
    button(phone, "Do it").click()
    expect(log(phone)).to_contain_text("attack on the veiled figure")
    assert "Warden" not in phone.content()
    expect(log(table)).to_contain_text("attack on Warden")
    server.ok("DELETE", f"/api/library/{fight}")
    expect(table.get_by_text(f"{fight} has been deleted")).to_be_visible()
    expect(phone.get_by_text("This link no longer works")).to_be_visible()


def test_a_newer_sheet_is_previewed_through_a_reload(server, gm):
    page = gm(f"/campaign/{begin(server, 'Newer', 'mindscape-party')}")
    button(page, "Import sheets").click()
    page.get_by_label("Or paste a stat block").fill(
        "Name: Iset\nWillpower: 5\nEssence: 3\nExcellencies: First Presence Excellency"
    )
    button(page, "Read the text").click()
    expect(page.get_by_role("dialog")).to_contain_text("excellencies all → presence")
    page.reload()
    button(page, "Update the party").click()
    expect(card(page, "Iset")).to_contain_text("5/5")
