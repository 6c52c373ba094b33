"""Times the HTTP API over a store."""

import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.timing import time_call
from genonym.bundle import load_reference
from genonym.reference.species import HUMAN
from tests.support.web import serving

_GENES = 300


def request_milliseconds(db: str, texts: Sequence[str] = ()) -> dict[str, float]:
    """The 95th percentile for each kind of request. Each of the most-studied genes is asked for once."""
    human = (gene for gene in load_reference().genes() if gene.tax_id == HUMAN)
    genes = sorted(human, key=lambda gene: -gene.articles)[:_GENES]
    with tempfile.TemporaryDirectory() as folder, serving(db, Path(folder)) as client:

        def timed(path: str, body: object = None, **parameters: str) -> float:
            method = "POST" if body else "GET"
            return time_call(
                lambda: client.request(method, f"/api/{path}", params=parameters, json=body).raise_for_status()
            )

        seconds = {
            "lookup": [timed("lookup", name=gene.symbol) for gene in genes],
            "synonyms": [timed("synonyms", gene=str(gene.id)) for gene in genes],
            "search": [timed("search", gene=gene.symbol) for gene in genes],
            "annotate": [timed("annotate", {"text": text}) for text in texts],
        }
    return {name: 1000 * statistics.quantiles(found, n=20)[-1] for name, found in seconds.items() if found}
