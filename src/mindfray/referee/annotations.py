"""What the annotations of a fighter's state declare."""

from functools import cache
from typing import Any, get_args, get_type_hints

from mindfray.core import System


@cache
def annotations_of(system: System) -> dict[str, Any]:
    return get_type_hints(system.fighter, include_extras=True)


def is_declared(system: System, key: str, kind: Any) -> bool:
    """Whether a field is annotated as `Signed` or as `FoeName`, alone or in a union."""
    annotation = annotations_of(system)[key]
    return kind in (annotation, *get_args(annotation))
