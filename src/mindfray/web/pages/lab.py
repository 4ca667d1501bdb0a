"""The lab: odds, balance, sweep, compare and audit for one encounter."""

import asyncio
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray import api
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files import tidy_encounter
from mindfray.nodes import Child, Node, h
from mindfray.web import limits
from mindfray.web.drafts import address, pack, unpack
from mindfray.web.pages import applying, fields, results
from mindfray.web.pages.builder import BuilderForm
from mindfray.web.pages.keeper import Keeper
from mindfray.web.pages.lab_form import Dial, Dials, LabForm, Tool, players_or_first
from mindfray.web.pages.lab_job import Job
from mindfray.web.pages.markup import icon, segments, spoken, tap
from mindfray.web.pages.picking import party_field
from mindfray.web.pages.results import Result
from mindfray.web.pages.sheets import problem
from mindfray.web.pages.visit import Tap, Visit, bar, file_name

_TOOLS: dict[Tool, str] = {
    "odds": "Who wins, what it costs them and how long it takes.",
    "balance": "Find the value of a number that brings a side closest to the chance you want.",
    "sweep": "See the odds at every value of one or two traits, rulings, figures or house rules.",
    "compare": "Change a trait, a tactic or a rule, and see whether it matters.",
    "audit": "Find which traits, powers, moves and rulings matter, and whether the fight drags.",
}
_METHODS = {"auto": "Exact if small, or else simulated", "exact": "Exact", "simulate": "Simulated"}
_PLAYS = {
    "usual": "As usually played",
    "moves": "The same, always with good play's moves",
    "expert": "Everyone as an expert (slow)",
}
_EFFORTS = {"1": "Up to a minute", "4": "Four minutes, for half the margins"}
_NOT_RUN = "Press Run to work this out."
_AS_IT_STOOD = "These are from where the fight stood when you ran them. Run again to catch up."
_RESULTS_KEPT = 20

Question = tuple[object, ...]
"""All that a result depends on."""
Answers = dict[Question, Result]
"""The latest results, oldest first. They outlast the page, so a reload need not wait for one."""


