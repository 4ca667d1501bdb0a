"""The work behind one of the lab's questions: the quick answer, and then good play's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from mindfray import api
from mindfray.odds.lab import good_play, rebalance
from mindfray.odds.lab.balance import Balance
from mindfray.odds.result import Odds
from mindfray.odds.workers import Task
from mindfray.referee.encounter import Encounter
from mindfray.web.pages.lab_form import Dials, LabForm
from mindfray.web.pages.results import Result


class Step(NamedTuple):
    label: str
    task: Task[Any]
    """It runs in a worker."""
    answer: Callable[[Any], Result]
    """The whole answer so far, from what the task found."""


@dataclass(frozen=True)
class Job:
    quick: Task[Result]
    subject: Encounter | api.Snapshot
    simulate: int | None
    seed: int

    @classmethod
    def of(cls, form: LabForm, encounter: Encounter, now: api.Snapshot | None) -> "Job":
        """The job that the form describes. With `now`, odds are from there."""
        if form.tool == "audit":
            changes = {"all.tactic": "expert"} if form.play == "expert" else {}
            asked: dict[str, Any] = {
                "expert": form.play == "moves" or None,
                "effort": int(form.effort),
            }
            return cls(partial(api.audit, encounter, changes, **asked), encounter, None, 0)
        dials, method = Dials(encounter, form), form.method_options()
        quick: Task[Result]
        match form.tool:
            case "odds":
                quick = partial(api.odds, now or encounter, spread=True)
            case "balance":
                key = dials.chosen[0].key
                quick = partial(api.balance, encounter, key, side=form.side, target=form.chance())
            case "sweep":
                quick = partial(api.sweep, encounter, dials.axes())
            case "compare":
                labels = ("As it is", "; ".join(map(dials.said, dials.chosen)))
                quick = partial(api.compare, encounter, dials.changed_encounter(), labels=labels)
        simulate, seed = method.get("simulate"), method.get("seed", 0)
        return cls(partial(quick, **method), now or encounter, simulate, seed)

    def next_step(self, so_far: Result | None) -> Step | None:
        if so_far is None:
            return Step("Working…", self.quick, lambda found: found)
        if not isinstance(so_far, Odds | Balance):
            return None
        left = self._steps_of_good_play(so_far)[len(so_far.good_play) :]
        return left[0] if left else None

    def _steps_of_good_play(self, so_far: Odds | Balance) -> list[Step]:
        if isinstance(so_far, Balance):
            wanted = rebalance.searches(api.load(self.subject), so_far, self.simulate, self.seed)
            fuller = partial(rebalance.beside, so_far)
            return [Step(f"Balancing {each.when}…", each.run, fuller) for each in wanted]
        add = partial(good_play.beside, so_far)
        method: dict[str, Any] = {"simulate": self.simulate, "seed": self.seed}
        return [
            Step(f"Learning the odds {case.when}…", partial(case.weigh, **method), add)
            for case in api.cases_of_good_play(self.subject)
        ]
