"""Where lessons are kept. It is safe to delete, and whatever goes wrong with it is ignored."""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from mindfray.core import System
from mindfray.odds.expert.lesson import Lesson
from mindfray.systems import installed

_MOST_FILES, _MOST_IN_MEMORY = 300, 32
_in_memory: dict[tuple[System, Path], Lesson] = {}


def folder() -> Path:
    if home := os.environ.get("MINDFRAY_HOME"):
        return Path(home).expanduser() / "cache" / "expert"
    from platformdirs import user_cache_path

    return user_cache_path("mindfray") / "expert"


class Cache:
    """The place for one lesson. A system that is not installed has no file, since it may change."""

    def __init__(self, system: System, name: object) -> None:
        self._has_a_file = installed(system.id) is system
        whole_name = json.dumps([name, _code_of(system)], sort_keys=True)
        self._path = folder() / f"{sha256(whole_name.encode()).hexdigest()[:32]}.npz"
        self._key = system, self._path

    def get(self) -> Lesson | None:
        if self._key not in _in_memory and self._has_a_file:
            with suppress(Exception), self._path.open("rb") as file:
                self._remember(Lesson.read(file))
                self._path.touch()
        return _in_memory.get(self._key)

    def put(self, lesson: Lesson) -> None:
        self._remember(lesson)
        if not self._has_a_file:
            return
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._path.parent, suffix=".npz", delete=False) as file:
                lesson.write(file)
            Path(file.name).replace(self._path)
            latest_first = sorted(self._path.parent.glob("*.npz"), key=os.path.getmtime)[::-1]
            for old in latest_first[_MOST_FILES:]:
                old.unlink()

    def _remember(self, lesson: Lesson) -> None:
        _in_memory[self._key] = lesson
        for oldest in list(_in_memory)[:-_MOST_IN_MEMORY]:
            _in_memory.pop(oldest, None)


@cache
def _code_of(system: System) -> str:
    """A digest of the engine's source and the system's, so that a change of either is relearnt."""
    engine = Path(__file__).parents[2]
    files = [
        each
        for part in ("core", "referee", "odds", "systems")
        for each in (engine / part).rglob("*.py")
    ]
    module = sys.modules.get(system.fighter.__module__)
    if module and (file := getattr(module, "__file__", None)):
        files += Path(file).parent.glob("*.py") if module.__package__ else [Path(file)]
    digest = sha256()
    for each in sorted(set(files)):
        with suppress(OSError):
            digest.update(each.read_bytes())
    return digest.hexdigest()
