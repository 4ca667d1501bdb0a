"""Forms for any move and any answer, built from what the system declares. They end as a line of play."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nicegui import html, ui

from mindfray.api import Snapshot
from mindfray.core import Aim, Verb, When, limits
from mindfray.core.errors import CommandError, IllegalMove, MindfrayError
from mindfray.core.moves import Move, Slot, slots
from mindfray.fight.language.sentence import Clause, Sentence, to_action
from mindfray.fight.views.screen import View
from mindfray.referee.notation import spell_answer
from mindfray.web.hub import Room
from mindfray.web.live_odds import weigh
from mindfray.web.pages import fields
from mindfray.web.pages.charts import average, rounded
from mindfray.web.pages.markup import Region, h, icon, spoken
from mindfray.web.pages.panels import brief
from mindfray.web.pages.turn import Menu
from mindfray.web.pages.visit import Visit

_EVERYBODY = ""
_OPTIONS_IN_SIGHT = 6
_TYPING = 0.2
_ANSWERED = "That question has been answered."


class LineForm:
    """The foot of a dialog that gives one command. A refusal is shown there, and what was typed is kept."""

    def __init__(
        self, visit: Visit, room: Room, dialog: ui.dialog, verb: str, line: Callable[[], str]
    ) -> None:
        self._visit, self._room, self._dialog, self._line = visit, room, dialog, line
        self._revision, self._sending = room.fight.revision, False
        self._remark: asyncio.Task[None] | None = None
        dialog.on_value_change(self.stop_waiting)
        with html.footer():
            self._said = Region().classes("grow")
            visit.button(verb, self._send, "primary")

    def show(self, text: str, remark: str = "") -> None:
        self._said.show(h("code", text), remark and h("p.hint", remark))

    def remark_on(self, text: str, work: Callable[[], Awaitable[str]]) -> None:
        """Add a remark once it is worked out, if the line still stands."""

        async def wait() -> None:
            await asyncio.sleep(_TYPING)
            with suppress(MindfrayError):
                self.show(text, await work())

        self._remark = asyncio.create_task(wait())

    def stop_waiting(self) -> None:
        if self._remark:
            self._remark.cancel()

    async def _send(self) -> None:
        if self._sending:
            return
        self.stop_waiting()
        line, self._sending = self._line(), True
        try:
            reply = await self._room.do(self._visit.holder, line, self._revision)
        except CommandError as error:
            self._said.show(h("p.problem", icon("block"), str(error), role="alert"))
            self._revision = self._room.fight.revision
        else:
            self._visit.say(reply.notice)
            self._dialog.close()
        finally:
            self._sending = self._dialog.value is False


class MoveForm:
    """Starts from a move on the menu if `line` is one, and otherwise from the likeliest verb."""

    def __init__(self, visit: Visit, room: Room, view: View, menu: Menu | None, line: str) -> None:
        self._visit, self._view, self._system = visit, view, room.fight.encounter.system
        self._fight, self._gm, self._menu, self._ahead = room.fight, visit.holder.gm, menu, ""
        self._verbs = {verb.word: verb for verb in self._system.verbs if self._is_open(verb)}
        if not self._verbs:
            raise IllegalMove("There is no move to make now.")
        everybody = _EVERYBODY if view.over else view.fighters[0].name
        self._order = Sentence(
            visit.holder.viewer.fighter or (menu.actor if menu else everybody), []
        )
        offered = next(
            (offer.order for offer in (menu.offers if menu else ()) if offer.line == line), None
        )
        likeliest = min(
            self._verbs.values(), key=lambda verb: view.over and verb.when is not When.AFTER
        )
        self._order.clauses = (
            [replace(each) for each in offered.clauses] if offered else [self._clause(likeliest)]
        )
        with visit.dialog("Between scenes" if view.over else "Make a move", "broad") as dialog:
            self._body = ui.element().classes("stack")
            self._form = LineForm(visit, room, dialog, "Do it", self._line)
        self._draw()

    def _is_open(self, verb: Verb) -> bool:
        if self._view.over:
            return self._gm and verb.when in (When.AFTER, When.ANY_TIME)
        return verb.when is not When.AFTER and (
            self._gm or (not verb.gm and (verb.when is not When.TURN or bool(self._menu)))
        )

    def _foes(self) -> list[str]:
        cards = self._view.fighters
        side = next((card.side for card in cards if card.name == self._order.actor), None)
        return [card.name for card in cards if card.side != side and not card.out]

    def _clause(self, verb: Verb, like: Clause | None = None) -> Clause:
        """A clause of this verb that keeps what it can of another."""
        foes = self._foes()
        picked = like.targets[0] if like and like.targets else self._menu and self._menu.target
        likely = [name for name in foes if name == picked] or foes[:1]
        targets = {Aim.SELF: [], Aim.FOE: likely, Aim.FOES: foes}[verb.aim]
        kept = (
            _changes(like.move, like.verb.move)
            if like and type(like.move) is type(verb.move)
            else {}
        )
        return Clause(verb, verb.move._replace(**kept), targets)

    def _line(self) -> str:
        line = replace(self._order, force=False).spell(self._system)
        return f"{line} {self._ahead}".strip() + " !" * self._order.force

    def _set(self, holder: object, name: str, value: Any) -> None:
        setattr(holder, name, value)
        self._spell()

    def _spell(self) -> None:
        self._form.stop_waiting()
        self._form.show(line := self._line())
        if (
            self._gm
            and self._menu
            and not self._ahead
            and any(clause.targets for clause in self._order.clauses)
        ):
            self._form.remark_on(line, self._chances)

    async def _chances(self) -> str:
        now, clauses = Snapshot.of(self._fight), self._order.clauses
        if self._fight.revision != self._view.revision:
            return ""
        action = to_action(
            now.position, self._order, self._order.actor or "", [each.move for each in clauses]
        )
        found = await self._visit.hub.quick.run(weigh, now, action)
        return (
            f"{rounded(found.hit)} to hit, {average(found.mean)} damage on average"
            if found and found.hit
            else ""
        )

    def _draw(self) -> None:
        order = self._order
        with self._body.clear():
            if self._gm:
                names = {card.name: card.name for card in self._view.fighters}
                names |= {_EVERYBODY: "Everybody who can"} if self._view.over else {}
                fields.select("Who", names, order.actor, self._set_actor)
            Region(brief(self._view, order.actor))
            for place, clause in enumerate(order.clauses):
                with ui.element().classes("clause stack"):
                    self._draw_clause(place, clause)
            self._visit.button("Add a move to this action", self._add, "start")
            with html.details():
                html.summary("Real dice and overrides" if self._gm else "Real dice")
                self._draw_extras()
        self._spell()

    def _draw_clause(self, place: int, clause: Clause) -> None:
        def set_verb(word: str) -> None:
            self._order.clauses[place] = self._clause(self._verbs[word], clause)
            self._draw()

        def remove() -> None:
            del self._order.clauses[place]
            self._draw()

        foes = {name: name for name in self._foes()}
        with ui.element().classes("fields"):
            fields.select(
                "Move", {word: spoken(word) for word in self._verbs}, clause.verb.word, set_verb
            )
            if clause.verb.aim is Aim.FOE and clause.targets:
                fields.select(
                    "Target",
                    foes,
                    clause.targets[0],
                    lambda name: self._set(clause, "targets", [name]),
                )
            elif clause.verb.aim is Aim.FOES:
                fields.select(
                    "Targets",
                    foes,
                    clause.targets,
                    lambda names: self._set(clause, "targets", names),
                )
            fields.number(
                "Times",
                clause.times,
                lambda n: self._set(
                    clause, "times", min(max(1, int(n or 1)), limits.MOVES_IN_AN_ACTION)
                ),
                1,
                limits.MOVES_IN_AN_ACTION,
            )
            if len(self._order.clauses) > 1:
                self._visit.button("Remove", remove, "quiet")
        html.p(clause.verb.help).classes("hint")
        _draw_options(
            clause.move, clause.verb.move, lambda move: self._set(clause, "move", move), self._gm
        )

    def _draw_extras(self) -> None:
        hint = (
            f"Such as {self._system.rolls[0]}=4 for a total, or =7,3,10 for faces. "
            if self._system.rolls
            else ""
        )
        hint += f"The rolls are {', '.join(self._system.rolls)}."
        hint += " Override any total in the log by its name: pool=9." * self._gm
        fields.text("Typed ahead", self._ahead, lambda text: self._set(self, "_ahead", text), hint)
        if self._gm:
            force = "Force it, even if it is illegal or out of turn"
            fields.flag(force, self._order.force, lambda on: self._set(self._order, "force", on))

    def _set_actor(self, name: str) -> None:
        self._order.actor = name
        self._order.clauses = [self._clause(clause.verb, clause) for clause in self._order.clauses]
        self._draw()

    def _add(self) -> None:
        if len(self._order.clauses) < limits.MOVES_IN_AN_ACTION:
            last = self._order.clauses[-1]
            self._order.clauses.append(self._clause(last.verb, replace(last, move=last.verb.move)))
            self._draw()


class AnswerForm:
    """For a choice that its ready answers don't cover, such as a defence with a stunt."""

    def __init__(self, visit: Visit, room: Room, view: View) -> None:
        question, choices = view.question, room.fight.encounter.system.choices
        choice = next(
            (each for each in choices if question and each.word == question.purpose), None
        )
        if not (question and choice):
            raise IllegalMove(_ANSWERED)
        self._blank = self._answer = choice.blank
        self._fight, self._question = room.fight, room.fight.question
        with visit.dialog(question.prompt, "broad") as dialog:
            _draw_options(choice.blank, choice.blank, self._set, gm=True)
            self._form = LineForm(visit, room, dialog, "Answer", self._line)
        self._set(choice.blank)

    def _line(self) -> str:
        if (
            self._fight.question != self._question
        ):  # The same words could be a move, or answer another.
            raise IllegalMove(_ANSWERED)
        return spell_answer(self._answer, self._blank)

    def _set(self, answer: Move) -> None:
        self._answer = answer
        self._form.show(spell_answer(answer, self._blank))


