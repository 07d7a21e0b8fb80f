"""How each of the bridge's two processes runs."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

GARBAGE_THRESHOLD = 20_000
"""One batch makes more objects than the default allows between collections, and frees them all by itself."""


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def loading_is_over() -> None:
    """What is loaded by now lives for ever, so collections need not look at it again."""
    gc.freeze()
    gc.set_threshold(GARBAGE_THRESHOLD)
