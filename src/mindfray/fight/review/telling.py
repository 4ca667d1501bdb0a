"""A review for the GM, or one for the players. Each part of it is put in through a `Sight`."""

from collections.abc import Iterable, Iterator, Sequence

from mindfray.core.errors import BadInput, listed
from mindfray.fight.review.seen import Seen, as_seen, lines_of, override_of
from mindfray.fight.review.swings import Story
from mindfray.fight.review.tallies import tally
from mindfray.fight.views import titles
from mindfray.fight.views.viewer import GM, PUBLIC
from mindfray.fight.views.visibility import Sight
from mindfray.odds.lab.balance import side_named
from mindfray.odds.lab.review.result import Mistake, Review, Step
from mindfray.referee.position import Position
from mindfray.store.records import Entry
from mindfray.text import points

_BEYOND_DOUBT = 1.5
"""In margins: three standard errors, since a fight has many decisions for noise to fake."""
_LEAST_MISTAKE, _LEAST_LUCK, _LEAST_TURN = 0.005, 0.02, 0.1
_MOST_LISTED = 5
_KINDS = {"action": "action", "clock": "time", "gm": "gm"}
_STANDARDS = {
    "best play": "The chances are exact, with best play from each point on. Each move is set "
    "beside the best on the menu, and each defence beside smart's.",
    "expert": "Each chance is from {rollouts:,} fights, with experts on all sides from that point "
    "on. Each decision is set beside an expert's, on the same dice.",
    "smart": "Each chance is from {rollouts:,} fights, with everyone as smart from that point on. "
    "Each decision is set beside smart's, on the same dice, so a mistake that smart would make "
    "too is missed. Good play finds more, and takes longer.",
}
_UNSEEN = "Whatever the players did not see is counted as luck."
_UNDECIDED = "The fight has not been decided, so this ends at its last finished action."
_CHANGED = "Every scene is weighed by the rulings that are in force now."
_SECRET_PART = "The players did not see {} points of your hand. Their version counts that as luck."
_OTHER_RULES = "Today's rules would play {} otherwise, so all of that swing is counted as luck."


def check_side(side: str | None, position: Position) -> None:
    if side is not None:
        side_named(side, position.sides)


def tell(story: Story, side: str | None, *, shared: bool) -> Review:
    sight = Sight(story.encounter, story.position, story.table, PUBLIC if shared else GM)
    if sight.hidden:
        raise BadInput(
            f"The chances would give away {listed(sight.hidden, 'and')}, whom the players don't "
            "know of. To share a review, first type: reveal WHO name"
        )
    if sight.veiled:
        raise BadInput(
            f"A review uses true names, and the players don't know {listed(sight.veiled, 'or')}'s. "
            "To share one, first type: set WHO public_name none"
        )
    seen = as_seen(story.swings, sight)
    sides = story.position.sides
    side = side_named(side or story.encounter.players_side(sides) or sides[0], sides)
    start = story.start.get(side, 0)
    steps = list(_steps(seen, side, start, sight))
    mistakes = [each for n, one in enumerate(seen, 1) for each in _mistakes(n, one, sight)]
    told = [step for step, each in zip(steps, seen, strict=True) if _is_worth_telling(each)]
    turns = _largest(((each.swing, each) for each in told), _LEAST_TURN)
    return Review(
        title=titles.title(sight),
        side=side,
        start=start,
        end=steps[-1].chance,
        actions=steps,
        turning_points=sorted(turns),
        luckiest=_largest(((each.luck, each) for each in told), _LEAST_LUCK),
        mistakes=sorted(mistakes, key=lambda each: -each.cost),
        fighters=[tally(name, story.position, seen, sight) for name in sight.names],
        method="exact" if story.standard == "best play" else "simulated",
        shared=shared,
        notes=list(_notes(story, seen, side, shared)),
    )


def _is_worth_telling(seen: Seen) -> bool:
    """A new scene turns nothing, and a secret must not be pointed at."""
    return seen.is_whole and seen.swing.entry.position["stage"] != "unstarted"


def _steps(seen: Sequence[Seen], side: str, chance: float, sight: Sight) -> Iterator[Step]:
    for number, each in enumerate(seen, 1):
        entry, chance = each.swing.entry, chance + each.change(side)
        is_typed = sight.viewer.is_gm and entry.kind != "clock"
        yield Step(
            number=number,
            kind=_KINDS[entry.kind],  # type: ignore[arg-type]
            when=_when(entry, sight.encounter.system.clock.unit),
            fighter=each.fighter,
            command=entry.command if is_typed else each.label,
            label=each.label,
            decision=each.by_decisions(side) + each.by_the_gm(side),
            luck=each.by_luck(side),
            margin=each.swing.margin,
            chance=min(1.0, max(0.0, round(chance, 12))),
            gm=each.by_the_gm(side),
            override=each.override,
            rolls=lines_of((event for event in entry.events if event.kind == "roll"), sight),
        )


def _when(entry: Entry, unit: str) -> str:
    scene, time = entry.table.scene, f"{unit} {entry.position['time']}"
    if entry.position["stage"] == "unstarted":
        return f"Scene {scene}"
    return f"Scene {scene}, {time}" if scene > 1 else time.capitalize()


def _largest(amounts: Iterable[tuple[float, Step]], least: float) -> list[int]:
    real = [(-abs(x), step.number) for x, step in amounts if abs(x) > max(least, step.margin)]
    return [number for _, number in sorted(real)[:_MOST_LISTED]]


def _mistakes(number: int, seen: Seen, sight: Sight) -> Iterator[Mistake]:
    for fighter, _, (_, cost, margin, played, rival) in seen.judged:
        if sight.knows_numbers((fighter,)) and cost > max(_LEAST_MISTAKE, _BEYOND_DOUBT * margin):
            said = {"played": played.label, "better": rival.label, "command": rival.command}
            yield Mistake(number=number, fighter=fighter, cost=cost, margin=margin, **said)


def _notes(story: Story, seen: Sequence[Seen], side: str, shared: bool) -> Iterator[str]:
    yield _STANDARDS[story.standard].format(rollouts=story.rollouts)
    if not story.position.as_fought.decided:
        yield _UNDECIDED
    if story.table.scene > 1 and story.table.terms:
        yield _CHANGED
    if shared:
        yield _UNSEEN
    elif secret := _secret_part(story, side):
        yield _SECRET_PART.format(points(secret))
    lost = [n for n, each in enumerate(seen, 1) if not (each.swing.trace or each.swing.is_the_gms)]
    if lost:
        yield _OTHER_RULES.format(f"step {listed(map(str, lost), 'and')}")


def _secret_part(story: Story, side: str) -> float:
    """What the GM has added to the side's chance, out of the players' sight."""
    public = Sight(story.encounter, story.position, story.table, PUBLIC)
    secret = (each for each in story.swings if each.is_the_gms and not override_of(each, public))
    return sum(
        each.change.get(side, 0) for each in secret if abs(each.change.get(side, 0)) > each.margin
    )
