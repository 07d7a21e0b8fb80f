"""Blows a second at 100 tables, ours and each peer's, in interleaved rounds."""

from contextlib import ExitStack
from functools import partial
from itertools import cycle
from statistics import median

from tests.benchmarks import peers
from tests.benchmarks.load import play_round
from tests.benchmarks.ours import Fight
from tests.support.server import live_bridge
from tests.support.strategies import SYSTEMS

TABLES = 100
WARM_UP_SECONDS = 1
OURS = "Shieldwall"


async def measure(folder, *, with_peers, rounds, seconds):
    with ExitStack() as running:
        bridge, systems = running.enter_context(live_bridge(folder, "--rate-limit", "0")), cycle(SYSTEMS)
        servers = {OURS: (bridge.process.pid, lambda: Fight(bridge, next(systems)))}
        servers[f"{OURS}, with d20 tables only"] = (bridge.process.pid, lambda: Fight(bridge, "d20"))
        for name, (command, game) in peers.install(folder).items() if with_peers else ():
            pid, port = running.enter_context(peers.running(command, folder))
            servers[name] = (pid, partial(game, port))
        results = {name: [] for name in servers}
        for _ in range(rounds):
            for name, (pid, new_game) in servers.items():
                results[name].append(await _round(pid, new_game, seconds))
    return {name: _summary(found) for name, found in results.items()}


async def _round(pid, new_game, seconds):
    """Fresh tables each time, as boardgame.io slows down while a match's log grows."""
    games = [new_game() for _ in range(TABLES)]
    for game in games:
        await game.sit_down()
    await play_round(games, pid, WARM_UP_SECONDS)
    result = await play_round(games, pid, seconds)
    for game in games:
        game.leave()
    return result


def _summary(rounds):
    rates = [one.blows_a_second for one in rounds]
    return {
        "blows_a_second": round(median(rates)),
        "slowest_round": round(min(rates)),
        "quickest_round": round(max(rates)),
        "server_cpu_us": round(median(one.server_us for one in rounds)),
        "generator_cpu_us": round(median(one.generator_us for one in rounds)),
    }
