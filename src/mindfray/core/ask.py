"""How a rule reaches the world: it asks, and somebody answers.

A *step* is a pure function of at most one fighter and a few small, hashable values. It may roll
and note. An *exchange* only chains steps and choices, and may read a value's attributes. It has no
`if` and no arithmetic, because analysis runs the same lines on whole columns of fights at once.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import wraps
from typing import Any, Generic, Protocol, cast

from typing_extensions import TypeVar

from mindfray.core.boosts import NEGATION, Boost, Boosts, key_of
from mindfray.core.dice import Dice
from mindfray.core.errors import FaultySystem, IllegalMove
from mindfray.core.fighter import Fighter, Sheet
from mindfray.core.power_data import HouseRule
from mindfray.core.settings import Settings


class Setting(Protocol):
    """What a rule may know of the encounter."""

    @property
    def sheets(self) -> Sequence[Sheet]: ...
    @property
    def rulings(self) -> Settings: ...
    @property
    def scene(self) -> Settings: ...
    @property
    def figures(self) -> Settings: ...
    @property
    def house_rules(self) -> Sequence[HouseRule]: ...

    def replies(self, tactic: str) -> Mapping["Choice", Callable[["Ask", Any, Any], Any]]:
        """How a tactic answers each choice that it has a view on."""


R = TypeVar("R", default=Any)
"""A system's rulings."""
F = TypeVar("F", bound=Fighter[Any], default=Any)
"""A system's fighter."""
E = TypeVar("E", bound=Setting, default=Setting, covariant=True)
T = TypeVar("T", default=Any)
M = TypeVar("M", default=Any)
"""A move, or the answer to a choice."""
Situation = TypeVar("Situation", default=Any)
Rule = TypeVar("Rule", bound=Callable[..., object])


class Role(Enum):
    """Whose numbers a roll, a total or a detail gives away.

    Unless a rule says, they are those of the step's fighter, or of both fighters in a step that
    has none.
    """

    ACTOR = auto()
    TARGET = auto()


class Ask(Generic[R, E]):
    """The answerer that rules are handed.

    This one is silent, leaves choices to tactics and has no dice.
    """

    boosts: Boosts | None = None
    """What powers, effects and house rules add to the rules that are being run."""
    has_people = False
    """Whether a choice may be put to somebody, and not only to a tactic."""

    def __init__(self, encounter: E, memo: dict[Any, Any] | None = None) -> None:
        self.encounter = encounter
        self.rulings = cast(R, encounter.rulings)
        self.scene: Any = encounter.scene
        self.figures: Any = encounter.figures
        self.memo = {} if memo is None else memo

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        """The result of a roll. Users type it as `purpose=...`."""
        raise FaultySystem(f"the {purpose} roll is made where no dice may be rolled")

    def total(
        self, name: str, terms: Mapping[str, int], least: int | None = None, of: Role | None = None
    ) -> int:
        """A sum of labelled terms, at least `least`. It is logged, and the GM can override it."""
        value = sum(self.with_boosts(name, terms).values())
        return value if least is None else max(least, value)

    def boosted(
        self, name: str, value: int, least: int | None = None, of: Role | None = None
    ) -> int:
        """A number that is a total, and so is logged, only when something adds to it."""
        if self.boosts is None or not self.boosts.to(key_of(name)):
            return value
        return self.total(name, {"": value}, least, of)

    def is_negated(self) -> bool:
        """Whether a power makes this attack miss. If so, the table is told."""
        for boost in self.boosts_to(NEGATION):
            self.say(f"{boost.name} turns it aside.")
            return True
        return False

    def with_boosts(self, name: str, terms: Mapping[str, int]) -> Mapping[str, int]:
        """A total's terms, and one for each power, effect and house rule that adds to it."""
        if self.boosts is None:
            return terms
        for boost in self.boosts.to(key_of(name)):
            terms = {**terms, boost.name: terms.get(boost.name, 0) + boost.value}
        return terms

    def boosts_to(self, key: str) -> list[Boost]:
        return [] if self.boosts is None else self.boosts.to(key)

    @contextmanager
    def under(self, boosts: Boosts | None) -> Iterator[None]:
        """The loop puts these boosts in force."""
        outer, self.boosts = self.boosts, boosts
        try:
            yield
        finally:
            self.boosts = outer

    def say(self, text: str) -> None:
        """Note something that the whole table sees. It must hold nobody's private numbers."""

    def detail(self, text: str, of: Role | None = None) -> None:
        """Note something for those who may know the numbers of the fighters concerned."""

    def secret(self, text: str) -> None:
        """Note something for the GM alone."""

    def hit(self, damage: int) -> None:
        """Mark that an attack landed, for this much. Call it in the target's step."""

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        """Run a step."""
        return rule(self, *values)

    def choose(self, choice: "Choice[T]", fighter: Fighter[Any], situation: Any) -> T:
        """A fighter's decision in the middle of an exchange."""
        answer: T = self.run(_legal_reply, choice, fighter, situation)
        return answer

    def spotlight(self, actor: Fighter[Any] | None, target: Fighter[Any] | None = None) -> None:
        """The loop says who the next rules are about."""

    def begin_action(self, position: Any, action: Any) -> None:
        """The loop says that an action has been declared, and where that leaves the fight."""

    def announce(self, move: Any) -> None:
        """The loop says which move of an action comes next."""

    def chime(self, time: int) -> None:
        """The loop says that a new tick or round has come."""

    def protest(self, reason: str) -> None:
        """The loop reports an illegal move. Returning lets it go ahead."""
        raise IllegalMove(f"A tactic made an illegal move. {reason}")

    def whose_turn(self, due: Sequence[str]) -> str:
        """The loop tells someone who acts out of turn that these fighters are due."""
        return f"It is {due[0]}'s turn." if due else "Nobody is due to act."

    def quietly(self) -> "Ask[R, E]":
        """An answerer for working something out without noting it."""
        quiet: Ask[R, E] = Ask(self.encounter, self.memo)
        quiet.boosts = self.boosts
        return quiet


