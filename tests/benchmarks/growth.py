"""What play costs in a campaign ten times the usual size: `python -m tests.benchmarks.growth`."""

from itertools import cycle, islice
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.hardship import cpu_seconds, resident_mb
from tests.support.server import Bridge
from tests.support.skirmish import HERO

SIZES = [(10_000, 20), (100_000, 20), (100_000, 200)]
"""Entries and combatants."""
BATCH = 200
ROUNDS = 7


def _blows(combatants):
    for number in cycle(range(combatants)):
        yield {"attacker": f"hero-{number}", "defender": f"hero-{(number + 1) % combatants}", "result": "hit"}


def _grown(bridge, entries, combatants):
    table = bridge.campaign(combatants=[HERO | {"id": f"hero-{n}", "hp": 1_000_000} for n in range(combatants)])
    blows = _blows(combatants)
    for _ in range(entries // BATCH):
        for cause in [table.gm.post("attack", **blow) for blow in islice(blows, BATCH)]:
            assert table.gm.answer_to(cause)["type"] == "resolved"
        table.gm.heard.clear()
    return table


def _cpu_ms(bridge, work):
    """The bridge's CPU time for one `work`: the median of several rounds."""

    def one_round():
        before = cpu_seconds(bridge)
        for _ in range(BATCH):
            work()
        return 1000 * (cpu_seconds(bridge) - before) / BATCH

    return median(one_round() for _ in range(ROUNDS))


def _start_up_ms(bridge, table):
    bridge.restart()
    table.gm = table.connect(table.gm_token)
    return 1000 * cpu_seconds(bridge)


def measure(entries, combatants):
    with TemporaryDirectory() as folder, Bridge(folder, "--rate-limit", "0") as bridge:
        table, blows = _grown(bridge, entries, combatants), _blows(combatants)
        return {
            "start-up to first welcome, ms": median(_start_up_ms(bridge, table) for _ in range(ROUNDS)),
            "blow, ms": _cpu_ms(bridge, lambda: table.gm.do("attack", **next(blows))),
            "undo, ms": _cpu_ms(bridge, lambda: table.gm.do("undo")),
            "connect, ms": _cpu_ms(bridge, table.state),
            "memory, MB": resident_mb(bridge),
            "database, MB": (bridge.data / "shieldwall.sqlite3").stat().st_size / 2**20,
        }


if __name__ == "__main__":
    for size in SIZES:
        figures = "; ".join(f"{name} {value:.2f}" for name, value in measure(*size).items())
        print("{:,} entries, {} combatants:".format(*size), figures, flush=True)
