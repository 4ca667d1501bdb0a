"""What a line means for the log: an answer, an action, a GM's command or a step through history."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from mindfray.core.errors import CommandError, IllegalMove, MalformedCommand, NotAllowed
from mindfray.fight.history import camp, gm
from mindfray.fight.history.amendments import amended, past_rolls
from mindfray.fight.history.pending import Pending
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.script import Response, Script, giver_of
from mindfray.fight.language.parse import ANY_ROLL, Context, read_sentence, take_presets
from mindfray.fight.language.sentence import say_sentence
from mindfray.fight.language.words import Words
from mindfray.fight.views.viewer import GM, Viewer
from mindfray.referee.position import Position
from mindfray.store.fights import Store
from mindfray.store.records import Entry, Question

REROLLED = "The GM rerolled this."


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
        command = _gm_command(pending.context(viewer), line, question)
        rest = line.partition(" ")[2]
        withdrawing = command == "cancel" and question and question.is_request_of(viewer.fighter)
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
                self.last, Response(question.key, line.removeprefix(f"{ANY_ROLL} "), viewer)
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
        pending.resume(self.last.but(answers=answers[:place]))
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
        then = " Type a move in its place, or 'go'." if last.follows else ""
        pending = self.pending_at(self.length - 1)
        notice = f"Undone: {_in_words(pending, last)}{'.' if then else ''}{then}"
        return Change(self.length - 1, pending, notice)

    def _undo(self) -> Change:
        start = self.store.command_before(self.fight, self.length)
        is_unanswered = self.last.question or _was_cut_short(self.entries(start, start + 1)[0])
        if is_unanswered and start > 2 and self.entries(start - 2, start - 1)[0].question:
            start -= 1  # The GM stepped in while this waited, and that is the command to take back.
        if start == 0:
            return self._undo_opening()
        before, undone = self.entries(start - 1, start + 1)
        return Change(start, self.pending_after(before), f"Undone: {undone.command[:200]}")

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
        return Change(self.length + count, pending, f"Redone: {undone[0].command[:200]}")

    def _repeat(self, changes: str, reroll: bool) -> Change:
        """Run the last command again: amended with its dice kept, or as it was with new ones."""
        if not (changes or reroll):
            raise MalformedCommand("Say what to change, as in 'amend stunt 2' or 'amend damage=3'.")
        start, settings = self._last_command()
        old = self.entries(start, self.length)
        opens = self._opens(start)
        was_typed = old[0].kind == "action" or old[0].command.partition(" ")[0] in gm.COMMANDS
        if not (opens or was_typed):
            raise IllegalMove("The last entry is no command, so it can't be repeated.")
        kept = start + 1 if opens else start
        pending = self.pending_at(kept)
        answers = [answer for entry in old for answer in (*entry.kept, *entry.answers)]
        if reroll and not any(answer.dice for answer in answers):
            raise IllegalMove("The last command rolled no dice.")
        for setting in settings:
            pending.run("gm", setting.command, Script(GM))
        if reroll:
            pending.table = pending.table.but(answered=past_rolls(pending.table.answered, old))
        else:
            pending.keep(answers)
        preface = REROLLED if reroll else f"The GM amended this: {changes}"
        if old[0].kind == "action":
            script = Script(GM, corrections=old[0].corrections)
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
        """
        start = last = self.store.command_before(self.fight, self.length)
        settings: list[Entry] = []
        while start:
            before, entry = self.entries(start - 1, start + 1)
            same = entry.position == before.position and entry.table.auto == before.table.auto
            if entry.kind != "gm" or entry.answers or not same:
                break
            settings.insert(0, entry)
            start = self.store.command_before(self.fight, start)
        return (start, settings) if self._opens(start) else (last, [])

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
    return entry.command[:200].rstrip()


def _was_cut_short(entry: Entry) -> bool:
    """Whether the GM's last correction ended it, so that the open question was never answered."""
    answered = [answer.key for answer in entry.answers]
    return bool(entry.corrections) and entry.corrections[-1].at not in answered


def _gm_command(context: Context, line: str, question: Question | None) -> str | None:
    """The GM's command that begins the line, unless that word is a verb, a name or an answer."""
    word, _, rest = line.partition(" ")
    command = word.casefold()
    if command not in gm.COMMANDS or command in context.verbs:
        return None
    if question and command == question.purpose and gm.COMMANDS[command].gives_way:
        return None
    could_act = gm.COMMANDS[command].gives_way or rest.partition(" ")[0] in context.verbs
    return None if word in context.names and could_act else command
