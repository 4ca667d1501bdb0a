"""The builder's page for an encounter's house rules and figures."""

from collections.abc import Iterator
from functools import partial

from nicegui import html, ui

from mindfray.core import HouseRule, System, limits
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.core.power_data import say_bonuses
from mindfray.fight.rulebook import rulebook
from mindfray.files.respell import respell_table
from mindfray.files.spelling import name_key
from mindfray.nodes import Child, h
from mindfray.referee.validation import validated
from mindfray.text import in_words
from mindfray.web.bearers import EVERYBODY, who_of
from mindfray.web.drafts import Draft
from mindfray.web.pages import fields
from mindfray.web.pages.markup import Region, icon, spoken, tap
from mindfray.web.pages.power_form import bonuses
from mindfray.web.pages.sheets import problem, settings_in
from mindfray.web.pages.shelf import Changed, Kind, Shelf, ShelfForm, Table, name_of
from mindfray.web.pages.visit import Tap, Visit
from mindfray.web.players_side import PlayersSide


def changed_figures(system: System, draft: Draft) -> list[str]:
    """The names of those that the draft replaces, whether or not its values will do."""
    given = draft.get("figures", {})
    return [
        name
        for name, declared in system.figures.model_fields.items()
        if name in given and given[name] != fields.default_of(declared)
    ]


class HouseRules:
    def __init__(
        self, visit: Visit, system: System, draft: Draft, form: ShelfForm, changed: Changed
    ) -> None:
        self._system = system
        self._draft = draft
        blank = {"name": "House rule", "add": {}}
        kind = Kind(
            "house rule", "house_rule", limits.HOUSE_RULES, blank, self._describe, self._draw
        )
        Region(h("h2", "House rules"), h("p.muted", "A bonus or a penalty that is always on."))
        Shelf(visit, kind, draft, form, changed)

    def _whom(self) -> dict[str, str]:
        whom = {EVERYBODY: "Everybody"}
        if self._system.powers:
            whom |= {name_of(each): name_of(each) for each in self._draft["fighter"]}
            whom |= {side: f"All of {side}" for side in PlayersSide(self._draft).sides}
        return whom

    def _bearer(self, table: Table) -> str | None:
        who = name_key(who_of(table))
        return next((each for each in self._whom() if name_key(each) == who), None)

    def _describe(self) -> list[Child | MindfrayError]:
        return list(map(self._about, self._draft.get("house_rule", ())))

    def _about(self, table: Table) -> Child | MindfrayError:
        try:
            where = f"house rule {name_of(table)}"
            rule = validated(HouseRule, respell_table(HouseRule, table), where)
        except MindfrayError as error:
            return error
        if (bearer := self._bearer(table)) is None:
            return BadInput(f"It is for {rule.who}, who is not in the cast.")
        adds = say_bonuses(tuple(rule.add.items())) or "adds nothing"
        return h("small", h("span.pill", self._whom()[bearer]), " ", adds)

    def _draw(self, table: Table, changed: Changed) -> None:
        def put(key: str, value: object) -> None:
            table[key] = value
            changed()

        with ui.element().classes("fields"):
            fields.text("Rule's name", table.get("name"), partial(put, "name"))
            fields.select("For", self._whom(), self._bearer(table), partial(put, "who"))
        bonuses(self._system, table.get("add"), partial(put, "add"))


class Figures:
    """They are folded by whose they are. A group that has a change is open to begin with."""

    def __init__(self, visit: Visit, system: System, draft: Draft, changed: Changed) -> None:
        self._system = system
        self._draft = draft
        self._tell = changed
        self._boxes: dict[str, ui.element] = {}
        self._marks: dict[str, Region] = {}
        actions = {"reset": self._reset}
        Region(h("h2", "Figures"), h("p.muted", "The numbers of the rules. Replace any of them."))
        self._summary = visit.region(actions=actions).classes("stack")
        replaced = changed_figures(system, draft)
        for source, names in self._groups().items():
            is_open = any(name in replaced for name in names)
            with html.details().classes("group").props("open" if is_open else ""):
                html.summary(f"{source} ({len(names)})")
                with ui.element().classes("fields"):
                    for name in names:
                        with ui.element().classes("figure"):
                            self._boxes[name] = ui.element()
                            self._marks[name] = visit.region(actions=actions)
                        self._draw_field(name)
        self._mark()

    def _groups(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for figure in rulebook(self._system).figures:
            source = f"From {figure.source()}" if figure.source() else "Others"
            groups.setdefault(source, []).append(figure.name)
        return groups

    def _draw_field(self, name: str) -> None:
        given = self._draft.setdefault("figures", {})
        with self._boxes[name].clear():
            fields.key_field(self._system.figures, name, given, self._changed)

    def _changed(self) -> None:
        self._mark()
        self._tell()

    def _mark(self) -> None:
        replaced = changed_figures(self._system, self._draft)
        self._summary.show(self._sum_up(replaced))
        for name, mark in self._marks.items():
            usual = in_words(fields.default_of(self._system.figures.model_fields[name]))
            text = f"Reset to {usual}"
            label = f"{text}: {spoken(name)}"
            reset = tap("btn.quiet", "reset", name, icon("undo"), text, aria_label=label)
            mark.show(name in replaced and reset)

    def _sum_up(self, replaced: list[str]) -> Iterator[Child]:
        given = self._draft["figures"]
        chips = [h("li.badge", f"{spoken(name)}: {in_words(given[name])}") for name in replaced]
        yield h(
            ".buttons.replaced",
            h("ul.chips.grow", chips or h("li", "None is changed"), aria_label="Changed figures"),
            chips and tap("btn.quiet", "reset", "", icon("undo"), "Reset all"),
        )
        try:
            settings_in(self._draft, "figures", self._system.figures)
        except MindfrayError as error:
            yield problem(error)

    def _reset(self, tap: Tap) -> None:
        given = self._draft["figures"]
        for name in [name for name in given if tap.value in ("", name)]:
            del given[name]
            if name in self._boxes:
                self._draw_field(name)
        self._changed()
