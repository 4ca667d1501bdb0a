"""What damage does: lost Willpower, ravishing, being put out, and the rest and its price that follow."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option, step
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.sheet import VIRTUES, Virtue, titled
from mindfray.systems.mindscape.shaping import GRACES, VIRTUE_OF, figures
from mindfray.systems.mindscape.sheet import Ask, Fighter, Harm, Sheet

SEVERAL_DAYS = 3


class Rest(NamedTuple):
    days: Annotated[int, Option("The days that pass", most=365)] = 1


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


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    fighter = Fighter(
        sheet=sheet,
        willpower=sheet.starting_willpower,
        motes=sheet.mote_pool,
        ritual=sheet.ritual,
        ravished=frozenset(sheet.ravished),
    )
    return land(ask, refilled(ask, fighter))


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


def _put_out(ask: Ask, fighter: Fighter) -> Fighter:
    name, hollow = fighter.name, len(fighter.ravished) == len(VIRTUES)
    if fighter.sheet.native and hollow:
        ask.say(f"{name} can't act in the mindscape for {SEVERAL_DAYS} days.")
        return _exit(ask, fighter.but(days_barred=SEVERAL_DAYS), "dormant")
    if fighter.sheet.native:
        ask.say(f"{name} retreats to its own part of the mindscape.")
        return _exit(ask, fighter, "retreated")
    ask.say(f"{name} falls into a coma." if hollow else f"{name} is expelled from the mindscape.")
    return _exit(ask, fighter, "comatose" if hollow else "expelled")


def _exit(ask: Ask, fighter: Fighter, how: str) -> Fighter:
    """A visitor's visit ends, and the ritual with it."""
    fighter = _at_ease(fighter).but(out=how)
    return fighter if fighter.sheet.native else _learn_tax(ask, fighter.but(ritual=False))


def _at_ease(fighter: Fighter) -> Fighter:
    return fighter.but(
        penalty=0,
        new_penalty=0,
        leaving=False,
        guarding=False,
        studying="",
        study=0,
        willed=False,
        rewarded=False,
    )


def depart(ask: Ask, fighter: Fighter) -> Fighter:
    return _exit(ask, fighter if fighter.out else land(ask, fighter), "left")


def tax(ask: Ask, fighter: Fighter) -> int:
    """The bashing levels that the body has taken without the fighter's knowing."""
    return fighter.restored // (2 if ask.rulings.bodily_tax == "per_two" else 1)


def _learn_tax(ask: Ask, fighter: Fighter) -> Fighter:
    if not fighter.restored:
        return fighter
    levels = tax(ask, fighter)
    ask.detail(f"{fighter.name}'s body has paid {counted(levels, 'bashing level')} for resting.")
    return fighter.plus(bashing=levels).but(restored=0)


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Tracks refill. Ravishing stays, and so does lost Willpower."""
    fighter = fighter if fighter.out else land(ask, fighter)
    return refilled(ask, _at_ease(fighter)).but(shielded=False)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    kept_out = fighter.out in ("left", "comatose") or fighter.days_barred or fighter.willpower <= 0
    return fighter if kept_out else fighter.but(out="")


@step
def rest(ask: Ask, fighter: Fighter, move: Rest) -> Fighter:
    """Willpower lost as damage comes back, and the body pays. Willpower that was spent does not."""
    points = max(0, min(fighter.lost, fighter.sheet.willpower - fighter.willpower))
    if points:
        ask.detail(
            f"{fighter.name}'s Willpower {fighter.willpower} + {points} = {fighter.willpower + points}"
        )
    fighter = fighter.plus(willpower=points).but(
        lost=0, motes=fighter.sheet.mote_pool, days_barred=max(0, fighter.days_barred - move.days)
    )
    if fighter.sheet.native:  # It has no body outside.
        return fighter
    fighter = fighter.plus(restored=points)
    if fighter.out:
        return _learn_tax(ask, fighter)
    if points:
        ask.secret(
            f"{fighter.name}'s body has paid {counted(tax(ask, fighter), 'bashing level')} so far."
        )
    return fighter


def wake_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.sheet.native:
        yield f"{fighter.name} belongs to the mindscape."
    elif fighter.out:
        yield f"{fighter.name} is already out of the mindscape."


@step
def wake(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} returns to the body.")
    return _exit(ask, fighter, "awake")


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


@step
def new_story(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} can channel every Virtue afresh.")
    return fighter.but(channels=())


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    return (
        *(f"{titled(virtue)} ravished" for virtue in sorted(fighter.ravished)),
        *(
            f"{figures(ask, grace).defeat} by the {titled(grace)}"
            for grace in sorted(fighter.bested)
        ),
    )
