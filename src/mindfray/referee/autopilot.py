"""Fighting by tactic, one fight at a time, and the menu of actions open to a fighter."""

from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import Any

from mindfray.core import Aim, Dice, Fighter, Moves, Role
from mindfray.core.errors import IllegalMove
from mindfray.referee import loop
from mindfray.referee.action import Action, aimed
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.targeting import score, targeting_of

Pilot = Callable[[Position, int], Action]
"""Chooses a seat's action, with the whole fight in view."""

_ACTIONS_IN_A_TURN = 200
"""Far more than any game allows, so a tactic that takes them will never end its turn."""


def intend(ask: Answerer, fighter: Fighter[Any], glimpse: Any) -> Moves:
    """What a fighter's tactic does about the target that it has picked."""
    system = ask.encounter.system
    tactic = system.tactic(fighter.sheet.tactic)
    return system.forced(ask, fighter) or tactic.act(ask, fighter, glimpse)


def offer(ask: Answerer, fighter: Fighter[Any], glimpse: Any) -> tuple[Moves, ...]:
    """The menu against one target: `smart`'s choice, the system's menu, and the fighter's own."""
    system = ask.encounter.system
    if forced := system.forced(ask, fighter):
        return (forced,)
    smart = system.tactic("smart").act(ask, fighter, glimpse)
    menu = (smart, *system.menu(ask, fighter, glimpse), intend(ask, fighter, glimpse))
    return tuple({(moves, _types(moves)): moves for moves in menu}.values())


def by_tactic(ask: Answerer, position: Position, seat: int, generator: Random) -> Action:
    """The action that a seat's tactic takes."""
    ask, system, fighter = ask.quietly(), ask.encounter.system, position.fighters[seat]
    targeting = targeting_of(system, fighter.sheet)
    foes = by_score(ask, position, seat, targeting)
    target = generator.choice(foes) if targeting == "random" else foes[0]
    moves = intend(ask, fighter, system.glimpse(ask, position.fighters[target]))
    return aimed(system, seat, moves, target, position.foes(seat))


def menu(
    ask: Answerer, position: Position, seat: int, most_targets: int | None = None
) -> list[Action]:
    """The sensible actions open to a seat, in `smart`'s order."""
    ask, system, fighter = ask.quietly(), ask.encounter.system, position.fighters[seat]
    foes = position.foes(seat)
    targets = by_score(ask, position, seat, system.tactic("smart").targeting)
    return _distinct(
        aimed(system, seat, moves, target, foes)
        for target in targets[:most_targets]
        for moves in offer(ask, fighter, system.glimpse(ask, position.fighters[target]))
    )


def blind_menu(
    ask: Answerer, position: Position, seat: int, known: Collection[int]
) -> list[Action]:
    """A player's menu. It must give nothing away, so each foe is taken to be their double."""
    ask, system, fighter = ask.quietly(), ask.encounter.system, position.fighters[seat]
    double = system.glimpse(ask, system.enter(ask, fighter.sheet))
    forced = system.forced(ask, fighter)
    plans = [forced] if forced else list(system.menu(ask, fighter, double))
    foes = [foe for foe in position.foes(seat) if foe in known]
    on_foes = [aimed(system, seat, moves, foe, foes) for foe in foes for moves in plans]
    on_nobody = [
        aimed(system, seat, moves, None, foes)
        for moves in plans
        if all(system.verb(move).aim is Aim.SELF for move in moves)
    ]
    return _distinct([*on_foes, *on_nobody])


def by_score(ask: Answerer, position: Position, seat: int, targeting: str) -> list[int]:
    """A seat's foes, in the order that this targeting would attack them."""
    foes = position.foes(seat)
    return sorted(foes, key=lambda foe: -score(ask, position.fighters[foe], targeting))


def _distinct(actions: Iterable[Action]) -> list[Action]:
    return list({(action, _types(action.moves)): action for action in actions}.values())


def _types(moves: Moves) -> tuple[type, ...]:
    """Moves of different types can be equal as tuples, so a key needs these too."""
    return tuple(map(type, moves))


class StallGuard:
    """Stops tactics that go on acting while no time passes."""

    def __init__(self, fighters: int) -> None:
        self._most = _ACTIONS_IN_A_TURN * fighters
        self._time = self._actions = 0

    def count_action(self, time: int) -> None:
        self._actions = self._actions + 1 if time == self._time else 0
        self._time = time
        if self._actions > self._most:
            raise IllegalMove("A tactic keeps making free moves, and never ends its turn.")


class Roller(Answerer):
    """Rolls every die, face by face."""

    def __init__(self, encounter: Encounter, generator: Random) -> None:
        super().__init__(encounter)
        self.generator = generator

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        faces: list[int] = []
        while len(faces) < dice.wanted(faces):
            faces.append(self.generator.randint(1, dice.sides))
        return dice.read(faces)


def play_out(
    ask: Roller, position: Position, pilots: Mapping[int, Pilot] | None = None
) -> Position:
    """Fight to the end, or to the clock's limit. Seats without a pilot follow their tactics."""
    limit = position.time + ask.encounter.system.clock.limit
    guard = StallGuard(len(position.fighters))
    while not position.decided and position.time <= limit:
        up = loop.ready(ask, position)
        if not up:
            position = loop.upkeep(ask, position)
            continue
        guard.count_action(position.time)
        if pilots and up[0] in pilots:
            action = pilots[up[0]](position, up[0])
        else:
            action = by_tactic(ask, position, up[0], ask.generator)
        position = loop.act(ask, position, action)
    return position
