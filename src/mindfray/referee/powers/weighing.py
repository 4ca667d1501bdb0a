"""Which powers a tactic wants: those whose gain, on the real rules, is more than their price."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from mindfray.core import CONTINUES, Ask, Effect, Invoke, Power, Resource, Sheet, System
from mindfray.core.powers import using
from mindfray.core.powers.effects import Rider
from mindfray.core.powers.moves import Incoming, Ward, is_attack
from mindfray.referee.powers.exchanges import Anyone, rules_of
from mindfray.referee.powers.worth import USUAL, Guise, harm

_FORESIGHT = 4
"""The most turns that an effect is counted on for."""
_LEAST_GAIN = 1e-6


class Seen(NamedTuple):
    """What a tactic knows of a foe or an ally, for its powers."""

    sheet: Sheet
    under: tuple[str, ...]
    """The names of their effects."""
    left: tuple[tuple[str, int, int], ...] = ()
    """Some resources, each with what is left and the most."""
    within_reach: bool = True


class Wish(NamedTuple):
    """What a tactic would do with its powers this turn."""

    action: Invoke | None = None
    attacks: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Verbs, best first, each with the powers to put into it."""
    kept_for: tuple[str, ...] = ()
    """A defence whose cost is to be kept back."""
    within_reach: bool = True
    """Whether the foe is."""


NO_WISH = Wish()


def see_foe(ask: Ask[Any, Any], foe: Anyone) -> Seen:
    """Of a foe's resources, only which are empty."""
    system: System = ask.encounter.system
    seen = see_ally(ask, foe)
    hidden = bool(system.out_of_reach and system.out_of_reach(ask, foe))
    empty = tuple((key, 0, most) for key, left, most in seen.left if left <= 0)
    return seen._replace(left=empty, within_reach=not hidden)


def see_ally(ask: Ask[Any, Any], ally: Anyone) -> Seen:
    resources = rules_of(ask.encounter.system).resources
    left = tuple((each.key, each.left(ask, ally), each.most(ask, ally)) for each in resources)
    return Seen(ally.sheet, tuple(effect.name for effect in ally.active_effects), left)


def as_it_matters(ask: Ask, fighter: Anyone, ally: Seen | None) -> Seen | None:
    """Only what the fighter's powers could care about, which keeps step tables small."""
    powers = [each for each in fighter.sheet.known_powers() if each.on == "ally"]
    if not (ally and powers):
        return None
    restored = {key for power in powers for key in power.restore}
    return ally._replace(left=tuple(each for each in ally.left if each[0] in restored))


def wish(ask: Ask[Any, Any], fighter: Anyone, foe: Seen, ally: Seen | None) -> Wish:
    idle = Wish(within_reach=foe.within_reach)
    if not uses_powers(fighter.sheet):
        return idle
    scales = _Scales(ask, fighter, foe)
    merit, attacks = scales.attacks() if foe.within_reach else (0.0, ())
    if action := scales.action(ally, to_beat=merit + scales.rest_of_the_turn()):
        return idle._replace(action=action)
    return idle._replace(attacks=attacks, kept_for=scales.wards(USUAL)[:1])


def choose_ward(ask: Ask[Any, Any], target: Anyone, attack: Incoming) -> Ward:
    verb = next(each for each in ask.encounter.system.verbs if each.word == attack.verb)
    if not (uses_powers(target.sheet) and is_attack(verb.move)):
        return Ward()
    return Ward(", ".join(_Scales(ask, target, Seen(attack.attacker, ())).wards(verb.word)))


def uses_powers(sheet: Sheet) -> bool:
    """`plain` never spends."""
    return sheet.tactic != "plain" and any(each.use != "always" for each in sheet.known_powers())


