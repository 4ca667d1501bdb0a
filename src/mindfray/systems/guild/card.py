"""A fighter's card."""

from mindfray.core import Status, Track
from mindfray.systems.guild.recovery import injury
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import stat


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet = fighter.sheet
    seen = {"hidden": fighter.hidden, "resting": fighter.resting, injury(fighter): True}
    known = {
        "1 damage carried": fighter.carried,
        f"actions this round: {fighter.actions}": fighter.actions,
    }
    return Status(
        tracks=[Track("Endurance", fighter.endurance, sheet.endurance)],
        defences={"Block": str(stat(ask, sheet.defence)), "Dodge": str(stat(ask, sheet.quickness))},
        conditions=[name for name, holds in seen.items() if name and holds],
        private=[name for name, holds in known.items() if holds],
    )
