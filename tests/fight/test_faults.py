"""A faulty rule system or tactic never leaves a fight stuck."""

from dataclasses import replace

import pytest

from mindfray import api
from mindfray.core import CONTINUES
from tests.fight import riddles
from tests.kit import encounter_of


def riddling(install, **changes):
    install(replace(riddles.SYSTEM, **changes))
    cast = [{"name": name, "side": name, "nerve": 20} for name in ("Ann", "Bo")]
    return api.Fight.start(encounter_of("riddles", *cast), seed=0)


def no_more(*_):
    return next(iter(()))


def card_until_hurt(ask, fighter):
    return riddles.SYSTEM.status(ask, fighter) if fighter.nerve == 20 else no_more()


@pytest.mark.parametrize("fault", [{"finish": no_more}, {"status": card_until_hurt}])
def test_an_unexpected_exception_is_named_and_changes_nothing(install, fault):
    fight = riddling(install, **fault)
    before = fight.export()
    with pytest.raises(api.CommandFailed, match="StopIteration"):
        fight.do("pose riddle=6,6")
    assert fight.export() == before


def test_a_tactic_that_never_ends_its_turn_is_handed_back(install):
    verb = replace(riddles.SYSTEM.verbs[0], exchange=lambda ask, one, other, move: (one, other))
    fight = riddling(install, verbs=[verb], delay=lambda *_: CONTINUES)
    assert "never ends its turn" in str(fight.do("auto Ann"))
    assert (fight.view().status, fight.view().fighters[0].gm.auto) == ("Ann to act.", False)


def test_a_tactics_illegal_move_does_not_undo_the_move_before_it(install):
    def objections(ask, fighter, moves):
        return ["Bo is tongue-tied."] if fighter.name == "Bo" else []

    fight = riddling(install, objections=objections)
    fight.do("auto Bo")
    assert "you play Bo. Bo is tongue-tied." in str(fight.do("pose riddle=6,6"))
    assert (fight["Bo"].nerve, fight.view().status) == (19, "Bo to act.")
