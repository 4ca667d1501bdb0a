"""A turn as a whole: initiative, splitting the pool, holding, and changing weapons."""

from collections.abc import Iterator

from mindfray.core import DONE, HOLDS, Deed, Moves, Sum, step
from mindfray.systems.dream.moves import (
    FLEE,
    FULL_DODGE,
    HOLD,
    OTHER,
    PASS,
    Attack,
    Conjure,
    Ready,
    Wield,
)
from mindfray.systems.dream.pools import base_initiative, own_style
from mindfray.systems.dream.sheet import WEAPONS, Ask, Fighter, Weapon

WHOLE_TURNS = {FULL_DODGE: "A full dodge", FLEE: "Fleeing", HOLD: "Holding", PASS: "Passing"}


def initiative(ask: Ask, fighter: Fighter) -> tuple[int, int]:
    """A tie goes to the higher Wits + Charisma."""
    base, speed = base_initiative(fighter.sheet), own_style(fighter).weapon.speed
    return ask.roll("initiative", Sum(1, 10, plus=base + speed)), base


def tiebreak(ask: Ask, fighter: Fighter) -> int:
    return ask.roll("tiebreak", Sum(1, 10))


def new_round(ask: Ask, fighter: Fighter) -> Fighter:
    """Defences that went unused lapse."""
    return fighter.but(turn="to come", kept=0, dodging=False, strain=0, charmed="", willed=False)


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    if fighter.novice:
        ask.detail(f"{fighter.name} is no longer a novice.")
    return new_round(ask, fighter).but(novice=False)


def _actions(moves: Moves) -> int:
    return sum(isinstance(move, Attack) or move == OTHER for move in moves)


def _kept(moves: Moves) -> int:
    return max((move.keep for move in moves if isinstance(move, Attack | Ready)), default=0)


def split(moves: Moves, used: int) -> int:
    """The dice that the next action loses. Of N actions, the first loses N and each later one a die more."""
    declared = _actions(moves) + _kept(moves)
    return declared + used if declared > 1 else 0


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    return tuple(
        move._replace(split=split(moves, _actions(moves[:place])))
        if isinstance(move, Attack)
        else move
        for place, move in enumerate(moves)
    )


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    moves = tuple(move for move in moves if isinstance(move, Attack | Ready | Deed))
    if fighter.turn == "aborted" and moves != (PASS,):
        yield f"{fighter.name} gave up this turn to defend."
    if fighter.turn == "held" and HOLD in moves:
        yield f"{fighter.name} has already held this turn, and must now act or pass."
    if len(moves) > 1:
        yield from (
            f"{name} takes the whole turn." for deed, name in WHOLE_TURNS.items() if deed in moves
        )
    if split(moves, 0) and any(isinstance(move, Attack) and move.simple for move in moves):
        yield "A Simple or Extra Action Charm can't be used with a split pool."


def forced(ask: Ask, fighter: Fighter) -> Moves | None:
    return (PASS,) if fighter.turn == "aborted" else None


def step_in(ask: Ask, fighter: Fighter, early: int) -> Fighter | None:
    return fighter if fighter.turn == "held" else None


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    return HOLDS if HOLD in moves else DONE


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    if HOLD in moves:
        return fighter.but(turn="held")
    if FULL_DODGE in moves:
        return fighter.but(turn="taken", dodging=True)
    if kept := _kept(moves):
        return fighter.but(turn="taken", kept=kept, strain=split(moves, _actions(moves)))
    return fighter.but(turn="taken")


@step
def flee(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} flees.")
    return fighter.but(out="fled")


@step
def arm(ask: Ask, fighter: Fighter, move: Wield | Conjure) -> Fighter:
    """A weapon dreamed up works like one carried in."""
    if isinstance(move, Wield):
        weapon = WEAPONS[move.weapon]
    else:
        weapon = Weapon(
            move.called or "dreamed weapon", move.speed, move.accuracy, move.dmg, move.defence
        )
    ability = {"usual": fighter.ability, "charisma": ""}.get(move.using, move.using)
    if not ability:
        ask.detail(f"{fighter.name} gains nothing from it without an Ability, as in 'using melee'.")
    return fighter.but(weapon=weapon, ability=ability)
