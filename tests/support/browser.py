"""The system's Chromium, told to talk to nothing but the test."""

from tests.support.programs import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]


def launch_options(*arguments):
    return {"executable_path": program("chromium", "chromium-browser", "google-chrome"), "args": [*QUIET, *arguments]}
