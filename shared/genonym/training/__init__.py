"""Trains the models of a bundle. Nothing else in the library imports this package."""
