"""The play language: from a typed line to a sentence of moves, and back."""
