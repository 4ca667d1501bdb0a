"""What each move on the menu would do: its chance to hit, and its damage."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from mindfray.core import Fighter, Ticks, listed
from mindfray.core.powers.moves import Incoming, is_attack, names_in
from mindfray.odds.batch.arrays import Floats, Ints
from mindfray.odds.batch.cast import Cast, standing
from mindfray.odds.batch.columns import Brancher, Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.packing import DAMAGE, HITS
from mindfray.odds.batch.step_tables import Rule, StepTables
from mindfray.referee.action import Action
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.referee.powers.terms import is_delivered_later
from mindfray.referee.powers.weighing import choose_ward
from mindfray.referee.wording import label_action

_ARRIVED = -1
"""The origin of a fight in which the attack has arrived."""


@dataclass(frozen=True)
class Preview:
    """Exact figures for one action, if its target follows their tactic and nobody else acts."""

    command: str
    target: str | None
    hit: float
    """The chance that at least one attack lands."""
    mean: float
    damage: dict[int, float]
    """The chance of each total, over all its targets."""
    label: str = ""
    """The command in the game's words."""
    before_action: bool = False
    """An action is waiting for an answer, and these figures are from before it."""
    notes: list[str] = field(default_factory=list)
    """What the figures suppose, such as "if Vigil uses The Hour Repeats"."""


def previews(
    encounter: Encounter,
    position: Position,
    actions: list[Action],
    tables: StepTables | None = None,
) -> list[Preview]:
    """`tables` are those of earlier previews of this encounter."""
    tables = tables or StepTables(encounter)
    tables.counts_hits = True
    cast = _Witness(Brancher(tables), position)
    loop = BatchLoop(cast)
    ask = Answerer(encounter)
    return [_preview(loop, cast, each, _wards_met(ask, position, each)) for each in actions]


def _wards_met(ask: Answerer, position: Position, action: Action) -> list[str]:
    """A note for each target whose tactic, as they now stand, would meet it with a power."""
    system, attacker = ask.encounter.system, position.fighters[action.actor]
    notes = []
    for move, seat in zip(action.moves, action.targets, strict=True):
        if seat is None or not is_attack(move):
            continue
        target = position.fighters[seat]
        verb = system.verbs[0] if is_delivered_later(system, move) else system.verb(move)
        if names := names_in(choose_ward(ask, target, Incoming(attacker.sheet, verb.word))):
            notes.append(f"if {target.name} uses {listed(names, 'and')}")
    return list(dict.fromkeys(notes))


class _Witness(Cast):
    """Notes what one fighter's attack under way does when it arrives, and ends that fight."""

    attacker = -1
    seen: list[tuple[Floats, Ints, Ints]]
    """The chances, hits and damage of the ways that it has arrived."""

    def exchange(self, fights: Fights, rows: Ints, rule: Rule, alone: bool, *values: Cells) -> None:
        if not (isinstance(self.clock, Ticks) and rule is self.clock.deliver):
            super().exchange(fights, rows, rule, alone, *values)
            return
        by_attacker = rows[fights.actor[rows] == self.attacker]
        on_attacker = rows[fights.target[rows] == self.attacker]
        on_bystanders = np.setdiff1d(rows, np.concatenate([by_attacker, on_attacker]))
        if len(on_attacker):
            super().exchange(fights, on_attacker, rule, alone)
        if len(on_bystanders):
            super().exchange(fights, on_bystanders, partial(_sparing_the_target, rule), alone)
        if len(by_attacker):
            arriving = fights.take(by_attacker)
            _stop(fights, by_attacker)
            super().exchange(arriving, np.arange(len(arriving)), rule, alone)
            self.note(arriving, [int(arriving.target[0])])

    def note(self, fights: Fights, seats: list[int]) -> None:
        cells = fights.cells(np.array(seats)[:, None], np.arange(len(fights)))
        targets = fights.at(cells.reshape(-1))
        hits = self.ask.numbers(_field, targets, HITS).reshape(cells.shape).sum(axis=0)
        damage = self.ask.numbers(_field, targets, DAMAGE).reshape(cells.shape).sum(axis=0)
        self.seen.append((fights.chance, hits, damage))


def _preview(loop: BatchLoop, cast: _Witness, action: Action, notes: list[str]) -> Preview:
    cast.attacker, cast.seen = action.actor, []
    seats = sorted({seat for seat in action.targets if seat is not None}) or [action.actor]
    fights = loop.after([action])
    if isinstance(cast.clock, Ticks) and cast.clock.deliver:
        _wait_for_it(loop, cast, fights, seats)
    else:
        cast.note(fights, seats)

    chance, hits, damage = (np.concatenate(parts) for parts in zip(*cast.seen, strict=True))
    return Preview(
        spell_action(loop.system, loop.position, action),
        None if action.target is None else cast.names[action.target],
        hit=min(1.0, float(chance[hits > 0].sum())),
        mean=float(chance @ damage),
        damage={int(each): float(chance[damage == each].sum()) for each in np.unique(damage)},
        label=label_action(loop.system, loop.position, action),
        notes=notes,
    )


def _wait_for_it(loop: BatchLoop, cast: _Witness, fights: Fights, targets: list[int]) -> None:
    """Fight on until the attack has arrived or come to nothing. Its target may answer it first."""
    attacker = cast.attacker
    bystanders = ~np.isin(cast.seats, [attacker, *targets])
    fights.due[bystanders & standing(fights.due)] = NEVER - 1
    while True:
        attackers = fights.at(fights.cells(attacker, np.arange(len(fights))))
        due = fights.due[attacker]
        under_way = (cast.ask.numbers(_is_attacking, attackers) > 0) & (due > 0) & standing(due)
        done = ~under_way & (fights.origin != _ARRIVED)
        if done.any():
            cast.note(fights.take(np.flatnonzero(done)), targets)
        if not under_way.any():
            return
        fights = fights.take(np.flatnonzero(under_way))
        loop.open(fights)
        loop.plan(fights, loop.aim(fights))
        loop.act(fights)
        fights = fights.merged()
        loop.pass_time(fights)


def _sparing_the_target(deliver: Rule, ask: Answerer, attacker: Any, target: Any) -> Any:
    """What becomes of a bystander would only multiply the branches."""
    return deliver(ask, attacker, target)[0], target


def _stop(fights: Fights, rows: Ints) -> None:
    fights.due[:, rows] = NEVER
    fights.fresh[rows] = False
    fights.origin[rows] = _ARRIVED


def _is_attacking(ask: Answerer, fighter: Fighter[Any]) -> bool:
    clock = ask.encounter.system.clock
    return isinstance(clock, Ticks) and bool(clock.aimed_at and clock.aimed_at(ask, fighter))


def _field(ask: Answerer, fighter: Any, name: str) -> int:
    return int(getattr(fighter, name))
