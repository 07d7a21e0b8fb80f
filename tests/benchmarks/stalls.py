"""How long one table's heaviest work holds up another: `python -m tests.benchmarks.stalls [PART...]`.

Meanwhile a second table makes a small edit every few milliseconds. Its longest wait is given by the clock, and also as
the CPU time that the hub's process used in it, which other programs on the machine hardly affect.
"""

import multiprocessing
import sys
import time
from contextlib import contextmanager
from itertools import count, cycle, islice
from tempfile import TemporaryDirectory

from schemas import limits
from tests.benchmarks.forecasts import FIGHTER
from tests.benchmarks.growth import grown
from tests.benchmarks.sizes import print_table, roster, wounding_volley
from tests.support.programs import ROOT
from tests.support.server import Client, live_bridge, shieldwall
from tests.support.skirmish import skirmish

CROWD, REMOVALS, TABS = limits.COMBATANTS - 10, 200, 10
EXPORTED_ENTRIES = 100_000
PAUSE_SECONDS = 0.003
OGRES_BLOW = {"attacker": "ogre", "defender": "aldric", "weapon": "tree trunk"}
COVERS = [f"gurps4-cover-{cover}" for cover in ("margin", "any-success", "inverted")]


class Bystander:
    """The second table. It has a process of its own, so that reading the first one's answers does not delay it."""

    def __init__(self, bridge):
        table, context = skirmish(bridge), multiprocessing.get_context("spawn")
        self.waits = {}
        self._longest, self._edits = context.Array("d", 2), context.Value("q")
        arguments = bridge.url(table.id), table.gm_token, bridge.process.pid, self._longest, self._edits
        self.process = context.Process(target=_edit_for_ever, args=arguments, daemon=True)
        self.process.start()

    @contextmanager
    def during(self, label):
        self._wait_for_an_edit()
        self._longest[:] = 0, 0
        yield
        self._wait_for_an_edit()
        self.waits[label] = self._longest[:]

    def _wait_for_an_edit(self):
        """One that begins after now."""
        enough = self._edits.value + 2
        while self._edits.value < enough:
            assert self.process.is_alive()
            time.sleep(PAUSE_SECONDS)


def _edit_for_ever(url, token, hub, longest, edits):
    gm, hubs_cpu_clock = Client(url, token), ~hub << 3 | 2  # As Linux's `clock_getcpuclockid` gives it.
    for number in count(1):
        before = time.perf_counter(), time.clock_gettime(hubs_cpu_clock)
        gm.do("put", combatant={"id": "orc", "name": f"Orc {number}"})
        after = time.perf_counter(), time.clock_gettime(hubs_cpu_clock)
        with longest.get_lock():
            longest[:] = [
                max(most, 1000 * (now - then)) for most, then, now in zip(longest, before, after, strict=True)
            ]
        edits.value = number
        gm.heard.clear()
        time.sleep(PAUSE_SECONDS)


def a_crowded_table(bridge, during):
    table = bridge.campaign("gurps4", sample=True)
    gm, token = table.gm, table.gm.do("invite", name="Ann", combatants=["aldric"])["token"]
    for label in (f"`import` of {CROWD:,} combatants", "The same again, with every sheet changed"):
        with during(label):
            imported = gm.do("import", filename="roster.csv", text=roster(CROWD))["seq"]
    commands = {
        "`undo` of that import": ("undo", {"seq": imported}),
        "`configure`": ("configure", {"rulesets": {"gurps4-heroic-parry": True}}),
        "`configure`, to open the sheets": ("configure", {"options": {"open_sheets": True}}),
        "`load-preset`": ("load-preset", {"name": COVERS[0]}),
        "`odds`": ("odds", OGRES_BLOW),
        "`compare`": ("compare", {"presets": COVERS}),
        "`forecast`": ("forecast", {"fights": 4}),
        "`turn-order`, rolled": ("turn-order", {"roll": True}),
        "`next-turn`": ("next-turn", {}),
        f"A `volley` of {limits.VOLLEY}": ("volley", wounding_volley(limits.VOLLEY)),
        "`undo` of that volley": ("undo", {}),
        "`end-combat`": ("end-combat", {}),
        "`rest` for everyone": ("rest", {"combatants": [f"extra-{row}" for row in range(CROWD)]}),
    }
    for label, (kind, fields) in commands.items():
        with during(label):
            gm.do(kind, **fields)
    with during(f"{REMOVALS} removals"):
        for row in range(REMOVALS):
            gm.do("remove", combatant=f"extra-{row}")
    gm.do("configure", options={"open_sheets": False})
    with during(f"{TABS} of a player's tabs connect"):
        tabs = [table.connect(token) for _ in range(TABS)]
    for label, before in {"They all ask for `history`": None, "They ask for the import's entry": imported + 1}.items():
        with during(label):
            for tab, asked in [(tab, tab.post("history", limit=200, before=before)) for tab in tabs]:
                assert tab.answer_to(asked)["entries"]
    bridge.hang_up()
    with during("A player catches up from the start"):
        table.connect(token, since=0).drain()


