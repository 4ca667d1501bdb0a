"""A character, and the rulings that fill the post's gaps."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from mindfray import core
from mindfray.core import Name, Sum, ledger, switch, trait

Bonus = Annotated[int, Field(ge=0, le=9)]
Realm = Literal["physical", "psychological", "spiritual"]


class Rulings(core.Settings):
    stat_dice: Literal["spread", "d10_plus"] = switch(
        "spread",
        page="Stats are rolled, but no dice are named. A second draft rolls speed as 4+d6 or 5+d5.",
        ours="spread: a bonus b rolls b + d(10 - b). d10_plus: it rolls b + d10.",
    )
    rushing: Literal["example", "prose"] = switch(
        "example",
        page="Its prose charges one point for each action past two, while its example climbs by two.",
        ours="example: 2, 3, 4 and 5 actions cost 1, 3, 5 and 7 Endurance. prose: they cost 1, 2, 3 and 4.",
    )
    lone_action_costs: bool = switch(
        True,
        page="Two actions cost 1 Endurance. One alone has no price.",
        ours="true: the point is paid with the first action. false: with the second.",
    )
    odd_damage: Literal["carry", "drop"] = switch(
        "carry",
        page="Two damage costs 1 Endurance. A second draft keeps an odd point for the next hit.",
        ours="carry: an odd point waits for the next one. drop: each hit is rounded down.",
    )
    stack_doubling: bool = switch(
        True,
        page="Damage doubles on a target who does not defend, and it doubles for a sneak.",
        ours="true: both apply, for four times the damage. false: never more than double.",
    )
    spells_are_actions: bool = switch(
        False,
        page="Spells and speech are not actions, and nothing limits them.",
        ours="false: one such attack a turn is free. true: they are counted and paid for like any action.",
    )
    defending_costs: bool = switch(
        True,
        page="Blocking and rolling are actions. It does not say which turn pays for them.",
        ours="true: blocks and dodges join the round's tally of actions. false: they are free.",
    )


Ask = core.Ask[Rulings]


class Sheet(core.Sheet):
    dexterity: Bonus = trait("Stats", "Bonus for accuracy, speed and sneaking", 4)
    intelligence: Bonus = trait("Stats", "Bonus for spells and speech, and for spotting a sneak", 4)
    damage: Bonus = trait("Stats", "Bonus for damage", 4)
    defence: Bonus = trait("Stats", "Bonus taken off damage", 4)
    endurance: int = trait("Stats", "Both health and stamina", 20, ge=1, le=1000)
    speed: Bonus | None = trait("Stats", "Bonus for speed, if not Dexterity", None)
    allowance: int = trait("Stats", "Actions a round before rushing begins", 2, ge=1, le=20)
    psychological_damage: Bonus | None = trait(
        "Realms and types", "Bonus for psychological damage, if not Intelligence", None
    )
    psychological_defence: Bonus | None = trait(
        "Realms and types", "Bonus for psychological defence, if not Intelligence", None
    )
    spiritual_damage: Bonus | None = trait(
        "Realms and types", "Bonus for spiritual damage, if not Damage", None
    )
    spiritual_defence: Bonus | None = trait(
        "Realms and types", "Bonus for spiritual defence, if not Defence", None
    )
    ethereal: bool = trait("Realms and types", "Whether spiritual damage harms it", False)
    resists: tuple[Name, ...] = trait(
        "Realms and types", "Damage types that it halves", (), max_length=20
    )
    vulnerable: tuple[Name, ...] = trait(
        "Realms and types", "Damage types that it doubles", (), max_length=20
    )

    @property
    def quickness(self) -> int:
        return _first(self.speed, self.dexterity)

    def damage_in(self, realm: Realm) -> int:
        if realm == "psychological":
            return _first(self.psychological_damage, self.intelligence)
        return _first(self.spiritual_damage, self.damage) if realm == "spiritual" else self.damage

    def defence_in(self, realm: Realm) -> int:
        if realm == "psychological":
            return _first(self.psychological_defence, self.intelligence)
        return (
            _first(self.spiritual_defence, self.defence) if realm == "spiritual" else self.defence
        )


def _first(given: int | None, otherwise: int) -> int:
    return otherwise if given is None else given


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    endurance: int
    carried: int = 0
    """An odd point of damage, waiting for its pair."""
    actions: int = 0
    """This round's tally."""
    hidden: bool = False
    tried_sneaking: bool = False
    sneak_roll: int = 0
    resting: bool = False
    wounds: int = ledger()
    """Endurance lost to damage that has not been healed."""


def stat(ask: Ask, bonus: int) -> Sum:
    """The dice for a stat."""
    return Sum(1, 10 - bonus if ask.rulings.stat_dice == "spread" else 10, plus=bonus)
