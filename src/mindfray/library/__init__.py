"""All that the GM has stored, to search, tidy and use again."""
