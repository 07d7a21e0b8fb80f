"""SIGKILL a busy bridge again and again, then audit its journal: `python -m tests.promises.kills [KILLS [SEED]]`."""

import json
import random
import sqlite3
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from tempfile import TemporaryDirectory

from websockets import WebSocketException

from tests.support.hardship import faults
from tests.support.mirror import as_broadcast, is_entry, whole_history
from tests.support.server import PATIENCE, Bridge, Client
from tests.support.skirmish import ORC

FULL_HP = 1_000_000
IN_FLIGHT = 12
LONGEST_LIFE_SECONDS = 0.3


class Tabletop:
    """Keeps commands in flight against a target of its own, and sends again whatever was not answered."""

    def __init__(self, table, target, seed):
        self.table, self.target, self.random = table, target, random.Random(seed)
        self.sent, self.unanswered, self.answers, self.entries = {}, {}, {}, {}
        self.numbers, self.resent = count(), 0
        table.gm.do("put", combatant={"id": target, "hp": FULL_HP})

    def play_until_killed(self):
        with suppress(ConnectionError, WebSocketException), closing(self._reconnected()) as client:
            while True:
                if len(self.unanswered) < IN_FLIGHT:
                    self._send(client, self._fresh_commands())
                else:
                    self._hear(client)

    def finish(self):
        with closing(self._reconnected()) as client:
            while self.unanswered:
                self._hear(client)

    def audit(self, history, sheets):
        own = [entry for entry in history if self.target in (entry.get("defender"), *entry["combatants"])]
        asked = Counter(command["type"] for command in self.sent.values())
        blows = Counter(entry["attack"] for entry in own if entry["kind"] == "attack")
        assert self.answers.keys() == self.sent.keys()
        assert all(history[seq - 1] == entry for seq, entry in self.entries.items()), "an entry was lost or altered"
        assert blows == Counter(cause for cause, command in self.sent.items() if command["type"] == "attack")
        assert sum(entry["kind"] == "harm" for entry in own) == asked["harm"]
        assert sheets[self.target]["hp"] == FULL_HP - asked["harm"] - sum(entry.get("injury", 0) for entry in own)

    def _reconnected(self):
        client = Client(self.table.bridge.url(self.table.id), self.table.gm_token)
        self.resent += len(self.unanswered)
        answered_lately = {cause: self.sent[cause] for cause in [*self.answers][-3:]}
        self._send(client, (answered_lately | self.unanswered).values())
        return client

    def _fresh_commands(self):
        blow = {"type": "attack", "attacker": "orc", "defender": self.target}
        harm = {"type": "harm", "combatant": self.target, "amount": 1}
        damage = blow | {"type": "damage", "rolls": {"damage": 3}}
        commands = self.random.choice([[harm], [blow], [blow | {"result": "hit", "ask_rolls": ["damage"]}, damage]])
        return [command | {"id": f"{self.target}-{next(self.numbers)}"} for command in commands]

    def _send(self, client, commands):
        for command in commands:
            self.sent[command["id"]] = self.unanswered[command["id"]] = command
        for command in commands:
            client.socket.send(json.dumps(command))

    def _hear(self, client):
        message = json.loads(client.socket.recv(PATIENCE))
        assert message["type"] != "error", message
        if is_entry(message):
            entry = as_broadcast(message)
            assert self.entries.setdefault(entry["seq"], entry) == entry, "one seq was used twice"
        if cause := message.get("cause"):
            first = self.answers.setdefault(cause, message)
            assert first == message or (first["type"], message["type"]) == ("prompt", "resolved"), (first, message)
            del self.unanswered[cause]


def survive(folder, kills, seed):
    chance = random.Random(seed)
    with Bridge(folder, "--rate-limit", "0") as bridge, ThreadPoolExecutor(4) as threads:
        tables = [bridge.campaign(combatants=[ORC]) for _ in range(2)]
        tabletops = [Tabletop(table, target, chance.random()) for table in tables for target in ("left", "right")]
        for table in tables:
            table.gm.close()
        for _ in range(kills):
            playing = [threads.submit(tabletop.play_until_killed) for tabletop in tabletops]
            time.sleep(chance.uniform(0, LONGEST_LIFE_SECONDS))
            bridge.kill()
            for play in playing:
                play.result()
            bridge.start()
        for tabletop in tabletops:
            tabletop.finish()
        for tabletop in tabletops:
            gm = tabletop.table.connect(tabletop.table.gm_token)
            history = whole_history(gm)
            assert [entry["seq"] for entry in history] == [*range(1, gm.welcome["seq"] + 1)]
            assert gm.welcome["prompts"] == gm.welcome["queued"] == []
            tabletop.audit(history, gm.welcome["combatants"])
        assert faults(bridge) == []
    with closing(sqlite3.connect(bridge.data / "shieldwall.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return {"commands": sum(len(one.sent) for one in tabletops), "resent": sum(one.resent for one in tabletops)}


def main(kills=200, seed=1):
    with TemporaryDirectory() as folder:
        tally = survive(folder, kills, seed)
    print(f"{kills} kills, {tally['commands']:,} commands, {tally['resent']:,} sent again: none lost, none doubled.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
