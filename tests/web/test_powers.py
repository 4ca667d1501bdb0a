"""Powers, effects, house rules and figures, in a real browser."""

import tomllib

from playwright.sync_api import expect

from mindfray.web.drafts import pack
from tests.web.kit import PHONE, button, card, choose, log, moving_on
from tests.web.test_builder import downloaded
from tests.web.test_kept import chosen, field, open_sheet
from tests.web.test_phones import MISFITS

LANCE = {"name": "Lance", "use": "attack", "cost": {"endurance": 2}, "add": {"net_damage": 3}}
POWERS = [
    LANCE,
    {"name": "Ruin", "use": "attack", "cost": {"endurance": 500}},
    {"name": "Wall", "use": "defend", "negates": True, "uses": 1},
    {"name": "Balm", "use": "action", "on": "ally", "add": {"recovery": 1}, "lasts": "scene"},
    *({"name": f"Spark {n}", "use": "attack", "add": {"damage_bonus": 1}} for n in range(26)),
]


def skirmish(*powers):
    cast = {"Ara": "party", "Pell": "party", "Quin": "party", "Bram": "foes", "Cole": "foes"}
    fighters = [{"name": name, "side": side, "endurance": 40} for name, side in cast.items()]
    fighters[0] |= {"powers": list(powers), "tactic": "plain"}
    return {"system": "guild", "fighter": fighters}


def begun(server, *powers):
    fight = server.start(skirmish(*powers))
    server.do(fight, "order Ara Bram")
    return fight


def pick(page, label, *options):
    chosen(page, label).click()
    for option in options:
        page.get_by_role("option", name=option).click()


def pick_amount(page, label, option, amount):
    pick(page, label, option)
    field(page, f"{label} {option.lower()}").fill(amount)


def test_a_power_is_built_copied_and_kept_through_a_change_of_use_and_a_reload(gm):
    page = gm(f"/build?draft={pack(skirmish())}", **PHONE)
    rows = page.locator(".shelf .offer")
    button(page, "Add a power").click()
    field(page, "Power's name").fill("Lance")
    pick_amount(page, "Costs", "Endurance", "2")
    pick_amount(page, "Adds to", "Net damage", "3")
    choose(page, "Used", "Always on")
    expect(chosen(page, "Costs")).to_have_count(0)
    page.reload()
    choose(page, "Used", "As an action")
    expect(rows).to_contain_text("must last")
    choose(page, "Used", "On an attack")

    button(page, "Copy Lance").click()
    expect(field(page, "Power's name")).to_have_value("Lance 2")
    field(page, "Power's name").fill("lance")
    expect(rows).to_contain_text(["2 endurance · +3 net damage", "Two powers have this name"])
    button(rows.last, "Remove lance").click()
    expect(button(page, "Bring back lance")).to_be_visible()
    assert tomllib.loads(downloaded(page))["fighter"][0]["powers"] == [LANCE]


def test_house_rules_and_figures_are_changed_reset_and_derived_from(gm):
    page = gm(f"/build?draft={pack(skirmish())}")
    button(page, "House rules and figures").click()
    button(page, "Add a house rule").click()
    choose(page, "For", "Pell")
    pick(page, "Adds to", "Recovery")
    page.get_by_text("From the author's page").click()
    field(page, "Actions before rushing").fill("7")
    field(page, "Action cost").fill("5")
    page.reload()
    button(page, "Reset to 1: Action cost").click()
    expect(page.get_by_label("Changed figures")).to_have_text("Actions before rushing: 7")

    open_sheet(page, "Pell")
    expect(page.locator(".tiles")).to_contain_text("actions before rushing7")
    field(page, "Name").fill("Nova")
    built = tomllib.loads(downloaded(page))
    assert built["figures"] == {"actions_before_rushing": 7}
    assert built["house_rule"] == [{"name": "House rule", "who": "Nova", "add": {"recovery": 1}}]


