"""The `expert` tactic in a live fight, where nothing may wait for it to learn."""
