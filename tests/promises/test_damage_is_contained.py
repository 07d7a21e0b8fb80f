"""Damage to stored data is never served as truth, and costs only the campaign that it is in only what it hit."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bridge.admin.restore import import_campaign
from bridge.storage import Journal, blocks, damage, entries
from bridge.storage.archive import archive_in_pieces
from bridge.storage.data_dir import DataDir
from bridge.storage.pages import PAGE_BYTES, last_columns
from bridge.storage.salvage import needs_salvage, salvage
from schemas.archive import Archive
from schemas.errors import Failed
from tests.promises.formats.make import HERE
from tests.support.hardship import faults
from tests.support.mirror import whole_history
from tests.support.seeds import seed
from tests.support.server import Bridge, shieldwall
from tests.support.skirmish import skirmish

VALUES = {"records": "value", "batches": "entries", "blocks": "entries"}
FORMAT_NUMBER = 63
"""Its place in the file. A flip there may make it look like a newer release's, which is refused."""
TABLE_LEAF = 13


def archived(ledger):
    return replace(msgspec.json.decode(b"".join(archive_in_pieces(ledger)), type=Archive), checksum=msgspec.UNSET)


def spoiled(value, random):
    place = random.randrange(len(value))
    flipped = value[:place] + bytes([value[place] ^ 1 << random.randrange(8)]) + value[place + 1 :]
    return random.choice([flipped, flipped, value[:place], value[:place].hex()])


def spoil(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        assert database.execute(statement, values).rowcount == 1


def truncate(bridge, table, where, *values):
    column = VALUES[table]
    statement = f"UPDATE {table} SET {column} = substr({column}, 1, 20) WHERE {where}"
    spoil(DataDir(bridge.data).database, statement, *values)


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """Four campaigns, each with blocks, batches, an undone entry, waiting attacks and a player."""
    shutil.copy(HERE / "format4.sqlite3", file := tmp_path / "sample.sqlite3")
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 4)
    monkeypatch.setattr(entries, "BLOCK_ENTRIES", 4)
    with closing(Journal(file)) as source, closing(Journal()) as journal:
        for ledger in source.ledgers():
            whole = [*ledger.entries_after(0)]
            archive = archived(ledger)
            archive = replace(archive, entries=archive.entries[:-2])
            copy = journal.ledger(import_campaign(journal, archive).campaign)
            for entry in whole[-2:]:
                with journal.transaction():
                    copy.append(entry, blocks.sheets_in(entry.gm))
        yield journal


def copy_of(journal):
    copy = Journal()
    journal.database.backup(copy.database)
    return copy


def test_whichever_value_is_damaged_the_rest_is_read_as_it_was_and_the_loss_is_told(sample):
    random = Random(seed())
    truth = {ledger.key: archived(ledger) for ledger in sample.ledgers()}
    query = " UNION ALL ".join(f"SELECT '{table}', rowid, campaign, {VALUES[table]} FROM {table}" for table in VALUES)
    rows = sample.database.execute(query).fetchall()
    assert {table for table, *_ in rows} == {*VALUES}
    for table, row, owner, value in rows:
        with closing(copy_of(sample)) as journal:
            statement = f"UPDATE {table} SET {VALUES[table]} = ? WHERE rowid = ?"
            journal.database.execute(statement, (spoiled(value, random), row))
            for _ in ("as it is found", "and once it has been packed"):
                for ledger in journal.ledgers():
                    if ledger.key == owner:
                        assert_true_or_told(archived(ledger), truth[owner], " ".join(damage.all_losses(ledger)))
                    elif random.random() < 0.2:
                        assert (archived(ledger), damage.all_losses(ledger)) == (truth[ledger.key], [])
                with journal.transaction():
                    journal.pack_all()


def in_brief(archive):
    """A sheet that is read from an old entry lacks any field that has been added since."""
    sheets = [json.loads(bytes(sheet)) for sheet in archive.combatants]
    return [(sheet["id"], sheet["hp"], sheet["shield"] and sheet["shield"]["condition"]) for sheet in sheets]


