"""Put the table together and run it."""

import asyncio
import gc
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from nicegui import ui

from mindfray.store.fights import Store
from mindfray.web import limits
from mindfray.web.addresses import Addresses, listen
from mindfray.web.guard import Guard
from mindfray.web.hub import Hub
from mindfray.web.pages import add_pages, missing
from mindfray.web.routes import add_api

_STATIC = Path(__file__).parent / "static"


def run(host: str, port: int, open_browser: bool) -> None:
    with listen(host, port) as listener, closing(Store()) as store:
        hub = Hub(store, Addresses.of(host, listener))
        config = uvicorn.Config(
            application(hub),
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            http="h11",
            h11_max_incomplete_event_size=limits.ADDRESS_BYTES,
            ws_max_size=limits.REQUEST_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        # Or each full collection would walk all that has been imported, and hold up a move.
        gc.freeze()
        _greet(hub, open_browser)
        with suppress(KeyboardInterrupt):
            asyncio.run(uvicorn.Server(config).serve([listener]))


def application(hub: Hub) -> FastAPI:
    """NiceGUI keeps its pages in globals, so a process can have only one of these."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with hub.running():
            yield

    app = FastAPI(
        title="Mindfray",
        version=version("mindfray"),
        summary="Fights, commands and odds.",
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Guard, holders=hub.holders, addresses=hub.addresses)
    add_api(app, hub)
    app.mount("/static", StaticFiles(directory=_STATIC))
    add_pages(hub)
    ui.run_with(
        app,
        root=missing,
        title="Mindfray",
        favicon=_STATIC / "mark.svg",
        dark=None,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=20,
        show_welcome_message=False,
        gzip_middleware_factory=None,
    )
    return app


def _greet(hub: Hub, open_browser: bool) -> None:
    hub.announce()
    addresses = hub.addresses
    if addresses.lan:
        reached = " or ".join(map(addresses.url, addresses.lan))
        print(
            f"Phones on this network reach it at {reached}. Each player needs a link from Invite."
        )
    else:
        print(
            "Only this computer can reach it. "
            "To let phones in, use --host 0.0.0.0 on a shared network."
        )
    print("Ctrl-C stops it. Every move is already saved.", flush=True)
    if open_browser and _has_display():
        threading.Thread(target=webbrowser.open, args=(hub.gm_address(),), daemon=True).start()


def _has_display() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
