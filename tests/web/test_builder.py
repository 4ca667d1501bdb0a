"""Building an encounter and studying it, in a real browser."""

import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mindfray import api
from mindfray.systems import system_ids
from mindfray.web.drafts import pack
from tests.sides import monsters_and
from tests.web.kit import button, choose

SAMPLES = Path(__file__).parent.parent / "files" / "samples"
SMALL = {
    "system": "guild",
    "fighter": [
        {"name": name, "side": side, "endurance": 4, "tactic": "plain"}
        for name, side in (("Ara", "party"), ("Bram", "foes"))
    ],
}


def downloaded(page, name="Download"):
    with page.expect_download() as download:
        button(page, name).click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def upload(page, name, text):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


@pytest.mark.parametrize("system", system_ids())
def test_every_form_of_a_system_opens_and_changes_nothing_by_itself(gm, system):
    encounter = api.load(f"{system}-veterans")
    page = gm(f"/build?draft={pack(encounter.to_data())}", width=390)
    for sheet in encounter.sheets[::-3]:
        button(page.get_by_label("The cast"), sheet.name).click()
        expect(page.get_by_label("Name", exact=True).first).to_have_value(sheet.name)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    button(page, "Scene and rulings").click()
    expect(page.get_by_text("Our ruling.")).to_have_count(
        len(encounter.system.rulings.model_fields)
    )
    assert api.load(tomllib.loads(downloaded(page))) == encounter
    button(page, "Add a fighter").click()
    expect(page.get_by_label("Name", exact=True).first).to_have_value("Fighter")
    expect(page.get_by_text("Ready to play.")).to_be_visible()


def test_a_cast_is_built_survives_a_reload_and_is_played(gm):
    page = gm("/build?system=mindscape")
    for trait, value in (
        ("Name", "Ara"),
        ("Willpower (required)", "7"),
        ("Integrity", "4"),
        ("Essence", "3"),
    ):
        page.get_by_label(trait, exact=True).first.fill(value)
    expect(page.locator(".tiles")).to_contain_text("dodge mdv7")  # (7 + 4 + 3) / 2
    button(page, "Add to Specialties").click()
    choose(page, "Ability (required)", "Presence")
    expect(page.locator(".derived")).to_contain_text("specialties.name is required")
    page.get_by_role("group", name="Specialties").get_by_label("Name").fill("Threats")
    button(page, "Scene and rulings").click()
    choose(page, "Damage", "Halved")
    page.reload()
    built = tomllib.loads(downloaded(page))
    assert built["rulings"] == {"damage": "halved"}
    assert built["fighter"][0]["specialties"] == [{"ability": "presence", "name": "Threats"}]
    page.get_by_role("checkbox", name="We roll real dice").click()
    button(page, "Play").click()
    expect(page.get_by_role("article", name="Ara")).to_contain_text("Willpower7/7")
    expect(page.get_by_label("Faces or total")).to_be_visible()


def test_an_import_says_what_it_read_defaulted_and_ignored(gm):
    page = gm("/build?system=dream")
    button(page, "Import").click()
    page.get_by_label("Or paste a stat block").fill("Nothing useful")
    button(page, "Read the text").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Pasted")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files(SAMPLES / "first-edition.ecg")
    account = "Read.*willpower 4.*Ignored.*Backgrounds.*Defaulted.*strength 2"
    expect(page.locator(".account")).to_contain_text(re.compile(account))
    button(page, "Add Odo Ferryman").click()
    expect(page.get_by_label("The cast")).to_contain_text("Odo Ferryman")


def test_a_reading_is_warned_of_and_corrected_before_it_is_added(gm):
    page = gm("/build?system=mindscape")
    button(page, "Import").click()
    page.get_by_label("Or paste a stat block").fill("Name: Odo\nWillpower 5, Wits 3")
    button(page, "Read the text").click()
    warnings = page.locator(".warnings")
    expect(warnings).to_contain_text("charisma 2")
    button(page, "Correct Odo").click()
    page.get_by_role("dialog").get_by_label("Charisma", exact=True).fill("4")
    expect(page.locator(".account")).to_contain_text(re.compile("Corrected.*charisma 4"))
    expect(warnings).not_to_contain_text("charisma 2")
    page.reload()
    expect(page.locator(".account")).to_contain_text(re.compile("Corrected.*charisma 4"))
    button(page, "Add Odo").click()
    expect(page.get_by_label("The cast")).to_contain_text("Odo")
    expect(page.get_by_label("Charisma", exact=True)).to_have_value("4")


