"""A terminal beside others who play the same fight."""

import io
import sys

import pytest

from mindfray import api
from mindfray.cli.follower import Follower
from mindfray.cli.session import Session
from mindfray.systems import system_ids


class Pipe(io.RawIOBase):
    """Gives each piece of text in a read of its own. A function among them is called on the way."""

    def __init__(self, *pieces):
        self.pieces = iter(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        for piece in self.pieces:
            if callable(piece):
                piece()
                continue
            buffer[: len(piece)] = piece.encode()
            return len(piece)
        return 0


@pytest.fixture
def play(monkeypatch, capsys):
    def play(*pieces):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Pipe(*pieces))))
        Session(api.Store(), "last").run()
        return capsys.readouterr()

    return play


def commands(fight):
    return [entry["command"] for entry in fight.export()["log"] if entry["kind"] == "action"]


def test_piped_lines_written_before_the_turn_passed_are_refused(play):
    fight = api.Fight.start(api.load("guild-party"), api.Store(), seed=3)
    out, err = play(
        "attack Wi", lambda: fight.do("rest", player="Hale"), "ght\nattack Wight\n", "rest\n"
    )
    assert commands(fight) == ["Hale rest", "Isolde rest"]
    assert err.count("moved on") == 2
    assert out.index("Hale: rest") < out.index("Isolde to act") < out.index("Isolde: rest")


def test_an_answer_is_not_given_to_the_next_question(play):
    fight = api.Fight.start(api.load("guild-party"), api.Store(), seed=3)
    fight.do("Wight attack Corin + attack Hale !")
    assert fight.question.fighter == "Corin"
    _, err = play(lambda: fight.do("nothing", player="Corin"), "nothing\n")
    assert "moved on" in err
    assert fight.question.fighter == "Hale"


@pytest.mark.parametrize("system", system_ids())
@pytest.mark.parametrize("commands_per_look", [1, 3])
def test_it_prints_each_line_once_as_its_giver_saw_it(system, commands_per_look, capsys):
    fight = api.Fight.start(api.load(f"{system}-party"), api.Store(), seed=1, typed=["all"])
    follower = Follower(api.Store(), "last", announce=lambda _: None)
    expected = []
    for count in range(1, 16):
        expected += str(fight.do("go")).split()
        if count % commands_per_look == 0:
            follower.catch_up()
    assert capsys.readouterr().out.replace("──", "").split() == expected


def test_it_tells_of_undo_and_redo_and_of_a_move_that_replaced_another(capsys):
    fight = api.Fight.start(api.load("guild-party"), api.Store(), seed=3)
    fight.do("note one")
    follower = Follower(api.Store(), "last", announce=lambda _: None)

    def after(*lines):
        for line in lines:
            fight.do(line)
        follower.catch_up()
        return capsys.readouterr().out.splitlines()

    assert after() == []
    assert after("note one") == ["one"]
    assert after("undo") == ["Undone: note one"]
    assert after("redo") == ["one"]
    assert after("undo", "note two") == ["Undone: note one", "two"]
