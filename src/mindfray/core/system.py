"""What a rule system declares. Play, the table and the odds are all built from this and name no system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mindfray.core.clocks import DONE, Clock, Hook, unchanged
from mindfray.core.fighter import Fighter, Settings, Sheet
from mindfray.core.moves import Choice, Move, Moves, Verb

OPTIMAL = "optimal"
"""The tactic that the solver provides for every system."""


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
class Tactic:
    """A way of fighting: whom to attack, what to do to them and how to answer choices."""

    act: Callable[..., Moves]
    """`(ask, fighter, glimpse of the target)`: the moves of one action."""
    replies: Mapping[Choice[Any], Hook] = field(default_factory=dict)
    targeting: str = "first"


@dataclass(frozen=True, kw_only=True, eq=False)
class System:
    """One rule system. Each hook takes `(ask, fighter)` unless it says otherwise."""

    id: str
    title: str
    credit: str
    """Who wrote the game."""

    sheet: type[Sheet]
    fighter: type[Fighter[Any]]
    rulings: type[Settings] = Settings
    scene: type[Settings] = Settings
    enter: Hook
    """`(ask, sheet)`: the fighter, fresh."""
    derived: Hook = lambda ask, sheet: {}
    """`(ask, sheet)`: the figures worked out from a sheet, by key."""
    status: Callable[..., Status]

    clock: Clock
    verbs: Sequence[Verb]
    """The first is the usual attack."""
    choices: Sequence[Choice[Any]] = ()
    rolls: Sequence[str] = ()
    """The purpose of every roll, so that users can type it ahead."""
    totals: Sequence[str] = ()
    """The name of every total, in lower case with underscores, so that the GM can override it."""

    declare: Callable[..., Moves] = lambda ask, fighter, moves, targets: moves
    """`(ask, fighter, moves, targets' names)`: the same moves, each told its place in the action."""
    objections: Callable[..., Iterable[str]] = lambda ask, fighter, moves: ()
    """`(ask, fighter, declared moves)`: each reason why the action as a whole is illegal."""
    delay: Hook = lambda ask, fighter, moves: DONE
    """`(ask, fighter, moves)`, after a turn's moves: ticks to wait, or CONTINUES, DONE or HOLDS."""
    finish: Hook = unchanged
    """`(ask, fighter, moves)`, after `delay`: the fighter as the action leaves them."""
    forced: Hook = lambda ask, fighter: None
    """The only action open to the fighter, which nobody need be asked for, or None."""

    glimpse: Hook = lambda ask, fighter: None
    """The small summary of a target that a foe's tactic sees."""
    menu: Callable[..., Iterable[Moves]]
    """`(ask, fighter, glimpse)`: a few sensible, legal actions, for buttons and for search."""
    tactics: Mapping[str, Tactic]
    vigour: Callable[..., float]
    """A positive number: roughly how much more the fighter can take."""
    threat: Callable[..., float] = lambda ask, fighter: 1
    """A positive number: roughly how hard the fighter hits."""

    harms: Hook = lambda ask, fighter: ()
    """The names of the lasting harms that the fighter bears, as a tuple."""
    caveats: Callable[..., Iterable[str]] = lambda ask: ()
    """`(ask)`: what must be said beside any odds, such as a figure that rests on a stand-in rule."""
    reckon: Hook = unchanged
    """The GM has set one of the fighter's numbers: apply what follows at once, such as dropping at 0."""
    depart: Hook = lambda ask, fighter: fighter.but(out="left")
    """The GM takes the fighter out of the fight."""
    end_scene: Hook = unchanged
    begin_scene: Hook = unchanged
    """Run before each scene but the first. It may bring back someone who is out."""

    def verb(self, move: Move) -> Verb:
        """The verb that makes a move."""
        return next(verb for verb in self.verbs if verb.made(move))

    def tactic(self, name: str) -> Tactic:
        """A tactic by name. `smart` answers for `optimal`, and `plain` in a system without a `smart`."""
        return self.tactics.get(name) or self.tactics.get("smart") or self.tactics["plain"]

    @property
    def tactic_names(self) -> list[str]:
        return list(dict.fromkeys(["smart", *self.tactics, OPTIMAL]))
