"""Forms for any move or answer, built from what the system declares. Each gives a line of play."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray.api import Snapshot
from mindfray.core import Aim, Fighter, Invoke, Verb, When, limits
from mindfray.core.errors import CommandError, IllegalMove, MindfrayError
from mindfray.core.moves import Move
from mindfray.core.powers.moves import names_in, powers_field
from mindfray.fight.fight import Fight
from mindfray.fight.language.forms import read_answer
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import Clause, Sentence, to_action
from mindfray.fight.language.story import with_story
from mindfray.fight.views.screen import View
from mindfray.nodes import h
from mindfray.referee.notation import spell_answer
from mindfray.referee.position import Position
from mindfray.store.records import TableState
from mindfray.text import capitalised, whole_percent
from mindfray.web.hub import Room
from mindfray.web.live_odds import weigh
from mindfray.web.pages import fields
from mindfray.web.pages.charts import average
from mindfray.web.pages.dice_hint import dice_hint
from mindfray.web.pages.markup import Region, bookmark, icon
from mindfray.web.pages.offers import Menu
from mindfray.web.pages.options import PowerHelps, changes, draw_options, power_help, powers_for
from mindfray.web.pages.panels import Gifts, brief
from mindfray.web.pages.turn import wards_in
from mindfray.web.pages.visit import Tap, Visit

_OBJECTS = {Aim.SELF: "a power", Aim.FOE: "a foe", Aim.ALLY: "an ally"}
_TYPING = 0.2
_ANSWERED = "That question has been answered."


class LineForm:
    """The foot of a dialog that gives one command. It shows a refusal, and keeps what was typed."""

    def __init__(
        self,
        visit: Visit,
        room: Room,
        dialog: ui.dialog,
        verb: str,
        line: Callable[[], str],
        revision: int | None,
    ) -> None:
        """`revision` is the one that the form was begun on, if that matters."""
        self._visit = visit
        self._room = room
        self._dialog = dialog
        self._line = line
        self._revision = revision
        self._sending = False
        self._remark: asyncio.Task[None] | None = None
        dialog.on_value_change(self.stop_waiting)
        with html.footer():
            self._said = Region().classes("grow")
            visit.button(verb, self._send, "primary")
            self._bookmark = Region().props("hidden")

    def reopen_with(self, action: str, value: str) -> None:
        """Say which of the page's actions brings the form back as it now stands."""
        self._bookmark.show(bookmark(action, value, self._revision))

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
        fields.check(self._dialog)
        line = self._line()
        self._sending = True
        try:
            reply = await self._room.do(self._visit.holder, line, since=self._revision)
        except CommandError as error:
            self._said.show(h("p.problem", icon("block"), str(error), role="alert"))
            self._revision = self._room.view(self._visit.holder, 1).revision
        else:
            self._visit.say(reply.notice)
            self._dialog.close()
        finally:
            self._sending = self._dialog.value is False


