"""How each of the bridge's two processes runs."""

import asyncio
import gc
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

GARBAGE_THRESHOLD = 20_000
"""One batch makes more objects than the default allows between collections, and frees them all by itself."""
SWITCH_SECONDS = 0.001
"""While a thread works, the event loop waits this long after each call to the system."""


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def in_a_thread(work: Callable[[], object], done: Callable[[Callable[[], object]], None]) -> None:
    """`done` gets a function that returns the result, or raises. The thread does not hold up Ctrl-C."""
    outcome = Future[object]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        except SystemExit as stopped:  # A rule that loops was stopped just as it ended.
            outcome.set_exception(RuntimeError(stopped))
        loop.call_soon_threadsafe(done, outcome.result)

    loop = asyncio.get_running_loop()
    sys.setswitchinterval(SWITCH_SECONDS)
    threading.Thread(target=run, daemon=True).start()


def loading_is_over() -> None:
    """What is loaded by now lives for ever, so collections need not look at it again."""
    gc.freeze()
    gc.set_threshold(GARBAGE_THRESHOLD)
