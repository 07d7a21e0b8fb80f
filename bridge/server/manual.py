"""The manual in `docs/`, as web pages. Each keeps its file's name, so that the links between them hold."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

PACKAGE = Path(__file__).parents[1]
FOR_READERS = {
    "Playing": (
        *("tutorial", "console", "fights", "playing", "rules/d20", "rules/gurps3", "rules/gurps4", "rules/opposed"),
        *("house-rules", "importing", "forecasts", "odds", "foundry", "roll20", "planarally"),
    ),
    "Hosting": ("hosting", "embedded", "command-line", "promises"),
    "Extending": (
        *("plugins", "plugin-reference", "protocol", "protocol-commands", "fields", "house-rule-names"),
        *("architecture", "speed"),
    ),
}
SERVED = {".md", ".png", ".svg", ".py", ".toml", ".csv", ".txt"}
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} · Shieldwall</title>
<link rel="icon" href="{root}console/icon.svg">
<link rel="stylesheet" href="{root}console/styles/manual.css">
<header><a href="{root}">Shieldwall</a> <a href="{root}manual/">All pages of the manual</a></header>
<main>{body}</main>
</html>
"""

_markdown = MarkdownIt("commonmark").enable("table")


def page(name: str) -> tuple[bytes, str] | None:
    """What is at this path within the manual, and the suffix that says what kind it is. No name is the contents."""
    if not name:
        return _contents(), ".html"
    if not (file := _files().get(name)):
        return None
    if file.suffix == ".md":
        return _rendered(name), ".html"
    return file.read_bytes(), file.suffix if file.suffix in (".png", ".svg") else ".txt"


@cache
def _files() -> dict[str, Path]:
    """Paths are looked up here and never on disk, so none can leave the folder."""
    # A built package has a copy of the docs inside it, and a checkout has them beside it.
    folder = PACKAGE / "manual" if (PACKAGE / "manual").is_dir() else PACKAGE.parent / "docs"
    return {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.suffix in SERVED}


@cache
def _contents() -> bytes:
    body = "<h1>The manual</h1>"
    for heading, names in FOR_READERS.items():
        items = "".join(f'<li><a href="{name}.md">{escape(_title(f"{name}.md"))}</a></li>' for name in names)
        body += f"<h2>{heading}</h2><ul>{items}</ul>"
    return PAGE.format(title="Manual", root="../", body=body).encode()


@cache
def _rendered(name: str) -> bytes:
    tokens = _markdown.parse(_files()[name].read_text("utf-8"))
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", _anchor(tokens[index + 1].content))
        token.attrs.pop("style", None)  # The page's security policy forbids a column's own alignment.
        for link in _links(token):
            if not _leads_somewhere(name, str(link.attrs["href"])):
                del link.attrs["href"]
    body = _markdown.renderer.render(tokens, _markdown.options, {})
    return PAGE.format(title=escape(_title(name)), root="../" * (name.count("/") + 1), body=body).encode()


def _title(name: str) -> str:
    heading = re.search(r"^# (.+)", _files()[name].read_text("utf-8"), re.MULTILINE)
    return heading[1].replace("`", "") if heading else name


def _anchor(heading: str) -> str:
    """The same as GitHub's, which the links were written for."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _links(token: Token) -> Iterator[Token]:
    return (child for child in token.children or () if child.type == "link_open")


def _leads_somewhere(name: str, href: str) -> bool:
    """A link to the project's source code does not."""
    path = href.partition("#")[0]
    return not path or ":" in path or posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) in _files()
