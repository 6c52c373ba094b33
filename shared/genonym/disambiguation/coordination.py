"""Takes apart a mention that names several genes: ERK1/2, "SMAD2 and 3", "type I and III collagens", Mcm2-7."""

import re

MAX_PARTS = 10

_GREEK = "alpha|beta|gamma|delta|epsilon|zeta|theta|[α-ω]"
_SEPARATOR = re.compile(r" ?/ ?|,? (?:and/or|and|or|&) |, ?")
_RANGE = re.compile(r"(.*?\D)(\d{1,2})(?: to |[-–])(?:\1)?(\d{1,2})")
_PIECE = re.compile(rf"(?P<greek>{_GREEK})|(?P<number>\d+)|(?P<roman>[IVX]+\b)|(?P<letters>[A-Za-z])|[- ]")
_SHAPES = {"greek": f"(?:{_GREEK})", "number": r"\d+", "roman": "[IVX]+", "letters": "[A-Za-z]"}
_MAX_ENDING_PIECES = 4
_PLURAL = re.compile(r"(?<=[a-z]{4})s\b|(?<=[A-Z]{2})s\b")


def coordinated_names(name: str) -> list[str]:
    """The names that it may stand for, or none. The caller checks that they are listed."""
    if numbers := _RANGE.fullmatch(name):
        first, last = int(numbers[2]), int(numbers[3])
        return (
            [f"{numbers[1]}{number}" for number in range(first, last + 1)] if first < last < first + MAX_PARTS else []
        )
    parts = [part.strip("-‐‑ ") for part in _SEPARATOR.split(name)]
    if not 1 < len(parts) <= MAX_PARTS or not all(parts):
        return []
    parts[-1], head = _split_head(parts[0], parts[-1])
    names = [parts[0]]
    for part in parts[1:]:
        names.append(_with_ending(names[-1], part) or part)
    return [_PLURAL.sub("", f"{name}{head}") for name in names]


def _split_head(first: str, last: str) -> tuple[str, str]:
    """In "type I and III collagens", the noun belongs to every part."""
    ending, space, head = last.partition(" ")
    is_shared = head and (_with_ending(first, ending) or (head.islower() and " " not in first))
    return (ending, space + head) if is_shared else (last, "")


def _with_ending(name: str, ending: str) -> str | None:
    """The name with its own ending of the same shape replaced: "cyclin D1" and "D2"."""
    pieces = list(_PIECE.finditer(ending))
    if len(pieces) > _MAX_ENDING_PIECES or "".join(piece[0] for piece in pieces) != ending:
        return None
    if sum(piece.lastgroup == "letters" for piece in pieces) > 2:
        return None
    shape = "".join(_SHAPES.get(piece.lastgroup or "", "[- ]?") for piece in pieces)
    old = re.search(rf"(?<=.){shape}$", name) or re.search(
        r"(?<=\D)\d+[A-Za-z]$" if ending.isdigit() else r"(?!)", name
    )
    return name[: old.start()] + ending if old else None
