"""The synonym extractors. Each turns one pair of names in one sentence into a scored match."""
