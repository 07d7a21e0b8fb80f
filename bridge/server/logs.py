"""Logs go to standard error: for a person on a terminal, and otherwise as JSON. No token or frame is ever logged."""

import logging
import re
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor

MOST_LINES_WAITING = 10_000
PAUSE_SECONDS = 0.05
CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class LogWriter:
    """Writes in a thread, so that a paused terminal or a full disk holds up no table. A long backlog is dropped."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[str | bytes | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._write_for_ever, daemon=True)
        self._thread.start()

    def info(self, line: str | bytes) -> None:
        if self._lines.qsize() < MOST_LINES_WAITING:
            self._lines.put(line)

    warning = error = info

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(timeout=1)

    def _write_for_ever(self) -> None:
        while True:
            batch = [self._lines.get(), *(self._lines.get() for _ in range(self._lines.qsize()))]
            lines = [line.encode() if isinstance(line, str) else line for line in batch if line]
            with suppress(OSError), open(sys.stderr.fileno(), "wb", closefd=False) as stream:
                stream.write(b"\n".join([*lines, b""]))
            if None in batch:
                return
            time.sleep(PAUSE_SECONDS)  # Waking for each line would take the interpreter from the tables too often.


def _printable(logger: object, method: str, event: EventDict) -> EventDict:
    """A command's id or a combatant's name must not be able to drive the terminal."""
    return {key: CONTROL_CHARACTER.sub("?", value) if isinstance(value, str) else value for key, value in event.items()}


def make_log(writer: LogWriter) -> FilteringBoundLogger:
    common: list[Processor] = [structlog.processors.add_log_level, structlog.processors.format_exc_info]
    ending: list[Processor]
    if sys.stderr.isatty():
        ending = [
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            _printable,
            structlog.dev.ConsoleRenderer(sort_keys=False, repr_native_str=True),
        ]
    else:
        as_json = structlog.processors.JSONRenderer(lambda event, default: msgspec.json.encode(event, enc_hook=default))
        ending = [structlog.processors.TimeStamper(), as_json]
    log: FilteringBoundLogger = structlog.wrap_logger(
        writer, processors=[*common, *ending], wrapper_class=structlog.make_filtering_bound_logger(logging.INFO)
    ).bind()
    return log
