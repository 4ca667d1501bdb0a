"""The log as one viewer reads it. Nothing in it shows where something has been left out."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from mindfray.fight.views.visibility import Sight
from mindfray.store.records import Entry, Event, EventKind, Record


class Line(Record):
    kind: EventKind
    text: str
    secret: bool = False
    """None of it is shown to anyone but the GM."""
    withheld: str = ""
    """In the GM's view: the end of the text, or all of it, that the players don't see."""
    gist: str = Field("", exclude=True)
    """For brief posts: the start of the text, which has nobody's numbers in it."""


def lines(
    entries: Sequence[Entry], sight: Sight, players: Sequence[Sight] = ()
) -> list[list[Line]]:
    """The entries as seen. Given `players`, each line says what is withheld from them all."""
    seen = [list(_seen(entry, sight, players)) for entry in _current(entries)]
    parts = [part for entry in seen for part in _parted_at_the_clock(entry) if part]
    return _without_idle_time(parts, sight)


def latest_action(log: list[list[Line]], *, lands_later: bool, unfinished: bool) -> list[Line]:
    """The whole of the last action and all that has come of it, without the finished arithmetic.

    Where attacks land later, what landed on that action's own tick comes first.
    """
    actions = [place for place, entry in enumerate(log) if _has(entry, "move")]
    if not actions:
        return []
    ticks = [entry for entry in log[: actions[-1]] if _has(entry, "clock")]
    landed = ticks[-1:] if lands_later else []
    entries = [*landed, *log[actions[-1] :]]
    told = [
        line
        for entry in entries
        for line in entry
        if line.kind != "outcome" and (line.kind != "clock" or _has(entry, "note"))
    ]
    last_move = max(place for place, line in enumerate(told) if line.kind == "move")
    return [
        line
        for place, line in enumerate(told)
        if line.kind not in ("roll", "total") or (unfinished and place > last_move)
    ]


def _current(entries: Sequence[Entry]) -> Iterator[Entry]:
    """A paused entry that is not the last has been replayed, after whatever came meanwhile.

    Only its narration stays where it was, since what came meanwhile may be a reply to it.
    """
    told: list[Event] = []
    for place, entry in enumerate(entries, 1):
        repeated = [event for event in told if entry.kind == "action" and event in entry.events]
        events = tuple(event for event in entry.events if event not in repeated)
        if entry.question and place < len(entries):
            stories = tuple(event for event in events if event.kind == "story")
            told += stories
            yield entry.but(events=stories, question=None)
        else:
            told = [event for event in told if event not in repeated]
            yield entry.but(events=events) if repeated else entry


def _has(entry: list[Line], kind: EventKind) -> bool:
    return any(line.kind == kind for line in entry)


def _seen(entry: Entry, sight: Sight, players: Sequence[Sight]) -> Iterator[Line]:
    """A hidden fighter's move has a heading only once something is seen to come of it."""
    unseen_move: Event | None = None
    for event in entry.events:
        text, gist = sight.line_and_gist(event)
        if event.kind == "move":
            unseen_move = None if text else event
        if not text:
            continue
        if unseen_move and event.kind != "outcome":
            yield _unseen(unseen_move, sight)
            unseen_move = None
        secret = not (event.text or event.detail)
        withheld = _withheld(event, players) if players else ""
        yield Line(kind=event.kind, text=text, secret=secret, withheld=withheld, gist=gist)
    if unseen_move and entry.question and sight.knows_of(entry.question.fighter):
        yield _unseen(unseen_move, sight)


def _unseen(move: Event, sight: Sight) -> Line:
    text = sight.masked(move.text)
    return Line(kind="move", text=text, gist=text)


def _withheld(event: Event, players: Sequence[Sight]) -> str:
    text = "" if any(each.knows_it_happened(event) for each in players) else event.text
    text = f"{text} {event.quote}".rstrip() if text else ""
    detail = "" if any(each.knows_numbers(event.about) for each in players) else event.detail
    return " ".join(filter(None, (text, detail, event.secret)))


def _parted_at_the_clock(entry: list[Line]) -> list[list[Line]]:
    """What lands as one tick ends is set apart from the next tick, which may go unseen."""
    chime = next((place for place, line in enumerate(entry) if line.kind == "clock"), 0)
    return [entry[:chime], entry[chime:]]


def _without_idle_time(parts: list[list[Line]], sight: Sight) -> list[list[Line]]:
    """A tick on which nothing is seen to happen would give away that someone hidden was due."""
    kept = []
    idle = sight.only_hidden_are_due
    for part in reversed(parts):
        kinds = [line.kind for line in part]
        if not (idle and kinds == ["clock"]):
            kept.append(part)
        if not set(kinds) <= {"gm", "story"}:
            idle = kinds[0] == "clock"
    return kept[::-1]
