"""The Mental Action Roll, what it costs in EP, and the time that an action takes."""

from mindfray.core import step
from mindfray.systems.supermen.charts import ActionDice, sphere
from mindfray.systems.supermen.endurance import ROLL_EP, TIRED_POOL, can_pay
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import pool
from mindfray.systems.supermen.state import Fighter, Split


def roll(ask: Ask, fighter: Fighter) -> Fighter:
    """A fighter who is free rolls at once, and divides the Q afterwards."""
    if fighter.late:
        return fighter
    fighter = complete(ask, fighter).idle()
    if not can_pay(ask, fighter, ROLL_EP):
        return fighter
    sheet = fighter.sheet
    tired = TIRED_POOL if ask.rulings.tired == "penalty" and fighter.ep <= 0 else 0
    rolled_pool = pool(ask, sheet)
    if tired or fighter.saved:
        rolled_pool = ask.total(
            "Combat Pool", {"": rolled_pool, "saved": fighter.saved, "tired": tired}
        )
    terms = {
        "Combat Roll": sheet.figures.combat_roll,
        "mental Agility": sphere(2 * (sheet.learning + fighter.quickened))
        - sphere(2 * sheet.learning),
        "for Pool": sphere(rolled_pool),
        "hurried": -fighter.hurried,
        "rolled": -ask.roll("combat", ActionDice()),
    }
    return fighter.but(q=ask.total("Q", terms), saved=0, quickened=0)


@step
def complete(ask: Ask, fighter: Fighter) -> Fighter:
    """The action under way is done. Of its Q, only the Defense is still needed."""
    if not (split := fighter.split):
        return fighter
    if split.terrain:
        ask.say(f"The terrain now includes {fighter.name}'s {fighter.shaping!r}.")
        fighter = fighter.but(terrain=(*fighter.terrain, fighter.shaping))
    if split.save or split.agility:
        fighter = fighter.but(saved=split.save // 2, quickened=split.agility)
    return fighter.but(split=Split(defense=split.defense), landed=True)
