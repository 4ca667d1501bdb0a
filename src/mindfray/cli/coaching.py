"""Have a fight's experts learn while the terminal is open, and tell the GM how that goes."""

from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from mindfray.cli.screen import say
from mindfray.fight.experts import wording
from mindfray.fight.experts.coach import Coach
from mindfray.fight.fight import Fight

if TYPE_CHECKING:
    from mindfray.fight.experts.learner import Learner, Task


class Coaching:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._coach = Coach(lambda: self._learner)
        self._awaited: Task | None = None
        """The GM has been told that it is under way."""
        self._to_close = ExitStack()

    def follow(self) -> None:
        """Call it after any change, or when it `has_news`."""
        coach, before = self._coach, self._coach.task
        coach.follow(self._fight.encounter, self._fight.position)
        if coach.task is before and not self.has_news():
            return
        was_awaited, self._awaited = self._awaited, coach.task if coach.is_learning else None
        if coach.is_learning or coach.trouble:
            say(wording.unready(self._fight.playbook(), coach.trouble), "yellow")
        elif was_awaited and coach.task:
            say(f"{wording.READY} 'playbook' says how they will play it.", "green")
            if command := self._fight.command_to_open():
                say(f"For their opening moves, type: {command}", "green")

    def has_news(self) -> bool:
        return self._awaited is not None and self._awaited.done()

    def summary(self) -> str:
        return f"experts learning, {self._awaited.percent}%" if self._awaited else ""

    def close(self) -> None:
        self._to_close.close()

    @cached_property
    def _learner(self) -> "Learner":
        from mindfray.fight.experts.learner import Learner

        learner = Learner()
        self._to_close.callback(learner.close)
        return learner
