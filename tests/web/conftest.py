import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.kit import CHROMIUM_FLAGS, Server

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first is the same engine without the browser's own windows, and so is quicker."""
PATIENCE = 60_000
"""In milliseconds. Analysis runs at a low priority, so on a busy machine it can be slow to come."""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """Playwright holds an event loop while it runs, so it must not outlast its tests."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        if os.environ.get("MINDFRAY_REQUIRE_BROWSER") == "1":
            pytest.fail("The browser tests are required, and there is no Chromium on PATH.")
        pytest.skip("The browser tests were skipped: there is no Chromium on PATH.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def gms_context(browser):
    """It is kept from test to test, and so is its cache."""
    return browser.new_context()


@pytest.fixture
def new_page(browser):
    """By default in a context of its own. None may raise an error, or fetch anything from afar."""
    pages, faults = [], []

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(request.url)

    def make(opener=browser, width=1440, height=900):
        pages.append(page := opener.new_page())
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion="reduce")
        page.set_default_timeout(PATIENCE)
        page.on("request", watch)
        page.on("pageerror", lambda error: faults.append(error))
        return page

    yield make
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def gm(server, new_page, gms_context):
    """Opens a page as the GM."""

    def go(path="/", **size):
        page = new_page(gms_context, **size)
        page.goto(f"{server.url}{path}{'&' if '?' in path else '?'}token={server.token}")
        return page

    return go