class MoveForm:
    """Starts from the line that was tapped, if there is one, or else from the likeliest verb."""

    def __init__(self, visit: Visit, room: Room, view: View, menu: Menu | None, tap: Tap) -> None:
        self._visit = visit
        self._view = view
        self._menu = menu
        self._fight = room.fight
        self._ask = room.ask
        self._system = room.fight.encounter.system
        self._gm = visit.holder.gm
        self._ahead = ""
        self._verbs = {verb.word: verb for verb in self._system.verbs if self._is_open(verb)}
        if not self._verbs:
            raise IllegalMove("There is no move to make now.")
        if view.over:
            self._sentence = Sentence(None, [], group=view.players or view.winner or "all")
        else:
            likely = menu.actor if menu else view.fighters[0].name
            self._sentence = Sentence(visit.holder.viewer.fighter or likely, [])
        if tap.value:
            self._sentence = self._read(tap.value)
        else:
            self._sentence.clauses = [self._clause(self._likeliest_verb())]
        pause = "Between fights" if self._fight.table.camp else "Between scenes"
        with visit.dialog(pause if view.over else "Make a move", "broad") as dialog:
            self._body = ui.element().classes("stack")
            self._form = LineForm(visit, room, dialog, "Do it", self._line, tap.revision)
        self._draw()

    @property
    def _as_known(self) -> Position:
        return self._fight.position_as(self._visit.holder.viewer)

    def _read(self, line: str) -> Sentence:
        names = [card.name for card in self._view.fighters]
        actor = self._sentence.actor
        likely = [actor] if actor else []
        context = Context(self._system, self._as_known, TableState(), names, likely)
        with suppress(CommandError):
            sentence = read_sentence(context, line)
            is_theirs = self._gm or sentence.actor == actor
            if is_theirs and all(clause.verb.word in self._verbs for clause in sentence.clauses):
                return sentence
        raise IllegalMove(f"The fight has moved on from the move that you had begun: {line}")

    def _likeliest_verb(self) -> Verb:
        verbs = list(self._verbs.values())
        for_rest = [verb for verb in verbs if verb.when is When.AFTER]
        return (for_rest or verbs)[0]

    def _is_open(self, verb: Verb) -> bool:
        if self._view.over:
            return self._gm and verb.when in (When.AFTER, When.ANY_TIME)
        if verb.when is When.AFTER:
            return False
        if self._gm:
            return True
        return not verb.gm and (verb.when is not When.TURN or self._menu is not None)

    def _groups(self) -> dict[str, str]:
        """Between scenes, a move can be made by several at once."""
        if not self._view.over:
            return {}
        sides = {card.side: f"All of {card.side}" for card in self._view.fighters}
        return sides | {"all": "Everybody, on every side"}

    def _foes(self) -> list[str]:
        cards = self._view.fighters
        side = next((card.side for card in cards if card.name == self._sentence.actor), None)
        return [card.name for card in cards if card.side != side and not card.out]

    def _allies(self) -> list[str]:
        actor, cards = self._sentence.actor, self._view.fighters
        side = next((card.side for card in cards if card.name == actor), None)
        return [
            card.name for card in cards if card.side == side and card.name != actor and not card.out
        ]

    def _powers(self, verb: Verb) -> PowerHelps:
        actor = _fighter(self._fight, self._sentence.actor)
        return powers_for(self._ask, actor, verb) if actor else {}

    def _is_possible(self, verb: Verb) -> bool:
        lacks_a_power = isinstance(verb.move, Invoke) and not self._powers(verb)
        return not lacks_a_power and (verb.aim is not Aim.ALLY or bool(self._allies()))

    def _clause(self, verb: Verb, like: Clause | None = None) -> Clause:
        """A clause of this verb that keeps what it can of another."""
        open_to = self._allies() if verb.aim is Aim.ALLY else self._foes()
        picked = [*(like.targets[:1] if like else ())]
        picked += filter(None, (self._menu.target, self._menu.ally) if self._menu else ())
        likely = [name for name in (*picked, *open_to) if name in open_to][:1]
        targets = {Aim.SELF: [], Aim.FOES: open_to}.get(verb.aim, likely)
        move = verb.move
        if like and type(like.move) is type(move):
            move = move._replace(**changes(like.move, like.verb.move))
        return Clause(verb, self._with_fitting_powers(verb, move), targets)

    def _with_fitting_powers(self, verb: Verb, move: Move) -> Move:
        """Without any that the actor can't put into it. An action must have one."""
        fitting = list(self._powers(verb))
        names = [name for name in names_in(move) if name in fitting]
        if isinstance(move, Invoke):
            names = names or fitting[:1]
        key = powers_field(move)
        return move._replace(**{key: ", ".join(names)}) if key else move

    def _line(self) -> str:
        return with_story(self._moves(), self._sentence.story)

    def _moves(self) -> str:
        line = replace(self._sentence, force=False, story="").spell(self._system)
        return f"{line} {self._ahead}".strip() + " !" * self._sentence.force

    def _set(self, holder: object, name: str, value: Any) -> None:
        setattr(holder, name, value)
        self._spell()

    def _spell(self) -> None:
        self._form.stop_waiting()
        line = self._moves()
        self._form.show(line)
        self._form.reopen_with("compose", self._sentence.spell(self._system))
        attacks = any(clause.targets for clause in self._sentence.clauses)
        if self._gm and self._menu and attacks and not self._ahead:
            self._form.remark_on(line, self._chances)

    async def _chances(self) -> str:
        now = Snapshot.of(self._fight)
        if self._fight.has_moved_on(self._visit.holder.viewer, self._view.revision):
            return ""
        moves = [clause.move for clause in self._sentence.clauses]
        action = to_action(now.position, self._sentence, self._sentence.actor or "", moves)
        found = await self._visit.hub.quick.run(weigh, now, action)
        if not (found and (found.hit or found.notes)):
            return ""
        chances = f"{whole_percent(found.hit)} to hit, {average(found.mean)} damage on average"
        return ", ".join([chances, *found.notes])

    def _draw(self) -> None:
        sentence = self._sentence
        with self._body.clear():
            if self._gm:
                names = self._groups() | {card.name: card.name for card in self._view.fighters}
                fields.select("Who", names, sentence.actor or sentence.group, self._set_actor)
            Region(brief(self._view, Gifts.of(self._fight), sentence.actor))
            for place, clause in enumerate(sentence.clauses):
                with ui.element().classes("clause stack"):
                    self._draw_clause(place, clause)
            _story_field(sentence.story, partial(self._set, sentence, "story"))
            self._visit.button("Add a move to this action", self._add, "start")
            with html.details():
                html.summary("Real dice and overrides" if self._gm else "Real dice")
                self._draw_extras()
        self._spell()

    def _draw_clause(self, place: int, clause: Clause) -> None:
        def set_verb(word: str) -> None:
            self._sentence.clauses[place] = self._clause(self._verbs[word], clause)
            self._draw()

        def remove() -> None:
            del self._sentence.clauses[place]
            self._draw()

        def set_targets(names: list[str]) -> None:
            self._set(clause, "targets", names)

        def set_times(times: int | None) -> None:
            self._set(clause, "times", times or 1)

        foes = {name: name for name in self._foes()}
        allies = {name: name for name in self._allies()}
        verbs = {
            word: _label(verb)
            for word, verb in self._verbs.items()
            if word == clause.verb.word or self._is_possible(verb)
        }
        with ui.element().classes("fields"):
            fields.select("Move", verbs, clause.verb.word, set_verb)
            if clause.verb.aim is Aim.FOE and clause.targets:
                fields.select("Target", foes, clause.targets[0], lambda name: set_targets([name]))
            elif clause.verb.aim is Aim.ALLY and clause.targets:
                fields.select("Ally", allies, clause.targets[0], lambda name: set_targets([name]))
            elif clause.verb.aim is Aim.FOES:
                fields.select("Targets", foes, clause.targets, set_targets)
            fields.number("Times", clause.times, set_times, 1, limits.MOVES_IN_AN_ACTION)
            if len(self._sentence.clauses) > 1:
                self._visit.button("Remove", remove, "quiet")
        html.p(clause.verb.help).classes("hint")
        set_move = partial(self._set, clause, "move")
        powers, actor = self._powers(clause.verb), _fighter(self._fight, self._sentence.actor)
        draw_options(clause.move, clause.verb.move, set_move, self._gm, powers, actor)

    def _draw_extras(self) -> None:
        hint = dice_hint(self._fight.encounter, self._as_known, self._sentence)
        hint += f" The rolls are {', '.join(self._system.rolls)}."
        if self._gm:
            hint += " Override any total in the log by its name: pool=9."
        fields.text("Typed ahead", self._ahead, lambda text: self._set(self, "_ahead", text), hint)
        if self._gm:
            force = "Force it, even if it is illegal or out of turn"
            fields.flag(
                force, self._sentence.force, lambda on: self._set(self._sentence, "force", on)
            )

    def _set_actor(self, name: str) -> None:
        is_a_fighter = any(card.name == name for card in self._view.fighters)
        self._sentence.actor = name if is_a_fighter else None
        self._sentence.group = None if is_a_fighter else name
        self._sentence.clauses = [
            self._clause(clause.verb, clause) for clause in self._sentence.clauses
        ]
        self._draw()

    def _add(self) -> None:
        if len(self._sentence.clauses) < limits.MOVES_IN_AN_ACTION:
            last = self._sentence.clauses[-1]
            self._sentence.clauses.append(
                self._clause(last.verb, replace(last, move=last.verb.move))
            )
            self._draw()


