"""All that has been learnt about an encounter, and its form in a file."""

import json
from dataclasses import dataclass, field, fields
from typing import IO, Any, Self

import numpy as np

from mindfray.odds.expert.network import Network
from mindfray.odds.expert.numbers import Scales

_NETWORKS = ("chooser", "judge")


@dataclass
class Lesson:
    of_fighters: Scales
    of_situations: Scales
    """The numbers that it looks at."""
    chooser: Network
    """What each cue adds to the worth of an option."""
    cues: dict[str, int]
    """Each one's output of `chooser`."""
    judge: Network
    """Each side's prospects in a position."""
    patience: int
    """After this tick or round it plays as `smart`, so that experts can't wait for ever."""
    temperature: float
    """An option must be worth this much more than `smart`'s to be taken."""
    failed: list[int] = field(default_factory=list)
    """The seats that learnt to do worse than `smart`, and so play as that."""
    playbook: list[list[str]] = field(default_factory=list)
    """By seat."""

    def write(self, file: IO[bytes]) -> None:
        plain = {name: value for name, value in vars(self).items() if name not in _NETWORKS}
        arrays = {
            f"{network} {name}": array
            for network in _NETWORKS
            for name, array in vars(getattr(self, network)).items()
        }
        np.savez(file, plain=json.dumps(plain), **arrays)

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        with np.load(file) as saved:
            networks: dict[str, Any] = {
                network: Network(*(saved[f"{network} {each.name}"] for each in fields(Network)))
                for network in _NETWORKS
            }
            return cls(**json.loads(saved["plain"].item()), **networks)
