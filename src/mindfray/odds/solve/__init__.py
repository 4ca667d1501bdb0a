"""Finds the odds of one position: exactly, by simulation, or under best play."""
