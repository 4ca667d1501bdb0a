"""An encounter that is being built or studied travels in its page's address, so a reload loses nothing."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from mindfray.core.errors import BadInput, NotFound, did_you_mean
from mindfray.files import limits, load_encounter
from mindfray.files.shipped import example_paths
from mindfray.referee.encounter import Encounter
from mindfray.systems import find_system

Draft = dict[str, Any]
"""An encounter as a file holds it. It may be unfinished or wrong."""


def example(name: str) -> Encounter:
    """A shipped example. Unlike `load_encounter`, this never takes the name for a file's."""
    paths = example_paths()
    if name not in paths:
        raise NotFound(f"There is no example called {name[:80]!r}.{did_you_mean(name, paths)}")
    return load_encounter(paths[name])


def pack(tables: Draft) -> str:
    return urlsafe_b64encode(
        zlib.compress(json.dumps(tables, separators=(",", ":")).encode())
    ).decode()


def unpack(draft: str) -> Draft:
    damaged = BadInput("The encounter in this address is damaged, or has been cut short.")
    try:
        tables = json.loads(
            zlib.decompressobj().decompress(urlsafe_b64decode(draft), limits.FILE_BYTES)
        )
    except (ValueError, zlib.error, RecursionError):
        raise damaged from None
    limits.check_shape(tables)
    match tables:
        case {"system": str(system), "fighter": list(cast)} if all(
            isinstance(each, dict) for each in cast
        ):
            find_system(system)
            if cast and all(isinstance(tables.get(key, {}), dict) for key in ("rulings", "scene")):
                return dict(tables)
    raise damaged
