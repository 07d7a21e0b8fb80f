"""The embedded bridge from the built zip, in a real browser, with no Python process behind it."""

import json
import re
import shutil
import socket
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.promises.formats.make import HERE
from tests.support.browser import SHORT_LIVED, launch_options, skip
from tests.support.embedded import SILENT_SECONDS, START_SECONDS, Site, Tab
from tests.support.server import shieldwall

BLOW = {"attacker": "ogre", "defender": "brand", "rolls": {"attack": 18, "damage": 5}}
SPLINTER = {"choices": {"splinter": True}}
PUBLIC = "foundry.test"
"""A name for loopback that, like any plain http address but this computer's, gives no secure context."""
IN_LOCAL_STORAGE = "{ store: fileStore(inLocalStorage) }"


@pytest.fixture(scope="module")
def site(standalone):
    with Site(standalone("foundry")) as serving:
        yield serving


@pytest.fixture(scope="module")
def browser(playwright):
    options = launch_options(f"--host-resolver-rules=MAP *{PUBLIC} 127.0.0.1", "--no-proxy-server", SHORT_LIVED)
    with playwright.chromium.launch(**options) as chromium:
        yield chromium


@pytest.fixture
def new_browser(browser, site):
    """A test fails if a page throws an error, or asks for anything that is not in the zip."""
    contexts, faults = [], []

    def new_browser():
        contexts.append(context := browser.new_context())
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda request: f":{site.server_port}/" in request.url or faults.append(request.url))
        return context

    yield new_browser
    for context in contexts:
        context.close()
    assert faults == []


def test_a_question_and_its_answer_outlive_reloads(new_browser, site):
    tab = Tab(new_browser(), site.address).start()
    asked = tab.do("attack", **BLOW)  # Sent before there is a bridge to hear it.
    assert asked["type"] == "prompt"
    tab.until("heard.some(({ type, odds }) => type === 'prompt-odds' && odds.length)")
    campaign = tab.run("return connection.table.welcome.campaign")

    tab.page.reload()
    blow = tab.start().do("answer", id="once", **SPLINTER)
    assert tab.sheet("brand")["shield"]["condition"] == "destroyed"

    tab.page.reload()
    assert tab.start().do("answer", id="once", **SPLINTER)["seq"] == blow["seq"]
    assert tab.run("return connection.table.welcome.campaign") == campaign
    tab.do("undo")
    assert tab.sheet("brand")["shield"]["condition"] == "intact"


def test_nothing_is_shown_until_it_is_stored_and_a_failed_save_changes_nothing(new_browser, site):
    tab = Tab(new_browser(), site.address).start(IN_LOCAL_STORAGE)
    tab.do("ping")
    tab.run("window.gate = () => new Promise((resolve, reject) => (window.save = { resolve, reject }))")
    tab.run("heard.length = 0; window.reply = connection.send({ type: 'harm', combatant: 'ogre', amount: 2 })")
    tab.until("window.save")
    assert tab.run("return heard") == []
    assert tab.run("save.resolve(); window.save = null; return reply")["combatants"]["ogre"]["hp"] == 17

    tab.run("window.reply = connection.send({ type: 'harm', combatant: 'ogre', amount: 5 })")
    tab.until("window.save")
    failure = tab.run("window.gate = null; save.reject(new Error('The disk is full.')); return reply")
    assert failure["message"] == "The campaign could not be saved (The disk is full). Nothing changed."
    assert tab.sheet("ogre")["hp"] == 17


def test_files_hold_the_whole_history_and_a_block_is_written_once(new_browser, site):
    def blocks():
        return tab.run("return Object.keys(localStorage).filter((name) => name !== 'campaign')")

    tab = Tab(new_browser(), site.address).start(IN_LOCAL_STORAGE)
    tab.do("put", combatant={"id": "ogre", "hp": 500})
    scratch = {"type": "harm", "combatant": "ogre", "amount": 1}
    tab.run("await Promise.all(Array.from({ length: 230 }, () => connection.send($[0])))", scratch)
    entries = json.loads(tab.do("export-campaign")["text"])["entries"]
    tab.page.reload()
    assert json.loads(tab.start(IN_LOCAL_STORAGE).do("export-campaign")["text"])["entries"] == entries
    assert (tab.sheet("ogre")["hp"], len(blocks())) == (270, 2)

    tab.run("localStorage.removeItem($[0])", blocks()[0])
    tab.page.reload()
    assert tab.start(IN_LOCAL_STORAGE).sheet("ogre")["hp"] == 270
    (notice,) = tab.run("return connection.table.welcome.notices")
    assert "00 are lost from the log" in notice


