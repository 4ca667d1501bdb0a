"""What damage does: lost Willpower, ravishing, being put out, and the rest and its price that follow."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.exalted.sheet import VIRTUES, Virtue, titled
from mindfray.systems.mindscape.figures import GRACES, VIRTUE_OF, figures
from mindfray.systems.mindscape.leaving import _exit, _put_out
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter, Harm


class Cure(NamedTuple):
    virtue: Annotated[Literal["all", Virtue], Option("The Virtue to cure", bare=True)] = "all"


def track_lengths(ask: Ask, sheet: Sheet) -> dict[str, int]:
    """Each Virtue's track and, for a shaper, each Grace's."""
    times = 2 if ask.rulings.virtue_track == "double" else 1
    lengths: dict[str, int] = {virtue: times * sheet.rating(virtue) for virtue in VIRTUES}
    if sheet.graces is not None:
        lengths |= {
            grace: sheet.rating(virtue) + sheet.grace(grace) for grace, virtue in VIRTUE_OF.items()
        }
    return lengths


def refilled(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.but(
        **{f"{aim}_track": full for aim, full in track_lengths(ask, fighter.sheet).items()}
    )


def land(ask: Ask, fighter: Fighter) -> Fighter:
    """The tick ends, and all that it brought arrives together."""
    if fighter.new_penalty:
        fighter = fighter.but(penalty=fighter.penalty + fighter.new_penalty, new_penalty=0)
    if fighter.new_damage:
        lost = min(fighter.new_damage, fighter.willpower)
        ask.detail(
            f"{fighter.name}'s Willpower {fighter.willpower} - {lost} = {fighter.willpower - lost}"
        )
        fighter = fighter.plus(willpower=-lost, lost=lost).but(new_damage=0)
    for harm in fighter.new_harms:
        fighter = _mark(ask, fighter, harm).but(new_harms=())
    if fighter.willpower <= 0:
        return _put_out(ask, fighter)
    if fighter.leaving and not fighter.out:
        ask.say(f"{fighter.name} leaves the fight.")
        return _exit(ask, fighter, "withdrawn")
    return fighter


def _mark(ask: Ask, fighter: Fighter, harm: Harm) -> Fighter:
    """Take damage off a track. Of two Virtues emptied on one tick, the first attacked is ravished."""
    aim, name = harm.aim, fighter.name
    if aim not in GRACES and (fighter.shielded or aim in fighter.ravished):
        ask.say(f"{name} is already ravished, so {titled(aim)} takes no damage.")
        return fighter
    before = fighter.track(aim)
    left = max(0, before - harm.points)
    ask.detail(f"{name}'s {titled(aim)} track {before} - {before - left} = {left}")
    fighter = fighter.with_track(aim, left)
    if left:
        return fighter
    if aim in GRACES:
        defeat = figures(ask, aim).defeat
        ask.say(f"{name} is defeated by the {titled(aim)}, and is {defeat}.")
        return _exit(ask, fighter.but(bested=fighter.bested | {aim}), defeat)
    ask.say(f"{name}'s {titled(aim)} is ravished.")
    return fighter.but(
        ravished=fighter.ravished | {aim}, shielded=ask.rulings.ravishing_shields == "all"
    )


def _ailing(fighter: Fighter, move: Cure) -> set[Virtue]:
    virtues = {*fighter.ravished, *(VIRTUE_OF[grace] for grace in fighter.bested)}
    return virtues if move.virtue == "all" else virtues & {move.virtue}


def cure_objections(ask: Ask, fighter: Fighter, move: Cure) -> Iterator[str]:
    if not _ailing(fighter, move):
        yield f"{fighter.name} has no ravished {'Virtue' if move.virtue == 'all' else titled(move.virtue)}."


@step
def cure(ask: Ask, fighter: Fighter, move: Cure) -> Fighter:
    """Magic mends a Virtue, and that ends a coma."""
    cured = _ailing(fighter, move)
    for virtue in sorted(cured):
        ask.say(f"{fighter.name}'s {titled(virtue)} is cured.")
        fighter = fighter.with_track(virtue, track_lengths(ask, fighter.sheet)[virtue])
    return fighter.but(
        ravished=fighter.ravished - cured,
        bested=frozenset(grace for grace in fighter.bested if VIRTUE_OF[grace] not in cured),
        out="expelled" if fighter.out == "comatose" and cured else fighter.out,
    )


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    return (
        *(f"{titled(virtue)} ravished" for virtue in sorted(fighter.ravished)),
        *(
            f"{figures(ask, grace).defeat} by the {titled(grace)}"
            for grace in sorted(fighter.bested)
        ),
    )
