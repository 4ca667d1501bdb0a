"""Using a power: whether it can be, what it costs, and what it does to its owner and to others."""

from collections.abc import Iterable, Iterator
from typing import Any

from mindfray.core.ask import Ask, F
from mindfray.core.errors import did_you_mean, listed
from mindfray.core.fighter import Fighter, Sheet
from mindfray.core.moves import Move
from mindfray.core.power_data import Effect, Power, Use, say_amounts, times
from mindfray.core.powers.declaring import Powers
from mindfray.core.powers.effects import Rider, Shares, receive
from mindfray.core.powers.moves import Invoke, Ward, called, names_in

ACTION_WORDS = {"self": "invoke", "target": "afflict", "ally": "aid"}
"""The verb that uses a power as an action, by whom it is on."""


def named(rules: Powers, sheet: Sheet, move: Move) -> list[Power]:
    """The powers that go into a move or a ward."""
    powers = [found[0] for name in names_in(move) if len(found := called(sheet, name)) == 1]
    for name in rules.carried(sheet, move):
        alike = (each for each in called(sheet, name) if each.name.casefold() == name.casefold())
        powers += [each for each in alike if each.use != "always"]
    return list(dict.fromkeys(powers))


def strength(rules: Powers, ask: Ask[Any], fighter: Fighter[Any], power: Power) -> int:
    """How many times a power's amounts count. It is 0 for one that has yet to be gained."""
    return strength_at(power, rules.rank(ask, fighter, power)) if power.rank and rules.rank else 1


def strength_at(power: Power, rank: int) -> int:
    reached = rank // power.rank if power.rank else 1
    return reached if power.scales else min(reached, 1)


def usable(rules: Powers, ask: Ask[Any], fighter: Fighter[Any], *uses: Use) -> list[Power]:
    """Those of these uses that the fighter has gained, has not used up, and can pay for."""
    of_use = (each for each in fighter.sheet.known_powers() if each.use in uses)
    loose = (each for each in of_use if not rules.bound(fighter.sheet, each))
    return [each for each in loose if not any(shortfalls(rules, ask, fighter, each))]


def objections(
    rules: Powers, ask: Ask[Any], fighter: Fighter[Any], move: Move, verb: str
) -> Iterator[str]:
    """To the powers in a move, or in a ward. `verb` is the move's, or that of the attack met."""
    yield from _unknown_names(fighter.sheet, move)
    carried = [name.casefold() for name in rules.carried(fighter.sheet, move)]
    for power in named(rules, fighter.sheet, move):
        if rules.bound(fighter.sheet, power) and power.name.casefold() not in carried:
            yield f"{power.name} goes only with the move that carries it."
        yield from _misuses(power, move, verb)
        yield from shortfalls(rules, ask, fighter, power)
        fighter = paid(rules, ask, fighter, [power])


def shortfalls(rules: Powers, ask: Ask[Any], fighter: Fighter[Any], power: Power) -> Iterator[str]:
    """Each reason why the fighter can't use the power now."""
    if not strength(rules, ask, fighter, power):
        yield f"{fighter.name} must first gain {power.name}, at rank {power.rank} or more."
    if power.uses and not uses_left(fighter, power):
        yield f"{fighter.name} has used up {power.name} for this scene."
    for key, amount in power.cost.items():
        resource = rules.resource(key)
        left = resource.left(ask, fighter)
        if amount and left - amount < resource.kept:
            kept = f" and must keep {resource.kept}" if resource.kept else ""
            cost = say_amounts({key: amount})
            yield f"{power.name} costs {cost}, and {fighter.name} has {left}{kept}."


def uses_left(fighter: Fighter[Any], power: Power) -> int:
    return max(0, (power.uses or 0) - fighter.powers_used.count(power.name))


def paid(rules: Powers, ask: Ask[Any], fighter: F, powers: Iterable[Power]) -> F:
    """Whoever is forced to use a power that they can't afford pays what they can."""
    for power in powers:
        for key, amount in power.cost.items():
            resource = rules.resource(key)
            if spent := min(amount, max(0, resource.left(ask, fighter))):
                fighter = resource.spend(ask, fighter, spent)
    return fighter


def paid_for(rules: Powers, ask: Ask[Any], fighter: F, move: Move) -> F:
    """The fighter as the costs of a move's powers would leave them."""
    return paid(rules, ask, fighter, named(rules, fighter.sheet, move))


