"""Limits on requests and on analysis. docs/http.md lists them for users."""

REQUEST_BYTES = 6_000_000
"""The largest file that can be read, and its wrapping."""
ADDRESS_BYTES = 1_000_000
"""An encounter that is being built is kept in its page's address."""
LOG_ENTRIES = 1_000
SIMULATED_FIGHTS = 1_000_000
LIVE_SECONDS = 30
LAB_SECONDS = 600
LAB_JOBS = 8
"""Running and waiting."""
WAIT_SECONDS = 25
"""How long the API holds a request that waits for the next move."""
