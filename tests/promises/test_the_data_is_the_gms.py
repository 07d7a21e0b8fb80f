import base64
import json
import re
import resource
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.admin.restore import import_file
from bridge.storage import Journal
from bridge.storage.tokens import hashed
from schemas.errors import Invalid
from tests.promises.formats.make import play_a_session
from tests.support.hardship import with_startup_code
from tests.support.mirror import whole_history
from tests.support.server import SHIELDWALL, Bridge, Table, shieldwall
from tests.support.skirmish import skirmish
from tests.support.spoiling import spoiled
from tests.support.strategies import SYSTEMS


def export(table, file):
    run = shieldwall("campaign", "export", table.id, "--to", file, "--data", table.bridge.data)
    assert run.returncode == 0, run.stderr
    return file


def imported(bridge, file):
    run = shieldwall("campaign", "import", file, "--data", bridge.data, "--json")
    assert run.returncode == 0, run.stderr
    return Table(bridge, *json.loads(run.stdout).values())


def as_seen_by(client):
    welcome = {name: value for name, value in client.welcome.items() if name != "campaign"}
    welcome["prompts"] = [prompt | {"odds": None} for prompt in welcome["prompts"]]
    return welcome, whole_history(client)


def while_playing(table, work):
    """`work`'s result. Meanwhile the orc loses a hit point an entry, or gets it back."""
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done():
            table.gm.do("harm", combatant="orc", amount=1)
            table.gm.do("heal", combatant="orc", amount=1)
        return working.result()


def assert_of_one_moment(gm):
    latest = gm.do("history", limit=1)["entries"][0]
    assert (latest["seq"], latest["combatants"]["orc"]) == (gm.welcome["seq"], gm.welcome["combatants"]["orc"])


@pytest.fixture(scope="module")
def exported(capped_bridge, tmp_path_factory):
    table, _ = play_a_session(capped_bridge, "d20")
    return export(table, tmp_path_factory.mktemp("export") / "export.json").read_text()


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_comes_back_whole_with_no_token_and_plays_on(bridge, tmp_path, system):
    table, player_token = play_a_session(bridge, system)
    text = export(table, tmp_path / "first.json").read_text()
    for token in (table.gm_token, player_token, bridge.host_token):
        assert not [
            form for form in (token, hashed(token).hex(), base64.b64encode(hashed(token)).decode()) if form in text
        ]

    copy = imported(bridge, tmp_path / "first.json")
    assert export(copy, tmp_path / "second.json").read_text() == text
    assert [copy.connect(token).welcome["code"] for token in (table.gm_token, player_token)] == ["forbidden"] * 2
    assert as_seen_by(copy.gm) == as_seen_by(table.connect(table.gm_token))
    player = table.connect(player_token)
    assert as_seen_by(copy.player("Player", *player.welcome["controls"])) == as_seen_by(player)

    fall = {"id": "fall", "combatant": "shade", "amount": 2}
    assert copy.gm.do("harm", **fall) == table.gm.do("harm", **fall)
    assert copy.gm.do("undo")["combatants"] == table.gm.do("undo")["combatants"]
    assert copy.gm.do("answer", automatic=True)["attack"] == "open"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_has_saved_again_is_the_same_campaign(bridge, tmp_path, exported, encoding):
    (tmp_path / "edited.json").write_text(json.dumps(json.loads(exported), indent=2), encoding, newline="\r\n")
    again = export(imported(bridge, tmp_path / "edited.json"), tmp_path / "again.json")
    assert json.loads(again.read_text()) | {"checksum": None} == json.loads(exported) | {"checksum": None}


def test_an_export_may_come_through_a_pipe_with_its_fields_in_any_order(tmp_path, exported):
    reordered = json.dumps(dict(sorted(json.loads(exported).items())), separators=(",", ":"))
    for text in (exported + "\n" * 200, reordered):
        command = [SHIELDWALL, "campaign", "import", "/dev/stdin", "--data", tmp_path]
        assert b"Imported" in subprocess.run(command, input=text.encode(), capture_output=True).stdout


def test_an_export_may_gain_a_byte_order_mark_or_be_edited_without_its_checksum(bridge, tmp_path, exported):
    (tmp_path / "saved.json").write_text(exported + "\n", "utf-8-sig", newline="\r\n")
    assert imported(bridge, tmp_path / "saved.json").state()["shade"]["hp"] == 7
    edited = re.sub(r',"checksum":"\w+"}$', "}", exported).replace('"hp":7,"max_hp":9', '"hp":6,"max_hp":9', 1)
    (tmp_path / "edited.json").write_text(edited)
    assert imported(bridge, tmp_path / "edited.json").state()["shade"]["hp"] == 6


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "is not a whole exported campaign"),
        (lambda text: '{"system": "d20", "combatants": []}', "use `shieldwall import`"),
        (lambda text: text.replace('"shieldwall_campaign":3', '"shieldwall_campaign":4,"new":0'), "newer Shieldwall"),
        (lambda text: text.replace('"hp":', '"hp":"lots","was":', 1), "combatant 1 is damaged"),
        (lambda text: text.replace('{"seq":3,', '{"seq":4,'), "entry 3 is damaged"),
        (lambda text: text.replace('"hp":7,', '"hp":6,', 1), "has changed since it was exported"),
        (lambda text: text.replace("rolled 18", "rolled 19", 1), "has changed since it was exported"),
    ],
)
def test_a_damaged_export_is_refused_in_one_line_and_imports_nothing(tmp_path, exported, damage, cause):
    (tmp_path / "bad.json").write_text(damage(exported))
    run = shieldwall("campaign", "import", tmp_path / "bad.json", "--data", tmp_path)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, cause in line) == (1, True), line
    with closing(Journal(tmp_path / "shieldwall.sqlite3")) as journal:
        assert journal.campaigns() == []


