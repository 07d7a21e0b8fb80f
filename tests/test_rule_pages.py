import re
import subprocess
import sys

import pytest

from docs.rules.generate import DOCS, pages

PAGES = pages()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_page_is_current(path):
    assert path.read_text("utf-8") == PAGES[path], "run `uv run python docs/rules/generate.py`"


def test_the_gurps_pages_say_that_they_are_unofficial_and_free():
    gurps = [text for path, text in PAGES.items() if path.stem.startswith("gurps")]
    assert ["unofficial" in text and "free" in text for text in gurps] == [True, True]


def test_a_field_is_listed_once_and_with_the_ruleset_that_owns_it():
    lines = PAGES[DOCS / "fields.md"].splitlines()
    [raised], [thac0], [_] = (
        [line for line in lines if line.startswith(f"| `{name}` |")] for name in ("raised", "thac0", "max_hp")
    )
    assert "d20.md#shield-hardness" in raised
    assert thac0.endswith("|  |")


def test_the_plug_in_pages_first_ruleset_passes_its_test():
    ruleset, *_, test = re.findall(r"```python\n(.*?)```", (DOCS / "plugins.md").read_text("utf-8"), re.DOTALL)
    program = f"{ruleset}\n{test}\ntest_bracing_halves_the_blow()"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
