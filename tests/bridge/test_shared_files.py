"""Presets, house rules and scenarios, as they are when someone has copied them from a forum or typed them."""

import pytest

from bridge.admin.scenarios import load_scenario
from bridge.library.presets import load_preset, parse_preset
from schemas.errors import Invalid

PRESET = 'name = "Hard shields"\nsystem = "d20"\n\n[rulesets]\nsplinter-chance = true\n'
COPIES = {
    "in a code fence": f"```toml\n{PRESET}```\n",
    "with no-break spaces": PRESET.replace(" ", "\N{NO-BREAK SPACE}"),
    "with an old Mac's line ends": PRESET.replace("\n", "\r"),
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_copied_preset_reads_as_a_clean_one_does(tmp_path, copy):
    (file := tmp_path / "rules.toml").write_bytes(COPIES[copy].encode())
    assert parse_preset(COPIES[copy]) == load_preset(file) == parse_preset(PRESET)


@pytest.mark.parametrize(
    ("text", "message"), [('{\n"name": "Gué",\n"system": d20\n}', r"\(at line 3\)"), ("\n", "is empty")]
)
def test_a_scenario_that_cannot_be_read_says_where_or_why(tmp_path, text, message):
    (file := tmp_path / "fight.txt").write_text(text, "utf-8")
    with pytest.raises(Invalid, match=message):
        load_scenario(file)
