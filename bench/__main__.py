"""`python -m bench [PART...]` prints the table in docs/speed.md."""

import os
import sys
from importlib import import_module

PARTS = {
    "peers": ("engine", "against_peers"),
    "storm": ("engine", "against_storm"),
    "commands": ("engine", "whole_commands"),
    "warm": ("engine", "warm_odds"),
    "smart": ("engine", "smart"),
    "powers": ("powers", "measure"),
    "mirrors": ("engine", "mirrors"),
    "scaling": ("engine", "scaling"),
    "crowds": ("engine", "crowds"),
    "audits": ("reports", "audits"),
    "reviews": ("reports", "reviews"),
    "start": ("start", "measure"),
    "store": ("store", "measure"),
    "library": ("library", "measure"),
    "table": ("table", "measure"),
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print("| What | Figure | Target |\n|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        module, function = PARTS[part]
        for row in getattr(import_module(f"bench.{module}"), function)():
            print("|", " | ".join(row), "|", flush=True)
