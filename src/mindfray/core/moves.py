"""What a person can say: moves, declared as data that every front end reads.

A move, or the answer to a choice, is a NamedTuple. Each field annotated with `Option` can be typed
or filled in on a form: a bool is a flag, an int a number, a Literal one of some words, and a str
free text.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    NamedTuple,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from mindfray.core.ask import Ask, F, M, Objections, R, no_objections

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
    label: str = ""
    """The game's name for it, on a form. Without one, the field's own name serves."""
    says: str | Callable[[Any, Move], str] = ""
    """How the log and buttons say that it is set, if not as "Label: value".

    Text with `{}` for the value, or a function of the fighter's sheet and the whole move.
    """
    always: bool = False
    """It is worth saying even at its default."""
    unless: Callable[[Any, Move], bool] | None = None
    """With `gm`: whether this sheet allows this move as it stands, so that nobody is asked."""
    price_of: str = ""
    """With `gm`: the option that it pays for. It is granted with that one, or dropped with it."""


class Slot(NamedTuple):
    """One settable field of a move."""

    name: str
    kind: Literal["flag", "number", "word", "text"]
    words: tuple[str, ...]
    option: Option

    @property
    def label(self) -> str:
        return self.option.label or self.name.replace("_", " ").capitalize()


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


def to_grant(sheet: Any, move: Move, *usual: Move) -> list[Slot]:
    """The options that are the GM's to grant, where a move differs from all the usual ones."""

    def is_a_request(slot: Slot) -> bool:
        option = slot.option
        if not option.gm or option.price_of or (option.unless and option.unless(sheet, move)):
            return False
        return all(getattr(move, slot.name) != getattr(each, slot.name) for each in usual)

    return list(filter(is_a_request, slots(move).values()))


class Deed(NamedTuple):
    """A move with no options."""

    what: str


class Aim(Enum):
    """Whom a move is made on."""

    SELF = auto()
    FOE = auto()
    FOES = auto()
    """The move is repeated on each foe named, or on all of them."""
    ALLY = auto()
    """Someone else on the same side. A tactic's is whoever has the least of their vigour left."""


class When(Enum):
    """When a move can be made."""

    TURN = auto()
    OPENING = auto()
    """Free, before anyone has taken a turn."""
    ANY_TIME = auto()
    """Free, whoever's turn it is, even for someone who is out."""
    AFTER = auto()
    """Between scenes. With nobody named, all of the players' side who can make it."""


@dataclass(frozen=True)
class Verb(Generic[R, F, M]):
    """A word of the play language, and the rule behind it.

    With `Aim.SELF` the exchange is `(ask, fighter, move) -> fighter`. Otherwise it is
    `(ask, attacker, target, move) -> (attacker, target)`. `objections` takes the same arguments.
    Verbs may share a type of move if they differ in a field that has no default.
    """

    word: str
    help: str
    move: M
    exchange: Callable[..., Any]
    aim: Aim = Aim.SELF
    when: When = When.TURN
    objections: Callable[..., Objections] = no_objections
    gm: bool = False
    spares_none: bool = False
    """With `Aim.FOES`: it is made on every foe, whoever is named, unless the GM forces it."""
    aliases: tuple[str, ...] = ()
    label: str = ""
    """The game's name for it, such as "direct attack", where `word` would not be understood."""
    together: str = ""
    """What an action of several moves is called, with `{}` for their number: "A flurry of {}"."""

    if TYPE_CHECKING:  # The aim decides the shape of the two rules.

        @overload
        def __init__(
            self,
            word: str,
            help: str,
            move: M,
            exchange: Callable[[Ask[R], F, M], F],
            aim: Literal[Aim.SELF] = ...,
            when: When = ...,
            objections: Callable[[Ask[R], F, M], Objections] = ...,
            gm: bool = ...,
            spares_none: bool = ...,
            aliases: tuple[str, ...] = ...,
            label: str = ...,
            together: str = ...,
        ) -> None: ...

        @overload
        def __init__(
            self,
            word: str,
            help: str,
            move: M,
            exchange: Callable[[Ask[R], F, F, M], tuple[F, F]],
            aim: Literal[Aim.FOE, Aim.FOES, Aim.ALLY],
            when: When = ...,
            objections: Callable[[Ask[R], F, F, M], Objections] = ...,
            gm: bool = ...,
            spares_none: bool = ...,
            aliases: tuple[str, ...] = ...,
            label: str = ...,
            together: str = ...,
        ) -> None: ...

        def __init__(self, *values: Any, **named: Any) -> None: ...

    def made(self, move: Move) -> bool:
        """Whether a move is this verb's."""
        form: Any = type(self.move)
        if type(move) is not form:
            return False
        fixed = (name for name in form._fields if name not in form._field_defaults)
        return all(getattr(move, name) == getattr(self.move, name) for name in fixed)
