"""The command line."""

import os
import sys


def main() -> None:
    # Nothing here multiplies large matrices, and starting BLAS's threads costs more than most odds.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]

    from mindfray.cli.app import app
    from mindfray.cli.screen import complain
    from mindfray.core.errors import MindfrayError

    try:
        app(sys.argv[1:] or ["serve"], prog_name="mindfray")
    except MindfrayError as error:
        complain(str(error))
        sys.exit(2)