def _changes(move: Move, blank: Move) -> dict[str, Any]:
    return {
        name: getattr(move, name)
        for name in slots(move)
        if getattr(move, name) != getattr(blank, name)
    }


def _draw_options(move: Move, blank: Move, changed: Callable[[Move], None], gm: bool) -> None:
    """The first few, and any that are set, are in sight. The rest fold away."""
    values, every = _changes(move, blank), list(slots(move).values())

    def draw(some: list[Slot]) -> None:
        with ui.element().classes("fields"):
            for slot in some:
                _draw_slot(
                    slot,
                    getattr(move, slot.name),
                    gm,
                    lambda value, name=slot.name: put(name, value),
                )

    def put(name: str, value: Any) -> None:
        values[name] = getattr(blank, name) if value is None else value
        changed(blank._replace(**values))

    folded = [slot for slot in every[_OPTIONS_IN_SIGHT:] if slot.name not in values]
    if every:
        draw([slot for slot in every if slot not in folded])
    if folded:
        with html.details():
            html.summary(f"More options: {', '.join(slot.name for slot in folded)}")
            draw(folded)


def _draw_slot(slot: Slot, value: Any, gm: bool, put: Callable[..., None]) -> None:
    label, option = spoken(slot.name), slot.option
    hint = option.help + (". The GM decides" if option.gm and not gm else "")
    match slot.kind:
        case "flag":
            fields.flag(label, value, put, hint)
        case "number":
            fields.number(label, value, put, option.least, option.most, hint)
        case "word":
            fields.select(
                label, {word: spoken(word) or "None" for word in slot.words}, value, put, hint
            )
        case "text":
            fields.text(label, value, put, hint)
