"""Models and reference under one content hash."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from genonym import __version__
from genonym.errors import BundleError
from genonym.home import EXTRACTORS, GATE, GENE_MODELS, LINKER, OWN_NAMES, REFERENCE, TAGGER, active_file
from genonym.reference import Reference

FILES = (REFERENCE, GATE, TAGGER, GENE_MODELS, LINKER, EXTRACTORS, OWN_NAMES)

Part = TypeVar("Part")


class Bundle:
    """Holds the files' bytes, so that an update on disk cannot change a bundle that is in use."""

    def __init__(self, files: Mapping[str, bytes], origins: Mapping[str, str] | None = None) -> None:
        self.files = files
        self._origins = origins or {}

    @classmethod
    def load(cls, home: Path | str | None = None, names: tuple[str, ...] = FILES) -> "Bundle":
        paths = {name: active_file(name, home) for name in names}
        try:
            files = {name: path.read_bytes() for name, path in paths.items()}
        except OSError as error:
            raise BundleError(f"{error.filename}: {error.strerror}") from error
        return cls(files, {name: str(path) for name, path in paths.items()})

    @cached_property
    def hash(self) -> str:
        """The version counts too, since the written patterns and the linker's rules are code."""
        digest = hashlib.sha256(__version__.encode())
        for name in sorted(self.files):
            digest.update(name.encode() + hashlib.sha256(self.files[name]).digest())
        return digest.hexdigest()[:16]

    def replacing(self, name: str, content: bytes) -> "Bundle":
        return Bundle({**self.files, name: content}, {**self._origins, name: name})

    def open(self, name: str, parse: Callable[[bytes], Part]) -> Part:
        """Parse one file, naming it in any error."""
        try:
            return parse(self.files[name])
        except BundleError as error:
            raise BundleError(f"{self._origins.get(name, name)}: {error}") from error

    def open_reference(self) -> Reference:
        return self.open(REFERENCE, _parse_reference)


def load_reference(home: Path | str | None = None) -> Reference:
    return Bundle.load(home, (REFERENCE,)).open_reference()


def _parse_reference(content: bytes) -> Reference:
    try:
        return Reference(np.load(io.BytesIO(content), allow_pickle=False))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise BundleError("the reference is damaged; delete it, or run `genonym reference update`") from error
