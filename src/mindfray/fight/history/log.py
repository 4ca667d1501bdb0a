"""What a line means for the log: an answer, an action, a GM's command or a step through history."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from mindfray.core.errors import CommandError, IllegalMove, MalformedCommand, NotAllowed, listed
from mindfray.fight.history import camp, gm, holds
from mindfray.fight.history.amendments import amended, past_rolls
from mindfray.fight.history.openings import command_in
from mindfray.fight.history.pending import Pending
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.script import Response, Script, giver_of, narration, stories_to_repeat
from mindfray.fight.holding import could_hold, still_held
from mindfray.fight.language.parse import ANY_ROLL, read_sentence, take_presets
from mindfray.fight.language.sentence import say_sentence
from mindfray.fight.language.story import SAY, split_story
from mindfray.fight.language.words import Words
from mindfray.fight.views.viewer import GM, Viewer
from mindfray.referee.position import Position
from mindfray.store.fights import Store
from mindfray.store.records import Entry

REROLLED = "The GM rerolled this."
_HELD = "Your move is held until its turn. You can still change it, or cancel it."


class Change(NamedTuple):
    """The log becomes its first `kept` entries and then the pending ones."""

    kept: int
    pending: Pending
    notice: str = ""


@dataclass(frozen=True)
class Log:
    """A fight's entries at one revision."""

    store: Store
    fight: str
    length: int
    last: Entry
    shown: Position
    pending_after: Callable[[Entry], Pending]

    def entries(self, start: int, stop: int | None) -> list[Entry]:
        return self.store.entries(self.fight, start, stop)

    def pending_at(self, length: int) -> Pending:
        return self.pending_after(self.entries(length - 1, length)[0])

    def interpret(self, line: str, viewer: Viewer) -> Change:
        pending = self.pending_after(self.last)
        question = self.last.question
        command, rest = command_in(pending.context(viewer), line, viewer, question)
        withdrawing = command == "cancel" and question and question.is_request_of(viewer.fighter)
        held = [
            each.fighter for each in still_held(pending.system, pending.position, pending.table)
        ]
        if command == "cancel" and not (withdrawing or rest) and viewer.fighter in held:
            holds.release(pending, viewer.fighter or "")
            return Change(self.length, pending, self._carry_pause(pending, command))
        if command == "cancel" and not (viewer.is_gm or withdrawing):
            raise NotAllowed("Only the GM can use 'cancel' now: you have nothing to withdraw.")
        if command and not (viewer.is_gm or withdrawing or gm.COMMANDS[command].for_players):
            raise NotAllowed(f"Only the GM can use '{command}'.")
        if self.last.table.camp and not (question and command == "go"):
            camp.check_command(command)
        if question and command == "rename":
            raise IllegalMove(f"First answer this. {question.prompt}")
        if command in ("undo", "redo", "reroll", "cancel", "go"):
            Words(rest).finish()
        match command:
            case "undo":
                return self._undo()
            case "cancel":
                return self._withdraw(pending) if withdrawing else self._cancel()
            case "redo":
                return self._redo()
            case "amend" | "reroll":
                return self._repeat(rest, reroll=command == "reroll")
            case None if viewer.fighter in could_hold(pending.system, pending.position, self.last):
                holds.hold(pending, self.pending_after(self.last), line, viewer)
                return Change(self.length, pending, self._carry_pause(pending, "hold") or _HELD)
            case None | "go" if self.last.question:
                return self._answer(pending, "" if command else line, viewer)
            case "set" if self.last.question:
                if correction := pending.correction(self.last, self.shown, f"set {rest}"):
                    pending.resume_corrected(self.last, f"set {rest}", correction)
                    pending.go_on()
                    pending.set_spare_aside()
                    return Change(self.length, pending)
        undone = [answer for entry in self.entries(self.length, None) for answer in entry.answers]
        pending.ask_again(undone)
        notice = ""
        if command and command != "go":
            pending.run("gm", f"{command} {rest}".rstrip(), Script(viewer))
            notice = self._carry_pause(pending, command) or self._about_the_opening(pending)
        elif command:
            pending.go()
        elif line:
            pending.run("action", pending.unveiled(line, viewer), Script(viewer))
        else:
            raise MalformedCommand("Type a move, or 'help'.")
        pending.go_on()
        if question:
            pending.set_spare_aside()
        else:
            pending.refuse_spare(viewer)
        return Change(self.length, pending, notice)

    def written(self, command: str, rules: Callable[[Recorder], Position]) -> Change:
        """One more entry, which no line could give."""
        pending = self.pending_after(self.last)
        pending.write(command, rules)
        return Change(self.length, pending)

    def together(self, lines: Sequence[str]) -> Change:
        """Several of the GM's commands, which one `undo` takes back."""
        pending = self.pending_after(self.last)
        for place, line in enumerate(lines):
            if question := pending.paused and pending.entries[-1].question:
                raise IllegalMove(f"Do these one at a time, since this comes up: {question.prompt}")
            pending.run("gm", line, Script(GM), follows=place > 0)
        return Change(self.length, pending)

    def _about_the_opening(self, pending: Pending) -> str:
        """Whoever takes up real dice before the first move will want to roll those too."""
        newly = set(pending.table.typed) - set(self.last.table.typed)
        if newly and pending.position == self.shown and self.can_retype_opening():
            return "The opening rolls have been made already. To type your own, 'reroll'."
        return ""

    def can_retype_opening(self) -> bool:
        """Whether the opening rolls were made for the table, and `reroll` still reaches them."""
        start, _ = self._last_command()
        if not self._opens(start):
            return False
        answers = (answer for entry in self.entries(start, self.length) for answer in entry.answers)
        return any(answer.origin == "rolled" for answer in answers)

    def _carry_pause(self, pending: Pending, command: str) -> str:
        """The GM may step in while an action waits. It is then replayed on what the GM changed.

        The paused entry stays in the log, unseen, so that undoing the GM's command brings it back.
        Returns anything that the GM should be told.
        """
        if not self.last.question:
            return ""
        if pending.paused or (command in ("end", "scene") and self.last.kind != "clock"):
            raise IllegalMove(f"First answer this, or type 'cancel'. {self.last.question.prompt}")
        if self.last.kind == "clock" and (command in ("end", "scene") or pending.position.decided):
            return ""
        try:
            pending.resume(self.last)
        except CommandError:
            return f"This can no longer be done, so it is dropped: {self.last.command}"
        return ""

    def _answer(self, pending: Pending, line: str, viewer: Viewer) -> Change:
        question = self.last.question
        assert question
        if not pending.sight(viewer).may_answer(question):
            raise NotAllowed("The fight is waiting for someone else's answer.")
        paused = self.last
        line, story = split_story(pending.context(viewer), line)
        if story:
            teller = None if viewer.is_gm and question.request else question.fighter
            told = {question.key: narration(viewer, teller, story)}
            paused = paused.but(stories=paused.stories | told)
        # People often repeat the question's word: "damage=3", "defend dodge".
        for lead in (
            f"{question.fighter}.",
            f"{question.fighter} ",
            f"{question.purpose}=",
            f"{question.purpose} ",
        ):
            if line.casefold().startswith(lead.casefold()):
                line = line[len(lead) :].lstrip()
        try:
            pending.resume(
                paused, Response(question.key, line.removeprefix(f"{ANY_ROLL} "), viewer)
            )
        except MalformedCommand as error:
            way_out = " (or 'cancel')" if viewer.is_gm else ""
            raise MalformedCommand(
                f"{error} Waiting for this{way_out}: {question.prompt}"
            ) from None
        pending.go_on()
        pending.set_spare_aside()
        return Change(self.length - 1, pending)

    def _withdraw(self, pending: Pending) -> Change:
        """A player takes back a request: their whole move, or else their answer to a choice."""
        answers = self.last.answers
        question = self.last.question
        assert question
        choice = question.key.rpartition("/")[0]
        place = next((place for place, each in enumerate(answers) if each.key == choice), None)
        if place is None:
            return self._cancel()
        stories = {key: story for key, story in self.last.stories.items() if key != choice}
        pending.resume(self.last.but(answers=answers[:place], stories=stories))
        return Change(self.length - 1, pending, f"Withdrawn: {question.request}")

    def _cancel(self) -> Change:
        """Drop the waiting entry, and nothing before it."""
        last = self.last
        if not last.question:
            raise IllegalMove(
                "Nothing is waiting for an answer. 'undo' takes back the last command."
            )
        if last.kind == "clock":
            raise IllegalMove(
                "Time is passing, and there is no action to cancel. Answer this, or 'undo' the "
                f"last command. {last.question.prompt}"
            )
        then = " Type a move in its place, or 'go'." if last.follows and not last.player else ""
        pending = self.pending_at(self.length - 1)
        notice = f"Undone: {_in_words(pending, last)}{'.' if then else ''}{then}"
        if last.player and last.follows:
            holds.release(pending, last.player)
        if still_held(pending.system, pending.position, pending.table):
            pending.go_on()
        return Change(self.length - 1, pending, notice)

    def _undo(self) -> Change:
        start = self.store.command_before(self.fight, self.length)
        is_unanswered = self.last.question or _was_cut_short(self.entries(start, start + 1)[0])
        if is_unanswered and start > 2 and self.entries(start - 2, start - 1)[0].question:
            start -= 1  # The GM stepped in while this waited, and that is the command to take back.
        if start == 0:
            return self._undo_opening()
        before, undone, *later = self.entries(start - 1, self.length)
        notice = f"Undone: {shortly(undone)}"
        if held := [each.player for each in later if each.player not in (None, undone.player)]:
            whose = listed(dict.fromkeys(filter(None, held)), "and")
            notice = f"{notice.rstrip('.')}. So is the held move of {whose}, which is held again."
        return Change(start, self.pending_after(before), notice)

    def _undo_opening(self) -> Change:
        """No command has been given, but an opening roll may have been mistyped at its prompt."""
        opening = [entry for entry in self.entries(1, self.length) if not entry.command]
        pending = self.pending_at(1)
        pending.ask_again(answer for entry in opening for answer in entry.answers)
        if not pending.kept:
            raise IllegalMove("There is nothing to undo.")
        pending.go_on()
        return Change(1, pending, "Undone: the opening rolls")

    def _redo(self) -> Change:
        undone = self.entries(self.length, None)
        if not undone:
            raise IllegalMove("There is nothing to redo.")
        # A command that was given while an entry waited comes with that entry's replay.
        replays = self.last.question and undone[1:] and undone[1].command == self.last.command
        first = 2 if replays else 1
        commands = (place for place in range(first, len(undone)) if not undone[place].follows)
        count = next(commands, len(undone))
        pending = self.pending_after(undone[count - 1])
        return Change(self.length + count, pending, f"Redone: {shortly(undone[0])}")

    def _repeat(self, changes: str, reroll: bool) -> Change:
        """Run the last command again: amended with its dice kept, or as it was with new ones."""
        if not (changes or reroll):
            raise MalformedCommand("Say what to change, as in 'amend stunt 2' or 'amend damage=3'.")
        start, settings = self._last_command()
        old = self.entries(start, self.length)
        opens = self._opens(start)
        if not (opens or _was_typed(old[0])):
            raise IllegalMove("The last entry is no command, so it can't be repeated.")
        kept = start + 1 if opens else start
        pending = self.pending_at(kept)
        answers = [answer for entry in old for answer in (*entry.kept, *entry.answers)]
        if reroll and not any(answer.dice for answer in answers):
            raise IllegalMove("The last command rolled no dice.")
        for setting in settings:
            pending.run("gm", setting.command, Script(giver_of(setting)))
        if reroll:
            pending.table = pending.table.but(answered=past_rolls(pending.table.answered, old))
        else:
            pending.keep(answers)
        preface = REROLLED if reroll else f"The GM amended this: {changes}"
        if old[0].kind == "action":
            script = Script(GM, corrections=old[0].corrections, stories=stories_to_repeat(old[0]))
            pending.run("action", amended(pending, old[0], changes), script, preface=preface)
        else:
            presets = take_presets(self.pending_after(self.last).context(GM), Words(changes))
            pending.spare.presets = list(presets)
            if not opens:
                script = Script(giver_of(old[0]))
                pending.run("gm", old[0].command, script, preface=preface)
                # What the old line typed is either kept as an answer, or has been replaced.
                pending.spare.presets = [each for each in pending.spare.presets if each in presets]
        pending.go_on(preface if opens else "")
        pending.refuse_spare(GM)
        return Change(kept, pending)

    def _last_command(self) -> tuple[int, list[Entry]]:
        """The entry that `amend` repeats, and any settings that must now come before its rolls.

        The opening rolls stay within reach while nothing has happened but such as `dice typed`.
        Narration puts nothing out of reach.
        """
        last = self.store.command_before(self.fight, self.length)
        told: list[Entry] = []
        while last and (entry := self.entries(last, last + 1)[0]).command.startswith(f"{SAY} "):
            if entry.kind != "gm":
                break
            told.insert(0, entry)
            last = self.store.command_before(self.fight, last)
        start, settings = last, list(told)
        while start:
            before, entry = self.entries(start - 1, start + 1)
            same = entry.position == before.position and entry.table.auto == before.table.auto
            if entry.kind != "gm" or entry.answers or not same or not _was_typed(entry):
                break
            settings.insert(0, entry)
            start = self.store.command_before(self.fight, start)
        return (start, settings) if self._opens(start) else (last, told)

    def _opens(self, number: int) -> bool:
        """Whether the opening rolls of a scene come after this entry."""
        (entry,) = self.entries(number, number + 1)
        return entry.position["stage"] == "unstarted" and not entry.question


