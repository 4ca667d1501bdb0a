"""Keep a fight's experts learning whatever cast it has now."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mindfray.core import Sheet
from mindfray.fight.experts.play import expert_names
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

if TYPE_CHECKING:
    from mindfray.fight.experts.learner import Learner, Task


class Coach:
    """`learner` is called only if there is an expert, so other fights never load one."""

    def __init__(
        self, encounter: Encounter, learner: "Callable[[], Learner]", *, is_urgent: bool = True
    ) -> None:
        self._encounter, self._learner, self._is_urgent = encounter, learner, is_urgent
        self._cast: list[Sheet] = []
        self.task: Task | None = None

    def follow(self, position: Position) -> None:
        """Call it after any change. One that leaves the sheets alone disturbs nothing."""
        if position.decided:
            return
        has_experts = expert_names(self._encounter, position)
        cast = [each.sheet for each in position.fighters] if has_experts else []
        if cast != self._cast:
            self.stop()
            self._cast = cast
            if cast:
                learner = self._learner()
                self.task = learner.submit(self._encounter, position, is_urgent=self._is_urgent)

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
        self._cast, self.task = [], None

    @property
    def is_learning(self) -> bool:
        return self.task is not None and not self.task.done()

    @property
    def trouble(self) -> str:
        """Why the present cast could not be learnt."""
        if self.task and self.task.done() and not self.task.cancelled():
            return str(self.task.exception() or "")
        return ""
