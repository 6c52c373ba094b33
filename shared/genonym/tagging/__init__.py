"""Finds gene and family names in text, listed or not."""
