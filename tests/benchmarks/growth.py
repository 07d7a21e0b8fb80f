"""What play costs in a campaign ten times the usual size: `python -m tests.benchmarks.growth`."""

import time
from itertools import cycle, islice
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.sizes import print_table
from tests.support.hardship import cpu_seconds, resident_mb
from tests.support.server import live_bridge
from tests.support.skirmish import HERO

SIZES = [(10_000, 20), (100_000, 20), (100_000, 200)]
"""Entries and combatants."""
BATCH = 200
STARTS = 7
TIMES = 500
SETTLE_SECONDS = 0.005
"""The bridge logs and tidies up after it has answered."""


def _blows(combatants):
    for number in cycle(range(combatants)):
        yield {"attacker": f"hero-{number}", "defender": f"hero-{(number + 1) % combatants}", "result": "hit"}


def grown(bridge, entries, combatants):
    table = bridge.campaign(combatants=[HERO | {"id": f"hero-{n}", "hp": 1_000_000} for n in range(combatants)])
    blows = _blows(combatants)
    for _ in range(entries // BATCH):
        for cause in [table.gm.post("attack", **blow) for blow in islice(blows, BATCH)]:
            assert table.gm.answer_to(cause)["type"] == "resolved"
        table.gm.heard.clear()
    return table


def _cpu_ms(bridge, works):
    """The bridge's CPU time for each of `works`, done in turn: the median of many times."""
    taken = {name: [] for name in works}
    for name, work in islice(cycle(works.items()), TIMES * len(works)):
        before = cpu_seconds(bridge)
        work()
        time.sleep(SETTLE_SECONDS)
        taken[name].append(1000 * (cpu_seconds(bridge) - before))
    return {f"{name}, in ms of CPU time": median(times) for name, times in taken.items()}


def _start_up_ms(bridge, table):
    bridge.restart()
    table.gm = table.connect(table.gm_token)
    return 1000 * cpu_seconds(bridge)


def measure(entries, combatants):
    with TemporaryDirectory() as folder, live_bridge(folder, "--rate-limit", "0") as bridge:
        table, blows = grown(bridge, entries, combatants), _blows(combatants)
        return {
            "From starting to the first welcome, in ms of CPU time": median(
                _start_up_ms(bridge, table) for _ in range(STARTS)
            ),
            **_cpu_ms(
                bridge,
                {
                    "A blow": lambda: table.gm.do("attack", **next(blows)),
                    "Undoing it": lambda: table.gm.do("undo"),
                    "Connecting": table.state,
                },
            ),
            "Memory, in MB": resident_mb(bridge),
            "The database, in MB": (bridge.data / "shieldwall.sqlite3").stat().st_size / 2**20,
        }


if __name__ == "__main__":
    columns = {"{:,} entries, {} combatants".format(*size): measure(*size).items() for size in SIZES}
    print_table(columns, "The bridge's cost")
