import socket
import sqlite3
from contextlib import closing

import pytest

from tests.promises.kills import survive
from tests.support.hardship import full_disk
from tests.support.mirror import is_entry, whole_history
from tests.support.server import shieldwall
from tests.support.skirmish import hit, skirmish


def refusal(*arguments):
    """The one line of a command that fails."""
    run = shieldwall(*arguments)
    assert run.returncode != 0
    (line,) = (run.stdout + run.stderr).splitlines()
    return line


def test_kills_under_load_lose_and_double_nothing(tmp_path):
    assert survive(tmp_path, kills=8, seed=9)["resent"] > 0


def test_a_full_disk_refuses_the_command_and_play_goes_on_once_there_is_room(own_bridge):
    table = skirmish(own_bridge)
    player, before = table.player("Player", "hero"), table.state()
    player.drain()

    with full_disk(own_bridge):
        refused = table.gm.send("attack", **hit(defender="ally"), id="blow")
        assert (refused["code"], "could not save" in refused["message"]) == ("failed", True)
        assert table.state() == before
        assert player.drain() == []

    assert table.gm.do("attack", **hit(defender="ally"), id="blow")["combatants"]["ally"]["hp"] == 14
    own_bridge.restart()
    assert table.state()["ally"]["hp"] == 14


def test_a_prompt_whose_answer_could_not_be_saved_stays_open(own_bridge):
    table = skirmish(own_bridge)
    player = table.player("Player", "hero")
    prompt = table.gm.do("attack", **hit())["prompt"]

    with full_disk(own_bridge):
        assert player.send("answer", prompt=prompt, choices={"splinter": True})["code"] == "failed"
        assert [one["prompt"] for one in table.connect(player.token).welcome["prompts"]] == [prompt]

    assert player.do("answer", prompt=prompt, choices={"splinter": False})["injury"] == 6


def test_a_revocation_that_could_not_be_saved_says_so_and_leaves_the_token_working(own_bridge):
    table = skirmish(own_bridge)
    player = table.player("Player", "hero")
    with full_disk(own_bridge):
        assert table.gm.send("revoke", name="Player")["code"] == "failed"
        assert own_bridge.host().send("create-campaign", name="Other", system="d20")["code"] == "failed"
    assert player.do("ping")["type"] == "pong"
    assert len(own_bridge.host().welcome["campaigns"]) == 1


def test_a_disk_that_fills_in_the_middle_of_a_burst_keeps_just_what_was_acknowledged(own_bridge):
    tables = [skirmish(own_bridge), skirmish(own_bridge)]
    replies = {table: [] for table in tables}
    with full_disk(own_bridge, (own_bridge.data / "shieldwall.sqlite3-wal").stat().st_size + 300_000):
        for _ in range(30):
            causes = [(table, table.gm.post("harm", combatant="orc", amount=1)) for table in tables * 5]
            for table, cause in causes:
                replies[table].append(table.gm.answer_to(cause))
    in_memory = [table.state() for table in tables]

    own_bridge.restart()
    for table, state in zip(tables, in_memory, strict=True):
        saved = [reply["seq"] for reply in replies[table] if is_entry(reply)]
        harms = [entry["seq"] for entry in whole_history(table.connect(table.gm_token)) if entry["kind"] == "harm"]
        assert 0 < len(saved) < len(replies[table])
        assert (harms, table.state(), state["orc"]["hp"]) == (saved, state, 731 - len(saved))


def test_a_second_bridge_on_the_same_data_is_refused(bridge):
    assert "already running" in refusal("serve", "--data", bridge.data, "--port", 0)
    assert bridge.host().do("ping")["type"] == "pong"


def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert refusal("serve", "--data", tmp_path, "--port", port).startswith(f"Port {port} is in use.")


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["campaign", "list"], ["backup"]])
def test_a_database_from_a_newer_version_is_refused_and_left_alone(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "shieldwall.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer Shieldwall" in refusal(*command, "--data", tmp_path)
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "shieldwall.sqlite3"
    file.write_text("My notes. " * 100)
    assert "cannot be opened" in refusal("serve", "--data", tmp_path, "--port", 0)
    assert file.read_text() == "My notes. " * 100
