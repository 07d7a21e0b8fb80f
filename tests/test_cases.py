"""Worked cases, played through `shieldwall run --json`. Each expects only what matters to it."""

import json
from pathlib import Path

import pytest

from tests.support.server import shieldwall

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text())]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    paths = [folder / f"{number}.json" for number in range(len(CASES))]
    for path, case in zip(paths, CASES, strict=True):
        path.write_text(json.dumps(case["scenario"]))
    played = shieldwall("run", "--json", *paths)
    assert played.returncode == 0, played.stderr
    return [json.loads(line) for line in played.stdout.splitlines()]


def as_cases_put_it(reply):
    """Rolls by name, modifiers by rule, and the set of rules cited."""
    rolls = {
        roll["name"]: roll | {"modifiers": {modifier["rule"]: modifier for modifier in roll.get("modifiers", ())}}
        for roll in reply.get("rolls", ())
    }
    cites = {step["rule"] for step in reply.get("steps", ())}.union(*(roll["modifiers"] for roll in rolls.values()))
    return reply | {"rolls": rolls, "cites": cites}


def trimmed(got, expected, field=None):
    """`got`, cut down to what `expected` mentions. A map of odds is compared whole."""
    if field == "cites":
        return [rule for rule in expected if rule in got]
    if isinstance(got, dict) and isinstance(expected, dict) and field not in ("outcomes", "injury"):
        return {name: trimmed(got.get(name), part, name) for name, part in expected.items()}
    if isinstance(got, list) and isinstance(expected, list) and len(got) == len(expected):
        return list(map(trimmed, got, expected))
    return got


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case["name"] for case in CASES])
def test_case(results, number):
    result, expected = results[number], CASES[number]["expect"]
    assert trimmed(result | {"replies": list(map(as_cases_put_it, result["replies"]))}, expected) == expected
