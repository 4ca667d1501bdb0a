"""The `expert` tactic, which is learnt for the encounter at hand. docs/expert.md describes it."""
