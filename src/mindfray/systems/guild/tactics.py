"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances, recalled
from mindfray.systems.guild.attack import resolve
from mindfray.systems.guild.blow import Blow, aim
from mindfray.systems.guild.defence import DEFEND, Opposition, costs_an_action, oppose, responses
from mindfray.systems.guild.endurance import can_pay, is_action, price, to_spare
from mindfray.systems.guild.moves import BLOCK, DODGE, NO_DEFENCE, PASS, REST, Attack, Response
from mindfray.systems.guild.recovery import can_rest, rest_gain
from mindfray.systems.guild.rulings import Ask, Rulings
from mindfray.systems.guild.sneaking import out_of_reach
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import bonus_for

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
    """What a tactic sees of its target."""

    oppositions: tuple[Opposition, ...]
    """How it would meet each of ATTACKS."""
    reeling: bool
    out_of_reach: bool
    untouchable: bool
    """An effect turns every attack on it aside."""
    reprisal: int
    """The most Endurance that its wards could drain from an attacker, for each attack."""


def glimpse(ask: Ask, target: Fighter) -> Glimpse:
    response = BLOCK if can_pay(ask, target) else NO_DEFENCE
    wards = (power for power in target.sheet.known_powers() if power.use == "defend")
    return Glimpse(
        oppositions=tuple(oppose(ask, target, move, response) for move in ATTACKS),
        reeling=target.endurance <= REELING,
        out_of_reach=out_of_reach(ask, target),
        untouchable=ask.is_negated(),
        reprisal=sum(ward.drain.get("endurance", 0) for ward in wards),
    )


def plain(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    return next(iter(_legal(ask, fighter, target, [(STRIKE,), (CAST,)])), (PASS,))


def plain_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Response:
    return DODGE if DODGE in responses(ask, fighter, blow) else NO_DEFENCE


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the turn that trades Endurance best, or rest if that gains more."""
    pressure = PRESSURE if costs_an_action(ask, BLOCK) else 0.0
    worth = {
        move: recalled(ask, _toll, aim(ask, fighter, move), opposition) + pressure
        for move, opposition in zip(ATTACKS, target.oppositions, strict=True)
    }
    strike = SMITE if worth[SMITE] > worth[STRIKE] else STRIKE
    prices = _legal(ask, fighter, target, [(strike,), *_spell_and_strikes(strike, MOST_STRIKES)])
    if target.untouchable or not prices:
        return (REST,) if _rest_would_help(ask, fighter) else (PASS,)
    profit = {turn: sum(map(worth.__getitem__, turn)) - paid for turn, paid in prices.items()}
    best = max(profit, key=profit.__getitem__)
    spent = fighter.endurance <= ask.figures.action_cost and not target.reeling
    if spent and profit[best] < rest_gain(ask, fighter) and _rest_would_help(ask, fighter):
        return (REST,)
    return best


def smart_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Response:
    """Whichever response loses the least Endurance, its price included."""

    def loss(response: Response) -> float:
        paid = price(ask, fighter) if costs_an_action(ask, response) else 0
        return paid + recalled(ask, _toll, blow, oppose(ask, fighter, blow.move, response))

    return min(responses(ask, fighter, blow), key=loss)


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    turns = [(STRIKE,), *_spell_and_strikes(STRIKE, 3)]
    choosy = {verb for power in fighter.sheet.known_powers() for verb in power.verbs}
    if choosy:  # A power goes into a turn's first attack, so each kind must have a turn to lead.
        yield from _led_by_each(smart(ask, fighter, target))
    if "smite" in choosy:
        turns.append((SMITE,))
    yield from _legal(ask, fighter, target, turns)
    yield (REST,) if can_rest(fighter) else (PASS,)


def vigour(ask: Ask, fighter: Fighter) -> float:
    return fighter.endurance


def threat(ask: Ask, fighter: Fighter) -> float:
    return 1 + bonus_for(ask, "Damage", fighter.sheet.damage) + fighter.sheet.intelligence


def _spell_and_strikes(strike: Attack, most: int) -> list[Moves]:
    """A spell alone, and then with each number of strikes."""
    return [(CAST,) + (strike,) * count for count in range(most + 1)]


def _led_by_each(turn: Moves) -> Iterator[Moves]:
    """The same moves, beginning at each kind in turn."""
    for place in map(turn.index, dict.fromkeys(turn)):
        yield turn[place:] + turn[:place]


def _legal(ask: Ask, fighter: Fighter, target: Glimpse, turns: list[Moves]) -> dict[Moves, int]:
    """Those of these turns that can be made on the target and paid for, each with its price."""
    if target.out_of_reach:
        return {}
    spare, legal = to_spare(fighter), {}
    for turn in turns:
        paid = price(ask, fighter, sum(is_action(ask, move) for move in turn))
        if paid + target.reprisal * (len(turn) - 1) <= spare:
            legal[turn] = paid
    return legal


def _rest_would_help(ask: Ask, fighter: Fighter) -> bool:
    return can_rest(fighter) and rest_gain(ask, fighter) > 0


def _toll(ask: Ask, blow: Blow, opposition: Opposition) -> float:
    """The Endurance that an attack takes, on average."""
    results = chances(ask, resolve, blow, opposition)
    per_endurance: int = ask.figures.damage_per_endurance
    return sum(result.damage * chance for result, chance in results) / per_endurance


TACTICS: dict[str, Tactic[Rulings, Fighter, Glimpse]] = {
    "plain": Tactic(plain, {DEFEND: plain_defence}),
    "smart": Tactic(smart, {DEFEND: smart_defence}, targeting="best"),
}
