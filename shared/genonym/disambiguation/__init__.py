"""Tells which gene, if any, a name means in a document."""
