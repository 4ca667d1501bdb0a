"""What every request and socket passes through: Host, Origin, token and size."""

from html import escape

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mindfray.core.errors import StoreError
from mindfray.nodes import Child, as_html, h
from mindfray.store.links import Link
from mindfray.web import limits
from mindfray.web.addresses import Addresses
from mindfray.web.holders import Holder, Holders

GM = Link("gm")
GUEST_PAGE = "/join/"

_OPEN = ("/api/health", "/api/openapi.json", "/favicon.ico")
# Scripts and styles, and the routes of a page that is already open, which checks its own token.
_OPEN_FOLDERS = ("/static/", "/_nicegui/", "/_nicegui_ws/")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TOO_LARGE = f"A request can be {limits.REQUEST_BYTES // 1_000_000} MB at most."
_SIGN_IN = (
    "Game master: open the address that 'mindfray serve' printed. "
    "Players: ask your GM for your link."
)
_WRONG_NAME = (
    "This table does not answer to that name. Use an address that 'mindfray serve' printed."
)
_A_MONTH = 30 * 24 * 3600


def holder_of(connection: HTTPConnection) -> Holder:
    holder: Holder = connection.scope["holder"]
    return holder


def notice(heading: str, text: str, status: int, ways_on: Child = None) -> Response:
    """A page with nothing on it but a message."""
    return HTMLResponse(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Mindfray</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="stylesheet" href="/static/theme.css"><link rel="icon" href="/static/mark.svg">'
        '<main class="notice"><img src="/static/mark.svg" alt="Mindfray">'
        f"<h1>{escape(heading)}</h1><p>{escape(text)}</p>{as_html(h('p', ways_on))}</main></html>",
        status,
        {"Cache-Control": "no-store"},
    )


def api_error(kind: str, text: str, status: int) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error": kind, "message": text}, status, headers)


class Guard:
    """Closed by default: a route needs a token unless it is listed as open."""

    def __init__(self, app: ASGIApp, holders: Holders, addresses: Addresses) -> None:
        self._app = app
        self._holders = holders
        self._addresses = addresses
        self._cookie = f"mindfray-{addresses.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        try:
            refusal = (
                self._foreign(connection) or self._unknown(connection) or _oversized(connection)
            )
        except StoreError as error:
            refusal = _refusal(
                connection, "StoreError", "The saved fights can't be read", str(error), 503
            )
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(connection, MutableHeaders(scope=message))
            await send(message)

        await (refusal or self._app)(scope, _limited(receive), send_with_headers)

    def _foreign(self, connection: HTTPConnection) -> Response | None:
        host = connection.headers.get("host", "")
        if not self._addresses.allows(host):
            return _refusal(connection, "NotAllowed", "Wrong address", _WRONG_NAME, 403)
        origin = connection.headers.get("origin")
        ours = (f"http://{host.lower()}", f"https://{host.lower()}")
        if origin is not None and origin.lower() not in ours:
            text = "Another website can't use this table."
            return _refusal(connection, "NotAllowed", "Refused", text, 403)
        return None

    def _unknown(self, connection: HTTPConnection) -> Response | None:
        path = connection.scope["path"]
        if path in _OPEN or path.startswith(_OPEN_FOLDERS):
            return None
        if path.startswith("/api/"):
            scheme, _, token = connection.headers.get("authorization", "").partition(" ")
            is_bearer = scheme.lower() == "bearer"
            if is_bearer and self._admit(connection, token.strip(), "gm", "player", "screen"):
                return None
            text = "Send a valid token, as 'Authorization: Bearer TOKEN'."
            return api_error("NoToken", text, 401)
        if path.startswith(GUEST_PAGE):
            if self._admit(connection, path.removeprefix(GUEST_PAGE), "player", "screen"):
                return None
            return notice("This link no longer works", "Ask your GM for a new one.", 401)
        tokens = (
            connection.query_params.get("token", ""),
            connection.cookies.get(self._cookie, ""),
        )
        if any(self._admit(connection, token, "gm") for token in tokens):
            return None
        return notice("Welcome to the table", _SIGN_IN, 200 if path == "/" else 401)

    def _admit(self, connection: HTTPConnection, token: str, *roles: str) -> bool:
        holder = self._holders.of(token)
        if holder and holder.link.role in roles:
            connection.scope["holder"] = holder
        return "holder" in connection.scope

    def _add_headers(self, connection: HTTPConnection, headers: MutableHeaders) -> None:
        headers.update(_HEADERS)
        if holder := connection.scope.get("holder"):
            headers["Cache-Control"] = "no-store"
            if holder.gm and connection.query_params.get("token") == holder.token:
                terms = f"Max-Age={_A_MONTH}; Path=/; HttpOnly; SameSite=Lax"
                headers.append("Set-Cookie", f"{self._cookie}={holder.token}; {terms}")


def _refusal(
    connection: HTTPConnection, kind: str, heading: str, text: str, status: int
) -> Response:
    is_api = connection.scope["path"].startswith("/api/")
    return api_error(kind, text, status) if is_api else notice(heading, text, status)


def _oversized(connection: HTTPConnection) -> Response | None:
    length = connection.headers.get("content-length", "")
    if length.isdecimal() and int(length) > limits.REQUEST_BYTES:
        return _refusal(connection, "TooLarge", "Too large", _TOO_LARGE, 413)
    return None


def _limited(receive: Receive) -> Receive:
    """A body that is sent in chunks states no length, so it is counted as it comes."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limits.REQUEST_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counted
