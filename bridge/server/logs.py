"""Logs go to standard error: for a person on a terminal, and otherwise as JSON. No token or frame is ever logged."""

import logging
import os
import sys
from contextlib import suppress

import msgspec
import structlog
from structlog.typing import FilteringBoundLogger, Processor

Log = FilteringBoundLogger


class _Sink:
    """A log that cannot be written, as on a full disk, must not stop the bridge from answering."""

    def info(self, line: str | bytes) -> None:
        with suppress(OSError):
            if isinstance(line, str):
                print(line, file=sys.stderr)
            else:
                os.write(sys.stderr.fileno(), line + b"\n")

    warning = error = info


def make_log() -> Log:
    # The library's own lines would report every page that is served as a rejected connection.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    common: list[Processor] = [structlog.processors.add_log_level, structlog.processors.format_exc_info]
    ending: list[Processor]
    if sys.stderr.isatty():
        ending = [
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.dev.ConsoleRenderer(sort_keys=False),
        ]
    else:
        as_json = structlog.processors.JSONRenderer(lambda event, default: msgspec.json.encode(event, enc_hook=default))
        ending = [structlog.processors.TimeStamper(), as_json]
    log: Log = structlog.wrap_logger(
        _Sink(), processors=[*common, *ending], wrapper_class=structlog.make_filtering_bound_logger(logging.INFO)
    ).bind()
    return log
