"""Logs go to standard error: for a person on a terminal, and otherwise as JSON. No token or frame is ever logged."""

import logging
import sys

import msgspec
import structlog
from structlog.typing import FilteringBoundLogger, Processor

Log = FilteringBoundLogger


def make_log() -> Log:
    # The library's own lines would report every page that is served as a rejected connection.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    common: list[Processor] = [structlog.processors.add_log_level, structlog.processors.format_exc_info]
    ending: list[Processor]
    if sys.stderr.isatty():
        sink: object = structlog.WriteLogger(sys.stderr)
        ending = [
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.dev.ConsoleRenderer(sort_keys=False),
        ]
    else:
        sink = structlog.BytesLogger(sys.stderr.buffer)
        as_json = structlog.processors.JSONRenderer(lambda event, default: msgspec.json.encode(event, enc_hook=default))
        ending = [structlog.processors.TimeStamper(), as_json]
    log: Log = structlog.wrap_logger(
        sink, processors=[*common, *ending], wrapper_class=structlog.make_filtering_bound_logger(logging.INFO)
    ).bind()
    return log
