"""The JSON API. docs/http.md describes it."""

import asyncio
from collections.abc import Awaitable
from contextlib import closing
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from mindfray import api
from mindfray.core import errors
from mindfray.fight.fight import Reply
from mindfray.fight.review.telling import check_side
from mindfray.fight.rulebook import Rulebook, rulebook
from mindfray.fight.views.posts import PostFormat
from mindfray.fight.views.screen import View
from mindfray.files import Example, examples, tidy_encounter
from mindfray.odds.lab.advise import Advice
from mindfray.odds.lab.audit.result import Audit
from mindfray.odds.lab.preview import Preview
from mindfray.odds.lab.review.result import Review
from mindfray.odds.result import Odds
from mindfray.referee.encounter import Encounter
from mindfray.store.links import Link
from mindfray.systems import find_system
from mindfray.text import printable
from mindfray.web import limits
from mindfray.web.analysis_queue import Busy
from mindfray.web.drafts import example
from mindfray.web.faults import FAULT, in_thread
from mindfray.web.guard import GM, Holder, api_error, holder_of
from mindfray.web.hub import Hub, Room

T = TypeVar("T")
_EXPERT = "Add `good_play`: the odds if the foes play well, and if everyone does. It is slow."
_LEARNING = "Learn good play however long it takes, or do without. A small fight has it unasked."
_EFFORT = "Times the usual work. Four times as much halves the margins."


class NoToken(errors.MindfrayError):
    """The token was revoked after the guard had let the request in."""


_STATUS: dict[type, int] = {
    NoToken: 401,
    errors.NotAllowed: 403,
    errors.NotFound: 404,
    errors.StaleCommand: 409,
    errors.TooLarge: 413,
    Busy: 429,
    errors.BadInput: 422,
    errors.CommandError: 422,
    errors.StoreError: 503,
    errors.MindfrayError: 500,
}


class Problem(BaseModel):
    error: str = Field(description="Its kind, such as IllegalMove or StaleCommand")
    message: str = Field(description="Its cause, written for people")


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _WithEncounter(_Body):
    encounter: str | dict[str, Any] = Field(
        description="An example's name, or the tables of an encounter file"
    )

    async def read(self) -> Encounter:
        if isinstance(self.encounter, str):
            return example(self.encounter)
        return await in_thread(tidy_encounter, self.encounter)


class NewFight(_WithEncounter):
    seed: int | None = Field(None, ge=0, lt=2**63)
    auto: list[str] = Field([], description="Fighters or sides that their tactics play, or 'all'")
    typed: list[str] = Field([], description="Fighters or sides that roll real dice, or 'all'")


class OddsWanted(_WithEncounter):
    changes: dict[str, Any] = Field({}, max_length=200, description='Such as {"Ara.willpower": 6}')
    exact: bool = False
    simulate: int | None = Field(None, ge=1, le=limits.SIMULATED_FIGHTS)
    seed: int = Field(0, ge=0, lt=2**63)
    expert: bool = Field(False, description=_EXPERT)


class AuditWanted(_WithEncounter):
    changes: dict[str, Any] = Field(
        {}, max_length=200, description='Such as {"all.tactic": "plain"}'
    )
    expert: bool | None = Field(None, description=_LEARNING)
    effort: float = Field(1, description=_EFFORT)
    seed: int = Field(0, ge=0, lt=2**63)


class Command(_Body):
    command: str = Field(description="A line of play, or the answer to the open question")
    revision: int | None = Field(
        None, description="Refuse it if anything that you see has changed since this revision"
    )
    since: int | None = Field(
        None, description="Refuse it only if play has moved on since this revision"
    )


class PostWanted(_Body):
    format: PostFormat = "text"
    entries: int | None = Field(
        None, ge=1, le=limits.LOG_ENTRIES, description="By default, whatever is new"
    )


class SavedFight(BaseModel):
    id: str
    title: str
    system: str
    status: str
    updated: str
    revision: int


class Invitation(BaseModel):
    token: str
    path: str = Field(description="The page that it opens")


class Identity(BaseModel):
    role: str
    fight: str | None
    fighter: str | None


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def _holder(request: Request) -> Holder:
    return holder_of(request)


TheHub = Annotated[Hub, Depends(_hub)]
Anyone = Annotated[Holder, Depends(_holder)]


async def _gm_only(holder: Anyone) -> None:
    if not holder.gm:
        raise errors.NotAllowed("Only the GM can do that.")


