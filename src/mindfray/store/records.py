"""What is saved. A change to these needs a new format number and a migration (see formats.py)."""

from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

Reveal = Literal["hidden", "name", "tracks", "full"]
Origin = Literal["rolled", "faces", "total", "requested", "chosen", "tactic", "default", "override"]
EventKind = Literal["move", "roll", "total", "note", "clock", "gm", "outcome", "story"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _left_out(default: Any) -> Any:
    """Declare a key that is saved and exported only where it says something."""
    return Field(default, exclude_if=lambda value: not value)


class Beginning(Record):
    """How a fight began."""

    format: int = Field(ge=1)
    version: int = Field(1, ge=1)
    """Its system's."""
    encounter: dict[str, Any]
    """The tables of an encounter file, resolved."""
    written: list[list[str]] = []
    """For each fighter, the keys that the file gave."""
    defaults: dict[str, Any] = {}
    """What a sheet's other keys stood for, and still do on a latecomer's."""
    seed: str = Field(pattern=r"^-?[0-9]{1,100}$")
    """Text, because many readers of JSON would round so large a number."""


class SavedEntry(NamedTuple):
    """An entry as JSON values. A fight that outlasts a release has entries of several kinds."""

    format: int
    version: int
    body: dict[str, Any]


class Event(Record):
    """One line of the log, in three parts by who may see them."""

    kind: EventKind
    text: str = ""
    """For everyone who knows that the fighters in `about` are there."""
    detail: str = ""
    """For those who may know the numbers of every fighter in `about`."""
    secret: str = ""
    """For the GM."""
    about: tuple[str, ...] = ()
    quote: str = _left_out("")
    """A player's own words, after `text`. To mask a name in them would confirm a guess at it."""


class Answer(Record):
    key: str
    """The fighter, the purpose, and how many such questions that fighter had answered before."""
    purpose: str
    origin: Origin
    dice: str = ""
    sides: int = 0
    faces: tuple[int, ...] = ()
    result: int = 0
    text: str = ""


class Question(Record):
    """What a paused action is waiting for."""

    key: str
    kind: Literal["roll", "choice", "option"]
    purpose: str
    fighter: str
    prompt: str
    options: tuple[str, ...] = ()
    """Some answers, ready to type."""
    answerer: str | None = None
    """The fighter whose player may answer. The GM always may."""
    about: tuple[str, ...] = ()
    """Whose numbers the prompt gives away."""
    request: str = ""
    """The move or answer in which the fighter's player has asked the GM for this."""
    story: str = _left_out("")
    """What that player has narrated with it."""

    def is_request_of(self, fighter: str | None) -> bool:
        return bool(self.request) and self.fighter == fighter


class Correction(Record):
    """What the GM set while an entry was paused, in place of what that entry had done so far."""

    at: str
    """The key of the question that was open."""
    state: dict[str, dict[str, Any]]
    """By fighter, the new value of each field."""
    events: tuple[Event, ...] = ()


class News(NamedTuple):
    """The last revisions that mattered to one viewer."""

    changed: int
    """Anything that they see."""
    moved_on: int
    """Who is due, the open question or the state of play."""


class Held(Record):
    """A player's move, which waits for another's on the same tick."""

    fighter: str
    command: str
    scene: int
    time: int


class Kept(Record):
    """A fight whose outcome a campaign has kept."""

    outing: int
    """Its number among the campaign's fights."""
    day: int
    length: int
    """How many entries it had then."""
    party: dict[str, str]
    """A digest of each character, as the fight left them."""
    overruled: bool = False
    """Another fight from the same party has been kept in its place."""


class Camp(Record):
    """What a campaign's log remembers."""

    day: int = 1
    kept: tuple[Kept, ...] = ()


class TableState(Record):
    """How the table is being run, and what it remembers. Fighters are named."""

    scene: int = 1
    auto: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    reveal: dict[str, Reveal] = {}
    public_title: str = _left_out("")
    """In place of the encounter's."""
    terms: dict[str, Any] = _left_out({})
    """The encounter's `terms`, once the GM has changed any."""
    renamed: dict[str, str] = _left_out({})
    """Each name that a fighter has had, and what they are called now."""
    camp: Camp | None = _left_out(None)
    """In a campaign's own log, which is played like a fight that is always between scenes."""
    told: dict[str, str] = _left_out({})
    """What each fighter has last narrated since their last action."""
    held: tuple[Held, ...] = _left_out(())
    last_verb: dict[str, str] = {}
    last_target: dict[str, str] = {}
    answered: dict[str, int] = {}
    """How many questions of each purpose each fighter has answered. It picks their next dice."""

    def name_now(self, name: str) -> str:
        return self.renamed.get(name, name)


class Entry(Record):
    """One action, one passing of time, or one thing that the GM did."""

    kind: Literal["start", "action", "clock", "gm"]
    command: str
    player: str | None = None
    """The fighter whose player gave the command, if the GM did not."""
    follows: bool = False
    """It came by itself after the entry before, and is undone with it."""
    answers: tuple[Answer, ...] = ()
    events: tuple[Event, ...] = ()
    position: dict[str, Any]
    table: TableState
    """These two are as the entry left them, or as it found them while it is paused."""
    question: Question | None = None
    kept: tuple[Answer, ...] = ()
    """While paused: answers from undone entries that may yet be used again."""
    ahead: str = ""
    """While paused: what was typed ahead, and is not in its own command."""
    corrections: tuple[Correction, ...] = ()
    stories: dict[str, Event] = _left_out({})
    """What was narrated with answers, by the question's key, or with a move that was amended."""
    posted: int = _left_out(0)
    """Unused, but found in some entries of format 2."""
