"""What to do now: the open question, the moves on offer, or how the fight ended."""

from collections.abc import Iterator, Sequence

from mindfray.core import Power, System, Ticks, When
from mindfray.core.moves import Slot, slots
from mindfray.core.powers.moves import Ward
from mindfray.core.powers.words import NO_WARD
from mindfray.fight.views import posts
from mindfray.fight.views.screen import QuestionView, View
from mindfray.fight.views.transcript import linked
from mindfray.nodes import Child, Node, h
from mindfray.referee.notation import spell_answer
from mindfray.text import capitalised
from mindfray.web.live_odds import Figures
from mindfray.web.pages.markup import entry, icon, spoken, tap
from mindfray.web.pages.offers import Menu, buttons, picker
from mindfray.web.pages.panels import Gifts, brief, recap
from mindfray.web.pages.power_text import cost_and_doings

_DICE_HELP = (
    "Type the faces with spaces between, or one number for the total. "
    "One die's face goes in brackets: [7]."
)

_SHORT_LABEL = 32


def turn(
    system: System,
    view: View,
    gifts: Gifts,
    menu: Menu | None,
    figures: Figures | None,
    *,
    may_act: bool,
    advised: str | None = None,
    aftermath: Child = None,
) -> Node:
    """Only the GM is given `figures`, an answer that is `advised`, or an `aftermath` to offer."""
    gm = figures is not None
    body: Child
    if view.question:
        body = _question(system, view, view.question, gifts, gm, advised)
    elif menu:
        body = _moves(system, view, gifts, menu, figures)
    else:
        over = gm and view.over and not view.waiting
        free = any(
            verb.when in (When.ANY_TIME, When.OPENING) and not verb.gm for verb in system.verbs
        )
        offers_free_move = may_act and free and not (view.over or view.waiting)
        body = [
            _headline(view.clock, view.status),
            view.request and tap("btn", "line", "cancel", "Withdraw the request"),
            over and aftermath,
            offers_free_move and tap("btn", "compose", "", "Make a free move…"),
        ]
    mood = "over" if view.over else ""
    if view.question or menu:
        mood = "yours"
    return h(
        f"section.panel.turn.{mood}",
        view.held_move and _held(view.held_move),
        body,
        view.held and h("p.hint", posts.held(view)),
        recap(view, lands_later=isinstance(system.clock, Ticks) and bool(system.clock.deliver)),
        data_revision=view.revision,
        aria_label="Now",
    )


def _held(move: str) -> Node:
    return h(
        ".callout.stack",
        h("p", f"You have put in: {move}"),
        tap("btn", "line", "cancel", "Withdraw your held move"),
    )


def story_form(command: str, label: str, *before: Child) -> Node:
    box = h("textarea", name="text", rows=2, required=True, aria_label=label, placeholder=label)
    form = before, box, h("button.btn", "Say it")
    return h("form.entry.telling", form, data_do="line", data_value=command)


def throw_form(system: System, command: str, *before: Child) -> Child:
    usual = system.free_roll
    own = (
        ""
        if usual is None
        else f"{capitalised(usual.number or 'nothing')}, for the game's own dice, or "
    )
    hint = f"{own}dice such as 2d6+1. Then say what it is for."
    form = entry("line", command, "Dice, and what for", "Throw", *before, required=False)
    return [form, h("p.hint", capitalised(hint))]


def _headline(above: str, text: str) -> Node:
    return h("header", h("p.eyebrow", above), h("h2", text), aria_live="polite")


def after_a_scene(system: System, view: View, *, is_in_a_campaign: bool) -> Node:
    can_rest = any(verb.when is When.AFTER for verb in system.verbs)
    opposed = len({card.side for card in view.fighters if not card.out}) > 1
    return h(
        ".buttons",
        tap(f"btn.{'primary' * is_in_a_campaign}", "keep", view.fight, "Keep in a campaign…"),
        can_rest and tap("btn", "compose", "", "Rest and recover…"),
        tap("btn", "join", "", "Add a fighter…"),
        tap(f"btn.{'primary' * (opposed and not is_in_a_campaign)}", "line", "scene", "Next scene"),
        tap("btn", "post", "", "Copy a post"),
        h("a.btn", "Another fight", href="/"),
    )


