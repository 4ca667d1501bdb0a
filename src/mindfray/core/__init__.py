"""The kit that a rule system is built from. docs/new-system.md shows it in use."""

from mindfray.core.ask import Ask, Choice, Role, exchange, step
from mindfray.core.chance import chances, expected, recalled
from mindfray.core.clocks import CONTINUES, DONE, HOLDS, Rounds, Ticks, unchanged
from mindfray.core.dice import Chances, Dice, Sum, added
from mindfray.core.errors import did_you_mean, listed
from mindfray.core.fighter import Fighter, FoeName, Sheet, Signed, ledger
from mindfray.core.moves import Aim, Deed, Moves, Option, Verb, When
from mindfray.core.power_data import Effect, HouseRule, Power
from mindfray.core.powers.declaring import Powers, Resource, Total
from mindfray.core.powers.effects import struck
from mindfray.core.powers.moves import Invoke, Using
from mindfray.core.powers.using import shortfalls
from mindfray.core.settings import Name, Settings, figure, switch, trait
from mindfray.core.system import FreeRoll, Status, System, Tactic, Track
from mindfray.core.upgrades import Upgrade, renamed, supplied

__all__ = [
    "CONTINUES",
    "DONE",
    "HOLDS",
    "Aim",
    "Ask",
    "Chances",
    "Choice",
    "Deed",
    "Dice",
    "Effect",
    "Fighter",
    "FoeName",
    "FreeRoll",
    "HouseRule",
    "Invoke",
    "Moves",
    "Name",
    "Option",
    "Power",
    "Powers",
    "Resource",
    "Role",
    "Rounds",
    "Settings",
    "Sheet",
    "Signed",
    "Status",
    "Sum",
    "System",
    "Tactic",
    "Ticks",
    "Total",
    "Track",
    "Upgrade",
    "Using",
    "Verb",
    "When",
    "added",
    "chances",
    "did_you_mean",
    "exchange",
    "expected",
    "figure",
    "ledger",
    "listed",
    "recalled",
    "renamed",
    "shortfalls",
    "step",
    "struck",
    "supplied",
    "switch",
    "trait",
    "unchanged",
]
