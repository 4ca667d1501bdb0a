"""What the table is shown of a fighter."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import channels_used
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.focus import focus
from mindfray.systems.mindscape.grace_table import row_of
from mindfray.systems.mindscape.mdv import as_it_stands, dodge_mdv, parry_mdv
from mindfray.systems.mindscape.moves import NOTHING
from mindfray.systems.mindscape.rest import bodily_tax
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.scenes import full_tracks
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    return {
        "dodge_mdv": dodge_mdv(sheet).rating,
        "parry_mdv": parry_mdv(ask, sheet, sheet.ritual).rating,
        "focus": focus(ask, sheet, NOTHING),
        "motes": sheet.mote_pool,
    }


def status(ask: Ask, fighter: Fighter) -> Status:
    dvs = dodge_mdv(fighter.sheet), parry_mdv(ask, fighter.sheet, fighter.ritual)
    tax = bodily_tax(ask, fighter)
    return Status(
        tracks=list(_tracks(ask, fighter)),
        defences={dv.name: max(0, as_it_stands(ask, dv, fighter.penalty)) for dv in dvs},
        conditions=[*_seen_by_all(fighter), *harms(ask, fighter)],
        private=[*_known_to_allies(fighter), *channels_used(fighter)],
        secrets=[f"bodily tax: {tax} bashing"] if tax else [],
    )


def _tracks(ask: Ask, fighter: Fighter) -> Iterator[Track]:
    """A Virtue or a Grace is shown only once it is damaged."""
    sheet = fighter.sheet
    yield Track("Willpower", fighter.willpower, sheet.willpower)
    if sheet.mote_pool:
        yield Track("Motes", fighter.motes, sheet.mote_pool)
    for aim, full in full_tracks(ask, sheet).items():
        if fighter.track(aim) < full:
            yield Track(titled(aim), fighter.track(aim), full)


def _seen_by_all(fighter: Fighter) -> Iterator[str]:
    if fighter.guarding:
        yield "guarding"
    if fighter.studying:
        yield f"studying {fighter.studying}"
    if fighter.leaving:
        yield "leaving"
    if fighter.ritual:
        yield "ritual"
    if fighter.days_barred:
        yield f"barred for {counted(fighter.days_barred, 'day')}"


def _known_to_allies(fighter: Fighter) -> Iterator[str]:
    if fighter.penalty:
        yield f"MDV -{fighter.penalty} for acting"
    if fighter.new_damage:
        yield f"{fighter.new_damage} damage to land"
    for aim in dict.fromkeys(harm.aim for harm in fighter.new_harms):
        points = sum(harm.points for harm in fighter.new_harms if harm.aim == aim)
        yield f"{points} {titled(aim)} damage to land"
    if fighter.bashing:
        yield f"body: {fighter.bashing} bashing"


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    ravishings = [f"{titled(virtue)} ravished" for virtue in sorted(fighter.ravished)]
    defeats = [
        f"{row_of(ask, grace).defeat} by the {titled(grace)}" for grace in sorted(fighter.bested)
    ]
    return (*ravishings, *defeats)


def caveats(ask: Ask) -> Iterator[str]:
    if any(isinstance(sheet, Sheet) and sheet.is_shaper for sheet in ask.encounter.sheets):
        yield (
            "Shaping combat's figures are uncertain, and partly ours. "
            "[scene.shaping] replaces them."
        )