async def _room(fight: str, hub: TheHub, holder: Anyone) -> Room:
    if not holder.gm and holder.link.fight != fight:
        raise errors.NotAllowed("Your link is for another fight.")
    return hub.room(fight)


TheRoom = Annotated[Room, Depends(_room)]


async def _link(
    hub: TheHub,
    room: TheRoom,
    fighter: Annotated[str | None, Query(description="None for the screen")] = None,
) -> Link:
    """The name is that of a fighter, or of one who has a link and was undone out of the fight."""
    fight = room.fight
    if fighter is None:
        return Link("screen", fight.id)
    names = [each.name for each in fight.position.fighters] + hub.store.invited(fight.id)
    alike = [name for name in names if name.casefold() == fighter.casefold()]
    if not alike:
        hint = errors.did_you_mean(fighter, names)
        raise errors.NotFound(f"Nobody here is called {fighter!r}.{hint}")
    return Link("player", fight.id, fighter if fighter in alike else alike[0])


TheLink = Annotated[Link, Depends(_link)]
_bearer = Depends(HTTPBearer(auto_error=False))
_problems: dict[int | str, dict[str, Any]] = {"4XX": {"model": Problem, "description": "Refused"}}
_open = APIRouter(tags=["open"])
_guests = APIRouter(tags=["any token"], dependencies=[_bearer], responses=_problems)
_gm = APIRouter(tags=["GM"], dependencies=[_bearer, Depends(_gm_only)], responses=_problems)


@_open.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@_guests.get("/me")
async def who_am_i(holder: Anyone) -> Identity:
    """What this token is for."""
    link = holder.link
    return Identity(role=link.role, fight=link.fight or None, fighter=holder.viewer.fighter)


@_guests.get("/rules/{system}")
async def list_rules(system: str) -> Rulebook:
    """A system's switches, figures, totals and resources. It tells nothing of any fight."""
    return rulebook(find_system(system.casefold()))


@_guests.get("/fights/{fight}")
async def view_fight(
    hub: TheHub,
    room: TheRoom,
    holder: Anyone,
    entries: Annotated[int, Query(ge=1, le=limits.LOG_ENTRIES)] = 20,
    after: Annotated[
        int | None, Query(description="Wait for the fight to leave this revision")
    ] = None,
) -> View:
    """The fight as this token's holder may see it."""
    if after is not None:
        await room.past(after, holder)
        if not hub.admits(holder):
            raise NoToken("This token has been revoked.")
    return room.view(holder, entries)


@_guests.get("/fights/{fight}/moves")
async def list_moves(room: TheRoom, holder: Anyone) -> list[str]:
    """Some sensible commands for whoever is due, or for this player if they are."""
    return room.fight.moves_as(holder.viewer)


@_guests.post("/fights/{fight}/commands")
async def give_command(room: TheRoom, holder: Anyone, body: Command) -> Reply:
    """It is on disk before it is confirmed. A refused command changes nothing."""
    return await room.do(holder, body.command, body.revision, since=body.since)


@_gm.get("/examples")
async def list_examples() -> list[Example]:
    return list(examples().values())


@_gm.get("/fights")
async def list_fights(hub: TheHub) -> list[SavedFight]:
    return [SavedFight.model_validate(saved._asdict()) for saved in hub.store.fights()]


@_gm.post("/fights", status_code=201)
async def start_fight(hub: TheHub, holder: Anyone, body: NewFight) -> View:
    room = await hub.start(await body.read(), seed=body.seed, auto=body.auto, typed=body.typed)
    return room.view(holder, 20)


@_gm.post("/restore", status_code=201)
async def restore_fight(
    hub: TheHub, holder: Anyone, export: Annotated[dict[str, Any], Body()]
) -> View:
    """A new fight from an export."""
    return (await hub.restore(export)).view(holder, 20)


@_gm.get("/fights/{fight}/export")
async def export_fight(hub: TheHub, fight: str) -> dict[str, Any]:
    # Not through a room, which can't be opened on a fight that its system can't load.
    with closing(hub.connect()) as store:
        return await in_thread(lambda: api.Fight(store, fight).export())


@_gm.get("/fights/{fight}/playbook")
async def read_playbook(room: TheRoom) -> dict[str, list[str] | None]:
    """How each expert fights, or null for one who has yet to learn this fight."""
    return room.fight.playbook()


