"""Odds are CPU work, so they are done in other processes, which start on first use and can be stopped at any time."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from traceback import format_exc
from typing import Any

from bridge.library.plugins import installed_library
from bridge.server.event_loop import loading_is_over
from bridge.server.stuck_rules import stop_stuck_rules
from schemas.errors import Failed

LONG_WORK_SECONDS = 2


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work_for_ever, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def do(self, work: Callable[[], Any]) -> Any:
        """It waits for the result, so call it in a thread."""
        try:
            self._pipe.send(work)
            return self._pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            return Failed("The process that works out odds has stopped. Try again.")


class ProcessWorkers:
    per_table = min(max(os.cpu_count() or 1, 2), 8)
    size = per_table + 2
    """However busy one table is, that leaves one for its prompts and one for the other tables."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []

    def start(self, work: Callable[[], Any], done: Callable[[Any], None]) -> "asyncio.Future[Any]":
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        worker = self._idle.pop() if self._idle else Worker()

        def ended(future: "asyncio.Future[Any]") -> None:
            spare.cancel()
            if future.cancelled():
                worker.process.kill()
            else:
                self._idle.append(worker)
                done(future.exception() or future.result())

        loop = asyncio.get_running_loop()
        future = loop.run_in_executor(None, worker.do, work)
        future.add_done_callback(ended)
        spare = loop.call_later(LONG_WORK_SECONDS, self._start_a_spare)
        return future

    def stop(self) -> None:
        self.size = 0
        for process in multiprocessing.active_children():
            process.kill()

    def _start_a_spare(self) -> None:
        """While long work is under way, whoever asks next should not have to wait for a process to start."""
        if self.size and not self._idle:
            self._idle.append(Worker())


def _work_for_ever(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bridge, which then stops us.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_the_bridge, daemon=True).start()
    installed_library()  # A spare has the rules loaded by the time that it is needed.
    stop_stuck_rules()
    loading_is_over()
    with suppress(EOFError, OSError):
        while True:
            work = pipe.recv()
            try:
                result = work()
            except Exception:
                result = RuntimeError(format_exc())
            pipe.send(result)


def _die_with_the_bridge() -> None:
    if bridge := multiprocessing.parent_process():
        bridge.join()
        os._exit(0)
