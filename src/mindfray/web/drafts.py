"""An encounter being built or studied travels in its page's address, with the page's form."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Self
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict

from mindfray.core.errors import BadInput, NotFound, did_you_mean
from mindfray.files import limits, load_encounter
from mindfray.files.shipped import example_paths
from mindfray.library.drafts import Draft as Draft
from mindfray.library.drafts import has_the_shape_of_one
from mindfray.referee.encounter import Encounter
from mindfray.systems import find_system


def example(name: str) -> Encounter:
    """A shipped example. Unlike `load_encounter`, this never takes the name for a file's."""
    paths = example_paths()
    if name not in paths:
        raise NotFound(f"There is no example called {name[:80]!r}.{did_you_mean(name, paths)}")
    return load_encounter(paths[name])


class Form(BaseModel):
    """What a page holds besides its encounter: whatever else has been typed or chosen on it."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    def pack(self) -> str:
        return pack(self.model_dump(mode="json", exclude_defaults=True))

    @classmethod
    def unpack(cls, packed: str) -> Self:
        try:
            return cls.model_validate_json(_inflated(packed)) if packed else cls()
        except (ValueError, zlib.error):
            raise BadInput("The form in this address is damaged, or has been cut short.") from None


def address(page: str, **parts: str) -> str:
    given = {key: part for key, part in parts.items() if part}
    return f"/{page}?{urlencode(given, safe='=')}"


def pack(draft: Draft) -> str:
    text = json.dumps(draft, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode())).decode()


def _inflated(packed: str) -> bytes:
    return zlib.decompressobj().decompress(urlsafe_b64decode(packed), limits.FILE_BYTES)


def unpack(packed: str) -> Draft:
    damaged = BadInput("The encounter in this address is damaged, or has been cut short.")
    try:
        draft = json.loads(_inflated(packed))
    except (ValueError, zlib.error, RecursionError):
        raise damaged from None
    limits.check_shape(draft)
    match draft:
        case {"system": str(system)} if has_the_shape_of_one(draft, find_system(system)):
            return dict(draft)
    raise damaged
