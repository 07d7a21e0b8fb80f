"""The real extension, from the real zip, in a browser that can reach nothing but loopback."""

from io import BytesIO
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from tests.support.roll20 import Game, launch_browser


@pytest.fixture(scope="session")
def unpacked(bridge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    download = build_opener(ProxyHandler({})).open(f"{bridge.address}/downloads/shieldwall-roll20.zip")
    ZipFile(BytesIO(download.read())).extractall(folder)
    return folder


@pytest.fixture(scope="session")
def launch(playwright, unpacked, tmp_path_factory):
    """Starts a GM's browser. Returns it, and the extension's address in it."""
    return lambda: launch_browser(playwright, unpacked, tmp_path_factory.mktemp("profile"))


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
    """A game that is paired with a system's sample campaign, in which nobody stands in a line yet."""

    def play(system="d20", on=bridge):
        table = on.campaign(system, options={"prompt_seconds": 0}, sample=True)
        for who in table.state().values():
            if who.get("line"):
                table.gm.send("form", line=[who["id"]])
        return open_game(table).pair_unseen()

    return play


@pytest.fixture
def game(play):
    """Pat's Brand and Sam's Ysolde face an Ogre and an Orc, with shields that can be splintered."""
    return play()
