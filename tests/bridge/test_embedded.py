"""The Python half of the embedded bridge, with a dictionary for its store."""

import gzip
import json
import zlib
from base64 import b64decode, b64encode
from itertools import count
from random import Random
from zipfile import ZipFile

import pytest

from bridge.embedded.bridge import EmbeddedBridge
from bridge.embedded.odds import work_out
from bridge.machine import Machine
from schemas.errors import Refusal
from tests.promises.formats.make import HERE
from tests.support.seeded_shieldwall import StoppedClock
from tests.support.seeds import seed
from tests.support.server import shieldwall

_ids = count()


def file(text):
    return b64encode(text.encode()).decode()


class Browser:
    def __init__(self, store=(), system="d20"):
        self.store, self.odds = dict(store), []
        opening = {
            "stored": self.store,
            "fresh": {"system": system, "sample": True},
            "seed": seed(),
        }
        self.clock = StoppedClock()
        self.bridge = EmbeddedBridge(json.dumps(opening), Machine(clock=self.clock))
        self.hello()

    def hello(self):
        self.socket = str(next(_ids))
        (self.welcome,) = self.frame({"type": "hello", "protocol": 1, "token": "embedded"})

    def event(self, **event):
        effects = json.loads(self.bridge.handle(json.dumps(event)))
        self.changes, self.wake_in = effects["changes"], effects["wake_in"]
        self.odds += effects["odds"]
        self.store = {key: record for key, record in (self.store | self.changes).items() if record is not None}
        return [text and json.loads(text) for _, text in effects["frames"]]

    def frame(self, message):
        return self.event(type="frame", socket=self.socket, text=json.dumps(message))

    def send(self, kind, **fields):
        command = {"type": kind, "id": next(_ids), **fields}
        return next(message for message in self.frame(command) if message.get("cause") == command["id"])

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply["type"] != "error", reply
        return reply

    def export(self):
        archive = json.loads(self.do("export-campaign")["text"])
        # A receipt that came to no entry is stored only with the next change.
        receipts = sorted((receipt for receipt in archive["receipts"] if receipt[1]), key=str)
        del archive["checksum"]
        return archive | {"receipts": receipts}

    def reloaded(self):
        return Browser(self.store)

    def scratch(self, times):
        for _ in range(times):
            self.do("harm", combatant="ogre", amount=1)
            self.do("heal", combatant="ogre", amount=1)


def test_the_store_holds_the_whole_campaign_after_every_command():
    browser = Browser()
    first = browser.do("harm", combatant="ysolde", amount=1)["seq"]
    commands = [
        ("attack", {"attacker": "ogre", "defender": "brand", "rolls": {"attack": 18, "damage": 5}}),
        ("configure", {"rulesets": {"helms": True}}),
        ("configure", {"rulesets": {"helms": True}}),
        ("put", {"combatant": {"id": "orc", "hp": 3}}),
        ("remove", {"combatant": "orc"}),
        ("turn-order", {"order": ["ogre", "ysolde"]}),
        ("turn", {"actor": "ysolde"}),
        ("undo", {"seq": first}),
        ("put", {"combatant": {"id": "Ælf ☃", "hp": 3}}),
        ("remove", {"combatant": "brand"}),
    ]
    for kind, fields in commands:
        browser.do(kind, **fields)
        assert (reloaded := browser.reloaded()).export() == browser.export()
        assert reloaded.welcome["campaign"] == browser.welcome["campaign"]


def test_a_command_that_changed_nothing_is_not_acted_on_when_it_comes_again():
    browser = Browser()
    browser.do("put", id="once", combatant={"id": "ogre", "hp": 19})
    browser.do("harm", combatant="ogre", amount=2)
    browser = browser.reloaded()
    browser.do("put", id="once", combatant={"id": "ogre", "hp": 19})
    assert browser.reloaded().welcome["combatants"]["ogre"]["hp"] == 17


