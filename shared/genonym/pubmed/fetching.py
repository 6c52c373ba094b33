"""Fetches the articles that a user names, by their PMIDs or by a search."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from genonym.progress import Report, reporting
from genonym.pubmed.eutils import FETCH_SIZE, Eutils
from genonym.readers import Source
from genonym.readers.sources import file_source

_FIRST_DAY = date(1700, 1, 1)


def search_all(eutils: Eutils, query: str) -> list[str]:
    # NCBI's day may be ahead of this machine's.
    return list(dict.fromkeys(eutils.search(query, _FIRST_DAY, date.today() + timedelta(days=1))))


def fetch_all(eutils: Eutils, pmids: Sequence[str], report: Report, *, keep: bool) -> Iterator[Source]:
    """Unless they are to be kept, each file lasts until the next is asked for."""
    for start in reporting(range(0, len(pmids), FETCH_SIZE), "Fetching", report):
        path = eutils.fetch(pmids[start : start + FETCH_SIZE])
        yield file_source(path.rename(path.with_stem(f"efetch-{start}")) if keep else path)
