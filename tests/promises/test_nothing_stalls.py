"""One slow or stuck thing holds up nothing else."""

import json
import os
import pty
import subprocess
import sys
import termios
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.hardship import faults, until, with_startup_code
from tests.support.programs import ROOT
from tests.support.server import SEEDED_SHIELDWALL, SHIELDWALL, Bridge, shieldwall
from tests.support.skirmish import hit, skirmish

WITH_STDERR_ON = "import os, sys; os.dup2(os.open(sys.argv[1], os.O_WRONLY), 2); os.execv(sys.argv[2], sys.argv[2:])"


def test_a_paused_terminal_stops_no_table_and_an_id_cannot_drive_it(tmp_path):
    screen, terminal = pty.openpty()
    with Bridge(
        tmp_path, command=[sys.executable, "-c", WITH_STDERR_ON, os.ttyname(terminal), *SEEDED_SHIELDWALL]
    ) as bridge:
        gm = skirmish(bridge).gm
        termios.tcflow(terminal, termios.TCOOFF)
        assert [gm.do("ping")["type"] for _ in range(500)] == ["pong"] * 500
        gm.do("ping", id="\x1b]0;title\x07\x9b2J the end")
        termios.tcflow(terminal, termios.TCOON)
        shown = b""
        while b"the end" not in shown:
            shown += os.read(screen, 2**16)
    assert [code for code in (b"\x1b]", b"\x07", b"\xc2\x9b") if code in shown] == []


def test_while_a_blow_waits_for_a_slow_disk_nobody_is_told_of_it_and_questions_are_answered(tmp_path):
    with Bridge(tmp_path, env={"TEST_SYNC_SECONDS": "0.005"}) as bridge:
        table = skirmish(bridge)
        other = table.connect(table.gm_token)
        bridge.order("hold-disk", True)
        blow, own_ping = table.gm.post("attack", **hit()), table.gm.post("ping")
        until(lambda: _stored(bridge))
        assert other.do("odds", attacker="hero", defender="orc")["type"] == "odds"
        assert other.do("history")["entries"][-1]["seq"] == other.welcome["seq"]
        assert other.drain() == []
        bridge.order("hold-disk", False)
        table.gm.answer_to(own_ping)
        assert (table.gm.heard[-2]["cause"], other.expect("resolved")["injury"]) == (blow, 6)


HOLDING = """
import pathlib, time
import {module} as module

def held(*arguments, work=module.{function}, folder=pathlib.Path(__file__).parent, **options):
    (folder / "begun").touch()
    while not (folder / "gate").exists():
        time.sleep(0.01)
    return work(*arguments, **options)

module.{function} = held
"""
HELD_IMPORTS = HOLDING.format(module="bridge.importers", function="read_combatants")
HELD_CORRECTIONS = HOLDING.format(module="bridge.campaign.corrections.correction", function="targets_of")


def test_while_a_file_is_read_other_tables_play_on_and_its_own_keeps_its_order(tmp_path):
    with Bridge(tmp_path, env=with_startup_code(tmp_path, HELD_IMPORTS)) as bridge:
        table, other = skirmish(bridge), skirmish(bridge)
        roster = {"id": "once", "filename": "rats.csv", "text": "name,hp\nRat,3"}
        table.gm.post("import", **roster)
        bite = table.gm.post("harm", combatant="rat", amount=1)
        until((tmp_path / "begun").exists)
        assert other.gm.do("attack", **hit())["injury"] == 6
        (tmp_path / "gate").touch()
        seq = table.gm.answer_to("once")["seq"]
        assert table.gm.answer_to(bite)["combatants"]["rat"]["hp"] == 2
        assert table.gm.do("import", **roster)["seq"] == seq
        assert table.gm.send("import", filename="rats.csv", text="name,hp\nRat,x")["code"] == "invalid"


@contextmanager
def held_while(folder, table, kind, **fields):
    """Sends a command, and holds it in its slow part. Its answer is then in the list."""
    for file in ("gate", "begun"):
        (folder / file).unlink(missing_ok=True)
    answer, sent = [], table.gm.post(kind, **fields)
    until((folder / "begun").exists)
    yield answer
    (folder / "gate").touch()
    answer.append(table.gm.answer_to(sent))


def test_while_a_long_correction_is_worked_out_other_tables_play_on_and_its_own_clocks_wait(tmp_path):
    with Bridge(tmp_path, env=with_startup_code(tmp_path, HELD_CORRECTIONS)) as bridge:
        table, other = skirmish(bridge, prompt_seconds=30), skirmish(bridge)
        gm, miss = table.gm, {"attacker": "hero", "defender": "orc", "rolls": {"attack": 2}}
        first, second = gm.do("attack", **miss)["seq"], gm.do("attack", **miss)["seq"]
        for _ in range(120):
            gm.post("harm", combatant="orc", amount=1)

        with held_while(
            tmp_path, table, "redo", seq=first, rolls={"attack": 18}, ask_rolls=["*"], replay=True
        ) as asked:
            assert other.gm.do("harm", combatant="orc", amount=1)
        with held_while(tmp_path, table, "answer", prompt=asked[0]["prompt"], rolls={"damage": 5}) as corrected:
            assert other.gm.do("harm", combatant="orc", amount=1)
        assert corrected[0]["combatants"]["orc"]["hp"] == 731 - 120 - 5

        table.player("Ann", "hero")
        prompt = gm.do("attack", **hit())["prompt"]
        with held_while(tmp_path, table, "redo", seq=second, rolls={"attack": 3}) as played_anew:
            bridge.skip(30)
            assert other.gm.do("harm", combatant="orc", amount=1)
        assert gm.expect("resolved", closes=prompt)["seq"] > played_anew[0]["seq"]
        assert faults(bridge) == []


