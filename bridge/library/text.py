"""From a user's file to its text."""

import re

from schemas.errors import Invalid

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
"""Only one code page, Excel's usual: a roster has too few accents to tell `Muñoz` from another's `Muńoz`."""
KINDS = {
    "image": "a picture",
    "audio": "a sound",
    "video": "a video",
    "application/pdf": "a PDF",
    "application/zip": "a zip archive",
}
CODE_FENCE = re.compile(r"```\w*\r?\n(?P<inside>.*\n)```", re.S)


def unfenced(text: str) -> str:
    """What is copied from a chat or a forum comes in a code fence."""
    fenced = CODE_FENCE.fullmatch(text.strip())
    return fenced["inside"] if fenced else text


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) or 1)
    if not found["encoding"]:
        media = found["mime_type"] or ""
        raise Invalid(f"This is {KINDS.get(media) or KINDS.get(media.partition('/')[0], 'a binary file')}, not text.")
    return found["encoding"]
