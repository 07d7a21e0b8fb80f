import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import jsonschema
import pytest
from websockets.sync.client import connect

from bridge.campaign.commands.dispatch import ROUTES
from tests.support.programs import ROOT, node_with
from tests.support.skirmish import hit, skirmish

VALIDATE = """
import { Parser } from "@asyncapi/parser";
import { text } from "node:stream/consumers";
const found = await new Parser().validate(await text(process.stdin));
console.log(JSON.stringify(found.filter((problem) => problem.severity === 0)));
"""


@pytest.fixture(scope="module")
def document(bridge):
    return json.load(build_opener(ProxyHandler({})).open(f"{bridge.address}/asyncapi.json"))


def test_the_asyncapi_parser_accepts_the_served_document(document):
    command = [node_with("@asyncapi/parser"), "--input-type=module", "-e", VALIDATE]
    checked = subprocess.run(command, input=json.dumps(document), capture_output=True, text=True, cwd=ROOT, check=True)
    assert json.loads(checked.stdout) == []


def test_every_command_is_in_the_document_and_the_manual(document):
    manual = (ROOT / "docs/protocol-commands.md").read_text("utf-8")
    assert set(ROUTES) <= {message["name"] for message in document["components"]["messages"].values()}
    assert [kind for kind in ROUTES if f"`{kind}`" not in manual] == []
    assert set(re.findall(r"`([\w-]+)`†", manual)) == {kind for kind, route in ROUTES.items() if not route.gm_only}


def test_the_manuals_conversation_goes_as_it_is_printed(bridge):
    lines = re.findall(r"^[<>] (.*)", (ROOT / "docs/protocol.md").read_text("utf-8"), re.MULTILINE)
    address, token = bridge.campaign("d20").pairing().split("#")
    with connect(address, proxy=None) as socket:
        for sent, printed in zip(lines[::2], map(json.loads, lines[1::2]), strict=True):
            socket.send(sent.replace("TOKEN", token))
            answer = next(one for one in map(json.loads, socket) if one.get("cause") == printed.get("cause"))
            assert only_fields_of(printed, answer) == printed


def only_fields_of(printed, whole):
    if not isinstance(printed, dict):
        return whole
    return {name: only_fields_of(value, whole[name]) for name, value in printed.items()}


def test_what_the_bridge_sends_fits_the_document(bridge, document):
    table = skirmish(bridge)
    player = table.player("Player", "hero")
    table.gm.do("attack", **hit())
    table.gm.do("attack", **hit())
    player.expect("prompt-odds")
    player.do("answer", automatic=True)
    for kind in ("undo", "catalogue", "history", "people", "nonsense"):
        table.gm.send(kind)
    table.gm.do("odds", **hit())
    sent = [message["$ref"].rpartition("/")[2] for message in document["operations"]["table-send"]["messages"]]
    payloads = {(found := document["components"]["messages"][name])["name"]: found["payload"] for name in sent}
    for message in [*table.gm.heard, *player.heard]:
        jsonschema.Draft202012Validator(payloads[message["type"]] | {"components": document["components"]}).validate(
            message
        )


def test_the_example_client_plays_a_blow(bridge):
    table = bridge.campaign("d20")
    example = [sys.executable, ROOT / "docs/examples/client.py", table.pairing()]
    printed = subprocess.run(example, capture_output=True, text=True, check=True, timeout=60).stdout
    assert "splinters the shield" in printed
    assert table.state()["hero"]["shield"]["condition"] == "destroyed"
