"""How each expert fights, in a few sentences, from watching it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import partial
from typing import Any

from mindfray.core import Aim, Choice
from mindfray.core.moves import Move, slots
from mindfray.core.powers.words import ward
from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.decisions import Decisions, Entrant
from mindfray.odds.expert.exam import Exam
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.options import MOVES, OPENING, TARGET
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.wording import label_answer, say_moves
from mindfray.text import capitalised

_FAILED = "It found nothing better than smart, and plays as that."
_WORTH_SAYING = 0.12
_MOST_SAID = 3
_MOST_TARGETS = 3


class _Watched(ExpertLoop):
    """Notes what is decided. Each fight is its own origin."""

    def __init__(self, entrants: Sequence[Entrant], cast: Cast) -> None:
        super().__init__(entrants, cast)
        self.counts: defaultdict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        """By seat and matter: how often each thing was chosen, by its id."""
        self.firsts: defaultdict[int, dict[int, int]] = defaultdict(dict)
        """By seat and fight: the id of the first moves."""
        self.targets: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(
            lambda: defaultdict(list)
        )
        """By seat and fight: those attacked, in the order that they first were."""

    def decide(self, fights: Fights, decisions: Decisions) -> Ints:
        chosen = super().decide(fights, decisions)
        if decisions.matter == TARGET:
            return chosen
        columns = (
            decisions.seats,
            chosen,
            fights.origin[decisions.rows],
            fights.target[decisions.rows],
        )
        on_a_foe = {
            each: self._is_on_a_foe(decisions.matter, each) for each in set(chosen.tolist())
        }
        for seat, what, fight, target in zip(*(each.tolist() for each in columns), strict=True):
            self.counts[seat, decisions.matter][what] += 1
            if decisions.matter == MOVES:
                self.firsts[seat].setdefault(fight, what)
            if on_a_foe[what] and target not in self.targets[seat][fight]:
                self.targets[seat][fight].append(target)
        return chosen

    def _is_on_a_foe(self, matter: str, what: int) -> bool:
        moves = self.tables.values[what] if matter == MOVES else ()
        return any(self.system.verb(move).aim in (Aim.FOE, Aim.FOES) for move in moves)


def playbook(exam: Exam, seats: Collection[int]) -> list[list[str]]:
    """By seat."""
    loop = _Watched(exam.entrants(seats), exam.new_cast())
    exam.sit(loop)

    def sentences(seat: int) -> list[str]:
        if seat in exam.lesson.failed:
            return [_FAILED]
        return list(_Teller(loop, seat).sentences()) if seat in seats else []

    return [sentences(seat) for seat in range(len(loop.cast.names))]


class _Teller:
    def __init__(self, loop: _Watched, seat: int) -> None:
        self._loop, self._seat, self._system = loop, seat, loop.system
        self._sheet = loop.position.fighters[seat].sheet

    def sentences(self) -> Iterator[str]:
        loop, seat = self._loop, self._seat
        openings = loop.counts[seat, OPENING]
        yield from self._habits("Before {} of fights", openings, self._say_opening)
        if len(loop.position.foes(seat)) > 1 and loop.targets[seat]:
            yield self._say_targets()
        firsts = Counter(loop.firsts[seat].values())
        later = loop.counts[seat, MOVES] - firsts
        yield from self._habits("{} of first actions", firsts, self._say_moves)
        yield from self._habits("{} of later actions", later, self._say_moves)
        for choice in dict.fromkeys([*self._system.choices, ward(rules_of(self._system))]):
            when = f"{capitalised(choice.label or choice.word)}, at {{}} of its chances"
            say = partial(self._say_answer, choice)
            yield from self._habits(when, loop.counts[seat, choice.word], say)

    def _say_targets(self) -> str:
        """The likeliest first target, and then the likeliest to follow those."""
        orders, names = list(self._loop.targets[self._seat].values()), self._loop.cast.names
        said = []
        for place in range(min(_MOST_TARGETS, len(self._loop.position.foes(self._seat)) - 1)):
            orders = [each for each in orders if len(each) > place]
            if not orders:
                break
            ((target, count),) = Counter(each[place] for each in orders).most_common(1)
            said.append(f"{names[target]} ({count / len(orders):.0%})")
            orders = [each for each in orders if each[place] == target]
        return f"Goes for {', then '.join(said)}."

    def _habits(self, when: str, counts: Counter[int], say: Callable[[Any], str]) -> list[str]:
        """A sentence for each that is chosen most, with its share put into `when`.

        Those that differ only in amounts are told as the commonest.
        """
        values = self._loop.tables.values
        kinds: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
        for what, count in counts.items():
            kinds[_kind(values[what])][what] = count
        told = []
        for alike in sorted(kinds.values(), key=Counter.total, reverse=True):
            share, ((commonest, count),) = alike.total() / counts.total(), alike.most_common(1)
            words = say(values[commonest])
            if words and share >= _WORTH_SAYING:
                roughly = " The amounts vary." * (count < 0.75 * alike.total())
                told.append(f"{when.format(f'{share:.0%}')}: {words}.{roughly}")
        return told[:_MOST_SAID]

    def _say_moves(self, moves: Sequence[Move]) -> str:
        return str(say_moves(self._system, moves, self._sheet))

    def _say_opening(self, action: Any) -> str:
        return self._say_moves(action.moves[:1]) if action else ""

    def _say_answer(self, choice: Choice[Any], answer: Move) -> str:
        """Doing nothing goes without saying."""
        return "" if answer == choice.blank else label_answer(choice, answer, self._sheet)


def _kind(what: Any) -> Hashable:
    """The same moves or answer, with each amount reduced to whether there is any."""
    if hasattr(what, "_fields"):
        amounts = {name for name, slot in slots(what).items() if slot.kind == "number"}
        parts = zip(what._fields, what, strict=True)
        return type(what), *(bool(part) if name in amounts else _kind(part) for name, part in parts)
    return tuple(map(_kind, what)) if isinstance(what, tuple) else what
