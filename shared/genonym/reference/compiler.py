"""Lays a draft out as the arrays of a reference file."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genonym.reference.arrays import hash_key, pack_strings
from genonym.reference.draft import Draft, DraftGene, Names, add_names
from genonym.reference.entries import NameKind, NameSource
from genonym.reference.lexicon import FORMAT_VERSION
from genonym.reference.phrases import MAX_WORDS, phrase_arrays, stems
from genonym.reference.species import HUMAN
from genonym.text.names import loose_key, name_key

Arrays = dict[str, NDArray[Any]]

# Placeholders such as "uncharacterized LOC123" would be most of the phrases, and no author writes them.
_LONG_NAME = re.compile(r"^(?!.*(?:uncharacterized|pseudogene|predicted|riken|intergenic))(?=.*[a-z]{5}).* ")


def compile_draft(draft: Draft) -> Arrays:
    """Names are grouped by owner: the genes in order of Gene ID, then the families."""
    # HomoloGene is frozen, so a gene that only it lists has been discontinued if its species has a gene_info.
    genes = {
        gene_id: gene
        for gene_id, gene in sorted(draft.genes.items())
        if gene.authority[0] > 0 or gene.tax_id not in draft.described_species
    }
    human_ids = _human_ids_by_symbol(genes)
    _add_famplex_gene_names(draft, human_ids)
    families = sorted(draft.family_names.keys() | draft.family_genes.keys() | draft.subfamilies.keys())
    members = [sorted({human_ids[s] for s in _member_symbols(draft, family) if s in human_ids}) for family in families]
    articles = [np.unique(np.asarray(draft.articles.get(gene_id, ()), np.uint32)) for gene_id in genes]
    names = [*map(_gene_names, genes.values()), *(_family_names(draft, family) for family in families)]
    functions = _functions_by_gene(draft)
    about = {
        "format": FORMAT_VERSION,
        "date": "-".join(filter(None, (draft.date[:4], draft.date[4:6], draft.date[6:8]))),
        "species": sorted(Counter(gene.tax_id for gene in genes.values()).items()),
        "families": dict(zip(families, members, strict=True)),
    }
    return {
        "about": pack_strings([json.dumps(about)]),
        "gene_ids": np.array(list(genes), np.int64),
        "tax_ids": np.array([gene.tax_id for gene in genes.values()], np.int32),
        "homology_groups": np.array([draft.homology_groups.get(gene_id, 0) for gene_id in genes], np.int32),
        "symbols": pack_strings(gene.symbol for gene in genes.values()),
        "descriptions": pack_strings(gene.description for gene in genes.values()),
        "summaries": pack_strings(draft.summaries.get(gene_id, "") for gene_id in genes),
        "functions": pack_strings(" ".join(sorted(functions.get(gene_id, ()))) for gene_id in genes),
        "article_counts": np.array(list(map(len, articles)), np.int32),
        **_article_arrays(articles),
        **_name_arrays(names, [gene.tax_id for gene in genes.values()]),
    }


def _human_ids_by_symbol(genes: dict[int, DraftGene]) -> dict[str, int]:
    """FamPlex names genes by symbol, and some of its symbols have since been replaced."""
    human = {gene_id: gene for gene_id, gene in genes.items() if gene.tax_id == HUMAN}
    previous = {
        text: gene_id
        for gene_id, gene in human.items()
        for text, (kind, _) in gene.names.items()
        if kind is NameKind.PREVIOUS
    }
    return previous | {gene.symbol: gene_id for gene_id, gene in human.items()}


def _add_famplex_gene_names(draft: Draft, human_ids: dict[str, int]) -> None:
    for text, namespace, identifier in draft.famplex_gene_names:
        gene_ids = draft.uniprot_genes.get(identifier, set()) if namespace == "UP" else set()
        if namespace == "HGNC" and identifier in human_ids:
            gene_ids = {human_ids[identifier]}
        if len(gene_ids) == 1:
            add_names(draft.genes[min(gene_ids)].names, NameKind.DESIGNATION, NameSource.FAMPLEX, [text])


def _functions_by_gene(draft: Draft) -> dict[int, set[str]]:
    functions = defaultdict(set)
    for accession, gene_ids, text in draft.functions:
        for gene_id in gene_ids or draft.uniprot_genes.get(accession, ()):
            functions[gene_id].add(text)
    return functions


def _member_symbols(draft: Draft, family: str) -> set[str]:
    seen, waiting = {family}, [family]
    while waiting:
        below = draft.subfamilies.get(waiting.pop(), set()) - seen
        seen |= below
        waiting += below
    return {symbol for name in seen for symbol in draft.family_genes.get(name, ())}


def _gene_names(gene: DraftGene) -> Names:
    """Files of different dates may each give a symbol; all but the current one are previous symbols."""
    return {
        text: (NameKind.PREVIOUS if kind is NameKind.SYMBOL and text != gene.symbol else kind, sources)
        for text, (kind, sources) in gene.names.items()
    }


def _family_names(draft: Draft, family: str) -> Names:
    names: Names = {}
    add_names(names, NameKind.SYMBOL, NameSource.FAMPLEX, [family.replace("_", " ")])
    add_names(names, NameKind.ALIAS, NameSource.FAMPLEX, list(draft.family_names.get(family, ())))
    return names


def _article_arrays(articles: list[NDArray[np.uint32]]) -> Arrays:
    """Gaps between sorted PMIDs, byte by byte, compress to a third of the PMIDs' size."""
    gaps = np.concatenate([np.diff(pmids, prepend=0) for pmids in articles]).astype("<u4")
    return {"article_gaps": np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 4).T)}


def _name_arrays(owners: list[Names], tax_ids: list[int]) -> Arrays:
    rows = [
        (text, kind, sources, owner)
        for owner, names in enumerate(owners)
        for text, (kind, sources) in sorted(names.items(), key=lambda item: (item[1][0], item[0]))
        if name_key(text)
    ]
    texts = [row[0] for row in rows]
    loose_keys = list(map(loose_key, texts))
    return {
        "names": pack_strings(texts),
        "name_kinds": np.array([row[1] for row in rows], np.uint8),
        "name_sources": np.array([row[2] for row in rows], np.uint8),
        "name_owners": np.array([row[3] for row in rows], np.int32),
        **_index("key", map(name_key, texts)),
        **_index("loose", loose_keys),
        **phrase_arrays(_phrases(loose_keys, [row[3] for row in rows], tax_ids)),
    }


def _phrases(loose_keys: list[str], owners: list[int], tax_ids: list[int]) -> dict[int, list[str]]:
    """The long names of genes. One that a human gene has is not repeated for other species."""
    long_names = [
        (row, key, owner)
        for row, (key, owner) in enumerate(zip(loose_keys, owners, strict=True))
        if owner < len(tax_ids) and _LONG_NAME.search(key)
    ]
    human = {key for _, key, owner in long_names if tax_ids[owner] == HUMAN}
    distinct = {
        (key, owner): row for row, key, owner in reversed(long_names) if tax_ids[owner] == HUMAN or key not in human
    }
    found = ((row, stems(key)) for (key, _), row in sorted(distinct.items(), key=itemgetter(1)))
    return {row: words for row, words in found if len(words) <= MAX_WORDS}


def _index(prefix: str, keys: Iterable[str]) -> Arrays:
    hashes = np.fromiter(map(hash_key, keys), np.uint64)
    order = np.argsort(hashes, kind="stable")
    return {f"{prefix}_hashes": hashes[order], f"{prefix}_rows": order.astype(np.int32)}
