"""Who may see what. Everything shown to a player or posted passes through `Sight`."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from mindfray.core import Fighter
from mindfray.fight.views.markup import LINK
from mindfray.fight.views.viewer import PUBLIC, Viewer
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.store.records import Event, Question, Reveal, TableState
from mindfray.text import capitalised

_ARTICLE = re.compile(r"(?:the|an?) ", re.IGNORECASE)


class Sight:
    """What one viewer may know at one moment of a fight."""

    def __init__(
        self, encounter: Encounter, position: Position, table: TableState, viewer: Viewer
    ) -> None:
        sides = {fighter.name: fighter.side for fighter in position.fighters}
        # A link can outlive its fighter, whose joining may have been undone.
        is_stranger = not viewer.is_gm and viewer.fighter not in sides
        self.viewer = PUBLIC if is_stranger else viewer
        self._own_side = sides.get(viewer.fighter) if viewer.fighter else None
        self._players_side = encounter.players_side(position.sides)
        self.encounter = encounter
        self.table = table
        self._position = position
        self.levels = {fighter.name: self._level(fighter) for fighter in position.fighters}
        self.names = [name for name in self.levels if self.knows_of(name)]
        self.hidden = [name for name in self.levels if not self.knows_of(name)]
        self.sides = list(dict.fromkeys(sides[name] for name in self.names))
        self.hidden_sides = [side for side in position.sides if side not in self.sides]
        self.veiled: dict[str, str] = {
            fighter.name: public_name
            for fighter in position.fighters
            if (public_name := fighter.sheet.known_as()) and not self._is_intimate(fighter)
        }
        """The public name of each whose true one is not known."""

    def as_for(self, viewer: Viewer) -> "Sight":
        return Sight(self.encounter, self._position, self.table, viewer)

    def _level(self, fighter: Fighter[Any]) -> Reveal:
        """How much of a fighter is seen. The first rule that fits decides."""
        # The GM sees everything.
        if self.viewer.is_gm:
            return "full"
        # A player knows their own side.
        if fighter.side == self._own_side:
            return "full"
        # What the GM has revealed or hidden holds for everyone else.
        if fighter.name in self.table.reveal:
            return self.table.reveal[fighter.name]
        # Posts and the shared screen are for the players' side, if there is one.
        if self.viewer == PUBLIC and fighter.side == self._players_side:
            return "full"
        # Anyone else is seen to be there, and no more.
        return "name"

    def _is_intimate(self, fighter: Fighter[Any]) -> bool:
        own_side = self._players_side if self.viewer == PUBLIC else self._own_side
        return self.viewer.is_gm or fighter.side == own_side

    def knows_of(self, name: str) -> bool:
        """Older lines of the log may use a name that has since been changed."""
        return self.levels.get(self.table.name_now(name), "hidden") != "hidden"

    def of_own_side(self, names: Sequence[str]) -> list[str]:
        """Those on a player's own side. For the public that is the players', and for the GM any."""
        ours = [each.name for each in self._position.fighters if self._is_intimate(each)]
        return [name for name in names if name in ours and self.knows_of(name)]

    def called(self, name: str) -> str:
        return self.veiled.get(self.table.name_now(name), name)

    @cached_property
    def only_hidden_are_due(self) -> bool:
        if not self.hidden:
            return False
        due = loop.ready(Answerer(self.encounter), self._position)
        return bool(due) and all(self._position.fighters[seat].name in self.hidden for seat in due)

    def knows_numbers(self, names: tuple[str, ...]) -> bool:
        """Numbers that are about nobody in particular are the GM's."""
        if self.viewer.is_gm:
            return True
        return bool(names) and all(self.levels.get(self.table.name_now(n)) == "full" for n in names)

    def knows_it_happened(self, event: Event) -> bool:
        return event.kind == "outcome" or all(map(self.knows_of, event.about))

    def line(self, event: Event) -> str:
        """As much of an event as may be seen."""
        return self.line_and_gist(event)[0]

    def line_and_gist(self, event: Event) -> tuple[str, str]:
        gist = self._gist(event)
        if self.viewer.is_gm:
            whole = event.text, event.quote, event.detail, event.secret
            return " ".join(filter(None, whole)), gist
        shows_numbers = event.kind != "outcome" and self.knows_numbers(event.about)
        detail = self.masked(event.detail) if shows_numbers else ""
        return " ".join(filter(None, (gist, detail))), gist

    def _gist(self, event: Event) -> str:
        """The part that has nobody's numbers in it."""
        if event.kind == "outcome":
            return self.result(event.text)
        if not self.knows_it_happened(event):
            return ""
        is_prose = event.kind == "story" or (event.kind == "gm" and not event.about)
        text = self._with_true_names(event.text) if is_prose else event.text
        return f"{self.masked(text)} {event.quote}".rstrip()

    def _with_true_names(self, prose: str) -> str:
        """The GM's "the regent" and "REGENTS" become Regent, so that they are masked too."""
        known = {each.casefold() for each in (*map(self.called, self.names), *self.sides)}
        names = {name.casefold(): name for name in self.veiled if name.casefold() not in known}
        if not names:
            return prose

        def mend(found: re.Match[str]) -> str:
            if _is_in_a_link(found):
                return found[0]
            name = names.get(found[2].casefold(), found[2])
            has_its_own_article = _ARTICLE.match(self.called(name))
            return name if has_its_own_article else f"{found[1] or ''}{name}"

        loosely = rf"(?<!\w)({_ARTICLE.pattern})?({_any_of(names.values())})s?(?!\w)"
        return re.sub(loosely, mend, prose, flags=re.IGNORECASE)

    def result(self, text: str) -> str:
        """How a fight came out, without the name of a side that nobody has seen."""
        for side in self.hidden_sides:
            text = text.replace(f"Victory for {side}.", "Victory for someone unseen.")
        return text

    def may_answer(self, question: Question) -> bool:
        # The GM may answer anything.
        if self.viewer.is_gm:
            return True
        # A player answers only what is put to their own fighter.
        if self.viewer == PUBLIC or question.answerer != self.viewer.fighter:
            return False
        # A roll whose size would give away a foe's numbers is the GM's to make.
        return self.knows_numbers(question.about)

    def masked(self, text: str, unless_in: str = "") -> str:
        """The text without the names of hidden fighters, and with public names for true ones.

        A name in `unless_in` stays, because masking one that was guessed would confirm the guess.
        """
        if not (self.hidden or self.veiled):
            return text
        public_names = {self.called(name) for name in self.names}

        def mask(found: re.Match[str]) -> str:
            name = found[0]
            if name in public_names or name in unless_in or _is_in_a_link(found):
                return name
            said = self.called(name) if self.knows_of(name) else "someone"
            return said if found.start() or said == name else capitalised(said)

        any_name = _any_of({*self.levels, *self.table.renamed, *public_names})
        return re.sub(rf"(?<!\w)({any_name})(?!\w)", mask, text)


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _is_in_a_link(found: re.Match[str]) -> bool:
    return any(link.start() < found.end() <= link.end() for link in LINK.finditer(found.string))
