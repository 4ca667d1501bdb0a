"""How fighters fight when nobody steers them. Nothing here is a rule."""

from collections.abc import Iterator
from operator import attrgetter

from mindfray.core import Moves, Tactic, expected, recalled
from mindfray.systems.vers.actions import allowance, extra_penalty
from mindfray.systems.vers.blows import Attack
from mindfray.systems.vers.conditions import recoverable
from mindfray.systems.vers.ladders import (
    LEVELS,
    TRACKS,
    ByLevel,
    Ladder,
    TrackName,
    held,
    is_full,
    without,
    worst,
)
from mindfray.systems.vers.plans import (
    WORTH_TRYING,
    Glimpse,
    Plan,
    glimpse,
    is_wild,
    plans_of,
    progress,
)
from mindfray.systems.vers.recovery import Recover, rallies, recover_objections
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.turn import PASS, is_over, track_of

DECEIVE = Attack("deceive")
MOST_WITH_MORE = 4
"""The deeds on the menu that also come with the turn kept open."""


def vigour(ask: Ask, fighter: Fighter) -> float:
    """The hits left in the fullest ladder, weighed by how hard they are to land.

    The higher a free slot is, the more it counts, so that a harder hit takes more.
    """
    hits = min(recalled(ask, _hits_left, fighter.ladder(track)) for track in TRACKS)
    return hits * 1.2**fighter.sheet.discipline


def _hits_left(ask: Ask, ladder: Ladder) -> float:
    def room(free: ByLevel) -> float:
        return sum(held(free, level) * progress(ask, level) for level in LEVELS)

    slots: ByLevel = ask.figures.slots
    return 1 + sum(slots) * room(without(slots, ladder)) / room(slots)


def threat(ask: Ask, fighter: Fighter) -> float:
    """The hundredths of a defeat that the fighter deals in a turn, when fresh.

    Conditions on different tracks don't add up, so a track counts for as much as the side uses it.
    """
    track, worth = recalled(ask, _best_attack, fighter.sheet)
    with ask.under(None):
        share = recalled(ask, _shares_of_tracks, fighter.side)[TRACKS.index(track)]
    return 1 + 100 * worth * share * allowance(ask, fighter)


def _best_attack(ask: Ask, sheet: Sheet) -> tuple[TrackName, float]:
    """Its track and its worth, against the most disciplined of the fighter's foes."""
    sheets = (each for each in ask.encounter.sheets if isinstance(each, Sheet))
    foes = (each for each in sheets if each.side != sheet.side)
    foe = Fighter(sheet=max(foes, key=attrgetter("discipline"), default=sheet))
    with ask.under(None):  # What is in force is the fighter's own, and no help to the foe.
        target = glimpse(ask, foe)
    plans = plans_of(ask, Fighter(sheet=sheet), target)
    best = next(plan for plan in plans if len(plan.moves) == 1)
    return track_of(sheet, best.moves[0]), max(0, best.worth)


def _shares_of_tracks(ask: Ask, side: str) -> tuple[float, ...]:
    """What a side deals on each track, beside the most that it deals on any."""
    dealt = dict.fromkeys(TRACKS, WORTH_TRYING)
    for sheet in (each for each in ask.encounter.sheets if each.side == side):
        track, worth = recalled(ask, _best_attack, sheet)
        dealt[track] += worth
    return tuple(worth / max(dealt.values()) for worth in dealt.values())


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """It asks for no extra action, but may be handed a turn that was kept open."""
    if _next_is_extra(ask, fighter) and is_wild(ask, fighter, target, DECEIVE):
        return (PASS,)
    return (DECEIVE,)


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    """An extra action is asked for only while one has a fair chance, so a turn always ends."""
    deeds = [plan.moves for plan in plans_of(ask, fighter, target)]
    yield from deeds
    if _gains_by_more(ask, fighter, target, deeds[0]):
        yield from map(_with_more, deeds[:MOST_WITH_MORE])
    if _can_recover(ask, fighter):
        yield (Recover(),)
    yield (PASS,)


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Make the best deed, take extra actions while they have a fair chance, or else recover."""
    best = _best(ask, fighter, target)
    if best is None:
        return (PASS,)
    attacks = 1 if ask.rulings.attacks_per_turn == 1 else ask.figures.simple_actions
    if _relief(ask, fighter) > best.worth * attacks:
        return (Recover(),)
    return (
        _with_more(best.moves) if _gains_by_more(ask, fighter, target, best.moves) else best.moves
    )


def _with_more(deed: Moves) -> Moves:
    *earlier, last = deed
    return (*earlier, last._replace(more=True))


def _gains_by_more(ask: Ask, fighter: Fighter, target: Glimpse, deed: Moves) -> bool:
    """Whether keeping the turn open after this deed gives an action that is worth taking."""
    if fighter.actions + 1 < allowance(ask, fighter):
        return False
    after = fighter.plus(actions=1)
    return not is_over(ask, after, _with_more(deed)) and _best(ask, after, target) is not None


def _best(ask: Ask, fighter: Fighter, target: Glimpse) -> Plan | None:
    """The best deed for the next action, unless that is an extra one and not worth taking."""
    plans = plans_of(ask, fighter, target)
    if not _next_is_extra(ask, fighter):
        return plans[0]
    return next((plan for plan in plans if plan.worth >= WORTH_TRYING and not plan.wild), None)


def _next_is_extra(ask: Ask, fighter: Fighter) -> bool:
    return extra_penalty(ask, fighter.actions + 1) > 0


def _can_recover(ask: Ask, fighter: Fighter) -> bool:
    return not any(recover_objections(ask, fighter, Recover()))


def _relief(ask: Ask, fighter: Fighter) -> float:
    """What a Quick Recovery is expected to undo, if the track in most danger has its level 1 full.

    Once that track holds worse than level 2, it is too late.
    """
    if not _can_recover(ask, fighter):
        return 0
    track = min(TRACKS, key=lambda track: recalled(ask, _hits_left, fighter.ladder(track)))
    slots = ask.figures.slots
    if worst(fighter.ladder(track)) > 2 or not is_full(recoverable(fighter, track), 1, slots):
        return 0
    chance = expected(ask, rallies, track, fighter.sheet.discipline)
    return chance * progress(ask, 1) * held(slots, 1)


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