def test_a_correction_that_is_undone_is_stored():
    browser = Browser()
    first = browser.do("harm", combatant="ogre", amount=2)["seq"]
    browser.do("harm", combatant="ogre", amount=3)
    correction = browser.do("undo", seq=first, replay=True)["seq"]
    browser = browser.reloaded()
    assert browser.do("undo", seq=correction)["combatants"]["ogre"]["hp"] == 14
    assert browser.reloaded().export() == browser.export()


def test_a_blow_writes_only_its_entry_and_what_changes_nothing_writes_nothing():
    browser = Browser()
    browser.scratch(20)
    browser.do("harm", combatant="ogre", amount=1)
    assert [key.partition("/")[0] for key in browser.changes] == ["batches"]
    for kind, fields in [("history", {}), ("put", {"combatant": {"id": "ogre", "hp": 18}})]:
        browser.do(kind, **fields)
        assert browser.changes == {}
    assert browser.reloaded().changes == {}


def test_older_entries_are_stored_small_and_can_still_be_undone():
    browser = Browser()
    early = browser.do("harm", combatant="ysolde", amount=1)["seq"]
    for _ in range(3):
        browser = browser.reloaded()
        browser.scratch(35)
    assert sum(key.startswith("blocks/") for key in browser.store) == 2
    assert len(json.dumps(browser.store)) < 500 * browser.do("undo", seq=early)["seq"]
    assert browser.reloaded().export() == (whole := browser.export())
    assert len(whole["receipts"]) == len(whole["entries"])


def older_records(sample):
    """Foundry's file of release 0.2.0 is a list of gzipped parts."""
    stored = json.loads((HERE / sample).read_text())
    parts = [stored] if isinstance(stored, dict) else [json.loads(gzip.decompress(b64decode(part))) for part in stored]
    return {key: record for part in parts for key, record in part.items()}


@pytest.mark.parametrize("sample", ["records-0.2.0.json", "foundry-0.2.0.txt"])
def test_the_records_of_the_last_release_open_whole_and_play_on(sample):
    old = older_records(sample)
    entries = json.loads(zlib.decompress(b64decode(old["block/0"]))) if "block/0" in old else []
    entries += [json.loads(record) for key, record in old.items() if key.startswith("entry/")]
    entries = sorted((entry for entry, _ in entries), key=lambda entry: entry["seq"])
    browser = Browser(old).reloaded()
    assert browser.store.keys() & old.keys() == {"id"}
    assert (browser.welcome["campaign"], browser.welcome["notices"]) == (old["id"], [])
    assert browser.export()["entries"] == entries
    assert [*browser.welcome["combatants"]] == [json.loads(old[f"combatant/{place}"])["id"] for place in range(6)]
    assert browser.do("harm", id="fall", combatant="shade", amount=2)["combatants"]["shade"]["hp"] == 7
    assert browser.do("put", id="same", combatant={"id": "shade", "hp": 9})["combatants"] == {}
    assert browser.do("undo")["combatants"]["shade"]["hp"] == 9
    assert browser.do("answer", automatic=True)["attack"] == "open"
    assert browser.reloaded().export() == browser.export()


def test_a_campaign_that_takes_its_place_leaves_nothing_of_the_old():
    browser, other = Browser(), Browser(system="gurps4")
    browser.scratch(60)
    answer, closed = browser.frame({"type": "import-campaign", "id": "x", "data": file(json.dumps(other.export()))})
    assert (answer["type"], closed) == ("campaigns", None)
    browser.hello()
    assert browser.welcome["system"] == "gurps4"
    entries = other.export()["entries"]
    assert browser.reloaded().export()["entries"] == entries
    assert browser.reloaded().welcome["combatants"] == other.welcome["combatants"]


@pytest.mark.parametrize("text", ["", "{}", '{"shieldwall_campaign": 99}', '{"shieldwall_campaign": 1}'])
def test_a_bad_file_is_refused_and_changes_nothing(text):
    browser = Browser()
    before = browser.export()
    assert browser.send("import-campaign", data=file(text))["message"].startswith("That file is ")
    assert browser.export() == browser.reloaded().export() == before


