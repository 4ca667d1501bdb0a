"""Runs one fight by a system's rules: where it stands, who is due, and what their action does."""
