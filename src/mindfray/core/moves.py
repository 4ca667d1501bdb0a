"""What a person can say: moves and choices, declared as data that every front end reads.

A move, or the answer to a choice, is a NamedTuple. Each field annotated with `Option` can be typed or
filled in on a form: a bool is a flag, an int a number, a Literal one of some words, and a str free text.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from mindfray.core.ask import Ask
from mindfray.core.fighter import Fighter

T = TypeVar("T")
Move = Any
Moves = tuple[Move, ...]


@dataclass(frozen=True)
class Option:
    """Marks a field of a move as one that users may set."""

    help: str
    least: int = 0
    most: int = 20
    bare: bool = False
    """Its words may be typed without the option's name."""
    gm: bool = False
    """It is the GM's to grant. When a player asks for it, the move waits for the GM."""


class Slot(NamedTuple):
    """One settable field of a move."""

    name: str
    kind: Literal["flag", "number", "word", "text"]
    words: tuple[str, ...]
    option: Option


def slots(move: Move) -> dict[str, Slot]:
    """The settable fields of a move, or of the answer to a choice, by name."""
    return _slots(move.__class__)


@cache
def _slots(form: type) -> dict[str, Slot]:
    found = {}
    for name, hint in get_type_hints(form, include_extras=True).items():
        for option in getattr(hint, "__metadata__", ()):
            if isinstance(option, Option):
                base = get_args(hint)[0]
                if get_origin(base) is Literal:
                    found[name] = Slot(name, "word", get_args(base), option)
                else:
                    kind = "flag" if base is bool else "number" if base is int else "text"
                    found[name] = Slot(name, kind, (), option)  # type: ignore[arg-type]
    return found


class Deed(NamedTuple):
    """A move with no options."""

    what: str


class Aim(Enum):
    """Whom a move is made on."""

    SELF = auto()
    FOE = auto()
    FOES = auto()
    """The move is repeated on each foe named, or on all of them."""


class When(Enum):
    """When a move can be made."""

    TURN = auto()
    OPENING = auto()
    """Free, before anyone has taken a turn."""
    ANY_TIME = auto()
    """Free, whoever's turn it is, even for someone who is out."""
    AFTER = auto()
    """Between scenes. With no fighter named, everybody who can makes it."""


def _no_objections(*_: Any) -> Iterable[str]:
    return ()


@dataclass(frozen=True)
class Verb:
    """A word of the play language, and the rule behind it.

    With `Aim.SELF` the exchange is `(ask, fighter, move) -> fighter`. Otherwise it is
    `(ask, attacker, target, move) -> (attacker, target)`. `objections` takes the same arguments and yields
    each reason why the move is illegal. Verbs may share a type of move if they differ in a field that
    has no default.
    """

    word: str
    help: str
    move: Move
    exchange: Callable[..., Any]
    aim: Aim = Aim.SELF
    when: When = When.TURN
    objections: Callable[..., Iterable[str]] = _no_objections
    gm: bool = False
    spares_none: bool = False
    """With `Aim.FOES`: it is made on every foe, whoever is named, unless the GM forces it."""
    aliases: tuple[str, ...] = ()

    def made(self, move: Move) -> bool:
        """Whether a move is this verb's."""
        if type(move) is not type(self.move):
            return False
        fixed = (name for name in move._fields if name not in move._field_defaults)
        return all(getattr(move, name) == getattr(self.move, name) for name in fixed)


@dataclass(frozen=True, eq=False)
class Choice(Generic[T]):
    """A decision that a fighter makes in the middle of an exchange, such as how to defend.

    `menu`, `pressing`, `objections` and a tactic's reply all take `(ask, fighter, situation)`; `objections` takes the
    answer too. The menu lists sensible, legal answers. Its first is what happens when nobody is asked.
    """

    word: str
    prompt: str
    blank: T
    menu: Callable[..., Sequence[T]]
    objections: Callable[..., Iterable[str]] = _no_objections
    pressing: Callable[..., bool] = lambda ask, fighter, situation: True
    """Whether a person is stopped for it unprompted, when the menu has more than one answer."""
    gm: bool = False
    """The GM answers it, and is asked however short the menu is."""

    def __call__(self, ask: Ask[Any], fighter: Fighter[Any], situation: Any) -> T:
        return ask.choose(self, fighter, situation)

    def by_tactic(self, ask: Ask[Any], fighter: Fighter[Any], situation: Any) -> T:
        """What the fighter's tactic answers."""
        reply = ask.encounter.system.tactic(fighter.sheet.tactic).replies.get(self)
        answer: T = (
            reply(ask, fighter, situation) if reply else self.menu(ask, fighter, situation)[0]
        )
        return answer
