"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import (
    Moves,
    Tactic,
    expected,
)
from mindfray.systems.guild.attack import (
    is_action,
    resolve,
)
from mindfray.systems.guild.blow import Threat, threaten
from mindfray.systems.guild.defence import (
    DEFEND,
    Guard,
    guard,
    responses,
)
from mindfray.systems.guild.endurance import (
    can_pay,
    price,
)
from mindfray.systems.guild.moves import PASS, REST, Attack, Response
from mindfray.systems.guild.recovery import (
    rest_gain,
)
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter

STRIKE, CAST, SMITE = Attack("physical"), Attack("psychological"), Attack("spiritual")
MOST_STRIKES = 4
PRESSURE = 1.6
"""The Endurance that a target pays to defend against one more attack: 2 when rushed, and less before."""


class Glimpse(NamedTuple):
    """How a target would meet each of STRIKE, CAST and SMITE, and whether it is nearly out."""

    guards: tuple[Guard, ...]
    reeling: bool


def glimpse(ask: Ask, target: Fighter) -> Glimpse:
    block = Response("block" if can_pay(ask, target) else "nothing")
    return Glimpse(
        tuple(guard(ask, target, move, block) for move in (STRIKE, CAST, SMITE)),
        target.endurance <= 2,
    )


def affordable(ask: Ask, fighter: Fighter, moves: Moves) -> bool:
    return can_pay(ask, fighter, sum(is_action(ask, move) for move in moves))


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    turns = [(STRIKE,), (CAST,), *((CAST, *(STRIKE,) * strikes) for strikes in (1, 2, 3))]
    yield from (moves for moves in turns if affordable(ask, fighter, moves))
    yield (PASS,) if fighter.actions else (REST,)


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    return next(
        (moves for moves in ((STRIKE,), (CAST,)) if affordable(ask, fighter, moves)), (PASS,)
    )


def plain_defence(ask: Ask, fighter: Fighter, threat: Threat) -> Response:
    return (
        Response("dodge")
        if Response("dodge") in responses(ask, fighter, threat)
        else Response("nothing")
    )


def toll(ask: Ask, threat: Threat, met_by: Guard) -> float:
    """The Endurance that an attack takes, on average."""
    return expected(ask, resolve, threat, met_by) / 2


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the turn that trades Endurance best, or rest if that gains more."""
    pressure = PRESSURE if ask.rulings.defending_costs else 0.0
    worth = {
        move: toll(ask, threaten(ask, fighter, move), met_by) + pressure
        for move, met_by in zip((STRIKE, CAST, SMITE), target.guards, strict=True)
    }
    blow = max(STRIKE, SMITE, key=worth.__getitem__)

    def profit(moves: Moves) -> float:
        paid = price(ask, fighter, sum(is_action(ask, move) for move in moves))
        return sum(worth[move] for move in moves) - paid

    turns = [(blow,), *((CAST, *(blow,) * strikes) for strikes in range(MOST_STRIKES + 1))]
    best = max(
        (moves for moves in turns if affordable(ask, fighter, moves)), key=profit, default=None
    )
    spent = best is None or (
        fighter.endurance == 1 and not target.reeling and profit(best) < rest_gain(fighter)
    )
    if spent and not fighter.actions and rest_gain(fighter):
        return (REST,)
    return best or (PASS,)


def smart_defence(ask: Ask, fighter: Fighter, threat: Threat) -> Response:
    """Whichever response loses the least Endurance, its price included."""

    def loss(response: Response) -> float:
        paid = (
            price(ask, fighter) if response.how != "nothing" and ask.rulings.defending_costs else 0
        )
        return paid + toll(ask, threat, guard(ask, fighter, threat.move, response))

    return min(responses(ask, fighter, threat), key=loss)


TACTICS = {
    "plain": Tactic(plain, {DEFEND: plain_defence}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
}
