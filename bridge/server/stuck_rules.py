"""Stopping a plug-in's rule that loops, so that its command fails and play goes on.

A thread looks at what the others are doing. If one is still in the same call to a rule after several looks, Python is
asked to raise an exception in it. That needs no signal, so it works on Windows too.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from itertools import dropwhile
from traceback import walk_stack
from types import FrameType

from schemas import limits

RUNS_RULES = "Scene.guarded"
LOOKS = 5
"""They are counted, so that a computer which has been asleep stops no rule."""
LOOKS_AT_OUR_OWN = 15 * LOOKS
"""Saving thousands of sheets is one run of rules, which may honestly take many seconds on a slow or busy computer."""
OUR_PACKAGES = ("engine", "schemas")


class TookTooLong(SystemExit):
    """It is no `Exception`, so that a rule cannot catch it by accident."""

    def __str__(self) -> str:
        return f"it was still running after {limits.RULE_SECONDS} seconds"


def stop_stuck_rules() -> None:
    threading.Thread(target=_look_for_ever, daemon=True).start()


def _look_for_ever() -> None:
    looks: dict[FrameType, int] = {}
    while True:
        time.sleep(limits.RULE_SECONDS / LOOKS)
        earlier, looks = looks, {}
        for thread, innermost in sys._current_frames().items():
            for call, most_looks in _calls_to_watch(innermost):
                looks[call] = earlier.get(call, 0) + 1
                if looks[call] > most_looks:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(TookTooLong))


def _calls_to_watch(innermost: FrameType) -> Iterator[tuple[FrameType, int]]:
    """The run of rules that a thread is in, if any, and the calls to other people's code within it."""
    outermost_first = reversed([frame for frame, _ in walk_stack(innermost)])
    calls = dropwhile(lambda frame: frame.f_code.co_qualname != RUNS_RULES, outermost_first)
    for call in calls:
        is_our_own = str(call.f_globals.get("__name__")).partition(".")[0] in OUR_PACKAGES
        yield call, LOOKS_AT_OUR_OWN if is_our_own else LOOKS
