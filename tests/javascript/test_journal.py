"""The stretch of entries that the console's log shows."""

from tests.support.javascript import evaluate

TOLD_AFTER_HEARING = """(() => {
    const journal = new Journal();
    for (const entry of $[0]) journal.add(entry);
    return [journal.told.map(({ seq }) => seq), journal.hasEarlier];
})()"""


def test_the_turns_of_a_horde_are_shown_whole_and_push_out_what_came_before():
    steps = [{"rule": "d20.attack", "text": "A blow."}]
    entries = [{"seq": seq, "steps": steps, "volley": "horde" if seq > 5 else None} for seq in range(1, 301)]
    assert evaluate("console/journal.js", TOLD_AFTER_HEARING, entries) == [[*range(300, 5, -1)], True]
