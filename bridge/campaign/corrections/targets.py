"""Which entries an undo or a redo is about."""

from bridge.campaign.corrections.history import PLAYS, Past, standing_since
from bridge.storage import Ledger
from engine.rulebook import Rulebook
from schemas.commands import Redo, Undo
from schemas.errors import Illegal, Invalid, quoted
from schemas.validation import validated
from schemas.volleys import DAMAGE

MOST_ENTRIES_NAMED = 10


def targets_of(ledger: Ledger, book: Rulebook, command: Undo | Redo) -> list[int]:
    if isinstance(command, Undo) and command.volley:
        if not (blows := blows_of(ledger, command.volley)):
            raise Illegal(f"No blow of the volley {quoted(command.volley)} still stands.", field="volley")
        return blows
    seq = command.seq or 0
    if not (stored := ledger.entry(seq)):
        raise Invalid(f"There is no entry {seq}.", field="seq")
    if stored.undone_by:
        raise Illegal(f"Entry {seq} has been undone already, by entry {stored.undone_by}.", field="seq")
    entry = Past.of(stored)
    if isinstance(command, Redo) and entry.kind not in PLAYS:
        raise Illegal(f"Entry {seq} is no blow, action, turn or harm, so there is nothing to play again.", field="seq")
    if entry.kind == "cancel" or (entry.is_correction and not entry.undo_data.command.get("replay")):
        raise Illegal(f"Entry {seq} took something back, and cannot itself be undone.", field="seq")
    if isinstance(command, Redo) and DAMAGE in command.rolls:
        return _sharing_damage(ledger, book, entry)
    return [seq]


def _sharing_damage(ledger: Ledger, book: Rulebook, blow: Past) -> list[int]:
    """One breath is rolled once for its whole volley, so it is corrected once too."""
    volley, damage = blow.told.volley, blow.version.answers.rolls.get(DAMAGE)
    if not volley or not validated(blow.version.command["weapon"], book.system.weapon, "weapon").hits_all_at_once:
        return [blow.seq]
    attacker = blow.version.command["attacker"]
    return [
        other.seq
        for other in _standing_blows(ledger, volley)
        if other.version.command["attacker"] == attacker and other.version.answers.rolls.get(DAMAGE) == damage
    ]


def blows_of(ledger: Ledger, volley: str) -> list[int]:
    return [entry.seq for entry in _standing_blows(ledger, volley)]


def _standing_blows(ledger: Ledger, volley: str) -> list[Past]:
    """A volley's name starts with the number of the last entry before it."""
    before = volley.partition(".")[0]
    entries = standing_since(ledger, int(before) + 1) if before.isdecimal() and len(before) < 16 else []
    return [entry for entry in entries if entry.told.volley == volley and entry.kind != "cancel"]


def named(seqs: list[int]) -> str:
    listed = ", ".join(map(str, seqs[:MOST_ENTRIES_NAMED]))
    more = f" and {len(seqs) - MOST_ENTRIES_NAMED:,} more" if seqs[MOST_ENTRIES_NAMED:] else ""
    return f"{'entry' if len(seqs) == 1 else 'entries'} {listed}{more}"
