"""What to do now: the open question, the moves on offer, or how the fight ended."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mindfray.core import System, Ticks, When
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import Sentence
from mindfray.fight.views.screen import QuestionView, View
from mindfray.fight.views.viewer import Viewer
from mindfray.odds.lab.preview import Preview
from mindfray.referee import autopilot
from mindfray.referee.notation import spell_action, spell_name
from mindfray.referee.wording import Said, say_moves
from mindfray.store.records import TableState
from mindfray.text import capitalised
from mindfray.web.hub import Room
from mindfray.web.live_odds import Figures
from mindfray.web.pages.charts import average, rounded
from mindfray.web.pages.markup import Child, Node, entry, h, icon, segments, spoken, tap
from mindfray.web.pages.panels import brief, recap

_DICE_HELP = (
    "Type the faces with spaces between, or one number for the total. "
    "One die's face goes in brackets: [7]."
)


class Offer(NamedTuple):
    line: str
    sentence: Sentence
    said: Said

    @property
    def target(self) -> str | None:
        return next((name for clause in self.sentence.clauses for name in clause.targets), None)


def offers(room: Room, view: View, actor: str, viewer: Viewer) -> list[Offer]:
    """The GM's menu knows the targets' numbers. A player's is drawn up without them."""
    system = room.fight.encounter.system
    position = room.fight.position
    if viewer.is_gm:
        menu = autopilot.menu(room.ask, position, position.seat(actor))
        lines = [spell_action(system, position, action) for action in menu]
    else:
        lines = room.fight.moves_as(viewer)
    spelt = {card.name: spell_name(system, card.name) for card in view.fighters}

    sheet = position.fighters[position.seat(actor)].sheet

    def read(line: str) -> Offer:
        # A crowd is slow to search.
        named = [name for name, spelling in spelt.items() if spelling in line]
        sentence = read_sentence(Context(system, position, TableState(), named, [actor]), line)
        moves = [clause.move for clause in sentence.clauses for _ in range(clause.times)]
        return Offer(line, sentence, say_moves(system, moves, sheet))

    return [read(line) for line in lines]


@dataclass
class Menu:
    """The moves of one fighter who is due, against the target that is picked."""

    due: list[str]
    actor: str
    offers: list[Offer]
    picked: dict[str, str] = field(default_factory=dict)
    """Each actor's target, which is remembered from turn to turn."""

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(offer.target for offer in self.offers if offer.target))

    @property
    def target(self) -> str | None:
        picked = self.picked.get(self.actor)
        return picked if picked in self.targets else next(iter(self.targets), None)


def turn(
    system: System, view: View, menu: Menu | None, figures: Figures | None, *, may_act: bool
) -> Node:
    """Only the GM is given `figures`."""
    gm = figures is not None
    body: Child
    if view.question:
        body = _question(view.question, gm)
    elif menu:
        body = _moves(system, view, menu, figures)
    else:
        over = gm and view.over and not view.waiting
        free = any(
            verb.when in (When.ANY_TIME, When.OPENING) and not verb.gm for verb in system.verbs
        )
        offers_free_move = may_act and free and not (view.over or view.waiting)
        body = [
            _headline(view.clock, view.status),
            view.request and tap("btn", "line", "cancel", "Withdraw the request"),
            over and _aftermath(system, view),
            offers_free_move and tap("btn", "compose", "", "Make a free move…"),
        ]
    mood = "over" if view.over else ""
    if view.question or menu:
        mood = "yours"
    return h(
        f"section.panel.turn.{mood}",
        body,
        recap(view, lands_later=isinstance(system.clock, Ticks) and bool(system.clock.deliver)),
        data_revision=view.revision,
        aria_label="Now",
    )


def _headline(above: str, text: str) -> Node:
    return h("header", h("p.eyebrow", above), h("h2", text), aria_live="polite")


def _aftermath(system: System, view: View) -> Node:
    can_rest = any(verb.when is When.AFTER for verb in system.verbs)
    opposed = len({card.side for card in view.fighters if not card.out}) > 1
    return h(
        ".buttons",
        can_rest and tap("btn", "compose", "", "Rest and recover…"),
        tap("btn", "join", "", "Add a fighter…"),
        tap(f"btn.{'primary' * opposed}", "line", "scene", "Next scene"),
        tap("btn", "post", "", "Copy a post"),
        h("a.btn", "Another fight", href="/"),
    )


