"""What powers, effects and house rules put on a fighter's card."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mindfray.core import Ask, Fighter, Powers, Status
from mindfray.core.power_data import say_bonuses, times
from mindfray.core.powers import using
from mindfray.core.powers.effects import say_effect
from mindfray.referee.powers.wording import what_it_does


def with_powers(rules: Powers, ask: Ask[Any], fighter: Fighter[Any], card: Status) -> Status:
    """Anyone can see that an effect is there, but only the fighter's side knows its figures."""
    return replace(
        card,
        conditions=[*card.conditions, *map(say_effect, fighter.active_effects)],
        private=[*card.private, *_figures(rules, ask, fighter)],
    )


def _figures(rules: Powers, ask: Ask[Any], fighter: Fighter[Any]) -> Iterator[str]:
    for effect in fighter.active_effects:
        if does := what_it_does(effect):
            yield f"{effect.name}: {does}"
    for power in fighter.sheet.known_powers():
        strength = using.strength(rules, ask, fighter, power)
        if power.uses:
            yield f"{power.name}: {using.uses_left(fighter, power)} of {power.uses} left"
        elif power.use == "always" and power.add and strength:
            whose = " for foes" if power.on == "target" else ""
            yield f"{power.name}: {say_bonuses(times(power.add, strength))}{whose}"
    for rule in ask.encounter.house_rules:
        if rule.holds_for(fighter.name, fighter.side):
            yield f"{rule.name}: {say_bonuses(times(rule.add, 1))}"
