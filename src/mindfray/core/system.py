"""What a rule system declares. Play, the table and the odds are all built from this."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from mindfray.core.ask import Ask, Choice, F, Objections, R
from mindfray.core.clocks import DONE, Clock, Hook, unchanged
from mindfray.core.dice import Dice
from mindfray.core.fighter import LEFT, Sheet
from mindfray.core.moves import Move, Moves, Verb
from mindfray.core.powers.declaring import Powers
from mindfray.core.powers.moves import Invoke
from mindfray.core.powers.words import action_verbs, ward
from mindfray.core.settings import Settings
from mindfray.core.upgrades import Upgrade

S = TypeVar("S", bound=Sheet, default=Any)
G = TypeVar("G", default=Any)
"""A glimpse: what a tactic sees of its target."""

OPTIMAL = "optimal"
"""The tactic that the solver provides for every system."""
EXPERT = "expert"
"""The tactic that is learnt for each encounter."""


class Track(NamedTuple):
    """Something that runs down, shown as a bar."""

    name: str
    left: int
    most: int


@dataclass(frozen=True)
class Status:
    """A fighter's card. The first track is the one that decides the fight."""

    tracks: Sequence[Track]
    defences: Mapping[str, int | str] = field(default_factory=dict)
    conditions: Sequence[str] = ()
    """What anyone can see."""
    private: Sequence[str] = ()
    """What the fighter's own side knows."""
    secrets: Sequence[str] = ()
    """What only the GM knows."""


@dataclass(frozen=True)
class Tactic(Generic[R, F, G]):
    """A way of fighting: whom to attack, what to do to them and how to answer choices."""

    act: Callable[[Ask[R], F, G], Moves]
    """The moves of one action, given a glimpse of the target."""
    replies: Mapping[Choice[Any, R, F], Callable[[Ask[R], F, Any], object]] = field(
        default_factory=dict
    )
    targeting: str = "first"


@dataclass(frozen=True)
class FreeRoll(Generic[R]):
    """The game's usual dice, for a roll that no rule calls for."""

    dice: Callable[[Ask[R], int], Dice]
    """Given the number that was typed, or 0."""
    number: str = ""
    """What that number is, such as "the size of the pool". Empty if the roll takes none."""


