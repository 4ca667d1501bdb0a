"""Analysis: odds, advice and the lab."""