def _in_words(before: Pending, entry: Entry) -> str:
    """A fighter's action in the game's words. Any other entry is named by its command."""
    if entry.kind == "action":
        with suppress(CommandError):  # It may be cancelled because the rules no longer read it.
            sentence = read_sentence(before.context(GM), entry.command)
            if actor := sentence.actor:
                said = say_sentence(before.system, before.position, sentence, actor)
                return f"{actor}'s “{said}”"
    return shortly(entry).rstrip()


def shortly(entry: Entry) -> str:
    """Its command, with only the name of any fighter whose whole sheet is in it."""
    opening, brace, _ = entry.command.partition(" {")
    if entry.kind == "gm" and brace and opening == "join":
        names = (name for event in entry.events if event.kind == "gm" for name in event.about)
        return " ".join([opening, *dict.fromkeys(names)])
    return opening if brace and opening.startswith("update ") else entry.command[:200]


def _was_typed(entry: Entry) -> bool:
    return entry.kind == "action" or entry.command.partition(" ")[0] in gm.COMMANDS


def _was_cut_short(entry: Entry) -> bool:
    """Whether the GM's last correction ended it, so that the open question was never answered."""
    answered = [answer.key for answer in entry.answers]
    return bool(entry.corrections) and entry.corrections[-1].at not in answered
