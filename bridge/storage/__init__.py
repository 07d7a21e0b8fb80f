"""Everything that is stored: one SQLite database for all campaigns."""

from bridge.storage.blocks import StoredEntry
from bridge.storage.database import Journal
from bridge.storage.ledger import Ledger

__all__ = ["Journal", "Ledger", "StoredEntry"]
