"""A dreamer's card."""

from mindfray.core import Status, Track
from mindfray.systems.dream.initiative import base_initiative
from mindfray.systems.dream.pools import Terms, attack_terms, base_damage, defence_terms, own_style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.waking import enter, harms
from mindfray.systems.dream.willpower import wound_penalty
from mindfray.systems.exalted.effort import channels_used


def _dice(terms: Terms, lost: int = 0) -> int:
    return max(0, sum(terms.values()) - lost)


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    fighter = enter(ask, sheet)
    style = own_style(fighter)
    return {
        "initiative": base_initiative(sheet) + style.weapon.speed,
        "attack_pool": _dice(attack_terms(ask, fighter, style)),
        "base_damage": base_damage(sheet, style),
        "parry_pool": _dice(defence_terms(fighter, "parry")),
        "dodge_pool": _dice(defence_terms(fighter, "dodge")),
    }


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet, penalty = fighter.sheet, wound_penalty(fighter)
    tracks = [Track("Willpower", fighter.willpower, sheet.willpower)]
    if ask.rulings.willpower != "single":
        tracks.insert(0, Track("Health", fighter.health, sheet.willpower))
    if sheet.charm_dice or fighter.motes < sheet.mote_pool:
        tracks.append(Track("Motes", fighter.motes, sheet.mote_pool))
    seen = {
        fighter.weapon.name: fighter.weapon.name not in ("", "weapon"),
        "holding": fighter.turn == "held",
        "turn given up": fighter.turn == "aborted",
        "full dodge": fighter.dodging,
        f"{fighter.kept} kept for defence": fighter.kept,
    }
    known = {"novice": fighter.novice, f"wounds -{penalty}": penalty and not fighter.out}
    return Status(
        tracks=tracks,
        defences={
            how.title(): _dice(defence_terms(fighter, how), penalty + fighter.strain)
            for how in ("dodge", "parry")
        },
        conditions=[name for name, holds in seen.items() if holds],
        private=[
            *(name for name, holds in known.items() if holds),
            *harms(ask, fighter),
            *channels_used(fighter),
        ],
    )
