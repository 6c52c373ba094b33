"""Errors that a user can act on. Each message is one line that names the place and the cause."""


class GenonymError(Exception):
    """Base of every error that Genonym raises on purpose."""


class InputError(GenonymError):
    """An input file or text cannot be read."""


class StoreError(GenonymError):
    """The database cannot be opened, read or written."""


class BundleError(GenonymError):
    """Models or reference data cannot be fetched, built or loaded."""


class NotFoundError(InputError):
    """A gene, article or decision that a user names does not exist."""
