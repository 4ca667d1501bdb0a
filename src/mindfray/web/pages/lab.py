"""The lab: odds, balance, sweep and compare for one encounter."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray import api
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files import tidy_encounter
from mindfray.files.shapes import shapes
from mindfray.odds.lab.vary import knob, read_axis, read_changes
from mindfray.referee.encounter import Encounter
from mindfray.web import limits
from mindfray.web.drafts import pack, unpack
from mindfray.web.pages import fields, results
from mindfray.web.pages.markup import Node, h, icon, segments, spoken, tap
from mindfray.web.pages.results import Result
from mindfray.web.pages.sheets import problem
from mindfray.web.pages.visit import Tap, Visit, bar, file_name

_TOOLS = {
    "odds": "Who wins, what it costs them and how long it takes.",
    "balance": "Find the value of a trait that brings a side closest to the chance you want.",
    "sweep": "See the odds at every value of one or two traits or rulings.",
    "compare": "Change a trait, a tactic or a ruling, and see whether it matters.",
}
_METHODS = {"auto": "Exact if small, or else simulated", "exact": "Exact", "simulate": "Simulated"}
_TABLES = {"rulings": "Rulings", "scene": "The scene"}


@dataclass
class _Dial:
    """One thing to vary, and the text that says how."""

    owner: str
    trait: str
    text: str = ""

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.trait}"


class Lab:
    def __init__(self, visit: Visit, fight: str, packed: str) -> None:
        if not (fight or packed):
            raise BadInput(
                "Open the lab from a fight, an example or an encounter that you are building."
            )
        self._visit = visit
        self._fight = visit.hub.room(fight).fight if fight else None
        encounter = self._fight.encounter if self._fight else tidy_encounter(unpack(packed))
        self._encounter = encounter
        self._title = encounter.heading
        self._tool = "odds"
        self._dials: list[_Dial] = []
        self._settings: dict[str, Any] = {
            "method": "auto",
            "fights": 20_000,
            "seed": 0,
            "target": 50,
            "now": self._fight is not None and not self._fight.view_as(visit.holder.viewer, 1).over,
            "side": encounter.players_side() or encounter.sides[0],
        }
        self._job: asyncio.Task[None] | None = None
        self._result: Result | None = None
        visit.actions |= {"tool": self._pick, "cancel": self._cancel, "report": self._download}
        visit.lasting.callback(self._stop)
        ui.page_title(f"{self._title} · Lab · Mindfray")
        visit.region(self._bar()).classes("top")
        with ui.element().classes("split lab"):
            with html.aside().classes("panel stack"):
                self._tabs = visit.region().classes("stack")
                self._form = ui.element().classes("stack")
                visit.button("Run", self._run, "primary")
            self._shown = visit.region().classes("stack results")
        self._draw()
        self._run()

    def _bar(self) -> Node:
        builder = f"/build?draft={pack(self._encounter.to_data())}"
        return bar(
            "The lab",
            self._title,
            h("a.btn.quiet", icon("edit"), h("span", "Edit"), href=builder, aria_label="Edit"),
            self._fight and h("a.btn", "Back to the fight", href=f"/fight/{self._fight.id}"),
        )

    def _pick(self, tap: Tap) -> None:
        self._tool = tap.value if tap.value in _TOOLS else "odds"
        self._dials = [] if self._tool == "odds" else [self._new_dial()]
        self._draw()

    def _new_dial(self) -> _Dial:
        """Something worth varying: the last fighter's first required trait, or else any number."""
        sheet = self._encounter.sheets[-1 if not self._dials or self._tool != "sweep" else 0]
        numbers = [key for key in sheet.traits() if type(getattr(sheet, key)) is int]
        declared = type(sheet).model_fields
        numbers.sort(
            key=lambda key: (not declared[key].is_required(), key not in sheet.model_fields_set)
        )
        return self._suggested(_Dial(sheet.name, next(iter(numbers), "tactic")))

    def _suggested(self, dial: _Dial) -> _Dial:
        """A sweep takes a number's neighbours, or every value. Other tools start from its value."""
        found = knob(self._encounter, dial.key)
        value = found.value(self._encounter)
        least, most = found.bounds()
        dial.text = "" if value is None or self._tool == "sweep" else str(value).lower()
        if self._tool == "sweep" and type(value) is int and least is not None:
            highest = value + 2 if most is None else min(value + 2, most)
            dial.text = f"{max(value - 2, least)}..{highest}"
        return dial

    def _draw(self) -> None:
        tool = self._tool
        settings = self._settings
        self._tabs.show(
            segments("Tool", "tool", {each: spoken(each) for each in _TOOLS}, tool),
            h("p.muted", _TOOLS[tool]),
        )

        def put(key: str) -> Callable[[Any], None]:
            return partial(settings.__setitem__, key)

        with self._form.clear():
            for dial in self._dials:
                self._draw_dial(dial)
            if tool == "compare" or (tool == "sweep" and len(self._dials) < 2):
                self._visit.button("Vary something else too", self._add_dial, "quiet start")
            with ui.element().classes("fields"):
                if tool in ("balance", "sweep"):
                    sides = {side: side for side in self._encounter.sides}
                    fields.select("For the side", sides, settings["side"], put("side"))
                if tool == "balance":
                    fields.number(
                        "Chance to win, %", settings["target"], put("target"), 0, 100, whole=False
                    )
            if tool == "odds" and self._fight:
                fields.flag("From where the fight stands now", settings["now"], put("now"))
            elif self._fight:
                html.p("This works on the encounter as it began.").classes("hint")
            fields.select("Method", _METHODS, settings["method"], self._set_method)
            if settings["method"] == "simulate":
                with ui.element().classes("fields"):
                    fields.number(
                        "Fights", settings["fights"], put("fights"), 1, limits.SIMULATED_FIGHTS
                    )
                    fields.number("Seed", settings["seed"], put("seed"), 0)

    def _set_method(self, method: str) -> None:
        self._settings["method"] = method
        self._draw()

    def _draw_dial(self, dial: _Dial) -> None:
        def change(owner: str, trait: str) -> None:
            traits = self._traits(owner)
            dial.owner = owner
            dial.trait = trait if trait in traits else next(iter(traits))
            self._suggested(dial)
            self._draw()

        def remove() -> None:
            self._dials.remove(dial)
            self._draw()

        owners = {
            name: label for name, label in _owners(self._encounter).items() if self._traits(name)
        }
        with ui.element().classes("clause fields"):
            fields.select("Whose", owners, dial.owner, lambda owner: change(owner, dial.trait))
            fields.select("What", self._traits(dial.owner), dial.trait, partial(change, dial.owner))
            if self._tool != "balance":
                label, hint = ("New value", self._values(dial))
                if self._tool == "sweep":
                    label, hint = "Values", "1..5, or 2,4,8. Blank tries them all"
                fields.text(label, dial.text, partial(setattr, dial, "text"), hint)
            if len(self._dials) > 1:
                self._visit.button("Remove", remove, "quiet")

    def _values(self, dial: _Dial) -> str:
        try:
            values = knob(self._encounter, dial.key).every_value(self._encounter)
        except BadInput:
            return ""
        return ", ".join(str(each).lower() for each in values)

    def _traits(self, owner: str) -> dict[str, str]:
        system = self._encounter.system
        tables = {"rulings": system.rulings, "scene": system.scene}
        model: Any = tables.get(owner, system.sheet)
        words = self._tool != "balance"
        return {
            key: spoken(key)
            for key, shape in sorted(shapes(model).items())
            if shape.number
            or (words and (shape.flag or shape.words or key in ("tactic", "targeting")))
        }

    def _add_dial(self) -> None:
        self._dials.append(self._new_dial())
        self._draw()

    def _work(self) -> Callable[..., Awaitable[Result]]:
        """The job that the form describes."""
        fields.check(self._form)
        settings = self._settings
        encounter = self._encounter
        dials = self._dials
        fights = None
        if settings["method"] == "simulate":
            fights = min(int(settings["fights"] or 0), limits.SIMULATED_FIGHTS)
        method = {
            "exact": settings["method"] == "exact",
            "simulate": fights,
            "seed": int(settings["seed"] or 0),
        }
        run: Callable[..., Awaitable[Result]] = partial(self._visit.hub.lab.run, **method)
        if len({dial.key for dial in dials}) < len(dials):
            raise BadInput("The same thing is varied twice. Pick another, or remove one.")
        match self._tool:
            case "balance":
                target = (settings["target"] or 0) / 100
                return partial(
                    run, api.balance, encounter, dials[0].key, side=settings["side"], target=target
                )
            case "sweep":
                axes = {dial.key: read_axis(f"={dial.text}")[1] for dial in dials}
                return partial(run, api.sweep, encounter, axes)
            case "compare":
                changes = {
                    dial.key: read_changes([f"value={dial.text}"])["value"] for dial in dials
                }
                told = ", ".join(f"{dial.key} = {dial.text}" for dial in dials)
                labels = ("As it is", f"With {told}")
                changed = api.load(encounter, changes)
                return partial(run, api.compare, encounter, changed, labels=labels)
        subject = api.Snapshot.of(self._fight) if self._fight and settings["now"] else encounter
        return partial(run, api.odds, subject, spread=True)

    def _run(self) -> None:
        self._stop()
        self._show_progress(0, 0)
        self._job = asyncio.create_task(self._analyse())

    async def _analyse(self) -> None:
        job = asyncio.current_task()
        side = self._settings["side"]

        def report(done: int, total: int) -> None:
            if job is self._job:
                self._show_progress(done, total)

        try:
            self._result = await self._work()(report=report)
        except MindfrayError as error:
            self._shown.show(h(".panel", problem(error)))
        else:
            download = tap("btn.start", "report", "", icon("download"), "Download as a web page")
            self._shown.show(results.draw(self._result, side), download)

    def _show_progress(self, done: int, total: int) -> None:
        progress = h(
            "progress",
            value=done if total else None,
            max=total or 1,
            key=bool(total),
            aria_label="Progress",
        )
        self._shown.show(
            h(".panel.working", h("p", "Working…"), progress, tap("btn", "cancel", "", "Cancel"))
        )

    def _stop(self) -> None:
        job, self._job = self._job, None
        if job:
            job.cancel()

    def _cancel(self, _: Tap) -> None:
        self._stop()
        self._shown.show(h(".panel", h("p", "Cancelled.", role="status")))

    def _download(self, _: Tap) -> None:
        if self._result:
            ui.download.content(
                api.report(self._result, self._title), file_name(self._title, "html")
            )


def _owners(encounter: Encounter) -> dict[str, str]:
    sides = {side: f"All of {side}" for side in encounter.sides}
    names = {sheet.name: sheet.name for sheet in encounter.sheets}
    return names | sides | {"all": "Everybody"} | _TABLES
