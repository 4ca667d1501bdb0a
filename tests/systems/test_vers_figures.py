"""VERS under changed figures. The models check those that `plain` fighters meet."""

import pytest

from mindfray import api
from mindfray.core import Ask
from mindfray.core.errors import BadInput, IllegalMove, MalformedCommand
from mindfray.systems.vers import SYSTEM
from mindfray.systems.vers.figures import Figures
from mindfray.systems.vers.ladders import CLEAR
from tests.models.test_vers_house_rules import FIGURES as MODELLED
from tests.systems.vers_kit import MIND, MISS, duel

LEVELS = ("distracted", "flustered", "disoriented", "distraught")
ONE = (1, 0, 0, 0)
TWO_HELD = {"conditions": ["distracted"] * 2}

# A figure, its value, Ann's traits, some lines, and whose Focus is then what.
CASES = [
    *(
        (
            f"{level}_recovery_penalty",
            0,
            {"conditions": [level]},
            "end; Ann rest focus_recovery=11",
            "Ann",
            CLEAR,
        )
        for level in LEVELS
    ),
    ("conditions_recovered", 2, TWO_HELD, "end; Ann rest focus_recovery=10", "Ann", CLEAR),
    ("degrees_per_recovery", 1, TWO_HELD, "end; Ann rest focus_recovery=9", "Ann", CLEAR),
    (
        "degrees_per_meditation_bonus",
        1,
        TWO_HELD,
        "end; Ann meditate meditation=8 focus_recovery=11",
        "Ann",
        ONE,
    ),
    ("quick_recovery_penalty", 3, TWO_HELD, "Ann recover focus_recovery=8", "Ann", CLEAR),
    ("extra_action_penalty", 2, {}, "Ann act x3 more; Ann deceive attack=10", "Bob", ONE),
    (
        "aura_of_command_bonus",
        3,
        {"aura_of_command": True},
        "Ann trick skill leadership attack=10",
        "Bob",
        ONE,
    ),
    (
        "attractive_bonus",
        3,
        {"attractive": True},
        "Ann trick skill influence interested attack=12",
        "Bob",
        ONE,
    ),
]


@pytest.mark.parametrize(("figure", "value", "ann", "lines", "who", "focus"), CASES)
def test_a_figure_turns_a_roll_that_is_one_short(figure, value, ann, lines, who, focus):
    changed, usual = duel(ann, figures={figure: value}), duel(ann)
    for line in lines.split("; "):
        changed.do(line)
        usual.do(line)
    assert changed[who].focus == focus != usual[who].focus


def test_every_figure_is_tried_here_or_against_the_model():
    assert {case[0] for case in CASES} | set(MODELLED) == set(Figures.model_fields)


def test_the_card_and_the_gm_go_by_the_figures():
    figures = {"distracted_slots": 4, "distraught_actions": 2, "distraught_penalty": 5}
    fight = duel({"conditions": ["distraught"]}, figures=figures)
    fight.do("set Ann focus 4,0,0,1")
    card = SYSTEM.status(Ask(fight.encounter), fight["Ann"])
    assert card.tracks[0] == ("Focus", 3, 8)
    assert card.conditions[-2:] == ["skills -5", "2 actions at half speed"]
    with pytest.raises(MalformedCommand, match="4,2,1,1 is the most"):
        fight.do("set Ann morale 0,3,0,0")


@pytest.mark.parametrize("lines", [["act x2 discipline=3"], ["act discipline=3", "act more"]])
def test_each_action_of_the_distraught_worsens_morale(lines):
    fight = duel({"conditions": ["distraught"]}, figures={"distraught_actions": 2})
    for line in lines:
        fight.do(f"Ann {line}")
    assert (fight["Ann"].morale, fight["Ann"].actions) == ((0, 1, 0, 0), 0)


def test_the_distraught_have_no_more_than_their_actions():
    fight = duel({"conditions": ["distraught"]}, figures={"distraught_actions": 2})
    fight.do("Ann act discipline=3")
    with pytest.raises(IllegalMove, match="2 Simple Actions"):
        fight.do(f"Ann deceive x2 {MISS}")


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ({"flustered_ndv": 6}, "must rise, and they are 0, 6, 6, 9"),
        ({"distraught_actions": 4}, "at most simple_actions, which is 3"),
        ({"extra_action_penalty": 0}, "extra_action_penalty"),
    ],
)
def test_figures_that_could_not_be_played_are_refused(figures, cause):
    with pytest.raises(BadInput, match=cause):
        duel(figures=figures)


def at_its_bound(figure, bound):
    """With the figures that depend on it moved out of its way."""
    (value,) = (
        getattr(each, bound)
        for each in Figures.model_fields[figure].metadata
        if hasattr(each, bound)
    )
    if figure.endswith("_ndv"):
        least = 0 if bound == "ge" else value - 3
        return {f"{level}_ndv": least + place for place, level in enumerate(LEVELS)}
    return {figure: value} | ({"simple_actions": 6} if figure == "distraught_actions" else {})


@pytest.mark.parametrize("bound", ["ge", "le"])
@pytest.mark.parametrize("figure", Figures.model_fields)
def test_play_and_odds_run_at_each_bound(figure, bound):
    worn = {
        "logic": 30,
        "resolve": -10,
        "composure": 10,
        "conditions": ["distracted", "flustered", "distraught"],
    }
    cast = [MIND | worn | {"name": name, "side": name} for name in ("Ann", "Bob")]
    cast[0] |= {"conditions": ["distracted"], "deception": 5}
    encounter = api.load(
        {"system": "vers", "fighter": cast, "figures": at_its_bound(figure, bound)}
    )
    fight = api.Fight.start(encounter, seed=0)
    fight.do("auto all")
    assert fight.position.decided
    fight.do("Bob meditate")
    odds = api.odds(encounter, simulate=20, seed=0)
    assert sum(odds.win.values()) + odds.draw == pytest.approx(1)
