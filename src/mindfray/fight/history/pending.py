"""The entries that one command adds to the log: its own, and those that follow by themselves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from mindfray.core.errors import IllegalMove, MalformedCommand, did_you_mean, listed
from mindfray.fight.history import gm
from mindfray.fight.history.actions import carry_out
from mindfray.fight.history.recorder import FORCE_IT, Paused, Recorder, Script
from mindfray.fight.history.so_far import state_changes
from mindfray.fight.language.parse import ANY_ROLL, Context, read_sentence, take_presets
from mindfray.fight.language.sentence import Preset
from mindfray.fight.language.words import Words
from mindfray.fight.tactics import BestPlay
from mindfray.fight.views.screen import outcome
from mindfray.fight.views.viewer import GM, Viewer, player_of
from mindfray.fight.views.visibility import Sight
from mindfray.referee import autopilot, loop
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import quoted, spell_action
from mindfray.referee.position import Position
from mindfray.store.records import Answer, Correction, Entry, Event, TableState


class Pending:
    """New entries, written after the one that `position` and `table` come from."""

    def __init__(
        self,
        encounter: Encounter,
        seed: int,
        position: Position,
        table: TableState,
        best_play: BestPlay,
        memo: dict[Any, Any] | None = None,
    ) -> None:
        self.encounter = encounter
        self.system = encounter.system
        self.seed = seed
        self.position = position
        self.shown = position
        """The position, with as much of a paused entry as has happened."""
        self.table = table
        self.entries: list[Entry] = []
        self.kept: Mapping[str, Answer] = {}
        self.spare: list[Preset] = []
        """Answers that were typed ahead and have not been needed yet."""
        self._totals: list[str] = []
        self._best_play = best_play
        self._ask = Answerer(encounter, memo)

    @property
    def paused(self) -> bool:
        return bool(self.entries and self.entries[-1].question)

    def sight(self, viewer: Viewer) -> Sight:
        return Sight(self.encounter, self.position, self.table, viewer)

    def context(self, viewer: Viewer) -> Context:
        """What this viewer's lines are read against."""
        due = [self.position.fighters[seat].name for seat in loop.ready(self._ask, self.position)]
        actors = [viewer.fighter] if viewer.fighter else due
        names = self.sight(viewer).names
        return Context(self.system, self.position, self.table, names, actors, list(gm.COMMANDS))

    def begin(self, auto: Iterable[str], typed: Iterable[str], rolls: str) -> None:
        """Write the first entry, and the opening rolls."""
        self.table = TableState(auto=self._named(auto), typed=self._named(typed))
        self._add("start", "", [])
        self.spare = take_presets(self.context(GM), Words(rolls))
        self.go_on()
        self.check_spare()

    def keep(self, answers: Iterable[Answer]) -> None:
        self.kept = {**self.kept, **{answer.key: answer for answer in answers}}

    def run(
        self, kind: str, command: str, script: Script, follows: bool = False, preface: str = ""
    ) -> None:
        """Add one entry, which may be left paused."""
        script.kept = self.kept
        script.may_type = self.sight(script.giver).may_answer
        script.knows_of = self.sight(script.giver).knows_of
        ask = self._recorder(script)
        if preface:
            ask.log("gm", secret=preface)
        context = self.context(script.giver)
        before = self.position
        question = None
        try:
            if kind == "action":
                sentence = read_sentence(context, command)
                command = sentence.spell(self.system)
                script.force = sentence.force
                for clause in sentence.clauses:
                    script.presets += clause.presets
                after = carry_out(ask, before, sentence)
            elif kind == "clock":
                gm.type_ahead(ask, context, Words(command))
                after = loop.upkeep(ask, before)
            else:
                after = _gm_command(ask, context, command)
            if script.corrections:
                after = loop.admit(ask, ask.corrected(after))
            self.position = self.shown = after
            self.table = ask.finished_table()
            if after.decided and not before.decided:
                ask.log("outcome", outcome(after))
        except Paused as pause:
            question = pause.question
            self.shown = ask.so_far.position()
        unused = [preset for preset in script.presets if preset not in ask.used]
        if not script.giver.is_gm:
            # What a player typed ahead is only ever for their own rolls.
            unused = [replace(preset, fighter=script.giver.fighter) for preset in unused]
        self.spare += unused
        self._totals += ask.totals
        self._add(
            kind,
            command,
            ask.events,
            player=script.giver.fighter,
            follows=follows,
            answers=ask.answers,
            question=question,
            kept=list(self.kept.values()) if question else [],
            corrections=script.corrections,
        )

    def resume(self, entry: Entry, reply: str | None) -> None:
        """Run a paused entry again, with its answers so far and perhaps one more."""
        assert entry.question
        self.keep(entry.kept)
        given = {answer.key: answer for answer in entry.answers}
        giver = GM if entry.player is None else player_of(entry.player)
        script = Script(giver, None if reply is None else (entry.question.key, reply), given)
        script.corrections = entry.corrections
        self.run(entry.kind, entry.command, script, entry.follows)

    def correction(self, paused: Entry, shown: Position, command: str) -> Correction | None:
        """What `set` comes to, if it changes something that a paused entry has changed already.

        Any other `set` can be made before that entry, which is then replayed.
        """
        assert paused.question
        ask = self._recorder(Script(GM))
        # Off the clock, someone who is brought back does not yet roll for a place on it.
        context = replace(self.context(GM), position=shown.but(stage="unstarted"))
        after = _gm_command(ask, context, command)
        state = state_changes(shown, after)
        if after.due != shown.due and not state:
            return None
        touched = [state_changes(self.position, shown), *(old.state for old in paused.corrections)]
        overlaps = any(
            fields.keys() & earlier.get(name, {}).keys()
            for name, fields in state.items()
            for earlier in touched
        )
        if state and (not overlaps or any("sheet" in fields for fields in state.values())):
            return None
        return Correction(at=paused.question.key, state=state, events=tuple(ask.events))

    def resume_corrected(self, paused: Entry, command: str, correction: Correction) -> None:
        """The command has an entry so that it can be undone. It is logged where it takes effect."""
        self._add("gm", command, [])
        self.resume(paused.but(corrections=(*paused.corrections, correction)), None)

    def go_on(self) -> None:
        """Add all that follows by itself, until a person is needed or the fight is over."""
        clock = self.system.clock
        limit = self.position.time + clock.limit
        guard = autopilot.StallGuard(len(self.position.fighters))
        while not (self.paused or self.position.decided or self.position.stage == "ended"):
            if self.position.time > limit:
                self.table = self.table.but(auto=())
                text = f"Stalemate: {clock.limit:,} {clock.unit}s have passed."
                self._add("gm", "manual", [Event(kind="outcome", text=text)], follows=True)
                limit = self.position.time + clock.limit
                if self._unattended() is not None:
                    return
            elif not loop.ready(self._ask, self.position):
                self.run("clock", self._typed_ahead(self.spare), Script(GM), follows=True)
            elif (seat := self._unattended()) is not None:
                if not self._play_unattended(seat, guard):
                    return
            else:
                return

    def _play_unattended(self, seat: int, guard: autopilot.StallGuard) -> bool:
        """Take a seat's action. A tactic that can't go on hands its fighter back to the GM."""
        spare = self.spare
        try:
            guard.count_action(self.position.time)
            named = self._typed_ahead([preset for preset in self.spare if preset.fighter])
            self.run("action", f"{self.by_tactic(seat)} {named}", Script(GM), follows=True)
        except IllegalMove as error:
            if any(preset.purpose not in self.system.rolls for preset in spare):
                raise  # A choice that was typed ahead may be the cause.
            self.spare = spare
            name = self.position.fighters[seat].name
            self.table = self.table.but(
                auto=tuple(each for each in self.table.auto if each != name)
            )
            reason = str(error).removesuffix(FORCE_IT)
            told = Event(
                kind="gm", secret=f"{name}'s tactic can't go on, so you play {name}. {reason}"
            )
            self._add("gm", f"manual {quoted(name)}", [told], follows=True)
            return False
        return True

    def by_tactic(self, seat: int) -> str:
        """The line that a seat's tactic would type."""
        generator = Random(f"{self.seed}/{self.position.time}/{sum(self.table.answered.values())}")
        action = self._best_play(self.position, seat) or autopilot.by_tactic(
            self._ask, self.position, seat, generator
        )
        return spell_action(self.system, self.position, action)

    def up_next(self) -> int:
        if not (due := loop.ready(self._ask, self.position)):
            raise IllegalMove("Nobody is due to act.")
        return due[0]

    def check_spare(self) -> None:
        """An answer that nothing in this system asks for is a slip, and must be pointed out."""
        known = [
            ANY_ROLL,
            *self.system.rolls,
            *self.system.totals,
            *(choice.word for choice in self.system.choices),
        ]
        for preset in self.spare:
            hint = did_you_mean(preset.purpose, [*known, *self._totals])
            if preset.purpose not in (*known, *self._totals) and (hint or not self.paused):
                could = f" You can type {listed(dict.fromkeys([*known[1:], *self._totals]))}."
                raise MalformedCommand(
                    f"There is no roll or total called '{preset.purpose}' here.{hint or could}"
                )

    def _recorder(self, script: Script) -> Recorder:
        return Recorder(
            self.encounter, self.seed, self.position, self.table, script, self._ask.memo
        )

    def _named(self, who: Iterable[str]) -> tuple[str, ...]:
        """Each is read by itself, or two names in a row could be taken for a third."""
        context = self.context(GM)
        names: list[str] = []
        for each in [who] if isinstance(who, str) else who:
            names += gm.take_fighters(context, Words("all" if each == "all" else quoted(each)))
        return tuple(dict.fromkeys(names))

    def _unattended(self) -> int | None:
        """Someone due whom no person need be asked about."""
        for seat in loop.ready(self._ask, self.position):
            fighter = self.position.fighters[seat]
            if fighter.name in self.table.auto or self.system.forced(self._ask, fighter):
                return seat
        return None

    def _typed_ahead(self, presets: Sequence[Preset]) -> str:
        """Hand spare answers on to the next entry, as part of its command."""
        handed = [preset for preset in presets if preset.purpose != ANY_ROLL]
        self.spare = [preset for preset in self.spare if preset not in handed]
        return " ".join(preset.spell(self.system) for preset in handed)

    def _add(self, kind: str, command: str, events: list[Event], **more: Any) -> None:
        state = {"position": self.position.to_data(), "table": self.table}
        entry = {"kind": kind, "command": command, "events": events, **state, **more}
        self.entries.append(Entry.model_validate(entry))


def _gm_command(ask: Recorder, context: Context, command: str) -> Position:
    word, _, rest = command.partition(" ")
    handler = gm.COMMANDS[word].run
    assert handler
    return handler(ask, context, rest)
