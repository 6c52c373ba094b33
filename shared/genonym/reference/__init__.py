"""What the gene databases say: genes, their names and where each name comes from."""

from genonym.reference.entries import Family, Gene, Name, NameKind, NameSource
from genonym.reference.lexicon import Reference

__all__ = ["Family", "Gene", "Name", "NameKind", "NameSource", "Reference"]
