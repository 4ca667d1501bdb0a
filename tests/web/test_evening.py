"""An evening at the table, with real dice, phones and a terminal."""

import re

import pytest
from playwright.sync_api import expect

from tests.terminal_kit import Terminal
from tests.web.kit import PHONE, button, card, command, log, moving_on


def type_roll(page, faces):
    with moving_on(page):
        page.get_by_label("Faces or total").fill(faces)
        page.keyboard.press("Enter")


def phone_of(server, new_page, fight, fighter):
    phone = new_page(**PHONE)
    phone.goto(f"{server.url}/join/{server.invite(fight, fighter)}")
    return phone


def test_real_dice_are_typed_from_the_opening_roll_on(gm):
    page = gm()
    button(page, "Real dice").click()
    page.wait_for_url(re.compile("dice=typed"))
    page.reload()
    button(page, "Play The Examination That Never Ends").click()
    type_roll(page, "[10]")
    page.get_by_label("Faces or total").fill("[1]")
    page.reload()
    expect(page.get_by_label("Faces or total")).to_have_value("[1]")
    with moving_on(page):
        button(page, "Enter").click()
    expect(page.get_by_role("heading", name="Momo to act")).to_be_visible()
    expect(log(page)).not_to_contain_text("rolled")


def test_cards_show_a_waiting_action_so_far_and_the_odds_say_that_they_do_not(server, gm):
    fight = server.start("dream-duel")
    for line in ("order Momo", "dice Momo typed", "Momo attack Proctor x2"):
        server.do(fight, line)
    page = gm(f"/fight/{fight}")
    for total in ("8", "5"):
        type_roll(page, total)
    expect(card(page, "Proctor")).to_contain_text("Health3/8")
    expect(page.get_by_label("Odds")).to_contain_text("From before this action")
    with moving_on(page):
        button(page, "Cancel the action").click()
    expect(card(page, "Proctor")).to_contain_text("Health8/8")
    expect(page.get_by_label("Odds")).not_to_contain_text("From before")


def test_an_open_form_outlasts_notes_and_is_refused_once_play_moves_on(server, new_page):
    fight = server.ambush()
    phone = phone_of(server, new_page, fight, "Ara")
    button(phone, "Another move").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    server.do(fight, "note secret SECRETLOG")
    with moving_on(phone):
        server.do(fight, "note The gate creaks.")
    button(phone, "Do it").click()
    expect(log(phone)).to_contain_text("Ara: physical attack")
    phone.get_by_role("dialog").wait_for(state="detached")

    server.do(fight, "undo")
    button(phone, "Another move").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    with moving_on(phone):
        revision = server.do(fight, "set Ara endurance 3")["revision"]
    phone.reload()
    button(phone, "Do it").click()
    expect(phone.get_by_role("dialog")).to_contain_text("The fight has moved on")
    assert server.view(fight)["revision"] == revision


def test_a_post_is_news_until_it_is_copied(server, gm):
    fight = server.ambush()
    page = gm(f"/fight/{fight}")
    message = page.get_by_label("Message 1")

    def post_after(note):
        command(page, f"note {note}")
        button(page, "Post").click()
        expect(message).to_have_value(re.compile(note))
        return message.input_value()

    def close():
        button(page, "Close").click()
        message.wait_for(state="detached")

    post_after("Thunder")
    close()
    assert "Thunder" in post_after("Rain")
    button(page, "Copy", exact=True).click()
    expect(page.get_by_text("Marked as posted")).to_be_visible()
    close()
    assert "Rain" not in post_after("Hail")


