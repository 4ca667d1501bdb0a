"""What is shown of a dreamer: the figures on their sheet, and their card in a fight."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.dream.blow import blow_with
from mindfray.systems.dream.initiative import initiative_bonus
from mindfray.systems.dream.moves import Attack, Defence
from mindfray.systems.dream.pools import Means, defence_pool, own_style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.waking import enter, harms
from mindfray.systems.dream.willpower import wound_penalty
from mindfray.systems.exalted.effort import channels_used


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    """Each figure as first rolled, unhurt and unsplit."""
    fighter = enter(ask, sheet)
    blow = blow_with(ask.quietly(), fighter, own_style(fighter), Attack())
    return {
        "initiative": initiative_bonus(fighter),
        "attack_pool": blow.pool.dice,
        "base_damage": blow.base_damage,
        "parry_pool": _next_defence(ask, fighter, "parry"),
        "dodge_pool": _next_defence(ask, fighter, "dodge"),
    }


def status(ask: Ask, fighter: Fighter) -> Status:
    return Status(
        tracks=list(_tracks(ask, fighter)),
        defences={
            "Dodge": _next_defence(ask, fighter, "dodge"),
            "Parry": _next_defence(ask, fighter, "parry"),
        },
        conditions=list(_seen_by_all(fighter)),
        private=list(_known_to_allies(ask, fighter)),
    )


def _next_defence(ask: Ask, fighter: Fighter, means: Means) -> int:
    return defence_pool(ask.quietly(), fighter, means, Defence(means), fighter.strain).dice


def _tracks(ask: Ask, fighter: Fighter) -> Iterator[Track]:
    sheet = fighter.sheet
    if ask.rulings.willpower != "single":
        yield Track("Health", fighter.health, sheet.willpower)
    yield Track("Willpower", fighter.willpower, sheet.willpower)
    has_a_use = sheet.charm_dice or (sheet.mote_pool and (sheet.charms or sheet.powers))
    if has_a_use or fighter.motes < sheet.mote_pool:
        yield Track("Motes", fighter.motes, sheet.mote_pool)


def _seen_by_all(fighter: Fighter) -> Iterator[str]:
    if fighter.weapon.name not in ("", "weapon"):
        yield fighter.weapon.name
    if fighter.turn == "held":
        yield "holding"
    if fighter.turn == "aborted":
        yield "turn given up"
    if fighter.dodging:
        yield "full dodge"
    if fighter.kept:
        yield f"{fighter.kept} kept for defence"


def _known_to_allies(ask: Ask, fighter: Fighter) -> Iterator[str]:
    if fighter.novice:
        yield "novice"
    penalty = wound_penalty(ask, fighter)
    if penalty and not fighter.out:
        yield f"wounds -{penalty}"
    yield from harms(ask, fighter)
    yield from channels_used(fighter)
