"""The entries that one command adds to the log: its own, and those that follow by themselves."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from mindfray.core.errors import CommandError, IllegalMove, MindfrayError
from mindfray.fight.experts import wording
from mindfray.fight.experts.play import Experts
from mindfray.fight.history import camp, gm
from mindfray.fight.history.actions import carry_out
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.rehearsal import TAKES, OtherLuck, Stage
from mindfray.fight.history.scribe import FORCE_IT
from mindfray.fight.history.script import Paused, Response, Script, giver_of
from mindfray.fight.history.so_far import state_changes
from mindfray.fight.history.spare import Spare, set_aside
from mindfray.fight.holding import still_held
from mindfray.fight.language.forms import WAIT
from mindfray.fight.language.parse import Context, check_not_over, read_sentence, take_presets
from mindfray.fight.language.sentence import Preset
from mindfray.fight.language.veils import unveiled
from mindfray.fight.language.words import Words
from mindfray.fight.tactics import BestPlay
from mindfray.fight.views.screen import outcome
from mindfray.fight.views.viewer import GM, Viewer, player_of
from mindfray.fight.views.visibility import Sight
from mindfray.referee import autopilot, loop
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import quoted, spell_action
from mindfray.referee.position import Position
from mindfray.referee.targeting import names_out_of_reach
from mindfray.store.records import Answer, Camp, Correction, Entry, Event, Held, TableState

R = TypeVar("R", bound=Recorder)


class Pending:
    """New entries, written after the one that `position` and `table` come from."""

    def __init__(
        self,
        encounter: Encounter,
        seed: int,
        position: Position,
        table: TableState,
        best_play: BestPlay,
        experts: Experts,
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
        self.spare = Spare(self.system)
        self._resumed = False
        """The command has paused before, so it is too late to refuse what it typed ahead."""
        self._has_played_a_held_move = False
        self._best_play = best_play
        self._experts = experts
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
        commands = list(gm.COMMANDS)
        beyond = names_out_of_reach(self._ask, self.position)
        return Context(
            self.system, self.position, self.table, names, actors, commands, viewer.is_gm, beyond
        )

    def unveiled(self, line: str, viewer: Viewer) -> str:
        """An action with true names in place of the public ones that its giver knows."""
        veiled = self.sight(viewer).veiled
        return unveiled(self.context(viewer), line, veiled) if veiled else line

    def begin_camp(self) -> None:
        """Write the first entry of a campaign's log."""
        self.position = self.position.but(stage="ended")
        self.table = TableState(camp=Camp())
        self._add("start", "", [])

    def write(self, command: str, rules: Callable[[Recorder], Position]) -> None:
        """Add an entry that no line could give. Its rules must ask nothing."""
        ask = self._answerer(Script(GM))
        self._finish(ask, rules(ask))
        self._add("gm", command, ask.events)

    def begin(self, auto: Iterable[str], typed: Iterable[str], rolls: str) -> None:
        """Write the first entry, and the opening rolls."""
        self.table = TableState(auto=self._named(auto), typed=self._named(typed))
        self._add("start", "", [])
        self.spare.presets = take_presets(self.context(GM), Words(rolls))
        self.go_on()
        self.refuse_spare(GM)

    def keep(self, answers: Iterable[Answer]) -> None:
        self.kept = {**self.kept, **{answer.key: answer for answer in answers}}

    def ask_again(self, answers: Iterable[Answer]) -> None:
        """Any of these that was typed may have been mistyped. The others come out the same."""
        self.keep(each.but(text=WAIT) for each in answers if each.origin in ("faces", "total"))

    def run(
        self, kind: str, command: str, script: Script, follows: bool = False, preface: str = ""
    ) -> None:
        """Add one entry, which may be left paused."""
        ahead = str(self.spare)
        command, play, actor = self._prepare(kind, command, script)
        stage = Stage(replace(script, presets=list(script.presets)), play, self._recorder)
        ask = self._answerer(script)
        if preface:
            ask.log("gm", secret=preface)
        question = None
        try:
            after = play(ask)
        except Paused as pause:
            question = stage.vetted(pause.question, ask.answers)
        self._account_for_presets(ask, stage, actor, paused=question is not None)
        paused = {}
        if question:
            self.shown = ask.so_far.position()
            paused = {"question": question, "kept": list(self.kept.values()), "ahead": ahead}
        else:
            self._finish(ask, after)
        self._add(
            kind,
            command,
            ask.events,
            player=script.giver.fighter,
            follows=follows,
            answers=ask.answers,
            corrections=script.corrections,
            stories=script.stories,
            **paused,
        )

    def _finish(self, ask: Recorder, after: Position) -> None:
        if self.table.camp:
            camp.check_party(after)
        if after.decided and not self.position.decided:
            ask.log("outcome", outcome(after))
        if ask.table.terms != self.table.terms:
            self.encounter = encounter = self.encounter.under(ask.table.terms)
            self._ask = Answerer(encounter)
            self._best_play, self._experts = BestPlay(encounter), Experts(encounter)
        self.position = self.shown = after
        self.table = ask.finished_table()

    def _prepare(
        self, kind: str, command: str, script: Script
    ) -> tuple[str, Callable[[Recorder], Position], str | None]:
        """Complete the script. Gives the command as it is saved, its rules, and whose it is."""
        sight = self.sight(script.giver)
        script.kept = self.kept
        script.resumed = self._resumed
        script.may_type = sight.may_answer
        script.knows_of = sight.knows_of
        context = self.context(script.giver)
        rules: Callable[[Recorder], Position]
        actor = None
        if kind == "action":
            sentence = read_sentence(context, command)
            command, actor = sentence.spell(self.system), sentence.actor
            script.force = sentence.force
            script.presets += [preset for clause in sentence.clauses for preset in clause.presets]
            rules = partial(carry_out, position=self.position, sentence=sentence)
        elif kind == "clock":
            script.presets += take_presets(context, Words(command))
            rules = partial(loop.upkeep, position=self.position)
        else:
            script.presets += self.spare.presets
            self.spare.presets = []
            rules = partial(_gm_command, context=context, command=command)

        def play(ask: Recorder) -> Position:
            after = rules(ask)
            return loop.admit(ask, ask.corrected(after)) if script.corrections else after

        return command, play, actor

    def _account_for_presets(
        self, ask: Recorder, stage: Stage, actor: str | None, paused: bool
    ) -> None:
        """One that the entry has not used is set aside if it might have, and otherwise is spare."""
        script = ask.script
        self.spare.note(ask)
        if paused and script.resumed:
            return
        unused = ask.presets.unused()
        typed = {place for place in unused if script.presets[place].text != WAIT}
        moot = self._moot(stage, typed)
        if not paused:
            presets = [script.presets[place] for place in sorted(moot)]
            ask.events += set_aside(self.system, presets, script.giver.fighter)
        for place in sorted(unused - moot):
            self.spare.carry(script.presets[place], ask, actor)

    def _moot(self, stage: Stage, places: set[int]) -> set[int]:
        return stage.within_reach(places, self.spare.rolls) if places else places

    def resume(self, entry: Entry, response: Response | None = None) -> None:
        """Run a paused entry again, with its answers so far and perhaps one more."""
        self._resumed = True
        self.keep(entry.kept)
        self.spare.presets += take_presets(self.context(GM), Words(entry.ahead))
        given = {answer.key: answer for answer in entry.answers}
        script = Script(
            giver_of(entry), response, given, corrections=entry.corrections, stories=entry.stories
        )
        heading = entry.events[0].secret if entry.kind == "action" and entry.events else ""
        preface = heading if wording.is_of_a_stand_in(heading) else ""
        self.run(entry.kind, entry.command, script, entry.follows, preface)

    def correction(self, paused: Entry, shown: Position, command: str) -> Correction | None:
        """What `set` comes to, if it changes something that a paused entry has changed already.

        Any other `set` can be made before that entry, which is then replayed.
        """
        assert paused.question
        ask = self._recorder(Recorder, Script(GM))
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
        self.resume(paused.but(corrections=(*paused.corrections, correction)))

    def go_on(self, preface: str = "") -> None:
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
                ahead = self.spare.hand_to_the_clock()
                self.run("clock", ahead, Script(GM), follows=True, preface=preface)
                preface = ""
            elif held := self._next_held():
                self._play_held(held)
            elif opening := self._next_opening():
                if not self._play_unattended(opening.actor, guard, opening):
                    return
            elif (seat := self._unattended()) is not None:
                if not self._play_unattended(seat, guard):
                    return
            else:
                return

    def _next_held(self) -> Held | None:
        if not (queue := still_held(self.system, self.position, self.table)):
            return None
        due = loop.ready(self._ask, self.position)
        return next((each for each in queue if self.position.seat(each.fighter) in due), None)

    def _play_held(self, held: Held) -> None:
        """It was accepted long ago, so nothing about it can refuse the command that it follows."""
        queue = still_held(self.system, self.position, self.table)
        self.table = self.table.but(held=tuple(each for each in queue if each != held))
        self._resumed = self._has_played_a_held_move = True
        try:
            self.run("action", held.command, Script(player_of(held.fighter)), follows=True)
        except CommandError as error:
            told = f"{held.fighter}'s held move can no longer be made."
            dropped = Event(kind="gm", text=told, detail=str(error), about=(held.fighter,))
            self._add("gm", f"drop {held.command}", [dropped], follows=True)

    def _next_opening(self) -> Action | None:
        for seat, tally in self._experts.yet_to_open(self.position, self.table):
            self.table = self.table.but(answered={**self.table.answered, tally: 1})
            if opening := self._experts.opening(self.position, seat):
                return opening
        return None

    def _play_unattended(
        self, seat: int, guard: autopilot.StallGuard, opening: Action | None = None
    ) -> bool:
        """Take a seat's action. A tactic that can't go on hands its fighter back to the GM."""
        spare = self.spare.presets
        try:
            guard.count_action(self.position.time)
            action, preface = (opening, "") if opening else self._by_tactic(seat)
            command = f"{self._spelt(action)} {self.spare.hand_to_a_tactic()}"
            self.run("action", command, Script(GM), follows=True, preface=preface)
        except IllegalMove as error:
            may_be_the_cause = any(preset.purpose not in self.system.rolls for preset in spare)
            if may_be_the_cause and not self._resumed:
                raise
            self.spare.presets = spare
            self._hand_back(self.position.fighters[seat].name, str(error).removesuffix(FORCE_IT))
            return False
        return True

    def _hand_back(self, name: str, reason: str) -> None:
        self.table = self.table.but(auto=tuple(each for each in self.table.auto if each != name))
        told = f"{name}'s tactic can't go on, so you play {name}. {reason}"
        self._add("gm", f"manual {quoted(name)}", [Event(kind="gm", secret=told)], follows=True)

    def go(self) -> None:
        """The tactic of whoever is due takes this one turn."""
        action, preface = self._by_tactic(self._up_next())
        self.run("action", self._spelt(action), Script(GM), preface=preface)

    def _by_tactic(self, seat: int) -> tuple[Action, str]:
        """What a seat's tactic does, and anything that the GM should be told of that."""
        fighter, preface = self.position.fighters[seat], ""
        if self.system.is_expert(fighter.sheet) and not self.system.forced(self._ask, fighter):
            if action := self._experts.action(self.position, seat):
                return action, ""
            preface = wording.stand_in(fighter.name, self._experts.has_learnt(self.position, seat))
        generator = Random(f"{self.seed}/{self.position.time}/{sum(self.table.answered.values())}")
        action = self._best_play(self.position, seat) or autopilot.by_tactic(
            self._ask, self.position, seat, generator
        )
        return action, preface

    def _spelt(self, action: Action) -> str:
        return spell_action(self.system, self.position, action)

    def _up_next(self) -> int:
        check_not_over(self.system, self.position)
        if not (due := loop.ready(self._ask, self.position)):
            raise IllegalMove("Nobody is due to act.")
        return due[0]

    def refuse_spare(self, giver: Viewer) -> None:
        """At the end of a new command: whatever it typed ahead must have had its use."""
        if not self._has_played_a_held_move:
            unneeded = self._never_needed(self.spare.typed) if self.paused else self.spare.typed
            self.spare.refuse(unneeded, self.sight(giver), self.position.decided)
        self.set_spare_aside()

    def set_spare_aside(self) -> None:
        """At the end of a command that it is too late to refuse."""
        if self.spare.typed and not self.paused:
            last = self.entries[-1]
            told = set_aside(self.system, self.spare.typed, None)
            self.entries[-1] = last.but(events=(*last.events, *told))

    def _never_needed(self, presets: list[Preset]) -> list[Preset]:
        """Those that will be spare however the open question, and those after it, are answered."""
        for take in range(TAKES if presets else 0):
            trial = _Trial(self, Random(take))
            with suppress(MindfrayError):
                trial.resume(self.entries[-1])
                trial.go_on()
            left = [preset.spell(self.system) for preset in trial.spare.presets]
            presets = [preset for preset in presets if preset.spell(self.system) in left]
            if not presets:
                break
        return presets

    def _answerer(self, script: Script) -> Recorder:
        ask = self._recorder(Recorder, script)
        ask.experts = self._experts
        return ask

    def _recorder(self, kind: type[R], script: Script) -> R:
        return kind(self.encounter, self.seed, self.position, self.table, script, self._ask.memo)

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

    def _add(self, kind: str, command: str, events: list[Event], **more: Any) -> None:
        state = {"position": self.position.to_data(), "table": self.table}
        entry = {"kind": kind, "command": command, "events": events, **state, **more}
        self.entries.append(Entry.model_validate(entry))


class _Trial(Pending):
    """The rest of a paused command, with made-up answers."""

    def __init__(self, real: Pending, luck: Random) -> None:
        state = real.encounter, real.seed, real.position, real.table
        super().__init__(*state, real._best_play, real._experts, real._ask.memo)
        self.spare = Spare(self.system, rolls=real.spare.rolls, totals=real.spare.totals)
        self._luck = luck

    def _answerer(self, script: Script) -> Recorder:
        ask = self._recorder(OtherLuck, script)
        ask.luck = self._luck
        return ask

    def _moot(self, stage: Stage, places: set[int]) -> set[int]:
        return set()


def _gm_command(ask: Recorder, context: Context, command: str) -> Position:
    word, _, rest = command.partition(" ")
    handler = gm.COMMANDS[word].run
    assert handler
    return handler(ask, context, rest)
