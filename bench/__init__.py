"""Benchmarks. `python -m bench` runs them all; docs/speed.md has the method and the figures."""
