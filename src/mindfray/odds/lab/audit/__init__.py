"""Is this encounter any good? docs/audit.md says what is measured, and `examiner.py` does it."""
