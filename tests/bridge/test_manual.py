"""The manual, which the bridge serves itself."""

import re
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urldefrag, urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]


def fetch(address):
    with build_opener(ProxyHandler({})).open(address) as response:
        return response.read().decode(errors="replace")


def test_every_page_is_listed_and_everything_that_it_links_to_is_served(bridge):
    contents = f"{bridge.address}/manual/"
    listed = re.findall(r'<li><a href="(.*?)"', fetch(contents))
    assert sorted(listed) == sorted(page.relative_to(ROOT / "docs").as_posix() for page in ROOT.glob("docs/**/*.md"))
    linked = {
        urldefrag(urljoin(contents + name, link)).url
        for name in listed
        for link in re.findall(r'<(?:a|img|link)[^>]* (?:href|src)="([^:"]*)"', fetch(contents + name))
    }
    assert all(fetch(address) for address in linked)


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for path, heading in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (heading and heading not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{heading}")
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_each_screen_of_the_console_links_to_a_heading_that_exists(bridge):
    links = re.findall(r'"([\w-]+\.md)#([\w-]+)"', (ROOT / "bridge/console/main.js").read_text())
    assert len(links) > 5
    assert [link for link in links if f'id="{link[1]}"' not in fetch(f"{bridge.address}/manual/{link[0]}")] == []


def test_nothing_outside_the_manual_is_served_from_it(bridge):
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{bridge.address}/manual/../README.md")