def assert_true_or_told(found, truth, told):
    assert (found.name, found.setup, len(found.entries)) == (truth.name, truth.setup, len(truth.entries))
    changed = [entry for entry, was in zip(found.entries, truth.entries, strict=True) if entry != was]
    assert {json.loads(bytes(entry.gm))["kind"] for entry in changed} <= {"lost"}
    assert ("lost from the log" in told) == bool(changed)
    assert in_brief(found) == in_brief(truth)
    assert found.turn == truth.turn or "Whose turn" in told
    assert found.turn_order == truth.turn_order or "turn order" in told
    assert found.waiting == truth.waiting or "was waiting" in told
    assert found.players == truth.players or "Invite them again" in told


@pytest.fixture
def at_rest(sample, tmp_path):
    """The bytes of the sample's file as a bridge leaves it, and what each campaign holds."""
    with sample.transaction():
        sample.pack_all()
    with closing(Journal(file := tmp_path / "at-rest.sqlite3")) as journal:
        sample.database.backup(journal.database)
    return file.read_bytes(), {ledger.id: archived(ledger) for ledger in sample.ledgers()}


def losses_in(damaged, truth, folder):
    """Opens the file as a bridge does, and checks that each campaign is as it was, or says why not, and plays on."""
    (home := DataDir(folder)).database.write_bytes(damaged)
    told = {}
    with closing(home.journal()) as journal:
        for campaign, was in truth.items():
            ledger = journal.ledger(campaign)
            losses = [loss for loss in damage.all_losses(ledger) if loss != damage.NOTHING_LOST]
            told[campaign] = " ".join(losses)
            if "Both stored copies" not in told[campaign]:
                assert_true_or_told(archived(ledger), was, told[campaign])
                with journal.transaction():
                    ledger.append(blocks.lost_entry(ledger.last_seq() + 1), {})
                    ledger.pack()
    assert not needs_salvage(home.database)
    return [loss for loss in told.values() if loss and not loss.startswith("The last few entries")]


def flipped(whole, place, bit):
    return whole[:place] + bytes([whole[place] ^ 1 << bit]) + whole[place + 1 :]


def test_a_bit_that_flips_anywhere_in_the_file_costs_one_campaign_at_most(at_rest, tmp_path):
    (whole, truth), random = at_rest, Random(seed())
    places = [place for place, byte in enumerate(whole) if byte and place != FORMAT_NUMBER]
    flips = [flipped(whole, random.choice(places), random.randrange(8)) for _ in range(30)]
    hurt = [len(losses_in(damaged, truth, tmp_path / str(number))) for number, damaged in enumerate(flips)]
    assert max(hurt) == 1


@pytest.mark.parametrize(
    ("place", "bit"),
    [(3, 0), (16, 1), (18, 2), (31, 5), (47, 3), (FORMAT_NUMBER, 2), (FORMAT_NUMBER - 1, 0), (b"departures INT", 1)],
    ids=["magic", "page size", "read only", "length", "schema's format", "format 0", "format 260", "a column's name"],
)
def test_damage_to_the_header_or_the_schema_costs_nothing(at_rest, tmp_path, place, bit, capsys):
    whole, truth = at_rest
    damaged = flipped(whole, place if isinstance(place, int) else whole.index(place), bit)
    assert losses_in(damaged, truth, tmp_path / "data") == []
    assert "Nothing was lost" in capsys.readouterr().err
    assert [kept.read_bytes() for kept in (tmp_path / "data").glob("damaged-*.sqlite3")] == [damaged]


@pytest.mark.slow
def test_a_page_that_is_wiped_costs_only_the_values_that_were_on_it(at_rest, tmp_path):
    whole, truth = at_rest
    for start in range(0, len(whole), PAGE_BYTES):
        page, damaged = whole[start : start + PAGE_BYTES], bytearray(whole)
        damaged[start : start + PAGE_BYTES] = bytes(PAGE_BYTES)
        holds_values = page[0] in (0, TABLE_LEAF)
        assert not losses_in(damaged, truth, tmp_path / str(start)) or holds_values