def _question(question: QuestionView, gm: bool) -> Iterator[Child]:
    if question.kind == "roll":
        yield _headline("A roll is needed", question.prompt)
        yield h("", _typed_answer(question, "Faces or total"), h("p.hint", _DICE_HELP))
    else:
        yield _headline("An answer is needed", question.prompt)
    answers = zip(question.options, question.labels, strict=True)
    buttons = (tap("btn.answer", "line", *each, data_first=True) for each in answers)
    yield h(".answers", buttons)
    if question.kind == "option" and not question.options:
        yield _typed_answer(question, spoken(question.purpose))
    yield h(
        ".buttons",
        question.kind == "choice" and tap("btn", "answer", "", icon("edit"), "Another answer…"),
        gm and question.in_action and tap("btn.quiet", "line", "cancel", "Cancel the action"),
    )


def _typed_answer(question: QuestionView, label: str) -> Node:
    """Each question has a field of its own, so that nothing typed for one is sent to the next."""
    prompt = question.prompt
    return entry("line", "", label, "Enter", data_first=True, data_question=prompt, key=prompt)


def _moves(system: System, view: View, menu: Menu, figures: Figures | None) -> Iterator[Child]:
    advice = figures.advice.get(menu.actor) if figures else None
    best = advice.clear_best.command if advice and advice.clear_best else None
    best_target = next((offer.target for offer in menu.offers if offer.line == best), None)
    yield _headline(view.clock, f"{menu.actor} to act" if figures else f"Your move, {menu.actor}")
    yield brief(view, menu.actor)
    if len(menu.due) > 1:
        yield _picker("Due together", "actor", {name: name for name in menu.due}, menu.actor)
    if len(targets := menu.targets) > 1:
        in_seat_order = (card.name for card in view.fighters if card.name in targets)
        labels = {name: [name, name == best_target and icon("star")] for name in in_seat_order}
        yield _picker("Target", "target", labels, menu.target)
    wanted = (None, menu.target)
    shown = (offer for offer in menu.offers if offer.target in wanted)
    yield h(".moves", (_offer(system, offer, figures, offer.line == best) for offer in shown))
    yield h(
        ".buttons",
        tap("btn", "compose", "", icon("edit"), "Another move…"),
        figures
        and menu.actor == menu.due[0]
        and tap("btn", "line", "go", icon("smart_toy"), "Let the tactic act"),
    )


def _picker(label: str, action: str, options: dict[str, Any], chosen: str | None) -> Node:
    return h(".picker", h("span.eyebrow", label), segments(label, action, options, chosen))


def _offer(system: System, offer: Offer, figures: Figures | None, best: bool) -> Node:
    clauses = offer.sentence.clauses
    options = " · ".join(offer.said.particulars)
    about = h("small.options", options) if options else h("small", clauses[-1].verb.help)
    preview = figures.previews.get(offer.line) if figures else None
    is_an_attack = any(type(each.move) is type(system.verbs[0].move) for each in clauses)
    can_hit = is_an_attack or (preview and preview.hit)
    title = h(
        "span",
        h("strong", capitalised(offer.said.deed)),
        offer.target and f" → {offer.target}",
        best and h("span.pill", icon("star"), "Best move"),
    )
    what = h("span.what", title, about)
    chances = figures and can_hit and _chances(preview)
    label = f"Adjust: {offer.said}"
    return h(
        f".offer.{'best' * best}",
        tap("move", "line", offer.line, what, chances, data_first=True),
        tap("adjust", "compose", offer.line, icon("edit"), aria_label=label, title="Adjust"),
    )


def _chances(preview: Preview | None) -> Node:
    hit, damage = (rounded(preview.hit), average(preview.mean)) if preview else ("…", "…")
    return h(
        "span.stats",
        h("span.stat", h("b", hit), h("small", "to hit")),
        h("span.stat", h("b", damage), h("small", "damage")),
    )
