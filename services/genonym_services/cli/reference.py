"""`genonym reference`: the genes and names that the databases list."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from genonym.home import REFERENCE, SHIPPED, active_file, home_folder
from genonym_services.cli.fetching import RETRY_SECONDS, RetrySeconds
from genonym_services.cli.options import Home, option
from genonym_services.cli.terminal import console, counted, printable, progress_bars

NCBI_GENE_URL = "https://ftp.ncbi.nlm.nih.gov/gene/DATA"
HGNC_URL = "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt"
DOWNLOADED_SPECIES = "human,mouse,rat,zebrafish,fly,worm,yeast"

app = typer.Typer(no_args_is_help=True, help="Show or update the reference of genes and their names.")


@app.command()
def update(
    more_paths: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    paths: Annotated[
        list[Path] | None, option("--from", help="Files and folders to read in place of a download.")
    ] = None,
    species: Annotated[
        list[str] | None,
        option("--species", help=f"Names or taxonomy IDs. Default: all in the files, or {DOWNLOADED_SPECIES}."),
    ] = None,
    ncbi_url: Annotated[str, option("--ncbi-gene-url", help="NCBI's gene folder, or a mirror.")] = NCBI_GENE_URL,
    hgnc_url: Annotated[str, option("--hgnc-url", help="HGNC's complete set, or a mirror.")] = HGNC_URL,
    retry_seconds: RetrySeconds = RETRY_SECONDS,
    home: Home = None,
) -> None:
    """Build a new reference from NCBI and HGNC, or from files. If that fails, the old one stays."""
    from genonym.bundle import load_reference
    from genonym.pubmed.gene_files import download, reference_urls
    from genonym.reference.build import build_reference
    from genonym.reference.species import parse_species_list

    # Words after an option's first value arrive as arguments: `--from A B`, `--species human mouse`.
    extra = more_paths or []
    extra_species = [str(word) for word in extra if species and not word.exists()]
    files = [*(paths or []), *(path for path in extra if str(path) not in extra_species)]
    names = [*(species or ([] if files else [DOWNLOADED_SPECIES])), *extra_species]
    tax_ids = parse_species_list(names)
    with tempfile.TemporaryDirectory() as scratch, progress_bars() as report:
        files = files or download(reference_urls(tax_ids, ncbi_url, hgnc_url), Path(scratch), retry_seconds, report)
        output = home_folder(home) / REFERENCE
        skipped = build_reference(files, output, species=tax_ids, base=load_reference(SHIPPED), report=report)
    for file in skipped:
        console.print(printable(f"Skipped {file}: it is no table that the reference uses"), soft_wrap=True)
    show(home)


@app.command()
def show(home: Home = None) -> None:
    """Say which reference is in use and what it holds."""
    from genonym.bundle import load_reference
    from genonym.reference.species import species_name

    reference = load_reference(home)
    by_size = sorted(reference.gene_counts.items(), key=lambda item: -item[1])
    for line in (
        f"File      {active_file(REFERENCE, home)}",
        f"Date      {reference.date or 'unknown'} (the latest change in its NCBI files)",
        f"Holds     {counted(len(reference.gene_ids), 'gene')}, {len(reference.families):,} families, "
        f"{counted(len(reference.key_hashes), 'name')}",
        f"Species   {', '.join(f'{species_name(tax_id)} {count:,}' for tax_id, count in by_size)}",
    ):
        console.print(printable(line), soft_wrap=True)
