"""The options that say how to reach NCBI, and the articles that `run --pmids` and `--query` fetch."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from genonym_services.cli.options import option

if TYPE_CHECKING:
    from genonym.pubmed.eutils import Eutils

EUTILS_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
RETRY_SECONDS = 2

_PANEL = "Fetching from NCBI"
Email = Annotated[
    str | None, option("--email", help="Where NCBI can reach you about your requests.", rich_help_panel=_PANEL)
]
ApiKey = Annotated[
    str | None, option("--ncbi-api-key", help="Allows 10 requests a second, not 3.", rich_help_panel=_PANEL)
]
EutilsUrl = Annotated[str, option("--eutils-url", help="The address of E-utilities.", rich_help_panel=_PANEL)]
RetrySeconds = Annotated[
    float, option("--retry-seconds", min=0, help="The first wait after a failure.", rich_help_panel=_PANEL)
]
Pmids = Annotated[Path | None, option("--pmids", help="A list of PMIDs, or PubMed's CSV.", rich_help_panel=_PANEL)]
Query = Annotated[str | None, option("--query", help="A search whose every hit is mined.", rich_help_panel=_PANEL)]


@contextmanager
def open_eutils(
    url: str, scratch: Path, email: str | None, api_key: str | None, retry_seconds: float
) -> Iterator["Eutils"]:
    from genonym.pubmed.client import NcbiClient
    from genonym.pubmed.eutils import Eutils, request_spacing

    client = NcbiClient(spacing_seconds=request_spacing(api_key), backoff_seconds=retry_seconds, secret=api_key)
    with closing(client):
        yield Eutils(client, url, scratch, email=email, api_key=api_key)
