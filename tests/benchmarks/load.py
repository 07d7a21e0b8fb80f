"""The load generator, the same for every server: tables of five sockets, each with one blow in flight."""

import asyncio
import time
from typing import NamedTuple

from picows import WSListener, WSMsgType, ws_connect

from tests.support.hardship import family

SEATS = 5
PATIENCE = 60


class Round(NamedTuple):
    blows_a_second: float
    server_us: float
    """The CPU time a blow of all the server's processes, kernel included."""
    generator_us: float
    latencies: list[float]


class Seat(WSListener):
    def __init__(self, game, number):
        super().__init__()
        self.game, self.number = game, number
        self.seated = asyncio.get_running_loop().create_future()

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.TEXT:
            self.game.hear(self, frame.get_payload_as_bytes())

    def send(self, payload):
        self.transport.send(WSMsgType.TEXT, payload)


class Game:
    """One table. A subclass speaks its server's protocol, and calls `count` for each copy of a result."""

    url: str

    def __init__(self):
        self.seats, self.latencies = [], []
        self.copies = self.until = self.started = 0
        self.finished = None

    async def sit_down(self):
        for number in range(SEATS):
            _, seat = await ws_connect(lambda number=number: Seat(self, number), self.url)
            self.seats.append(seat)
            self.greet(seat)
            await asyncio.wait_for(seat.seated, PATIENCE)

    def greet(self, seat):
        """Say whatever must be said first."""

    def hear(self, seat, frame):
        raise NotImplementedError

    def strike(self):
        raise NotImplementedError

    def play(self, until):
        self.until, self.latencies = until, []
        self.finished = asyncio.get_running_loop().create_future()
        self.started = time.perf_counter()
        self.strike()
        return self.finished

    def count(self):
        self.copies += 1
        if self.copies < SEATS:
            return
        now = time.perf_counter()
        self.latencies.append(now - self.started)
        self.copies, self.started = 0, now
        if now < self.until:
            self.strike()
        else:
            self.finished.set_result(None)

    def leave(self):
        for seat in self.seats:
            seat.transport.disconnect()


def cpu_seconds(pid):
    return sum(sum(process.cpu_times()[:2]) for process in family(pid))


async def play_round(games, pid, seconds):
    start, server, generator = time.perf_counter(), cpu_seconds(pid), time.process_time()
    await asyncio.wait_for(asyncio.gather(*(game.play(start + seconds) for game in games)), seconds + PATIENCE)
    took, latencies = time.perf_counter() - start, [latency for game in games for latency in game.latencies]
    per_blow = 1e6 / len(latencies)
    server, generator = cpu_seconds(pid) - server, time.process_time() - generator
    return Round(len(latencies) / took, server * per_blow, generator * per_blow, latencies)
