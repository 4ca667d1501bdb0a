"""The GM's screen, in a real browser."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mindfray import api
from mindfray.systems import system_ids
from tests.web.kit import AMBUSH, button, card, choose, command, log, moving_on, revision


def close(page):
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    page.get_by_role("dialog").wait_for(state="detached")


def test_the_first_attack_is_two_clicks_from_the_printed_address(server, new_page):
    page = new_page()
    page.goto(server.address)
    assert server.token not in page.url
    button(page, "Play The inspector and the forger").click()
    page.locator("button.move").first.click()
    expect(log(page)).to_contain_text("attack roll, 3d6")


@pytest.mark.parametrize("system", system_ids())
def test_a_fight_is_played_to_its_end_by_keyboard(server, gm, system):
    fight = server.start(f"{system}-duel", auto=["foes"])
    page = gm(f"/fight/{fight}")
    page.locator("[data-first]").first.focus()
    while not page.locator(".turn.over").count():
        assert page.evaluate("document.activeElement.closest('.turn') !== null"), (
            "The focus was lost."
        )
        with moving_on(page):
            page.locator("button[data-first]").first.press("Enter")
    view = server.view(fight)
    assert view["over"]
    expect(page.get_by_role("heading", name=view["status"])).to_be_visible()
    expect(page.locator(".card.out")).to_have_count(
        sum(bool(each["out"]) for each in view["fighters"])
    )


def test_a_double_tap_is_one_move_and_a_stale_one_is_refused(server, gm):
    fight = server.start("mindscape-duel")
    page = gm(f"/fight/{fight}")
    with moving_on(page):
        page.locator("button.move").first.dblclick(delay=60)
    command(page, "note after the taps")
    assert server.view(fight)["revision"] == 3

    page.locator("[data-revision]").evaluate("turn => turn.dataset.revision = 1")
    page.locator("button.move").first.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The fight has moved on")
    assert server.view(fight)["revision"] == 3


def test_live_figures_follow_the_fight_and_the_terminal(server, gm):
    fight = api.Fight(api.Store(server.home), server.start("vers-duel"))
    page = gm(f"/fight/{fight.id}")
    for _ in range(2):
        first, odds = api.preview(fight)[0], api.odds(fight)
        expect(page.locator("button.move").first).to_contain_text(
            f"{first.hit:.0%}to hit{first.mean:.{2 if first.mean < 1 else 1}f}damage"
        )
        expect(page.get_by_label("Odds")).to_contain_text(f"{odds.win['party']:.0%} party")
        expect(page.get_by_label("Odds")).to_contain_text(odds.how())
        with moving_on(page):
            fight.do("pass")
    expect(page.get_by_role("img", name=re.compile(r"party's chance: \d+%, \d+%"))).to_be_visible()


def test_a_clearly_best_move_is_marked(server, gm):
    fighters = [{"name": name, "side": name, "endurance": 4} for name in ("Ara", "Bram")]
    fight = api.Fight(
        api.Store(server.home), server.start({"system": "guild", "fighter": fighters})
    )
    best = api.advise(fight).clear_best
    page = gm(f"/fight/{fight.id}")
    expect(button(page, "Best move")).to_have_attribute("data-value", best.command)


def test_a_flurry_with_a_stunt_and_real_dice_is_made_in_the_form(server, gm):
    fight = server.start("mindscape-duel")
    page = gm(f"/fight/{fight}")
    actor = server.view(fight)["order"][0]
    button(page, "Another move").click()
    for stunt, objection in (("1.5", "whole number"), ("9", "0 to 3")):
        page.get_by_label("Stunt", exact=True).fill(stunt)
        expect(page.locator(".q-field--error")).to_contain_text(objection)
        button(page.get_by_role("dialog"), "Do it").press("Enter")
        expect(page.locator(".refusal").last).to_contain_text(objection)
    page.get_by_label("Stunt", exact=True).fill("2")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"stunt 2\d+% to hit"))
    page.get_by_label("Times").fill("3")
    button(page.get_by_role("dialog"), "Do it").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Rate")
    page.get_by_label("Times").fill("1")
    button(page, "Add a move").click()
    expect(page.locator(".clause")).to_have_count(2)
    choose(page, "Move", "Guile attack")
    page.get_by_text("Real dice and overrides").click()
    page.get_by_label("Typed ahead").fill("attack=0")
    with moving_on(page):
        button(page.get_by_role("dialog"), "Do it").dblclick()
    entry = next(
        each
        for each in server.ok("GET", f"/api/fights/{fight}/export")["log"]
        if each["kind"] == "action"
    )
    assert re.fullmatch(rf"{actor} direct (\w+) stunt 2 \+ guile \1 attack=0", entry["command"])
    assert server.view(fight)["revision"] == 2


def test_real_dice_a_defenders_form_amend_and_undo(server, gm):
    fight = server.start("guild-duel")
    for line in ("order Corin", "dice Corin typed"):
        server.do(fight, line)
    page = gm(f"/fight/{fight}")
    command(page, "Corin attack Nettle")
    button(page, "Another answer").click()
    choose(page, "Defence", "Block")
    with moving_on(page):
        button(page, "Answer", exact=True).click()
    with moving_on(page):
        page.get_by_label("Faces or total").fill("[1]")
        page.get_by_label("Faces or total").press("Enter")
    expect(log(page)).to_contain_text(re.compile(r"Nettle: block.*accuracy roll.*\(typed\)"))
    while server.view(fight)["question"]:
        with moving_on(page):
            button(page, "Roll it for me").press("Enter")

    button(page, "More").click()
    button(page, "Amend or reroll").click()
    page.get_by_label("What changes").fill("accuracy=[2]")
    page.get_by_label("What changes").press("Enter")
    expect(log(page)).to_contain_text("The GM amended this: accuracy=[2]")
    button(page, "Undo").click()
    expect(log(page)).not_to_contain_text("Corin: physical attack")


def test_a_card_changes_how_its_fighter_is_run(server, gm):
    fight = server.ambush()
    page = gm(f"/fight/{fight}")
    button(page, "Manage Warden").click()
    for setting in ("Tracks", "Real dice", "Plain", "Weakest"):
        button(page, setting, exact=True).press("Enter")
        expect(button(page, setting, exact=True)).to_have_attribute("aria-pressed", "true")
    page.get_by_label("What to set").select_option("endurance")
    page.get_by_label("New value").fill("-7")
    page.get_by_label("New value").press("Enter")
    expect(card(page, "Warden")).to_contain_text("980/987")
    expect(page.get_by_label("New value")).to_be_empty()
    expect(page.get_by_label("What to set")).to_have_value("endurance")
    page.get_by_label("What to set").select_option("sheet.speed")
    page.get_by_label("New value").fill("+2")
    with moving_on(page):
        page.get_by_label("New value").press("Enter")
    expect(page.get_by_label("New value")).to_be_empty()
    expect(page.get_by_label("What to set")).to_have_value("sheet.speed")
    handling = server.view(fight)["fighters"][1]["gm"]
    assert [handling[key] for key in ("reveal", "typed", "auto", "tactic")] == [
        "tracks",
        True,
        True,
        "plain",
    ]
    button(page, "Take out of the fight").click()
    expect(card(page, "Warden")).to_contain_text("Left")
    button(page, "Bring back").press("Enter")
    expect(card(page, "Warden")).not_to_contain_text("Left")


def test_joining_resting_and_the_next_scene(server, gm):
    page = gm(f"/fight/{server.start('mindscape-duel')}")
    button(page, "More").click()
    button(page, "Add a fighter").click()
    choose(page, "Start from a copy of", "Doubt")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Doubt 2")
    button(page, "Join the fight").click()
    expect(card(page, "Doubt 2")).to_be_visible()

    button(page, "More").click()
    button(page, "Add a fighter").click()
    button(page, "Import instead").click()
    page.get_by_label("Or paste a stat block").fill("Name: Envy\nWillpower: 7\nCharisma: 4")
    button(page, "Read the text").click()
    button(page, "Add Envy").click()
    expect(card(page, "Envy")).to_contain_text("Willpower7/7")

    command(page, "set Iset motes 0")
    button(page, "More").click()
    button(page, "End the scene").click()
    button(page, "Rest and recover").click()
    with moving_on(page):
        button(page.get_by_role("dialog"), "Do it").click()
    expect(log(page)).to_contain_text("Iset: rest")
    expect(log(page)).not_to_contain_text("Doubt: rest")
    button(page.get_by_label("Now"), "Next scene").click()
    expect(log(page)).to_contain_text("Scene 2 begins.")


def test_a_post_help_and_downloads(server, gm):
    fight = server.ambush()
    page = gm(f"/fight/{fight}")
    button(page, "Post").click()
    button(page, "BBCode").click()
    expect(page.get_by_label("Message 1")).to_have_value(re.compile(r"\[b\]At the gate"))
    assert "Lurker" not in page.get_by_label("Message 1").input_value()
    button(page, "Copy", exact=True).click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    close(page)

    page.get_by_label("Command line").fill("reveal W")
    expect(page.locator("datalist option")).to_have_attribute("value", "reveal Warden")
    page.get_by_label("Command line").fill("help dice")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Real dice")
    close(page)

    saved = []
    for item in ("Download the encounter", "Export the fight"):
        button(page, "More").click()
        with page.expect_download() as download:
            button(page, item).click()
        saved.append(Path(download.value.path()).read_bytes())
    assert api.load(tomllib.loads(saved[0].decode())) == api.load(AMBUSH)
    assert json.loads(saved[1]) == server.ok("GET", f"/api/fights/{fight}/export")

    page.goto(server.url)
    page.locator("input[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": saved[1]}
    )
    expect(log(page)).to_contain_text("SECRETLOG")
    assert not page.url.endswith(fight)


def test_names_and_notes_stay_text(server, gm):
    nasty = "<img src=x onerror=alert(1)>{{7*7}}</script>`${1}`\"'"
    fighters = [{"name": nasty, "side": nasty, "notes": nasty}, {"name": "all", "side": "foes"}]
    fight = server.start({"system": "guild", "title": nasty, "fighter": fighters})
    page = gm(f"/fight/{fight}")
    command(page, f"note {nasty}")
    expect(page.locator(".card h3").first).to_have_text(nasty)
    expect(log(page)).to_contain_text(nasty)
    assert page.title() == f"{nasty} · Mindfray"
    page.locator(".card button").last.click()
    with moving_on(page):
        button(page, "Real dice").click()
    close(page)
    assert [each["gm"]["typed"] for each in server.view(fight)["fighters"]] == [False, True]
    button(page, "Another move").click()
    expect(page.get_by_role("dialog")).to_contain_text(nasty)
    assert page.locator("img[src=x]").count() == 0
    close(page)
    with moving_on(page):
        page.locator("button.move").first.click()
    assert revision(page) == 4
