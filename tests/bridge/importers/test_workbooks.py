"""Workbooks and other files of any shape are read, or refused, in little memory."""

import io
import tracemalloc
import zipfile

import openpyxl
import pytest

from bridge.importers import plain_book, read_combatants
from schemas.errors import Invalid, Limit


def read(data, filename="foes.xlsx"):
    return read_combatants(filename, data, plain_book("d20"))


def xlsx(**cells):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "HP"], ["Orc", 5]):
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(saved)
    return saved.getvalue()


def zipped(files, base=None):
    if base:
        with zipfile.ZipFile(io.BytesIO(base)) as old:
            files = {name: old.read(name) for name in old.namelist()} | files
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name, text in files.items():
            new.writestr(name, text)
    return saved.getvalue()


def ods(rows):
    cells = ["Name", "HP"], ["Orc", "5"]
    top = "".join(
        f"<table-row>{''.join(f'<table-cell><p>{one}</p></table-cell>' for one in row)}</table-row>" for row in cells
    )
    return zipped({"content.xml": f"<table>{top}{rows}</table>"})


def with_sheet(xml, **more):
    return zipped({"xl/worksheets/sheet1.xml": xml, **more}, xlsx())


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "A1048576", "XFD2", "F9"])
def test_a_stray_cell_is_left_out_aloud(place):
    imported = read(xlsx(**{place: "oops"}))
    assert ([one["name"] for one in imported.combatants], "'oops'" in imported.assumptions[0]) == (["Orc"], True)


def test_a_stray_cell_after_a_million_empty_rows_in_libreoffice():
    empty = '<table-cell table:number-columns-repeated="16384"/>'
    gap = f'<table-row table:number-rows-repeated="1000000">{empty}</table-row>'
    imported = read(ods(f"{gap}<table-row><table-cell><p>oops</p></table-cell></table-row>"), "foes.ods")
    assert imported.assumptions == [
        "Row 1000003 has only a stray 'oops', so it is left out.",
        *imported.assumptions[1:],
    ]


VAST = {
    "one long text in many cells": lambda: with_sheet(
        "<s>" + '<row><c t="s"><v>0</v></c></row>' * 40_000 + "</s>",
        **{"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>"},
    ),
    "a diagonal": lambda: with_sheet("<s>" + "".join(
        f'<row><c r="{openpyxl.utils.get_column_letter(n)}{n}"><v>1</v></c></row>' for n in range(1, 3000)
    ) + "</s>"),
    "deep nesting": lambda: with_sheet("<a>" * 1_000_000),
    "one endless tag": lambda: with_sheet(f'<s a="{"x" * 5_000_000}"/>'),
    "a repeated cell": lambda: ods(
        '<table-row table:number-rows-repeated="1000000">'
        '<table-cell table:number-columns-repeated="16384"><p>x</p></table-cell></table-row>'
    ),
}  # fmt: skip


@pytest.mark.parametrize("shape", VAST)
def test_a_small_file_that_describes_a_vast_workbook_is_refused(shape):
    data = VAST[shape]()
    tracemalloc.start()
    try:
        with pytest.raises(Limit, match="holds too much"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


OVERFULL = {
    "rows.csv": ("name,hp\n", "a,1\n"),
    "no-hit-points.csv": ("name\n", "a\n"),
    "one-line.csv": ("name,hp", ",ab"),
    "words.txt": ("", "AC 6 "),
    "empty-rows.json": ("[", "{},"),
    "empty-rows.toml": ("", "[[combatants]]\n"),
}


@pytest.mark.parametrize("filename", OVERFULL)
def test_text_that_would_swell_in_memory_is_refused_before_it_is_all_read(filename):
    start, part = OVERFULL[filename]
    text = start + part * (2_000_000 // len(part))
    tracemalloc.start()
    try:
        with pytest.raises(Limit):
            read(text, filename)
        assert tracemalloc.get_traced_memory()[1] < 60_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("xml", ['<!DOCTYPE s [<!ENTITY a "b">]><s/>', "<s><row>", '<s><c t="s"><v>99</v></c></s>'])
def test_damage_is_named(xml):
    with pytest.raises(Invalid, match="damaged"):
        read(with_sheet(xml))
