"""The system's Chromium, told to talk to nothing but the test, and the one way that a test waits for a press."""

from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Error

from tests.support.programs import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]
SHORT_LIVED = "--js-flags=--liftoff-only"
"""Optimising Python's WebAssembly takes longer than a test lasts. A benchmark must do without this."""
WATCH_SOCKETS = Path(__file__).with_name("watch-sockets.js")


def launch_options(*arguments, with_extensions=False):
    """The headless shell opens pages twice as fast, but it loads no extension."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    found = program(*names) if with_extensions else program("chromium-headless-shell", *names)
    return {"executable_path": found, "args": [*QUIET, *arguments]}


def watched_context(browser, **settings):
    """One whose pages can be given to `answered` and `skip`."""
    context = browser.new_context(**settings)
    context.add_init_script(path=WATCH_SOCKETS)
    context.clock.install()
    return context


def skip(page, seconds):
    """Move a page's clock on, and with it those of the other tabs in its browser."""
    page.clock.run_for(int(1000 * seconds))


@contextmanager
def answered(page, catch_up=None):
    """Around a press. The page is up to date before it, and has drawn the bridge's answer after it.

    `catch_up` is another way to wait for that, where Playwright cannot watch the page's sockets.
    """
    catch_up = catch_up or partial(_catch_up, page)
    catch_up()
    yield
    catch_up()


def _catch_up(page):
    try:
        page.evaluate("bridgeHasAnswered()")
    except Error as error:
        if "navigat" not in error.message:  # A press may well lead to another page.
            raise
