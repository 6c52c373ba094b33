"""Streaming readers: files in, documents, deletions and bad records out."""

from genonym.readers.formats import read_documents, read_records
from genonym.readers.sources import Source, find_sources

__all__ = ["Source", "find_sources", "read_documents", "read_records"]