def step(rule: Rule) -> Rule:
    """Mark a function as a step, so that an exchange can call it."""

    @wraps(rule)
    def asked(ask: Ask[Any], *values: Any) -> Any:
        return ask.run(rule, *values)

    return cast(Rule, asked)


def exchange(hook: Rule) -> Rule:
    """Mark a clock's `refresh` or `land` as a chain of steps, where it would be run as one.

    That is quicker to analyse, if the hook both reads many fields and rolls.
    """
    hook.is_exchange = True  # type: ignore[attr-defined]
    return hook


def is_exchange(hook: object) -> bool:
    return getattr(hook, "is_exchange", False)


Objections = Iterable[str]
"""Each reason why something is illegal."""


def no_objections(*_: object) -> Objections:
    return ()


@dataclass(frozen=True, eq=False)
class Choice(Generic[M, R, F, Situation]):
    """A decision that a fighter makes in the middle of an exchange, such as how to defend."""

    word: str
    prompt: str
    blank: M
    menu: Callable[[Ask[R], F, Situation], Sequence[M]]
    """Sensible, legal answers. The first is what happens when nobody is asked."""
    objections: Callable[[Ask[R], F, Situation, M], Objections] = no_objections
    pressing: Callable[[Ask[R], F, Situation], bool] = lambda ask, fighter, situation: True
    """Whether a person is stopped for it unprompted, when the menu has more than one answer."""
    gm: bool = False
    """The GM answers it, and is asked however short the menu is."""
    label: str = ""
    """The game's name for it, such as "defence". In the log, an answer's bare word replaces it."""
    arises: Callable[[Ask[R], F, Situation], bool] = lambda ask, fighter, situation: True
    """Where it doesn't, the answer is the blank one, and play neither asks nor keeps it."""
    discreet: bool = False
    """The blank answer is not logged, since that would show that there was a choice."""

    def __call__(self, ask: Ask[R], fighter: F, situation: Situation) -> M:
        return ask.choose(self, fighter, situation)

    def by_tactic(self, ask: Ask[R], fighter: F, situation: Situation) -> M:
        """What the fighter's tactic answers."""
        reply = ask.encounter.replies(fighter.sheet.tactic).get(self)
        if reply is None:
            return self.menu(ask, fighter, situation)[0]
        answer: M = reply(ask, fighter, situation)
        return answer


def _legal_reply(ask: Ask, choice: Choice[M], fighter: Fighter[Any], situation: Any) -> M:
    if not choice.arises(ask, fighter, situation):
        return choice.blank
    answer = choice.by_tactic(ask, fighter, situation)
    for reason in choice.objections(ask.quietly(), fighter, situation, answer):
        ask.protest(reason)
    return answer