def opened_as(damaged, folder):
    (home := DataDir(folder)).database.write_bytes(damaged)
    return closing(home.journal())


def test_a_file_that_is_cut_short_lists_every_campaign_and_none_loses_a_sheet_untold(sample, tmp_path):
    setup = sample.ledgers()[0].identity().setup
    with closing(Journal(file := tmp_path / "whole")) as journal, journal.transaction():
        for name in "ABC":
            ledger = journal.create(name, setup)
            for number in range(150):
                ledger.add_sheet(f"goblin-number-{number}", bytes(100))
    whole = file.read_bytes()
    for end in range(14 * PAGE_BYTES, len(whole), 3 * PAGE_BYTES + 1_000):
        with opened_as(whole[:end], tmp_path / str(end)) as journal:
            whole_or_told = [len(ledger.sheets()) == 150 or bool(damage.losses(ledger)) for ledger in journal.ledgers()]
        assert whole_or_told == [True] * 3


def test_entries_that_are_lost_with_the_record_of_their_span_are_told_and_keep_their_numbers(at_rest, tmp_path):
    whole, truth = at_rest
    for end in range(12 * PAGE_BYTES, len(whole), 4 * PAGE_BYTES):
        with opened_as(whole[:end], tmp_path / str(end)) as journal:
            for ledger in journal.ledgers():
                assert ledger.last_seq() == len(truth[ledger.id].entries)


def test_a_new_campaign_inherits_nothing_from_one_that_is_lost(sample, tmp_path):
    lost = sample.ledgers()[0]
    setup = lost.identity().setup
    with closing(Journal(file := tmp_path / "damaged-file")) as journal:
        sample.database.backup(journal.database)
        journal.database.execute("DELETE FROM campaigns WHERE key = ?", (lost.key,))
        journal.database.execute("UPDATE records SET value = x'' WHERE campaign = ?", (lost.key,))
    salvage(file, tmp_path / "new")
    with closing(Journal(tmp_path / "new")) as journal:
        ledger = journal.create("New", setup)
        assert (ledger.last_seq(), ledger.receipts.all_sound()) == (0, [])


def test_rows_are_read_from_their_pages_whatever_their_size_but_never_from_a_free_page(tmp_path):
    random = Random(seed())
    with closing(Journal(file := tmp_path / "rows.sqlite3")) as journal:
        with journal.transaction():
            for size in (*range(4_000, 4_100), *range(8_100, 8_200), 0, 1, 4_000_000):
                journal.database.execute("INSERT INTO batches VALUES (NULL, 1, 1, ?)", (random.randbytes(size),))
        journal.database.execute("DELETE FROM batches WHERE key % 7 < 2")
        rows = {*journal.database.execute("SELECT key, entries FROM batches")}
    keys = range(1, 204)
    assert {row for row in last_columns(file.read_bytes()) if row[0] in keys and len(row[1]) > 3_000} <= rows
    assert rows <= {*last_columns(file.read_bytes())}


@pytest.mark.parametrize("released", [1, 3, 4])
def test_data_from_any_release_is_found_sound_once_opened_and_can_be_salvaged(tmp_path, released):
    shutil.copy(HERE / f"format{released}.sqlite3", (home := DataDir(tmp_path / "data")).database)
    assert not needs_salvage(home.database)
    with closing(home.journal()) as journal:
        truth = {ledger.id: archived(ledger) for ledger in journal.ledgers()}
    assert not needs_salvage(home.database)
    salvage(home.database, tmp_path / "new")
    with closing(Journal(tmp_path / "new")) as journal:
        assert {ledger.id: archived(ledger) for ledger in journal.ledgers()} == truth
        assert damage.warnings_about(journal.ledgers()) == []


