"""Coming into the mindscape, and what carries over from one scene to the next."""

from mindfray.core import Deed, step
from mindfray.systems.exalted.sheet import VIRTUES
from mindfray.systems.mindscape.grace_table import GRACES
from mindfray.systems.mindscape.graces import grace_track
from mindfray.systems.mindscape.harm import land
from mindfray.systems.mindscape.leaving import leave
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import virtue_track

LASTING = (
    "ravished",
    "bested",
    "days_barred",
    "willpower",
    "lost",
    "restored",
    "bashing",
    "motes",
    "channels",
)
"""[page] A ravishing and the body's tax outlast a fight. [ruling] So does all that was spent."""


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    fighter = Fighter(
        sheet=sheet,
        willpower=sheet.starting_willpower,
        motes=sheet.mote_pool,
        ritual=sheet.ritual,
        ravished=frozenset(sheet.ravished),
    )
    return land(ask, _refill_tracks(ask, fighter))


def depart(ask: Ask, fighter: Fighter) -> Fighter:
    """The GM takes the fighter out."""
    return leave(ask, _land_what_waits(ask, fighter), "left")


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """[page] Tracks refill, but a ravishing stays. [ruling] Willpower does not refill."""
    fighter = _land_what_waits(ask, fighter).at_ease()
    return _refill_tracks(ask, fighter).but(shielded=False)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] Whoever is able to comes back in, unless the GM took them out."""
    if fighter.out in ("left", "comatose") or fighter.days_barred or fighter.willpower <= 0:
        return fighter
    return fighter.but(out="")


@step
def new_story(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[core] Channels are counted by the story."""
    ask.say(f"{fighter.name} can channel every Virtue afresh.")
    return fighter.but(channels=())


def full_tracks(ask: Ask, sheet: Sheet) -> dict[str, int]:
    """The length of each Virtue's track and, for a shaper, of each Grace's."""
    lengths: dict[str, int] = {virtue: virtue_track(ask, sheet, virtue) for virtue in VIRTUES}
    if sheet.is_shaper:
        lengths |= {grace: grace_track(sheet, grace) for grace in GRACES}
    return lengths


def _refill_tracks(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.with_tracks(full_tracks(ask, fighter.sheet))


def _land_what_waits(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter if fighter.out else land(ask, fighter)
