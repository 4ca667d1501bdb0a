"""Which powers a tactic wants: those whose gain, on the real rules, is more than their price."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from mindfray.core import CONTINUES, Ask, Effect, Invoke, Power, recalled, step
from mindfray.core.power_data import Pairs, times
from mindfray.core.powers import using
from mindfray.core.powers.effects import Rider
from mindfray.core.powers.moves import Incoming, Ward, is_attack
from mindfray.referee.powers import sight
from mindfray.referee.powers.sight import Foe, Friend, Purse
from mindfray.referee.powers.terms import Anyone, rules_of, system_of
from mindfray.referee.powers.worth import USUAL, Guise, harm, vigour_in

_FORESIGHT = 8
"""The most turns that an effect is counted on for."""
_CAUTION = 1.25
"""Giving up an action, or vigour, must gain this many times what it seems to cost."""
_LEAST_GAIN = 1e-6

Names = tuple[str, ...]
Attacks = tuple[tuple[str, Names], ...]


class Wish(NamedTuple):
    """What a tactic would do with its powers this turn."""

    actions: tuple[Invoke, ...] = ()
    """Those that beat attacking, best first."""
    attacks: Attacks = ()
    """Verbs, best first, each with the powers to put into it."""
    set_aside: Pairs = ()
    """What those powers could cost, and the best defence too if that can be spared."""
    within_reach: bool = True
    """Whether the foe is."""


NO_WISH = Wish()


def wish(ask: Ask[Any, Any], purse: Purse | None, foe: Foe, ally: Friend | None) -> Wish:
    if purse is None:
        return Wish(within_reach=foe.within_reach)
    return recalled(ask, _wish, purse, sight.foe_as_it_matters(purse, foe), ally)


def _wish(ask: Ask[Any, Any], purse: Purse, foe: Foe, ally: Friend | None) -> Wish:
    scales = _Scales(ask, purse, foe)
    merit, attacks = scales.attacks() if foe.within_reach else (0.0, ())
    actions = scales.actions(ally, merit)
    set_aside = scales.set_aside([names for _, names in attacks])
    is_idle = attacks == ((USUAL, ()),) and not set_aside
    return Wish(actions, () if is_idle else attacks, set_aside, foe.within_reach)


def choose_ward(ask: Ask[Any, Any], target: Anyone, attack: Incoming) -> Ward:
    """An exchange. What it answers is always legal."""
    return _best_ward(ask, sight.see_own(ask, target, ("defend",)), attack)


@step
def _best_ward(ask: Ask[Any, Any], purse: Purse | None, attack: Incoming) -> Ward:
    verb = next(each for each in ask.encounter.system.verbs if each.word == attack.verb)
    if not (purse and is_attack(verb.move)):
        return Ward()
    return Ward(", ".join(_Scales(ask, purse, Foe(attack.attacker)).wards(verb.word)))


class _Scales:
    """One fighter's powers, weighed against one foe."""

    def __init__(self, ask: Ask[Any, Any], purse: Purse, foe: Foe) -> None:
        self.ask, self.owner, self.foe = ask, purse.owner, foe
        self.ranks = dict(purse.usable)
        self.system = system_of(ask)
        self.rules = rules_of(self.system)
        self.keys = [each.key for each in self.rules.resources]
        self.holdings = dict(zip(self.keys, purse.owner.holdings, strict=True))
        self.me, self.them = Guise(purse.owner.sheet), Guise(foe.sheet)

    def attacks(self) -> tuple[float, Attacks]:
        """The merit of the best attack, and every verb that is as good as the usual one."""
        powers = self._not_in_effect("attack")
        verbs = dict.fromkeys([USUAL, *(verb for power in powers for verb in power.verbs)])
        merits = {}
        for verb in verbs:
            fitting = [each for each in powers if each.counts_in(verb)]
            gain, names = self._worthwhile(fitting, self._in_an_attack, verb)
            merits[verb, names] = harm(self.ask, self.me, self.them, verb) + gain
        best_first = sorted(merits, key=merits.__getitem__, reverse=True)
        usual = next(place for place, (verb, _) in enumerate(best_first) if verb == USUAL)
        return merits[best_first[0]], tuple(best_first[: usual + 1])

    def set_aside(self, attacks: list[Names]) -> Pairs:
        dearest: Counter[str] = Counter()
        for names in attacks:
            dearest |= self._cost(names)
        with_a_ward = dearest + self._cost(self.wards(USUAL)[:1] if attacks else ())
        return tuple(sorted((with_a_ward if self._can_pay(with_a_ward) else dearest).items()))

    def wards(self, verb: str) -> Names:
        """Nothing is added to one that negates."""
        powers = [each for each in self._not_in_effect("defend") if each.counts_in(verb)]
        negating = [each for each in powers if each.negates]
        ways = [[each] for each in negating] + [[each for each in powers if not each.negates]]
        return max(self._worthwhile(each, self._in_a_defence, verb) for each in ways)[1]

    def actions(self, ally: Friend | None, merit: float) -> tuple[Invoke, ...]:
        """Those that beat an attack of this merit."""
        merits = {}
        for power in (each for each in self.ranks if each.use == "action"):
            own, other = self._riders(power)
            price = self._price(power)
            if power.on != "target":
                merits[Invoke("self", power.name)] = self._help(self.owner, own) - price
            if power.on == "ally" and ally:
                merits[Invoke("ally", power.name)] = self._help(ally, other) - price
            if power.on == "target" and self.foe.within_reach:
                gain = self._help(self.owner, own) + self._hindrance(other)
                merits[Invoke("target", power.name)] = gain - price
        better = (
            move for move in merits if merits[move] > self._to_beat(move, merit) + _LEAST_GAIN
        )
        return tuple(sorted(better, key=merits.__getitem__, reverse=True))

    def _to_beat(self, action: Invoke, merit: float) -> float:
        """The attacks that an action gives up, or else those that the foe gains by the delay."""
        if not self.foe.within_reach:
            return 0
        if self.rules.stands_for and action.on != "ally":
            return _CAUTION * max(merit, harm(self.ask, self.me, self.them, self.rules.stands_for))
        fresh = self.system.enter(self.ask, self.owner.sheet)
        goes_on = self.system.delay(self.ask, fresh, (Invoke("self"),)) == CONTINUES
        attacks = 1 if goes_on else self.rules.attacks_in_a_turn
        given_up = merit + (attacks - 1) * harm(self.ask, self.me, self.them)
        own_share = min(1, self._heads[self.foe.sheet.side] / (self._heads[fresh.side] or 1))
        return _CAUTION * max(given_up, attacks * own_share * harm(self.ask, self.them, self.me))

    def _not_in_effect(self, use: str) -> list[Power]:
        return [
            each for each in self.ranks if each.use == use and each.name not in self.owner.under
        ]

    def _worthwhile(
        self, powers: Iterable[Power], gain: Callable[[Power, str], float], verb: str
    ) -> tuple[float, Names]:
        """The best are taken first, for as long as they can be paid for."""
        net = {power: gain(power, verb) - self._price(power) for power in powers}
        taken: dict[str, float] = {}
        for power in sorted(net, key=net.__getitem__, reverse=True):
            if net[power] > _LEAST_GAIN and self._can_pay(self._cost([*taken, power.name])):
                taken[power.name] = net[power]
        return sum(taken.values()), tuple(taken)

    def _in_an_attack(self, power: Power, verb: str) -> float:
        now = harm(self.ask, self._using(power), self.them, verb)
        return now - harm(self.ask, self.me, self.them, verb) + self._afterwards(power)

    def _in_a_defence(self, power: Power, verb: str) -> float:
        now = harm(self.ask, self.them, self._using(power), verb)
        return harm(self.ask, self.them, self.me, verb) - now + self._afterwards(power)

    def _using(self, power: Power) -> Guise:
        return Guise(self.owner.sheet, power.name, rank=self.ranks[power])

    def _riders(self, power: Power) -> tuple[Rider, Rider | None]:
        force = using.strength_at(power, self.ranks[power])
        return using.to_owner(self.rules, power, force), using.to_other(self.rules, power, force)

    def _afterwards(self, power: Power) -> float:
        """What an attack does to the foe needs a hit, so counts half. Its harm has lost vigour."""
        add = times(power.add, using.strength_at(power, self.ranks[power]))
        unseen = self._unseen(add, self.me, self.them) if power.on == "self" else 0
        if power.lasts == "instant" and not (power.restore or power.drain):
            return unseen
        own, other = self._riders(power)
        if other and power.use == "attack":
            unfelt = tuple(
                each for each in other.drain if not vigour_in(self.ask, self.foe.sheet, each[0])
            )
            hindrance = self._hindrance(other._replace(drain=unfelt)) / 2
        else:
            hindrance = self._hindrance(other)
        return self._help(self.owner, own, turns_spent=1) + hindrance + unseen

    def _unseen(self, add: Pairs, bearer: Guise, foe: Guise) -> float:
        """What these bonuses are worth to their bearer, beyond what one attack shows."""
        worths = {each.key: each.unseen_worth for each in self.rules.totals}
        attacks = sum(worths[key] * amount for key, amount in add)
        return attacks * harm(self.ask, bearer, foe) if attacks else 0

    def _help(self, friend: Friend, rider: Rider | None, turns_spent: int = 0) -> float:
        if not rider:
            return 0
        gain = 0.0
        for resource, amount in rider.restore:
            held = friend.holdings[self.keys.index(resource.key)]
            gain += max(0, min(amount, held.missing)) * min(held.worth, resource.worth)
        if rider.effect and rider.name not in friend.under:
            bearer = Guise(friend.sheet)
            turns = self._turns(rider.effect, bearer, self.them)
            gain += self._edge(bearer, self.them, rider.effect) * max(1, turns - turns_spent)
        return gain

    def _hindrance(self, rider: Rider | None) -> float:
        if not rider:
            return 0
        loss = sum(each.worth * n for each, n in rider.drain if each.key not in self.foe.empty)
        if rider.effect and rider.name not in self.foe.under:
            turns = self._turns(rider.effect, self.them, self.me)
            loss -= self._edge(self.them, self.me, rider.effect) * turns
        return loss

    def _edge(self, bearer: Guise, foe: Guise, effect: Effect) -> float:
        """What an effect gains its bearer in a turn. One that ends as it begins only defends."""
        ask, under = self.ask, bearer._replace(under=effect._replace(lasts="scene", turns=0))
        edge = harm(ask, foe, bearer) - harm(ask, foe, under)
        if effect.lasts != "turn":
            edge += harm(ask, under, foe) - harm(ask, bearer, foe)
            edge += self._unseen(effect.add, bearer, foe)
        return edge * self.rules.attacks_in_a_turn

    def _cost(self, names: Collection[str]) -> Counter[str]:
        return sum((Counter(each.cost) for each in self.ranks if each.name in names), Counter())

    def _can_pay(self, cost: Counter[str]) -> bool:
        return all(amount <= self.holdings[key].spare for key, amount in cost.items())

    def _price(self, power: Power) -> float:
        return sum(amount * self._dearness(key) for key, amount in power.cost.items())

    def _dearness(self, key: str) -> float:
        """What keeps a fighter standing is never cheap, however much of it is left."""
        vigour = vigour_in(self.ask, self.owner.sheet, self.rules.resource(key))
        return max(self.holdings[key].worth, _CAUTION * vigour)

    def _turns(self, effect: Effect, bearer: Guise, foe: Guise) -> float:
        """Those that it is counted on for. All the foe's side may turn on its bearer."""
        bearers, foes = (self._heads[each.sheet.side] or 1 for each in (bearer, foe))
        pace = max(self._pace(foe, bearer) * foes, self._pace(bearer, foe) * bearers / foes)
        foreseen = 1 / max(pace, 1 / _FORESIGHT)
        return foreseen if effect.lasts == "scene" else min(max(effect.turns, 1), foreseen)

    def _pace(self, attacker: Guise, target: Guise) -> float:
        """The share of the target's vigour that goes in a turn."""
        vigour = self.system.vigour(self.ask, self.system.enter(self.ask, target.sheet))
        return self.rules.attacks_in_a_turn * harm(self.ask, attacker, target) / vigour

    @cached_property
    def _heads(self) -> Counter[str]:
        return Counter(sheet.side for sheet in self.ask.encounter.sheets)
