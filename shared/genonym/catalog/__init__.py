"""Answers users' questions about names and genes, from a bundle and, where there is one, a store."""

from genonym.catalog.catalog import Catalog

__all__ = ["Catalog"]
