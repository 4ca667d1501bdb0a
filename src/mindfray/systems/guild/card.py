"""What is shown of a character: the figures on their sheet, and their card in a fight."""

from collections.abc import Iterator

from mindfray.core import Status, Track, expected
from mindfray.systems.guild.blow import roll_accuracy
from mindfray.systems.guild.endurance import allowance
from mindfray.systems.guild.recovery import harms
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.sheet import Sheet
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import bonus_for, stat_dice


def derived(ask: Ask, sheet: Sheet) -> dict[str, float]:
    hit_chance = expected(ask, roll_accuracy, sheet.accuracy_in("physical"))
    return {"hit_chance": round(hit_chance, 12), "actions_before_rushing": allowance(ask, sheet)}


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet = fighter.sheet
    return Status(
        tracks=[Track("Endurance", fighter.endurance, sheet.endurance)],
        defences={
            "Block": str(stat_dice(ask, bonus_for(ask, "Defence", sheet.defence))),
            "Dodge": str(stat_dice(ask, bonus_for(ask, "Dodge", sheet.speed_bonus))),
        },
        conditions=list(_seen_by_all(ask, fighter)),
        private=list(_known_to_allies(fighter)),
    )


def _seen_by_all(ask: Ask, fighter: Fighter) -> Iterator[str]:
    if fighter.hidden:
        yield "hidden"
    if fighter.resting:
        yield "resting"
    yield from harms(ask, fighter)


def _known_to_allies(fighter: Fighter) -> Iterator[str]:
    if fighter.carried:
        yield f"{fighter.carried} damage carried"
    if fighter.actions:
        yield f"actions this round: {fighter.actions}"