def test_a_campaign_that_is_deleted_in_the_middle_of_a_slow_command_stays_deleted(tmp_path):
    with Bridge(tmp_path, env=with_startup_code(tmp_path, HELD_IMPORTS)) as bridge:
        table, host = skirmish(bridge), bridge.host()
        table.gm.post("import", filename="rats.csv", text="name,hp\nRat,3")
        until((tmp_path / "begun").exists)
        host.do("delete-campaign", campaign=table.id)
        (tmp_path / "gate").touch()
        assert "deleted" in table.connect(bridge.host_token).welcome["message"]
        assert (host.do("campaigns")["campaigns"], faults(bridge)) == ([], [])


SLOW_SAVES = """
import time
from engine.fight import roster
from schemas import limits

limits.RULE_SECONDS = 0.2
roster.time, roster.check_room_at_once = time, roster.check_room
exec("def check_room(size): [time.sleep(0.01) for _ in range(60)]; check_room_at_once(size)", vars(roster))
"""


def test_an_import_on_a_slow_computer_is_not_taken_for_a_rule_that_loops(tmp_path):
    with Bridge(tmp_path, env=with_startup_code(tmp_path, SLOW_SAVES)) as bridge:
        assert [*bridge.campaign().gm.do("import", filename="rats.csv", text="name,hp\nRat,3")["combatants"]] == ["rat"]


def _stored(bridge):
    (campaign,) = json.loads(shieldwall("campaign", "list", "--json", "--data", bridge.data).stdout)
    return campaign["seq"] > 4


@pytest.mark.parametrize("command", ["odds", "import", "campaign"])
def test_output_that_is_redirected_on_windows_crashes_nothing(tmp_path, command):
    (tmp_path / "roster.csv").write_text("name,hp\nŁucja 🛡,7", "utf-8")
    arguments = {
        "odds": [ROOT / "docs/examples/ogre.toml"],
        "import": [tmp_path / "roster.csv", "--system", "d20"],
        "campaign": ["new", "Łódź 🛡", "--system", "d20", "--data", tmp_path],
    }[command]
    done = subprocess.run(
        [SHIELDWALL, command, *arguments], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert command != "campaign" or b"token" in done.stdout


def test_imports_that_start_together_take_turns(tmp_path):
    shieldwall("campaign", "new", "Ford", "--system", "d20", "--data", tmp_path)

    def bring(name):
        (tmp_path / f"{name}.csv").write_text(f"name,hp,count\n{name},7,100")
        return shieldwall("import", tmp_path / f"{name}.csv", "--campaign", "Ford", "--data", tmp_path).returncode

    with ThreadPoolExecutor() as together:
        assert [*together.map(bring, ["Orc", "Rat", "Bat"])] == [0, 0, 0]
    assert json.loads(shieldwall("campaign", "list", "--json", "--data", tmp_path).stdout)[0]["combatants"] == 300


def test_a_long_campaign_is_small_on_disk_reads_back_whole_and_gives_its_space_back(tmp_path):
    def size():
        return sum(file.stat().st_size for file in bridge.data.glob("*.sqlite3*") if not file.name.endswith("shm"))

    with Bridge(tmp_path, "--rate-limit", "0") as bridge:
        table = skirmish(bridge)
        blows = [table.gm.post("attack", id=number, **hit(1, "orc", "hero")) for number in range(2_000)]
        first, *_ = map(table.gm.answer_to, blows)
        bridge.stop()
        assert (full := size()) < 2_000 * 1_000
        bridge.start()
        gm = table.connect(table.gm_token)
        assert gm.welcome["combatants"]["orc"]["hp"] == 731 - 2_000
        assert gm.do("attack", id=0, **hit(1, "orc", "hero")) == first
        bridge.host().do("delete-campaign", campaign=table.id)
        assert size() < full / 3


def test_run_ends_by_counting_the_refusals(tmp_path):
    commands = [{"type": "harm", "combatant": who, "amount": 1} for who in ("orc", "ork")]
    (tmp_path / "fight.json").write_text(
        json.dumps({"system": "d20", "combatants": [{"id": "orc", "hp": 5}], "commands": commands})
    )
    assert shieldwall("run", tmp_path / "fight.json").stdout.strip().endswith("1 of 2 commands was refused.")
