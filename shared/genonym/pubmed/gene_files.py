"""Fetches the current gene files from NCBI and HGNC."""

from collections.abc import Collection
from contextlib import closing
from functools import partial
from pathlib import Path

from genonym.progress import Report
from genonym.pubmed.client import NcbiClient
from genonym.reference.species import HUMAN, SPECIES

_GENE_INFO = {species.tax_id: species.gene_info for species in SPECIES}


def reference_urls(species: Collection[int], ncbi_url: str, hgnc_url: str) -> list[str]:
    """A species that has no file of its own at NCBI needs the large file of all species."""
    ncbi_url = ncbi_url.rstrip("/")
    own_files = [_GENE_INFO.get(tax_id) for tax_id in sorted(species)]
    files = [f"GENE_INFO/{file}.gene_info.gz" for file in own_files] if all(own_files) else ["gene_info.gz"]
    urls = [f"{ncbi_url}/{file}" for file in (*files, "gene2pubmed.gz", "gene_summary.gz")]
    return [*urls, hgnc_url] if HUMAN in species else urls


def download(urls: list[str], folder: Path, retry_seconds: float, report: Report) -> list[Path]:
    paths = {url: folder / url.rpartition("/")[2] for url in urls}
    with closing(NcbiClient(backoff_seconds=retry_seconds)) as client:
        return [client.fetch(url, path, Path, on_share=partial(report, path.name)) for url, path in paths.items()]
