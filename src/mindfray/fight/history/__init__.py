"""What a line does to a fight's log."""
