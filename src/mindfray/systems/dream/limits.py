"""What the GM can set a dreamer to, and what follows from it."""

from collections.abc import Iterator

from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import check_defeat, most_to_spend
from mindfray.systems.exalted import limits as exalted


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    yield from exalted.faults(fighter)
    if ask.rulings.willpower == "single" and fighter.health > fighter.sheet.willpower:
        yield f"The sheet's Willpower is {fighter.sheet.willpower}."
    if fighter.charmed not in ("", "attack", "dodge", "parry"):
        yield "A Charm helps an attack, a dodge or a parry."


def reckon(ask: Ask, fighter: Fighter) -> Fighter:
    most = most_to_spend(ask, fighter)
    if fighter.willpower > most:
        ask.detail(f"{fighter.name}'s health holds their Willpower down to {most}.")
        fighter = fighter.but(willpower=most)
    return check_defeat(ask, fighter)
