"""What an expert chooses among, and the cues by which it knows one option from another."""

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import Any, NamedTuple

from mindfray.core import Aim, Choice, Fighter, Moves, System, When
from mindfray.core.moves import Move, slots
from mindfray.referee.action import Action, is_on_an_ally
from mindfray.referee.autopilot import ungranted_answers
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.referee.powers import piloting

TARGET, MOVES, OPENING = "<target>", "<moves>", "<opening>"
"""Three matters to decide. Each of a system's choices is another, named by its word."""
_A_LARGE_NUMBER = 5


class Option(NamedTuple):
    seat: int
    matter: str
    what: Any
    """A seat, some moves, an answer, an opening action, or None for no opening."""
    is_usual: bool
    """It is what `smart` would do."""


def cues(system: System, option: Option) -> dict[str, float]:
    """Options that share cues share what is learnt. Each cue is had by all, and by its seat."""
    found: defaultdict[str, float] = defaultdict(float)
    for cue, amount in _cues(system, option):
        found[f"{option.matter} {cue}"] += amount
    return {**found, **{f"{option.seat} {cue}": amount for cue, amount in found.items()}}


def kind_of(system: System, option: Option) -> str:
    """Its broadest cue, such as its verbs or its target."""
    cue, _ = next(_cues(system, option._replace(is_usual=False)))
    return f"{option.matter} {cue}"


def _cues(system: System, option: Option) -> Iterator[tuple[str, float]]:
    what = option.what
    if option.is_usual:
        yield "usual", 1
    if option.matter == TARGET:
        yield str(what), 1
    elif option.matter == OPENING:
        word = system.verb(what.moves[0]).word if what else "none"
        yield word, 1
        yield f"{word} {what and what.targets}", 1
    elif option.matter == MOVES:
        yield "+".join(system.verb(move).word for move in what), 1
        for move in what:
            word = system.verb(move).word
            yield f"any {word}", 1 / len(what)
            yield from ((cue, amount / len(what)) for cue, amount in _settings(move))
    else:
        yield "+".join(cue for cue, _ in _settings(what)), 1
        yield from _settings(what)


def _settings(move: Move) -> Iterator[tuple[str, float]]:
    for name, slot in slots(move).items():
        value = getattr(move, name)
        if value and slot.kind == "number":
            yield name, 1
            yield f"{name} amount", value / _A_LARGE_NUMBER
            yield f"{name}={value}", 0.5
        elif value and value != move._field_defaults.get(name):
            yield from ((f"{name}={part.strip()}", 1) for part in str(value).split(","))


def moves_on_offer(
    ask: Answerer, fighter: Fighter[Any], glimpse: Any, within_reach: bool
) -> tuple[Moves, ...]:
    """Beside the usual moves. Those for an ally are included."""
    if ask.encounter.system.forced(ask, fighter):
        return ()
    on_the_menu = piloting.menu(ask, fighter, glimpse, within_reach)
    if not fighter.sheet.known_powers():
        return tuple(on_the_menu)
    thrifty = piloting.without_powers(ask, fighter, glimpse)
    return (thrifty, *on_the_menu, *piloting.for_allies(ask, fighter))


def with_allies_or_not(
    ask: Answerer, menu: tuple[Moves, ...], has_an_ally: int
) -> tuple[Moves, ...]:
    system = ask.encounter.system
    return tuple(moves for moves in menu if has_an_ally or not is_on_an_ally(system, moves))


def answers_on_offer(
    ask: Answerer, choice: Choice[Any], fighter: Fighter[Any], situation: Any, experts: Set[str]
) -> tuple[Move, ...]:
    if fighter.name not in experts or not choice.arises(ask, fighter, situation):
        return ()
    answers = ungranted_answers(ask, choice, fighter, situation)
    return answers if len(answers) > 1 else ()


def openings(ask: Answerer, position: Position, seat: int) -> list[Action]:
    """The opening moves that need no grant from the GM, declared."""
    system, fighter, foes = ask.encounter.system, position.fighters[seat], position.foes(seat)
    groups: dict[Aim, list[tuple[int | None, ...]]] = {
        Aim.SELF: [(None,)],
        Aim.FOE: [(foe,) for foe in foes],
        Aim.FOES: [tuple(foes)],
        Aim.ALLY: [(ally,) for ally in position.allies(seat)],
    }
    actions = []
    for verb in (each for each in system.verbs if each.when is When.OPENING and not each.gm):
        for seats in groups[verb.aim]:
            names = tuple(None if each is None else position.fighters[each].name for each in seats)
            moves = system.declare(ask, fighter, (verb.move,) * len(seats), names)
            actions.append(Action(seat, moves, seats))
    return actions


def is_objected_to(ask: Answerer, move: Move, *fighters: Fighter[Any]) -> bool:
    return any(ask.encounter.rules.verb(move).objections(ask, *fighters, move))
