"""A Roll20 game, played on the stand-in page, in a browser that has the real extension."""

import re
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.browser import SHORT_LIVED, answered, launch_options
from tests.support.javascript import call
from tests.support.server import PATIENCE

STAND_IN = Path(__file__).parents[1] / "browser/roll20"
ONLY_LOOPBACK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
GM = "Morgan"
PLAYERS = {"Pat": ["Brand", "Aldric", "Maren"], "Sam": ["Ysolde", "Mirela"]}
"""The characters that each controls."""
TELL_WORKER = """([game, message, field, wanted]) => new Promise((resolve) => {
    const worker = chrome.runtime.connect();
    let told = false;
    worker.onMessage.addListener(({ state }) => {
        if (state?.id !== game) return;
        if (state[field] === wanted) return resolve(worker.disconnect());
        if (!told) worker.postMessage({ game, ...message });
        told = true;
    });
})"""
SKIP_WAITS = """(skipped) => {
    const real = setTimeout;
    setTimeout = Object.assign((work, ms, ...values) => real(work, ms === skipped ? 0 : ms, ...values), { real });
}"""
_numbers = count(1000)


def launch_browser(playwright, unpacked, profile):
    """Starts a GM's browser. Returns it, and the extension's address in it."""
    expect.set_options(timeout=1000 * PATIENCE)
    options = launch_options(f"--load-extension={unpacked}", *ONLY_LOOPBACK, SHORT_LIVED, with_extensions=True)
    browser = playwright.chromium.launch_persistent_context(
        profile, ignore_default_args=["--disable-extensions"], **options
    )
    browser.route("https://app.roll20.net/**", lambda route: route.fulfill(path=STAND_IN / "stand-in.html"))
    browser.route(
        "https://app.roll20.net/*.js", lambda route: route.fulfill(path=STAND_IN / Path(route.request.url).name)
    )
    worker = next(iter(browser.service_workers), None) or browser.wait_for_event("serviceworker")
    return browser, worker.url.removesuffix("/roll20/worker.js")


def d20(natural, bonus=0):
    """An attack roll, as the sheets write it."""
    return {"formula": f"1d20cs>20 + {bonus}[STR] + 0[PROF]", "total": natural + bonus, "faces": [natural]}


def dice(formula, total):
    return {"formula": formula, "total": total}


def token(name, suffix=""):
    return {"token_id": f"-N{name.encode().hex()[:16]}{suffix}", "token_name": name}


