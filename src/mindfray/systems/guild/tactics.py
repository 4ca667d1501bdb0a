"""How fighters fight when nobody steers them."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances, recalled
from mindfray.systems.guild.attack import resolve
from mindfray.systems.guild.blow import Blow, aim
from mindfray.systems.guild.defence import DEFEND, Opposition, costs_an_action, oppose, responses
from mindfray.systems.guild.endurance import allowance, can_pay, is_action, price, to_spare
from mindfray.systems.guild.moves import BLOCK, DODGE, NO_DEFENCE, PASS, REST, Attack, Response
from mindfray.systems.guild.recovery import can_rest, rest_gain
from mindfray.systems.guild.rulings import Ask, Rulings
from mindfray.systems.guild.sheet import Sheet
from mindfray.systems.guild.sneaking import out_of_reach
from mindfray.systems.guild.state import Fighter, enter

STRIKE = Attack("physical")
CAST = Attack("psychological")
SMITE = Attack("spiritual")
ATTACKS = (STRIKE, CAST, SMITE)

MOST_RUSHED = 2
"""The most strikes past its allowance that a fighter considers."""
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


class Turn(NamedTuple):
    moves: Moves
    price: int
    profit: float
    """The Endurance that it is expected to cost the target, less its price."""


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
    if target.out_of_reach:
        return (PASS,)
    affordable = (
        move for move in (STRIKE, CAST) if _price(ask, fighter, (move,)) <= to_spare(fighter)
    )
    return (next(affordable, PASS),)


def plain_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Response:
    return DODGE if DODGE in responses(ask, fighter, blow) else NO_DEFENCE


def smart(ask: Ask, fighter: Fighter, target: Glimpse) -> Moves:
    """Take the turn that trades Endurance best, or rest if that gains more."""
    turns = _legal_turns(ask, fighter, target)
    if target.untouchable or not turns:
        return (REST,) if _rest_would_help(ask, fighter) else (PASS,)
    best = max(turns, key=attrgetter("profit"))
    spent = fighter.endurance <= ask.figures.action_cost and not target.reeling
    if spent and best.profit < rest_gain(ask, fighter) and _rest_would_help(ask, fighter):
        return (REST,)
    return best.moves


def smart_defence(ask: Ask, fighter: Fighter, blow: Blow) -> Response:
    """Whichever response loses the least Endurance, its price included."""

    def loss(response: Response) -> float:
        paid = price(ask, fighter) if costs_an_action(ask, response) else 0
        return paid + recalled(ask, _toll, blow, oppose(ask, fighter, blow.move, response))

    return min(responses(ask, fighter, blow), key=loss)


def menu(ask: Ask, fighter: Fighter, target: Glimpse) -> Iterator[Moves]:
    """A power goes into a turn's first attack, as does the doubling from hiding.

    So where either could count, each kind of attack has a turn to lead.
    """
    if fighter.hidden or any(power.verbs for power in fighter.sheet.known_powers()):
        yield from _led_by_each(smart(ask, fighter, target))
    turns = _legal_turns(ask, fighter, target)
    yield from (turn.moves for turn in turns)
    would_stall = turns and fighter.hidden and not _rest_would_help(ask, fighter)
    if not would_stall:
        yield (REST,) if can_rest(fighter) else (PASS,)


def vigour(ask: Ask, fighter: Fighter) -> float:
    return fighter.endurance


def threat(ask: Ask, fighter: Fighter) -> float:
    return recalled(ask, _toll_of_a_turn, fighter.sheet)


def _toll_of_a_turn(ask: Ask, sheet: Sheet) -> float:
    """What a spell and a full turn's strikes take from the fighter's hardiest foe, undefended."""
    sheets = (each for each in ask.encounter.sheets if isinstance(each, Sheet))
    foes = (each for each in sheets if each.side != sheet.side)
    hardiest = max(foes, key=attrgetter("endurance"), default=sheet)
    attacker, foe = enter(ask, sheet), enter(ask, hardiest)
    with ask.under(None):  # What is in force is the fighter's own, and no help to the foe.
        oppositions = [oppose(ask, foe, move, NO_DEFENCE) for move in ATTACKS]
    strike, cast, smite = (
        recalled(ask, _toll, aim(ask, attacker, move), opposition)
        for move, opposition in zip(ATTACKS, oppositions, strict=True)
    )
    return PRESSURE + cast + (allowance(ask, sheet) + MOST_RUSHED) * max(strike, smite)


def _led_by_each(turn: Moves) -> Iterator[Moves]:
    """The same moves, beginning at each kind in turn."""
    for place in map(turn.index, dict.fromkeys(turn)):
        yield turn[place:] + turn[:place]


def _legal_turns(ask: Ask, fighter: Fighter, target: Glimpse) -> list[Turn]:
    """Those that can be made on the target and paid for."""
    if target.out_of_reach:
        return []
    turns = recalled(
        ask, _turns, fighter.sheet, fighter.hidden, fighter.actions, target.oppositions
    )
    spare = to_spare(fighter)
    return [turn for turn in turns if turn.price + target.reprisal * (len(turn.moves) - 1) <= spare]


def _turns(
    ask: Ask, sheet: Sheet, hidden: bool, actions: int, oppositions: tuple[Opposition, ...]
) -> tuple[Turn, ...]:
    fighter = enter(ask, sheet).but(hidden=hidden, actions=actions)
    pressure = PRESSURE if costs_an_action(ask, BLOCK) else 0.0
    worth = {
        move: recalled(ask, _toll, aim(ask, fighter, move), opposition) + pressure
        for move, opposition in zip(ATTACKS, oppositions, strict=True)
    }

    def weighed(moves: Moves) -> Turn:
        paid = _price(ask, fighter, moves)
        return Turn(moves, paid, profit=sum(worth[move] for move in moves) - paid)

    strike = SMITE if worth[SMITE] > worth[STRIKE] else STRIKE
    return tuple(map(weighed, _repertoire(ask, sheet, strike)))


def _repertoire(ask: Ask, sheet: Sheet, strike: Attack) -> Iterator[Moves]:
    """A strike alone, or a spell and some: a few, all that need no rushing, or a few more."""
    yield (STRIKE,)
    if strike == SMITE or any("smite" in power.verbs for power in sheet.known_powers()):
        yield (SMITE,)
    unrushed = allowance(ask, sheet)
    for count in sorted({0, 1, 2, 3, *range(unrushed, unrushed + MOST_RUSHED + 1)}):
        yield (CAST,) + (strike,) * count


def _price(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    return price(ask, fighter, sum(is_action(ask, move) for move in moves))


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