def use(
    rules: Powers, ask: Ask[Any], fighter: F, powers: Iterable[Power], on_oneself: bool = False
) -> F:
    """The owner, having paid for the powers in a move or a ward, with those powers in use."""
    for power in powers:
        ask.say(f"{fighter.name} uses {power.name}.")
        fighter = paid(rules, ask, fighter, [power])
        fighter = fighter.but(powers_in_use=(*fighter.powers_in_use, power.name))
        if power.uses:
            fighter = fighter.but(powers_used=tuple(sorted([*fighter.powers_used, power.name])))
        if power.on != "ally" or on_oneself:
            force = strength(rules, ask, fighter, power)
            fighter = receive(ask, fighter, [to_owner(rules, power, force)])
    return fighter


def in_use(fighter: Fighter[Any], *uses: Use) -> list[Power]:
    """Those of these uses that are going into the exchange at hand, or into an attack under way."""
    if not fighter.powers_in_use:
        return []
    powers = fighter.sheet.known_powers()
    return [each for each in powers if each.name in fighter.powers_in_use and each.use in uses]


def put_away(fighter: F, *uses: Use) -> F:
    """Powers of these uses have done their work."""
    if not fighter.powers_in_use:
        return fighter
    others = (each for each in fighter.sheet.known_powers() if each.use not in uses)
    kept = (each.name for each in others if each.name in fighter.powers_in_use)
    return fighter.but(powers_in_use=tuple(kept))


def to_owner(rules: Powers, power: Power, force: int) -> Rider:
    """An attack's own turn is the first that its effect lasts. An action's is not counted."""
    restore = _shares(rules, power.restore, force)
    if power.on == "target" or power.lasts == "instant":
        return Rider(power.name, restore=restore)
    effect = _lasting(power, force)
    if power.lasts == "turn":
        effect = effect._replace(lasts="turn", turns=0 if power.use == "defend" else 1)
    elif effect.turns and power.use == "action":
        effect = effect._replace(waits=True)
    return Rider(power.name, effect, restore)


def to_other(rules: Powers, power: Power, force: int) -> Rider | None:
    """For the foe or the ally, if there is anything. A `turn` is then their next."""
    lasts = power.on != "self" and power.lasts != "instant"
    rider = Rider(
        power.name,
        _lasting(power, force) if lasts else None,
        restore=_shares(rules, power.restore, force) if power.on == "ally" else (),
        drain=_shares(rules, power.drain, force),
    )
    return rider if any(rider[1:]) else None


def _lasting(power: Power, force: int) -> Effect:
    negates = power.negates and power.on != "target"
    effect = Effect(power.name, add=times(power.add, force), negates=negates, verbs=power.verbs)
    if power.lasts == "scene":
        return effect
    return effect._replace(lasts="turns", turns=power.lasts if isinstance(power.lasts, int) else 1)


def _shares(rules: Powers, amounts: dict[str, int], force: int) -> Shares:
    return tuple((rules.resource(key), amount) for key, amount in times(amounts, force))


def can_meet(power: Power, verb: str) -> bool:
    """Nothing is rolled for a power that is used on a foe, so no bonus helps against one."""
    return power.counts_in(verb) and (power.negates or verb != ACTION_WORDS["target"])


def say_theirs(sheet: Sheet) -> str:
    names = [each.name for each in sheet.known_powers()]
    return f"{sheet.name} has {listed(names, 'and') if names else 'no powers'}."


def _unknown_names(sheet: Sheet, move: Move) -> Iterator[str]:
    for typed in names_in(move):
        found = [each.name for each in called(sheet, typed)]
        if len(found) > 1:
            yield f"'{typed}' could be {listed(found)}."
        elif not found:
            hint = did_you_mean(typed, [each.name for each in sheet.known_powers()])
            yield f"There is no power called '{typed}'.{hint or f' {say_theirs(sheet)}'}"


def _misuses(power: Power, move: Move, verb: str) -> Iterator[str]:
    if isinstance(move, Invoke):
        fits = power.use == "action" and (power.on, move.on) in ((move.on,) * 2, ("ally", "self"))
    else:
        fits = power.use == ("defend" if isinstance(move, Ward) else "attack")
    if not fits:
        yield f"{power.name} {_how_it_is_used(power)}."
    elif isinstance(move, Ward) and not can_meet(power, verb) and power.counts_in(verb):
        yield f"{power.name} can't stop a power. Only one that negates can."
    elif not isinstance(move, Invoke) and not power.counts_in(verb):
        yield f"{power.name} counts only in {listed(power.verbs)}, not in {verb}."


def _how_it_is_used(power: Power) -> str:
    whom = {"self": "", "target": " FOE", "ally": " ALLY"}[power.on]
    return {
        "always": "is always on, so it need not be used",
        "attack": f"goes into an attack: add 'using {power.name}' to one",
        "defend": "is a defence. It is offered when an attack comes",
        "action": f"takes an action: '{ACTION_WORDS[power.on]}{whom} using {power.name}'",
    }[power.use]
