"""Players and the shared screen, each in a browser context of their own."""

import re

from playwright.sync_api import expect

from tests.sides import monsters_and
from tests.web.kit import ON_A_NETWORK, PHONE, SECRETS, Server, button, command, moving_on


def overhear(page):
    """Everything that the server sends to a page, but for scripts, styles and fonts."""
    heard = []
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))),
    )
    page.on(
        "response",
        lambda r: (
            r.request.resource_type in ("document", "xhr", "fetch") and heard.append(r.text())
        ),
    )
    return heard


def test_a_gm_and_a_player_play_together_and_no_secret_is_sent(server, new_page):
    fight = server.ambush()
    table, phone, screen = new_page(), new_page(**PHONE), new_page()
    heard = {"table": overhear(table), "phone": overhear(phone), "screen": overhear(screen)}
    table.goto(f"{server.url}/fight/{fight}?token={server.token}")
    button(table, "Invite").click()
    expect(table.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
    expect(table.get_by_alt_text("The link as a QR code")).to_be_visible()
    phone.goto(table.get_by_label("Link", exact=True).input_value())
    button(table, "Shared screen").click()
    expect(table.get_by_role("dialog")).to_contain_text("without secrets or controls")
    screen.goto(table.get_by_label("Link", exact=True).input_value())
    table.keyboard.press("Escape")

    expect(phone.get_by_role("heading", name="Your move, Ara")).to_be_in_viewport()
    phone.locator('button.move[data-value="Ara attack Warden"]').click()
    expect(phone.get_by_role("heading", name="Waiting for Warden")).to_be_visible()
    with moving_on(table):
        button(table, "No defence").click()
    command(table, "Warden attack Ara")
    with moving_on(phone):
        button(phone, "Dodge").click()
    expect(table.get_by_role("region", name="Log")).to_contain_text("Ara: dodge")
    expect(phone.get_by_role("heading", name="Waiting for the GM")).to_be_visible()
    expect(table.get_by_label("Odds")).to_contain_text("% party")
    command(table, "note secret SECRETLOG again")
    command(table, "leave foes")
    for page in (phone, screen):
        expect(page.get_by_role("heading", name="Victory for party")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert screen.get_by_role("button").count() == 0

    for secret in ("Lurker", "SECRETNOTE", "SECRETLOG", "/987", "Chance to win"):
        assert secret in "".join(heard["table"]), "This test would not notice it."
    for guest in ("phone", "screen"):
        sent = "".join(heard[guest])
        assert "Victory for party" in sent
        assert not [
            word
            for word in (*SECRETS, server.token, "Chance to win", "to hit", "Undo")
            if word in sent
        ]


def test_the_gm_rules_on_a_players_stunt(server, gm, new_page):
    fight = server.start("mindscape-duel", auto=["foes"])
    table, phone = gm(f"/fight/{fight}"), new_page(**PHONE)
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Iset')}")
    button(phone, "Another move").click()
    phone.get_by_label("Stunt", exact=True).fill("3")
    button(phone, "Do it").click()
    expect(table.get_by_role("heading", name="Iset asks for stunt 3")).to_be_visible()
    button(table, "1", exact=True).click()
    expect(phone.get_by_role("region", name="Log")).to_contain_text(
        "Iset: direct attack on Doubt (Level 1 stunt)"
    )


def test_a_form_left_open_does_not_answer_the_next_question(server, new_page):
    fight, phone = server.ambush(), new_page(**PHONE)
    server.do(fight, "Warden attack Ara x2 !")
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Ara')}")
    button(phone, "Another answer").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    with moving_on(phone):
        revision = server.do(fight, "nothing")["revision"]
    button(phone, "Answer", exact=True).click()
    expect(phone.get_by_text("That question has been answered.")).to_be_visible()
    assert server.view(fight)["revision"] == revision


def test_a_revoked_page_can_do_nothing_and_hears_nothing(server, gm, new_page):
    fight = server.ambush()
    table, phone = gm(f"/fight/{fight}"), new_page(**PHONE)
    kept_open = []

    def ignoring_reloads(socket):
        real = socket.connect_to_server()
        real.on_message(
            lambda frame: (
                kept_open.append(frame) if "location.reload" in frame else socket.send(frame)
            )
        )

    phone.route_web_socket(re.compile("_nicegui_ws"), ignoring_reloads)
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Ara')}")
    with moving_on(phone):
        server.do(fight, "note before")
    button(table, "Invite").click()
    button(table, "Revoke").click()
    expect(table.get_by_text("The old link no longer works")).to_be_visible()
    table.keyboard.press("Escape")
    phone.locator("button.move").first.click()
    command(table, "note afterwards")
    assert kept_open
    assert "Ara: " not in str(server.view(fight)["log"])
    expect(phone.get_by_role("region", name="Log")).not_to_contain_text("afterwards")
    phone.reload()
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_a_phone_catches_up_after_sleep_and_after_the_server_restarts(tmp_path, new_page):
    phone, table = new_page(**PHONE), new_page()
    log = phone.get_by_role("region", name="Log")
    with Server(tmp_path) as server:
        fight = server.ambush()
        phone.goto(f"{server.url}/join/{server.invite(fight, 'Ara')}")
        phone.wait_for_function("window.socket?.connected")
        phone.evaluate("void socket.disconnect()")
        server.do(fight, "note while asleep")
        phone.evaluate("void socket.io.open(() => socket.connect())")
        expect(log).to_contain_text("while asleep")
        server.process.kill()
    with Server(tmp_path, port=server.port, program=ON_A_NETWORK) as server:
        server.do(fight, "note after the restart")
        expect(log).to_contain_text("after the restart")

        table.goto(f"{server.url}/fight/{fight}?token={server.token}")
        button(table, "Invite").click()
        link = f"http://192.168.1.23:{server.port}/join/{server.invite(fight, 'Ara')}"
        expect(table.get_by_label("Link", exact=True)).to_have_value(link)


def test_invite_never_offers_a_foes_link_first(server, gm):
    for players, offered in (("Wardens", "Ann"), (None, "Shared screen")):
        table = gm(f"/fight/{server.start(monsters_and(players=players))}")
        button(table, "Invite").click()
        guests = table.get_by_role("group", name="Who is invited")
        expect(guests.get_by_role("button", pressed=True)).to_have_text(offered)
        expect(table.get_by_text("No side is the players'")).to_have_count(0 if players else 1)


def test_a_phone_whose_fighter_is_undone_away_only_watches(server, new_page):
    fight = server.start(monsters_and(players="Wardens"))
    server.do(fight, "join Imp like Ogre")
    phone = new_page(**PHONE)
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Imp')}")
    expect(phone.get_by_role("article", name="Ogre")).to_contain_text("987")
    server.do(fight, "undo")
    expect(phone.get_by_text("Imp is not in this fight")).to_be_visible()
    expect(phone.get_by_role("article", name="Ogre")).not_to_contain_text("987")
    expect(phone.get_by_role("button")).to_have_count(0)