def test_the_last_releases_file_opens_and_an_old_copy_from_a_cache_is_not_taken_for_a_rival(new_browser, site):
    tab = Tab(new_browser(), site.address)
    tab.run("localStorage.setItem('campaign', $[0])", old := (HERE / "foundry-0.2.0.txt").read_text())
    tab.run("window.cached = $[0]", old)
    tab.start("{ store: fileStore({ ...inLocalStorage, read: async () => cached }) }").do("undo")
    assert tab.do("answer", automatic=True)["attack"] == "open"
    tab.page.reload()
    assert tab.start(IN_LOCAL_STORAGE).sheet("shade")["hp"] == 9


def test_it_plays_with_its_scripts_on_another_origin(new_browser, site):
    address = f"http://{PUBLIC}:{site.server_port}/?scripts-from=http://scripts.{PUBLIC}:{site.server_port}/"
    tab = Tab(new_browser(), address).start()
    assert tab.do("attack", **BLOW)["type"] == "prompt"
    tab.until("heard.some(({ type, odds }) => type === 'prompt-odds' && odds.length)")


def test_a_runtime_that_does_not_load_is_reported_at_once(browser, standalone, tmp_path):
    shutil.copytree(standalone("foundry"), tmp_path / "module", ignore=shutil.ignore_patterns("*.wasm"))
    with Site(tmp_path / "module") as lacking, browser.new_context() as context:
        tab = Tab(context, lacking.address).start()
        tab.until("bridge.state === 'failed'")
        assert "pyodide.asm.wasm is missing" in tab.run("return bridge.reason")


def test_a_browser_that_was_cut_off_never_saves_over_the_one_that_took_over(new_browser, site):
    context = new_browser()
    sleeper, heir = Tab(context, site.address).start(IN_LOCAL_STORAGE), Tab(context, site.address)
    sleeper.do("ping")
    heir.run(f"serve({{ ...{IN_LOCAL_STORAGE}, name: 'out of earshot' }}); connect(undefined, 'out of earshot')")
    heir.do("harm", combatant="ogre", amount=2)
    assert "another browser has saved" in sleeper.send("harm", combatant="orc", amount=1)["message"]
    assert (sleeper.sheet("ogre")["hp"], sleeper.sheet("orc")["hp"]) == (17, 3)


def test_odds_hold_up_no_blow(new_browser, site):
    tab = Tab(new_browser(), site.address).start()
    comparison = {"type": "compare", "attack": {"attacker": "ogre", "defender": "ysolde"}, "presets": ["current"]}
    tab.run("await Promise.all($.map((one) => connection.send(one)))", comparison, {"type": "attack"} | BLOW | SPLINTER)
    answers = tab.run("return heard.filter(({ cause }) => cause).map(({ type }) => type)")
    assert [kind for kind in answers if kind != "progress"] == ["resolved", "comparison"]


def test_the_zip_has_the_text_of_each_licence_that_it_names(standalone):
    folder = standalone("foundry") / "embedded/runtime/licences"
    named = set(re.findall(r"([\w.-]+)\.txt", (folder / "README.txt").read_text()))
    assert {"MPL-2.0", "Zlib"} <= named <= {file.stem for file in folder.glob("*.txt")}


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with ZipFile(packed := BytesIO(), "w") as workbook:
        workbook.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        workbook.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        workbook.writestr("content.xml", f'<table:table table:name="Sheet">{table}</table:table>')
    return packed.getvalue()


def test_the_libraries_that_load_on_first_use_are_in_the_zip(new_browser, site):
    tab = Tab(new_browser(), site.address).start()
    assert "splinter-classic" in tab.do("save-preset")["text"]
    rows = [["name", "hp"], ["Éowyn", "9"]]
    for filename, data in {"ring.csv": "\n".join(map(",".join, rows)).encode("cp1252"), "ring.ods": ods(rows)}.items():
        preview = tab.do("import", filename=filename, data=b64encode(data).decode(), preview=True)
        assert [row["name"] for row in preview["rows"]] == ["Éowyn"]


def test_a_command_that_overflows_the_browsers_stack_is_refused_and_play_goes_on(new_browser, site):
    tab = Tab(new_browser(), site.address).start()
    endless = b64encode(b'{"entries":' + b"[" * 500_000).decode()
    assert tab.send("import-campaign", data=endless)["type"] == "error"
    assert tab.do("harm", combatant="ogre", amount=2)["combatants"]["ogre"]["hp"] == 17


def test_a_damaged_store_is_reported_and_left_alone(new_browser, site):
    tab = Tab(new_browser(), site.address)
    tab.run("localStorage.setItem('campaign', $[0])", cut_short := '["H4sIAAAA')
    tab.start(IN_LOCAL_STORAGE).until("bridge.state === 'failed'")
    assert "damaged" in tab.run("return bridge.reason")
    assert tab.run("return localStorage.getItem('campaign')") == cut_short


