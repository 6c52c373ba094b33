"""Replaces symbols by invented ones of the same shape, so that what is learned from them holds for new names."""

import random
import re
from collections.abc import Collection
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase, digits

from genonym.records import Document

_SYMBOL = re.compile(r"(?!.*[a-z]{5})[A-Za-z][A-Za-z0-9-]{1,11}")
_ALPHABETS = (ascii_uppercase, ascii_lowercase, digits)


def is_symbol(name: str) -> bool:
    return bool(_SYMBOL.fullmatch(name))


def disguised(document: Document, names: Collection[str], draw: random.Random) -> Document:
    """Every offset holds, so the original still says what each span means."""
    invented = {name: "".join(_same_kind(character, draw) for character in name) for name in sorted(names)}
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?![^\W_])")
    title, abstract = (
        pattern.sub(lambda name: invented[name[0]], part) for part in (document.title, document.abstract)
    )
    return replace(document, title=title, abstract=abstract)


def _same_kind(character: str, draw: random.Random) -> str:
    return next((draw.choice(alphabet) for alphabet in _ALPHABETS if character in alphabet), character)
