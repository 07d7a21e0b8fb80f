"""Rosters for any system. The fields that they may have come from the system's own schema."""

from bridge.importers.roster.listing import Listing
from bridge.importers.roster.spreadsheet import Spreadsheet

__all__ = ["Listing", "Spreadsheet"]