def test_with_its_first_page_wiped_after_a_crash_the_data_is_listed_backed_up_and_served_whole(tmp_path):
    with Bridge(tmp_path) as bridge:
        table = skirmish(bridge)
        bridge.stop()
        bridge.start()
        gm = table.connect(table.gm_token)
        gm.do("harm", id="once", combatant="orc", amount=1)
        history = whole_history(gm)
        bridge.kill()
        with DataDir(bridge.data).database.open("r+b") as file:
            file.write(bytes(PAGE_BYTES))

        listed = shieldwall("campaign", "list", "--data", bridge.data)
        backup = shieldwall("backup", "--to", tmp_path / "backup", "--data", bridge.data)
        assert (table.id in listed.stdout, "Backed up 1 campaign" in backup.stdout) == (True, True)
        assert ("is damaged" in listed.stderr, "is damaged" in backup.stderr) == (True, True)
        bridge.start()
        gm = table.connect(table.gm_token)
        assert (whole_history(gm), gm.welcome["notices"]) == (history, [])
        assert gm.do("harm", id="once", combatant="orc", amount=1)["combatants"]["orc"]["hp"] == 730
        assert ("Nothing was lost" in bridge.log(), faults(bridge)) == (True, [])


def test_a_damaged_receipt_still_keeps_its_command_from_being_carried_out_twice(sample):
    ledger = sample.ledgers()[0]
    cause, seq = next((cause, seq) for cause, seq in ledger.receipts.all_sound() if seq == 1)
    sample.database.execute("UPDATE receipts SET seq = 2 WHERE campaign = ? AND seq = ?", (ledger.key, seq))
    assert ledger.find_receipt(cause) == (None, None)
    assert "one old command" in damage.all_losses(ledger)[0]


def test_a_campaign_with_both_copies_of_its_rules_damaged_says_so_and_the_others_are_listed(sample):
    ledger = sample.ledgers()[0]
    for copy in ("identity", "spare-identity"):
        ledger.records.mark_damaged(copy)
    assert "Go back to a backup" in damage.losses(ledger)[0]
    assert [bool(campaign.system) for campaign in sample.campaigns()] == [False, True, True, True]


def test_the_notice_goes_once_play_has_moved_on(sample, monkeypatch):
    monkeypatch.setattr(damage, "SHOWN_FOR_ENTRIES", 1)
    ledger = sample.ledgers()[0]
    ledger.records.mark_damaged("order")
    assert len(damage.notices_of(ledger, damage.losses(ledger))) == 1
    ledger.append(blocks.lost_entry(ledger.last_seq() + 1), {})
    assert damage.notices_of(ledger, damage.losses(ledger)) == []


def test_a_damaged_campaign_says_what_is_lost_plays_on_and_exports_the_rest(tmp_path):
    with Bridge(tmp_path) as bridge:
        table, other = skirmish(bridge), skirmish(bridge)
        for _ in range(110):
            last = table.gm.do("harm", combatant="orc", amount=1)["seq"]
        history = whole_history(other.gm)
        bridge.kill()
        truncate(bridge, "blocks", "last = 100")
        truncate(bridge, "batches", "last = ?", last)
        bridge.start()

        sound = other.connect(other.gm_token)
        assert (whole_history(sound), sound.welcome["notices"]) == (history, [])
        gm = table.gm = table.connect(table.gm_token)
        old, latest = gm.welcome["notices"]
        assert ("Entries 1 to 100 are lost" in old, f"Entry {last} is lost" in latest) == (True, True)
        assert [entry["kind"] for entry in whole_history(gm)] == ["lost"] * 100 + ["harm"] * (last - 101) + ["lost"]
        blow = gm.do("harm", combatant="orc", amount=1)
        assert (blow["seq"], blow["combatants"]["orc"]["hp"]) == (last + 1, 731 - 110)
        assert gm.do("undo")["undoes"] == [last + 1]
        assert f"Entry {last} is lost" in gm.send("undo", seq=last - 1, replay=True)["message"]
        assert table.player("Ann", "hero").welcome["notices"] == []
        assert faults(bridge) == []

        data = ("--data", bridge.data)
        backup = shieldwall("backup", "--to", tmp_path / "backup", *data)
        export = shieldwall("campaign", "export", table.id, "--to", tmp_path / "rest.json", *data)
        for run in (backup, export):
            assert (run.returncode, run.stderr.count(table.id), other.id in run.stderr) == (0, 2, False)
        assert shieldwall("campaign", "import", tmp_path / "rest.json", *data).returncode == 0


