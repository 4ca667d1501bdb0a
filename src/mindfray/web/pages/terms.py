"""The controls for the GM's `change`: the title, the scene, rulings, figures and house rules."""

from collections.abc import Iterator

from mindfray.core import Settings
from mindfray.core.power_data import say_bonuses
from mindfray.files.powers import total_names
from mindfray.files.shapes import shapes
from mindfray.nodes import Child, Node, h
from mindfray.odds.lab.knobs import owners
from mindfray.referee.encounter import Encounter
from mindfray.referee.notation import quoted
from mindfray.text import in_words
from mindfray.web.pages.markup import editable, entry, segments, setting, spoken, tap


def terms(encounter: Encounter, *, is_between_scenes: bool, has_a_scene: bool) -> Iterator[Child]:
    yield setting("Title", editable("line", "change title", "Title", "Change", encounter.heading))
    if not is_between_scenes:
        yield h("p.hint", "The rest is changed between scenes.")
        yield tap("btn.start", "line", "end", "End the scene")
        return
    if has_a_scene:
        yield _table("The scene", "scene", encounter.scene)
    yield _table("Rulings", "rulings", encounter.rulings)
    yield h("section.stack", h("h3", "House rules and figures"), _numbers(encounter))


def _table(heading: str, table: str, settings: Settings) -> Child:
    rows = list(_rows(table, settings))
    return rows and h("section.stack", h("h3", heading), rows)


def _rows(table: str, settings: Settings) -> Iterator[Node]:
    model = type(settings)
    for key, shape in shapes(model).items():
        if shape.model:
            continue
        label, line, now = spoken(key), f"change {table}.{key}", in_words(getattr(settings, key))
        words = [*shape.words, *(("no", "yes") if shape.flag else ())]
        if words and not (shape.number or shape.items):
            options = {f"{line} {word}": spoken(word) for word in words}
            control = segments(label, "line", options, f"{line} {now}")
        else:
            control = editable("line", line, label, "Change", now)
        yield setting(label, control, h("p.hint", model.model_fields[key].description))


def _numbers(encounter: Encounter) -> Iterator[Child]:
    rules = (
        h(
            "li",
            h(
                "span.what",
                h("strong", rule.name),
                h("small", f"{say_bonuses(tuple(rule.add.items()))} for {rule.who}"),
            ),
            tap(
                "btn.quiet",
                "line",
                f"change house_rule-={quoted(rule.name)}",
                "Remove",
                aria_label=f"Remove {rule.name}",
            ),
        )
        for rule in encounter.house_rules
    )
    yield h("ul.listing", rules)
    whom = owners(encounter) if encounter.system.powers else ["all"]
    totals = {
        quoted(f"house_rule.{who}.{total}"): f"{spoken(who)}: {total.replace('_', ' ')}"
        for who in whom
        for total in total_names(encounter.system)
    }
    yield totals and setting("House rule", _one_of(totals, "Whose total", "Bonus", "Add"))
    figures = {
        f"figures.{key}": f"{spoken(key)}: {in_words(value)[:24]}"
        for key, value in encounter.figures
    }
    yield figures and setting("Figure", _one_of(figures, "Which figure", "New figure", "Change"))


def _one_of(keys: dict[str, str], which: str, label: str, verb: str) -> Node:
    options = (h("option", text, value=key, key=key) for key, text in keys.items())
    return entry("line", "change", label, verb, h("select", options, name="key", aria_label=which))
