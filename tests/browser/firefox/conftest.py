import socket
import subprocess

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette
from mozprofile import FirefoxProfile

from tests.support.browser import WATCH_SOCKETS, answered
from tests.support.programs import program
from tests.support.server import PATIENCE

NOT_YET = (errors.NoSuchElementException, errors.StaleElementException, errors.ElementNotInteractableException)


class Firefox:
    """Playwright drives only its own build of Firefox, so the system's is driven through Mozilla's Marionette."""

    def __init__(self, marionette):
        self.marionette = marionette

    def until(self, condition, description):
        passing = (*NOT_YET, errors.ElementClickInterceptedException)
        wait = Wait(self.marionette, PATIENCE, ignored_exceptions=passing)
        return wait.until(lambda _: condition(), message=description)

    def find(self, xpath):
        return self.marionette.find_element(By.XPATH, xpath)

    def click(self, xpath):
        with answered(self.marionette, self._catch_up):
            self.until(lambda: self.find(xpath).click() or True, xpath)

    def press(self, name):
        self.click(f'//*[self::button or self::a or self::summary][@aria-label="{name}" or starts-with(., "{name}")]')

    def field(self, label):
        return f'//*[@id=//label[.="{label}"]/@for]'

    def type(self, label, keys):
        self.until(lambda: self.find(self.field(label)).clear() or True, label)
        self.find(self.field(label)).send_keys(keys)

    def sees(self, text, within=None):
        place = f'//*[@aria-label="{within}"]' if within else "//body"
        self.until(lambda: text in self.find(place).get_property("textContent"), text)

    def _catch_up(self):
        watch = f"if (!window.bridgeHasAnswered) {{ {WATCH_SOCKETS.read_text().replace('globalThis', 'window')} }}"
        self.marionette.execute_async_script(f"{watch} window.bridgeHasAnswered().then(arguments[0])", sandbox=None)


@pytest.fixture(scope="session")
def dead_end():
    """Preferences for a proxy that never listens, so that Firefox reaches nothing but loopback."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        host, port = reserved.getsockname()
        proxy = {"type": 1, "socks": host, "socks_port": port, "socks5_remote_dns": True, "failover_direct": False}
        yield {f"network.proxy.{name}": value for name, value in proxy.items()}


@pytest.fixture(scope="session")
def marionette(tmp_path_factory, dead_end):
    folder = tmp_path_factory.mktemp("firefox")
    profile = FirefoxProfile(str(folder), preferences=dead_end | {"marionette.port": 0}, restore=False)
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", profile.profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = folder / "MarionetteActivePort"
            driver = Marionette(port=int(Wait(None, 4 * PATIENCE).until(lambda _: port.exists() and port.read_text())))
            driver.start_session()
            driver.set_window_rect(width=1360, height=950)
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


@pytest.fixture
def firefox(marionette):
    yield Firefox(marionette)
    marionette.navigate("about:blank")
