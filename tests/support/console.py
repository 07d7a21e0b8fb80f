"""The console in a real browser, worked as a person would: by what things are called."""

from contextlib import contextmanager, nullcontext

from playwright.sync_api import expect

from tests.support.browser import answered, skip

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
DESK = {"viewport": {"width": 1360, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 650}}
"""What a browser leaves of a screen of 1366×768."""
SIDEWAYS_PHONE = {"viewport": {"width": 740, "height": 360}, "has_touch": True}
GUARDED_SECONDS = 0.55
"""How long the console ignores a press where something has just moved."""


def wound_everyone(table):
    """The Compare and Forecast tabs then have short fights to work out."""
    for who in table.state():
        table.gm.do("put", combatant={"id": who, "hp": 3})


class Console:
    def __init__(self, page, network=None):
        self.page, self.network, self.presses = page, network, 0
        self.dialog = page.get_by_role("dialog")
        self.attack_bar = page.get_by_role("region", name="Attack")
        self.prompt = page.get_by_role("article", name="Question for")
        self.entries = page.get_by_role("article", name="Entry")
        self.latest = self.entries.first
        self.toasts = page.locator("#toasts")
        self.outage = page.get_by_text("The connection is down")

    def card(self, name):
        return self.page.get_by_role("main").get_by_role("article", name=name, exact=True)

    def panel(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    @contextmanager
    def pressing(self):
        """Every press goes through here. While the network is cut there is no answer to wait for."""
        self.presses += 1
        with nullcontext() if self.network and not self.network.up else answered(self.page):
            if self.page.locator(".cover, .settling").count():
                self.skip(GUARDED_SECONDS)
            yield

    def caught_up(self):
        """Wait until the page has drawn all that has happened so far."""
        with answered(self.page):
            return self

    def skip(self, seconds):
        skip(self.page, seconds)

    def click(self, control):
        with self.pressing():
            control.click()

    def key(self, key):
        with self.pressing():
            self.page.keyboard.press(key)

    def press(self, name, within=None):
        self.click((within or self.page).get_by_role("button", name=name, exact=True))

    def unfold(self, summary, within=None):
        self.click((within or self.page).locator("summary", has_text=summary))

    def tab(self, name):
        self.click(self.page.get_by_role("navigation").get_by_role("link", name=name))

    def menu(self, name):
        self.press(f"More for {name}")

    def edit(self, name):
        self.menu(name)
        self.press("Edit…")

    def submit(self, verb):
        self.press(verb, self.dialog)
        expect(self.dialog).to_have_count(0)

    def weapon(self, name):
        return self.attack_bar.get_by_role("button", name=name)

    def strike(self, weapon):
        self.click(self.weapon(weapon))

    def pick(self, *names):
        for name in names:
            self.press(name, self.card(name))

    def strike_with_real_dice(self, attacker, defender, weapon):
        self.pick(attacker, defender)
        self.attack_bar.get_by_label("Real dice").check()
        self.strike(weapon)

    def roll(self, **totals):
        """Type in real dice, as each is asked for."""
        for name, total in totals.items():
            asked = self.prompt.filter(has=self.page.get_by_role("heading", name=f"for {name}"))
            asked.get_by_label("Your total").fill(str(total))
            question = self.page.locator(f"[data-key='{asked.get_attribute('data-key')}']")
            self.key("Enter")
            expect(question).to_have_count(0)

    def choose(self, label):
        self.click(self.prompt.get_by_role("button", name=label))

    def error_beside(self, label):
        return self.page.locator(".field", has=self.page.get_by_label(label, exact=True)).get_by_role("alert")

    def scrolls_sideways(self):
        return self.page.evaluate(
            """[document.documentElement, ...document.querySelectorAll("dialog, .attack, .prompts")]
                .some((box) => box.scrollWidth > box.clientWidth)"""
        )


class Network:
    """Stands between one page and its bridge, and can lose the frames without closing the socket."""

    def __init__(self, page):
        self.up, self.sockets, self.dead = True, [], set()
        page.route_web_socket("**/ws/*", self._connect)

    def cut(self):
        self.up = False

    def mend(self):
        """The old socket is dead, as it would be after a phone has slept."""
        self.up, dead, self.sockets = True, self.sockets, []
        for socket in dead:
            socket.close()

    def kill_sockets(self):
        """The network works, but the sockets that are open carry nothing more and are never closed."""
        self.dead |= {*self.sockets}

    def _connect(self, page_end):
        bridge_end = page_end.connect_to_server()
        self.sockets.append(page_end)
        page_end.on_message(lambda frame: self.up and page_end not in self.dead and bridge_end.send(frame))
        bridge_end.on_message(lambda frame: self.up and page_end not in self.dead and page_end.send(frame))
