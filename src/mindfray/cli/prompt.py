"""The line editor: completion, history, and everyone's main track along the bottom."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, InMemoryHistory

from mindfray.cli.show_log import summary
from mindfray.fight.views.screen import View
from mindfray.text import printable


class Prompt(Completer):
    def __init__(self, complete: Callable[[str], dict[str, str]], history: Path) -> None:
        self._complete = complete
        can_save = os.access(history.parent, os.W_OK)
        self._session = PromptSession[str](
            history=FileHistory(history) if can_save else InMemoryHistory(),
            completer=self,
            complete_while_typing=False,
            reserve_space_for_menu=4,
        )

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        for word, hint in self._complete(line).items():
            yield Completion(word, -len(line.rpartition(" ")[2]), display_meta=hint)

    def read(self, view: View) -> str:
        due = ", ".join(card.name for card in view.fighters if card.due)
        who = f"{view.question.fighter} {view.question.purpose}?" if view.question else f"{due}>"
        return self._session.prompt(
            [("bold", printable(f"{who} "))],
            bottom_toolbar=printable(f" {view.clock} │ {summary(view)}"),
        )
