"""Synonym lists for Solr and Elasticsearch. No name stands in two rules, so none joins two genes."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import TextIO

from genonym.curation import ANY_GENE, Review
from genonym.disambiguation.candidates import Candidates
from genonym.errors import InputError
from genonym.records import Status
from genonym.reference import Gene, NameKind, Reference
from genonym.store.pair_queries import StoredPair
from genonym.text.names import name_key

Rules = Iterable[tuple[Gene, list[str]]]

_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")
_MIN_KEY_LENGTH = 2
_MAX_ELASTICSEARCH_RULES = 10_000


def synonym_rules(
    reference: Reference, candidates: Candidates, pairs: Iterable[StoredPair], all_genes_of: Collection[int] = ()
) -> Iterator[tuple[Gene, list[str]]]:
    """A rule for each gene that has a pair, or that is of these species: its symbol, listed and mined names."""
    mined: dict[Gene, list[str]] = defaultdict(list)
    for pair in pairs:
        if pair.gene and pair.status is not Status.CONFLICT and pair.review not in (Review.REJECTED, Review.BLOCKED):
            mined[pair.gene] += (pair.name_a, pair.name_b)
    genes = sorted(
        {*mined, *(gene for gene in (reference.genes() if all_genes_of else ()) if gene.tax_id in all_genes_of)}
    )
    names = {gene: _own_names(reference, candidates, gene, mined.get(gene, ())) for gene in genes}
    owners = Counter(key for found in names.values() for key in set(map(name_key, found)))
    for gene, found in names.items():
        if len(kept := [name for name in found if owners[name_key(name)] == 1]) > 1:
            yield gene, kept


def write_solr(rules: Rules, output: TextIO) -> None:
    for gene, names in rules:
        output.write(f"# NCBI Gene {gene.id}\n{_rule(names)}\n")


def write_elasticsearch(rules: Rules, output: TextIO) -> None:
    """The body of a request that puts a synonyms set."""
    rules = list(rules)
    if len(rules) > _MAX_ELASTICSEARCH_RULES:
        raise InputError(
            f"{len(rules):,} rules are more than the {_MAX_ELASTICSEARCH_RULES:,} that an Elasticsearch synonyms set "
            "takes; export the solr format, which Elasticsearch reads as a file (synonyms_path)"
        )
    output.write('{"synonyms_set": [')
    for number, (gene, names) in enumerate(rules):
        output.write(f"{',' * bool(number)}\n{json.dumps({'id': f'gene-{gene.id}', 'synonyms': _rule(names)})}")
    output.write("\n]}\n")


def _own_names(reference: Reference, candidates: Candidates, gene: Gene, mined: Iterable[str]) -> list[str]:
    """A name that the reference shares out goes only to the gene whose approved symbol it is."""
    listed = (*reference.names(gene), *candidates.added_names(gene))
    names: dict[str, str] = {}
    for name in (gene.symbol, *(found.text for found in listed), *mined):
        rivals = [
            kind
            for _, kind, _, owner in reference.find(name)
            if owner != gene and (not isinstance(owner, Gene) or owner.tax_id == gene.tax_id)
        ]
        is_own = not rivals or (name == gene.symbol and NameKind.SYMBOL not in rivals)
        is_blocked = candidates.is_blocked(name, ANY_GENE) or candidates.is_blocked(name, gene.id)
        if is_own and not is_blocked and len(name_key(name)) >= _MIN_KEY_LENGTH:
            # Lucene drops subscripts, which would turn "C5a₂ receptor" into another gene's name.
            plain = " ".join(unicodedata.normalize("NFKC", name).split())
            names.setdefault(plain.lower(), plain)
    return list(names.values())


def _rule(names: list[str]) -> str:
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", name) for name in names)
