import pytest

from docs.rules.generate import pages

PAGES = pages()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_page_is_current(path):
    assert path.read_text("utf-8") == PAGES[path], "run `uv run python docs/rules/generate.py`"


def test_the_gurps_pages_say_that_they_are_unofficial_and_free():
    gurps = [text for path, text in PAGES.items() if path.stem.startswith("gurps")]
    assert ["unofficial" in text and "free" in text for text in gurps] == [True, True]
