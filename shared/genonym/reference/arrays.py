"""Strings and hashes as plain arrays, so that a million names load at once and take little memory."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_BASE = 0x9E3779B97F4A7C15
_MASK = (1 << 64) - 1


def hash_key(key: str) -> int:
    """A polynomial hash: `hash_key(a + b) == hash_key(a) * hash_shift(b) + hash_key(b)`, modulo 2**64.

    That lets the tagger hash every run of tokens in a few array operations. Reference files store these hashes.
    """
    value = 0
    for code in map(ord, key):
        value = (value * _BASE + code) & _MASK
    return value


def hash_shift(key: str) -> int:
    return _power(len(key))


@lru_cache(maxsize=256)
def _power(exponent: int) -> int:
    return pow(_BASE, exponent, 1 << 64)


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(string.replace("\n", " ") + "\n" for string in strings).encode(), np.uint8)


class Strings:
    """Reads single items of what `pack_strings` wrote."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        self._bytes = packed.data
        self._breaks = np.concatenate(([-1], np.flatnonzero(packed == ord("\n")))).astype(np.int32).data

    def __getitem__(self, index: int) -> str:
        return str(self._bytes[self._breaks[index] + 1 : self._breaks[index + 1]], "utf-8")

    def all(self) -> list[str]:
        return str(self._bytes, "utf-8").split("\n")[:-1]

    def __len__(self) -> int:
        return len(self._breaks) - 1