@_gm.post("/fights/{fight}/posts")
async def write_post(room: TheRoom, body: PostWanted) -> list[str]:
    """Messages for a forum or a chat, without the GM's secrets."""
    return await room.post(body.format, body.entries)


@_gm.put("/fights/{fight}/link")
async def make_link(hub: TheHub, room: TheRoom, link: TheLink) -> Invitation:
    """A fighter's token, or the shared screen's. It stays the same until it is revoked."""
    if link.role == "player":
        room.fight[link.fighter]  # Raises NotFound.
    return Invitation(token=hub.store.token(link), path=hub.path(link))


@_gm.delete("/fights/{fight}/link", status_code=204)
async def revoke_link(hub: TheHub, link: TheLink) -> None:
    hub.revoke(link)


@_gm.post("/token")
async def replace_token(hub: TheHub) -> Invitation:
    """Revoke the GM's token, which signs out every browser, and make a new one."""
    hub.revoke(GM)
    return Invitation(token=hub.store.token(GM), path=hub.path(GM))


@_gm.get("/fights/{fight}/odds")
async def fight_odds(
    request: Request,
    hub: TheHub,
    room: TheRoom,
    expert: Annotated[bool, Query(description=_EXPERT)] = False,
) -> Odds:
    now = api.Snapshot.of(room.fight)
    return await _while_wanted(request, hub.lab.run(api.odds, now, spread=True, expert=expert))


@_gm.get("/fights/{fight}/previews")
async def preview_moves(
    request: Request, hub: TheHub, room: TheRoom, fighter: str | None = None
) -> list[Preview]:
    """Each move's chance to hit, and its damage."""
    return await _while_wanted(
        request, hub.lab.run(api.preview, api.Snapshot.of(room.fight), fighter)
    )


@_gm.get("/fights/{fight}/advice")
async def rank_moves(
    request: Request, hub: TheHub, room: TheRoom, fighter: str | None = None
) -> Advice:
    return await _while_wanted(
        request, hub.lab.run(api.advise, api.Snapshot.of(room.fight), fighter)
    )


@_gm.post("/odds")
async def encounter_odds(request: Request, hub: TheHub, body: OddsWanted) -> Odds:
    method = body.model_dump(include={"exact", "simulate", "seed", "expert"})
    return await _while_wanted(
        request, hub.lab.run(api.odds, await body.read(), body.changes, spread=True, **method)
    )


@_gm.post("/audit")
async def audit_encounter(request: Request, hub: TheHub, body: AuditWanted) -> Audit:
    """Which traits, powers, moves and rulings matter, and whether the fight drags."""
    method = body.model_dump(include={"expert", "effort", "seed"})
    return await _while_wanted(
        request, hub.lab.run(api.audit, await body.read(), body.changes, **method)
    )


@_gm.get("/fights/{fight}/review")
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


@_gm.put("/fights/{fight}/shared-review")
async def share_review(request: Request, room: TheRoom) -> Review:
    """Let the players read the latest review, without its secrets."""
    if not room.reviews.is_up_to_date:
        await _while_wanted(request, room.reviews.make())
    room.reviews.share()
    return room.reviews.shared()


@_gm.delete("/fights/{fight}/shared-review", status_code=204)
async def withdraw_review(room: TheRoom) -> None:
    room.reviews.withdraw()


@_guests.get("/fights/{fight}/shared-review")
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


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))[:200]
        return api_error("BadInput", printable(f"{where}: {fault['msg']}."), 422)
    if isinstance(error, HTTPException):
        kind = {404: "NotFound", 413: "TooLarge"}.get(error.status_code, "BadInput")
        return api_error(kind, error.detail, error.status_code)
    status = next(_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS)
    return api_error(type(error).__name__, printable(str(error)), status)


async def _own_up(request: Request, _: Exception) -> Response:
    """The server prints the traceback once this is sent."""
    return api_error("Fault", FAULT, 500)


async def _no_such_route() -> None:
    raise errors.NotFound("The API has no such route or method. /api/openapi.json lists them.")


def add_api(app: FastAPI, hub: Hub) -> None:
    app.state.hub = hub
    for router in (_open, _guests, _gm):
        app.include_router(router, prefix="/api")
    methods = ["GET", "POST", "PUT", "PATCH", "DELETE"]
    app.add_api_route("/api/{rest:path}", _no_such_route, methods=methods, include_in_schema=False)
    for kind in (errors.MindfrayError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(Exception, _own_up)