def _question(
    system: System, view: View, question: QuestionView, gifts: Gifts, gm: bool, advised: str | None
) -> Iterator[Child]:
    if question.kind == "roll":
        yield _headline("A roll is needed", question.prompt)
        yield h("", _typed_answer(question, "Faces or total"), h("p.hint", _DICE_HELP))
    else:
        yield _headline("An answer is needed", question.prompt)
    yield question.story and h("blockquote.narration", linked(question.story))
    if asked := _to_fill_in(system, question):
        yield _answer_form(question, asked)
    if wards := wards_in(question, gifts.powers_of(question.fighter)):
        yield brief(view, gifts, question.fighter)
        powers = {spell_answer(NO_WARD, NO_WARD): None, **wards}
        yield h(".moves", (_ward(*each, advised) for each in powers.items()))
    else:
        answers = (
            _answer(option, label, advised)
            for option, label in zip(question.options, question.labels, strict=True)
        )
        yield h(".answers", answers)
    if question.kind == "option" and not question.options:
        yield _typed_answer(question, spoken(question.purpose))
    yield h(
        ".buttons",
        question.kind == "choice"
        and not asked
        and tap("btn", "answer", "", icon("edit"), "Another answer…"),
        gm and question.in_action and tap("btn.quiet", "line", "cancel", "Cancel the action"),
    )


def _to_fill_in(system: System, question: QuestionView) -> list[Slot]:
    """The numbers and flags of a GM's choice whose only ready answer is the blank one."""
    choice = next((each for each in system.choices if each.word == question.purpose), None)
    if not (question.kind == "choice" and choice and choice.gm):
        return []
    every = list(slots(choice.blank).values())
    is_blank = question.options == [spell_answer(choice.blank, choice.blank)]
    return every if is_blank and all(each.kind in ("number", "flag") for each in every) else []


def _answer_form(question: QuestionView, asked: list[Slot]) -> Node:
    def field(slot: Slot) -> Node:
        number = {"inputmode": "numeric", "autocomplete": "off", "data_question": question.prompt}
        kind = {"type": "checkbox", "value": " "} if slot.kind == "flag" else number
        control = h("input", name=slot.name, aria_label=slot.label, data_first=True, **kind)
        return h("label", slot.label, control, title=slot.option.help)

    button = h("button.btn.primary", "Answer")
    return h(
        "form.entry.named", map(field, asked), button, data_do="line", key=f"form {question.prompt}"
    )


def wards_in(question: QuestionView, powers: Sequence[Power]) -> dict[str, Power]:
    """If it asks for a ward, the powers on offer, by the answer that names each."""
    answers = {spell_answer(Ward(power.name), NO_WARD): power for power in powers}
    options = question.options if question.purpose == "ward" else ()
    return {option: answers[option] for option in options if option in answers}


def _answer(option: str, label: str, advised: str | None) -> Node:
    kind = "btn.answer.wordy" if len(label) > _SHORT_LABEL else "btn.answer"
    return tap(kind, "line", option, _star(option == advised), label, data_first=True)


def _star(is_best: bool) -> Child:
    return is_best and h("span.starred", icon("star"), role="img", aria_label="Best answer")


def _ward(answer: str, power: Power | None, advised: str | None) -> Node:
    name = h("strong", _star(answer == advised), power.name if power else "No power")
    what = h("span.what", name, power and h("small.power", cost_and_doings(power)))
    return h(".offer", tap("move", "line", answer, what, data_first=True))


def _typed_answer(question: QuestionView, label: str) -> Node:
    """Each question has a field of its own, so that nothing typed for one is sent to the next."""
    prompt = question.prompt
    return entry("line", "", label, "Enter", data_first=True, data_question=prompt, key=prompt)


def _moves(
    system: System, view: View, gifts: Gifts, menu: Menu, figures: Figures | None
) -> Iterator[Child]:
    yield _headline(view.clock, f"{menu.actor} to act" if figures else f"Your move, {menu.actor}")
    yield view.waiting and h("p.hint", f"{view.awaited} Your move will be held until its turn.")
    yield brief(view, gifts, menu.actor)
    if len(menu.due) > 1:
        yield picker("Due together", "actor", {name: name for name in menu.due}, menu.actor)
    yield buttons(system, view, menu, figures)
    yield h(
        ".buttons",
        tap("btn", "compose", "", icon("edit"), "Another move…"),
        figures
        and menu.actor == menu.due[0]
        and tap("btn", "line", "go", icon("smart_toy"), "Let the tactic act"),
    )
