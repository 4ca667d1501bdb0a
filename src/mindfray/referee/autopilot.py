"""Fighting by tactic, one fight at a time, and the menu of actions open to a fighter."""

from collections.abc import Callable, Collection, Mapping
from random import Random
from typing import Any

from mindfray.core.ask import Role
from mindfray.core.dice import Dice
from mindfray.core.fighter import Fighter
from mindfray.core.moves import Aim, Moves
from mindfray.referee import loop
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.targeting import score, targeting_of

Pilot = Callable[[Position, int], Action]
"""Chooses a seat's action, with the whole fight in view."""


def intend(ask: Answerer, fighter: Fighter[Any], glimpse: Any) -> Moves:
    """What a fighter's tactic does about the target that it has picked."""
    system = ask.encounter.system
    return system.forced(ask, fighter) or system.tactic(fighter.sheet.tactic).act(
        ask, fighter, glimpse
    )


def offer(ask: Answerer, fighter: Fighter[Any], glimpse: Any) -> tuple[Moves, ...]:
    """The menu against one target: what `smart` would do, the system's menu, and the fighter's own habit."""
    system = ask.encounter.system
    if forced := system.forced(ask, fighter):
        return (forced,)
    smart = system.tactic("smart").act(ask, fighter, glimpse)
    menu = (smart, *system.menu(ask, fighter, glimpse), intend(ask, fighter, glimpse))
    # Moves of different types can be equal as tuples.
    return tuple({(moves, tuple(map(type, moves))): moves for moves in menu}.values())


def aimed(ask: Answerer, seat: int, target: int | None, moves: Moves) -> Action:
    """The action that makes all these moves on one target."""
    verb = ask.encounter.system.verb
    return Action(
        seat, moves, tuple(None if verb(move).aim is Aim.SELF else target for move in moves)
    )


def by_tactic(ask: Answerer, position: Position, seat: int, generator: Random) -> Action:
    """The action that a seat's tactic takes."""
    ask, fighter = ask.quietly(), position.fighters[seat]
    targeting = targeting_of(ask.encounter.system, fighter.sheet)
    foes = _by_score(ask, position, seat, targeting)
    target = generator.choice(foes) if targeting == "random" else foes[0]
    glimpse = ask.encounter.system.glimpse(ask, position.fighters[target])
    return aimed(ask, seat, target, intend(ask, fighter, glimpse))


def menu(ask: Answerer, position: Position, seat: int) -> list[Action]:
    """The sensible actions open to a seat, in `smart`'s order."""
    ask, system = ask.quietly(), ask.encounter.system
    actions = [
        aimed(ask, seat, target, moves)
        for target in _by_score(ask, position, seat, system.tactic("smart").targeting)
        for moves in offer(
            ask, position.fighters[seat], system.glimpse(ask, position.fighters[target])
        )
    ]
    return _distinct(actions)


def blind_menu(
    ask: Answerer, position: Position, seat: int, known: Collection[int]
) -> list[Action]:
    """The menu for a player. It must give nothing away, so it is drawn up as if each foe were their double."""
    ask, system, fighter = ask.quietly(), ask.encounter.system, position.fighters[seat]
    double = system.glimpse(ask, system.enter(ask, fighter.sheet))
    plans = (
        [forced]
        if (forced := system.forced(ask, fighter))
        else list(system.menu(ask, fighter, double))
    )
    targets: list[int | None] = [foe for foe in position.foes(seat) if foe in known]
    untargeted = [
        moves for moves in plans if all(system.verb(move).aim is Aim.SELF for move in moves)
    ]
    aimed_at_foes = [aimed(ask, seat, target, moves) for target in targets for moves in plans]
    return _distinct([*aimed_at_foes, *(aimed(ask, seat, None, moves) for moves in untargeted)])


def _distinct(actions: list[Action]) -> list[Action]:
    return list({(action, tuple(map(type, action.moves))): action for action in actions}.values())


def _by_score(ask: Answerer, position: Position, seat: int, targeting: str) -> list[int]:
    return sorted(
        position.foes(seat), key=lambda foe: -score(ask, position.fighters[foe], targeting)
    )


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
    while not position.decided and position.time <= limit:
        if not (up := loop.ready(ask, position)):
            position = loop.upkeep(ask, position)
        elif pilots and up[0] in pilots:
            position = loop.act(ask, position, pilots[up[0]](position, up[0]))
        else:
            position = loop.act(ask, position, by_tactic(ask, position, up[0], ask.generator))
    return position
