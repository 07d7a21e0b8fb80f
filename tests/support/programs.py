"""Outside programs that some tests need. Without one they skip, except in CI, where they fail."""

import os
import shutil
import ssl
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"{names[0]} is not on the PATH")


def node_with(package):
    if not (ROOT / "node_modules" / package).exists():
        _missing(f"{package} is not installed: run `npm install`")
    return program("node")


class Certificate(NamedTuple):
    file: Path
    key: Path

    def trust(self):
        return ssl.create_default_context(cafile=self.file)


def self_signed(folder):
    """A certificate for 127.0.0.1."""
    made = Certificate(folder / "certificate.pem", folder / "key.pem")
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *request.split(), "-out", made.file, "-keyout", made.key]
    subprocess.run(command, check=True, capture_output=True)
    return made


def _missing(reason):
    (pytest.fail if os.environ.get("SHIELDWALL_NO_SKIPS") else pytest.skip)(reason)
