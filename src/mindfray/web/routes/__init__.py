"""The JSON API. docs/http.md describes it."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from mindfray.core import errors
from mindfray.text import printable
from mindfray.web.analysis_queue import Busy
from mindfray.web.faults import FAULT
from mindfray.web.guard import api_error
from mindfray.web.hub import Hub
from mindfray.web.routes import analysis, campaigns, library, play
from mindfray.web.routes.shared import NoToken

_STATUS: dict[type, int] = {
    NoToken: 401,
    errors.NotAllowed: 403,
    errors.NotFound: 404,
    errors.StaleCommand: 409,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    Busy: 429,
    errors.BadInput: 422,
    errors.CommandError: 422,
    errors.StoreError: 503,
    errors.MindfrayError: 500,
}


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
    for router in (*play.ROUTERS, *analysis.ROUTERS, campaigns.gm, library.gm):
        app.include_router(router, prefix="/api")
    methods = ["GET", "POST", "PUT", "PATCH", "DELETE"]
    app.add_api_route("/api/{rest:path}", _no_such_route, methods=methods, include_in_schema=False)
    for kind in (errors.MindfrayError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(Exception, _own_up)
