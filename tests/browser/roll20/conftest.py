"""The real extension, from the real zip, in a browser that can reach nothing but loopback."""

from io import BytesIO
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.browser import launch_options
from tests.support.roll20 import Game
from tests.support.server import PATIENCE

HERE = Path(__file__).parent
ONLY_LOOPBACK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


@pytest.fixture(scope="session")
def unpacked(bridge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    download = build_opener(ProxyHandler({})).open(f"{bridge.address}/downloads/shieldwall-roll20.zip")
    ZipFile(BytesIO(download.read())).extractall(folder)
    return folder


@pytest.fixture(scope="session")
def launch(playwright, unpacked, tmp_path_factory):
    """Starts a GM's browser. Returns it, and the extension's address in it."""
    expect.set_options(timeout=1000 * PATIENCE)

    def launch():
        options = launch_options(f"--load-extension={unpacked}", *ONLY_LOOPBACK)
        browser = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"), ignore_default_args=["--disable-extensions"], **options
        )
        browser.route("https://app.roll20.net/**", lambda route: route.fulfill(path=HERE / "stand-in.html"))
        browser.route("https://app.roll20.net/stand-in.js", lambda route: route.fulfill(path=HERE / "stand-in.js"))
        worker = next(iter(browser.service_workers), None) or browser.wait_for_event("serviceworker")
        return browser, worker.url.removesuffix("/roll20/worker.js")

    return launch


@pytest.fixture(scope="package")
def gm_browser(launch):
    browser, extension = launch()
    with browser:
        yield browser, extension


@pytest.fixture
def open_game(gm_browser):
    """Opens a new Roll20 game, to be paired with a campaign."""
    yield lambda table: Game(*gm_browser, table)
    for page in gm_browser[0].pages[1:]:
        page.close()


@pytest.fixture
def play(bridge, open_game):
    """A game that is paired with a system's sample campaign."""

    def play(system="d20", on=bridge):
        table = on.campaign(system, options={"prompt_seconds": 0}, sample=True)
        return open_game(table).pair()

    return play


@pytest.fixture
def game(play):
    """Pat's Brand and Sam's Ysolde face an Ogre and an Orc, with shields that can be splintered."""
    return play()
