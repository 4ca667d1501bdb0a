"""When a fighter acts: Join Battle, the refresh, and acting early."""

from mindfray.systems.exalted.dice import BOTCH, Roll, successes
from mindfray.systems.mindscape import monologue
from mindfray.systems.mindscape.pools import pool
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


def join_battle(ask: Ask, fighter: Fighter) -> int:
    """[core] Everyone rolls Wits + Awareness."""
    sheet = fighter.sheet
    terms = pool(ask, sheet, "wits", "awareness", {"specialty": sheet.specialty("awareness")})
    dice = ask.boosted("Join Battle", sum(terms.values()), least=0)
    return successes(ask, "join", Roll(dice, tens_double=sheet.doubles_tens))


def first_tick(ask: Ask, reaction_count: int, own: int) -> int:
    """[core] Wait a tick for each success short of the best roll, up to 6. A botch waits 6."""
    latest: int = ask.figures.latest_start
    if own == BOTCH:
        return latest
    return max(0, min(reaction_count - own, latest))


def refresh(ask: Ask, fighter: Fighter) -> Fighter:
    """[core] When the fighter's tick comes, the MDV that their last action took comes back."""
    fighter = _new_action(fighter).but(guarding=False)
    if fighter.studying:
        return monologue.complete(ask, fighter)
    return fighter.but(penalty=0)


def step_in(ask: Ask, fighter: Fighter, ticks_early: int) -> Fighter | None:
    """[core] Guard and Monologue can be broken off on any tick, and that brings no refresh."""
    if not (fighter.guarding or fighter.studying):
        return None
    fighter = monologue.break_off(ask, fighter, ticks_early)
    return _new_action(fighter).but(early=True)


def _new_action(fighter: Fighter) -> Fighter:
    """What is allowed once in each action is allowed again."""
    return fighter.but(willed=False, rewarded=False)
