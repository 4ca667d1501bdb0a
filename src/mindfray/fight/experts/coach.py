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

    def __init__(self, learner: "Callable[[], Learner]", *, is_urgent: bool = True) -> None:
        self._learner, self._is_urgent = learner, is_urgent
        self._course: tuple[Encounter, list[Sheet]] | None = None
        self.task: Task | None = None

    def follow(self, encounter: Encounter, position: Position) -> None:
        """Call it after any change. One that leaves the sheets and rules alone disturbs nothing."""
        if position.decided:
            return
        cast = [each.sheet for each in position.fighters]
        course = (encounter, cast) if expert_names(encounter, position) else None
        if course != self._course:
            self.stop()
            self._course = course
            if course:
                self.task = self._learner().submit(encounter, position, is_urgent=self._is_urgent)

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
        self._course = self.task = None

    @property
    def is_learning(self) -> bool:
        return self.task is not None and not self.task.done()

    @property
    def trouble(self) -> str:
        """Why the present cast could not be learnt."""
        if self.task and self.task.done() and not self.task.cancelled():
            return str(self.task.exception() or "")
        return ""
