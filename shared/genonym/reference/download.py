"""Fetches the current gene files from NCBI and HGNC."""

from collections.abc import Collection
from pathlib import Path

import httpx

from genonym import __version__
from genonym.errors import BundleError
from genonym.progress import Report, no_report
from genonym.reference.species import HUMAN, SPECIES

_GENE_INFO = {species.tax_id: species.gene_info for species in SPECIES}
_TIMEOUT_SECONDS = 60


def reference_urls(species: Collection[int], ncbi_url: str, hgnc_url: str) -> list[str]:
    """A species that has no file of its own at NCBI needs the large file of all species."""
    ncbi_url = ncbi_url.rstrip("/")
    own_files = [_GENE_INFO.get(tax_id) for tax_id in sorted(species)]
    files = [f"GENE_INFO/{file}.gene_info.gz" for file in own_files] if all(own_files) else ["gene_info.gz"]
    urls = [f"{ncbi_url}/{file}" for file in (*files, "gene2pubmed.gz", "gene_summary.gz")]
    return [*urls, hgnc_url] if HUMAN in species else urls


def download(urls: list[str], folder: Path, report: Report = no_report) -> list[Path]:
    headers = {"User-Agent": f"genonym/{__version__}"}
    with httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as client:
        return [_fetch(client, url, folder / url.rpartition("/")[2], report) for url in urls]


def _fetch(client: httpx.Client, url: str, path: Path, report: Report) -> Path:
    try:
        with client.stream("GET", url) as response, path.open("wb") as file:
            if response.is_error:
                raise BundleError(f"{url}: the server answered {response.status_code} {response.reason_phrase}")
            size = int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_bytes():
                file.write(chunk)
                report(path.name, response.num_bytes_downloaded / size if size else 0.0)
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise BundleError(f"{url}: the download failed: {str(error) or type(error).__name__}") from error
    return path
