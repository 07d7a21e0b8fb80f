import json
import socket
from contextlib import suppress

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.hardship import faults
from tests.support.mirror import is_entry
from tests.support.server import PATIENCE, Bridge

PACK_RAT = {"id": "rat", "hp": 10_000, "party": True, "weapons": [{"name": f"{n:0200}"} for n in range(100)]}
"""Each entry about it is some 40 kB."""


def stops_reading(table, token, **hello):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**18)  # Before connecting, or packets are dropped.
    narrow.connect(("127.0.0.1", table.bridge.port))
    reader = connect(table.bridge.url(table.id), sock=narrow, ssl=table.bridge.trust, max_queue=1, max_size=None)
    reader = reader.__enter__()
    reader.send(json.dumps({"type": "hello", "protocol": 1, "token": token, **hello}))
    return reader


def what_it_heard(reader):
    seqs = []
    with suppress(ConnectionClosed):
        while True:
            seqs.append(json.loads(reader.recv(PATIENCE))["seq"])
    return seqs


def harm_until_gone(watcher, name):
    watcher.expect("presence", connected=["GM", name])
    watcher.unread.clear()
    for _ in range(1_000):
        seq = watcher.do("harm", combatant="rat", amount=1)["seq"]
        if {"type": "presence", "connected": ["GM"]} in watcher.unread:
            return seq
    pytest.fail("It was never cut off.")


@pytest.mark.parametrize("tls", [False, True], ids=["ws", "wss"])
def test_a_slow_reader_is_cut_off_and_catches_up(tmp_path, request, tls):
    with Bridge(tmp_path, certificate=request.getfixturevalue("certificate") if tls else None) as bridge:
        table = bridge.campaign(combatants=[PACK_RAT])
        token, watcher = table.gm.do("invite", name="Slow")["token"], table.connect(table.gm_token, presence=True)
        table.gm.close()
        slow = stops_reading(table, token)
        last = harm_until_gone(watcher, "Slow")
        seqs = what_it_heard(slow)
        assert seqs[-1] < last

        again = table.connect(token, since=seqs[-1])
        watcher.do("harm", combatant="rat", amount=1)
        seqs += [message["seq"] for message in again.drain() if is_entry(message)]
        assert seqs == [*range(1, last + 2)]
        assert faults(bridge) == []


def test_a_reader_that_stops_while_catching_up_is_cut_off_too(bridge):
    table = bridge.campaign(combatants=[PACK_RAT])
    for _ in range(250):
        table.gm.do("harm", combatant="rat", amount=1)
    token, watcher = table.gm.do("invite", name="Slow")["token"], table.connect(table.gm_token, presence=True)
    table.gm.close()
    slow = stops_reading(table, token, since=0)
    assert harm_until_gone(watcher, "Slow") > what_it_heard(slow)[-1]


def test_play_does_not_cut_off_a_reader_whose_huge_welcome_is_still_on_its_way(bridge):
    table = bridge.campaign()
    table.gm.do("import", filename="rats.json", text=json.dumps({"combatants": [PACK_RAT]}), count=300)
    token, watcher = table.gm.do("invite", name="Slow")["token"], table.connect(table.gm_token, presence=True)
    with stops_reading(table, token) as slow:
        watcher.expect("presence", connected=["GM", "Slow"])
        table.gm.do("harm", combatant="rat-1", amount=1)
        assert [json.loads(slow.recv(PATIENCE))["seq"] for _ in range(2)] == [1, 2]