def test_a_phone_a_terminal_and_the_gm_share_one_fight(server, gm, new_page, monkeypatch):
    pytest.importorskip("termios", reason="this needs a POSIX pseudo-terminal")
    monkeypatch.setenv("MINDFRAY_HOME", str(server.home))
    fight = server.start("guild-party")
    server.do(fight, "order Hale Isolde Wight Corin")
    table, phone = gm(f"/fight/{fight}"), phone_of(server, new_page, fight, "Hale")
    with Terminal("play", fight) as terminal:
        terminal.expect("Hale>")
        terminal.expect("Wi", after_typing="attack Wi")
        phone.locator('button.move[data-value="Hale attack Wight"]').click()
        terminal.expect("Hale: physical attack")
        with moving_on(table):
            table.locator("button.answer").first.click()
        expect(table.get_by_role("heading", name="Isolde to act")).to_be_visible()

        # That line was begun for Hale, so it is not played for Isolde.
        terminal.expect("Isolde>")
        terminal.expect("moved on", after_typing="ght\r")
        terminal.expect("Isolde>")
        terminal.expect("Isolde: pass", after_typing="pass\r")
        expect(log(phone)).to_contain_text("Isolde: pass")
        expect(log(table)).not_to_contain_text("Isolde: physical attack")

        button(table, "Undo").click()
        terminal.expect("Undone: Isolde pass")
        expect(log(phone)).not_to_contain_text("Isolde: pass")


def test_notes_and_latecomers_are_as_secret_as_the_gm_says(server, gm):
    fight = server.ambush()
    page = gm(f"/fight/{fight}")
    for audience, note in (("For everyone", "secret doors open"), ("Secret", "A trap")):
        button(page, "More").click()
        button(page, "Write a note").click()
        page.get_by_label("Who sees it").select_option(label=audience)
        page.get_by_label("Note", exact=True).fill(note)
        page.keyboard.press("Enter")
        page.get_by_role("dialog").wait_for(state="detached")
    expect(log(page).locator(".secret").last).to_contain_text("A trap")
    expect(log(page).locator(".gm:not(.secret)").last).to_have_text("secret doors open")

    button(page, "More").click()
    button(page, "Add a fighter").click()
    page.get_by_role("checkbox", name="Arrives hidden").click()
    page.get_by_label("Name", exact=True).fill("Stalker")
    expect(page.locator("[data-reopen]")).to_have_attribute("data-reopen", re.compile("Stalker"))
    page.reload()
    button(page, "Join the fight").click()
    expect(card(page, "Stalker")).to_contain_text("hidden")

    public = str(server.view(fight, token=server.invite(fight)))
    assert "secret doors open" in public
    assert "A trap" not in public and "Stalker" not in public


def test_real_dice_chosen_in_the_fight_reach_back_to_the_opening_rolls(server, gm):
    page = gm(f"/fight/{server.start('dream-duel')}")
    button(page, "More").click()
    button(page, "Dice, tactics and secrets").click()
    for side in ("party", "foes"):
        with moving_on(page):
            button(page.get_by_role("region", name=side), "Real dice").press("Enter")
    with moving_on(page):
        button(page, "Type the opening rolls").click()
    page.get_by_role("dialog").wait_for(state="detached")
    expect(button(page, "Cancel the action")).to_have_count(0)
    for face in ("[1]", "[10]"):
        type_roll(page, face)
    expect(page.get_by_role("heading", name="Proctor to act")).to_be_visible()
    expect(log(page)).not_to_contain_text("(rolled)")


def test_a_defence_stunt_waits_for_the_gm_and_can_be_withdrawn(server, gm, new_page):
    fight = server.start("mindscape-duel")
    for line in ("ask Iset on", "Doubt direct Iset"):
        server.do(fight, line)
    table, phone = gm(f"/fight/{fight}"), phone_of(server, new_page, fight, "Iset")

    def ask_for(stunt):
        button(phone, "Another answer").press("Enter")
        phone.get_by_label("Stunt", exact=True).fill(stunt)
        expect(phone.locator(".dialog code")).to_have_text(f"stunt {stunt}")
        phone.reload()
        button(phone, "Answer", exact=True).click()
        phone.get_by_role("dialog").wait_for(state="detached")
        expect(phone.get_by_label("Now")).to_contain_text(f"“Defence (Level {stunt} stunt)”")
        expect(table.get_by_label("Now")).to_contain_text(f"Iset asks for stunt {stunt}")

    ask_for("3")
    button(phone, "Withdraw the request").click()
    expect(table.get_by_label("Now")).not_to_contain_text("asks for")
    ask_for("2")
    with moving_on(phone):
        button(table, "1", exact=True).click()
    expect(log(phone)).to_contain_text(re.compile("stunt.{0,3}1|1.{0,7}stunt", re.IGNORECASE))
