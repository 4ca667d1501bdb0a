"""The latest review of one fight, and whether the GM has shared it. A restart forgets both."""

from collections.abc import Callable

from mindfray.core.errors import NotAllowed, StaleCommand
from mindfray.fight.fight import Fight
from mindfray.fight.review.swings import Story, go_over
from mindfray.fight.review.telling import tell
from mindfray.odds.lab.review.result import Review
from mindfray.web.analysis_queue import AnalysisQueue, Report


class Reviews:
    def __init__(self, fight: Fight, lab: AnalysisQueue, changed: Callable[[], None]) -> None:
        self._fight, self._lab, self._changed = fight, lab, changed
        self.story: Story | None = None
        self._made_at: int | None = None
        self._shared: Review | None = None

    @property
    def is_up_to_date(self) -> bool:
        return self._made_at == self._fight.revision

    @property
    def is_shared(self) -> bool:
        return self._shared is not None

    async def make(
        self, expert: bool | None = None, effort: float = 1, report: Report | None = None
    ) -> None:
        """One that was shared is taken back, since the GM has not seen the new one."""
        revision, fight = self._fight.revision, self._fight
        asked = fight.encounter, fight.entries(), expert, effort, 0
        self.story = await self._lab.run(go_over, *asked, report=report)
        self._made_at = revision
        self.withdraw()

    def told(self, *, shared: bool, side: str | None = None) -> Review:
        assert self.story
        return tell(self.story, side, shared=shared)

    def share(self) -> None:
        if not self.is_up_to_date:
            raise StaleCommand("The fight has moved on. Review it again before you share it.")
        self._shared = self.told(shared=True)
        self._changed()

    def withdraw(self) -> None:
        self._shared = None
        self._changed()

    def shared(self) -> Review:
        if not self._shared:
            raise NotAllowed("The GM has not shared a review of this fight.")
        return self._shared
