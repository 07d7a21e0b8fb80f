"""What kind of file this is, and its text or plain data."""

import json
import re
from collections import Counter
from pathlib import PurePath
from typing import Any

from bridge.importers.draft import listed
from bridge.library.safe_toml import read_toml
from bridge.library.text import encoding_of, unfenced
from schemas.errors import Invalid, Limit, quoted

MAX_BYTES = 32_000_000
MOST_JSON_VALUES = 1_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
PLAIN_TEXT = (".csv", ".tsv", ".txt", ".md")
DOCUMENTS = (".gcs", ".json", ".toml")
WHAT_IS_READ = "Shieldwall reads .gcs characters, stat blocks, and rosters saved as .xlsx, .ods, .csv, .toml or .json."

WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|meta|table)\b", re.I)
OTHER_DOCUMENTS = {
    "shieldwall_campaign": "This is a whole campaign, not a roster. Restore it from the list of campaigns.",
    "prototypeToken": "This is a Foundry VTT actor. Shieldwall's Foundry module reads it by itself, in Foundry.",
}
"""By a field that only they have."""


def suffix_of(filename: str) -> str:
    return PurePath(filename).suffix.lower()


def check_size(contents: bytes | str) -> None:
    if len(contents) > MAX_BYTES:
        raise Limit(f"The file is over {MAX_BYTES // 1_000_000} MB, which is the most that can be imported.")


def as_text(filename: str, contents: bytes | str, assumptions: list[str]) -> str:
    """The text of a file of a kind that can be imported."""
    text = unfenced(contents.removeprefix("\ufeff") if isinstance(contents, str) else _decoded(contents, assumptions))
    if not text.strip():
        raise Invalid("The file is empty.")
    if WEB_PAGE.match(text):
        raise Invalid("This is a web page. Download the file itself, or copy the stat block or table and paste that.")
    if suffix_of(filename) not in (*PLAIN_TEXT, *DOCUMENTS):
        raise Invalid(f"{quoted(filename)} is not a kind of file that can be imported. {WHAT_IS_READ}")
    return text


def _decoded(data: bytes, assumptions: list[str]) -> str:
    try:
        encoding = encoding_of(data)
    except Invalid as problem:
        raise Invalid(f"{problem.message} {WHAT_IS_READ}") from None
    text = data.decode(encoding, errors="replace")
    if not (encoding.lower().startswith("utf") or text.isascii()):
        words = listed((quoted(word) for word in re.split(r"[ \t\r\n,;]", text) if not word.isascii()), 3)
        assumptions.append(f"The file is read as Western European text. If {words} looks wrong, save it as UTF-8.")
    return text


def as_document(filename: str, text: str) -> object:
    suffix = suffix_of(filename)
    if suffix == ".gcs" and text.lstrip().startswith("<"):
        raise Invalid("This is XML, as very old versions of GCS wrote. Save it again in a current GCS.")
    if sum(map(text.count, ",[{")) > MOST_JSON_VALUES:  # Each may take a hundred times the room that it has here.
        raise Limit("The file holds too much to import. Import it in parts.")
    try:
        document = read_toml(text) if suffix == ".toml" else json.loads(text, object_pairs_hook=_without_repeats)
        json.dumps(document, ensure_ascii=False, default=str).encode()  # JSON can spell half a character.
    except ValueError as error:
        kind = {".gcs": "a whole GCS file", ".json": "valid JSON", ".toml": "valid TOML"}[suffix]
        raise Invalid(f"This is not {kind}. {error}.") from None
    except RecursionError:
        raise Limit("The file is nested too deeply to read.") from None
    if isinstance(document, dict):
        _refuse_other_kinds(document)
    return document


def _refuse_other_kinds(document: dict[str, Any]) -> None:
    for field, message in OTHER_DOCUMENTS.items():
        if field in document:
            raise Invalid(message)
    if document.keys() & {"rulesets", "options", "complete"} and not document.keys() & {"combatants", "hp", "max_hp"}:
        raise Invalid("This is a preset, which sets a campaign's rules and has no combatants. Load it under Rules.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        [(repeated, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Invalid(f"{quoted(repeated)} is given twice in one object. Keep the one that you mean.")
    return fields