def test_an_uploaded_encounter_opens_in_the_builder_unless_it_names_a_file(gm):
    page = gm()
    cast = 'system = "guild"\n'
    for name, side in (("Ara", "a"), ("Bram", "b")):
        cast += f'[[fighter]]\nname = "{name}"\nside = "{side}"\n'
    upload(page, "sly.toml", cast + 'sheet = "fights.sqlite"')
    expect(page.get_by_role("alert")).to_contain_text("sly.toml: fighter Bram: sheet names a file")
    upload(page, "fair.toml", cast)
    expect(page.get_by_label("The cast")).to_contain_text("Bram")


def test_the_labs_four_tools_agree_with_the_python_api(gm, server, monkeypatch):
    page = gm(f"/lab?draft={pack(SMALL)}")
    results = page.locator(".results")
    even, hardy = (api.odds(SMALL, {"Bram.endurance": n}).win["party"] for n in (4, 7))
    expect(results).to_contain_text(f"{even:.1%} party")
    expect(results).to_contain_text("if everyone does")
    monkeypatch.setenv("MINDFRAY_HOME", str(server.home))  # To spare learning it all again.
    summary = api.odds(SMALL, expert=True).summary()
    expect(results).to_contain_text(summary)
    expect(results.get_by_role("term")).to_have_text(["Bram", "Ara", "Bram"])
    assert summary in downloaded(page, "Download as a web page")

    def run(tool, **fields):
        button(page, tool).click()
        expect(page.get_by_label(next(iter(fields)))).to_be_visible()
        choose(page, "What", "Endurance")
        for label, text in fields.items():
            page.get_by_label(label).fill(text)
        button(page, "Run").click()

    run("Sweep", Values="4,7")
    expect(results.locator("tbody td:first-of-type")).to_have_text([f"{even:.1%}", f"{hardy:.1%}"])
    run("Compare", **{"New value": "7"})
    expect(results).to_contain_text(f"party: {100 * (hardy - even):+.1f} points")
    run("Balance", **{"Chance to win": f"{100 * hardy:.1f}"})
    expect(results).to_contain_text("Bram.endurance = 7")


def test_the_lab_of_a_finished_scene_starts_from_the_encounter_and_sweeps_a_ruling(server, gm):
    fight = server.start("vers-duel")
    server.do(fight, "end")
    page = gm(f"/lab?fight={fight}")
    expect(page.get_by_role("heading", name="Who wins")).to_be_visible()
    button(page, "Sweep").click()
    choose(page, "Whose", "Rulings")
    choose(page, "What", "Attacks per turn")
    expect(page.get_by_text("Blank tries them all")).to_be_visible()
    button(page, "Run").click()
    expect(page.locator(".results tbody th")).to_have_text(["3", "1"])


def test_a_long_job_shows_progress_and_is_cancelled(server, gm):
    fight = server.start("mindscape-party")
    page = gm(f"/lab?fight={fight}")
    choose(page, "Method", "Simulated")
    page.get_by_label("Fights", exact=True).fill("1000000")
    button(page, "Run").click()
    expect(page.get_by_label("Progress")).to_have_attribute("max", "1000000")
    assert server.do(fight, "go")["revision"] == 2
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    page.get_by_label("Fights", exact=True).fill("100")
    button(page, "Run").click()
    expect(page.locator(".results")).to_contain_text("Simulated, 100 fights")


def test_the_builder_asks_whose_side_is_whose_and_tactics_play_only_the_foes(server, gm):
    page = gm(f"/build?draft={pack(monsters_and())}", width=390)
    whose = page.get_by_role("group", name="The players' side")
    automate = page.get_by_role("checkbox", name="Tactics play the foes")
    expect(page.get_by_text("Which side do the players play?")).to_be_visible()
    automate.click()
    expect(page.get_by_role("alert")).to_contain_text("until you pick the players' side")
    button(page, "Play", exact=True).click()
    expect(page.locator(".refusal")).to_contain_text("until you pick the players' side")

    button(whose, "Wardens").click()
    button(page.get_by_label("The cast"), "Ann Wardens Player").click()
    expect(page.get_by_label("Side", exact=True)).to_have_value("Wardens")
    page.get_by_label("Side", exact=True).fill("Night Watch")
    page.reload()
    expect(whose.get_by_role("button", pressed=True)).to_have_text("Night Watch")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert tomllib.loads(downloaded(page))["players"] == "Night Watch"

    expect(automate).to_be_checked()
    button(page, "Play", exact=True).click()
    expect(page.locator(".swing .axis")).to_contain_text("Night Watch")
    cards = server.view(page.url.rpartition("/")[2])["fighters"]
    assert {card["name"]: card["gm"]["auto"] for card in cards} == {"Ogre": True, "Ann": False}


def test_the_lab_is_for_the_players_side(gm):
    page = gm(f"/lab?draft={pack(SMALL | {'players': 'foes'})}")
    button(page, "Balance").click()
    expect(page.locator(".q-select").filter(has_text="For the side")).to_contain_text("foes")