def _unseen(ask: Ask, fighter: object) -> Any:
    return None


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[R, S, F, G]):
    """One rule system.

    Write `System[Rulings, Sheet, Fighter, Glimpse](...)`, and mypy checks each hook against those.
    """

    id: str
    title: str
    credit: str
    """Who wrote the game."""

    sheet: type[S]
    fighter: type[F]
    rulings: type[Settings] = Settings
    scene: type[Settings] = Settings
    figures: type[Settings] = Settings
    """The numbers of its rules, each declared with `figure`."""
    enter: Callable[[Ask[R], S], F]
    """The fighter, fresh."""
    derived: Callable[[Ask[R], S], Mapping[str, object]] = lambda ask, sheet: {}
    """The figures worked out from a sheet, by key."""
    status: Hook[R, F, Status]

    clock: Clock[R, F]
    verbs: Sequence[Verb[R, F]]
    """The first is the usual attack."""
    choices: Sequence[Choice[Any, R, F]] = ()
    rolls: Sequence[str] = ()
    """The purpose of every roll, so that users can type it ahead."""
    totals: Sequence[str] = ()
    """The name of every total, in lower case with underscores, so that the GM can override it."""
    free_roll: FreeRoll[R] | None = None
    powers: Powers[R, F] | None = None
    """What powers and house rules can cost and add to."""

    declare: Callable[[Ask[R], F, Moves, tuple[str | None, ...]], Moves] = (
        lambda ask, fighter, moves, targets: moves
    )
    """Given each move's target by name: the same moves, each told its place in the action."""
    objections: Callable[[Ask[R], F, Moves], Objections] = lambda ask, fighter, moves: ()
    """To the declared action as a whole."""
    delay: Callable[[Ask[R], F, Moves], int] = lambda ask, fighter, moves: DONE
    """After a turn's moves: ticks to wait, or CONTINUES, DONE or HOLDS."""
    finish: Callable[[Ask[R], F, Moves], F] = unchanged
    """After `delay`: the fighter as the action leaves them."""
    forced: Hook[R, F, Moves | None] = lambda ask, fighter: None
    """The only action open to the fighter, which nobody need be asked for, or None."""

    glimpse: Hook[R, F, G] = _unseen
    """The small summary of a target that a foe's tactic sees."""
    menu: Callable[[Ask[R], F, G], Iterable[Moves]]
    """A few sensible, legal actions, for buttons and for search."""
    tactics: Mapping[str, Tactic[R, F, G]]
    vigour: Hook[R, F, float]
    """A positive number: roughly how much more the fighter can take."""
    threat: Hook[R, F, float] = lambda ask, fighter: 1
    """A positive number: roughly how hard the fighter hits."""
    out_of_reach: Hook[R, F, bool] | None = None
    """Whether the fighter can't be attacked. Tactics pick one only when every foe is so."""

    harms: Hook[R, F, tuple[str, ...]] = lambda ask, fighter: ()
    """The names of the lasting harms that the fighter bears."""
    caveats: Callable[[Ask[R]], Iterable[str]] = lambda ask: ()
    """What must be said beside any odds, such as a figure that rests on a stand-in rule."""
    faults: Hook[R, F, Objections] = lambda ask, fighter: ()
    """Why the GM can't set the fighter so. The card's tracks are held to their most anyway."""
    reckon: Hook[R, F, F] = unchanged
    """The GM has set one of the fighter's numbers: apply what follows, such as dropping at 0.

    Someone who is out comes back once their numbers no longer make them drop.
    """
    depart: Hook[R, F, F] = lambda ask, fighter: fighter.but(out=LEFT)
    """The GM takes the fighter out of the fight."""
    end_scene: Hook[R, F, F] = unchanged
    begin_scene: Hook[R, F, F] = unchanged
    """Run before each scene but the first. It may bring back someone who is out."""

    lasting: Collection[str] | None = None
    """The fields of a fighter's state that a campaign keeps, beside `out`. None keeps them all."""
    circumstances: Collection[str] = ()
    """The keys of a sheet that are about one fight, which a campaign forgets."""
    a_day: Move | None = None
    """The move between scenes that each day of a campaign brings."""

    upgrades: Sequence[Upgrade] = ()
    """Oldest first. Add one whenever what is saved changes its keys, its meaning or its bounds."""

    def __post_init__(self) -> None:
        if self.powers and not any(isinstance(verb.move, Invoke) for verb in self.verbs):
            object.__setattr__(self, "verbs", (*self.verbs, *action_verbs(self.powers)))
            object.__setattr__(self, "choices", (*self.choices, ward(self.powers)))

    @property
    def version(self) -> int:
        """What its fights are saved as. It begins at 1, and each upgrade leads to the next."""
        return 1 + len(self.upgrades)

    def verb(self, move: Move) -> Verb[R, F]:
        """The verb that makes a move."""
        return next(verb for verb in self.verbs if verb.made(move))

    def tactic(self, name: str) -> Tactic[R, F, G]:
        """A tactic by name. `smart` stands in for the engine's, or `plain` if there is none."""
        return self.tactics.get(name) or self.tactics.get("smart") or self.tactics["plain"]

    def is_expert(self, sheet: Sheet) -> bool:
        """Whether a sheet's tactic is learnt. A system's own tactic of that name is not."""
        return sheet.tactic == EXPERT and EXPERT not in self.tactics

    @property
    def tactic_names(self) -> list[str]:
        return list(dict.fromkeys(["smart", *self.tactics, EXPERT, OPTIMAL]))
