"""What a power can cost, restore or drain. [ruling] No cost or drain takes any below 0."""

from mindfray.core import Resource
from mindfray.systems.supermen.endurance import pay
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.rulings import Rulings
from mindfray.systems.supermen.state import Fighter, mental_vp, most_dp

EP = Resource[Rulings, Fighter](
    key="ep",
    help="Endurance Points. A tired fighter has none to spend on a power",
    left=lambda ask, fighter: fighter.ep,
    most=lambda ask, fighter: profile(ask, fighter.sheet).endurance,
    spend=pay,
    restore=lambda ask, fighter, amount: fighter.plus(ep=amount),
    worth=0.4,
)
VP = Resource[Rulings, Fighter](
    key="vp",
    help="Mental VP, whose loss the body shares",
    left=mental_vp,
    most=lambda ask, fighter: profile(ask, fighter.sheet).mental_vp,
    spend=lambda ask, fighter, amount: fighter.plus(vp_lost=amount),
    restore=lambda ask, fighter, amount: fighter.plus(vp_lost=-amount),
)
DP = Resource[Rulings, Fighter](
    key="dp",
    help="Mind DP. It takes damage to bring them below 0",
    left=lambda ask, fighter: max(0, fighter.dp),
    most=most_dp,
    spend=lambda ask, fighter, amount: fighter.plus(dp=-amount),
    restore=lambda ask, fighter, amount: fighter.plus(dp=amount),
)
RESOURCES = {each.key: each for each in (EP, VP, DP)}
