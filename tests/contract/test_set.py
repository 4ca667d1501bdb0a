"""In every system, `set` honours what it accepts, and refuses the rest with nothing changed."""

import re
from random import Random

import pytest

from mindfray import api
from tests.contract.kit import in_every_system

VALUES = [
    "0", "1", "2", "40", "9999", "-1", "-30", "+1", "+50", "-=1", "yes", "none", "nonsense", "1.5",
    "valor", "daiklave", "1 0 0 0", "9 9 9 9", "[[1]]", "{}", "{attack = 999}", "{speed = -99}",
    "{aim = cup, points = 2}", "{name = X, minimum = 2}", "+= valor", '""',
]  # fmt: skip
PYTHON = re.compile(r"frozenset|\w\(\w+=|None|True|False|Input|valid |\(\)|''|\['|\{'")


def duel(system):
    """A new fight, and the fighter whose numbers are to be set."""
    fight = api.Fight.start(api.load(f"{system}-duel"), seed=0)
    return fight, fight.position.fighters[0]


def fields_of(values, kind):
    keys = [key for key, value in vars(values).items() if type(value) is kind]
    assert keys
    return keys


def play_on(fight):
    for _ in range(4):
        if not fight.position.decided:
            fight.do(fight.question.options[0] if fight.question else "go")
    assert api.Fight.restore(fight.export()).position == fight.position


@in_every_system
def test_a_number_is_set_and_adjusted_or_else_refused_by_name(system):
    fight, fighter = duel(system)
    honoured = 0
    for key in fields_of(fighter, int):
        for typed in ("nonsense", "2.5", "9 9", "99999999"):
            with pytest.raises(api.MalformedCommand, match=key):
                fight.do(f"set {fighter.name} {key} {typed}")
        try:
            fight.do(f"set {fighter.name} {key} 2")
        except api.MalformedCommand as refusal:
            assert key in str(refusal)
            continue
        for typed, number in [("-1", 1), ("+1", 2), ("-=1", 1), ("+=1", 2)]:
            fight.do(f"set {fighter.name} {key} {typed}")
            assert getattr(fight[fighter.name], key) == number
        honoured += 1
        for _ in range(5):
            fight.do("undo")
    assert honoured >= len(fields_of(fighter, int)) / 2


@in_every_system
def test_a_flag_is_set_unless_it_would_leave_a_move_illegal(system):
    fight, fighter = duel(system)
    refused = []
    for key in fields_of(fighter, bool):
        for typed, flag in [("yes", True), ("no", False)]:
            try:
                fight.do(f"set {fighter.name} {key} {typed}")
            except api.MalformedCommand as refusal:
                assert f"{key} can't be {typed}" in str(refusal)
                refused.append(key)
            else:
                assert getattr(fight[fighter.name], key) is flag
    assert len(refused) <= 1


@in_every_system
def test_the_gm_can_set_any_number_on_the_sheet(system):
    fight, fighter = duel(system)
    written = fighter.sheet.model_fields_set.intersection(fields_of(fighter.sheet, int))
    assert written
    for key in sorted(written):
        was = getattr(fighter.sheet, key)
        number = was - 1 if was > 1 else was + 1
        fight.do(f"set {fighter.name} sheet.{key} {number}")
        assert getattr(fight[fighter.name].sheet, key) == number
        fight.do("undo")


@in_every_system
def test_whatever_is_accepted_can_be_shown_played_on_and_given_odds(system):
    generator = Random(system)
    fight, fighter = duel(system)
    names = [each.name.lower() for each in fight.position.fighters]
    traits = generator.sample(sorted(type(fighter.sheet).model_fields), 8)
    for key in [*vars(fighter).keys() - {"sheet"}, *(f"sheet.{each}" for each in traits)]:
        generator.seed(key)
        fight, fighter = duel(system)
        for typed in generator.sample([*VALUES, *names], 8):
            before = fight.position
            try:
                said = fight.do(f"set {fighter.name} {key} {typed}")
            except api.MindfrayError as refusal:
                said = refusal
                assert fight.position == before
            assert not PYTHON.search(str(said))
        assert all(bar.left <= bar.most for card in fight.view().fighters for bar in card.tracks)
        play_on(fight)
    assert sum(api.odds(fight, simulate=20).win.values()) <= 1
