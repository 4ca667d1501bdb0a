"""Check powers and house rules against the system that they are written for."""

from collections.abc import Collection, Iterable, Sequence

from mindfray.core import HouseRule, Power, Powers, Role, Sheet, System
from mindfray.core.errors import BadInput, did_you_mean, listed
from mindfray.core.powers.moves import is_attack


def check_powers(system: System, sheet: Sheet) -> None:
    powers = sheet.known_powers()
    if not powers:
        return
    if not system.powers:
        raise BadInput(f"fighter {sheet.name}: {_undeclared(system)}")
    attacks = [verb.word for verb in system.verbs if is_attack(verb.move)]
    resources = [each.key for each in system.powers.resources]
    names: set[str] = set()
    for power in powers:
        where = f"fighter {sheet.name}, power {power.name}"
        if power.name.casefold() in names:
            raise BadInput(f"{where}: two powers have this name.")
        names.add(power.name.casefold())
        check_totals(system, power.add, where)
        _check_whose(system.powers, power, where)
        _check_among([*power.cost, *power.restore, *power.drain], resources, "resource", where)
        _check_among(power.verbs, attacks, "attack", where)
        if power.rank and not system.powers.rank:
            raise BadInput(f"{where}: {system.title} has no ranks, so leave out rank and scales.")
    if looping := _free_loop(powers):
        raise BadInput(
            f"fighter {sheet.name}: {listed((each.name for each in looping), 'and')} could restore "
            "for ever at no cost. Give a number of uses, or a cost that is not restored."
        )


def check_house_rules(system: System, rules: Sequence[HouseRule], sheets: Sequence[Sheet]) -> None:
    whom = dict.fromkeys(["all", *(each.side for each in sheets), *(each.name for each in sheets)])
    for rule in rules:
        where = f"house rule {rule.name}"
        if not any(rule.holds_for(each.name, each.side) for each in sheets):
            hint = did_you_mean(rule.who, list(whom))
            raise BadInput(f"{where}: who should be {listed(whom)}, not '{rule.who}'.{hint}")
        if system.powers or rule.who.casefold() != "all":
            check_totals(system, rule.add, where)
        else:  # It is everybody's, so there is no need to know whose each total is.
            _check_among(rule.add, system.totals, "total", where)


def check_totals(system: System, keys: Collection[str], where: str) -> None:
    if keys and not system.powers:
        raise BadInput(f"{where}: {_undeclared(system)}")
    if system.powers:
        _check_among(keys, [each.key for each in system.powers.totals], "total", where)


def _check_whose(rules: Powers, power: Power, where: str) -> None:
    """In a single attack each fighter has only their own totals, so a slip would do nothing."""
    if power.lasts != "instant" or power.use not in ("attack", "defend"):
        return
    is_on_the_attacker = (power.use == "attack") == (power.on == "self")
    for total in (each for each in rules.totals if power.add.get(each.key)):
        if (total.whose is Role.ACTOR) != is_on_the_attacker:
            whose = "an attacker's" if total.whose is Role.ACTOR else "a defender's"
            other = "target" if power.on == "self" else "self"
            raise BadInput(
                f"{where}: {total.key} is {whose}, so this would do nothing. "
                f"Give it on = {other}, or make it last."
            )


def _check_among(keys: Iterable[str], known: Sequence[str], kind: str, where: str) -> None:
    for key in keys:
        if key not in known:
            allowed = listed(known, "and") if known else "none"
            raise BadInput(
                f"{where}: this system has no {kind} called '{key[:60]}'. "
                f"It has {allowed}.{did_you_mean(key, known)}"
            )


def _undeclared(system: System) -> str:
    return (
        f"the system '{system.id}' does not declare its Powers, "
        "so it takes only plain conditions, and house rules for all."
    )


def _free_loop(powers: Sequence[Power]) -> list[Power]:
    """Those that restore without limit, and whose every cost they or their fellows give back."""
    looping = [each for each in powers if any(each.restore.values()) and not each.uses]

    def runs_down(power: Power, key: str) -> bool:
        by_others = any(each.restore.get(key) for each in looping if each is not power)
        by_itself = power.restore.get(key, 0)
        gives_it_back = by_itself >= power.cost[key] or (by_itself > 0 and power.scales)
        return power.cost[key] > 0 and not (by_others or gives_it_back)

    while ending := [each for each in looping if any(runs_down(each, key) for key in each.cost)]:
        looping = [each for each in looping if each not in ending]
    return looping
