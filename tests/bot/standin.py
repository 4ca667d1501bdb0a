"""A stand-in for Discord's gateway and REST API, on loopback.

It refuses whatever breaks `limits`, and notes that in `breaches`.
"""

import asyncio
import json
import threading
import time
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web

from tests.bot import limits

TOKEN = "a.test.token"
BOT, OWNER = 900, 1
VIEW, SEND, HISTORY, IN_THREADS, PIN = 1 << 10, 1 << 11, 1 << 16, 1 << 38, 1 << 51
EVERYTHING = VIEW | SEND | HISTORY | IN_THREADS | PIN
EPHEMERAL = 64
HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARD = 1, 2, 6, 10, 11
MESSAGE, THINKING, SILENCE, CHOICES, FORM = 4, 5, 6, 8, 9
_HEADERS = web.RequestKey("headers", dict)


@dataclass
class Message:
    id: int
    channel: int
    text: str = ""
    buttons: dict = field(default_factory=dict)
    """Each one's custom_id, by its label."""
    pings: list = field(default_factory=list)
    is_private: bool = False
    is_pinned: bool = False
    nonce: str | None = None
    file: bytes = b""

    def take(self, body):
        self.text = body.get("content", self.text) or ""
        if "components" in body:
            found = (each for row in body["components"] for each in row["components"])
            self.buttons = {each["label"]: each["custom_id"] for each in found}
        return self

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "type": 0,
            "content": self.text,
            "author": user(BOT),
            "flags": EPHEMERAL * self.is_private,
        }


@dataclass
class Channel:
    id: int
    server: int
    is_a_thread: bool = False
    is_archived: bool = False
    permissions: int = EVERYTHING
    messages: list = field(default_factory=list)
    rate: tuple | None = None
    """So many new messages in so many seconds."""
    window: tuple = (0.0, 0)
    """When the present one ends, and how many it has had."""


@dataclass
class Interaction:
    id: int
    channel: Channel
    source: Message | None
    sent: float = field(default_factory=time.monotonic)
    response: dict | None = None
    replies: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(each.text for each in self.replies)


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


