"""A whole client. Run it with the pairing string of a d20 campaign: python client.py 'ws://.../ws/ID#TOKEN'"""

import json
import sys
from uuid import uuid4

from websockets.sync.client import connect

url, token = sys.argv[1].split("#")
with connect(url) as bridge:

    def send(kind: str, **fields: object) -> dict:
        bridge.send(json.dumps({"type": kind, "id": (cause := uuid4().hex), **fields}))
        return next(message for message in map(json.loads, bridge) if message.get("cause") == cause)

    bridge.send(json.dumps({"type": "hello", "protocol": 1, "token": token}))
    send("configure", rulesets={"splinter-chance": True})
    send("put", combatant={"id": "orc", "hp": 6})
    send("put", combatant={"id": "hero", "hp": 8, "shield": {"material": "wood"}, "decide": "ask"})
    reply = send("attack", attacker="orc", defender="hero", weapon={"damage": "1d8"}, rolls={"attack": 17})
    if reply["type"] == "prompt":
        reply = send("answer", prompt=reply["prompt"], choices={reply["choice"]: True})
    print(*(step["text"] for step in reply["steps"]), sep="\n")
