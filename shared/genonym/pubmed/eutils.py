"""Searches and fetches PubMed through E-utilities."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path

from lxml import etree

from genonym.pubmed.client import NcbiClient, NcbiError
from genonym.readers import read_records
from genonym.readers.sources import file_source

SEARCH_CAP = 9_999
FETCH_SIZE = 200
_MAX_PMID = 99_999_999


def request_spacing(api_key: str | None) -> float:
    """NCBI allows 3 requests a second, and 10 with a key; a margin spares most spurious refusals."""
    return 0.11 if api_key else 0.37


class Eutils:
    def __init__(self, client: NcbiClient, url: str, scratch: Path, *, email: str | None, api_key: str | None) -> None:
        self._client, self._url, self._scratch = client, url.rstrip("/"), scratch
        optional = {"email": email, "api_key": api_key}
        self._identity = {"db": "pubmed", "tool": "genonym"} | {
            name: value for name, value in optional.items() if value
        }

    def search(self, query: str, first: date, last: date, pmids: tuple[int, int] | None = None) -> Iterator[str]:
        """Every PMID created on these days. A search past the cap is halved: by days, and then by PMIDs."""
        form = {
            "term": f"({query}) AND {pmids[0]}:{pmids[1]}[uid]" if pmids else query,
            "datetype": "crdt",
            "mindate": f"{first:%Y/%m/%d}",
            "maxdate": f"{last:%Y/%m/%d}",
            "retmax": str(SEARCH_CAP),
        }
        count, found = self._client.fetch(
            f"{self._url}/esearch.fcgi", self._scratch / "esearch", _hits, self._identity | form
        )
        if count <= SEARCH_CAP:
            yield from found
        elif first < last:
            middle = first + (last - first) // 2
            yield from self.search(query, first, middle)
            yield from self.search(query, middle + timedelta(days=1), last)
        else:
            low, high = pmids or (1, _MAX_PMID)
            if not all(low <= int(pmid) <= high for pmid in found):
                raise NcbiError(
                    f"a day has {count:,} hits, and the search ignores the range of PMIDs that would split it"
                )
            median = sorted(map(int, found))[len(found) // 2]
            yield from self.search(query, first, last, (low, median))
            yield from self.search(query, first, last, (median + 1, high))

    def fetch(self, pmids: Sequence[str]) -> Path:
        """A file of PubMed XML that is known to read to its end. NCBI leaves out PMIDs that it does not know."""
        form = self._identity | {"id": ",".join(pmids), "retmode": "xml"}
        return self._client.fetch(f"{self._url}/efetch.fcgi", self._scratch / "efetch.xml", _readable, form)


def _hits(path: Path) -> tuple[int, list[str]]:
    try:
        reply = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise NcbiError(f"malformed XML: {error.msg}") from error
    count, found = reply.findtext("Count", ""), [element.text or "" for element in reply.iterfind("IdList/Id")]
    if reply.find("ERROR") is not None or not count.isdecimal():
        raise NcbiError(f"the search failed: {reply.findtext('ERROR', 'the reply has no count')}")
    if len(found) < min(int(count), SEARCH_CAP) or not all(map(str.isdecimal, found)):
        raise NcbiError("the reply lacks some of its hits")
    return int(count), found


def _readable(path: Path) -> Path:
    source = file_source(path)
    content = path.read_bytes()
    if b"<ERROR>" in content or b"<PubmedArticleSet" not in content:
        raise NcbiError("the reply is an error and no articles")
    for _ in read_records(source):
        pass
    return path
