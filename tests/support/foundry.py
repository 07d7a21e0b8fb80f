"""A stand-in for Foundry VTT: a server that orders changes for several browsers, and the users who sit at them."""

import json
import mimetypes
import threading
import time
from contextlib import suppress
from functools import cache
from posixpath import dirname
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect
from websockets import ConnectionClosed, Headers, Response
from websockets.sync.server import serve

from tests.support.browser import answered, skip, watched_context
from tests.support.embedded import START_SECONDS, standalone
from tests.support.programs import ROOT
from tests.support.server import PATIENCE, Client, Table

STANDIN = ROOT / "tests/browser/foundry/standin"
USERS = [{"id": name, "isGM": name.endswith("gm")} for name in ("gm", "cogm", "ann", "bob")]
BRAND, YSOLDE, ORC = "Actor.brand", "Actor.ysolde", "Scene.field.Token.orc.Actor.orc"
VERSIONS = {"dnd5e": "6.0.0", "gurps": "0.18.22", "ose": "2.2.2", "swords-wizardry": "3.2.1", "worldbuilding": "1.0"}
VERSIONS |= {"dcc": "0.70.46", "dolmenwood": "1.7.3", "shadowdark": "4.0.4", "wwn": "2.0.0-alpha2"}
MEDIA_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm"}
MODULE = "/modules/shieldwall"
LINK = f"import('{MODULE}/foundry/link.js')"

expect.set_options(timeout=PATIENCE * 1000)


@cache
def standalone_module():
    """The files in the standalone zip."""
    folder = standalone("foundry")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Server:
    """`log` is everything that has been sent to all browsers, as nearly everything in Foundry is."""

    def __init__(self, module, world):
        self.module, self.world = module, world | {"users": USERS}
        self.log, self.browsers, self.lock = [], {}, threading.Lock()
        self.folders, self.files, self.disk_full = {"worlds/test-world"}, {}, False
        self.listener = serve(self._seat, "127.0.0.1", 0, process_request=self._file, max_size=None)
        self.address = f"http://127.0.0.1:{self.listener.socket.getsockname()[1]}"
        threading.Thread(target=self.listener.serve_forever, daemon=True).start()

    def _file(self, _connection, request):
        path = urlsplit(request.path).path
        if path == "/socket":
            return None
        if path.startswith(MODULE):
            body = self.module[path.removeprefix(f"{MODULE}/")]
        else:
            body = self.files[path[1:]].encode() if path[1:] in self.files else (STANDIN / path[1:]).read_bytes()
        kind = MEDIA_TYPES.get(path[path.rfind(".") :]) or mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers = {"Content-Type": kind, "Content-Length": str(len(body))}
        return Response(200, "OK", Headers(headers, Connection="close"), body)

    def _seat(self, socket):
        (user,) = parse_qs(urlsplit(socket.request.path).query)["user"]
        with self.lock:
            socket.send(json.dumps(self.world | {"log": [each for each in self.log if each["kind"] != "socket"]}))
            self.browsers[socket] = user
            self._send({"kind": "presence", "online": [*self.browsers.values()]})
        with suppress(ConnectionClosed):
            for frame in socket:
                with self.lock:
                    packet = json.loads(frame) | {"user": user, "time": len(self.log)}
                    if packet["kind"] in ("browse", "mkdir", "upload"):
                        socket.send(json.dumps({"kind": "reply", "ticket": packet["ticket"]} | self._on_disk(**packet)))
                    else:
                        self._send(packet)
        with self.lock:
            del self.browsers[socket]
            self._send({"kind": "presence", "online": [*self.browsers.values()]})

    def _on_disk(self, kind, folder=None, path="", text="", **_):
        if kind == "mkdir":
            self.folders.add(folder)
        if (folder or dirname(path)) not in self.folders or (kind == "upload" and self.disk_full):
            return {"error": "That folder does not exist, or cannot be written."}
        if kind == "upload":
            self.files[path] = text
        dirs, files = ([name for name in names if dirname(name) == folder] for names in (self.folders, self.files))
        return {"result": {"path": path, "dirs": dirs, "files": files}}

    def _send(self, packet):
        recipients = packet.get("recipients")
        if not recipients or not all(user.endswith("gm") for user in recipients):
            self.log.append(packet)
        for socket, user in self.browsers.items():
            if not recipients or user in recipients:
                with suppress(ConnectionClosed):
                    socket.send(json.dumps(packet))


