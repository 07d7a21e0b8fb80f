"""Combatants from the files that GMs already have: GURPS Character Sheet files, and rosters."""

from bridge.importers.files import as_text
from bridge.importers.reading import Imported, plain_book, read_combatants
from bridge.importers.summary import summary

__all__ = ["Imported", "as_text", "plain_book", "read_combatants", "summary"]