class Lab:
    """It shows the answer to the question that its form asks now, or none."""

    def __init__(self, visit: Visit, answers: Answers, fight: str, draft: str, form: str) -> None:
        if not (fight or draft):
            raise BadInput(
                "Open the lab from a fight, an example or an encounter that you are building."
            )
        self._visit = visit
        self._answers = answers
        self._source = {"fight": fight} if fight else {"draft": draft}
        self._room = visit.hub.room(fight) if fight else None
        self._form = LabForm.unpack(form)
        builder = BuilderForm.unpack(self._form.builder)
        builder.campaign = self._form.campaign
        self._builder = builder.pack()
        self._campaign = (
            api.Campaign(visit.hub.store, builder.campaign) if builder.campaign else None
        )
        self._party = self._campaign and (self._campaign.id, self._campaign.log.revision)
        if self._room:
            self._written = api.load(self._room.fight)
        else:
            self._written = tidy_encounter(unpack(draft), opposed=self._campaign is None)
        self._encounter = api.load(self._written, campaign=self._campaign)
        self._title = self._encounter.heading
        applying.Applying(visit, self._written, self._encounter, builder)
        if self._form.side not in self._encounter.sides:
            self._form.side = players_or_first(self._encounter)
        if self._room and self._form.now is None:
            self._form.now = not self._room.fight.view_as(visit.holder.viewer, 1).over
        self._revision: int | None = None
        """The fight's, when Run was last pressed."""
        self._job: asyncio.Task[None] | None = None
        self._running: Question | None = None
        self._status: dict[Question, Child] = {}
        """For the last question: the progress of its answer, or why there is no more of it."""
        self._result: Result | None = None
        visit.actions |= {
            "tool": self._pick,
            "cancel": lambda _: self._cancel(),
            "resume": lambda _: self._run(),
            "report": self._download,
        }
        visit.lasting.callback(self._stop)
        ui.page_title(f"{self._title} · Lab · Mindfray")
        self._keeper = Keeper(lambda: address("lab", form=self._form.pack(), **self._source))
        visit.region(self._bar()).classes("top")
        with ui.element().classes("split lab"):
            with html.aside().classes("panel stack"):
                self._tabs = visit.region().classes("stack")
                self._fields = ui.element().classes("stack")
                visit.button("Run", self._run, "primary")
            self._shown = visit.region().classes("stack results")
        was_asked = self._form.asked
        self._draw()
        if self._form.stopped:
            self._revision = self._room.fight.revision if self._room else None
            self._changed()
            self._cancel()
        elif was_asked:
            self._run()

    def _bar(self) -> Node:
        builder = address("build", form=self._builder, draft=pack(self._written.to_data()))
        return bar(
            "The lab",
            self._title,
            h("a.btn.quiet", icon("edit"), h("span", "Edit"), href=builder, aria_label="Edit"),
            self._campaign and h("a.btn", "The campaign", href=f"/campaign/{self._campaign.id}"),
            self._room and h("a.btn", "Back to the fight", href=f"/fight/{self._room.fight.id}"),
        )

    @property
    def _dials(self) -> Dials:
        return Dials(self._encounter, self._form)

    @property
    def _from_now(self) -> bool:
        return self._room is not None and self._form.tool == "odds" and bool(self._form.now)

    def _pick(self, tap: Tap) -> None:
        self._form.tool = next((tool for tool in _TOOLS if tool == tap.value), "odds")
        self._draw()

    def _draw(self) -> None:
        form = self._form
        self._tabs.show(
            segments("Tool", "tool", {each: spoken(each) for each in _TOOLS}, form.tool),
            h("p.muted", _TOOLS[form.tool]),
        )
        with self._fields.clear():
            if not self._room:
                party_field(self._visit, self._encounter.system, form.campaign, self._set_party)
            self._draw_dials()
            with ui.element().classes("fields"):
                if form.tool in ("balance", "sweep"):
                    sides = {side: side for side in self._encounter.sides}
                    fields.select("For the side", sides, form.side, self._setter(form, "side"))
                if form.tool == "balance":
                    self._draw_number("Chance to win, %", "target", 0, 100, whole=False)
            if self._room and form.tool == "odds":
                label = "From where the fight stands now"
                fields.flag(label, self._from_now, self._setter(form, "now"))
            elif self._room:
                html.p("This works on the encounter as it began.").classes("hint")
            self._draw_method()
        self._changed()

    def _draw_method(self) -> None:
        form = self._form
        if form.tool == "audit":
            fields.select("Play", _PLAYS, form.play, self._setter(form, "play"))
            fields.select("Effort", _EFFORTS, form.effort, self._setter(form, "effort"))
            return
        fields.select("Method", _METHODS, form.method, self._set_method)
        if form.method == "simulate":
            with ui.element().classes("fields"):
                self._draw_number("Fights", "fights", 1, limits.SIMULATED_FIGHTS)
                self._draw_number("Seed", "seed", 0, None)

    def _draw_number(
        self, label: str, key: str, least: int, most: int | None, whole: bool = True
    ) -> None:
        put = self._setter(self._form, key)
        fields.number(label, getattr(self._form, key), put, least, most, whole=whole, refused=put)

    def _setter(self, part: LabForm | Dial, key: str) -> fields.Put:
        def put(value: Any) -> None:
            setattr(part, key, value)
            self._changed()

        return put

    def _set_party(self, campaign: str) -> None:
        """What can be varied depends on who is there, so the page begins again."""
        party = api.Campaign(self._visit.hub.store, campaign) if campaign else None
        try:
            api.load(self._written, campaign=party).check_opposed()
        except MindfrayError as error:
            self._visit.say(str(error), refusal=True)
            self._draw()
            return
        form = LabForm(tool=self._form.tool, builder=self._form.builder, campaign=campaign)
        ui.navigate.to(address("lab", form=form.pack(), **self._source))

    def _set_method(self, method: Any) -> None:
        self._form.method = method
        self._draw()

    def _draw_dials(self) -> None:
        dials = self._dials
        for dial in dials.chosen:
            self._draw_dial(dials, dial)
        if not dials.has_room:
            return
        self._visit.button("Vary something else too", self._add_dial, "quiet start")
        if removed := self._form.removed.get(self._form.tool):
            self._visit.button(f"Bring back {removed.key}", self._bring_back, "quiet start")

    def _draw_dial(self, dials: Dials, dial: Dial) -> None:
        def turn(owner: str, trait: str) -> None:
            dials.turn(dial, owner, trait)
            self._draw()

        def remove() -> None:
            dials.chosen[:] = [each for each in dials.chosen if each is not dial]
            self._form.removed[self._form.tool] = dial
            self._draw()

        traits = {trait: dials.label(trait) for trait in dials.traits(dial.owner)}
        if dial.trait not in traits:
            raise BadInput(f"This address varies {dial.key[:80]}, which the encounter lacks.")
        with ui.element().classes("clause fields"):
            fields.select("Whose", dials.owners(), dial.owner, partial(turn, trait=dial.trait))
            fields.select("What", traits, dial.trait, partial(turn, dial.owner))
            self._draw_values(dials, dial)
            if len(dials.chosen) > 1:
                self._visit.button("Remove", remove, "quiet")

    def _draw_values(self, dials: Dials, dial: Dial) -> None:
        put = self._setter(dial, "text")
        choices = dials.choices(dial)
        if self._form.tool == "sweep":
            hint = ", ".join(choices) if dials.is_pick(dial) else "1..5, or 2,4,8"
            fields.text("Values", dial.text, put, hint + ". Blank tries them all" * bool(choices))
        elif self._form.tool == "compare" and dials.is_pick(dial):
            fields.select("New value", {each: spoken(each) for each in choices}, dial.text, put)
        elif self._form.tool == "compare":
            fields.text("New value", dial.text, put, ", ".join(choices))

    def _add_dial(self) -> None:
        self._dials.add()
        self._draw()

    def _bring_back(self) -> None:
        self._dials.chosen.append(self._form.removed.pop(self._form.tool))
        self._draw()

    def _question(self) -> Question:
        form = self._form
        if form.tool == "audit":
            return (*self._source.items(), self._party, form.tool, form.play, form.effort)
        return (
            *self._source.items(),
            self._party,
            (self._revision,) if self._from_now else None,
            form.tool,
            *((dial.key, dial.text) for dial in self._dials.chosen),
            (form.side, form.target) if form.tool == "balance" else None,
            (form.fights, form.seed) if form.method == "simulate" else form.method,
        )

    def _changed(self) -> None:
        question = self._question()
        self._result = self._answers.get(question)
        self._form.asked = self._result is not None or question == self._running
        if self._result:
            when = self._from_now and h("p.hint", _AS_IT_STOOD)
            drawn = results.draw(self._result, self._form.side, self._status.get(question))
            is_a_pair = self._form.tool == "compare"
            changed = is_a_pair and applying.buttons(self._dials.changes())
            self._shown.show(when, drawn, changed, results.download_button())
        else:
            self._shown.show(h(".panel", self._status.get(question) or results.status(_NOT_RUN)))
        self._keeper.save()

    def _run(self) -> None:
        self._form.stopped = False
        self._revision = self._room.fight.revision if self._room else None
        question = self._question()
        if question == self._running:
            self._changed()
            return
        now = api.Snapshot.of(self._room.fight) if self._room and self._from_now else None
        try:
            fields.check(self._fields)
            job = Job.of(self._form, self._encounter, now)
        except MindfrayError as error:
            self._tell(question, problem(error))
            return
        step = job.next_step(self._answers.get(question))
        if step is None:
            self._changed()
            return
        self._stop()
        self._running = question
        self._job = asyncio.create_task(self._analyse(question, job))
        self._tell(question, results.meter(step.label, 0, 0))

    async def _analyse(self, question: Question, job: Job) -> None:
        task = asyncio.current_task()

        def progressed(label: str, done: int, total: int) -> None:
            if task is self._job:
                self._tell(question, results.meter(label, done, total))

        status, answer = None, self._answers.get(question)
        try:
            while step := job.next_step(answer):
                report = partial(progressed, step.label)
                report(0, 0)
                answer = step.answer(await self._visit.hub.lab.run(step.task, report=report))
                self._keep(question, answer)
        except MindfrayError as error:
            status = problem(error)
        self._running = None
        self._tell(question, status)

    def _keep(self, question: Question, answer: Result) -> None:
        self._answers[question] = answer
        for oldest in list(self._answers)[:-_RESULTS_KEPT]:
            del self._answers[oldest]

    def _tell(self, question: Question, status: Child) -> None:
        self._status = {question: status}
        self._changed()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._running = None

    def _cancel(self) -> None:
        self._stop()
        self._form.stopped = True
        self._tell(self._question(), _stopped() if self._result else results.status("Cancelled."))

    def _download(self, _: Tap) -> None:
        if self._result:
            title = f"An audit of {self._title}" if self._form.tool == "audit" else self._title
            page = api.report(self._result, title, side=self._form.side)
            ui.download.content(page, file_name(title, "html"))


def _stopped() -> Node:
    return h(".working", results.status("Stopped."), tap("btn", "resume", "", "Go on"))
