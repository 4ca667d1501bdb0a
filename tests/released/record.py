"""The released interface as facts, one to a line, each written `subject: what is true of it`.

A fact on the record must stay true. Two kinds may also be loosened: `requires` may list fewer
names, and `ranges` may widen.
"""

from pathlib import Path

FOLDER = Path(__file__).parent / "record"


def read(part):
    return (FOLDER / f"{part}.txt").read_text("utf-8").splitlines()


def add(part, facts):
    """Put on the record what is not yet there, and return that. Nothing is ever taken off."""
    recorded = read(part)
    facts = set(facts)
    described = {fact.partition(": ")[0] for fact in facts if ": " in fact}
    new = facts - described - set(recorded)  # A bare subject says only that it exists.
    (FOLDER / f"{part}.txt").write_text("".join(f"{fact}\n" for fact in sorted([*recorded, *new])))
    return sorted(new)


def requires(subject, names):
    return f"{subject}: requires {', '.join(sorted(names)) or 'nothing'}"


def ranges(subject, least, most):
    return f"{subject}: ranges {least} to {most}"


def broken(recorded, facts):
    """Each recorded fact that no longer holds, with what is now true of its subject."""
    now = {}
    for fact in facts:
        subject, _, claim = fact.partition(": ")
        now.setdefault(subject, set()).add(claim)
    breaks = []
    for fact in recorded:
        subject, _, claim = fact.partition(": ")
        if subject not in now:
            breaks.append(f"{subject} is gone")
        elif claim and not any(_keeps(claim, each) for each in now[subject]):
            breaks.append(f"{fact} (now: {'; '.join(sorted(filter(None, now[subject])))})")
    return list(dict.fromkeys(breaks))


def _keeps(promised, true):
    kind, _, before = promised.partition(" ")
    same_kind, _, after = true.partition(" ")
    if kind == same_kind == "requires":
        return set(after.split(", ")) <= {*before.split(", "), "nothing"}
    if kind == same_kind == "ranges":
        least, most = map(float, before.split(" to "))
        new_least, new_most = map(float, after.split(" to "))
        return new_least <= least and most <= new_most
    return promised == true
