"""Endurance: what actions cost and what damage takes."""

from collections.abc import Iterator

from mindfray.core import Deed, Invoke, step
from mindfray.systems.guild.moves import Attack
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.sheet import Sheet
from mindfray.systems.guild.state import Fighter


def is_action(ask: Ask, move: Attack | Invoke) -> bool:
    """[page] Attacking is an action, but spells and speech are not.

    [ruling] A switch adds them. A power that is used by itself is a spell.
    """
    is_spell = isinstance(move, Invoke) or move.realm == "psychological"
    return not is_spell or ask.rulings.spells_are_actions


def allowance(ask: Ask, sheet: Sheet) -> int:
    """[page] Two actions come before rushing. [core] Training can give a sheet more."""
    usual: int = ask.figures.actions_before_rushing
    return sheet.allowance if "allowance" in sheet.model_fields_set else usual


def cost(ask: Ask, allowed: int, actions: int) -> int:
    """The Endurance that this many actions cost in one round, on this allowance.

    [page] Two actions cost 1. More is rushing, and its example runs 3, 5 and 7.
    [ruling] A lone action costs 1 too, and the example wins over the prose's one point for each.
    """
    if actions == 0:
        return 0
    if actions == 1 and not ask.rulings.lone_action_costs:
        return 0
    rushed = max(0, actions - allowed)
    each_rushed = 2 if ask.rulings.rushing == "example" else 1
    unrushed: int = ask.figures.action_cost
    return unrushed + rushed * each_rushed


def price(ask: Ask, fighter: Fighter, more: int = 1) -> int:
    """What the fighter's next actions add to the round's cost."""
    allowed, taken = allowance(ask, fighter.sheet), fighter.actions
    return cost(ask, allowed, taken + more) - cost(ask, allowed, taken)


def to_spare(fighter: Fighter) -> int:
    """[ruling] Nobody may take an action that would leave them below 1 Endurance."""
    return fighter.endurance - 1


def can_pay(ask: Ask, fighter: Fighter) -> bool:
    return price(ask, fighter) <= to_spare(fighter)


def payment_objections(ask: Ask, fighter: Fighter, move: object = None) -> Iterator[str]:
    if not can_pay(ask, fighter):
        needed = price(ask, fighter)
        yield f"Another action costs {needed} Endurance, and {fighter.name} must keep 1."


def take_action(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] Each action is paid for as it is declared, and breaks a rest."""
    paid = price(ask, fighter)
    if paid:
        number = fighter.actions + 1
        rushing = " (rushing)" if number > allowance(ask, fighter.sheet) else ""
        ask.detail(f"{fighter.name} pays {paid} Endurance for action {number}{rushing}.")
    fighter = fighter.plus(actions=1, endurance=-paid).but(resting=False)
    return check_defeat(ask, fighter)


@step
def exert(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[page] Any strenuous physical deed is an action, such as a jump or a roll."""
    return take_action(ask, fighter)


def wound(ask: Ask, fighter: Fighter, damage: int) -> Fighter:
    """[page] Every 2 points of damage take 1 Endurance. [core] An odd point waits for the next.

    [ruling] All realms share that odd point, and a switch drops it.
    """
    lost, odd = divmod(fighter.carried + damage, ask.figures.damage_per_endurance)
    carried = odd if ask.rulings.odd_damage == "carry" else 0
    if lost >= fighter.endurance:
        lost = fighter.endurance
        carried = 0
    if damage:
        loss = f"{fighter.endurance} - {lost} = {fighter.endurance - lost}"
        carrying = f", with {carried} damage carried" if carried else ""
        ask.detail(f"{fighter.name}'s Endurance {loss}{carrying}")
    fighter = fighter.plus(endurance=-lost, wounds=lost).but(carried=carried)
    return check_defeat(ask, fighter)


def check_defeat(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] A fighter at 0 Endurance is out, but not dead."""
    if fighter.endurance > 0:
        return fighter
    ask.say(f"{fighter.name} is out.")
    return fighter.but(out="exhausted", endurance=0)
