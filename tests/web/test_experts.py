"""Experts on the table."""

from playwright.sync_api import expect

from tests.web.kit import button, command


def test_the_table_has_an_expert_learn_and_shows_its_playbook_to_the_gm(server, gm):
    fight = server.start("guild-duel")
    path = f"/api/fights/{fight}/playbook"
    assert server.ok("GET", path) == {}
    page = gm(f"/fight/{fight}")
    command(page, "auto Nettle expert")
    panel = page.get_by_role("region", name="Experts")
    expect(panel).to_contain_text("The experts have learnt this fight.")
    button(panel, "Playbook").click()
    expect(page.get_by_role("dialog")).to_contain_text(server.ok("GET", path)["Nettle"][0])
    assert server.call("GET", path, token=server.invite(fight, "Nettle")).status == 403
