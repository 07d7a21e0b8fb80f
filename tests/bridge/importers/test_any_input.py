"""Whatever a file holds, the answer is combatants that can be put, or a refusal. Never a crash."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.importers import plain_book, read_combatants, summary
from bridge.importers.roster.columns import headings
from bridge.importers.roster.games import GAMES
from engine.running.scene import Scene
from schemas.errors import Refusal
from tests.support.characters import character, counted, item, saved, shield, usage
from tests.support.spoiling import spoiled

seeded = settings(max_examples=200)
systems = st.sampled_from(["d20", "gurps3", "gurps4", "opposed"])
WORDS = [
    "",
    "-",
    "1",
    "0",
    "12",
    "-3",
    "1,5",
    "9e99",
    "yes",
    "no",
    "medium",
    "axe",
    "2d+1 cut",
    "1d(0) cr",
    "DR 4",
    '"',
    *["6 [13]", "7 (2d6)", "4+1", "0d0", "1/2", "9U", "C,1", "15 (shield)", "a 1", "1d4/1d6", "special", "1-1d0"],
]
cells = st.sampled_from(WORDS) | st.text(max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | cells,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "id", "stock", "x"]), inner),
    max_leaves=4,
)
CHARACTER = character(
    item("Axe", usage(parry="9U", reach="1"), modifiers=[{"name": "Fine"}]),
    shield(features=counted(2), notes="DR 4"),
    skills=[{"name": "Shield", "calc": {"level": 12}}],
)
ROSTER = {
    "system": "gurps4",
    "combatants": [
        {"id": "a", "name": "A", "hp": 5, "count": 2, "shield": {"stock": "small shield"}, "spares": ["large"],
         "orders": {}, "weapons": [{"name": "axe", "type": "cut"}, {"name": "bow", "damage": "1d"}]}
    ],
}  # fmt: skip


def known_headings(system):
    common = st.sampled_from(["hp", "ac", "shield", "damage", "weapon", "weapons", "parry", *GAMES[system].headings])
    return common | st.sampled_from(list(headings(plain_book(system).system.combatant)))


def check(filename, data, system=None):
    try:
        imported = read_combatants(filename, data, system and plain_book(system))
    except Refusal as refusal:
        assert refusal.code in ("invalid", "limit")  # noqa: PT017 - either outcome is right.
        return
    for sheet in imported.combatants:
        scene = Scene(plain_book(imported.system), {})
        scene.put(json.loads(json.dumps(sheet)))
        assert list(scene.changes()) == [sheet["id"]]
    for entry in imported.entries:
        assert summary(entry).startswith(entry.sheets[0]["name"])


@seeded
@given(spoiled(CHARACTER, values).map(saved))
def test_a_spoiled_character(data):
    check("a.gcs", data)


@seeded
@given(spoiled(ROSTER, values).map(saved))
def test_a_spoiled_roster(data):
    check("a.json", data)


@seeded
@given(systems, st.data())
def test_any_cells_under_any_headings(system, data):
    columns = data.draw(st.dictionaries(known_headings(system) | cells, cells, max_size=3))
    check("a.csv", f"name,hp,{','.join(columns)}\nA,5,{','.join(columns.values())}".encode(), system)


@seeded
@given(st.sampled_from(["a.gcs", "a.json", "a.toml", "a.csv"]), st.binary(max_size=40) | cells.map(str.encode))
def test_any_bytes(filename, data):
    check(filename, data, "gurps4")


@seeded
@given(systems, st.data())
def test_any_values_under_any_keys(system, data):
    entry = data.draw(st.dictionaries(known_headings(system), values, max_size=4))
    check("a.json", saved({"name": "A", "max_hp": 5} | entry), system)


@seeded
@given(st.lists(st.sampled_from([*WORDS, "Orc:", "AC", "HD", "hp", "Att", "D", "SV", "THAC0", ",", "\n", "(", ")"])))
def test_any_stat_line(words):
    check("a.txt", " ".join(["Orc: AC 5, HD", *words]).encode(), "d20")