class PageClient(Client):
    """A GM's client of the embedded bridge, from a blank tab of the GM's browser."""

    def __init__(self, page):
        self.token, self.heard, self.unread = "embedded", [], []
        self.socket = PageSocket(page)
        self.socket.send(json.dumps({"type": "hello", "protocol": 1, "token": self.token}))
        self.welcome = self._next(lambda message: True)


class PageSocket:
    def __init__(self, page):
        self.page = page
        self.handle = page.evaluate_handle(f"""async () => {{
            const socket = (await import("{MODULE}/embedded/socket.js")).embeddedPairing("test-world").open();
            const frames = [];
            socket.onmessage = ({{ data }}) => frames.push(data);
            await new Promise((resolve) => (socket.onopen = resolve));
            return {{ socket, frames }};
        }}""")

    def send(self, frame):
        self.handle.evaluate("({ socket }, frame) => socket.send(frame)", frame)

    def recv(self, seconds):
        next_frame = "({ frames }) => frames.shift()"
        return self.page.wait_for_function(next_frame, arg=self.handle, polling=10, timeout=1000 * seconds).json_value()

    def close(self):
        self.handle.evaluate("({ socket }) => socket.close()")


class EmbeddedTable(Table):
    def __init__(self, world):
        self.page = world.contexts["gm"].new_page()
        self.page.goto(f"{world.server.address}/blank.html")
        self.gm_token, self.gm = "an embedded bridge asks for no token", PageClient(self.page)

    def connect(self, token):
        return PageClient(self.page)


class Seat:
    """One user's browser tab."""

    def __init__(self, world, user, context):
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: world.errors.append(error.stack))
        self.page.on("console", lambda line: line.args and line.type == "error" and world.errors.append(line.text))
        self.page.goto(f"{world.server.address}/index.html?user={user}")
        self.until("globalThis.game?.ready")
        self.cards = self.page.locator(".shieldwall-card")
        self.notices = self.page.locator("#notifications li")
        self.questions = self.page.get_by_role("dialog").filter(has=self.page.locator(".shieldwall-option"))
        self.light = self.page.locator("#shieldwall-tray .shieldwall-light")

    def run(self, code, *values):
        """`values` are `$[0]` and so on."""
        return self.page.evaluate(f"async ($) => {{ {code} }}", values)

    def until(self, condition):
        self.page.wait_for_function(condition, polling=25)

    def skip(self, seconds):
        skip(self.page, seconds)

    def connected(self):
        expect(self.light).to_have_accessible_name("Shieldwall: Connected", timeout=1000 * START_SECONDS)
        return self

    def click(self, name, within=None):
        with answered(self.page):
            (within or self.page).get_by_role("button", name=name, exact=True).last.click()

    def choose(self, label):
        with answered(self.page):
            self.questions.last.get_by_role("button", name=label).click()

    def pair(self, text):
        self.light.click()
        self.page.get_by_label("Pairing string").wait_for(state="attached")
        # The fold goes by itself if the module finds that it has no bridge of its own, so it is pressed in one step.
        self.page.get_by_text("Use a server").evaluate_all("(folds) => folds.forEach((fold) => fold.click())")
        self.page.get_by_label("Pairing string").fill(text)
        self.click("Test and connect")

    def roll(self, what, token, faces, *more, at=None):
        """Roll from a token's sheet, with loaded dice."""
        self.target(at)
        code = "Roll.faces = $[2]; await sheet[$[0]](canvas.tokens.get($[1]).actor, [...game.user.targets], ...$[3])"
        self.run(code, what, token, faces, more)

    def target(self, token):
        self.run("game.user.targets = new Set($[0] ? [canvas.tokens.get($[0])] : [])", token)

    def update(self, uuid, changes):
        self.run("await fromUuidSync($[0]).update($[1])", uuid, changes)

    def set(self, owner, key, value):
        self.run("await game.settings.set(...$)", owner, key, value)

    def select(self, *tokens):
        self.run("canvas.tokens.controlled = $.map((id) => canvas.tokens.get(id))", *tokens)

    def open_token(self, token):
        self.run("canvas.tokens.get($[0]).showHud()", token)
        self.click("Shieldwall", self.page.locator("#token-hud"))

    def hit_points(self, uuid):
        return self.run("return sheet.hitPoints(fromUuidSync($[0]))", uuid)

    def sees(self, uuid, *, hp=None, ac=None, icons=None):
        """Wait for an actor to be like this."""
        reads = {"sheet.hitPoints(actor)": hp, "sheet.armourClass(actor)": ac, "[...actor.statuses]": icons}
        for read, wanted in reads.items():
            if wanted is not None:
                eventually(lambda read=read: self.run(f"const actor = fromUuidSync($[0]); return {read}", uuid), wanted)


