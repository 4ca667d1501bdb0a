"""The same party from fight to fight."""
