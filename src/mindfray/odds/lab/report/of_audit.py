"""An audit, in words and tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from mindfray.core.errors import listed
from mindfray.odds.lab.audit.findings import as_typed, change_of, changes_of_pace, trait_name
from mindfray.odds.lab.audit.result import WELL, Audit, Pace, PowerWorth, TraitWorth, Worth
from mindfray.odds.lab.report.outline import (
    Change,
    Heading,
    Item,
    Items,
    Note,
    Part,
    Section,
    Table,
)
from mindfray.text import capitalised, percent, plus_or_minus, points, whole_percent

_MOST_NAMED = 12
_WITH_EXPERTS = " Experts on all sides changed that by {}. Another seed's may play otherwise."
Named = Mapping[tuple[str, str], Worth]
"""By name and present value."""


def audit_outline(audit: Audit) -> list[Section]:
    played = WELL if audit.good_play else audit.played
    return [
        Section("Findings", list(_findings(audit))),
        Section("What one more point is worth", list(_sheets(audit))),
        Section(f"The moves, {played}", list(_moves(audit))),
        Section("Going first", [_going_first(audit)]),
        Section("Rulings and figures", list(_rules(audit))),
        Section("How long it takes", [*_pace(audit.pace), *_changes_of_pace(audit)]),
        Section("How it was worked out", [Note(each) for each in _method(audit)]),
    ]


def _findings(audit: Audit) -> Iterator[Part]:
    yield Items([Item(each, mark=str(n)) for n, each in enumerate(audit.findings, 1)])
    if not audit.findings:
        yield "Nothing stands out beyond its margin."
    well = audit.good_play and _WITH_EXPERTS.format(_change(audit.good_play))
    chance = f"{percent(audit.win)} ({plus_or_minus(audit.margin)})"
    yield Note(f"{capitalised(audit.played)}, {audit.side} wins {chance}.{well or ''}")
    if audit.untried:
        yield Note(
            f"This is a first look: the time ran out with {len(audit.untried)} changes untried. "
            "More effort reaches them, and narrows the margins."
        )


def _sheets(audit: Audit) -> Iterator[Part]:
    yield Note("In points of the chance that the fighter's side wins. A power is weighed whole.")
    every: list[TraitWorth | PowerWorth] = [*audit.traits, *audit.powers]
    top = _longest(every)
    for name in dict.fromkeys(each.fighter for each in every):
        worths: dict[tuple[str, str], Worth] = {}
        for trait in (each for each in audit.traits if each.fighter == name):
            worths[trait_name(trait.trait), f"{trait.value:g}"] = trait
        for power in (each for each in audit.powers if each.fighter == name):
            worths[power.power, "power"] = power
        yield Heading(name)
        yield from _weights(["Trait", "Now", "Worth"], worths, top)


def _rules(audit: Audit) -> Iterator[Part]:
    worths = {
        (change_of(rule), "" if rule.to is None else as_typed(rule.value)): rule
        for rule in audit.rules
    }
    yield Note(f"In points of the chance that {audit.side} wins. The system's rules explain each.")
    yield from _weights(["Change", "Now", "Gain"], worths, _longest(audit.rules))


def _longest(worths: Sequence[Worth]) -> float:
    return max((abs(each.gain) for each in worths if each.effect == "clear"), default=1)


def _weights(headings: list[str], worths: Named, top: float) -> Iterator[Part]:
    """A row for each that is beyond its margin, and a line for each other kind."""
    largest_first = sorted(worths.items(), key=lambda pair: -abs(pair[1].gain))
    rows = [
        (*named, Change(each.gain, each.margin, top))
        for named, each in largest_first
        if each.effect == "clear"
    ]
    if rows:
        yield Table(headings, rows)
    margin = max((each.margin for each in worths.values() if each.effect == "unclear"), default=0)
    kinds = {
        "unclear": f"Within the margin (up to {plus_or_minus(margin)})",
        "none": "Changed no fight",
        "unread": "Not read by any rule",
    }
    for effect, words in kinds.items():
        theirs = [(name, each) for (name, _), each in worths.items() if each.effect == effect]
        theirs.sort(key=lambda pair: not getattr(pair[1], "written", False))
        if names := [name for name, _ in theirs]:
            yield Note(f"{words}: {_some(names) if effect == 'unread' else ', '.join(names)}.")


def _some(names: Sequence[str]) -> str:
    others = len(names) - _MOST_NAMED
    return (
        ", ".join(names[:_MOST_NAMED]) + f" and {others} more" if others > 1 else ", ".join(names)
    )


def _moves(audit: Audit) -> Iterator[Part]:
    rows, notes = [], []
    for name, group in groupby(audit.moves, lambda each: each.fighter):
        moves = list(group)
        for place, move in enumerate(each for each in moves if each.share):
            rows.append(("" if place else name, move.verb, whole_percent(move.share), move.usually))
        if never := [each.verb for each in moves if not each.share]:
            notes.append(Note(f"{name} never picks {listed(never)}."))
    yield Table(["Fighter", "Move", "Share", "Most often"], rows, figures=[2])
    yield from notes
    yield f"'{audit.dominant}' dominates." if audit.dominant else "No one move dominates."


def _going_first(audit: Audit) -> str:
    first = audit.first
    if first.effect == "none":
        return f"Who goes first changed none of {first.fights:,} fights."
    doubt = ", which is within the margin" if first.effect == "unclear" else ""
    return (
        f"If it takes the earliest places in the opening order, {audit.side} wins "
        f"{percent(first.first)}, and if the latest, {percent(first.last)}. "
        f"That is {_change(first)}{doubt}."
    )


def _pace(pace: Pace) -> Iterator[Part]:
    yield (
        f"A fight takes {pace.actions:,.0f} actions and about {pace.rolls:,.0f} rolls, over "
        f"{pace.time:,.0f} {pace.unit}s. One in ten takes more than {pace.long:,} actions."
    )
    if pace.with_good_play:
        yield f"With good play by all, it takes {pace.with_good_play:,.0f} actions."
    if pace.idle_attacks is not None:
        share = f"{pace.idle_attacks:.0%} ({plus_or_minus(pace.idle_margin)})"
        yield f"{share} of attacks deal no damage."
    if pace.stalemate:
        yield f"{whole_percent(pace.stalemate)} of fights were still going when the clock ran out."
    else:
        yield "It drags, but every fight ended." if pace.drags else "Every fight ended."


def _changes_of_pace(audit: Audit) -> Iterator[Part]:
    rows = [
        (change_of(each), f"{each.longer:+.0%} ±{each.longer_margin:.0%}")
        for each in changes_of_pace(audit.rules)
    ]
    if rows:
        yield Table(["Change", f"{capitalised(audit.pace.unit)}s"], rows, figures=[1])


def _method(audit: Audit) -> Iterator[str]:
    tried = [
        each for each in (*audit.traits, *audit.powers, *audit.rules) if each.effect != "unread"
    ]
    counts = [each.fights for each in (audit.first, *tried)]
    span = " to ".join(dict.fromkeys(f"{count:,}" for count in (min(counts), max(counts))))
    yield (
        f"Each change was fought {span} times, {audit.played}, on the same dice as the encounter "
        "without it. Margins are 95%, so about one row in twenty that is really 0 will seem not "
        "to be. A finding must clear a stricter bar."
    )
    if audit.untried:
        yield f"Untried: {_some(audit.untried)}."
    yield from audit.notes


def _change(worth: Worth) -> str:
    return f"{points(worth.gain, worth.margin)} points"
