"""An action as a whole: Join Battle, Speed, flurries, and the moves that are not attacks."""

from collections import Counter
from collections.abc import Iterator

from mindfray.core import Deed, Moves, step
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.methods import METHODS, method_of
from mindfray.systems.mindscape.moves import GUARD, OTHER, WITHDRAW, Attack, Monologue
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter

GUARD_SPEED = MONOLOGUE_SPEED = 3
OTHER_SPEED = 5
ACTION_PENALTY = 2
"""What a Monologue or a miscellaneous action takes off MDV."""


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    """In a flurry of N actions the first loses N dice, and each later one loses one more."""
    size = len(_timed(moves))
    victims = [
        name if isinstance(move, Attack) else None
        for move, name in zip(moves, targets, strict=True)
    ]
    declared = []
    for place, (move, name) in enumerate(zip(moves, targets, strict=True)):
        if isinstance(move, Attack):
            onslaught = victims[:place].count(name)
            move = move._replace(
                flurry=size + len(_timed(moves[:place])) if size > 1 else 0,
                onslaught=onslaught,
                more=name in victims[place + 1 :],
                studied=not onslaught and name == fighter.studying,
            )
        declared.append(Monologue(subject=name or "") if isinstance(move, Monologue) else move)
    return tuple(declared)


def _timed(moves: Moves) -> Moves:
    """The moves that take time."""
    return tuple(
        m for m in moves if isinstance(m, Attack | Monologue) or m in (GUARD, OTHER, WITHDRAW)
    )


def _follows_monologue(moves: Moves) -> bool:
    return any(isinstance(move, Attack) and move.studied for move in moves)


def action_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    moves = _timed(moves)
    waits = any(move == GUARD or isinstance(move, Monologue) for move in moves)
    if waits and len(moves) > 1:
        yield "Guard and Monologue can't be part of a flurry."
    if fighter.early and fighter.studying and not _follows_monologue(moves):
        yield f"{fighter.name} can break off the Monologue only to attack {fighter.studying}."
    elif fighter.early and waits:
        yield "Guard can't be dropped for a Monologue or another Guard."

    attacks = [move.method for move in moves if isinstance(move, Attack)]
    made: Counter[str] = Counter()
    for name in attacks:
        method = method_of(ask, fighter.sheet, name)
        if method.needs_flurry and len(attacks) < 2:
            yield f"A {name} works only in a flurry of attacks, such as '{name} x2'."
        form = method.ability if name in METHODS else name
        made[form] += 1
        if made[form] == method.rate + 1:
            yield f"{titled(form)} attacks have Rate {method.rate}, so a flurry can hold no more."


def speed(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    """A flurry is as slow as its slowest action."""

    def ticks(move: Attack | Monologue | Deed) -> int:
        if isinstance(move, Attack):
            return method_of(ask, fighter.sheet, move.method).speed
        return (
            MONOLOGUE_SPEED
            if isinstance(move, Monologue)
            else GUARD_SPEED
            if move == GUARD
            else OTHER_SPEED
        )

    return max(map(ticks, _timed(moves)))


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    subject = next((move.subject for move in moves if isinstance(move, Monologue)), "")
    if fighter.studying and not _follows_monologue(moves):  # So the refresh was owed after all.
        fighter = fighter.plus(new_penalty=-fighter.penalty)
    study = fighter.study if subject and subject == fighter.studying else 0
    return fighter.but(guarding=GUARD in moves, studying=subject, study=study, early=False)


def monologue(
    ask: Ask, speaker: Fighter, subject: Fighter, move: Monologue
) -> tuple[Fighter, Fighter]:
    return act(ask, speaker, move), subject


@step
def act(ask: Ask, fighter: Fighter, move: Deed | Monologue) -> Fighter:
    fighter = fighter.plus(new_penalty=ACTION_PENALTY)
    return fighter.but(leaving=True) if move == WITHDRAW else fighter