@pytest.mark.slow
def test_any_export_is_refused_or_makes_a_campaign_that_works(bridge, tmp_path, exported):
    document, file = json.loads(exported), tmp_path / "spoiled.json"
    values = st.sampled_from([None, True, 0, 3, -1, 2**70, "", "brand", "gurps4", [], {}, ["x"], {"x": None}])
    parts = st.sampled_from([[name] for name in document] + [["entries"]] * 3)

    @settings(max_examples=150)
    @given(parts.flatmap(lambda names: spoiled({name: document[name] for name in names}, values)))
    def check(changes):
        file.write_text(json.dumps(document | changes))
        with closing(Journal(bridge.data / "shieldwall.sqlite3")) as journal:
            try:
                _, created = import_file(journal, file)
            except Invalid:
                return
        table = Table(bridge, created.campaign, created.gm_token)
        whole_history(table.player("Newcomer"))
        replies = [table.gm.send("answer", automatic=True), table.gm.send("redo", seq=7, cascade=True)]
        replies += [table.gm.send("undo", seq=seq, cascade=True) for seq in range(table.gm.welcome["seq"], 0, -1)]
        assert "failed" not in [reply.get("code") for reply in replies]
        bridge.hang_up()

    check()


def test_an_export_made_during_play_is_of_one_moment(bridge, tmp_path):
    table = skirmish(bridge)
    table.gm.do("harm", combatant="orc", amount=1)
    table.gm = table.connect(table.gm_token)
    assert_of_one_moment(imported(bridge, while_playing(table, lambda: export(table, tmp_path / "live.json"))).gm)


def test_a_backup_made_during_play_can_be_served_with_the_same_tokens(tmp_path):
    with Bridge(tmp_path, "--rate-limit", "0") as bridge:
        table = skirmish(bridge)
        acknowledged = table.gm.do("harm", combatant="orc", amount=1)["seq"]
        folder = tmp_path / "elsewhere" / "data"
        run = while_playing(table, lambda: shieldwall("backup", "--data", bridge.data, "--to", folder))
    assert run.stdout.startswith("Backed up 1 campaign to")
    assert ([file.name for file in folder.parent.rglob("*")], folder.stat().st_mode & 0o077) == (
        ["data", "shieldwall.sqlite3"],
        0,
    )
    with closing(sqlite3.connect(folder / "shieldwall.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Bridge(folder.parent) as restored:
        gm = restored.connect(table.id, table.gm_token)
        assert gm.welcome["seq"] >= acknowledged
        assert_of_one_moment(gm)


def test_neither_a_backup_nor_an_export_overwrites_anything(bridge, tmp_path):
    table = skirmish(bridge)
    (notes := tmp_path / "notes.txt").write_text("Mine.")
    for command in (["backup"], ["campaign", "export", table.id]):
        for target in (notes, tmp_path):
            assert "exists already" in shieldwall(*command, "--to", target, "--data", bridge.data).stderr
    assert ([*tmp_path.iterdir()], notes.read_text()) == ([notes], "Mine.")


def test_a_copy_that_does_not_fit_on_the_disk_leaves_nothing_that_looks_like_one(bridge, tmp_path):
    table = skirmish(bridge)
    little_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    for command in (["backup"], ["campaign", "export", table.id]):
        arguments = [SHIELDWALL, *command, "--to", tmp_path / "copy", "--data", bridge.data]
        run = subprocess.run(arguments, capture_output=True, text=True, preexec_fn=little_room)
        assert (run.returncode, len(run.stderr.splitlines()), [*tmp_path.iterdir()]) == (1, 1, [])


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_copy_that_is_killed_leaves_nothing(bridge, tmp_path, command):
    words = ["backup"] if command == "backup" else ["campaign", "export", skirmish(bridge).id]
    skirmish(bridge)
    (target := tmp_path / "copies").mkdir()
    env = with_startup_code(tmp_path, "import os, pathlib; pathlib.Path.rename = lambda *_: os.kill(os.getpid(), 9)")
    run = shieldwall(*words, "--to", target / "copy", "--data", bridge.data, env=env)
    assert (run.returncode, [*target.iterdir()]) == (-9, [])


def test_a_backup_of_a_misspelt_folder_is_refused(tmp_path):
    run = shieldwall("backup", "--data", tmp_path / "dtaa", "--to", tmp_path / "backup")
    assert ("no campaigns" in run.stderr, (tmp_path / "backup").exists()) == (True, False)


def test_an_export_is_synced_as_it_grows_and_is_on_disk_before_the_command_ends(bridge, tmp_path):
    table, _ = play_a_session(bridge, "d20")
    env = with_startup_code(tmp_path, "from bridge.storage import atomic_write; atomic_write.SYNC_BYTES = 20_000")
    file, env = tmp_path / "export.json", env | {"TEST_TELL_OF_SYNCS": "1"}
    run = shieldwall("campaign", "export", table.id, "--to", file, "--data", bridge.data, env=env)
    first, *_, last = map(int, run.stderr.split())
    assert 0 < first < last == file.stat().st_size
