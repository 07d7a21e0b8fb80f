"""Every format that has been released must open whole, for ever. Add a sample for a new one; never edit an old one."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import msgspec
import pytest

from bridge.storage import Journal
from bridge.storage.data_dir import DataDir
from bridge.storage.database import FORMAT
from bridge.storage.entries import Entries
from tests.promises.formats.make import HERE, as_found
from tests.support.hardship import faults
from tests.support.mirror import whole_history
from tests.support.server import Bridge, shieldwall


def cut_to(found, stored):
    """`found`, less any fields that have been added since `stored` was written."""
    if isinstance(found, dict) and isinstance(stored, dict):
        return {name: cut_to(found[name], stored[name]) for name in found.keys() & stored.keys()}
    if isinstance(found, list) and isinstance(stored, list) and len(found) == len(stored):
        return [*map(cut_to, found, stored)]
    return found


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA user_version").fetchone(), [*database.iterdump()]


@pytest.fixture
def old(tmp_path):
    shutil.copy(HERE / "format1.sqlite3", (home := DataDir(tmp_path / "data")).database)
    return home


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_it_opens_whole_and_plays_on(tmp_path, version):
    seats = json.loads((HERE / f"format{version}.json").read_text())
    assert {seat["finds"]["system"] for seat in seats} >= {"d20", "gurps3", "gurps4", "opposed"}
    (tmp_path / "data").mkdir()
    shutil.copy(HERE / f"format{version}.sqlite3", tmp_path / "data" / "shieldwall.sqlite3")

    with Bridge(tmp_path) as bridge:
        clients = [bridge.connect(seat["campaign"], seat["token"]) for seat in seats]
        for client, seat in zip(clients, seats, strict=True):
            assert cut_to(as_found(client), seat["finds"]) == seat["finds"]
            assert client.welcome["combatants"].keys() == seat["finds"]["combatants"].keys()
        for gm, player in zip(clients[::2], clients[1::2], strict=True):
            assert gm.do("harm", id="fall", combatant="shade", amount=2)["combatants"]["shade"]["hp"] == 7
            assert gm.do("undo")["combatants"]["shade"]["hp"] == 9
            assert player.do("answer", automatic=True)["attack"] == "open"
        assert faults(bridge) == []


def test_an_export_of_format_1_opens_whole_with_its_undo(bridge):
    stored = json.loads((HERE / "export1.json").read_text())
    created = json.loads(
        shieldwall("campaign", "import", HERE / "export1.json", "--json", "--data", bridge.data).stdout
    )
    gm = bridge.connect(created["campaign"], created["gm_token"])
    assert whole_history(gm) == [entry["gm"] for entry in stored["entries"]]
    assert cut_to([*gm.welcome["combatants"].values()], stored["combatants"]) == stored["combatants"]
    assert gm.do("undo", replay=True)["combatants"]["shade"]["hp"] == 9
    assert gm.do("answer", automatic=True)["attack"] == "open"


def test_a_block_of_format_2_opens_whole(tmp_path):
    """The sample's campaigns are too short to have one, so its first three entries are packed as format 2 did it."""
    shutil.copy(HERE / "format2.sqlite3", file := tmp_path / "shieldwall.sqlite3")
    with closing(sqlite3.connect(file)) as database, database:
        rows = [row for (row,) in database.execute("SELECT entry FROM recent WHERE campaign = 1 ORDER BY seq")]
        block = zlib.compress(msgspec.msgpack.encode([*map(msgspec.Raw, rows[:3])]))
        database.execute("INSERT INTO blocks VALUES (1, 1, 3, 0, ?)", (block,))
        database.execute("DELETE FROM recent WHERE campaign = 1 AND seq <= 3")
    with closing(Journal(file)) as journal:
        entries = journal.ledger(journal.campaigns()[-1].id).entries_after(0)
        assert [entry.gm for entry in entries] == [msgspec.msgpack.decode(row)[2] for row in rows]


def test_a_migration_that_is_interrupted_leaves_the_old_database_as_it_was(old, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    before = dump(file := old.database)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(Entries, "save_block", interrupt)
        Journal(file)
    assert dump(file) == before
    with closing(Journal(file)) as journal:
        assert len(journal.campaigns()) == 4


def test_listing_exporting_and_backing_up_leave_old_data_for_its_own_version_even_while_that_runs(old, tmp_path):
    before, data = dump(old.database), ["--data", old.folder]
    with old.locked():
        campaign, *_ = json.loads(shieldwall("campaign", "list", "--json", *data).stdout)
        shieldwall("campaign", "export", campaign["id"], "--to", export := tmp_path / "export.json", *data)
        assert "4 campaigns" in shieldwall("backup", "--to", tmp_path / "backup", *data).stdout
    assert len(json.loads(export.read_text())["entries"]) == campaign["seq"] > 0
    assert dump(old.database) == dump(DataDir(tmp_path / "backup").database) == before


@pytest.mark.parametrize(
    "command",
    [
        ["serve", "--port", 0],
        ["campaign", "new", "N", "--system", "d20"],
        ["campaign", "import", HERE / "export1.json"],
    ],
)
def test_old_data_is_not_converted_under_the_bridge_that_serves_it(old, command):
    before = dump(old.database)
    with old.locked():
        assert "An older Shieldwall is running" in shieldwall(*command, "--data", old.folder).stderr
    assert dump(old.database) == before
