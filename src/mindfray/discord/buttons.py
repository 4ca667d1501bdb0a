"""Buttons hold no state, so they work after a restart. Each says what it was made for."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal, NamedTuple, get_args

from mindfray.api import Fight, StaleCommand
from mindfray.core.errors import CommandError
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import say_sentence
from mindfray.fight.views.screen import View
from mindfray.fight.views.viewer import Viewer
from mindfray.store.channels import Button
from mindfray.store.records import TableState
from mindfray.text import capitalised

ROWS, IN_A_ROW = 5, 5
_LONGEST_LABEL = 80
Kind = Literal["line", "panel", "tell", "approve", "refuse"]


class Press(NamedTuple):
    """What a button's id says. Anyone can read that, so it holds no secret and gives no right."""

    kind: Kind
    fight: str
    number: int = 0
    """A revision, or the user who claims a fighter."""
    mark: str = ""

    def button(self, label: str, row: int = 0, *, is_main: bool = False) -> Button:
        id = f"{self.kind} {self.fight} {self.number} {self.mark}"
        return Button(id=id, label=_fitted(label), row=row, is_main=is_main)

    @classmethod
    def read(cls, id: str) -> "Press":
        kind, fight, number, mark = [*id.split(" "), "", "", ""][:4]
        if kind not in get_args(Kind) or not number.isdecimal():
            raise stale()
        return cls(kind, fight, int(number), mark)  # type: ignore[arg-type]


class Offer(NamedTuple):
    line: str
    label: str

    def mark(self, viewer: Viewer) -> str:
        return mark_of(viewer.fighter or "") + mark_of(self.line)

    def button(self, view: View, viewer: Viewer, row: int) -> Button:
        press = Press("line", view.fight, view.revision, self.mark(viewer))
        return press.button(self.label, row, is_main=True)


def offers(fight: Fight, viewer: Viewer, view: View) -> list[Offer]:
    """The answers to this viewer's question, or else their usual moves."""
    if question := view.question:
        what = capitalised(question.purpose.replace("_", " "))
        labels = (f"{what} {each}" if each.isdecimal() else each for each in question.labels)
        return list(map(Offer, question.options, labels))
    if view.request or viewer.fighter in view.held:
        return [Offer("cancel", "Withdraw it")]
    system, position = fight.encounter.system, fight.position_as(viewer)
    context = Context(system, position, TableState(), [card.name for card in view.fighters], [])
    several_are_due = sum(card.due for card in view.fighters) > 1

    def label(line: str) -> str:
        try:
            sentence = read_sentence(context, line)
        except CommandError:
            return line
        said = capitalised(say_sentence(system, position, sentence, sentence.actor or ""))
        return f"{sentence.actor}: {said}" if viewer.is_gm and several_are_due else said

    tactic = [Offer("go", "Let the tactic act")] if viewer.is_gm else []
    moves = [Offer(line, label(line)) for line in dict.fromkeys(fight.moves_as(viewer))]
    return [*tactic, *moves] if moves else []


def in_rows(offered: Iterable[Offer], view: View, viewer: Viewer, rows: range) -> list[Button]:
    """As many as fit in these rows."""
    places = (row for row in rows for _ in range(IN_A_ROW))
    return [offer.button(view, viewer, row) for offer, row in zip(offered, places, strict=False)]


def mark_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=5).hexdigest()


def shortened(text: str, most: int) -> str:
    """Counted in UTF-16 units, which are never fewer than characters."""
    units = text.encode("utf-16-le")
    return (
        text
        if len(units) <= 2 * most
        else f"{units[: 2 * most - 2].decode('utf-16-le', 'ignore')}…"
    )


def _fitted(label: str) -> str:
    """Long labels differ at their ends, so it is the middle that goes."""
    if shortened(label, _LONGEST_LABEL) == label:
        return label
    half = _LONGEST_LABEL // 2
    return shortened(label, half).removesuffix("…") + shortened(label[::-1], half)[::-1]


def stale() -> StaleCommand:
    return StaleCommand("That button is out of date, so nothing was done. /status has new ones.")
