"""Narration: all that follows the word `say`, whatever it holds."""

import re

from mindfray.core.errors import MalformedCommand
from mindfray.fight.language.context import Context
from mindfray.referee.notation import keywords

SAY = "say"
_SAY_OR_QUOTED = re.compile(r'"(?:\\.|[^"\\])*"|“[^”]*”|(?<!\S)(?P<say>say)(?!\S)')


def split_story(context: Context, line: str) -> tuple[str, str]:
    """A line without its narration, and that narration."""
    if SAY not in line or SAY in keywords(context.system):
        return line, ""
    for found in _SAY_OR_QUOTED.finditer(line):
        if found["say"] and not _is_in_a_name(context, line, found.start()):
            return line[: found.start()].rstrip(), required(line[found.end() :].strip())
    return line, ""


def required(story: str) -> str:
    if not story:
        raise MalformedCommand("Type the narration after the word, as in: say I hold my ground.")
    return story


def with_story(line: str, story: str) -> str:
    return f"{line} {SAY} {story}".lstrip() if story.strip() else line


def _is_in_a_name(context: Context, line: str, place: int) -> bool:
    """Such as that of a power called Never Say Die."""
    sheets = [each.sheet for each in context.position.fighters if each.name in context.names]
    powers = (power.name for sheet in sheets for power in sheet.known_powers())
    names = (name for name in (*context.names, *powers) if SAY in name.casefold().split())
    spans = (found for name in names for found in re.finditer(re.escape(name), line, re.IGNORECASE))
    return any(found.start() <= place < found.end() for found in spans)
