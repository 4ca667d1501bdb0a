"""The clock's arithmetic."""

NEVER = 1 << 20
"""When a fighter who is out is due."""
LAP = 256
"""On a clock of rounds, added to the place of a fighter whose turn is over."""
