"""All that makes one run differ from the next: the dice, the clock, the disk and ids. Tests pass in their own."""

import io
import os
import secrets
import sys
import time
from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol

SPARE_BITS = 128
FETCHED_AT_ONCE = 4096


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Scheduler(Protocol):
    """An asyncio loop is one."""

    def call_soon(self, callback: Callable[[], object], /) -> object:
        """Call it once the frames that have arrived already are dealt with."""

    def call_later(self, seconds: float, callback: Callable[[], object], /) -> Cancellable: ...


class Clock:
    def now(self) -> float:
        """In seconds, for telling how long something has taken."""
        return time.monotonic()

    def date(self) -> int:
        """In seconds since 1970."""
        return int(time.time())

    def scheduler(self, loop: Scheduler) -> Scheduler:
        """What runs callbacks on that loop, by this clock."""
        return loop


class SystemDice:
    """The operating system's random source, so that no run of rolls predicts the next."""

    def __init__(self) -> None:
        self._unused = io.BytesIO()

    def below(self, bound: int) -> int:
        """One draw, where `secrets.randbelow` may need several. No result is favoured by even 1 part in 2**128."""
        size = (bound.bit_length() + SPARE_BITS) // 8 + 1
        while len(drawn := self._unused.read(size)) < size:  # Asking the system costs by the call.
            self._unused = io.BytesIO(os.urandom(size + FETCHED_AT_ONCE))
        return int.from_bytes(drawn) % bound


def sync_file(descriptor: int) -> None:
    """Wait until an open file's contents are on the disk."""
    if sys.platform == "darwin":  # Its fsync stops short of the disk.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:  # Some volumes cannot do more than this. SQLite falls back in the same way.
            os.fsync(descriptor)
    else:
        getattr(os, "fdatasync", os.fsync)(descriptor)


class Machine(NamedTuple):
    new_dice: Callable[[], Callable[[int], int]] = lambda: SystemDice().below
    """Gives a campaign its source of random numbers below a bound."""
    clock: Clock = Clock()
    sync: Callable[[int], None] = sync_file
    new_id: Callable[[], str] = lambda: secrets.token_hex(6)
    """For a campaign or a prompt."""

    def seeded(self, seed: int | str) -> "Machine":
        """The same machine, with dice that fall the same way in every campaign and every run."""
        return self._replace(new_dice=lambda: Random(seed).randrange)
