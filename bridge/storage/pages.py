"""Reading rows straight from the pages of a SQLite file, for when SQLite cannot reach them.

The layout is that of https://sqlite.org/fileformat.html. Nothing here is checked: a row counts only if its value then
passes its checksum.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

PAGE_BYTES = 4096
MOST_IN_A_CELL = PAGE_BYTES - 35
LEAST_IN_A_CELL = (PAGE_BYTES - 12) * 32 // 255 - 23
OVERFLOW_BYTES = PAGE_BYTES - 4
PAGES_IN_A_MAP = PAGE_BYTES // 5
IN_A_TREE = (b"\x01", b"\x05")
"""What the pointer map says of a root page, and of any other in a tree. A free page may hold outdated rows."""


def last_columns(file: bytes) -> Iterator[tuple[int, bytes]]:
    """Each row's number and its last column, in any table. Every page of a tree is read as if it were a leaf."""
    for number in range(3, len(file) // PAGE_BYTES + 1):
        if _is_in_a_tree(file, number):
            page = _page(file, number)
            cells = min(int.from_bytes(page[3:5]), (PAGE_BYTES - 8) // 2)
            for start in struct.unpack_from(f">{cells}H", page, 8):
                with suppress(IndexError):
                    yield _cell(file, page, start)


def _page(file: bytes, number: int) -> bytes:
    return file[(number - 1) * PAGE_BYTES : number * PAGE_BYTES]


def _is_in_a_tree(file: bytes, number: int) -> bool:
    """Page 2 is a map, with five bytes for each page that follows it, up to the next map."""
    after_its_map = (number - 2) % (PAGES_IN_A_MAP + 1)
    place = 5 * (after_its_map - 1)
    return after_its_map > 0 and _page(file, number - after_its_map)[place : place + 1] in IN_A_TREE


def _cell(file: bytes, page: bytes, start: int) -> tuple[int, bytes]:
    size, start = _varint(page, start)
    row, start = _varint(page, start)
    payload = _payload(file, page, start, size)
    header_ends, place = _varint(payload, 0)
    serial_type = 0
    while place < header_ends:
        serial_type, place = _varint(payload, place)
    return row, payload[len(payload) - (serial_type - 12) // 2 :]


def _payload(file: bytes, page: bytes, start: int, size: int) -> bytes:
    """What does not fit in the cell is in a chain of overflow pages."""
    if size <= MOST_IN_A_CELL:
        return page[start : start + size]
    here = LEAST_IN_A_CELL + (size - LEAST_IN_A_CELL) % OVERFLOW_BYTES
    end = start + (here if here <= MOST_IN_A_CELL else LEAST_IN_A_CELL)
    payload, following = bytearray(page[start:end]), page[end : end + 4]
    while len(payload) < size <= len(file) and (overflow := _page(file, int.from_bytes(following))):
        following = overflow[:4]
        payload += overflow[4:]
    return bytes(payload[:size])


def _varint(data: bytes, place: int) -> tuple[int, int]:
    """With the place after it. No number here is long enough to need the ninth byte."""
    value = 0
    for end in range(place, place + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return value, end + 1
