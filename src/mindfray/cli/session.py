"""Playing in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import closing

from mindfray.cli import piped, queries, show_campaign, show_fight, show_log
from mindfray.cli.coaching import Coaching
from mindfray.cli.follower import Follower
from mindfray.cli.screen import complain, say
from mindfray.core import When
from mindfray.core.errors import MindfrayError
from mindfray.fight import guide
from mindfray.fight.views.screen import View
from mindfray.fight.views.viewer import GM
from mindfray.store.database import default_home
from mindfray.store.fights import Store

_RECAP_LINES = 12


class Session:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._follower = Follower(store, name, self._announce)
        self._has_prompt = sys.stdin.isatty() and sys.stdout.isatty()
        self.fight = self._follower.fight
        self.system = self.fight.encounter.system
        self._coaching = Coaching(self.fight)

    def run(self) -> None:
        self._recap()
        self._suggest()
        with closing(self._coaching):
            self._play()
        say(f"Saved. Resume with: mindfray play {self.fight.id}", "dim")

    def _play(self) -> None:
        self._announce(self._follower.view)
        for line, since in self._lines():
            if line.strip().casefold() in ("quit", "exit"):
                break
            try:
                self._take(line, since)
            except MindfrayError as error:
                complain(str(error))
            except KeyboardInterrupt:
                continue

    def _take(self, line: str, since: int) -> None:
        self._follower.catch_up()
        if queries.answer(self.fight, GM, line, self._follower.do):
            return
        if line.strip() or self.fight.question:  # A blank line takes a question's usual answer.
            self._follower.do(line, since)

    def _lines(self) -> Iterator[tuple[str, int]]:
        if not self._has_prompt:
            return piped.lines(self._follower)
        from mindfray.cli.prompt import Prompt

        history = default_home() / "history"
        return Prompt(self._follower, self._coaching, self._completions, history).lines()

    def _recap(self) -> None:
        view = self.fight.view_as(GM, entries=_RECAP_LINES)
        recent = view.log
        while len(recent) > 1 and sum(map(len, recent)) > _RECAP_LINES:
            recent = recent[1:]
        show_log.log(recent)
        say()
        show_fight.cards(view)

    def _suggest(self) -> None:
        attack = f" {self.system.verbs[0].word} "
        attacks = [move for move in self.fight.moves_as(GM) if attack in move]
        simplest = min(attacks, key=len, default="status")
        if not self.fight.table.camp:
            say(f"Try '{simplest}', 'go', 'undo', 'odds' or 'help'.", "dim")

    def _announce(self, view: View) -> None:
        self._coaching.follow()
        if view.over and not view.waiting:
            after = [verb.word for verb in self.system.verbs if verb.when is When.AFTER]
            commands = ", ".join(
                [*after, "days" if self.fight.table.camp else "scene", "post", "undo"]
            )
            say(f"{view.status} Next: {commands} or quit.", "dim")
            show_campaign.offer_to_keep(self._store, self.fight, at_a_prompt=True)
        elif view.waiting or not self._has_prompt:
            show_log.next_up(view)

    def _completions(self, line: str) -> dict[str, str]:
        found = guide.completions(self.system, self.fight.position, self.fight.question, line)
        return found | {
            word: query.meaning
            for word, query in queries.QUERIES.items()
            if word.startswith(line.casefold())
        }
