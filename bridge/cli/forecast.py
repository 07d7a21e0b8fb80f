"""`shieldwall forecast`."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bridge.cli.options import PATH, json_option, machine, print_json
from bridge.cli.trying_rules import blaming, contender_named, progress_bar

if TYPE_CHECKING:
    from bridge.campaign.forecast_work import ForecastWork

WORTH_MORE_CORES_SECONDS = 1
"""Starting a process takes about half of that."""


@click.command()
@click.argument("scenario", type=PATH, help="A scenario. Its commands are played first.")
@click.argument("presets", nargs=-1, help="Shipped presets, files, `none`, or `current` (the default).")
@click.option("--encounters", default="", metavar="A,B", help="Fight these prepared encounters in turn.")
@click.option(
    "--fights", type=int, help="How many to play under each preset. [default: 4000, or fewer for a large battle]"
)
@click.option("--seed", type=int, help="The same seed gives the same figures.")
@click.option("--svg", type=PATH, metavar="FILE", help="Also draw a chart here.")
@json_option
def forecast(
    scenario: Path,
    presets: Sequence[str],
    encounters: str,
    fights: int | None,
    seed: int | None,
    svg: Path | None,
    as_json: bool,
) -> None:
    """Play a whole fight many times, and show what it costs the party."""
    from bridge.admin.scenarios import Playthrough, load_scenario
    from bridge.campaign.commands.forecasts import forecast_of
    from bridge.cli.forecast_report import chart, print_findings
    from schemas.forecasting import Forecast
    from schemas.validation import validated

    names = [name.strip() for name in encounters.split(",") if name.strip()]
    asked = {"id": 1, "encounters": names, "fights": fights, "seed": seed}
    command, loaded = validated(asked, Forecast), load_scenario(scenario)
    with blaming(scenario):
        playthrough = Playthrough.of(loaded, machine())
        for earlier in loaded.commands:
            playthrough.insist(earlier)
    campaign = playthrough.campaign
    contenders = [contender_named(campaign, preset) for preset in presets or ["current"]]
    with blaming(scenario):
        work = forecast_of(campaign, contenders, command)
        with progress_bar("Playing the fights", work.fights) as advance:
            _play(work, advance)
    findings = work.findings()
    if svg:
        svg.write_text(chart(loaded.name or scenario.stem, findings.results), encoding="utf-8")
    if as_json:
        print_json({name: getattr(findings, name) for name in findings.__struct_fields__})
    else:
        print_findings(findings)


def _play(work: ForecastWork, advance: Callable[[int], None]) -> None:
    """The first batch shows whether the rest is worth the other cores."""
    from concurrent.futures import ProcessPoolExecutor, as_completed
    from multiprocessing import get_context
    from time import process_time

    def accept(result: object) -> None:
        before = work.played
        work.accept(result)
        advance(work.played - before)

    began = process_time()
    accept(work.next_piece()())
    seconds_left = (process_time() - began) * (work.fights - work.played) / work.played
    cores = min(os.cpu_count() or 1, int(seconds_left / WORTH_MORE_CORES_SECONDS))
    if cores < 2:
        while not work.done:
            accept(work.next_piece()())
        return
    pool = ProcessPoolExecutor(cores, get_context("spawn"))
    try:
        futures = []
        while work.has_a_piece_waiting:
            futures.append(pool.submit(work.next_piece()))
        for future in as_completed(futures):
            accept(future.result())
    finally:
        pool.shutdown(cancel_futures=True)
