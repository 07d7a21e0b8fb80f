"""Everything that is stored: one SQLite database for all campaigns."""

from bridge.journal.database import Journal
from bridge.journal.ledger import Ledger, StoredEntry

__all__ = ["Journal", "Ledger", "StoredEntry"]
