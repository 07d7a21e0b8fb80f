"""The standalone extension, from its built zip, with no bridge but its own."""

import pytest
from playwright.sync_api import expect

from tests.support.embedded import START_SECONDS
from tests.support.roll20 import GM, Game, d20, dice, launch_browser


@pytest.fixture
def launch(playwright, standalone, tmp_path):
    """Each call starts the same GM's browser again."""
    return lambda: launch_browser(playwright, standalone("roll20"), tmp_path / "profile")


def connected(game):
    popup = game.popup()
    expect(popup.get_by_role("status")).to_contain_text("The Ford, in this browser", timeout=1000 * START_SECONDS)
    return popup


def open_console(game, popup, name):
    with game.browser.expect_page() as opened:
        popup.get_by_role("button", name=name).click()
    return opened.value


def test_from_the_zip_to_a_splintered_shield_and_through_a_restart(launch):
    browser, extension = launch()
    with browser:
        game = Game(browser, extension, None)
        game.popup().get_by_role("button", name="Start a campaign in this browser").click()
        popup = connected(game)
        popup.get_by_text("Macros").click()
        expect(popup.get_by_role("button", name="Copy the Attack macro")).to_be_visible()
        popup.get_by_label("Read rolls from character sheets").check()
        game.settle()

        rows = {"attack": d20(15, 6), "damage": dice("1d10", 9)}
        game.roll(GM, "simple", title="Ogre attacks with Club", rows=rows)
        game.press(GM, game.wait_for(GM, "Whom does Ogre attack"), "Brand")
        question = game.wait_for("Pat", "Splinter it")
        game.stop_worker()
        game.press("Pat", question, "Splinter it")
        assert "Wooden shield: destroyed" in game.wait_for(None, "Ogre attacks Brand")["text"]

        popup.evaluate("chrome.offscreen.closeDocument()")
        game.say(GM, "/w gm shieldwall attack --attack 19 --by ogre --at ysolde")
        question = game.wait_for("Sam", "No injury ·")
        assert game.faults() == []

    browser, extension = launch()
    with browser:
        game = Game(browser, extension, None, game.id)
        game.say("Pat", "/w gm shieldwall shield --by brand")
        popup = connected(game)
        game.wait_for("Pat", "Wooden shield: destroyed")
        game.press("Sam", question, "Take the blow")
        game.wait_for(None, "Ogre attacks Ysolde")

        popup.get_by_role("button", name="Switch off for this game").click()
        popup.get_by_role("button", name="Go back to The Ford").click()
        connected(game).close()

        game.page.close()
        console = open_console(game, popup, "Open The Ford")
        expect(console.get_by_role("article").filter(has_text="Ogre attacks Ysolde")).to_be_visible()
        console.locator("[data-tab=campaign]").click()
        with console.expect_download() as download:
            console.get_by_role("button", name="Export").click()
        assert "destroyed" in download.value.path().read_text()
