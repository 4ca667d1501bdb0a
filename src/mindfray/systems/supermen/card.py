"""What is shown: a sheet's figures, a fighter's card, and what must be said beside the odds."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.supermen.endurance import is_tired
from mindfray.systems.supermen.injury import head_dp
from mindfray.systems.supermen.quality import defense, describe
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet, combat_pool
from mindfray.systems.supermen.state import Fighter


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    figures = sheet.figures._replace(pool=combat_pool(ask, sheet))._asdict()
    endurance = figures.pop("endurance")
    if sheet.endurance is None:
        figures["placeholder_endurance"] = endurance
    return figures


def status(ask: Ask, fighter: Fighter) -> Status:
    figures = fighter.sheet.figures
    tracks = [
        Track("VP + DP", fighter.vp_and_dp, figures.mental_vp + figures.mind_dp),
        Track("Mind DP", fighter.dp, figures.mind_dp),
        Track("EP", fighter.ep, figures.endurance),
    ]
    terrain = [f"terrain: {feature}" for feature in fighter.terrain]
    numbers = list(_numbers(ask, fighter))
    under_way = list(_under_way(ask, fighter))
    if fighter.concealed:
        return Status(tracks, conditions=terrain, private=numbers + under_way)
    defences = {"Defense": defense(fighter.split)}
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
        yield f"VP {fighter.mental_vp} (physical {fighter.physical_vp})"
    if fighter.injury:
        yield f"Injury {fighter.injury}"
    if fighter.permanent:
        yield f"Permanent {fighter.permanent}"
    if fighter.death_points:
        yield f"Death Points {fighter.death_points}"
    if head_dp(ask, fighter) < fighter.sheet.figures.head_dp:
        yield f"Head DP {head_dp(ask, fighter)}"


def _under_way(ask: Ask, fighter: Fighter) -> Iterator[str]:
    split = fighter.split
    if not split:
        return
    doing = f"attacking {fighter.opponent}" if fighter.opponent else "acting"
    yield f"{doing} with {describe(ask, split)}"
    if split.power:
        yield f"{fighter.power} at PR {split.power}"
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
    tempered = any(sheet.figures.skin_temper_row for sheet in sheets)
    if tempered and ask.rulings.skin_temper == "formula":
        yield "Skin Temper uses our formula, not the book's chart."
    guessed = [sheet.name for sheet in sheets if sheet.endurance is None]
    if guessed:
        yield f"EP are our placeholder (2 x Constitution + Agility) for {', '.join(guessed)}."