def test_damage_in_a_release_that_had_no_checksums_does_not_stop_the_upgrade(tmp_path):
    shutil.copy(HERE / "format3.sqlite3", file := tmp_path / "old.sqlite3")
    spoil(file, "UPDATE batches SET entries = substr(entries, 1, 20) WHERE key = (SELECT min(key) FROM batches)")
    spoil(file, "UPDATE plays SET play = '{' WHERE key = (SELECT min(key) FROM plays)")
    with closing(Journal(file)) as journal:
        told = [" ".join(damage.losses(ledger)) for ledger in journal.ledgers()]
        assert all(archived(ledger).combatants for ledger in journal.ledgers())
    assert ["last few entries" in one for one in told] == [True] * 4
    assert sum("was waiting" in one for one in told) == 1


def test_an_older_releases_values_that_cannot_be_read_are_not_given_a_checksum(tmp_path):
    shutil.copy(HERE / "format1.sqlite3", file := tmp_path / "old.sqlite3")
    spoil(file, """UPDATE sheets SET sheet = replace(sheet, '"hp"', '"hq"') WHERE rowid = 1""")
    spoil(file, "UPDATE entries SET party = substr(party, 2) WHERE campaign = 2 AND seq = 2")
    spoil(file, "UPDATE plays SET play = 7 WHERE key = (SELECT max(key) FROM plays)")
    with closing(Journal(file)) as journal:
        told = " ".join(damage.warnings_about(ledgers := journal.ledgers()))
        assert all(import_campaign(journal, archived(ledger)) for ledger in ledgers)
    assert [words in told for words in ("second copy", "Entry 2 is lost", "was waiting")] == [True] * 3


def test_an_older_releases_file_with_a_wiped_page_is_refused_with_advice_and_left_alone(tmp_path):
    damaged = bytearray((HERE / "format3.sqlite3").read_bytes())
    damaged[2 * PAGE_BYTES : 3 * PAGE_BYTES] = bytes(PAGE_BYTES)
    (home := DataDir(tmp_path / "data")).database.write_bytes(damaged)
    with pytest.raises(Failed, match="export each campaign there"):
        home.journal()
    assert home.database.read_bytes() == damaged


def test_a_sheet_that_is_read_from_a_damaged_log_is_said_to_be_in_doubt(sample):
    ledger = sample.ledgers()[0]
    ledger.records.mark_damaged("sheet/shade")
    assert damage.losses(ledger) == [damage.NOTHING_LOST]
    sample.database.execute("UPDATE blocks SET entries = x'' WHERE campaign = ? AND last = 4", (ledger.key,))
    assert damage.losses(ledger)[-1] == "The sheet of shade may be out of date. Check it."


def test_a_host_key_that_is_damaged_is_made_anew(tmp_path):
    (tmp_path / "host.key").write_bytes(b"\xe1bc")
    assert DataDir(tmp_path).host_token() == DataDir(tmp_path).host_token() != "\xe1bc"


@pytest.mark.parametrize("released", [1, 3])
def test_an_older_releases_file_that_cannot_be_opened_is_left_where_it_is(tmp_path, released):
    damaged = flipped((HERE / f"format{released}.sqlite3").read_bytes(), 3, 0)
    (home := DataDir(tmp_path / "data")).database.write_bytes(damaged)
    with pytest.raises(Failed, match="Go back to a backup"):
        home.journal()
    assert home.database.read_bytes() == damaged
