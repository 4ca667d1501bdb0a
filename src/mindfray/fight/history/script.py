"""What is known before an entry runs, and the ways in which it can stop short."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mindfray.fight.language.sentence import Preset
from mindfray.fight.views.viewer import GM, Viewer, player_of
from mindfray.store.records import Answer, Correction, Entry, Event, Question

_OPENING = "opening"
"""In an entry's stories, beside the keys of its questions."""


class Paused(Exception):
    """A question has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Response(NamedTuple):
    """What has just been typed for the open question."""

    key: str
    text: str
    by: Viewer


@dataclass
class Script:
    """Who gave an entry, and the answers that are known before it runs, in order of precedence."""

    giver: Viewer
    response: Response | None = None
    given: Mapping[str, Answer] = field(default_factory=dict)
    """Its answers from before it paused."""
    presets: list[Preset] = field(default_factory=list)
    kept: Mapping[str, Answer] = field(default_factory=dict)
    """Answers from entries that were undone."""
    may_type: Callable[[Question], bool] = lambda question: False
    knows_of: Callable[[str], bool] = lambda name: True
    force: bool = False
    resumed: bool = False
    """It has paused before, so it is too late to refuse its line."""
    corrections: Sequence[Correction] = ()
    stories: Mapping[str, Event] = field(default_factory=dict)

    def reply_to(self, key: str) -> str | None:
        return self.response.text if self.response and self.response.key == key else None

    def opening(self, actor: str | None, story: str) -> Event:
        """A move's narration. A player's words stay theirs when the GM repeats the move."""
        as_theirs = narration(player_of(actor) if actor else GM, actor, story)
        is_theirs = as_theirs == self.stories.get(_OPENING)
        return as_theirs if is_theirs else narration(self.giver, actor, story)


def stories_to_repeat(entry: Entry) -> dict[str, Event]:
    opening = next((event for event in entry.events if event.kind == "story"), None)
    return {_OPENING: opening, **entry.stories} if opening and opening.quote else entry.stories


def giver_of(entry: Entry) -> Viewer:
    return GM if entry.player is None else player_of(entry.player)


def narration(giver: Viewer, teller: str | None, story: str) -> Event:
    """`teller` is a fighter, or else it is the GM's own."""
    if teller is None:
        return Event(kind="story", text=story)
    if giver.is_gm:
        return Event(kind="story", text=f"{teller}: “{story}”", about=(teller,))
    return Event(kind="story", text=f"{teller}:", quote=f"“{story}”", about=(teller,))
