"""What is shown of a fighter."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.supermen import (
    injury,
    quality,
)
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet
from mindfray.systems.supermen.state import Fighter


def caveats(ask: Ask) -> Iterator[str]:
    sheets = [sheet for sheet in ask.encounter.sheets if isinstance(sheet, Sheet)]
    if ask.rulings.injury == "stand_in":
        yield "Injury, permanent damage and death or mindlessness come from our stand-in injury roll, not the book's."
    else:
        yield "Only knock-outs are counted, because injuries are left to the GM."
    if ask.rulings.skin_temper == "formula" and any(
        sheet.figures.skin_temper_row for sheet in sheets
    ):
        yield "Skin Temper uses our formula, not the book's chart."
    if guessed := [sheet.name for sheet in sheets if sheet.endurance is None]:
        yield f"EP are our placeholder (2 x Constitution + Agility) for {', '.join(guessed)}."


def status(ask: Ask, fighter: Fighter) -> Status:
    figures = fighter.sheet.figures
    seen = [f"terrain: {feature}" for feature in fighter.terrain]
    known = {
        f"Q {fighter.q} to divide": fighter.q is not None and fighter.q > 0,
        f"Q {fighter.q}: nothing to divide": fighter.q is not None and fighter.q <= 0,
        f"tired ({-fighter.overdraft} EP)": fighter.ep <= 0,
        f"hurried -{fighter.hurried}": fighter.hurried,
        f"VP {fighter.mental_vp} (physical {fighter.physical_vp})": fighter.vp_lost,
        f"Injury {fighter.injury}": fighter.injury,
        f"Permanent {fighter.permanent}": fighter.permanent,
        f"Death Points {fighter.death_points}": fighter.death_points,
        f"Head DP {injury.head_dp(ask, fighter)}": injury.head_dp(ask, fighter) < figures.head_dp,
    }
    private = [name for name, holds in known.items() if holds]
    if split := fighter.split:
        doing = f"attacking {fighter.opponent}" if fighter.opponent else "acting"
        uses = [f"{doing} with {quality.describe(ask, split)}"]
        uses += [f"{fighter.power} at PR {split.power}"] if split.power else []
        uses += [f"shaping {fighter.shaping}"] if split.terrain else []
        (private if fighter.concealed else seen).extend(uses)
    return Status(
        tracks=[
            Track(
                "VP + DP",
                fighter.mental_vp + max(0, fighter.dp),
                figures.mental_vp + figures.mind_dp,
            ),
            Track("Mind DP", fighter.dp, figures.mind_dp),
            Track("EP", fighter.ep, figures.endurance),
        ],
        defences={} if fighter.concealed else {"Defense": quality.defense(fighter.split)},
        conditions=seen,
        private=private,
    )