class AnswerForm:
    """For a choice that its ready answers don't cover, such as a defence with a stunt."""

    def __init__(self, visit: Visit, room: Room, view: View, tap: Tap) -> None:
        question = view.question
        choices = {each.word: each for each in room.fight.encounter.system.choices}
        choice = choices.get(question.purpose) if question else None
        has_passed = room.fight.has_moved_on(visit.holder.viewer, tap.revision or view.revision)
        if has_passed or not (question and choice):
            raise IllegalMove(_ANSWERED)
        self._blank = choice.blank
        begun, _, self._story = tap.value.partition("\n")
        self._answer = read_answer(begun, choice.blank) if begun else choice.blank
        self._fight = room.fight
        self._question = room.fight.question
        wards = wards_in(question, Gifts.of(room.fight).powers_of(question.fighter))
        powers = {power.name: power_help(power) for power in wards.values()}
        with visit.dialog(question.prompt, "broad") as dialog:
            fighter = _fighter(room.fight, question.fighter)
            draw_options(self._answer, choice.blank, self._set, visit.holder.gm, powers, fighter)
            _story_field(self._story, self._tell)
            self._form = LineForm(visit, room, dialog, "Answer", self._line, tap.revision)
        self._set(self._answer)

    def _line(self) -> str:
        # The same words could be a move, or answer another question.
        if self._fight.question != self._question:
            raise IllegalMove(_ANSWERED)
        return with_story(spell_answer(self._answer, self._blank), self._story)

    def _tell(self, story: str) -> None:
        self._story = story
        self._set(self._answer)

    def _set(self, answer: Move) -> None:
        self._answer = answer
        line = spell_answer(answer, self._blank)
        self._form.show(line)
        self._form.reopen_with("answer", f"{line}\n{self._story}")


def _story_field(story: str, put: fields.Put) -> None:
    fields.text("Narration", story, put, "What happens. Everyone reads it", lines=2)


def _fighter(fight: Fight, name: str | None) -> Fighter[Any] | None:
    return next((each for each in fight.position.fighters if each.name == name), None)


def _label(verb: Verb) -> str:
    """The three verbs for a power share one label."""
    if isinstance(verb.move, Invoke):
        return capitalised(f"{verb.word} {_OBJECTS[verb.aim]}")
    return capitalised(verb.label or verb.word)