def test_a_player_with_thirty_powers_attacks_aids_and_wards_on_a_phone(server, new_page):
    fight = begun(server, *POWERS)
    phone = new_page(**PHONE)
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Ara')}")
    expect(phone.locator(".move").first).to_be_in_viewport()
    expect(button(phone, "Lance")).to_be_hidden()
    button(phone.get_by_label("Target"), "Cole").click()
    phone.get_by_text("For an ally (1)").click()
    button(phone.get_by_label("Ally"), "Quin").click()
    phone.get_by_text("Attack powers (27)").click()  # She can't afford Ruin.
    expect(button(phone, "Lance → Cole")).to_contain_text("2 endurance · +3 net damage")
    assert phone.evaluate(MISFITS) == []
    with moving_on(phone):
        button(phone, "Balm → Quin").click()
    expect(card(phone, "Quin")).to_contain_text("Balm (scene)+1 recovery")

    with moving_on(phone):
        server.do(fight, "undo")
    phone.get_by_text("Attack powers").click()
    button(phone, "Adjust: Lance").click()
    pick(phone, "Powers", "Spark 0")
    expect(phone.get_by_role("option", name="Wall")).to_have_count(0)
    phone.keyboard.press("End")
    expect(phone.get_by_role("option", name="Ruin")).to_contain_text("Ara has 40")
    expect(phone.locator("footer code")).to_contain_text('Cole using "Lance, Spark 0"')
    phone.keyboard.press("Escape")
    choose(phone, "Move", "Aid an ally")
    expect(phone.locator("footer code")).to_have_text("Ara aid Quin using Balm")
    button(phone, "Close").click()

    server.do(fight, "Bram attack Ara !")
    button(phone, "Wall Free · the attack misses; once a scene").click()
    expect(log(phone)).to_contain_text("Ara uses Wall.")


def test_the_gm_puts_on_an_effect_and_teaches_and_changes_a_power(server, gm):
    page = gm(f"/fight/{begun(server, LANCE)}")

    def manage(action):
        expect(page.get_by_role("dialog")).to_have_count(0)
        button(page, "Manage Ara").click()
        button(page.get_by_role("dialog"), action).click()

    manage("Put on an effect")
    field(page, "Effect's name").fill("Bram's curse")
    choose(page, "Lasts", "Some turns")
    pick_amount(page, "Adds to", "Accuracy bonus", "-2")
    expect(page.locator("footer code")).to_contain_text("=-2")
    page.reload()
    button(page, "Put it on").click()
    expect(card(page, "Ara")).to_contain_text("Bram's curse (2 turns)-2 accuracy bonus")

    manage("Change Lance")
    field(page, "Costs endurance").fill("5")
    button(page, "Change it").click()
    expect(button(page, "Lance →")).to_contain_text("5 endurance · +3 net damage")

    manage("Teach a power")
    field(page, "Power's name").fill("Lance")
    expect(page.get_by_role("alert")).to_contain_text("already has a power called Lance")
    field(page, "Power's name").fill("Second Wind")
    button(page, "Teach it").click()
    expect(button(page, "Second Wind →")).to_contain_text("to hit")

    manage("Lift Bram's curse")
    expect(card(page, "Ara")).not_to_contain_text("curse")
    button(page, "Forget Lance").click()
    expect(page.locator(".offer").filter(has_text="Lance")).to_have_count(0)


def test_an_import_is_given_a_power_and_an_emptied_list_stays_empty(gm):
    page = gm("/build?system=mindscape")
    button(page, "Import").click()
    page.get_by_label("Or paste a stat block").fill("Name: Odo\nWillpower 5, Wits 3")
    button(page, "Read the text").click()
    button(page, "Correct Odo").click()
    dialog, account = page.get_by_role("dialog"), page.locator(".account")
    every = dialog.get_by_role("checkbox", name="All excellencies")
    for said in ("none", "all", "none"):
        every.click()
        expect(account.locator("dd").last).to_have_text(f"excellencies {said}")
    button(dialog, "Add a power").click()
    field(dialog, "Power's name").fill("Lance")
    pick_amount(page, "Adds to", "Pool", "2")
    expect(account).to_contain_text("powers Lance")
    button(page, "Add Odo").click()
    expect(page.get_by_label("The cast")).to_contain_text("Odo")
    odo = tomllib.loads(downloaded(page))["fighter"][-1]
    assert (odo["excellencies"], odo["powers"][0]["add"]) == ([], {"pool": 2})
