"""Go over a saved fight: `retrace` each entry, weigh the `swings`, and do the `telling`."""
