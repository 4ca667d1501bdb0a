"""Flurries: several actions on one tick."""

from collections import Counter
from collections.abc import Iterator

from mindfray.core import Invoke, Moves
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.methods import counts_as, method_of
from mindfray.systems.mindscape.moves import GUARD, MISCELLANEOUS, WITHDRAW, Attack, Monologue
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet


def actions(moves: Moves) -> Moves:
    """The moves that take time. The others are no part of a flurry."""
    return tuple(move for move in moves if _takes_time(move))


def _takes_time(move: object) -> bool:
    return isinstance(move, Attack | Monologue | Invoke) or move in (GUARD, MISCELLANEOUS, WITHDRAW)


def declare(moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    """Tell each attack its place in the flurry.

    [core] Onslaught: each earlier attack of the flurry on the same target takes 1 off their MDV.
    """
    size = len(actions(moves))
    victims = [
        target if isinstance(move, Attack) else None
        for move, target in zip(moves, targets, strict=True)
    ]
    declared = list(moves)
    for place, move in enumerate(moves):
        if isinstance(move, Attack):
            declared[place] = move._replace(
                flurry=dice_lost(size, earlier=len(actions(moves[:place]))),
                onslaught=victims[:place].count(victims[place]),
                more_to_come=victims[place] in victims[place + 1 :],
            )
    return tuple(declared)


def dice_lost(size: int, earlier: int) -> int:
    """[core] In a flurry of N actions the first loses N dice, and each later one loses one more."""
    return size + earlier if size > 1 else 0


def objections(ask: Ask, sheet: Sheet, moves: Moves) -> Iterator[str]:
    """[page] A display works only in a flurry. [ruling] That means two or more attacks.

    [core] No form of attack is used more often than its Rate. [ruling] Powers have Rate 1.
    """
    if sum(isinstance(move, Invoke) for move in moves) > 1:
        yield "A flurry can hold only one power that is used as an action."
    attacks = [move.method for move in moves if isinstance(move, Attack)]
    made: Counter[str] = Counter()
    for name in attacks:
        method = method_of(ask, sheet, name)
        if method.needs_flurry and len(attacks) < 2:
            yield f"A {name} works only in a flurry of attacks, such as '{name} x2'."
        form = counts_as(ask, name)
        made[form] += 1
        if made[form] == method.rate + 1:
            yield f"{titled(form)} attacks have Rate {method.rate}, so a flurry can hold no more."
