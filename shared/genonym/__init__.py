"""Finds the names that authors give to genes, and tells which gene each name means."""

from pathlib import Path
from typing import TYPE_CHECKING

from genonym.errors import GenonymError
from genonym.records import Document

if TYPE_CHECKING:
    from genonym.annotator import Annotator

__version__ = "0.2.0"
__all__ = ["Document", "GenonymError", "__version__", "load"]


def load(home: Path | str | None = None) -> "Annotator":
    """An annotator with the models and reference in `home` (default: `GENONYM_HOME`), or else those that ship."""
    # Imported here so that `genonym --help` does not wait for NumPy and ONNX Runtime.
    from genonym.annotator import Annotator
    from genonym.bundle import Bundle

    return Annotator(Bundle.load(home))
