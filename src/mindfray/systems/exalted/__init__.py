"""What the two systems built on Exalted share: its traits, its dice and its ways of trying harder.

A rule is tagged [core] if a source for the game gives it, [recalled] if we only remember it, and
[ruling] if it is ours. Where the tag is not the same for both editions, the rule says so.
"""
