"""Limits on input, each well above real use. docs/limits.md lists them for users."""

FIGHTERS = 100
NAME_LENGTH = 60
NOTE_LENGTH = 2_000
COMMAND_LENGTH = 10_000
MOVES_IN_AN_ACTION = 20
DICE_IN_A_POOL = 200
OVERRIDE = 10_000
EXPORT_BYTES = 200 * 2**20
