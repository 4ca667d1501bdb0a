"""A fight as one viewer sees it.

Each field is put in on purpose. Nothing is copied and then blanked.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from mindfray.core import Fighter, Rounds, System
from mindfray.core.errors import MalformedCommand, listed
from mindfray.fight.language.forms import read_answer
from mindfray.fight.views.story import Line as Line
from mindfray.fight.views.story import lines as lines
from mindfray.fight.views.titles import title
from mindfray.fight.views.viewer import PUBLIC, player_of
from mindfray.fight.views.visibility import Sight
from mindfray.referee import loop
from mindfray.referee.clock import LAP
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.referee.wording import label_answer
from mindfray.store.records import Entry, Question, Record, Reveal, TableState
from mindfray.text import capitalised


class TrackView(Record):
    name: str
    left: int
    most: int


class Handling(Record):
    """How the GM is running a fighter."""

    tactic: str
    auto: bool
    typed: bool
    asked: bool
    reveal: Reveal
    """What posts and the shared screen see."""
    notes: str
    public_name: str
    secrets: list[str]


class Card(Record):
    name: str
    side: str
    out: str
    due: bool
    when: str
    """When the fighter next acts, in words."""
    conditions: list[str]
    tracks: list[TrackView]
    defences: dict[str, str]
    gm: Handling | None


class QuestionView(Record):
    kind: Literal["roll", "choice", "option"]
    purpose: str
    fighter: str
    prompt: str
    options: list[str]
    """Some answers, ready to type."""
    labels: list[str]
    """The same, in the game's words."""
    story: str
    """What the player has narrated with a request."""
    in_action: bool
    """An action asks it, which the GM can cancel. Otherwise it comes as time passes."""


class View(Record):
    fight: str
    title: str
    system: str
    revision: int
    clock: str
    """Such as "Round 3"."""
    status: str
    """Who is next, what is awaited, or how it ended."""
    awaited: str
    """The same for a post, which says what each wait is for."""
    over: bool
    winner: str | None
    players: str | None
    """The players' side, if there is one and it is in sight."""
    fighters: list[Card]
    order: list[str]
    """Those standing, soonest first."""
    question: QuestionView | None
    """The open question, if this viewer may answer it."""
    request: str | None
    """What this player has put to the GM, and can withdraw with `cancel`."""
    waiting: bool
    """Whether any question is open."""
    held: list[str] = []  # noqa: RUF012
    """Those whose moves are in, and wait their turn."""
    held_move: str = ""
    """This player's own."""
    can_hold: list[str] = []  # noqa: RUF012
    """Those who are due on the same tick as the action that waits, and can put a move in."""
    log: list[list[Line]]
    """The latest entries, oldest first."""


def outcome(position: Position) -> str:
    return f"Victory for {position.winner}." if position.winner else "A draw: nobody is left."


def status(ask: Answerer, position: Position, last: Entry, sight: Sight) -> str:
    if question := last.question:
        if sight.may_answer(question):
            return f"Waiting: {sight.masked(question.prompt)} {question.story}".rstrip()
        if request := _request(question, sight):
            return f"Waiting for the GM to rule on “{request}”."
        if is_a_players(question, sight) and sight.knows_of(question.fighter):
            return f"Waiting for {sight.called(question.fighter)}."
        return "Waiting for the GM."
    if last.table.camp:
        return "Between fights."
    result = sight.result(outcome(position)) if position.as_fought.decided else ""
    if position.stage == "ended":
        return f"{result} Scene {last.table.scene} has ended.".lstrip()
    if result:
        return result
    due = [position.fighters[seat].name for seat in loop.ready(ask, position)]
    due = [name for name in due if sight.knows_of(name)]
    return sight.masked(f"{listed(due, 'and')} to act.") if due else "Waiting for the GM."


def is_a_players(question: Question, sight: Sight) -> bool:
    """Whether the player of the fighter whom it asks could answer it."""
    answerer = player_of(question.answerer) if question.answerer else PUBLIC
    return sight.as_for(answerer).may_answer(question)


def _awaited(question: Question, sight: Sight) -> str:
    if not sight.knows_of(question.fighter):
        return "Waiting for the GM."
    who, what = sight.called(question.fighter), question.purpose.replace("_", " ")
    is_theirs = is_a_players(question, sight)
    if not sight.knows_numbers((question.fighter,)):
        return f"Waiting for {who} to {'roll' if question.kind == 'roll' else 'choose'}."
    if question.request:
        return f"Waiting for the GM to rule on {who}'s {what}."
    if question.kind == "roll":
        return f"Waiting for {'' if is_theirs else 'the GM to make '}{who}'s {what} roll."
    if is_theirs:
        return f"Waiting for {sight.masked(question.prompt)}"
    return f"Waiting for the GM to rule on {who}'s {what}."


def clock(ask: Answerer, position: Position, table: TableState) -> str:
    if table.camp:
        return f"Day {table.camp.day}"
    time = f"{ask.encounter.system.clock.unit} {position.time}"
    if position.stage in ("unstarted", "ended"):
        return f"Scene {table.scene}"
    return f"Scene {table.scene}, {time}" if table.scene > 1 else time.capitalize()


