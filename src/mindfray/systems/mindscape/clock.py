"""Join Battle, and the refresh."""

from mindfray.systems.exalted.dice import BOTCH, Roll, successes
from mindfray.systems.mindscape.action import MONOLOGUE_SPEED
from mindfray.systems.mindscape.attack import pool
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter

LATEST_START = 6


def join_battle(ask: Ask, fighter: Fighter) -> int:
    sheet = fighter.sheet
    dice = sum(
        pool(sheet, "wits", "awareness", {"specialty": sheet.specialty("awareness")}).values()
    )
    return successes(ask, "join", Roll(dice, tens_double=sheet.kind != "extra"))


def first_tick(ask: Ask, best: int, own: int) -> int:
    return LATEST_START if own == BOTCH else max(0, min(best - own, LATEST_START))


def refresh(ask: Ask, fighter: Fighter) -> Fighter:
    """MDV comes back, unless a Monologue is about to become an attack."""
    fighter = fighter.but(willed=False, rewarded=False, guarding=False)
    return fighter.but(study=MONOLOGUE_SPEED) if fighter.studying else fighter.but(penalty=0)


def step_in(ask: Ask, fighter: Fighter, ticks_early: int) -> Fighter | None:
    """Guard and Monologue can be broken off, and that brings no refresh."""
    if not (fighter.guarding or fighter.studying):
        return None
    study = max(fighter.study, MONOLOGUE_SPEED - ticks_early) if fighter.studying else 0
    return fighter.but(early=True, study=study, willed=False, rewarded=False)
