"""The `shieldwall` command as tests run it: with seeded dice, and a clock that moves only when it is told to.

A bridge takes orders as lines of JSON on its standard input, and prints a line when it has obeyed one.
"""

import json
import os
import sys
import threading
import time
from random import Random, choices

from bridge.machine import Clock, Machine, sync_file


class StoppedClock(Clock):
    def __init__(self):
        self.seconds = 1.0

    def now(self):
        return self.seconds

    def date(self):
        return 1_800_000_000

    def scheduler(self, loop):
        from bridge.embedded.platform import Timers

        self._timers, self.call_soon = Timers(self), loop.call_soon
        threading.Thread(target=take_orders, args=(loop,), daemon=True).start()
        return self

    def call_later(self, seconds, callback):
        self.call_soon(self._timers.run_due)
        return self._timers.call_later(seconds, callback)

    def skip(self, seconds):
        self.seconds += seconds + 1e-6  # Rounding must not leave a timer just short of its time.
        self._timers.run_due()


class Disk:
    def __init__(self):
        self.delay = float(os.environ.get("TEST_SYNC_SECONDS", 0))
        self.free = threading.Event()
        self.free.set()

    def sync(self, descriptor):
        if self.delay:
            time.sleep(self.delay)
        self.free.wait()
        sync_file(descriptor)
        if "TEST_TELL_OF_SYNCS" in os.environ:
            print(os.fstat(descriptor).st_size, file=sys.stderr)


def new_id():
    """Tests search messages for secret words and numbers, and these letters can spell none by chance."""
    return "".join(choices("jkqvwxz", k=16))


def take_orders(loop):
    """It reads without a buffer, whose lock would hold up the interpreter's exit."""
    with open(0, "rb", buffering=0, closefd=False) as orders:
        for line in orders:
            loop.call_soon_threadsafe(obey, *json.loads(line))


def obey(order, value):
    match order:
        case "seed":
            os.environ["TEST_SEED"] = value
        case "skip":
            clock.skip(value)
        case "hold-disk":
            disk.free.clear() if value else disk.free.set()
    print("done", flush=True)


if __name__ == "__main__":
    from bridge.cli import main

    clock, disk = StoppedClock(), Disk()
    main(Machine(lambda: Random(os.environ.get("TEST_SEED", "")).randrange, clock, disk.sync, new_id))
