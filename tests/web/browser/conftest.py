import os
import shutil
import socket
import threading
from contextlib import ExitStack

import pytest
import uvicorn
from playwright.sync_api import Locator, expect, sync_playwright

from ontomill.kb.store.store import Store
from ontomill.web.app import create_app
from ontomill.web.settings import Settings
from tests.web.browser import newsdesk

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
PATIENCE = int(os.environ.get("BROWSER_PATIENCE", 120_000))  # milliseconds; a first run fetches a model


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        pytest.skip("the browser tests need chromium on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET + OFFLINE)


@pytest.fixture
def open_tab(browser, tmp_path):
    """Each tab is a browser of its own, on a server of its own in this process unless it is given an address."""
    errors = []
    with ExitStack() as stack:

        def start_server(folder, kb, **settings):
            if not kb.exists():
                Store(kb).close()
            app = create_app(Settings(kb, folder / "ontomill.yaml", **settings))
            server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="error"))
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(app.state.bench.close)
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        def start(folder=tmp_path, kb=None, address=None, **settings):
            page = browser.new_page(base_url=address or start_server(folder, kb or folder / "kb", **settings))
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: errors.append(error))
            stack.callback(page.close)
            return page

        yield start
    assert not errors


@pytest.fixture
def tab(open_tab):
    """On a new knowledge base, with the scratch folder as its project."""
    return open_tab()


@pytest.fixture(scope="package")
def built_newsdesk(tmp_path_factory):
    newsdesk.build(folder := tmp_path_factory.mktemp("newsdesk"))
    return folder


@pytest.fixture
def desk(open_tab, built_newsdesk, tmp_path):
    """A tab on the newspaper's knowledge base, copied into the scratch folder with its project."""
    return open_tab(shutil.copytree(built_newsdesk, tmp_path, dirs_exist_ok=True))


@pytest.fixture(autouse=True)
def scripts_before_hands(monkeypatch):
    """A page's elements are there before its scripts listen to them, and a test is quicker than any user."""

    def patient(action):
        def act(locator, *arguments, **options):
            locator.wait_for(state="attached")
            locator.page.wait_for_load_state("domcontentloaded")
            return action(locator, *arguments, **options)

        return act

    for name in ("click", "fill", "press", "check", "select_option"):
        monkeypatch.setattr(Locator, name, patient(getattr(Locator, name)))
