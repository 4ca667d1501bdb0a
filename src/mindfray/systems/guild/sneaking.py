"""Sneaking: one Dexterity roll, against the Intelligence roll of each enemy."""

from collections.abc import Iterator

from mindfray.core import Moves, Role, step
from mindfray.systems.guild.endurance import payment_objections, take_action
from mindfray.systems.guild.moves import Sneak
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import bonus_for, stat_dice


def sneak(ask: Ask, sneaker: Fighter, enemy: Fighter, move: Sneak) -> tuple[Fighter, Fighter]:
    """[ruling] The roll must hold against every enemy, so this is run once for each."""
    sneaker = roll_to_sneak(ask, sneaker, move)
    sneaker = roll_to_notice(ask, sneaker, enemy.sheet.intelligence, move)
    return sneaker, enemy


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    """Tell a sneak which of its enemies is the first, and which the last."""
    places = [place for place, move in enumerate(moves) if isinstance(move, Sneak)]
    declared = list(moves)
    for place in places:
        declared[place] = moves[place]._replace(first=place == places[0], last=place == places[-1])
    return tuple(declared)


def sneak_objections(ask: Ask, sneaker: Fighter, enemy: Fighter, move: Sneak) -> Iterator[str]:
    """[ruling] One attempt before the fight is free. The GM may allow more, each as an action."""
    if not move.first:
        return
    if move.mid_fight:
        yield from payment_objections(ask, sneaker)
    elif sneaker.tried_sneaking:
        yield f"{sneaker.name} has had the one free attempt to sneak."


@step
def roll_to_sneak(ask: Ask, sneaker: Fighter, move: Sneak) -> Fighter:
    """[page] The sneak rolls Dexterity."""
    if not move.first:
        return sneaker
    if move.mid_fight:
        sneaker = take_action(ask, sneaker)
    bonus = bonus_for(ask, "Sneak", sneaker.sheet.dexterity)
    roll = ask.roll("sneak", stat_dice(ask, bonus))
    return sneaker.but(hidden=True, tried_sneaking=True, sneak_roll=roll)


@step
def roll_to_notice(ask: Ask, sneaker: Fighter, intelligence: int, move: Sneak) -> Fighter:
    """[page] Only a higher Intelligence roll foils it, so a tie favours the sneak."""
    if sneaker.hidden:
        bonus = bonus_for(ask, "Notice", intelligence, Role.TARGET)
        notice = ask.roll("notice", stat_dice(ask, bonus), Role.TARGET)
        if notice > sneaker.sneak_roll:
            ask.say(f"{sneaker.name} is noticed.")
            sneaker = sneaker.but(hidden=False)
    if not move.last:
        return sneaker
    if sneaker.hidden:
        ask.say(f"{sneaker.name} is hidden.")
    return sneaker.but(sneak_roll=0)


def acts_first(ask: Ask, fighter: Fighter) -> bool:
    """[ruling] Whoever starts the fight hidden acts first."""
    return fighter.hidden


def out_of_reach(ask: Ask, fighter: Fighter) -> bool:
    """[ruling] Someone who is sneaking unnoticed can't be attacked, unless the switch allows it."""
    return ask.rulings.sneaking_protects and fighter.hidden


def reveal(ask: Ask, attacker: Fighter) -> Fighter:
    """[ruling] A hidden fighter is revealed by their first attack, hit or miss."""
    if attacker.hidden:
        ask.say(f"{attacker.name} strikes from hiding.")
    return attacker.but(hidden=False)
