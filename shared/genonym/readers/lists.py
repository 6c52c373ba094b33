"""Short files that users write: a list of names or IDs, and groups of names."""

from itertools import islice
from pathlib import Path

from genonym.errors import InputError
from genonym.readers.rows import MAX_TITLE_ROWS, column_key, file_rows

_PAIR_HEADINGS = ({"namea", "nameb"}, {"name1", "name2"}, {"gene1", "gene2"}, {"gene", "synonym"}, {"symbol", "alias"})


def read_name_groups(path: Path) -> list[list[str]]:
    """The names in each row: those under `name_a` and `name_b`, or all if there is no such header."""
    rows = list(file_rows(path))
    for index, (_, cells) in enumerate(islice(rows, MAX_TITLE_ROWS)):
        keys = list(map(column_key, cells))
        if headings := next((headings for headings in _PAIR_HEADINGS if headings <= set(keys)), None):
            rows = [
                (n, [c for c, key in zip(row, keys, strict=False) if key in headings]) for n, row in rows[index + 1 :]
            ]
            break
    groups = [(number, list(filter(None, cells))) for number, cells in rows]
    # A lone cell above the first pair is a title.
    first = next((index for index, (_, names) in enumerate(groups) if len(names) > 1), None)
    if first is None:
        raise InputError(f"{path}: no row has two names, separated by a tab, comma or semicolon")
    for number, names in groups[first:]:
        if len(names) < 2:
            raise InputError(f"{path}: line {number} has only one name")
    return [names for _, names in groups[first:]]
