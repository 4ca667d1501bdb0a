"""Playing in the terminal."""

import sys
from collections.abc import Callable, Iterator

from mindfray import api
from mindfray.cli import queries, show_fight, show_log
from mindfray.cli.screen import complain, say
from mindfray.core import When
from mindfray.core.errors import MindfrayError
from mindfray.fight import guide
from mindfray.fight.views.screen import View
from mindfray.fight.views.viewer import GM
from mindfray.store.database import default_home

_RECAP_LINES = 12


class Session:
    def __init__(self, fight: api.Fight) -> None:
        self.fight = fight
        self.system = fight.encounter.system

    def recap(self) -> None:
        view = self.fight.view_as(GM, entries=_RECAP_LINES)
        recent = view.log
        while len(recent) > 1 and sum(map(len, recent)) > _RECAP_LINES:
            recent = recent[1:]
        show_log.log(recent)
        say()
        show_fight.cards(view)

    def run(self) -> None:
        self.recap()
        attack = f" {self.system.verbs[0].word} "
        attacks = [move for move in self.fight.moves_as(GM) if attack in move]
        simplest = min(attacks, key=len, default="status")
        say(f"Try '{simplest}', 'go', 'undo', 'odds' or 'help'.", "dim")
        for line in self._lines():
            if line.strip().casefold() in ("quit", "exit"):
                break
            try:
                if (line.strip() or self.fight.question) and not queries.answer(self.fight, line):
                    show_log.reply(self.fight.do_as(GM, line))
            except MindfrayError as error:
                complain(str(error))
            except KeyboardInterrupt:
                continue
        say(f"Saved. Resume with: mindfray play {self.fight.id}", "dim")

    def _lines(self) -> Iterator[str]:
        read = self._prompt() if sys.stdin.isatty() and sys.stdout.isatty() else None
        announced = None
        while True:
            view = self.fight.view_as(GM, entries=1)
            if view.revision != announced and (view.waiting or view.over or not read):
                self._announce(view)
            announced = view.revision
            try:
                yield read(view) if read else input()
            except KeyboardInterrupt:
                if not read:
                    return
            except EOFError:
                return

    def _announce(self, view: View) -> None:
        if view.over and not view.waiting:
            after = [verb.word for verb in self.system.verbs if verb.when is When.AFTER]
            commands = ", ".join([*after, "scene", "post", "undo"])
            say(f"{view.status} Next: {commands} or quit.", "dim")
        else:
            show_log.next_up(view)

    def _prompt(self) -> Callable[[View], str]:
        from mindfray.cli.prompt import Prompt

        return Prompt(self._completions, default_home() / "history").read

    def _completions(self, line: str) -> dict[str, str]:
        found = guide.completions(self.system, self.fight.position, self.fight.question, line)
        return found | {
            word: query.meaning
            for word, query in queries.QUERIES.items()
            if word.startswith(line.casefold())
        }
