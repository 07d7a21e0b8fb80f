"""Write the sample database of the present format: `python -m tests.promises.formats.make`.

Once a format is released, its sample is never written again: it stands for the data that GMs have.
"""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.storage.data_dir import DataDir
from bridge.storage.database import FORMAT
from tests.support.mirror import whole_history
from tests.support.server import Bridge
from tests.support.strategies import SYSTEMS

HERE = Path(__file__).parent
BLOWS = {
    "d20": {"attacker": "ogre", "defender": "brand", "rolls": {"attack": 18, "damage": 5}},
    "gurps3": {"attacker": "raider", "defender": "marcus", "weapon": "axe", "rolls": {"attack": 6}},
    "gurps4": {"attacker": "orc", "defender": "aldric", "rolls": {"attack": 10}},
    "opposed": {"attacker": "raider", "defender": "maren", "rolls": {"attack": 14, "defence": 5, "shield": 7}},
}
"""For each system's sample fight, a blow that puts a choice to its defender."""


def play_a_session(bridge, system):
    """A campaign with a little of everything that is stored, left at an open prompt. Also its player's token."""
    table, blow = bridge.campaign(system, sample=True), BLOWS[system]
    gm, hero = table.gm, blow["defender"]
    token = gm.do("invite", name="Player", combatants=[hero])["token"]
    gm.do("configure", options={"prompt_seconds": 0})
    reply = gm.do("attack", **blow)
    while reply["type"] == "prompt":
        reply = gm.do("answer", automatic=True)
    gm.do("undo")
    gm.do("put", combatant={"id": "shade", "name": "Ráðgríðr 🛡", "hp": 9, "hidden": True})
    gm.do("turn", actor=blow["attacker"])
    gm.do("harm", id="fall", combatant="shade", amount=2)
    assert [gm.do("attack", id=name, **blow)["type"] for name in ("open", "behind")] == ["prompt", "queued"]
    return table, token


def as_found(client):
    """What must read the same in every later version."""
    welcome, prompt_fields = client.welcome, ("prompt", "attack", "who", "choice")
    return {
        **{name: welcome[name] for name in ("title", "system", "seq", "turn", "rulesets", "combatants", "queued")},
        "prompts": [{name: prompt[name] for name in prompt_fields} for prompt in welcome["prompts"]],
        "history": whole_history(client),
    }


def main():
    with TemporaryDirectory() as folder, Bridge(folder) as bridge:
        seats = []
        for system in SYSTEMS:
            table, player_token = play_a_session(bridge, system)
            for token in (table.gm_token, player_token):
                seats.append({"campaign": table.id, "token": token, "finds": as_found(table.connect(token))})
        DataDir(bridge.data).back_up(backup := Path(folder) / "backup")
        shutil.copy(DataDir(backup).database, sample := HERE / f"format{FORMAT}.sqlite3")
    sample.with_suffix(".json").write_text("[\n" + ",\n".join(map(json.dumps, seats)) + "\n]\n")


if __name__ == "__main__":
    main()