@pytest.mark.parametrize("host", ["127.0.0.1", PUBLIC], ids=["with locks", "on plain http"])
def test_one_tab_serves_and_another_takes_over(new_browser, site, host):
    context, address = new_browser(), f"http://{host}:{site.server_port}/"
    first = Tab(context, address).start()
    first.do("harm", combatant="ogre", amount=2)
    assert first.run("return 'locks' in navigator") == (host != PUBLIC)
    second = Tab(context, address).start()
    second.do("harm", combatant="ogre", amount=3)
    assert second.run("return [bridge.state, connection.table.isWriter]") == ["standby", False]

    first.page.close()
    second.until("bridge.state === 'serving' && connection.table.isWriter")
    assert second.sheet("ogre")["hp"] == 14


def test_another_browser_plays_through_a_relay_and_takes_over_when_it_goes_silent(new_browser, site):
    world, tabs = {}, [Tab(new_browser(), site.address) for _ in range(2)]

    def relay(source, packet):
        for tab in tabs:
            tab.run("for (const hear of window.listeners ?? []) hear($[0])", packet)

    settings = """{
        store: fileStore({ read: () => readWorld(), write: (text) => writeWorld(text) }),
        relay: {
            post: (packet) => window.silent || void emit(packet),
            listen(hear) {
                (window.listeners ??= new Set()).add(hear);
                return () => listeners.delete(hear);
            },
        },
    }"""
    for tab in tabs:
        tab.page.expose_binding("emit", relay)
        tab.page.expose_function("readWorld", lambda: world.get("text"))
        tab.page.expose_function("writeWorld", lambda text: world.update(text=text))
    gm, other = tabs
    other.page.clock.install()
    gm.start(settings).do("ping")
    other.start(settings).do("attack", **BLOW, **SPLINTER)
    assert other.run("return bridge.state") == "standby"
    assert gm.sheet("brand")["shield"]["condition"] == "destroyed"

    gm.run("window.silent = true; bridge.stop(); connection.close()")
    skip(other.page, SILENT_SECONDS)
    other.do("undo")
    assert other.sheet("brand")["shield"]["condition"] == "intact"
    assert other.run("return bridge.state") == "serving"
    tabs.clear()


def test_the_console_moves_a_campaign_to_a_server_and_back(new_browser, site, tmp_path):
    tab = Tab(new_browser(), site.address).start()
    tab.do("attack", **BLOW, **SPLINTER)
    tab.run("const frame = await consoleFrame(embeddedPairing('test'), 'rules'); document.body.append(frame)")
    tab.run("document.querySelector('iframe').style = 'width: 1200px; height: 700px'")
    console, patience = tab.page.frame_locator("iframe"), 1000 * START_SECONDS
    expect(console.get_by_role("heading", name="Rules", exact=True)).to_be_visible(timeout=patience)
    console.get_by_role("link", name="campaign", exact=True).click()
    with tab.page.expect_download() as download:
        console.get_by_role("button", name="Export the campaign").click()

    data, back = ("--data", tmp_path / "data"), tmp_path / "back.json"
    moved = json.loads(shieldwall("campaign", "import", download.value.path(), *data, "--json").stdout)
    assert shieldwall("campaign", "export", moved["campaign"], "--to", back, *data).returncode == 0
    back.write_text(back.read_text("utf-8"), "utf-16")

    tab.do("harm", combatant="ogre", amount=9)
    console.locator("input[type=file][accept='.json']").set_input_files(back)
    with tab.page.expect_download():
        console.get_by_role("button", name="Replace").click()
    tab.until("connection.table.combatants.get('ogre').hp === 19")
    tab.do("undo")
    assert tab.sheet("brand")["shield"]["condition"] == "intact"

    console.get_by_label("Game system").select_option(index=2)
    console.get_by_role("button", name="Start a new campaign").click()
    console.get_by_role("button", name="Replace").click()
    tab.until("connection.table.welcome.system === 'gurps4' && !connection.table.combatants.size")


@pytest.mark.parametrize(("host", "finding"), [(PUBLIC, "insecure-page"), ("127.0.0.1", "not-running")])
def test_a_public_page_on_plain_http_is_told_why_it_cannot_pair(browser, site, host, finding):
    with browser.new_context() as context, socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        pairing = f"ws://127.0.0.1:{unanswered.getsockname()[1]}/ws/campaign#token"
        tab = Tab(context, f"http://{host}:{site.server_port}/")
        assert tab.run("return (await import('/shared/diagnosis.js')).diagnose($[0])", pairing) == {"finding": finding}
