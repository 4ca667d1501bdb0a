"""Help on the command line, and the rules that an encounter can change."""

from collections.abc import Iterator

from mindfray.core import System
from mindfray.core.power_data import say_bonuses
from mindfray.fight import guide
from mindfray.fight.rulebook import Figure, rulebook
from mindfray.nodes import Node, h
from mindfray.referee.encounter import Encounter
from mindfray.text import capitalised, in_words
from mindfray.web.pages.markup import spoken
from mindfray.web.pages.visit import Visit

RULINGS_NOTE = (
    "Where the game's text is silent or unclear, these are Mindfray's rulings, "
    "and not the book's rules."
)


def show_help(visit: Visit, system: System, subject: str = "") -> None:
    topics = [
        topic
        for each in ([subject] if subject else ["", "dice", "gm"])
        for topic in guide.help_on(system, each)
    ]
    with visit.dialog("The command line", "broad"):
        visit.region(map(_topic, topics)).classes("stack")


def _topic(topic: guide.Topic) -> Node:
    rows = ([h("dt", h("code", usage)), h("dd", meaning)] for usage, meaning in topic.rows)
    return h("section", h("h3", topic.heading), h("dl.usage", rows))


def show_rules(visit: Visit, encounter: Encounter) -> None:
    values = encounter.rulings.model_dump(mode="json")
    switches = (
        h(
            ".switch",
            h("", h("strong", spoken(each.name)), h("p", h("code", _value(values[each.name])))),
            explanation(each),
        )
        for each in guide.switches(encounter.system)
    )
    with visit.dialog("Rulings in force", "broad"):
        note = h("p.muted", f"{encounter.system.credit} {RULINGS_NOTE}")
        numbers = (_topic(topic) for topic in _numbers(encounter) if topic.rows)
        visit.region(note, switches, numbers).classes("stack")


def _numbers(encounter: Encounter) -> Iterator[guide.Topic]:
    """What this encounter changes, and then all that any could."""
    book, changed = rulebook(encounter.system), encounter.changed_figures()
    rules = [
        (rule.name, f"{say_bonuses(tuple(rule.add.items()))} for {rule.who}")
        for rule in encounter.house_rules
    ]
    yield guide.Topic("House rules", rules)
    replaced = [
        (f"{each.name} = {in_words(changed[each.name])}", _about(each, is_changed=True))
        for each in book.figures
        if each.name in changed
    ]
    yield guide.Topic("Changed figures", replaced)
    kept = [
        (f"{each.name} = {in_words(each.default)}", _about(each))
        for each in book.figures
        if each.name not in changed
    ]
    yield guide.Topic("Figures", kept)
    totals = [(each.name, _sentences(each.help, each.owner())) for each in book.totals]
    yield guide.Topic("Totals, which powers and house rules add to", totals)
    resources = [(each.name, _sentences(each.help)) for each in book.resources]
    yield guide.Topic("Resources, which powers cost, restore and drain", resources)


def _about(figure: Figure, is_changed: bool = False) -> str:
    source = figure.source() and f"from {figure.source()}"
    usual = f"it replaces {in_words(figure.default)}, {source}" if is_changed else source
    return _sentences(
        figure.help, usual.rstrip(", "), figure.span() and f"it can be {figure.span()}"
    )


def _sentences(*parts: str) -> str:
    return " ".join(f"{capitalised(part.rstrip('.'))}." for part in parts if part)


def explanation(switch: guide.Switch) -> Node:
    return h(
        ".explanation",
        switch.page and h("p", h("b", "The game's text. "), switch.page),
        h(
            "p",
            h("b", "Our ruling. "),
            f"{switch.ours.rstrip('.')}. The default is {_value(switch.default)}.",
        ),
    )


def _value(value: object) -> str:
    return str(value).lower()