class Game:
    def __init__(self, browser, extension, table, number=None):
        self.browser, self.extension, self.table, self.id = browser, extension, table, number or next(_numbers)
        self.page = self.open_tab()

    def open_tab(self):
        page = self.browser.new_page()
        page.goto(f"https://app.roll20.net/editor/?game={self.id}")
        return page

    def popup(self):
        page = self.browser.new_page()
        page.goto(f"{self.extension}/roll20/popup.html")
        return page

    def pairing(self):
        return self.table.pairing(self.table.gm.do("pair", name="Roll20")["token"])

    def pair(self, text=None):
        popup = self.popup()
        expect(popup.get_by_role("status")).to_contain_text("not paired")
        popup.get_by_label("Pairing string").fill(text or self.pairing())
        popup.get_by_role("button", name="Pair this game").click()
        expect(popup.get_by_role("status")).to_contain_text("Connected to Test")
        popup.close()
        return self

    def pair_unseen(self):
        self._as_the_popup({"pairing": self.pairing()}, until=("status", "online"))
        return self

    def read_sheets(self):
        self._as_the_popup({"settings": {"readsSheets": True}}, until=("readsSheets", True))
        self.settle()
        return self

    def _as_the_popup(self, message, until):
        """From the browser's first tab, since opening a popup takes longer than most tests."""
        tab = self.browser.pages[0]
        if not tab.url.startswith(self.extension):
            tab.goto(f"{self.extension}/manifest.json")
        tab.evaluate(TELL_WORKER, [str(self.id), message, *until])

    @cached_property
    def macros(self):
        """The campaign's macros, from the module that the console shows them from."""
        welcome = self.table.connect(self.table.gm_token).welcome
        found = call("clients/roll20/macros.js", "macrosFor", welcome["system"], welcome["rulesets"])
        return {macro["name"]: macro["text"] for macro in found}

    def macro(self, player, name, selected=None, target=None, dice=(), **answers):
        """Fill a macro in as Roll20 does. A query that is not answered takes its default."""
        tokens = {"selected": selected, "target": target}

        def query(found):
            default = found[2].split("|")[0].split(",")[-1]
            return str(answers.get(re.sub(r"\W", "_", found[1].lower()), default))

        def attribute(found):
            chosen = tokens[found[1]]
            chosen = token(chosen) if isinstance(chosen, str) else chosen
            self.name(chosen["token_id"], chosen["token_name"])
            return chosen[found[2]]

        text = re.sub(r"\?\{([^|}]*)\|?([^}]*)\}", query, self.macros[name])
        return self.say(player, re.sub(r"@\{(\w+)\|(\w+)\}", attribute, text), dice=list(dice))

    def name(self, thing, name):
        """Give the game a token or a character."""
        self.page.evaluate("([id, name]) => roll20.save('names', {...roll20.load('names'), [id]: name})", [thing, name])

    def roll(self, player, template, **fields):
        """Press a button on a character sheet."""
        script = "([player, template, fields]) => (roll20.roll(player, template, fields), roll20.log.at(-1))"
        return self.page.evaluate(script, [player, template, fields])

    def say(self, player, text, **options):
        """Returns the message, as Roll20 keeps it."""
        script = "([player, text, options]) => (roll20.send(player, text, options), roll20.log.at(-1))"
        return self.page.evaluate(script, [player, text, options])

    def press(self, player, message, label):
        text = next(sends for name, sends in message["buttons"].items() if name.startswith(label))
        with answered(self.page, self.settle):
            return self.say(player, text)

    def seen(self, viewer=None, text=""):
        """What has been shown to a player or the GM, or else to the whole table."""
        found = self.page.evaluate("names => roll20.seenBy(names)", _names(viewer))
        return [message for message in found if text in message["text"]]

    def wait_for(self, viewer, text, times=1):
        """The latest message that has this text."""
        script = "([names, text, times]) => roll20.seenBy(names).filter(one => one.text.includes(text)).length >= times"
        try:
            self.page.wait_for_function(script, arg=[_names(viewer), text, times], polling=20)
        except PlaywrightTimeout:
            log = self.page.evaluate("roll20.log.map(one => `${one.who} to ${one.target}: ${one.content}`)")
            raise AssertionError("\n".join([f"{viewer} never saw {text!r} in:", *log])) from None
        return self.seen(viewer, text)[-1]

    def settle(self):
        """Everything sent before now has been to the bridge, and its answer posted."""
        marker = 1_000_000 + next(_numbers)
        self.say(GM, f"/w gm shieldwall why --entry {marker}")
        self.wait_for(GM, f"There is no entry {marker}")

    def blows(self):
        return [entry for entry in self.table.gm.do("history")["entries"] if entry["type"] == "resolved"]

    def hp(self, who):
        return self.table.state()[who]["hp"]

    def faults(self):
        """Markup that Roll20 would have acted on, where it should have been text."""
        return self.page.evaluate("roll20.faults")

    @contextmanager
    def skipping(self, seconds):
        """Meanwhile, a wait of this length in the extension's worker is over at once. Playwright has no clock there."""
        worker = self.browser.service_workers[-1]
        worker.evaluate(SKIP_WAITS, 1000 * seconds)
        try:
            yield
        finally:
            worker.evaluate("() => { setTimeout = setTimeout.real; }")

    def stop_worker(self):
        """As the browser does to an idle one."""
        devtools = self.browser.new_cdp_session(self.page)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        devtools.detach()


def _names(viewer):
    return [] if viewer is None else ["gm"] if viewer == GM else [viewer, *PLAYERS.get(viewer, [])]
