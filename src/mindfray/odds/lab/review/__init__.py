"""The figures behind the review of a fight. fight/review/ finds what to ask, and tells it."""
