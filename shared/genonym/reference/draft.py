"""Merges the databases' tables by Gene ID."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from genonym.errors import InputError
from genonym.reference.entries import NameKind, NameSource
from genonym.reference.species import HUMAN, species_of
from genonym.reference.tables import Table, TableKind
from genonym.reference.uniprot import ProteinFunction, protein_function

# Enhancers and silencers: tens of thousands of records that no author names as a gene.
_NOT_GENES = ("biological-region",)

Names = dict[str, tuple[NameKind, NameSource]]


@dataclass(slots=True)
class DraftGene:
    """`authority` decides whose symbol and description stand: HGNC's, then the newest file's."""

    tax_id: int
    symbol: str = ""
    description: str = ""
    authority: tuple[int, str] = (-1, "")
    names: Names = field(default_factory=dict)


class Draft:
    """A reference under construction. Tables may be added in any order."""

    def __init__(self, species: Collection[int] = ()) -> None:
        self.genes: dict[int, DraftGene] = {}
        self.articles: dict[int, array[int]] = defaultdict(lambda: array("I"))
        self.summaries: dict[int, str] = {}
        self.functions: list[ProteinFunction] = []
        self.homology_groups: dict[int, int] = {}
        self.family_names: dict[str, set[str]] = defaultdict(set)
        self.family_genes: dict[str, set[str]] = defaultdict(set)
        self.subfamilies: dict[str, set[str]] = defaultdict(set)
        self.famplex_gene_names: set[tuple[str, str, str]] = set()
        self.uniprot_genes: dict[str, set[int]] = defaultdict(set)
        self.described_species: set[int] = set()
        self.date = ""
        self._species = frozenset(species)

    def wants(self, tax_id: int) -> bool:
        return not self._species or species_of(tax_id) in self._species

    def add_table(self, table: Table) -> None:
        add, extra_columns = self._adders()[table.kind]
        for number, cells in table.select(*table.kind.value, *extra_columns):
            try:
                add(*cells)
            except (ValueError, OverflowError) as error:
                raise InputError(f"{table.name}: line {number}: an ID is not a whole number") from error

    def describe(
        self, gene_id: int, tax_id: int, symbol: str, description: str, authority: tuple[int, str]
    ) -> DraftGene:
        gene = self.genes.setdefault(gene_id, DraftGene(species_of(tax_id)))
        if (authority, symbol, description) > (gene.authority, gene.symbol, gene.description):
            gene.symbol, gene.description, gene.authority = symbol, description, authority
        return gene

    def _adders(self) -> dict[TableKind, tuple[Callable[..., None], tuple[str, ...]]]:
        return {
            TableKind.GENE_INFO: (
                self._add_gene_info,
                (
                    "typeofgene",
                    "symbolfromnomenclatureauthority",
                    "fullnamefromnomenclatureauthority",
                    "otherdesignations",
                    "modificationdate",
                ),
            ),
            TableKind.HGNC: (
                self._add_hgnc,
                ("aliassymbol", "aliasname", "prevsymbol", "prevname", "uniprotids", "datemodified"),
            ),
            TableKind.GENE2PUBMED: (self._add_article, ()),
            TableKind.SUMMARIES: (self._add_summary, ()),
            TableKind.UNIPROT: (self._add_function, ("geneid",)),
            TableKind.HOMOLOGENE: (self._add_homolog, ()),
            TableKind.FAMPLEX_RELATIONS: (self._add_family_member, ()),
            TableKind.FAMPLEX_NAMES: (self._add_famplex_name, ()),
        }

    def _add_gene_info(
        self,
        tax_id: str,
        gene_id: str,
        symbol: str,
        synonyms: str,
        description: str,
        gene_type: str,
        official_symbol: str,
        official_name: str,
        designations: str,
        modified: str,
    ) -> None:
        if not self.wants(int(tax_id)) or symbol == "NEWENTRY" or gene_type.lower() in _NOT_GENES:
            return
        gene = self.describe(int(gene_id), int(tax_id), official_symbol or symbol, description, (1, modified))
        self.described_species.add(gene.tax_id)
        self.date = max(self.date, modified)
        add_names(gene.names, NameKind.SYMBOL, NameSource.NCBI, [official_symbol or symbol])
        add_names(gene.names, NameKind.FULL_NAME, NameSource.NCBI, [description, official_name])
        add_names(gene.names, NameKind.ALIAS, NameSource.NCBI, [symbol, *synonyms.split("|")])
        add_names(gene.names, NameKind.DESIGNATION, NameSource.NCBI, designations.split("|"))

    def _add_hgnc(
        self,
        _hgnc_id: str,
        symbol: str,
        name: str,
        gene_id: str,
        alias_symbols: str,
        alias_names: str,
        previous_symbols: str,
        previous_names: str,
        uniprot_ids: str,
        modified: str,
    ) -> None:
        if not gene_id or not self.wants(HUMAN):
            return
        # An undated file is an extract of the current set, so it outranks dated rows.
        gene = self.describe(int(gene_id), HUMAN, symbol, name, (2, modified or "undated"))
        add_names(gene.names, NameKind.SYMBOL, NameSource.HGNC, [symbol])
        add_names(gene.names, NameKind.FULL_NAME, NameSource.HGNC, [name])
        add_names(gene.names, NameKind.PREVIOUS, NameSource.HGNC, f"{previous_symbols}|{previous_names}".split("|"))
        add_names(gene.names, NameKind.ALIAS, NameSource.HGNC, f"{alias_symbols}|{alias_names}".split("|"))
        for accession in filter(None, uniprot_ids.split("|")):
            self.uniprot_genes[accession].add(int(gene_id))

    def _add_article(self, tax_id: str, gene_id: str, pmid: str) -> None:
        if self.wants(int(tax_id)):
            self.articles[int(gene_id)].append(int(pmid))

    def _add_summary(self, tax_id: str, gene_id: str, summary: str) -> None:
        if self.wants(int(tax_id)):
            self.summaries[int(gene_id)] = max(summary, self.summaries.get(int(gene_id), ""), key=lambda s: (len(s), s))

    def _add_function(self, accession: str, text: str, gene_ids: str) -> None:
        self.functions.append(protein_function(accession, text, gene_ids))

    def _add_homolog(self, group: str, tax_id: str, gene_id: str, symbol: str) -> None:
        if gene_id.upper() in ("", "NA") or not self.wants(int(tax_id)):
            return
        self.homology_groups[int(gene_id)] = int(group)
        gene = self.describe(int(gene_id), int(tax_id), symbol, "", (0, ""))
        add_names(gene.names, NameKind.SYMBOL, NameSource.HOMOLOGENE, [symbol])

    def _add_family_member(self, namespace: str, member: str, _relation: str, _namespace: str, family: str) -> None:
        if namespace.upper() == "FPLX":
            self.subfamilies[family].add(member)
        elif namespace.upper() == "HGNC":
            self.family_genes[family].add(member)

    def _add_famplex_name(self, text: str, namespace: str, identifier: str) -> None:
        if namespace.upper() == "FPLX":
            self.family_names[identifier].add(text)
        else:
            self.famplex_gene_names.add((text, namespace.upper(), identifier))


def add_names(names: Names, kind: NameKind, source: NameSource, texts: list[str]) -> None:
    """A name that several databases list keeps its most official kind and all its sources."""
    for text in filter(None, map(str.strip, texts)):
        listed = names.get(text)
        names[text] = (min(kind, listed[0]), source | listed[1]) if listed else (kind, source)
