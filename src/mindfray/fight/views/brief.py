"""The log in brief: narration, and one line for each action."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from mindfray.fight.views.story import Line


class Beat(NamedTuple):
    kind: Literal["story", "action", "gm", "outcome"]
    text: str
    lines: list[Line]
    """All that it stands for."""
    when: str = ""
    """The tick or round, if that has changed."""

    @property
    def dice(self) -> str:
        """With what each move was made with, such as a stunt."""
        moves = (line for line in self.lines if line.kind == "move")
        options = (move.text.removeprefix(move.gist).strip() for move in moves)
        rolls = (line.text for line in self.lines if line.kind == "roll")
        short = (roll.replace(" (rolled)", "").replace(" roll, ", " ", 1) for roll in rolls)
        return "; ".join([*dict.fromkeys(filter(None, options)), *short])


def beats(log: Iterable[list[Line]]) -> Iterator[list[Beat]]:
    """Those of each entry. Time that passes with nothing to tell is left to the next."""
    when, passed = "", list[Line]()
    for entry in log:
        when = next((line.text for line in entry if line.kind == "clock"), when)
        told = [Beat("story", line.text, []) for line in entry if line.kind == "story"]
        played = [line for line in entry if _is_play(line)]
        if text := _in_one_line(played):
            told.append(Beat("action", text, [*passed, *played], when))
            when, passed = "", []
        else:
            passed += played
        before = [
            Beat("gm", line.text, []) for line in entry if line.kind == "gm" and line not in played
        ]
        after = [Beat("outcome", line.text, []) for line in entry if line.kind == "outcome"]
        if told or before or after:
            yield [*before, *told, *after]


def _is_play(line: Line) -> bool:
    """Bookkeeping, such as that a move is held, goes with the arithmetic."""
    is_bookkeeping = line.kind == "gm" and not (line.gist or line.secret)
    return is_bookkeeping or line.kind in ("move", "note", "roll", "total")


def _in_one_line(lines: list[Line]) -> str:
    """Each move and what came of it, with a count for whatever is said more than once."""
    runs = [Counter[str]()]
    for line in lines:
        if line.kind == "move" and line.gist not in runs[-1]:
            runs.append(Counter())
        if line.kind in ("move", "note") and line.gist:
            runs[-1][line.gist] += 1
    return " ".join(
        f"{text.removesuffix('.')}{f' ×{times}' if times > 1 else ''}."
        for run in runs
        for text, times in run.items()
    )
