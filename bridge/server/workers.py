"""Odds are CPU work, so they are done in other processes, which start on first use."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from typing import Any

from schemas.errors import Failed, Refusal, refusal_of

PROCESSES = 2
"""One long comparison should not keep a prompt from its odds."""


class Workers:
    def __init__(self) -> None:
        self._pool: Executor | None = None

    async def do(self, work: Callable[[], Any]) -> Any:
        from concurrent.futures import ProcessPoolExecutor

        pool = self._pool = self._pool or ProcessPoolExecutor(
            PROCESSES, multiprocessing.get_context("spawn"), _settle_in
        )
        try:
            result, error = await asyncio.get_running_loop().run_in_executor(pool, _attempt, work)
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise Failed("The process that works out odds has stopped. Try again.") from None
        if error:
            raise refusal_of(error)
        return result

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for process in multiprocessing.active_children():
                process.terminate()


def _attempt(work: Callable[[], Any]) -> tuple[Any, dict[str, Any] | None]:
    try:
        return work(), None
    except Refusal as refusal:  # It may hold live sheets, so it crosses back as plain data.
        return None, {"code": refusal.code, "message": refusal.message, "field": refusal.field, "rule": refusal.rule}


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bridge, which then stops us.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_the_bridge, daemon=True).start()


def _die_with_the_bridge() -> None:
    if bridge := multiprocessing.parent_process():
        bridge.join()
        os._exit(0)
