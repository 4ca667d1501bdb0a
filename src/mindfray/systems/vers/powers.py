"""What powers can add to and spend. VERS has no such rules, so all of this is [ruling]."""

from collections.abc import Iterator

from mindfray.core import Invoke, Power, Powers, Resource, Role, Total
from mindfray.systems.vers import ladders
from mindfray.systems.vers.actions import act, allowance
from mindfray.systems.vers.blows import Use, ability_used
from mindfray.systems.vers.conditions import afflict, recoverable, remove
from mindfray.systems.vers.ladders import TRACKS, TrackName, free_slots
from mindfray.systems.vers.rulings import Ask, Rulings
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter

TOTALS = (
    Total("tn", "The target number of an attack or a trick"),
    Total("ndv", "The damage of a hit"),
    Total("discipline_defence", "Discipline, against mental and social attacks", Role.TARGET),
    Total("dodge", "Dodge, against physical attacks", Role.TARGET),
    Total("defence_tn", "The target number to resist, when rolls are opposed", Role.TARGET),
    *(
        Total(f"{track}_rv", f"Taken off damage to {track.title()}", Role.TARGET)
        for track in TRACKS
    ),
    Total("initiative", "Intuition, for the order that is fixed as the fight begins"),
    Total("discipline_tn", "The target number to act at level 4"),
    Total("danger_sense_tn", "The target number to escape an ambush", Role.TARGET),
    Total("meditation_tn", "The target number to meditate before a daily recovery"),
    *(
        Total(f"{track}_tn", f"The target number to recover {track.title()}, quickly or daily")
        for track in TRACKS
    ),
)


def _free_slots_of(track: TrackName) -> Resource[Rulings, Fighter]:
    """A point is a free slot. It is lost to a level 1 condition, which is upgraded as usual."""

    def spend(ask: Ask, fighter: Fighter, points: int) -> Fighter:
        for _ in range(points):
            fighter = fighter if fighter.out else afflict(ask, fighter, track, 1)
        return fighter

    def restore(ask: Ask, fighter: Fighter, points: int) -> Fighter:
        for _ in range(points):
            if level := ladders.slightest(recoverable(fighter, track)):
                fighter = remove(ask, fighter, track, level)
        return fighter

    return Resource(
        key=track,
        help=f"Free slots of {track.title()}. Each one lost is a level 1 condition, "
        "and each one restored removes the slightest",
        left=lambda ask, fighter: free_slots(fighter.ladder(track), ask.figures.slots),
        most=lambda ask, fighter: sum(ask.figures.slots),
        spend=spend,
        restore=restore,
        kept=1,
        worth=1,
    )


def _objections(ask: Ask, fighter: Fighter, move: Invoke) -> Iterator[str]:
    """A power is a Simple Action. It has no roll to take an extra action's penalty."""
    if not fighter.overcome and fighter.actions >= allowance(ask, fighter):
        yield f"A power can't be an extra action, and {fighter.name} has no other left."


def effect_in(sheet: Sheet, move: object) -> Power | None:
    """The power that a move brings with its ability, if any."""
    return sheet.effect_of(ability_used(sheet, move)) if isinstance(move, Use) else None


def _carried(sheet: Sheet, move: object) -> list[str]:
    effect = effect_in(sheet, move)
    return [effect.name] if effect else []


def _is_an_abilitys(sheet: Sheet, power: Power) -> bool:
    return power in map(sheet.effect_of, sheet.abilities)


POWERS = Powers[Rulings, Fighter](
    totals=TOTALS,
    resources=[_free_slots_of(track) for track in TRACKS],
    act=act,
    objections=_objections,
    carried=_carried,
    bound=_is_an_abilitys,
    attacks_in_a_turn=3,
)
