"""Help on the command line, and the rulings with their explanations."""

from mindfray.core import System
from mindfray.fight import guide
from mindfray.referee.encounter import Encounter
from mindfray.web.pages.markup import Node, h, spoken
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
        visit.region(note, switches).classes("stack")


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
