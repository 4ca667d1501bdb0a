"""The command line. It imports only what the command in hand needs, so that it starts quickly."""

import gc
import os
import sys
from types import ModuleType

_COLLECT_EVERY = 20_000
"""New objects. At Python's own 700, loading one rule system sets off dozens of collections."""


def main() -> None:
    arguments = sys.argv[1:] or ["serve"]
    if arguments == ["--version"]:
        from mindfray.cli.version import print_version

        print_version()
        sys.exit(0)

    # Nothing here multiplies large matrices, and starting BLAS's threads costs more than most odds.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    # What is imported lasts as long as the process, so the collector need never walk through it.
    gc.disable()
    _skip_pydantics_plug_ins()
    from mindfray.cli.app import application
    from mindfray.cli.screen import complain, prepare_streams
    from mindfray.core.errors import MindfrayError

    app = application(arguments[0])
    gc.freeze()
    gc.set_threshold(_COLLECT_EVERY)
    gc.enable()

    prepare_streams()
    try:
        app(arguments, prog_name="mindfray")
    except MindfrayError as error:
        complain(str(error))
        sys.exit(2)


def _skip_pydantics_plug_ins() -> None:
    """We use none, and looking for them is a tenth of the time that a move takes.

    Pydantic's own switch still imports all that the search needs. Its loader is private, so an
    empty one stands in only for the release that it is known to fit.
    """
    from pydantic import VERSION

    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    if VERSION.startswith("2.14."):
        loader = ModuleType("pydantic.plugin._loader")
        vars(loader).update(get_plugins=lambda: ())
        sys.modules.setdefault(loader.__name__, loader)
