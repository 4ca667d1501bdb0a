"""Run tabletop fights in minds and dreams, and know their odds. See `mindfray.api`."""
