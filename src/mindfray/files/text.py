"""From a path to bytes, from bytes to text, and from a user's text to a safe piece of a message."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from mindfray.core.errors import BadInput, MindfrayError, NotFound, did_you_mean
from mindfray.files import limits

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Any bytes pass for Windows-1252, but Western text has no UTF-8 letters and no words made of
# accents alone.
_NOT_WESTERN = re.compile(
    rb"\xc3[\x80-\xbf]|[\xe2-\xef][\x80-\x84\x86-\x90\x95-\x9f\xa1-\xba][\x80-\xbf]"
    rb"|[\xc0-\xff]{4}|(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{3}(?![A-Za-z])"
)
_JOINERS = "\u200c\u200d"  # Invisible, but part of Persian words and of emoji.
_ODD_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ", "\ufeff\u200b")


def read_limited(path: str | Path) -> bytes:
    """A file's bytes. One that is too large is refused without being read to its end."""
    path = Path(path)
    with blaming(shown(path, 200)):
        try:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except FileNotFoundError:
            raise NotFound(f"No such file.{did_you_mean(path.name, neighbours(path))}") from None
        except OSError as error:
            raise BadInput(f"It can't be read: {error.strerror}.") from None
        except ValueError:
            raise BadInput("No file can have this name.") from None
        limits.check_bytes(data)
    return data


def neighbours(path: Path) -> list[str]:
    """The names of some files beside this one, for a "did you mean"."""
    with suppress(OSError, ValueError):
        return [shown(each.name, 200) for each in islice(path.parent.iterdir(), 1000)]
    return []


def decode(data: bytes) -> str:
    """A file's text, however an editor saved it or a chat fenced it. Lines keep their numbers."""
    limits.check_bytes(data)
    text = _characters(data).translate(_ODD_SPACES).replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        line = line_at(text, text.index("\0"))
        raise BadInput(f"line {line}: It holds a NUL byte, so it is damaged or is not a text file.")
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^ *```\w* *$", "", text)
    if not text.strip():
        raise BadInput("It is empty.")
    return text


def _characters(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and not _NOT_WESTERN.search(data):
            with suppress(UnicodeDecodeError):
                return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"line {line}: It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        ) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:  # UTF-16 with no mark: every other byte of ASCII is zero.
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def shown(value: object, most: int = 60) -> str:
    """A user's text on one short line, with nothing that a terminal would obey."""
    words = " ".join(str(value)[: most * 4].split())
    text = "".join(
        letter if letter.isprintable() or letter in _JOINERS else "?" for letter in words
    )
    return text if len(text) <= most else text[: most - 3] + "..."


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Open any of our errors with the place where it arose."""
    try:
        yield
    except MindfrayError as error:
        if not where:
            raise
        raise type(error)(f"{where}: {error}") from None


def syntax_error(format: str, text: str, line: int, problem: str) -> BadInput:
    lines = text.split("\n")
    quoted = shown(lines[line - 1]) if line <= len(lines) else ""
    problem = shown(problem[:1].lower() + problem[1:], 120)
    see = f" See: {quoted}" if quoted else ""
    return BadInput(f"line {line}: It is not valid {format}: {problem}.{see}")
