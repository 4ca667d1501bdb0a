"""Simple Actions: how many fit in a turn, and what it takes to act at level 4."""

from typing import Annotated, NamedTuple

from mindfray.core import Invoke, Option, step
from mindfray.systems.vers.conditions import COWED, UNCONSCIOUS, defeat
from mindfray.systems.vers.figures import Figures
from mindfray.systems.vers.rolling import roll
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter

More = Annotated[
    bool,
    Option(
        "Keep the turn open for an extra action, at a further penalty",
        label="Keep the turn open",
        says="An extra action follows",
    ),
]


class Act(NamedTuple):
    more: More = False


def extra_penalty(ask: Ask, actions: int) -> int:
    """[core] Each extra action adds to a penalty on rolls. [ruling] It takes that penalty too."""
    figures: Figures = ask.figures
    extras = max(0, actions - figures.simple_actions)
    return figures.extra_action_penalty * extras


def allowance(ask: Ask, fighter: Fighter) -> int:
    """[core] The Simple Actions of a turn. [page] The Distraught have fewer.

    [ruling] So has anyone at level 4 of another track.
    """
    figures: Figures = ask.figures
    return figures.distraught_actions if fighter.overcome else figures.simple_actions


@step
def take_action(ask: Ask, fighter: Fighter, free: bool) -> Fighter:
    """[page] A Distraught character must pass a Discipline roll to act.

    [ruling] So must one at level 4 of another track, and one roll a turn covers all three.
    """
    if free or fighter.out:
        return fighter
    if fighter.overcome and not fighter.actions:
        terms = {"Discipline": fighter.sheet.discipline}
        if not roll(ask, "discipline", "Discipline TN", terms).succeeded:
            return _fail_to_act(ask, fighter)
        ask.say(f"{fighter.name} manages to act.")
    return fighter.plus(actions=1)


def _fail_to_act(ask: Ask, fighter: Fighter) -> Fighter:
    """[page] The Distraught pass out. [ruling] So do the Disabled. The Demoralized give up."""
    ask.say(f"{fighter.name} tries to act, and fails.")
    passes_out = fighter.distraught or fighter.disabled
    return defeat(ask, fighter, UNCONSCIOUS if passes_out else COWED)


@step
def act(ask: Ask, fighter: Fighter, move: Act | Invoke) -> Fighter:
    return take_action(ask, fighter, False)
