"""Outside programs that some tests need. Without one they skip, except in CI, where they fail."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"{names[0]} is not on the PATH")


def node_with(package):
    if not (ROOT / "node_modules" / package).exists():
        _missing(f"{package} is not installed: run `npm install`")
    return program("node")


def _missing(reason):
    (pytest.fail if os.environ.get("SHIELDWALL_NO_SKIPS") else pytest.skip)(reason)