def view(
    ask: Answerer, position: Position, entries: Sequence[Entry], sight: Sight, **heading: Any
) -> View:
    last = entries[-1]
    fighters = position.fighters
    known = [seat for seat, fighter in enumerate(fighters) if sight.knows_of(fighter.name)]
    due = [] if last.question else loop.ready(ask, position)
    standing = (seat for seat in known if seat in position.standing)
    order = sorted(standing, key=lambda seat: (seat not in due, loop.place(ask, position, seat)))
    public = Sight(ask.encounter, position, last.table, PUBLIC)
    players = ask.encounter.players_side(position.sides)
    winner = None if last.table.camp else position.winner
    now, time = status(ask, position, last, sight), clock(ask, position, last.table)
    if sight.only_hidden_are_due:
        # The time would say when they act.
        time = f"Scene {last.table.scene}"

    def card(seat: int) -> Card:
        when = _when(ask, position, seat, due)
        return _card(ask, fighters[seat], sight, seat in due, when, last.table, public)

    return View(
        **heading,
        title=title(sight),
        system=ask.encounter.system.id,
        clock=time,
        status=now,
        awaited=_awaited(last.question, sight) if last.question else now,
        over=position.decided or position.stage == "ended",
        winner=winner if winner in sight.sides else None,
        players=players if players in sight.sides else None,
        fighters=[card(seat) for seat in known],
        order=[sight.called(fighters[seat].name) for seat in order],
        question=_question(last, position, sight),
        request=_request(last.question, sight),
        waiting=last.question is not None,
        log=lines(
            entries, sight, [public, *_players(position, sight)] if sight.viewer.is_gm else []
        ),
    )


def _players(position: Position, sight: Sight) -> list[Sight]:
    """A player of the players' side. If there is no such side, then one of each."""
    someone_of = {fighter.side: fighter.name for fighter in position.fighters}
    side = sight.encounter.players_side(position.sides)
    names = [someone_of[side]] if side in someone_of else someone_of.values()
    return [Sight(sight.encounter, position, sight.table, player_of(name)) for name in names]


def _question(last: Entry, position: Position, sight: Sight) -> QuestionView | None:
    question = last.question
    if not (question and sight.may_answer(question)):
        return None
    return QuestionView(
        kind=question.kind,
        purpose=question.purpose,
        fighter=question.fighter,
        prompt=sight.masked(question.prompt),
        options=list(question.options),
        labels=_labels(sight.encounter.system, position, question),
        story=question.story,
        in_action=last.kind != "clock",
    )


def _labels(system: System, position: Position, question: Question) -> list[str]:
    if question.kind == "roll":
        return ["Roll it for me"]
    choices = {choice.word: choice for choice in system.choices}
    sheets = {fighter.name: fighter.sheet for fighter in position.fighters}
    # An old question may outlive its choice, and a newcomer is asked before they are seated.
    if question.kind == "choice" and question.purpose in choices and question.fighter in sheets:
        choice = choices[question.purpose]
        answers = (read_answer(option, choice.blank) for option in question.options)
        with suppress(MalformedCommand):
            return [label_answer(choice, each, sheets[question.fighter]) for each in answers]
    return [capitalised(option.replace("_", " ")) for option in question.options]


def _request(question: Question | None, sight: Sight) -> str | None:
    if question and question.is_request_of(sight.viewer.fighter):
        return sight.masked(question.request)
    return None


def _when(ask: Answerer, position: Position, seat: int, due: list[int]) -> str:
    timing = ask.encounter.system.clock
    if position.fighters[seat].out or position.decided or position.stage in ("unstarted", "ended"):
        return ""
    if seat in due:
        return "now"
    if isinstance(timing, Rounds):
        return f"{'this' if position.due[seat] < LAP else 'next'} {timing.unit}"
    return f"{timing.unit} {position.time + position.due[seat]}"


def _card(
    ask: Answerer,
    fighter: Fighter[Any],
    sight: Sight,
    due: bool,
    when: str,
    table: TableState,
    public: Sight,
) -> Card:
    name = fighter.name
    shown = ask.encounter.rules.status(ask, fighter)
    out, conditions = fighter.out, list(shown.conditions)
    if table.camp and out and not loop.setting_out(ask, fighter).out:
        out, conditions = "", [out, *conditions]
    tracks = []
    defences = {}
    handling = None
    if sight.levels[name] in ("tracks", "full"):
        tracks = [TrackView(**track._asdict()) for track in shown.tracks]
    if sight.levels[name] == "full":
        conditions += shown.private
        defences = {key: sight.masked(str(value)) for key, value in shown.defences.items()}
    if sight.viewer.is_gm:
        handling = Handling(
            tactic=fighter.sheet.tactic,
            auto=name in table.auto,
            typed=name in table.typed,
            asked=name in table.asked,
            reveal=public.levels[name],
            notes=fighter.sheet.notes,
            public_name=fighter.sheet.known_as() or "",
            secrets=list(shown.secrets),
        )
    return Card(
        name=sight.called(name),
        side=fighter.side,
        out=out,
        due=due,
        when=when,
        conditions=[sight.masked(each) for each in conditions],
        tracks=tracks,
        defences=defences,
        gm=handling,
    )
