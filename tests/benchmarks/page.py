"""Run benchmarks, and write their figures into docs/speed.md: `python -m tests.benchmarks.page [SECTION...]`."""

import re
import subprocess
import sys

from tests.support.programs import ROOT

PAGE = ROOT / "docs/speed.md"
SECTIONS = {
    "throughput": ["tests.benchmarks", "--peers"],
    "forecasts": ["tests.benchmarks.forecasts"],
    "odds": ["tests.benchmarks.odds"],
    "whole-fights": ["tests.benchmarks.whole_fights"],
    "features": ["tests.benchmarks.features"],
    "console": ["tests.benchmarks.console"],
    "stalls": ["tests.benchmarks.stalls"],
    "growth": ["tests.benchmarks.growth"],
}


def write(section):
    run = [sys.executable, "-m", *SECTIONS[section]]
    printed = subprocess.run(run, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    figures = printed[printed.index("|") :].strip()
    start, end = f"<!-- {section} -->", f"<!-- end of {section} -->"
    page = re.sub(
        f"{start}.*{end}", lambda _: f"{start}\n\n{figures}\n\n{end}", PAGE.read_text("utf-8"), flags=re.DOTALL
    )
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        write(section)
