"""GURPS Character Sheet files. GCS saves its own arithmetic under `calc`, so we read that and redo none of it."""

from bridge.importers.gcs.character import SYSTEM, read_character
from bridge.importers.gcs.format import is_gcs

__all__ = ["SYSTEM", "is_gcs", "read_character"]
