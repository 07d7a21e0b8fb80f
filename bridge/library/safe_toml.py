"""Reading TOML that came from anywhere."""

import re
import tomllib
from typing import Any

from schemas import limits
from schemas.errors import Limit
from schemas.frames import check_depth

_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
ENDLESS_KEY = re.compile(rf"(?:\.{_KEY}){{{limits.NESTING}}}")
"""The parser's time and memory grow as the square of the parts of a dotted key."""
ENDLESS_NUMBER = re.compile(r"[=,\[]\s*+0[xob][\da-fA-F_]{100}")
"""The parser bounds only decimal numbers, and Python cannot print a huge one."""
MOST_VALUES = 200_000
"""Counted roughly, by the marks that start one. The parser may need a kilobyte for each."""


def read_toml(text: str) -> dict[str, Any]:
    """A copy from a web page has no-break spaces, and TOML allows neither those nor an old Mac's line ends."""
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    if sum(map(text.count, "=,.[")) > MOST_VALUES:
        raise Limit("The file holds too much to read. Divide it into several.")
    if found := ENDLESS_KEY.search(text) or ENDLESS_NUMBER.search(text):
        line = text.count("\n", 0, found.end()) + 1
        raise Limit(f"Line {line} has a key or a number that is far too long.")
    check_depth(document := tomllib.loads(text))
    return document
