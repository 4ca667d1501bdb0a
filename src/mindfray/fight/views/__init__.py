"""A fight as each person may see it."""
