import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import SHORT_LIVED, launch_options


@pytest.fixture(scope="session")
def playwright():
    launch_options()
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**launch_options(SHORT_LIVED)) as chromium:
        yield chromium
