"""Powers, effects and house rules in a fight. Both loops run this one copy."""
