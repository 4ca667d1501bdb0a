"""Playing in the terminal: the prompt, and the commands that only look at the fight."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast, get_args

from rich.text import Text

from mindfray import api
from mindfray.cli import show_fight, show_odds
from mindfray.cli.screen import complain, progress, show
from mindfray.core import When
from mindfray.core.errors import MalformedCommand, MindfrayError, listed
from mindfray.fight import guide
from mindfray.fight.language.words import Words, clean, number, one_of
from mindfray.fight.views.posts import PostFormat
from mindfray.fight.views.screen import View
from mindfray.fight.views.viewer import GM, Viewer
from mindfray.files import import_characters, read_limited
from mindfray.referee.encounter import sheet_data
from mindfray.store.database import default_home

_RECAP_LINES = 12


class Session:
    def __init__(self, fight: api.Fight) -> None:
        self.fight = fight
        self.system = fight.encounter.system
        self.queries: dict[str, tuple[str, str, Callable[[str], None]]] = {
            "status": ("", "Everyone's tracks, defences and turn", self._status),
            "moves": ("", "Some moves, with their chances to hit and their damage", self._moves),
            "odds": ("", "Who will win from here", self._odds),
            "advise": ("", "The moves, ranked by the chance of winning", self._advise),
            "log": ("[N]", "The latest entries", self._log),
            "post": ("[discord|bbcode]", "What is new, for a forum or a chat", self._post),
            "sheet": ("[NAME]", "Traits and derived figures", self._sheet),
            "rules": ("", "The system's moves and switches", self._rules),
            "import": ("FILE [SIDE]", "Bring in the fighters of a character file", self._import),
            "help": ("[WORD]", "", self._help),
        }

    def query(self, line: str) -> bool:
        """Answer the line if it only looks at the fight, and say whether it did."""
        word, _, rest = clean(line).partition(" ")
        word = "help" if word == "?" else word
        is_a_name = any(word == each.name for each in self.fight.position.fighters)
        if is_a_name or word.casefold() not in self.queries:
            return False
        self.queries[word.casefold()][2](rest)
        return True

    def command(self, viewer: Viewer, line: str, revision: int | None = None) -> None:
        reply = self.fight.do_as(viewer, line, revision)
        show_fight.log(reply.log)
        if reply.notice:
            show(Text(reply.notice, "yellow"))

    def recap(self) -> None:
        view = self.fight.view_as(GM, entries=_RECAP_LINES)
        recent = view.log
        while len(recent) > 1 and sum(map(len, recent)) > _RECAP_LINES:
            recent = recent[1:]
        show_fight.log(recent)
        show("")
        show_fight.cards(view)

    def run(self) -> None:
        self.recap()
        attack = f" {self.system.verbs[0].word} "
        attacks = [move for move in self.fight.moves_as(GM) if attack in move]
        simplest = min(attacks, key=len, default="status")
        show(Text(f"Try '{simplest}', 'go', 'undo', 'odds' or 'help'.", "dim"))
        for line in self._lines():
            if line.strip().casefold() in ("quit", "exit"):
                break
            try:
                if (line.strip() or self.fight.question) and not self.query(line):
                    self.command(GM, line)
            except MindfrayError as error:
                complain(str(error))
            except KeyboardInterrupt:
                continue
        show(Text(f"Saved. Resume with: mindfray play {self.fight.id}", "dim"))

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
            show(Text(f"{view.status} Next: {commands} or quit.", "dim"))
        else:
            show_fight.next_up(view)

    def _prompt(self) -> Callable[[View], str]:
        from mindfray.cli.prompt import Prompt

        return Prompt(self._completions, default_home() / "history").read

    def _completions(self, line: str) -> dict[str, str]:
        found = guide.completions(self.system, self.fight.position, self.fight.question, line)
        return found | {
            word: query[1]
            for word, query in self.queries.items()
            if word.startswith(line.casefold())
        }

    def _status(self, _: str) -> None:
        view = self.fight.view_as(GM, entries=1)
        show_fight.cards(view)
        show_fight.next_up(view)

    def _moves(self, name: str) -> None:
        show_odds.previews(api.preview(self.fight, self._name(name)))

    def _odds(self, _: str) -> None:
        with progress("Odds") as report:
            found = api.odds(self.fight, progress=report)
        show_odds.odds(found)

    def _advise(self, name: str) -> None:
        with progress("Advice") as report:
            found = api.advise(self.fight, self._name(name), progress=report)
        show_odds.advice(found)

    def _log(self, count: str) -> None:
        if (entries := number(count or "10")) is None:
            raise MalformedCommand("log takes a number of entries.")
        show_fight.log(self.fight.view_as(GM, entries=entries).log)

    def _post(self, style: str) -> None:
        known = one_of(style or "text", get_args(PostFormat), "a format")
        print_post(self.fight.post(cast(PostFormat, known)))

    def _rules(self, _: str) -> None:
        show_fight.rules(self.system)

    def _sheet(self, name: str) -> None:
        described = api.sheet(self.fight)
        wanted = self._name(name)
        described["fighters"] = [
            each for each in described["fighters"] if wanted in (None, each["name"])
        ]
        show_fight.sheets(described, self.system)

    def _import(self, line: str) -> None:
        words = Words(line)
        path = Path(words.take("a file").text).expanduser()
        side = " ".join(word.text for word in words.rest()) or self._players_side()
        for imported in import_characters(read_limited(path), path.name, self.system, side=side):
            show_fight.imported(imported)
            self.command(GM, f"join {json.dumps(sheet_data(imported.sheet), ensure_ascii=False)}")

    def _players_side(self) -> str:
        sides = self.fight.position.sides
        if side := self.fight.encounter.players_side(sides):
            return side
        raise MalformedCommand(
            f"No side is the players', so name one after the file: {listed(sides)}."
        )

    def _help(self, subject: str) -> None:
        rows = [
            (f"{word} {usage}".rstrip(), what)
            for word, (usage, what, _) in self.queries.items()
            if what
        ]
        looking = guide.Topic("Looking", [*rows, ("quit", "Leave. Every command is already saved")])
        if subject.casefold() in self.queries:
            show_fight.topics([looking])
        elif subject:
            show_fight.topics(guide.help_on(self.system, subject))
        else:
            show_fight.topics([*guide.help_on(self.system), looking])

    def _name(self, text: str) -> str | None:
        names = [each.name for each in self.fight.position.fighters]
        return Words(text).required_name(names) if text else None


def print_post(messages: list[str]) -> None:
    for place, message in enumerate(messages):
        if place:
            print()
            complain(f"── message {place + 1} of {len(messages)} ──", "dim")
        print(message, flush=True)
