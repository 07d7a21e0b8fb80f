"""The real mod, from the real package, on a stand-in for PlanarAlly's page."""

import json
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import pytest

from bridge.server.downloads import planarally_mod
from tests.support.browser import answered, watched_context

HERE = Path(__file__).parent
NAMES = ["Brand", "Ysolde", "Ogre", "Orc"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The stand-in's address. As with the real PlanarAlly, it is not the bridge's."""
    folder = tmp_path_factory.mktemp("planarally")
    ZipFile(BytesIO(planarally_mod())).extractall(folder / "mod")
    for name in ("stand-in.html", "stand-in.js"):
        shutil.copy(HERE / name, folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Seat:
    """One person's browser, with a token on the map for each of `NAMES`."""

    def __init__(self, context, address, user, links):
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.add_init_script(f"window.setUp = {json.dumps({'user': user, 'names': NAMES, 'links': links})}")
        self.page.goto(f"{address}/stand-in.html")
        self.panel = self.page.locator("#shieldwall")

    def press(self, name):
        with answered(self.page):
            self.panel.get_by_role("button", name=name, exact=True).click()

    def pair(self, text):
        self.panel.get_by_role("button", name="Shieldwall:").click()
        self.panel.locator("input").fill(text)
        self.press("Connect")

    def choose(self, name, title):
        """From the menu of that token."""
        find = f"menuOf({NAMES.index(name) + 1}).find((item) => item.title === {json.dumps(title)})"
        self.page.wait_for_function(f"() => Boolean({find})")
        self.page.evaluate(f"{find}.action()")

    def sees(self, name, *trackers):
        """Waits until that token has just these trackers, apart from its link."""
        self.page.wait_for_function(
            """([token, wanted]) => wanted === systems.trackers.getAll(token)
                .filter(({ name }) => name !== "Shieldwall").map(({ name, value }) => `${name} ${value}`).join("; ")""",
            arg=[NAMES.index(name) + 1, "; ".join(trackers)],
        )

    def reads(self, words):
        """Waits for a message with these words, and returns the whole chat."""
        self.page.wait_for_function(
            "(words) => state.chat.raw.messages.some(({ content }) => content.includes(words))", arg=words
        )
        return self.page.evaluate("state.chat.raw.messages.map(({ content }) => content)")

    def change(self, target, **fields):
        self.page.evaluate(f"(fields) => change({target}, fields)", fields)

    @property
    def sent(self):
        return self.page.evaluate("sent")


@pytest.fixture
def table(bridge):
    return bridge.campaign("d20", options={"prompt_seconds": 0}, sample=True)


@pytest.fixture
def sit(browser, site):
    seats = []
    with watched_context(browser) as context:

        def sit(user, links=None):
            seats.append(Seat(context, site, user, links or {}))
            return seats[-1]

        yield sit
    assert [error for seat in seats for error in seat.errors] == []


@pytest.fixture
def dm(sit, table):
    """The DM has paired, and has linked every token."""
    seat = sit("dm")
    seat.pair(table.pairing())
    seat.choose("Ogre", "Link to a sheet…")
    seat.press("Link")
    seat.sees("Ogre", "HP 19")
    return seat


@pytest.fixture
def pat(sit, bridge, table, dm):
    """Brand's player has pasted their link to the console."""
    seat = sit("pat", {one["token"]: [one["added"]] for one in dm.sent})
    token = table.gm.do("invite", name="Pat", combatants=["brand"])["token"]
    seat.pair(f"{bridge.address}/#campaign={table.id}&player={token}")
    seat.sees("Brand", "HP 8", "Wooden shield 1")
    return seat
