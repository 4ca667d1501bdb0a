"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances
from mindfray.systems.guild.attack import resolve
from mindfray.systems.guild.blow import Blow, aim
from mindfray.systems.guild.defence import DEFEND, Opposition, costs_an_action, oppose, responses
from mindfray.systems.guild.endurance import DAMAGE_PER_ENDURANCE, can_pay, is_action, price
from mindfray.systems.guild.moves import BLOCK, DODGE, NO_DEFENCE, PASS, REST, Attack, Response
from mindfray.systems.guild.recovery import can_rest, rest_gain
from mindfray.systems.guild.rulings import Ask, Rulings
from mindfray.systems.guild.state import Fighter

STRIKE = Attack("physical")
CAST = Attack("psychological")
SMITE = Attack("spiritual")
ATTACKS = (STRIKE, CAST, SMITE)

MOST_STRIKES = 4
PRESSURE = 1.6
"""The Endurance that a target pays to meet one more attack: 2 when rushed, and less before."""
REELING = 2
"""The Endurance at which a target is worth finishing, however spent the attacker."""


class Glimpse(NamedTuple):
    """How a target would meet each of ATTACKS, and whether it is nearly out."""

    oppositions: tuple[Opposition, ...]
    reeling: bool


def glimpse(ask: Ask, target: Fighter) -> Glimpse:
    response = BLOCK if can_pay(ask, target) else NO_DEFENCE
    return Glimpse(
        oppositions=tuple(oppose(ask, target, move, response) for move in ATTACKS),
        reeling=target.endurance <= REELING,
    )


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    for turn in ((STRIKE,), (CAST,)):
        if _affordable(ask, fighter, turn):
            return turn
    return (PASS,)


def plain_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Response:
    return DODGE if DODGE in responses(ask, fighter, blow) else NO_DEFENCE


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the turn that trades Endurance best, or rest if that gains more."""
    pressure = PRESSURE if costs_an_action(ask, BLOCK) else 0.0
    worth = {
        move: _toll(ask, aim(ask, fighter, move), opposition) + pressure
        for move, opposition in zip(ATTACKS, target.oppositions, strict=True)
    }

    def profit(turn: Moves) -> float:
        return sum(worth[move] for move in turn) - price(ask, fighter, _actions(ask, turn))

    strike = SMITE if worth[SMITE] > worth[STRIKE] else STRIKE
    turns = [(strike,), *_spell_and_strikes(strike, MOST_STRIKES)]
    affordable = [turn for turn in turns if _affordable(ask, fighter, turn)]
    if not affordable:
        return (REST,) if _rest_would_help(fighter) else (PASS,)
    best = max(affordable, key=profit)
    spent = fighter.endurance == 1 and not target.reeling
    if spent and profit(best) < rest_gain(fighter) and _rest_would_help(fighter):
        return (REST,)
    return best


def smart_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Response:
    """Whichever response loses the least Endurance, its price included."""

    def loss(response: Response) -> float:
        paid = price(ask, fighter) if costs_an_action(ask, response) else 0
        return paid + _toll(ask, blow, oppose(ask, fighter, blow.move, response))

    return min(responses(ask, fighter, blow), key=loss)


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    for turn in [(STRIKE,), *_spell_and_strikes(STRIKE, 3)]:
        if _affordable(ask, fighter, turn):
            yield turn
    yield (REST,) if can_rest(fighter) else (PASS,)


def vigour(ask: Ask, fighter: Fighter) -> float:
    return fighter.endurance


def threat(ask: Ask, fighter: Fighter) -> float:
    return 1 + fighter.sheet.damage + fighter.sheet.intelligence


def _spell_and_strikes(strike: Attack, most: int) -> list[Moves]:
    """A spell alone, and then with each number of strikes."""
    return [(CAST,) + (strike,) * count for count in range(most + 1)]


def _actions(ask: Ask, turn: Moves) -> int:
    return sum(is_action(ask, move) for move in turn)


def _affordable(ask: Ask, fighter: Fighter, turn: Moves) -> bool:
    return can_pay(ask, fighter, _actions(ask, turn))


def _rest_would_help(fighter: Fighter) -> bool:
    return can_rest(fighter) and rest_gain(fighter) > 0


def _toll(ask: Ask, blow: Blow, opposition: Opposition) -> float:
    """The Endurance that an attack takes, on average."""
    results = chances(ask, resolve, blow, opposition)
    return sum(result.damage * chance for result, chance in results) / DAMAGE_PER_ENDURANCE


TACTICS: dict[str, Tactic[Rulings, Fighter, Glimpse]] = {
    "plain": Tactic(plain, {DEFEND: plain_defence}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
}
