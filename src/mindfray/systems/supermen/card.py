"""What is shown: a sheet's profile, a fighter's card, and what must be said beside the odds."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.supermen.endurance import is_tired
from mindfray.systems.supermen.injury import head_dp
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.quality import defense, describe
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet
from mindfray.systems.supermen.state import Fighter, mental_vp, physical_vp, vp_and_dp


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    numbers = profile(ask, sheet)._asdict()
    endurance = numbers.pop("endurance")
    if sheet.endurance is None:
        numbers["placeholder_endurance"] = endurance
    return numbers


def status(ask: Ask, fighter: Fighter) -> Status:
    full = profile(ask, fighter.sheet)
    tracks = [
        Track("VP + DP", vp_and_dp(ask, fighter), full.mental_vp + full.mind_dp),
        Track("Mind DP", fighter.dp, full.mind_dp),
        Track("EP", fighter.ep, full.endurance),
    ]
    terrain = [f"terrain: {feature}" for feature in fighter.terrain]
    numbers = list(_numbers(ask, fighter))
    under_way = list(_under_way(ask, fighter))
    if fighter.concealed:
        return Status(tracks, conditions=terrain, private=numbers + under_way)
    defences = {"Defense": ask.boosted("Defense", defense(ask, fighter.split))}
    return Status(tracks, defences, conditions=terrain + under_way, private=numbers)


def _numbers(ask: Ask, fighter: Fighter) -> Iterator[str]:
    if fighter.spare_q:
        yield f"Q {fighter.q} to divide"
    elif fighter.q is not None:
        yield f"Q {fighter.q}: nothing to divide"
    if is_tired(fighter):
        yield f"tired ({-fighter.overdraft} EP)"
    if fighter.hurried:
        yield f"hurried -{fighter.hurried}"
    if fighter.vp_lost:
        yield f"VP {mental_vp(ask, fighter)} (physical {physical_vp(ask, fighter)})"
    if fighter.injury:
        yield f"Injury {fighter.injury}"
    if fighter.permanent:
        yield f"Permanent {fighter.permanent}"
    if fighter.death_points:
        yield f"Death Points {fighter.death_points}"
    if head_dp(ask, fighter) < profile(ask, fighter.sheet).head_dp:
        yield f"Head DP {head_dp(ask, fighter)}"


def _under_way(ask: Ask, fighter: Fighter) -> Iterator[str]:
    split = fighter.split
    if not split:
        return
    doing = f"attacking {fighter.opponent}" if fighter.opponent else "acting"
    yield f"{doing} with {describe(ask, split)}"
    if split.power:
        yield f"{fighter.power} at PR {fighter.pr}"
    if split.terrain:
        yield f"shaping {fighter.shaping}"


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    stand_in = " (stand-in roll)" if ask.rulings.injury == "stand_in" else ""
    borne = {"injury": fighter.injury, "permanent damage": fighter.permanent}
    return tuple(harm + stand_in for harm, points in borne.items() if points)


def caveats(ask: Ask) -> Iterator[str]:
    sheets = [sheet for sheet in ask.encounter.sheets if isinstance(sheet, Sheet)]
    if ask.rulings.injury == "stand_in":
        yield (
            "Injury, permanent damage and death or mindlessness come from our stand-in injury "
            "roll, not the book's."
        )
    else:
        yield "Only knock-outs are counted, because injuries are left to the GM."
    adding = [power.add for sheet in sheets for power in sheet.powers]
    adding += [rule.add for rule in ask.encounter.house_rules]
    tempered = any(profile(ask, sheet).skin_temper_row for sheet in sheets)
    tempered |= any("skin_temper_row" in totals for totals in adding)
    if tempered and ask.rulings.skin_temper == "formula":
        yield "Skin Temper uses our formula, not the book's chart."
    guessed = [sheet.name for sheet in sheets if sheet.endurance is None]
    if guessed:
        yield f"EP are our placeholder (2 x Constitution + Agility) for {', '.join(guessed)}."
