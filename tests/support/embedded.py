"""The standalone zips, and a page that runs the embedded bridge from one, as a tabletop's client would."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import mkdtemp

from tests.support.programs import program

START_SECONDS = 120
"""Python's start in a browser is slow on a busy machine."""
SILENT_SECONDS = 8
"""After this long without a word from the bridge that serves, another takes over."""

PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import { EmbeddedBridge, hasRuntime } from "./embedded/bridge.js";
import { fileStore } from "./embedded/file-store.js";
import { consoleFrame } from "./embedded/frame.js";
import { embeddedPairing } from "./embedded/socket.js";
import { indexedDbStore } from "./embedded/stores.js";
import { Connection } from "./shared/connection.js";

Object.assign(window, { hasRuntime, consoleFrame, embeddedPairing, fileStore, indexedDbStore, heard: [] });
window.inLocalStorage = {
  read: async () => localStorage.getItem("campaign"),
  async write(text) {
    await window.gate?.();
    localStorage.setItem("campaign", text);
  },
  readBlock: async (name) => localStorage.getItem(name),
  writeBlock: async (name, text) => localStorage.setItem(name, text),
};
window.serve = (settings) => {
  const fresh = { system: "d20", sample: true };
  window.bridge = new EmbeddedBridge({ name: "test", store: indexedDbStore("test"), fresh, ...settings });
};
window.connect = (relay, name = "test") => {
  const settings = { hello: { writer: "test" }, onMessage: (message) => heard.push(message) };
  window.connection = new Connection(embeddedPairing(name, relay), settings);
};
</script>"""


@cache
def standalone(platform):
    """The folder that a standalone zip unpacks to. It is built once a run, by the README's command."""
    for needed in ("npm", "node", "uv"):
        program(needed)
    folder = Path(mkdtemp(prefix="shieldwall-"))
    atexit.register(shutil.rmtree, folder)
    command = [Path(sys.executable).with_name("shieldwall"), "download", platform, "--standalone"]
    subprocess.run(command, cwd=folder, check=True)
    shutil.unpack_archive(folder / f"shieldwall-{platform}.zip", folder / platform)
    build = {"included": True, "seed": os.environ.get("TEST_RUN_SEED")}
    (folder / platform / "embedded/runtime.json").write_text(json.dumps(build))
    return folder / platform


class _Files(SimpleHTTPRequestHandler):
    """Like some proxies, it has no media type for WebAssembly."""

    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/octet-stream"}

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def do_GET(self):
        path, _, scripts_from = self.path.partition("?scripts-from=")
        if path != "/":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return self.wfile.write(PAGE.replace('"./', f'"{scripts_from or "./"}').encode())

    def log_message(self, *line):
        pass


class Site(ThreadingHTTPServer):
    """Serves a folder's files, with `PAGE` at its root."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.set_default_timeout(1000 * START_SECONDS)
        self.page.goto(address)

    def run(self, code, *values):
        """`values` are `$[0]` and so on."""
        return self.page.evaluate(f"async ($) => {{ {code} }}", values)

    def until(self, condition):
        self.page.wait_for_function(condition, polling=25)

    def start(self, settings="{}"):
        self.run(f"const settings = {settings}; serve(settings); connect(settings.relay)")
        return self

    def send(self, kind, **fields):
        return self.run("return connection.send($[0])", {"type": kind, **fields})

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply["type"] != "error", reply
        return reply

    def sheet(self, who):
        self.do("ping")
        return self.run("return connection.table.combatants.get($[0])", who)
