import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from mindfray.core.errors import BadInput
from mindfray.web import serve
from tests.web.kit import ON_A_NETWORK, Server


def test_it_keeps_to_this_computer_unless_told_otherwise(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert "--host 0.0.0.0" in server.greeting
    assert server.call("GET", "/api/health", Host=f"192.168.1.23:{server.port}").status == 403


def test_with_a_host_it_prints_the_lan_address_and_answers_to_it(tmp_path):
    with Server(tmp_path, program=ON_A_NETWORK) as server:
        lan = f"192.168.1.23:{server.port}"
        assert f"at http://{lan} or http://172.17.0.1:{server.port}." in server.greeting
        assert server.call("GET", "/api/fights", Host=lan, Origin=f"http://{lan}").status == 200
        assert server.call("GET", "/api/fights", Host=lan, token=None).status == 401
        assert server.call("GET", "/api/fights", Host=f"192.168.1.24:{server.port}").status == 403

        old = server.token
        new = server.ok("POST", "/api/token")["token"]
        server.read_address()
        assert server.token == new
        assert [server.call("GET", "/api/fights", token=each).status for each in (old, new)] == [
            401,
            200,
        ]


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"Port {port} is taken"):
            serve(port=port, open_browser=False)


@pytest.mark.parametrize(
    ("options", "cause"), [({"port": 70_000}, "0 to 65535"), ({"host": " "}, "blank")]
)
def test_an_impossible_address_is_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        serve(**options, open_browser=False)


def test_killing_it_loses_no_confirmed_move_and_no_link(tmp_path):
    confirmed = []

    def write(server, fight):
        with pytest.raises((OSError, HTTPException)):
            for number in range(100_000):
                server.do(fight, f"note number {number}")
                confirmed.append(f"number {number}")

    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        fight = server.ambush()
        token, writing = server.invite(fight, "Ara"), pool.submit(write, server, fight)
        while server.view(fight)["revision"] < 30 and not writing.done():
            pass
        server.process.kill()
        writing.result()
    with Server(tmp_path) as again:
        lines = [line["text"] for entry in again.view(fight, token=token)["log"] for line in entry]
        assert again.token == server.token
    assert len(confirmed) > 20
    assert [line for line in lines if line.startswith("number")][: len(confirmed)] == confirmed
