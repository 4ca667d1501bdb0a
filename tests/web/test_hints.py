"""What a form suggests works as it is written, and a refusal goes once it is out of date."""

import re

import pytest
from playwright.sync_api import expect

from mindfray import api
from tests.web.kit import button, command

# With this, a message goes only if it is dismissed.
NEVER_EXPIRE = """() => {
  const later = window.setTimeout;
  window.setTimeout = (act, delay, ...rest) => (delay < 5000 ? later(act, delay, ...rest) : 0);
}"""


@pytest.mark.parametrize(
    ("system", "roll"),
    [
        ("mindscape", "attack"),
        ("dream", "attack"),
        ("vers", "attack"),
        ("guild", "accuracy"),
        ("supermen", "combat"),
    ],
)
def test_the_dice_hint_gives_the_moves_own_roll_and_can_be_typed(server, gm, system, roll):
    name = f"{system}-duel"
    page = gm(f"/fight/{server.start(name, auto=['foes'])}")
    button(page, "Another move").click()
    hint = page.get_by_text("for faces").text_content()
    examples = re.findall(r"\S*=\S+", hint.partition("The rolls are")[0])
    assert [each.partition("=")[0] for each in examples] == [roll, roll]
    line = page.get_by_role("dialog").locator("code").text_content()
    for example in examples:
        fight = api.Fight.start(api.load(name), seed=1, auto=["foes"])
        assert "(typed" in str(fight.do(f"{line} {example}"))


def test_a_refusal_goes_when_a_command_succeeds_or_the_fight_moves_on(server, gm):
    fight = server.start("guild-duel")
    page = gm(f"/fight/{fight}")
    page.evaluate(NEVER_EXPIRE)
    for put_right in (lambda: command(page, "note Hush"), lambda: server.do(fight, "go")):
        page.get_by_label("Command line").fill("frobnicate")
        page.keyboard.press("Enter")
        expect(page.locator(".refusal")).to_be_visible()
        put_right()
        expect(page.locator(".refusal")).to_have_count(0)
