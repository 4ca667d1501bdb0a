"""How powers work here. [ruling] All of it is ours: we have not seen the book's powers."""

from mindfray.core import Powers, Role, Total
from mindfray.systems.supermen import actions, gaining, sparring
from mindfray.systems.supermen.resources import RESOURCES
from mindfray.systems.supermen.rulings import Rulings
from mindfray.systems.supermen.state import Fighter

TOTALS = (
    Total("surprise", "Segments before the first roll. Lower is better"),
    Total("combat_pool", "The Pool. A power must be held, or last, until the roll"),
    Total("q", "The Q of a roll. A power must be held, or last, until then"),
    Total("performance_time", "Segments that an action takes, before Speed. Lower is better"),
    Total("attack", "The Attack, as it lands"),
    Total("defense", "Defense, against every attacker", Role.TARGET),
    Total("mental_damage", "The damage of a hit"),
    Total("damage_felt", "A hit's damage, before Skin Temper. Lower is better", Role.TARGET),
    Total("skin_temper_row", "The row of Skin Temper, which divides damage", Role.TARGET),
    Total("injury_target", "What the stand-in injury roll must not exceed", Role.TARGET),
)

POWERS = Powers[Rulings, Fighter](
    totals=TOTALS,
    resources=list(RESOURCES.values()),
    act=actions.invoke,
    objections=gaining.invoke_objections,
    carried=gaining.carried,
    rank=gaining.held_at,
    gain=gaining.gain,
    is_busy=lambda ask, fighter: bool(fighter.late),
    sparring=sparring.typical_attacks,
)
