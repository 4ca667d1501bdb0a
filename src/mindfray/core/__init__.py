"""The kit that a rule system is built from. docs/new-system.md shows it in use."""

from mindfray.core.ask import Ask, Role, step
from mindfray.core.chance import chances, expected
from mindfray.core.clocks import CONTINUES, DONE, HOLDS, Rounds, Ticks, unchanged
from mindfray.core.dice import Dice, Sum
from mindfray.core.fighter import Fighter, Settings, Sheet, ledger, switch, trait
from mindfray.core.moves import Aim, Choice, Deed, Moves, Option, Verb, When
from mindfray.core.system import Status, System, Tactic, Track

__all__ = [
    "CONTINUES",
    "DONE",
    "HOLDS",
    "Aim",
    "Ask",
    "Choice",
    "Deed",
    "Dice",
    "Fighter",
    "Moves",
    "Option",
    "Role",
    "Rounds",
    "Settings",
    "Sheet",
    "Status",
    "Sum",
    "System",
    "Tactic",
    "Ticks",
    "Track",
    "Verb",
    "When",
    "chances",
    "expected",
    "ledger",
    "step",
    "switch",
    "trait",
    "unchanged",
]
