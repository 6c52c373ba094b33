"""Writes files whole or not at all."""

import os
import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from genonym.errors import GenonymError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{uuid.uuid4().hex}-{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch(mode=target.stat().st_mode if target.exists() else 0o666)
        try:
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise GenonymError(f"{path}: cannot be written: {error.strerror}") from error


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


@contextmanager
def text_output(target: str, *, keep: Iterable[str] = ()) -> Iterator[TextIO]:
    """UTF-8 output to "-", a pipe or a file, compressed if its name says so. It never overwrites a file in `keep`."""
    path = Path(target)
    if target != "-" and path.is_file() and any(Path(kept).exists() and path.samefile(kept) for kept in keep):
        raise GenonymError(f"{target}: the output would overwrite a file that this command reads")
    if target == "-" or (path.exists() and not path.is_file()):
        try:
            stream = sys.stdout.fileno() if target == "-" else target
            with open(stream, "w", encoding="utf-8", newline="", closefd=target != "-") as output:
                yield output
        except BrokenPipeError:
            raise
        except OSError as error:
            raise GenonymError(f"{target}: cannot be written: {error.strerror}") from error
    else:
        with replacing(path) as scratch, xopen(scratch, "wt", encoding="utf-8", newline="", threads=0) as output:
            yield output
