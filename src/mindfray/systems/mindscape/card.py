"""What the table is shown."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import channels_used
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape import harm, rest
from mindfray.systems.mindscape.focus import focus
from mindfray.systems.mindscape.mdv import NOTHING, dodge_mdv, parry_mdv
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    return {
        "dodge_mdv": dodge_mdv(sheet).rating,
        "parry_mdv": parry_mdv(ask, sheet, sheet.ritual),
        "focus": focus(sheet, NOTHING),
        "motes": sheet.mote_pool,
    }


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet = fighter.sheet
    tracks = [Track("Willpower", fighter.willpower, sheet.willpower)]
    tracks += [Track("Motes", fighter.motes, sheet.mote_pool)] if sheet.mote_pool else []
    tracks += [
        Track(titled(aim), fighter.track(aim), full)
        for aim, full in harm.track_lengths(ask, sheet).items()
        if fighter.track(aim) < full
    ]
    seen = {
        "guarding": fighter.guarding,
        f"studying {fighter.studying}": fighter.studying,
        "leaving": fighter.leaving,
        "ritual": fighter.ritual,
        f"barred for {counted(fighter.days_barred, 'day')}": fighter.days_barred,
    }
    known = {
        f"MDV -{fighter.penalty} for acting": fighter.penalty,
        f"{fighter.new_damage} damage to land": fighter.new_damage,
        **{f"{each.points} {titled(each.aim)} damage to land": True for each in fighter.new_harms},
        f"body: {fighter.bashing} bashing": fighter.bashing,
    }
    tax = rest.tax(ask, fighter)
    return Status(
        tracks=tracks,
        defences={
            "Dodge MDV": max(0, dodge_mdv(sheet).rating - fighter.penalty),
            "Parry MDV": max(0, parry_mdv(ask, sheet, fighter.ritual) - fighter.penalty),
        },
        conditions=[*(name for name, holds in seen.items() if holds), *harm.harms(ask, fighter)],
        private=[*(name for name, holds in known.items() if holds), *channels_used(fighter)],
        secrets=[f"bodily tax: {tax} bashing"] if tax else [],
    )


def caveats(ask: Ask) -> Iterator[str]:
    if any(isinstance(sheet, Sheet) and sheet.graces for sheet in ask.encounter.sheets):
        yield "Shaping combat's figures are uncertain, and partly ours. [scene.shaping] replaces them."