class Refused(Exception):
    def __init__(self, status, code, message, **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


class StandIn:
    def __init__(self):
        self.ids = count(10**17)
        self.channels, self.interactions, self.files = {}, {}, {}
        self.commands, self.breaches, self.refusals = [], [], []
        self.mishaps = []
        """Each new message for a channel meets the next mishap: a 429, "lost" or "unheard"."""
        self.sessions = self.resumptions = 0
        self._socket, self._events = None, []
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.url = self._run(self._start())

    def close(self):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def channel(self, server=100, **traits):
        channel = Channel(next(self.ids), server, **traits)
        self.channels[channel.id] = channel
        return channel

    def dispatch(self, kind, data):
        self._run(self._dispatch(kind, data))

    def drop_the_connection(self, *, forgetting=0):
        """On resuming, it sends that many events again, as if it had not sent them."""
        self._forgotten = forgetting
        self._run(self._socket.close(code=4000))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _start(self):
        app = web.Application(middlewares=[self._guard])
        message, original = "/channels/{channel}/messages", "/webhooks/{app}/{interaction}"
        routes = [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{app}/commands", self._register),
            ("POST", "/interactions/{interaction}/{token}/callback", self._acknowledge),
            ("PATCH", f"{original}/messages/@original", self._edit_original),
            ("POST", original, self._follow_up),
            ("POST", message, self._post),
            ("GET", message, self._history),
            ("PATCH", f"{message}/{{message}}", self._edit),
            ("DELETE", f"{message}/{{message}}", self._delete),
            ("*", f"{message}/pins/{{message}}", self._pin),
        ]
        app.add_routes([web.route(verb, f"/api{path}", handler) for verb, path, handler in routes])
        app.add_routes([web.get("/", self._gateway), web.get("/files/{id}", self._file)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    @web.middleware
    async def _guard(self, request, handler):
        is_the_bots = request.path.startswith("/api") and "interaction" not in request.match_info
        request[_HEADERS], status = {"Via": "1.1 stand-in"}, 200
        try:
            if is_the_bots and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401, 0, "401: Unauthorized")
            answer = await handler(request)
        except Refused as refusal:
            answer, status = refusal.body, refusal.status
            self.refusals.append(answer["code"])
        if isinstance(answer, web.StreamResponse):
            return answer
        headers = request[_HEADERS] | {"Content-Type": "application/json"}
        return web.Response(body=json.dumps(answer).encode(), status=status, headers=headers)

    def _check(self, faults):
        if faults := list(faults):
            self.breaches += faults
            raise Refused(400, 50035, f"Invalid Form Body: {faults}")

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            said = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if said["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARD})
            elif said["op"] == IDENTIFY:
                await self._identify(socket, said["d"])
            elif said["op"] == RESUME:
                await self._resume(socket, said["d"]["seq"] - self._forgotten)
        return socket

    async def _identify(self, socket, said):
        if said["intents"] & limits.PRIVILEGED_INTENTS:
            self.breaches.append("a privileged intent was asked for")
        self._socket, self._events = socket, []
        resume = self.url.replace("http", "ws")
        ready = {"user": user(BOT), "guilds": [], "session_id": "s", "resume_gateway_url": resume}
        await self._dispatch("READY", ready | {"application": {"id": str(BOT), "flags": 0}})
        self.sessions += 1

    async def _resume(self, socket, seen):
        for event in self._events[seen:]:
            await socket.send_json(event)
        self._socket = socket
        await self._dispatch("RESUMED", {})
        self.resumptions += 1

    async def _dispatch(self, kind, data):
        self._events.append({"op": 0, "t": kind, "s": len(self._events) + 1, "d": data})
        if not self._socket.closed:
            await self._socket.send_json(self._events[-1])

    # Signing in

    async def _me(self, request):
        return user(BOT)

    async def _application(self, request):
        blanks = dict.fromkeys(["description", "verify_key"], "") | {"icon": None}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return {"id": str(BOT), "name": "Mindfray", "owner": user(OWNER), **blanks, **flags}

    async def _register(self, request):
        commands = await request.json()
        self._check(fault for command in commands for fault in limits.of_a_command(command))
        self.commands = commands
        return [each | {"id": str(next(self.ids)), "application_id": str(BOT)} for each in commands]

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    # Interactions

    def _interaction(self, request):
        return self.interactions[int(request.match_info["interaction"])]

    async def _acknowledge(self, request):
        interaction, response = self._interaction(request), await request.json()
        data = response.get("data") or {}
        if interaction.response:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - interaction.sent > limits.ACKNOWLEDGE_SECONDS:
            self.breaches.append("an interaction was not acknowledged in three seconds")
            raise Refused(404, 10062, "Unknown interaction")
        if response["type"] == CHOICES:
            self._check(limits.of_choices(data["choices"]))
        elif response["type"] == FORM:
            self._check(limits.of_a_form(data))
        elif response["type"] == MESSAGE:
            self._reply(interaction, data)
        interaction.response = response
        return {"interaction": {"id": str(interaction.id)}}

    async def _edit_original(self, request):
        interaction, file = self._interaction(request), b""
        if request.content_type == "multipart/form-data":
            parts = await request.post()
            body, file = json.loads(parts["payload_json"]), parts["files[0]"].file.read()
        else:
            body = await request.json()
        if interaction.response["type"] == SILENCE:
            self._check(limits.of_a_message(body, may_be_empty=True))
            return interaction.source.take(body).payload()
        return self._reply(interaction, body | interaction.response.get("data", {}), file)

    async def _follow_up(self, request):
        return self._reply(self._interaction(request), await request.json())

    def _reply(self, interaction, body, file=b""):
        self._check(limits.of_a_message(body, may_be_empty=bool(file)))
        message = Message(next(self.ids), interaction.channel.id, file=file).take(body)
        message.is_private = bool(body.get("flags", 0) & EPHEMERAL)
        if not message.is_private:
            message.pings = limits.notified(body)
            interaction.channel.messages.append(message)
        interaction.replies.append(message)
        return message.payload()

    # Channels

    def _channel(self, request, needs=0):
        channel = self.channels.get(int(request.match_info["channel"]))
        if channel is None:
            raise Refused(404, 10003, "Unknown Channel")
        if (VIEW | needs) & ~channel.permissions:
            raise Refused(403, 50013, "Missing Permissions")
        return channel

    def _message(self, request, needs=0):
        for message in self._channel(request, needs).messages:
            if str(message.id) == request.match_info["message"]:
                return message
        raise Refused(404, 10008, "Unknown Message")

    async def _post(self, request):
        body = await request.json()
        channel = self._channel(request, IN_THREADS if self._channel(request).is_a_thread else SEND)
        self._check(limits.of_a_message(body, may_be_empty=False))
        self._count(request, channel)
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap in ("429", "global 429"):
            waiting = {"retry_after": 0.2, "global": mishap != "429"}
            raise Refused(429, 0, "You are being rate limited.", **waiting)
        channel.is_archived = False
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        message = next((each for each in channel.messages if nonce and each.nonce == nonce), None)
        if message is None and mishap != "lost":
            message = Message(next(self.ids), channel.id, nonce=nonce).take(body)
            message.pings = limits.notified(body)
            channel.messages.append(message)
        if mishap:
            request.transport.abort()
            return {}
        return message.payload()

    def _count(self, request, channel):
        """The headers say what is left, so a client that overruns them has been told."""
        if not channel.rate:
            return
        (most, seconds), (ends, used), now = channel.rate, channel.window, time.monotonic()
        channel.window = ends, used = (ends, used + 1) if now < ends else (now + seconds, 1)
        if used > most:
            self.breaches.append("a channel's rate was overrun")
            raise Refused(429, 0, "You are being rate limited.", retry_after=ends - now)
        told = {
            "Limit": most,
            "Remaining": most - used,
            "Reset-After": ends - now,
            "Bucket": "post",
        }
        request[_HEADERS] |= {f"X-RateLimit-{key}": str(value) for key, value in told.items()}

    async def _history(self, request):
        after, most = int(request.query.get("after", 0)), int(request.query["limit"])
        found = [each for each in self._channel(request, HISTORY).messages if each.id > after]
        return [each.payload() for each in reversed(found[:most] if after else found[-most:])]

    async def _edit(self, request):
        body = await request.json()
        self._check(limits.of_a_message(body, may_be_empty=True))
        if self._channel(request).is_archived:
            raise Refused(400, 50083, "Thread is archived")
        return self._message(request).take(body).payload()

    async def _delete(self, request):
        self._channel(request).messages.remove(self._message(request))
        return web.Response(status=204)

    async def _pin(self, request):
        self._message(request, PIN).is_pinned = request.method == "PUT"
        return web.Response(status=204)
