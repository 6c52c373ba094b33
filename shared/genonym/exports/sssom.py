"""Mined names as SSSOM, the Simple Standard for Sharing Ontological Mappings: from genes to literals."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from genonym import __version__
from genonym.curation import Review
from genonym.exports.tables import Row, write_tsv
from genonym.records import Status
from genonym.store.pair_queries import StoredPair

_HEADER = """\
# curie_map:
#   NCBIGene: https://www.ncbi.nlm.nih.gov/gene/
#   oboInOwl: http://www.geneontology.org/formats/oboInOwl#
#   semapv: https://w3id.org/semapv/vocab/
# mapping_set_id: urn:genonym:mined-names
# mapping_set_description: Names that articles give to genes.
# license: https://w3id.org/sssom/license/unspecified
"""
_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_label", "object_type"),
    *("mapping_justification", "confidence", "mapping_tool", "mapping_tool_version", "see_also", "comment"),
)


def write_sssom(pairs: Iterable[StoredPair], output: TextIO) -> None:
    """A row for each name of a gene, from its best pair. A rejected name is a negative mapping."""
    output.write(_HEADER)
    write_tsv(_COLUMNS, _rows(pairs), output)


def _rows(pairs: Iterable[StoredPair]) -> Iterator[Row]:
    seen = set()
    for pair in pairs:
        for name in (pair.name_a, pair.name_b):
            if (
                not pair.gene
                or pair.status is Status.CONFLICT
                or name == pair.gene.symbol
                or (pair.gene_id, name) in seen
            ):
                continue
            seen.add((pair.gene_id, name))
            review = pair.review if name == pair.new_name else Review.UNREVIEWED
            is_reviewed = review is not Review.UNREVIEWED
            pmids = (source.doc_id for source in pair.sources if source.doc_id.isdecimal())
            cells = (
                *(f"NCBIGene:{pair.gene.id}", pair.gene.symbol, "oboInOwl:hasExactSynonym"),
                *("Not" if is_reviewed and review is not Review.ACCEPTED else None, name, "rdfs literal"),
                "semapv:ManualMappingCuration" if is_reviewed else "semapv:CompositeMatching",
                *(1.0 if is_reviewed else pair.score, "Genonym", __version__),
                *("|".join(f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" for pmid in pmids), f"a {pair.status} pair"),
            )
            yield dict(zip(_COLUMNS, cells, strict=True))
