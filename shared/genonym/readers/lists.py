"""Short files that users write: a list of names or IDs, and groups of names."""

import re
from itertools import dropwhile, islice
from pathlib import Path

from genonym.compression import as_text
from genonym.errors import InputError
from genonym.readers.limits import bounded_lines
from genonym.readers.rows import MAX_TITLE_ROWS, column_key, file_rows, is_workbook, open_file, table_rows

_PMID_LABEL = re.compile(r"(?i)PMID:? ?")
_PMID_ROW = re.compile(r"(?i)\s*(?:PMID:? ?)?\d+(?:\.0)?(?:$|[\s,;]+(?:$|\d|PMID))")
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


def read_names(path: Path) -> list[str]:
    """The column headed `name`, `symbol` or `gene`; without one, each line is a name, commas and all."""
    if (
        column := _read_column(path, ("name", "names", "symbol", "genesymbol", "genename", "gene", "genes"))
    ) is not None:
        return column
    with open_file(path) as (stream, source):
        if is_workbook(stream):
            return [next(filter(None, cells)) for _, cells in table_rows(stream, source)]
        lines = (line.partition("\t")[0].strip(" \n,;") for line in bounded_lines(as_text(stream), source.name))
        return [name[1:-1] if name[0] == name[-1] == '"' else name for name in lines if name]


def read_pmids(path: Path) -> list[str]:
    """The column headed `PMID`, as in PubMed's CSV, or else all the numbers below any title."""
    cells = _read_column(path, ("pmid", "pmids", "pubmedid"))
    if cells is None:
        rows = (" ".join(row) for _, row in file_rows(path))
        cells = re.split(
            r"[\s,;]+", _PMID_LABEL.sub("", " ".join(dropwhile(lambda row: not _PMID_ROW.match(row), rows)))
        )
    pmids = [_PMID_LABEL.sub("", cell).removesuffix(".0") for cell in cells if cell]
    if wrong := [pmid for pmid in pmids if not (pmid.isascii() and pmid.isdecimal())]:
        raise InputError(f"{path}: {wrong[0][:40]!r} is no PMID")
    if not pmids:
        raise InputError(f"{path}: the file holds no PMIDs")
    return list(dict.fromkeys(pmid.lstrip("0") for pmid in pmids))


def _read_column(path: Path, headings: tuple[str, ...]) -> list[str] | None:
    rows = file_rows(path)
    for _, cells in islice(rows, MAX_TITLE_ROWS):
        keys = list(map(column_key, cells))
        if found := [keys.index(heading) for heading in headings if heading in keys]:
            if not any(cells[1:]):
                return [", ".join(filter(None, row)) for _, row in rows]
            return [row[found[0]] for _, row in rows if any(row[found[0] : found[0] + 1])]
    return None
