"""Motes of Essence, as something that a power can cost, restore and drain."""

from typing import Any

from mindfray.core import Ask, Resource
from mindfray.systems.exalted.effort import Character


def _spend(ask: Ask[Any], fighter: Character, motes: int) -> Character:
    ask.detail(f"{fighter.name}'s motes {fighter.motes} - {motes} = {fighter.motes - motes}")
    return fighter.plus(motes=-motes)


MOTES = Resource[Any, Any](
    key="motes",
    help="Motes of Essence",
    left=lambda ask, fighter: fighter.motes,
    most=lambda ask, fighter: fighter.sheet.mote_pool,
    spend=_spend,
    restore=lambda ask, fighter, motes: fighter.plus(motes=motes),
    worth=0.1,
)
