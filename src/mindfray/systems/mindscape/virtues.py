"""The Virtues' damage tracks, ravishing and its cure."""

from collections.abc import Iterator

from mindfray.core import step
from mindfray.systems.exalted.sheet import Virtue, titled
from mindfray.systems.mindscape.grace_table import VIRTUE_OF
from mindfray.systems.mindscape.moves import Cure
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter, Harm


def virtue_track(ask: Ask, sheet: Sheet, virtue: str) -> int:
    """[page] Each Virtue has a damage track. [ruling] It is as long as the Virtue's rating."""
    times = 2 if ask.rulings.virtue_track == "double" else 1
    return times * sheet.rating(virtue)


def can_be_damaged(fighter: Fighter, virtue: str) -> bool:
    """[page] A Virtue is ravished only once, and then no Virtue is damaged again in that scene."""
    return not fighter.shielded and virtue not in fighter.ravished


def virtue_objections(target: Fighter, virtue: str) -> Iterator[str]:
    """[ruling] A Virtue that can't be damaged is no legal aim."""
    if virtue in target.ravished:
        yield f"{target.name}'s {titled(virtue)} is already ravished."
    elif target.shielded:
        yield f"{target.name} has been ravished, so no Virtue can be damaged again in this scene."


def damage_virtue(ask: Ask, fighter: Fighter, harm: Harm) -> Fighter:
    """[page] An empty track ravishes its owner.

    [ruling] They fight on with no penalty. Of two tracks emptied on one tick, the first attacked
    counts. A switch shields only the ravished Virtue.
    """
    virtue = harm.aim
    if not can_be_damaged(fighter, virtue):
        ask.say(f"{fighter.name} is already ravished, so {titled(virtue)} takes no damage.")
        return fighter
    fighter = mark_track(ask, fighter, harm)
    return fighter if fighter.track(virtue) else ravish(ask, fighter, virtue)


def ravish(ask: Ask, fighter: Fighter, virtue: str) -> Fighter:
    ask.say(f"{fighter.name}'s {titled(virtue)} is ravished.")
    shielded = ask.rulings.ravishing_shields == "all"
    return fighter.but(ravished=fighter.ravished | {virtue}, shielded=shielded)


def mark_track(ask: Ask, fighter: Fighter, harm: Harm) -> Fighter:
    """[ruling] Damage past the end of a track is lost."""
    before = fighter.track(harm.aim)
    taken = min(harm.points, before)
    ask.detail(f"{fighter.name}'s {titled(harm.aim)} track {before} - {taken} = {before - taken}")
    return fighter.with_track(harm.aim, before - taken)


@step
def cure(ask: Ask, fighter: Fighter, move: Cure) -> Fighter:
    """[page] Only magic heals a ravishing.

    [ruling] A cure ends a coma, and undoes a shaper's defeat in that Virtue's Grace.
    """
    cured = _ailing(fighter, move)
    for virtue in sorted(cured):
        ask.say(f"{fighter.name}'s {titled(virtue)} is cured.")
        fighter = fighter.with_track(virtue, virtue_track(ask, fighter.sheet, virtue))
    if cured and fighter.out == "comatose":
        fighter = fighter.but(out="expelled")
    still_bested = frozenset(grace for grace in fighter.bested if VIRTUE_OF[grace] not in cured)
    return fighter.but(ravished=fighter.ravished - cured, bested=still_bested)


def cure_objections(ask: Ask, fighter: Fighter, move: Cure) -> Iterator[str]:
    if not _ailing(fighter, move):
        named = "Virtue" if move.virtue == "all" else titled(move.virtue)
        yield f"{fighter.name} has no ravished {named}."


def _ailing(fighter: Fighter, move: Cure) -> set[Virtue]:
    """The Virtues that this cure would mend."""
    virtues = {*fighter.ravished, *(VIRTUE_OF[grace] for grace in fighter.bested)}
    return virtues if move.virtue == "all" else virtues & {move.virtue}
