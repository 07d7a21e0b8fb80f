"""Saying what damage has cost a campaign."""

from msgspec.json import encode

from bridge.storage.blocks import Span
from bridge.storage.checksums import unless_malformed
from bridge.storage.ledger import Ledger
from schemas.errors import Failed

SHOWN_FOR_ENTRIES = 200
LOSSES = {
    "turn": "Whose turn it was is lost.",
    "order": "The turn order is lost.",
    "play": "An attack or action that was waiting is lost. Make it again.",
    "person": "The token for {name} is lost. Invite them again.",
    "latest-entries": "The last few entries of some campaigns may be lost. Check that the log ends where you left off.",
    "unlisted": "More may be lost than can be listed. Check the combatants, the players and the end of the log.",
}
"""By the kind of record."""
MADE_GOOD = ("identity", "spare-identity", "span", "undone", "losses-shown")
"""What these kinds of record say is also stored elsewhere."""
NOTHING_LOST = "Part of it was read from a second copy, with nothing lost. Check the disk."
RESTART = "Stop the bridge and start it again, and it will save all that is sound."


def losses(ledger: Ledger) -> list[str]:
    """A sentence for each. It checks all that the campaign has stored, but for its receipts."""
    with unless_malformed():
        return _losses(ledger)
    return [f"Part of it cannot be read at all. {RESTART}"]


def _losses(ledger: Ledger) -> list[str]:
    try:
        has_its_id = ledger.identity().id == ledger.id
    except Failed as failure:
        return [failure.message]
    found = [] if has_its_id else ["Its id has changed. Invite your players and pair your tabletop again."]
    found += map(_entries_lost, ledger.lost_entries())
    found += (_record_lost(ledger, name) for name in ledger.records.damaged())
    return [*dict.fromkeys(found)]


def all_losses(ledger: Ledger) -> list[str]:
    """With the receipts, which take longer to check and matter only to a client that sends an old command again."""
    receipts = ["The note that one old command was carried out is lost."] if ledger.receipts.any_damaged() else []
    return losses(ledger) + receipts


def notices_of(ledger: Ledger, found: list[str]) -> list[str]:
    """Each loss is shown to the GM until play has moved well on. It notes when, so this needs a transaction."""
    seq, earlier = ledger.last_seq(), ledger.records.read("losses-shown", dict[str, int]) or {}
    first_shown = {loss: earlier.get(loss, seq) for loss in found}
    if first_shown != earlier:
        ledger.records.write("losses-shown", encode(first_shown))
    return [as_notice(loss) for loss in found if seq < first_shown[loss] + SHOWN_FOR_ENTRIES]


def as_notice(loss: str) -> str:
    return f"This campaign's stored data is damaged. {loss}"


def warnings_about(ledgers: list[Ledger]) -> list[str]:
    """For the command line."""
    return [
        f"Warning: the stored data of {ledger.summary().name} ({ledger.id}) is damaged. {loss}"
        for ledger in ledgers
        for loss in all_losses(ledger)
    ]


def _entries_lost(span: Span) -> str:
    which = f"Entry {span.first} is" if span.first == span.last else f"Entries {span.first} to {span.last} are"
    return f"{which} lost from the log. If that was lately, check the sheets of those who took part."


def _record_lost(ledger: Ledger, record: str) -> str:
    kind, _, name = record.partition("/")
    if kind == "sheet":
        if name not in ledger.sheets():
            return f"The sheet of {name} is lost. Add that combatant again."
        return f"The sheet of {name} may be out of date. Check it." if ledger.lost_entries() else NOTHING_LOST
    if kind in MADE_GOOD:
        return NOTHING_LOST
    return LOSSES.get(kind, "Something is lost, and it cannot be told what. Check the sheets.").format(name=name)