@pytest.mark.parametrize("store", [{"emptied": ""}, {"repeats": "[]"}])
def test_a_ruined_store_is_not_taken_for_an_empty_one(store):
    with pytest.raises(Refusal, match="damaged"):
        Browser(store)


def test_a_store_from_a_newer_release_is_refused():
    with pytest.raises(Refusal, match="newer"):
        Browser(Browser().store | {"format": "5/5"})


@pytest.mark.slow
def test_damage_at_a_random_place_is_harmless_or_is_told_and_play_goes_on():
    def spoiled(text):
        place = random.randrange(len(text))
        return text[:place] + chr(ord(text[place]) ^ 1 << random.randrange(7)) + text[place + 1 :]

    random, browser = Random(seed()), Browser()
    browser.scratch(49)
    browser.do("undo")
    browser.do("turn", actor="ogre")
    truth = browser.export()
    for key in browser.store:
        others = {other: record for other, record in browser.store.items() if other != key}
        for damaged in ({key: spoiled(browser.store[key])}, {spoiled(key): browser.store[key]}):
            opened = Browser(others | damaged)
            found = opened.export()
            if not opened.welcome["notices"]:
                assert found | {"combatants": sorted(found["combatants"], key=str)} == truth | {
                    "combatants": sorted(truth["combatants"], key=str)
                }, damaged.keys()
            kept = [entry for entry in found["entries"] if entry["gm"]["kind"] != "lost"]
            assert [entry["gm"] for entry in kept] == [truth["entries"][entry["seq"] - 1]["gm"] for entry in kept]
            opened.do("put", combatant={"id": "newcomer", "hp": 1})
            assert "newcomer" in opened.reloaded().welcome["combatants"]


def test_odds_are_worked_out_elsewhere_while_play_goes_on():
    browser = Browser()
    assert browser.frame({"type": "odds", "id": "odds", "attacker": "ogre", "defender": "brand"}) == []
    browser.do("harm", combatant="orc", amount=1)
    told = []
    while browser.odds:
        job, work = browser.odds.pop()
        told += browser.event(type="odds", job=job, result=work_out(work))
    (odds,) = told
    assert (odds["type"], odds["cause"]) == ("odds", "odds")


def test_a_release_has_its_own_addresses(tmp_path):
    folder = "https://example.org/releases/v1"
    assert shieldwall("download", "foundry", "--release", f"{folder}/", cwd=tmp_path).returncode == 0
    manifest = json.loads((tmp_path / "module.json").read_bytes())
    assert (manifest["manifest"], manifest["download"]) == (f"{folder}/module.json", f"{folder}/shieldwall-foundry.zip")
    with ZipFile(tmp_path / "shieldwall-foundry.zip") as archive:
        assert json.loads(archive.read("module.json")) == manifest
        assert json.loads(archive.read("embedded/runtime.json")) == {"included": False}


def test_a_standalone_build_names_the_program_that_it_lacks(tmp_path):
    bare = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache"), "HOME": str(tmp_path)}
    done = shieldwall("download", "roll20", "--standalone", cwd=tmp_path, env=bare)
    assert done.stderr == "--standalone needs Node.js, npm and uv, and `npm` is not installed.\n"
    assert not (tmp_path / "shieldwall-roll20.zip").exists()


def test_it_asks_to_be_woken_when_a_prompt_runs_out_and_then_answers_it():
    browser = Browser()
    browser.do("attack", attacker="ogre", defender="brand", weapon="club", rolls={"attack": 15, "damage": 3})
    ((job, _),) = browser.odds
    browser.event(type="odds", job=job, result=None)
    browser.clock.seconds += 59
    assert (browser.event(type="woken"), browser.wake_in) == ([], 1)
    browser.clock.seconds += 1
    assert [message["type"] for message in browser.event(type="woken")] == ["resolved"]