def a_horde(bridge, during):
    hero = FIGHTER | {"party": True, "decide": "auto", "hp": 1_000_000}
    gm = bridge.campaign("d20").gm
    gm.do("import", filename="horde.csv", text="name,hp,ac,weapon,damage\nGoblin,4,12,spear,1d6", count=CROWD)
    gm.do("put", combatant=hero | {"id": "hero"})
    with during(f"`auto-turn` for {CROWD:,} foes"):
        gm.do("auto-turn")
    with during("`undo` of their turns"):
        gm.do("undo")


def a_long_campaign(bridge, during):
    table = bridge.campaign("gurps4", sample=True)
    gm, changed = table.gm, limits.UNDONE_AT_ONCE - 10
    gm.do("import", filename="roster.csv", text=roster(20).replace("\nExtra 0,", "\nExtra 0,99"))
    blow = {"attacker": "extra-1", "defender": "extra-0", "rolls": wounding_volley(0)["rolls"]}
    first = gm.do("attack", **blow)["seq"]
    others = cycle({"attacker": f"extra-{row}", "defender": f"extra-{row + 1}"} for row in range(2, 19))
    for number, pair in enumerate(islice(others, limits.ENTRIES_BEHIND_A_CORRECTION - 10)):
        gm.post("attack", **(blow if number < changed else pair))
        if number % 100 == 0:
            gm.drain()
            gm.heard.clear()
    gm.drain()
    far_back = f"nearly {limits.ENTRIES_BEHIND_A_CORRECTION:,} entries back"
    with during(f"A preview of `undo`, {far_back}"):
        gm.do("undo", seq=first, replay=True, preview=True)
    with during(f"`redo` as far back, with {changed} entries played again"):
        corrected = gm.do("redo", seq=first, replay=True, rolls={"damage": 5})["seq"]
    with during("`undo` of that"):
        gm.do("undo", seq=corrected)


def a_campaign_that_moves(bridge, during):
    large, file = grown(bridge, EXPORTED_ENTRIES, 20), bridge.data.with_name("large.json")
    programs = {
        f"`campaign export` of {EXPORTED_ENTRIES:,} entries": ("campaign", "export", large.id, "--to", file),
        "`campaign import` of them": ("campaign", "import", file),
        "`backup`": ("backup", "--to", bridge.data.with_name("backup")),
    }
    for label, arguments in programs.items():
        with during(label):
            shieldwall(*arguments, "--data", bridge.data).check_returncode()
    with during("`delete-campaign`"):
        bridge.host().do("delete-campaign", campaign=large.id)


PARTS = {work.__name__: work for work in (a_crowded_table, a_horde, a_long_campaign, a_campaign_that_moves)}


def longest_waits(work):
    # Beside the checkout, since /tmp is often in memory, where a sync costs nothing.
    with TemporaryDirectory(dir=ROOT, prefix=".benchmark-") as home, live_bridge(home, "--rate-limit", "0") as bridge:
        bystander = Bystander(bridge)
        try:
            work(bridge, bystander.during)
        finally:
            bystander.process.kill()
        return bystander.waits


def table(parts=PARTS):
    """Prints it as Markdown."""
    waits = {label: wait for part in parts for label, wait in longest_waits(PARTS[part]).items()}
    headings = ("The other table's longest wait", "The hub's CPU time in it")
    print_table({heading: [(label, wait[n]) for label, wait in waits.items()] for n, heading in enumerate(headings)})


if __name__ == "__main__":
    table(sys.argv[1:] or PARTS)
