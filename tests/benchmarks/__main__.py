"""Measure a real `shieldwall serve` over loopback: `uv run python -m tests.benchmarks [--peers] [--json]`."""

import argparse
import json
import os
import tempfile
from pathlib import Path

import uvloop

from tests.benchmarks import footprint, throughput
from tests.support.programs import ROOT


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--peers", action="store_true", help="install the peers, and measure them in the same run")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--only-throughput", action="store_true")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4, help="the length of a round")
    return parser.parse_args()


async def measure(folder, arguments):
    rates = await throughput.measure(
        folder, with_peers=arguments.peers, rounds=arguments.rounds, seconds=arguments.seconds
    )
    ours = rates[throughput.OURS]["blows_a_second"]
    ratios = {
        name: round(ours / row["blows_a_second"], 2) for name, row in rates.items() if throughput.OURS not in name
    }
    figures = {"throughput": rates, "ratios": ratios}
    if not arguments.only_throughput:
        figures["one_table"] = await footprint.latency(folder, arguments.seconds)
        figures["idle_kib_a_connection"] = await footprint.idle_kib(folder)
        figures["start_seconds"] = footprint.start_seconds(folder)
    return figures


def report(figures):
    """As Markdown."""
    print("| Server | Blows a second | Slowest round | Its CPU, µs a blow | Ours ÷ theirs |\n|---|---|---|---|---|")
    for name, row in figures.pop("throughput").items():
        cells = [f"{row[figure]:,}" for figure in ("blows_a_second", "slowest_round", "server_cpu_us")]
        print("|", " | ".join([name, *cells, str(figures["ratios"].get(name, ""))]), "|")
    print()
    if "one_table" in figures:
        print("| Measure | Figure |\n|---|---|")
        for label, times in figures["one_table"].items():
            print(f"| {label} | {times['median_ms']} ms; 99 times in 100, under {times['p99_ms']} ms |")
        print(f"| Memory for each of 5,000 idle connections | {figures['idle_kib_a_connection']} KiB |")
        for command, seconds in figures["start_seconds"].items():
            print(f"| Starting `shieldwall {command}` | {seconds:.2f} s |")


os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Containers set it, and each start would compile everything.
arguments = parse_arguments()
# Beside the checkout, since /tmp is often in memory, where a sync costs nothing.
with tempfile.TemporaryDirectory(dir=ROOT, prefix=".benchmark-") as folder:
    figures = uvloop.run(measure(Path(folder), arguments))
print(json.dumps(figures)) if arguments.json else report(figures)
