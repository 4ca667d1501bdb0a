"""The settings of the learning. They were tuned on the shipped examples: see docs/expert.md."""

from typing import NamedTuple


class Span(NamedTuple):
    """A setting that moves, by the same factor at each step, from its first value to its last."""

    first: float
    last: float

    def at(self, share_done: float) -> float:
        return float(self.first * (self.last / self.first) ** share_done)


class Regimen(NamedTuple):
    fights: int = 2048
    """Practised side by side."""
    bout: int = 8
    """The actions that each takes between one study and the next."""
    chooser_units: int = 48
    judge_units: int = 64
    batch: int = 512
    """Examples for each step of a network."""
    chooser_rate: float = 0.005
    judge_rate: float = 0.01
    temperature: Span = Span(0.4, 0.06)
    """In units of worth. Options that are within about this of the best are tried often."""
    straying: Span = Span(0.3, 0.08)
    """The share of decisions that are made at a far higher temperature."""
    stray_heat: float = 10
    whims: float = 0.6
    """The share of fights that one side begins with a whim."""
    worth: float = 0.05
    """A unit of worth, as a chance of winning an even fight."""
    trace: float = 0.9
    """How far an action is judged by what came of it, and not by the position that it left."""
    haste: float = 0.03
    """The share of a win that is lost by taking a whole fight longer over it."""
    warm_up: float = 0.04
    """The share of the work in which only the judge learns."""
