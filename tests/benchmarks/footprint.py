"""What one table waits, what an idle connection holds, and how long starting takes."""

import os
import resource
import tempfile
import time
from copy import copy
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.load import SEATS, play_round
from tests.benchmarks.ours import Fight
from tests.support.hardship import resident_mb
from tests.support.programs import ROOT
from tests.support.server import live_bridge, shieldwall
from tests.support.strategies import SYSTEMS

MEMORY_DISK = Path("/dev/shm")
IDLE_CONNECTIONS = 5_000
IDLE_TABLES = 100


async def latency(folder, seconds):
    """From sending an attack until all five have its result. A disk in memory leaves out the real one's sync."""
    rows = {"This disk's own sync": _milliseconds(_syncs(folder))}
    places = {"One table's blow, until all five have it": folder, "The same, with the data in memory": MEMORY_DISK}
    for label, parent in places.items():
        if not parent.is_dir():
            continue
        with tempfile.TemporaryDirectory(dir=parent) as home, live_bridge(home, "--rate-limit", "0") as bridge:
            latencies = []
            for system in SYSTEMS:
                await (fight := Fight(bridge, system)).sit_down()
                latencies += (await play_round([fight], bridge.process.pid, seconds / len(SYSTEMS))).latencies
                fight.leave()
            rows[label] = _milliseconds(latencies)
    return rows


async def idle_kib(folder):
    resource.setrlimit(resource.RLIMIT_NOFILE, (IDLE_CONNECTIONS + 1000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory(dir=folder) as home, live_bridge(home) as bridge:
        tables = [Fight(bridge, "d20") for _ in range(IDLE_TABLES)]
        before = resident_mb(bridge)
        groups = [copy(tables[number % IDLE_TABLES]) for number in range(IDLE_CONNECTIONS // SEATS)]
        for group in groups:
            group.seats = []
            await group.sit_down()
        grown = resident_mb(bridge) - before
        for group in groups:
            group.leave()
    return round(1024 * grown / IDLE_CONNECTIONS, 1)


def start_seconds(folder):
    def serve():
        with tempfile.TemporaryDirectory(dir=folder) as home:
            start = time.perf_counter()
            with live_bridge(home):
                return time.perf_counter() - start

    def run():
        start = time.perf_counter()
        shieldwall("run", ROOT / "docs/examples/the-ford.toml").check_returncode()
        return time.perf_counter() - start

    return {command.__name__: round(median(command() for _ in range(7)), 3) for command in (serve, run)}


def _syncs(folder):
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(1000):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            yield time.perf_counter() - start


def _milliseconds(seconds):
    percentiles = quantiles(seconds, n=100)
    return {"median_ms": round(1000 * percentiles[49], 2), "p99_ms": round(1000 * percentiles[98], 2)}
