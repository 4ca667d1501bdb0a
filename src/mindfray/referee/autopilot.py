"""Fighting by tactic, one fight at a time, and the menu of actions open to a fighter."""

from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import Any, TypeVar

from mindfray.core import Aim, Choice, Dice, Fighter, Moves, Role
from mindfray.core.errors import IllegalMove
from mindfray.core.moves import Move, to_grant
from mindfray.referee import loop
from mindfray.referee.action import NO_ALLY, Action, aimed, is_on_an_ally
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.powers import piloting, sight, weighing
from mindfray.referee.powers.piloting import OWN
from mindfray.referee.powers.weighing import NO_WISH, Wish
from mindfray.referee.targeting import is_within_reach, need, score, targeting_of

M = TypeVar("M", bound=Move)
Pilot = Callable[[Position, int], Action]
"""Chooses a seat's action, with the whole fight in view."""

_ACTIONS_IN_A_TURN = 200
"""Far more than any game allows, so a tactic that takes them will never end its turn."""


def intend(ask: Answerer, fighter: Fighter[Any], glimpse: Any, tactic: str = OWN) -> Moves:
    """What a tactic does about the target that it has picked, if it uses no power."""
    forced = ask.encounter.system.forced(ask, fighter)
    return forced or piloting.without_powers(ask, fighter, glimpse, tactic)


def decide(
    ask: Answerer, fighter: Fighter[Any], glimpse: Any, wish: Wish, tactic: str = OWN
) -> Moves:
    """The same, with the powers that it wishes to use."""
    wished = wish != NO_WISH and piloting.with_powers(ask, fighter, glimpse, wish, tactic)
    return wished or intend(ask, fighter, glimpse, tactic)


def offer(
    ask: Answerer, fighter: Fighter[Any], glimpse: Any, wish: Wish = NO_WISH
) -> tuple[Moves, ...]:
    """The menu against one target: `smart`'s choice, the system's menu, and the fighter's own."""
    system = ask.encounter.system
    if forced := system.forced(ask, fighter):
        return (forced,)
    smart = decide(ask, fighter, glimpse, wish, "smart")
    others = piloting.menu(ask, fighter, glimpse, wish.within_reach)
    menu = (smart, *others, decide(ask, fighter, glimpse, wish))
    return tuple({(moves, _types(moves)): moves for moves in menu}.values())


def by_tactic(ask: Answerer, position: Position, seat: int, generator: Random) -> Action:
    """The action that a seat's tactic takes."""
    ask, fighter = ask.quietly(), position.fighters[seat]
    targeting = targeting_of(ask.encounter.system, fighter.sheet)
    foes = by_score(ask, position, seat, targeting)
    target = generator.choice(_to_pick(ask, position, foes)) if targeting == "random" else foes[0]
    moves = decide(ask, fighter, *_outlook(ask, position, seat, target))
    return at_foe_or_ally(ask, position, seat, moves, target)


def menu(
    ask: Answerer, position: Position, seat: int, most_targets: int | None = None
) -> list[Action]:
    """The sensible actions open to a seat, in `smart`'s order."""
    ask, system, fighter = ask.quietly(), ask.encounter.system, position.fighters[seat]
    targets = by_score(ask, position, seat, system.tactic("smart").targeting)
    on_foes = (
        at_foe_or_ally(ask, position, seat, moves, target)
        for target in _to_pick(ask, position, targets)[:most_targets]
        for moves in offer(ask, fighter, *_outlook(ask, position, seat, target))
    )
    allies = by_need(ask, position, seat)[:most_targets]
    return _distinct([*on_foes, *_on_allies(ask, position, seat, allies)])


def blind_menu(
    ask: Answerer, position: Position, seat: int, known: Collection[int]
) -> list[Action]:
    """A player's menu. It must give nothing away, so each foe is taken to be their double."""
    ask, system, fighter = ask.quietly(), ask.encounter.rules, position.fighters[seat]
    double = system.glimpse(ask, system.enter(ask, fighter.sheet))
    forced = system.forced(ask, fighter)
    plans = [forced] if forced else list(piloting.menu(ask, fighter, double, within_reach=True))
    foes = [foe for foe in position.foes(seat) if foe in known]
    allies = [ally for ally in position.allies(seat) if ally in known]
    in_reach = [foe for foe in foes if is_within_reach(ask, position.fighters[foe])]
    on_foes = [
        aimed(system, seat, moves, foe, foes)
        for foe in in_reach
        for moves in plans
        if not is_on_an_ally(system, moves)
    ]
    on_nobody = [
        aimed(system, seat, moves, None, foes)
        for moves in plans
        if all(system.verb(move).aim is Aim.SELF for move in moves)
    ]
    return _distinct([*on_foes, *on_nobody, *_on_allies(ask, position, seat, allies, plans)])


def ungranted_answers(
    ask: Answerer, choice: Choice[M], fighter: Fighter[Any], situation: Any
) -> tuple[M, ...]:
    """The ready answers that a player could give without the GM's leave."""
    ready = choice.menu(ask, fighter, situation)
    usual = choice.blank, *ready[:1]
    return tuple(each for each in ready if not to_grant(fighter.sheet, each, *usual))


def _outlook(ask: Answerer, position: Position, seat: int, target: int) -> tuple[Any, Wish]:
    """A glimpse of the target, and what the seat's tactic would do with its powers."""
    fighter, foe = position.fighters[seat], position.fighters[target]
    glimpse = ask.encounter.rules.glimpse(ask, foe)
    if not fighter.sheet.known_powers():
        return glimpse, NO_WISH
    drained, restored = sight.touched([fighter.sheet])
    neediest = [position.fighters[ally] for ally in by_need(ask, position, seat)[:1]]
    ally = sight.see_ally(ask, neediest[0], restored) if neediest else None
    friend = sight.as_it_matters(ask, fighter, ally)
    purse = sight.see_own(ask, fighter)
    return glimpse, weighing.wish(ask, purse, sight.see_foe(ask, foe, drained), friend)


def at_foe_or_ally(ask: Answerer, position: Position, seat: int, moves: Moves, foe: int) -> Action:
    system, target = ask.encounter.system, foe
    if is_on_an_ally(system, moves):
        if not position.allies(seat):
            ask.protest(NO_ALLY)
        target = by_need(ask, position, seat)[0]
    return aimed(system, seat, moves, target, position.foes(seat))


def _on_allies(
    ask: Answerer, position: Position, seat: int, allies: list[int], others: Iterable[Moves] = ()
) -> list[Action]:
    system, fighter = ask.encounter.system, position.fighters[seat]
    if system.forced(ask, fighter):
        return []
    plans = [moves for moves in others if is_on_an_ally(system, moves)]
    plans += piloting.for_allies(ask, fighter)
    return [aimed(system, seat, moves, ally, ()) for ally in allies for moves in plans]


def _to_pick(ask: Answerer, position: Position, foes: list[int]) -> list[int]:
    """Those within reach, unless nobody is."""
    return [foe for foe in foes if is_within_reach(ask, position.fighters[foe])] or foes


def by_need(ask: Answerer, position: Position, seat: int) -> list[int]:
    """A seat's allies, the worst off first."""
    return sorted(position.allies(seat), key=lambda ally: -need(ask, position.fighters[ally]))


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
