"""What a system declares so that powers work in it, and the rules that all powers share."""
