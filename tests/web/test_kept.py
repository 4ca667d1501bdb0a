"""Whatever a GM has typed or chosen is still there afterwards, in a real browser."""

import tomllib

from playwright.sync_api import expect

from mindfray.web.drafts import pack
from tests.web.kit import Server, button, choose
from tests.web.test_builder import SAMPLES, SMALL, downloaded, upload

TRIO = {
    "system": "guild",
    "fighter": [
        {"name": "Ara", "side": "party", "targeting": "Bram"},
        {"name": "Bram", "side": "foes", "speed": 3},
        {"name": "Cole", "side": "foes"},
    ],
}


FORGET_THE_ENTRY = (
    "(old) => { history.replaceState(null, '', old); history.replaceState = () => {} }"
)


def field(page, label):
    return page.get_by_label(label, exact=True).first


def real_dice(page):
    return page.get_by_role("checkbox", name="We roll real dice")


def chosen(page, label):
    return page.locator(".q-select").filter(has=page.get_by_text(label, exact=True))


def open_sheet(page, name):
    button(page.get_by_label("The cast"), name).click()
    expect(field(page, "Name")).to_have_value(name)


def test_the_builder_survives_a_reload_and_back_in_mid_form(gm):
    page = gm(f"/build?draft={pack(TRIO)}", width=390, height=640)
    real_dice(page).click()
    open_sheet(page, "Bram")
    expect(field(page, "Name")).to_be_in_viewport()
    field(page, "Name").fill("Brand")
    field(page, "Speed").fill("1.5")
    page.reload()
    expect(field(page, "Speed")).to_have_value("1.5")
    expect(page.get_by_text("Type a whole number")).to_be_visible()
    expect(field(page, "Name")).to_have_value("Brand")

    field(page, "Speed").fill("5")
    button(page, "Odds").click()
    page.wait_for_url("**/lab?*")
    page.go_back()
    expect(field(page, "Speed")).to_have_value("5")
    page.go_forward()
    page.get_by_role("link", name="Edit").click()
    expect(real_dice(page)).to_be_checked()
    assert tomllib.loads(downloaded(page))["fighter"][0]["targeting"] == "Brand"


def test_a_reload_that_crosses_a_change_of_address_loses_nothing(gm):
    start = f"/build?draft={pack(TRIO)}"
    page = gm(start)
    field(page, "Name").fill("Arabel")
    expect(page.get_by_label("The cast")).to_contain_text("Arabel")
    # Chromium then loads the old address, with no state.
    page.evaluate(FORGET_THE_ENTRY, start)
    page.reload()
    expect(field(page, "Name")).to_have_value("Arabel")


def test_what_is_typed_while_the_server_is_down_is_there_when_it_is_back(tmp_path, new_page):
    page = new_page()
    with Server(tmp_path) as first:
        page.goto(f"{first.url}/build?system=mindscape&token={first.token}")
        button(page, "Add to Specialties").click()
        expect(chosen(page, "Ability (required)")).to_be_visible()
    field(page, "Title").fill("In the dark")
    real_dice(page).click()
    choose(page, "Ability (required)", "Presence")
    page.get_by_role("group", name="Specialties").get_by_label("Name").fill("Threats")
    with Server(tmp_path, port=first.port):
        expect(page.get_by_text("Ready to play.")).to_be_visible()
        expect(real_dice(page)).to_be_checked()
        built = tomllib.loads(downloaded(page))
    assert built["title"] == "In the dark"
    assert built["fighter"][0]["specialties"] == [{"ability": "presence", "name": "Threats"}]


def test_a_double_click_removes_one_fighter_who_can_be_brought_back(gm):
    page = gm(f"/build?draft={pack(TRIO)}")
    cast = page.get_by_label("The cast").locator("strong")
    open_sheet(page, "Bram")
    button(page, "Remove this fighter").click()
    expect(field(page, "Name")).to_have_value("Cole")
    button(page, "Remove this fighter").hover()
    page.mouse.down(click_count=2)  # The second half, once the next fighter's button is there.
    page.mouse.up(click_count=2)
    field(page, "Title").fill("Afterwards")
    expect(page.locator("[data-unheard]")).to_have_count(0)
    page.reload()
    expect(cast).to_have_text(["Ara", "Cole"])
    button(page, "Bring back Bram").click()
    expect(cast).to_have_text(["Ara", "Bram", "Cole"])
    expect(field(page, "Speed")).to_have_value("3")


def test_an_import_keeps_its_text_and_adds_what_the_text_says_now(gm):
    page = gm("/build?system=mindscape")
    pasted = page.get_by_label("Or paste a stat block")
    button(page, "Import").click()
    pasted.fill("Name: Odo\nCharisma 3, Wits 2")
    page.mouse.click(5, 400)
    button(page, "Read the text").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("willpower")
    page.get_by_label("Overrides").fill("willpower=6")
    page.reload()
    expect(button(page, "Add Odo")).to_be_visible()
    button(page, "Close").click()
    expect(pasted).to_have_count(0)
    button(page, "Import").click()
    expect(pasted).to_have_value("Name: Odo\nCharisma 3, Wits 2")
    pasted.fill("Name: Uda\nCharisma 4, Wits 2")
    button(page, "Add Uda").click()
    expect(field(page, "Charisma")).to_have_value("4")
    expect(field(page, "Willpower (required)")).to_have_value("6")


def test_open_a_file_takes_a_character_to_the_import(gm):
    page = gm()
    upload(page, "odo.pdf", "%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("odo.pdf: It is a PDF")
    upload(page, "odo.ecg", (SAMPLES / "first-edition.ecg").read_text(encoding="utf-8"))
    expect(page.get_by_role("dialog")).to_contain_text("is an Anathema character, not an")
    page.get_by_role("dialog").get_by_role("link").first.click()
    button(page, "Add Odo Ferryman").click()
    expect(page.get_by_label("The cast")).to_contain_text("Odo Ferryman")


def test_the_lab_keeps_its_form_and_shows_only_that_forms_result(gm):
    page = gm(f"/lab?draft={pack(SMALL | {'title': 'Kept'})}")
    results = page.locator(".results")
    rows = results.locator("tbody th")
    expect(results).to_contain_text("Who wins")
    button(page, "Sweep").click()
    expect(results).to_have_text("Press Run to work this out.")
    field(page, "Values").fill("3,5")
    button(page, "Run").click()
    expect(rows).to_have_text(["3", "5"])
    page.reload()
    expect(rows).to_have_text(["3", "5"])

    field(page, "Values").fill("3,6")
    page.get_by_role("link", name="Edit").click()
    page.wait_for_url("**/build?*")
    page.go_back()
    expect(field(page, "Values")).to_have_value("3,6")
    expect(results).to_have_text("Press Run to work this out.")
    button(page, "Odds").click()
    expect(results).to_contain_text("Who wins")


def test_an_import_in_mid_fight_survives_a_reload(server, gm):
    page = gm(f"/fight/{server.start('mindscape-duel')}")
    button(page, "More").click()
    button(page, "Add a fighter").click()
    button(page, "Import instead").click()
    page.get_by_label("Or paste a stat block").fill("Name: Odo\nWillpower 5, Wits 2")
    button(page, "Read the text").click()
    expect(button(page, "Add Odo")).to_be_visible()
    page.reload()
    button(page, "Add Odo").click()
    expect(page.get_by_role("article", name="Odo")).to_be_visible()
