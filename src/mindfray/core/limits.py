"""Limits on input, each well above real use. docs/limits.md lists them for users."""

FIGHTERS = 100
NAME_LENGTH = 60
NOTE_LENGTH = 2_000
COMMAND_LENGTH = 10_000
MOVES_IN_AN_ACTION = 20
DICE_IN_A_POOL = 200
POWERS = 100
"""On one sheet."""
HOUSE_RULES = 50
EFFECTS = 20
"""On one fighter at a time."""
TURNS = 100
DAYS = 100
"""That pass in one command."""
BONUS = 50
AMOUNT = 1_000
OVERRIDE = 10_000
EXPORT_BYTES = 200 * 2**20
