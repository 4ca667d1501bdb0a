"""Routes for odds, advice and reports."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, Any, TypeVar

from fastapi import Query, Request
from pydantic import Field
from starlette.exceptions import HTTPException

from mindfray import api
from mindfray.fight.review.telling import check_side
from mindfray.odds.lab.advise import Advice
from mindfray.odds.lab.audit.result import Audit
from mindfray.odds.lab.balance import Balance
from mindfray.odds.lab.compare import Comparison
from mindfray.odds.lab.preview import Preview
from mindfray.odds.lab.review.result import Review
from mindfray.odds.lab.sweep import Sweep
from mindfray.odds.result import Odds
from mindfray.web import limits
from mindfray.web.faults import in_thread
from mindfray.web.routes.shared import (
    TheHub,
    TheRoom,
    WithParty,
    for_guests,
    for_the_gm,
)

T = TypeVar("T")
_EXPERT = "Add `good_play`: the odds if the foes play well, and if everyone does. It is slow."
_LEARNING = "Learn good play however long it takes, or do without. A small fight has it unasked."
_EFFORT = "Times the usual work. Four times as much halves the margins."


class Method(WithParty):
    exact: bool = False
    simulate: int | None = Field(None, ge=1, le=limits.SIMULATED_FIGHTS)
    seed: int = Field(0, ge=0, lt=2**63)

    def method(self) -> dict[str, Any]:
        return self.model_dump(include={"exact", "simulate", "seed", "expert"})


class OddsWanted(Method):
    expert: bool = Field(False, description=_EXPERT)


class BalanceWanted(OddsWanted):
    vary: str = Field(description="The number to change, such as Warden.willpower")
    side: str
    target: float = 0.5


class SweepWanted(Method):
    axes: dict[str, list[Any] | None] = Field(description='Such as {"foes.willpower": [4, 6]}')


class ComparisonWanted(Method):
    b: dict[str, Any] = Field(max_length=200, description="The changes that make B from A")


class AuditWanted(WithParty):
    expert: bool | None = Field(None, description=_LEARNING)
    effort: float = Field(1, description=_EFFORT)
    seed: int = Field(0, ge=0, lt=2**63)


guests, gm = ROUTERS = for_guests(), for_the_gm()


@gm.get("/fights/{fight}/odds")
async def fight_odds(
    request: Request,
    hub: TheHub,
    room: TheRoom,
    expert: Annotated[bool, Query(description=_EXPERT)] = False,
) -> Odds:
    now = api.Snapshot.of(room.fight)
    return await _while_wanted(request, hub.lab.run(api.odds, now, spread=True, expert=expert))


@gm.get("/fights/{fight}/previews")
async def preview_moves(
    request: Request, hub: TheHub, room: TheRoom, fighter: str | None = None
) -> list[Preview]:
    """Each move's chance to hit, and its damage."""
    return await _while_wanted(
        request, hub.lab.run(api.preview, api.Snapshot.of(room.fight), fighter)
    )


@gm.get("/fights/{fight}/advice")
async def rank_moves(
    request: Request, hub: TheHub, room: TheRoom, fighter: str | None = None
) -> Advice:
    return await _while_wanted(
        request, hub.lab.run(api.advise, api.Snapshot.of(room.fight), fighter)
    )


@gm.post("/odds")
async def encounter_odds(request: Request, hub: TheHub, body: OddsWanted) -> Odds:
    encounter = await body.read(hub)
    return await _while_wanted(
        request, hub.lab.run(api.odds, encounter, spread=True, **body.method())
    )


@gm.post("/balance")
async def balance_encounter(request: Request, hub: TheHub, body: BalanceWanted) -> Balance:
    """Its `key` and `value` make a change, with which to start a fight or save an encounter."""
    aim = body.model_dump(include={"vary", "side", "target"})
    encounter = await body.read(hub)
    return await _while_wanted(request, hub.lab.run(api.balance, encounter, **aim, **body.method()))


@gm.post("/sweep")
async def sweep_encounter(request: Request, hub: TheHub, body: SweepWanted) -> Sweep:
    """Each cell's `values` are changes."""
    encounter = await body.read(hub)
    return await _while_wanted(
        request, hub.lab.run(api.sweep, encounter, body.axes, **body.method())
    )


@gm.post("/compare")
async def compare_encounters(request: Request, hub: TheHub, body: ComparisonWanted) -> Comparison:
    a = await body.read(hub)
    b = await in_thread(api.load, a, body.b)
    return await _while_wanted(request, hub.lab.run(api.compare, a, b, **body.method()))


@gm.post("/audit")
async def audit_encounter(request: Request, hub: TheHub, body: AuditWanted) -> Audit:
    """Which traits, powers, moves and rulings matter, and whether the fight drags."""
    method = body.model_dump(include={"expert", "effort", "seed"})
    return await _while_wanted(request, hub.lab.run(api.audit, await body.read(hub), **method))


@gm.get("/fights/{fight}/review")
async def review_fight(
    request: Request,
    room: TheRoom,
    side: str | None = None,
    shared: Annotated[bool, Query(description="Only what the players could see")] = False,
    expert: Annotated[bool | None, Query(description=_LEARNING)] = None,
    effort: Annotated[float | None, Query(description=_EFFORT)] = None,
) -> Review:
    """What decided the fight. Unless it is told how, it gives the latest if that is up to date."""
    check_side(side, room.fight.position)
    if not room.reviews.is_up_to_date or (expert, effort) != (None, None):
        await _while_wanted(request, room.reviews.make(expert, 1 if effort is None else effort))
    return room.reviews.told(shared=shared, side=side)


@gm.put("/fights/{fight}/shared-review")
async def share_review(request: Request, room: TheRoom) -> Review:
    """Let the players read the latest review, without its secrets."""
    if not room.reviews.is_up_to_date:
        await _while_wanted(request, room.reviews.make())
    room.reviews.share()
    return room.reviews.shared()


@gm.delete("/fights/{fight}/shared-review", status_code=204)
async def withdraw_review(room: TheRoom) -> None:
    room.reviews.withdraw()


@guests.get("/fights/{fight}/shared-review")
async def read_shared_review(room: TheRoom) -> Review:
    return room.reviews.shared()


async def _while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Stop the work if the caller hangs up."""
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=0.5))[0]:
            if await request.is_disconnected():
                raise HTTPException(408, "The caller hung up.")
        return task.result()
    finally:
        task.cancel()
