"""What a phone goes through in an evening: a crowd, large text, reloads and a lost connection."""

import pytest
from playwright.sync_api import expect

from tests.web.kit import PHONE, button, choose, log, moving_on

# Whatever spills out of its card or off the page, is cut short, or breaks inside a word.
MISFITS = """() => {
  const misfits = [];
  const box = (element) => element.getBoundingClientRect();
  if (document.documentElement.scrollWidth > innerWidth) misfits.push("the page");
  for (const card of document.querySelectorAll(".card, .offer")) {
    const outside = (part) => box(part).width && box(part).right > box(card).right + 1;
    if ([...card.querySelectorAll("*")].some(outside)) misfits.push(card.innerText);
  }
  for (const name of document.querySelectorAll(".card h3")) {
    if (name.scrollWidth > name.clientWidth) misfits.push(name.innerText);
  }
  const labels = ".card h3, .stat small, .offer strong, .tracks > span:not(.meter, .count)";
  for (const { firstChild: text } of document.querySelectorAll(labels)) {
    for (const word of text.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) misfits.push(word[0]);
    }
  }
  return [...new Set(misfits)];
}"""


def crowd(size):
    names = ("Bartholomew the Unready", "Imp", "Whisperer in the Well")
    fighters = [
        {"name": f"{names[seat % 3]} {seat}", "side": "foes" if seat % 2 else "party"}
        for seat in range(size)
    ]
    return {"system": "mindscape", "fighter": [each | {"willpower": 5} for each in fighters]}


@pytest.mark.parametrize("size", [7, 100])
def test_a_crowd_with_long_names_fits_a_phone_at_any_size_of_text(server, gm, size):
    page = gm(f"/fight/{server.start(crowd(size))}", **PHONE)
    expect(page.locator(".card")).to_have_count(size)
    for width, text in ((390, 16), (320, 16), (390, 24), (390, 32), (1440, 16)):
        page.set_viewport_size({"width": width, "height": 844})
        page.evaluate(f"document.documentElement.style.fontSize = '{text}px'")
        assert page.evaluate(MISFITS) == [], (width, text)


@pytest.fixture
def iset(server, new_page):
    """A fight, and the phone of the player whose move it is."""
    fight = server.start("mindscape-duel", auto=["foes"])
    phone = new_page(**PHONE)
    phone.goto(f"{server.url}/api/health")
    phone.goto(f"{server.url}/join/{server.invite(fight, 'Iset')}")
    return fight, phone


def test_a_half_made_move_outlasts_a_reload_and_back(iset):
    _, phone = iset
    line = phone.get_by_role("dialog").locator("code")
    button(phone, "Another move").click()
    button(phone, "Add a move").click()
    expect(phone.locator(".clause")).to_have_count(2)
    choose(phone, "Move", "Guile attack")
    phone.get_by_text("Real dice").click()
    phone.get_by_label("Typed ahead").fill("attack=0")
    begun = "Iset direct Doubt + guile Doubt attack=0"
    expect(line).to_have_text(begun)

    phone.reload()
    expect(line).to_have_text(begun)
    phone.go_back()
    phone.go_forward()
    expect(line).to_have_text(begun)
    with moving_on(phone):
        button(phone, "Do it").click()
    expect(log(phone)).to_contain_text("(typed total)")

    expect(phone.get_by_role("dialog")).to_have_count(0)
    phone.reload()
    assert "reopen" not in phone.evaluate("JSON.stringify(sessionStorage)")


def test_a_phone_waits_out_a_lost_connection_and_keeps_what_was_typed(server, iset):
    fight, phone = iset
    button(phone, "Another move").click()
    phone.get_by_text("Real dice").click()
    phone.context.set_offline(True)
    # Minutes pass: the socket drops, tries to connect again, and times out.
    phone.evaluate("socket.io.engine.close()")
    expect(phone.get_by_text("Connection lost")).to_be_visible()
    phone.evaluate("""() => {
      window.samePage = true;
      for (const _ of [1, 2]) socket.emitReserved("connect_error", new Error("timeout"));
    }""")
    phone.get_by_label("Typed ahead").fill("attack=0")
    assert phone.evaluate("window.samePage")

    # By now the server has forgotten the page, so it is loaded afresh.
    phone.evaluate("socket.io.opts.query.client_id = 'forgotten'")
    with phone.expect_navigation():
        phone.context.set_offline(False)
    expect(phone.get_by_role("dialog")).to_contain_text("Iset direct Doubt attack=0")
    with moving_on(phone):
        button(phone, "Do it").click()
    assert "(typed total)" in str(server.view(fight)["log"])
