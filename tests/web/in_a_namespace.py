"""The tests that test_network.py runs inside its namespace. They can run nowhere else."""

import socket

import pytest
from playwright.sync_api import expect

from tests.web.kit import Server, button, log

WIFI = "192.168.77.2"
CONTAINERS = "172.18.0.1"


class OnWifi(Server):
    host = WIFI


@pytest.fixture(autouse=True)
def only_in_the_namespace():
    assert {name for _, name in socket.if_nameindex()} >= {"wifi", "containers"}


def answers(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def test_by_default_the_network_cannot_reach_it(tmp_path):
    with Server(tmp_path) as server:
        assert answers("127.0.0.1", server.port)
        assert not answers(WIFI, server.port)


def test_one_address_is_served_alone(tmp_path):
    with OnWifi(tmp_path, "--host", WIFI) as server:
        assert server.url == f"http://{WIFI}:{server.port}"
        assert not answers(CONTAINERS, server.port)
        assert server.call("GET", "/api/fights").status == 200
        assert server.call("GET", "/api/fights", token=None).status == 401


def test_a_phone_plays_through_the_address_in_invite(tmp_path, browser):
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        wifi, containers = (f"http://{host}:{server.port}" for host in (WIFI, CONTAINERS))
        assert f"at {wifi} or {containers}." in server.greeting
        fight = server.ambush()
        table, phone = browser.new_page(), browser.new_page()
        table.goto(f"{server.url}/fight/{fight}?token={server.token}")
        button(table, "Invite").click()
        link = table.get_by_label("Link", exact=True).input_value()
        assert link.startswith(f"{wifi}/join/")

        phone.goto(link)
        phone.locator("button.move").first.click()
        expect(log(table)).to_contain_text("Ara: ")
        server.do(fight, "note Heard over the network.")
        expect(log(phone)).to_contain_text("Heard over the network.")
