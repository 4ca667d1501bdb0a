"""The questions that people ask of the odds: which move, which value, and which is better."""
