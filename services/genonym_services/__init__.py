"""Thin shells around the `genonym` library."""
