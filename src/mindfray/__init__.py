"""Run tabletop fights in minds and dreams, and know their odds. The public API is `mindfray.api`."""
