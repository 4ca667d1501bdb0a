"""The line editor: completion, history, others' moves above and everyone's main track below."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, InMemoryHistory

from mindfray.cli.coaching import Coaching
from mindfray.cli.follower import POLL_SECONDS, Follower
from mindfray.cli.show_log import summary
from mindfray.core.errors import MindfrayError
from mindfray.text import printable


class Prompt(Completer):
    def __init__(
        self,
        follower: Follower,
        coaching: Coaching,
        complete: Callable[[str], dict[str, str]],
        history: Path,
    ) -> None:
        self._follower = follower
        self._coaching = coaching
        self._complete = complete
        self._since = follower.view.revision
        """The revision that was on screen when the line in hand was begun."""
        can_save = os.access(history.parent, os.W_OK)
        self._session = PromptSession[str](
            self._who,
            bottom_toolbar=self._toolbar,
            history=FileHistory(history) if can_save else InMemoryHistory(),
            completer=self,
            complete_while_typing=False,
            reserve_space_for_menu=4,
        )
        self._session.default_buffer.on_text_changed += lambda _: self._start_afresh_if_blank()

    def lines(self) -> Iterator[tuple[str, int]]:
        """Each line, with the revision that it was typed for."""
        while True:
            self._since = self._follower.view.revision
            try:
                line = self._session.prompt(pre_run=self._begin_following)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            yield line, self._since

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        for word, hint in self._complete(line).items():
            yield Completion(word, -len(line.rpartition(" ")[2]), display_meta=hint)

    def _begin_following(self) -> None:
        self._session.app.create_background_task(self._follow())

    async def _follow(self) -> None:
        while True:
            # Waiting comes first, so that keys typed ahead count for the prompt that was shown.
            await asyncio.sleep(POLL_SECONDS)
            with suppress(MindfrayError):  # The next command will meet it, and report it.
                if self._follower.is_behind():
                    async with in_terminal():
                        self._follower.catch_up()
                        self._start_afresh_if_blank()
                elif self._coaching.has_news():
                    async with in_terminal():
                        self._coaching.follow()
                elif self._coaching.summary():
                    self._session.app.invalidate()

    def _start_afresh_if_blank(self) -> None:
        if not self._session.default_buffer.text:
            self._since = self._follower.view.revision

    def _who(self) -> StyleAndTextTuples:
        view = self._follower.view
        due = ", ".join(card.name for card in view.fighters if card.due)
        who = f"{view.question.fighter} {view.question.purpose}?" if view.question else f"{due}>"
        return [("bold", printable(f"{who} "))]

    def _toolbar(self) -> str:
        view = self._follower.view
        parts = (view.clock, self._coaching.summary(), summary(view))
        return printable(" " + " │ ".join(filter(None, parts)))
