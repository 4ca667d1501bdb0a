"""What the live odds ask of a worker. None of it learns a lesson, which would take too long."""

from mindfray import api
from mindfray.odds.lab import stand_in
from mindfray.odds.lab.good_play import Case
from mindfray.odds.result import GoodPlay, Odds
from mindfray.odds.solve.forecast import USUAL_FIGHTS
from mindfray.odds.workers import Progress


def odds(
    now: api.Snapshot, simulate: int | None = None, progress: Progress | None = None
) -> tuple[Odds, str]:
    """With a note, if `smart` had to stand in for any expert."""
    seats = stand_in.untaught(now.encounter, now.position.as_fought)
    as_it_can_be = api.Snapshot(now.encounter, stand_in.as_smart(now.position, seats))
    found = api.odds(as_it_can_be, simulate=simulate, progress=progress)
    return found, stand_in.note(now.position, seats) if seats else ""


def has_learnt(now: api.Snapshot) -> bool:
    return not stand_in.untaught(now.encounter, now.position)


def good_play(case: Case, progress: Progress | None = None) -> GoodPlay | None:
    """None until its lesson has been learnt."""
    if not case.is_learnt():
        return None
    then = api.Snapshot(case.encounter, case.position)
    found = api.odds(then, simulate=USUAL_FIGHTS, progress=progress)
    return case.with_odds(found)
