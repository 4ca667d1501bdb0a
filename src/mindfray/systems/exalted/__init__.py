"""What the two systems built on Exalted share: its traits, its dice and its ways of trying harder."""
