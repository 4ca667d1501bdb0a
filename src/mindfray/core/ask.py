"""How a rule reaches the world: it asks, and somebody answers.

A *step* is a pure function of at most one fighter and a few small, hashable values. It may roll and note.
An *exchange* only chains steps and choices, and may read a value's attributes. It has no `if` and no
arithmetic, because analysis runs the same lines on whole columns of fights at once.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import wraps
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from mindfray.core.dice import Dice
from mindfray.core.errors import IllegalMove

if TYPE_CHECKING:
    from mindfray.core.fighter import Fighter
    from mindfray.core.moves import Choice
    from mindfray.referee.encounter import Encounter

R = TypeVar("R")
T = TypeVar("T")
Rule = TypeVar("Rule", bound=Callable[..., Any])


class Role(Enum):
    """Whose numbers a roll, a total or a detail gives away.

    Unless a rule says, they are those of the step's fighter, or of both fighters in a step that has none.
    """

    ACTOR = auto()
    TARGET = auto()


class Ask(Generic[R]):
    """The answerer that rules are handed. This one is silent, leaves choices to tactics and has no dice."""

    def __init__(self, encounter: "Encounter", memo: dict[Any, Any] | None = None) -> None:
        self.encounter = encounter
        self.rulings = cast(R, encounter.rulings)
        self.scene: Any = encounter.scene
        self.memo = {} if memo is None else memo

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        """The result of a roll. Users type it as `purpose=...`."""
        raise NotImplementedError(f"the {purpose} roll was asked for where no dice may be rolled")

    def total(
        self, name: str, terms: Mapping[str, int], least: int | None = None, of: Role | None = None
    ) -> int:
        """A sum of labelled terms, no less than `least`. The log shows it and the GM can override it."""
        value = sum(terms.values())
        return value if least is None else max(least, value)

    def say(self, text: str) -> None:
        """Note something that the whole table sees. It must hold no fighter's private numbers."""

    def detail(self, text: str, of: Role | None = None) -> None:
        """Note something for those who may know the numbers of the fighters concerned."""

    def secret(self, text: str) -> None:
        """Note something for the GM alone."""

    def hit(self, damage: int) -> None:
        """Mark that an attack landed, for this much. Call it in the step that takes the target."""

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        """Run a step."""
        return rule(self, *values)

    def choose(self, choice: "Choice[T]", fighter: "Fighter[Any]", situation: Any) -> T:
        """A fighter's decision in the middle of an exchange."""
        return self.run(choice.by_tactic, fighter, situation)

    def spotlight(self, actor: "Fighter[Any] | None", target: "Fighter[Any] | None" = None) -> None:
        """The loop says who the next rules are about."""

    def announce(self, move: Any) -> None:
        """The loop says which move of an action comes next."""

    def chime(self, time: int) -> None:
        """The loop says that a new tick or round has come."""

    def protest(self, reason: str) -> None:
        """The loop reports an illegal move. Returning lets it go ahead."""
        raise IllegalMove(f"A tactic made an illegal move. {reason}")

    def quietly(self) -> "Ask[R]":
        """An answerer for working something out without noting it."""
        return Ask(self.encounter, self.memo)


def step(rule: Rule) -> Rule:
    """Mark a function as a step, so that an exchange can call it."""

    @wraps(rule)
    def asked(ask: Ask[Any], *values: Any) -> Any:
        return ask.run(rule, *values)

    return cast(Rule, asked)