class World:
    """Ann plays Brand and Bob plays Ysolde. The GM has an unlinked orc. `system` may end with "@" and a version."""

    def __init__(self, browser, module, system, generation=13, modules=(), hero=None):
        self.system, _, version = system.partition("@")
        self.browser, self.table = browser, None
        world = {"system": self.system, "version": version or VERSIONS[self.system]}
        self.server = Server(module, world | {"generation": generation, "modules": modules})
        self.contexts, self.errors = {}, []
        self.gm = self.join("gm")
        self.add("brand", owners=["ann"], **{"hp": 8, "shield": "Medium Shield", "weapon": "Sword"} | (hero or {}))
        self.add("ysolde", owners=["bob"], hp=8, shield="Medium Shield", weapon="Mace")
        self.add("orc", hp=137, weapon="Axe", monster=True)

    def join(self, user):
        if user not in self.contexts:
            self.contexts[user] = watched_context(self.browser, viewport={"width": 1280, "height": 800})
        return Seat(self, user, self.contexts[user])

    def connect(self, seat):
        if isinstance(self.table, EmbeddedTable):
            return seat.connected()
        seat.pair(self.table.pairing())
        expect(seat.page.get_by_text("Connected to “Test”")).to_be_visible()
        seat.click("Close")
        return seat

    def pair_unseen(self):
        """As `connect` does for the GM, without the window's presses."""
        self.gm.run(f"await (await import('{MODULE}/foundry/hosting/choice.js')).pair($[0])", self.table.pairing())
        self.gm.connected()
        self.settle()

    def add(self, name, owners=(), **sheet):
        actor = {"id": name, "name": name.title(), "owners": owners}
        self.gm.run("await Actor.create({ ...$[0], ...sheet.build($[1]) })", actor, sheet)
        self.place(name, name, linked=bool(owners))

    def place(self, token, actor, *, linked=False):
        data = {"id": token, "name": token.title(), "actorId": actor, "actorLink": linked}
        self.gm.run("await Token.create($[0])", data)

    def hit(self, damage, at="brand", *, by="orc", seat=None, natural=18):
        """A hit in a d20 game system, rolled and applied as that system has it done."""
        (seat or self.gm).roll("attack", by, [natural, damage], at=at)
        if self.system != "swords-wizardry":
            self.gm.until(f"game.messages.size >= {(seat or self.gm).run('return game.messages.size')}")
            if self.system in ("dcc", "dolmenwood", "wwn"):
                self.gm.select(at)
            if self.system in ("dcc", "dolmenwood"):
                self.gm.page.locator(".damage-applyable, .damage-inline-roll").last.click(button="right")
            self.gm.click("Apply")

    def bridge_has(self, uuid, path, wanted):
        def read():
            value = self.table.state().get(uuid)
            for key in path.split("."):
                value = value and value[key]
            return value

        eventually(read, wanted)

    def settle(self, seat=None):
        """Wait until the writer has done all that it has been told of, so that a test can say what did not happen."""
        for _ in range(2):
            (seat or self.gm).run(
                "const { askWriter } = await import('/modules/shieldwall/foundry/relay.js');"
                "await askWriter({ type: 'overview', actor: $[0] })",
                BRAND,
            )

    def close(self):
        for context in self.contexts.values():
            context.close()
        self.server.listener.shutdown()


def eventually(read, wanted):
    deadline = time.monotonic() + PATIENCE
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    assert found == wanted
