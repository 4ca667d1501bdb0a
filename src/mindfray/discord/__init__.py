"""The Discord bot. What it decides is plain code on a `Desk`, and only its edges use discord.py."""
