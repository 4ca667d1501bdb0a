"""The command line. It imports only what the command in hand needs, so that it starts quickly."""

import gc
import os
import sys


def main() -> None:
    arguments = sys.argv[1:] or ["serve"]
    if arguments == ["--version"]:
        from mindfray.cli.version import print_version

        print_version()
        sys.exit(0)

    # Nothing here multiplies large matrices, and starting BLAS's threads costs more than most odds.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or Pydantic would search every installed package for plug-ins, of which we use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")

    # What is imported lasts as long as the process, so the collector need never walk through it.
    gc.disable()
    from mindfray.cli.app import application
    from mindfray.cli.screen import complain, prepare_streams
    from mindfray.core.errors import MindfrayError

    app = application(arguments[0])
    gc.freeze()
    gc.enable()

    prepare_streams()
    try:
        app(arguments, prog_name="mindfray")
    except MindfrayError as error:
        complain(str(error))
        sys.exit(2)
