"""Builds a reference file from the databases' files."""

from collections.abc import Collection, Iterable
from pathlib import Path

from genonym.compression import as_text, decompressed
from genonym.errors import InputError
from genonym.files import write_arrays
from genonym.progress import Report, no_report
from genonym.readers.sources import file_source, visible_files
from genonym.reference.compiler import compile_draft
from genonym.reference.draft import Draft, add_names
from genonym.reference.lexicon import Reference
from genonym.reference.species import HUMAN, species_name
from genonym.reference.tables import open_table
from genonym.reference.uniprot import is_flat_file, read_flat_file

_KINDS = "NCBI gene_info, gene2pubmed or gene_summary, HGNC, HomoloGene, UniProt, or FamPlex relations or grounding map"


def build_reference(
    paths: Iterable[Path],
    output: Path,
    *,
    species: Collection[int] = (),
    base: Reference | None = None,
    report: Report = no_report,
) -> list[Path]:
    """Write the reference, whole or not at all, and return the files in folders that hold no gene table.

    `base` supplies what the files lack: human genes, their articles, or families.
    """
    paths = list(paths)
    draft = Draft(species)
    files = list(dict.fromkeys(file for path in paths for file in (visible_files(path) if path.is_dir() else [path])))
    skipped = []
    for number, file in enumerate(files):
        report("Merging gene files", number / (len(files) + 1))
        if not _add_file(draft, file, named=file in paths):
            skipped.append(file)
    if len(skipped) == len(files):
        raise InputError(f"{', '.join(map(str, paths))}: no file is {_KINDS}")
    if base:
        _fill_gaps(draft, base)
    if missing := set(species) - {gene.tax_id for gene in draft.genes.values()}:
        raise InputError(f"the files hold no genes of {', '.join(map(species_name, sorted(missing)))}")
    if not draft.genes:
        raise InputError(f"{', '.join(map(str, paths))}: the files hold no genes")
    report("Merging gene files", len(files) / (len(files) + 1))
    write_arrays(output, compile_draft(draft))
    return skipped


def _add_file(draft: Draft, file: Path, *, named: bool) -> bool:
    with file_source(file).open() as raw, decompressed(raw, str(file)) as stream:
        if is_flat_file(stream.peek()):
            draft.functions += read_flat_file(as_text(stream))
            return True
        is_text = b"\0" not in stream.peek()
        table = open_table(as_text(stream), str(file)) if is_text else None
        if table:
            draft.add_table(table)
        elif named:
            raise InputError(f"{file}: unknown format; expected UTF-8 text that is {_KINDS}")
    return table is not None


def _fill_gaps(draft: Draft, base: Reference) -> None:
    if draft.wants(HUMAN):
        lacks_genes = HUMAN not in draft.described_species
        for gene in base.genes():
            if lacks_genes:
                drafted = draft.describe(gene.id, gene.tax_id, gene.symbol, gene.description, (1, ""))
                for name in base.names(gene):
                    add_names(drafted.names, name.kind, name.sources, [name.text])
            if gene.id not in draft.articles:
                draft.articles[gene.id].extend(base.pmids(gene))
        draft.described_species.add(HUMAN)
        draft.date = draft.date or base.date.replace("-", "")
    lacks_names, lacks_members = not draft.family_names, not draft.family_genes
    for family in base.families:
        if lacks_names:
            draft.family_names[family.id] |= {name.text for name in base.names(family)}
        if lacks_members:
            draft.family_genes[family.id] |= {gene.symbol for gene in map(base.gene, family.members) if gene}