def can_take(ask: Ask[Any, Any], fighter: Anyone, move: Invoke) -> bool:
    """Whether the system lets the fighter take an action, once the power is paid for."""
    system: System = ask.encounter.system
    rules = rules_of(system)
    moves = system.declare(ask, fighter, (move,), (None,))
    paid = using.paid(rules, ask, fighter, using.named(rules, fighter.sheet, move))
    return not (
        any(system.objections(ask, fighter, moves)) or any(rules.objections(ask, paid, move))
    )


class _Scales:
    """One fighter's powers, weighed against one foe."""

    def __init__(self, ask: Ask[Any, Any], fighter: Anyone, foe: Seen) -> None:
        self.ask, self.fighter, self.foe = ask.quietly(), fighter, foe
        self.system: System = ask.encounter.system
        self.rules = rules_of(self.system)
        self.me, self.them = Guise(fighter.sheet), Guise(foe.sheet)

    def attacks(self) -> tuple[float, tuple[tuple[str, tuple[str, ...]], ...]]:
        """The merit of the best attack, and every verb that is as good as the usual one."""
        powers = self._usable("attack")
        verbs = dict.fromkeys([USUAL, *(verb for power in powers for verb in power.verbs)])
        merits = {}
        for verb in verbs:
            bare = harm(self.ask, self.me, self.them, verb)
            fitting = [each for each in powers if each.counts_in(verb)]
            gain, names = self._worthwhile(fitting, self._in_an_attack, verb)
            merits[verb, names] = bare + gain
        best_first = sorted(merits, key=merits.__getitem__, reverse=True)
        usual = next(place for place, (verb, _) in enumerate(best_first) if verb == USUAL)
        return merits[best_first[0]], tuple(best_first[: usual + 1])

    def rest_of_the_turn(self) -> float:
        """The other attacks that an action gives up, where it is the whole of a turn."""
        others = self.rules.attacks_in_a_turn - 1
        if not (others and self.foe.within_reach):
            return 0
        goes_on = self.system.delay(self.ask, self.fighter, (Invoke("self"),)) == CONTINUES
        return 0 if goes_on else others * harm(self.ask, self.me, self.them)

    def wards(self, verb: str) -> tuple[str, ...]:
        """Nothing is added to one that negates."""
        powers = [each for each in self._usable("defend") if each.counts_in(verb)]
        negating = [each for each in powers if each.negates]
        ways = [[each] for each in negating] + [[each for each in powers if not each.negates]]
        weighed = (self._worthwhile(each, self._in_a_defence, verb) for each in ways)
        return max(weighed)[1]

    def action(self, ally: Seen | None, to_beat: float) -> Invoke | None:
        myself = see_ally(self.ask, self.fighter)
        merits = {}
        for power in self._usable("action", even_if_borne=True):
            own = using.to_owner(self.rules, self.ask, self.fighter, power)
            other = using.to_other(self.rules, self.ask, self.fighter, power)
            price = self._price(self.fighter, power)
            if power.on != "target":
                merits[Invoke("self", power.name)] = self._help(myself, own) - price
            if power.on == "ally" and ally:
                merits[Invoke("ally", power.name)] = self._help(ally, other) - price
            if power.on == "target" and self.foe.within_reach:
                gain = self._help(myself, own) + self._hindrance(other, drains=True)
                merits[Invoke("target", power.name)] = gain - price
        better = (move for move in merits if merits[move] > to_beat + _LEAST_GAIN)
        legal = (move for move in better if can_take(self.ask, self.fighter, move))
        return max(legal, key=merits.__getitem__, default=None)

    def _usable(self, use: Any, even_if_borne: bool = False) -> list[Power]:
        borne = () if even_if_borne else [each.name for each in self.fighter.active_effects]
        powers = using.usable(self.rules, self.ask, self.fighter, use)
        return [each for each in powers if each.name not in borne]

    def _worthwhile(
        self, powers: Iterable[Power], gain: Callable[[Power, str], float], verb: str
    ) -> tuple[float, tuple[str, ...]]:
        """The best are taken first, each at the price that those before it leave."""
        fighter, total, names = self.fighter, 0.0, []
        gains = {power: gain(power, verb) for power in powers}
        for power in sorted(gains, key=lambda each: self._price(fighter, each) - gains[each]):
            net = gains[power] - self._price(fighter, power)
            if net > _LEAST_GAIN and not any(
                using.shortfalls(self.rules, self.ask, fighter, power)
            ):
                fighter = using.paid(self.rules, self.ask, fighter, [power])
                total += net
                names.append(power.name)
        return total, tuple(names)

    def _in_an_attack(self, power: Power, verb: str) -> float:
        now = harm(self.ask, self._using(power), self.them, verb)
        return now - harm(self.ask, self.me, self.them, verb) + self._afterwards(power)

    def _in_a_defence(self, power: Power, verb: str) -> float:
        now = harm(self.ask, self.them, self._using(power), verb)
        return harm(self.ask, self.them, self.me, verb) - now + self._afterwards(power)

    def _using(self, power: Power) -> Guise:
        rank = self.rules.rank(self.ask, self.fighter, power) if self.rules.rank else 0
        return Guise(self.fighter.sheet, power.name, rank=rank)

    def _afterwards(self, power: Power) -> float:
        """What an attack drains is in its harm. What it leaves on the foe needs a hit: half."""
        if power.lasts == "instant" and not (power.restore or power.drain):
            return 0
        own = using.to_owner(self.rules, self.ask, self.fighter, power)
        other = using.to_other(self.rules, self.ask, self.fighter, power)
        is_sure = power.use == "defend"
        hindrance = self._hindrance(other, drains=is_sure) * (1 if is_sure else 0.5)
        return self._help(see_ally(self.ask, self.fighter), own, turns_spent=1) + hindrance

    def _help(self, friend: Seen, rider: Rider | None, turns_spent: int = 0) -> float:
        if not rider:
            return 0
        held = {key: (left, most) for key, left, most in friend.left}
        gain = 0.0
        for resource, amount in rider.restore:
            left, most = held[resource.key]
            gain += max(0, min(amount, most - left)) * _worth(resource, left, most)
        if rider.effect and rider.name not in friend.under:
            edge = self._edge(Guise(friend.sheet), self.them, rider.effect)
            gain += edge * max(1, _turns(rider.effect) - turns_spent)
        return gain

    def _hindrance(self, rider: Rider | None, drains: bool) -> float:
        if not rider:
            return 0
        empty = [key for key, _, _ in self.foe.left]
        drained = (each.worth * amount for each, amount in rider.drain if each.key not in empty)
        loss = sum(drained) if drains else 0.0
        if rider.effect and rider.name not in self.foe.under:
            loss -= self._edge(self.them, self.me, rider.effect) * _turns(rider.effect)
        return loss

    def _edge(self, bearer: Guise, foe: Guise, effect: Effect) -> float:
        """What an effect gains its bearer in a turn. One that ends as it begins only defends."""
        ask, under = self.ask, bearer._replace(under=effect._replace(lasts="scene", turns=0))
        edge = harm(ask, foe, bearer) - harm(ask, foe, under)
        if effect.lasts != "turn":
            edge += harm(ask, under, foe) - harm(ask, bearer, foe)
        return edge * self.rules.attacks_in_a_turn

    def _price(self, fighter: Anyone, power: Power) -> float:
        price = 0.0
        for key, amount in power.cost.items():
            resource = self.rules.resource(key)
            left, most = resource.left(self.ask, fighter), resource.most(self.ask, fighter)
            price += amount * _worth(resource, left, most)
        return price


def _worth(resource: Resource, left: int, most: int) -> float:
    """A point is worth its usual at half, two thirds of that at full, and twice it at nothing."""
    return resource.worth * max(most, 1) / (max(left, 0) + max(most, 1) / 2)


def _turns(effect: Effect) -> int:
    return _FORESIGHT if effect.lasts == "scene" else min(max(effect.turns, 1), _FORESIGHT)
