"""A review, in words and tables."""

from collections.abc import Iterator
from string import ascii_uppercase

from mindfray.odds.lab.report.outline import Change, Graph, Item, Items, Note, Part, Section, Table
from mindfray.odds.lab.review.result import Review, Step, Tally
from mindfray.text import points, whole_percent

_MOST_MISTAKES = 6
_OWN_SIDE = (
    "In points for the fighter's own side. Luck is that of all the dice in their own actions. "
    "A grey figure is within its margin."
)


def review_outline(review: Review) -> list[Section]:
    overrides = [
        Item(_headed(step), _change(step.gm, step), [step.override] * (step.kind != "gm"))
        for step in review.actions
        if step.gm or (step.override and step.kind != "gm")
    ]
    sections = [
        Section(f"The chance of victory for {review.side}", list(_course(review))),
        Section("The costliest decisions", list(_mistakes(review))),
        Section("The luckiest rolls", list(_luck(review))),
        Section("The GM's hand", [Items(overrides)] if overrides else []),
        Section("The fighters", list(_fighters(review))),
        Section("Step by step", list(_steps(review))),
        Section("How it was worked out", [Note(each) for each in review.notes]),
    ]
    return [each for each in sections if each.parts]


def _course(review: Review) -> Iterator[Part]:
    gm = sum(step.gm for step in review.actions)
    decisions = sum(step.decision for step in review.actions) - gm
    luck = sum(step.luck for step in review.actions)
    by_the_gm = f", and the GM {points(gm)}" if gm else ""
    yield (
        f"It went from {whole_percent(review.start)} to {whole_percent(review.end)}. "
        f"Decisions gave {points(decisions)} points, the dice {points(luck)}{by_the_gm}."
    )
    marks = dict(zip(review.turning_points, ascii_uppercase, strict=False))
    yield Graph(review.side, [review.start, *(step.chance for step in review.actions)], marks)
    yield Items([_turning_point(review.step(number), mark) for number, mark in marks.items()])


def _turning_point(step: Step, mark: str) -> Item:
    causes = {"a decision": step.decision - step.gm, "the dice": step.luck, "the GM": step.gm}
    cause = max(causes, key=lambda each: causes[each] * step.swing)
    before, after = whole_percent(step.chance - step.swing), whole_percent(step.chance)
    told = f"From {before} to {after}, mostly by {cause}."
    return Item(_headed(step), Change(step.swing, step.margin), [told], mark)


def _mistakes(review: Review) -> Iterator[Part]:
    items = [
        Item(
            f"Step {each.number}, {each.fighter}: {each.played}",
            Change(-each.cost, each.margin),
            [f"Better: {each.better}"],
        )
        for each in review.mistakes
    ]
    if not items:
        yield "No decision was found to be a mistake, beyond the margin."
        return
    yield Items(items[:_MOST_MISTAKES])
    smaller = len(items) - _MOST_MISTAKES
    yield Note(
        f"In points for the fighter's own side.{f' {smaller} more cost less.' * (smaller > 0)}"
    )


def _luck(review: Review) -> Iterator[Part]:
    steps = [review.step(number) for number in review.luckiest]
    if not steps:
        yield "No roll moved the odds beyond the margin."
        return
    yield Items([Item(_headed(each), Change(each.luck, each.margin), each.rolls) for each in steps])
    yield Note(f"In points for {review.side}.")


def _fighters(review: Review) -> Iterator[Part]:
    rows = [
        (
            each.fighter,
            Change(each.decisions, each.decisions_margin),
            Change(each.luck, each.luck_margin),
        )
        for each in review.fighters
    ]
    yield Table(["Fighter", "Decisions", "Luck"], rows, figures=[1, 2])
    yield Note(_OWN_SIDE)
    yield Items([Item(_blows(each), lines=list(_tallies(each))) for each in review.fighters])


def _blows(tally: Tally) -> str:
    damage = "" if tally.damage is None else f", {tally.damage} damage"
    attacks, hits = _counted(tally.attacks, "attack"), _counted(tally.hits, "hit")
    return f"{tally.fighter}: {attacks}, {hits}{damage}"


def _tallies(tally: Tally) -> Iterator[str]:
    if tally.spent:
        yield f"Spent: {', '.join(f'{track} {amount}' for track, amount in tally.spent.items())}."
    for rolls in tally.rolls:
        counted = _counted(rolls.count, f"{rolls.purpose.replace('_', ' ')} roll")
        yield f"{counted} came to {rolls.total:g}, against {rolls.expected:.1f} expected."


def _steps(review: Review) -> Iterator[Part]:
    def change(amount: float, step: Step) -> Change | str:
        return Change(amount, step.margin, shows_margin=False) if amount else ""

    rows = [
        (
            str(step.number),
            f"{step.label} [GM]" if step.override else step.label,
            change(step.decision, step),
            change(step.luck, step),
            whole_percent(step.chance),
        )
        for step in review.actions
    ]
    yield Table(["", "What happened", "Decision", "Luck", "Chance"], rows, figures=[0, 2, 3, 4])
    yield Note(f"In points for {review.side}. A grey figure is within its margin.")


def _change(amount: float, step: Step) -> Change | None:
    return Change(amount, step.margin) if amount else None


def _headed(step: Step) -> str:
    return f"Step {step.number}, {step.when.lower()}. {step.label}"


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
