"""Tables with a column of titles and one of abstracts: CSV, TSV and Excel workbooks."""

import io
from collections.abc import Iterator
from itertools import islice

from genonym.errors import InputError
from genonym.readers.fields import content_id, find_year
from genonym.readers.rows import MAX_TITLE_ROWS, Rows, column_key, table_rows
from genonym.readers.sources import Source
from genonym.records import BadRecord, Document, Record

HEADINGS = {
    "title": ("title", "articletitle", "documenttitle", "primarytitle", "ti"),
    "abstract": ("abstract", "abstractnote", "abstracttext", "ab", "text"),
    "id": ("pmid", "pubmedid", "id", "docid", "doi"),
    "year": ("year", "publicationyear", "py", "date"),
}
_PUBMED_CSV = {"pmid", "citation", "firstauthor"}


def read_table(stream: io.BufferedReader, source: Source) -> Iterator[Record]:
    rows = table_rows(stream, source)
    header, places = _find_header(rows, source)
    for number, cells in rows:
        if any(cells[len(header) :]):
            yield BadRecord(
                source.name, f"line {number}", "the row has more cells than the header; are quotes missing?"
            )
            continue
        values = {
            role: next(filter(None, (cells[p] for p in found if p < len(cells))), "") for role, found in places.items()
        }
        title, abstract = values["title"], values["abstract"]
        if not title and not abstract:
            yield BadRecord(source.name, f"line {number}", "the row has no title and no abstract")
        elif cells != header:
            # A data frame with one missing ID writes all the others as floats.
            identifier = values["id"].removesuffix(".0") if values["id"][:-2].isdecimal() else values["id"]
            revision = source.first_revision()._replace(position=number)
            text = (title, abstract) if title else (abstract, "")
            yield Document(identifier or content_id(" ".join(text)), *text, find_year(values["year"]), revision)


def _find_header(rows: Rows, source: Source) -> tuple[list[str], dict[str, list[int]]]:
    """The header, and the places of each role's columns, the preferred first."""
    wanted = {
        role: (column_key(source.columns[role]),) if role in source.columns else keys for role, keys in HEADINGS.items()
    }
    seen: list[list[str]] = []
    for _, cells in islice(rows, MAX_TITLE_ROWS):
        keys = list(map(column_key, cells))
        places = {role: [keys.index(key) for key in headings if key in keys] for role, headings in wanted.items()}
        if all(places[role] for role in source.columns) and (places["abstract"] or "title" in source.columns):
            return cells, places
        if set(keys) >= _PUBMED_CSV and not source.columns:
            raise InputError(
                f"{source.name}: PubMed's CSV has no abstracts. Fetch them with `genonym run --pmids {source.name}`, "
                'or save the search again in the format "PubMed"'
            )
        seen.append(cells)
    needed = " and ".join(map(repr, source.columns.values())) or "'abstract'"
    fullest = max((list(filter(None, cells)) for cells in seen), key=len, default=[])
    columns = ", ".join(cell[:30] for cell in fullest[:20]) or "none"
    raise InputError(
        f"{source.name}: no header has the column {needed}; name the columns with --title-column and "
        f"--abstract-column. The table's are: {columns}"
    )
