"""Writes annotations and stored results in the formats that other tools read."""
