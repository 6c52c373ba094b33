"""The species that Genonym knows by name."""

from collections.abc import Iterable
from dataclasses import dataclass

from genonym.errors import InputError

HUMAN = 9606
MOUSE = 10090
RAT = 10116
FISSION_YEAST = 4896
VERTEBRATES = frozenset((HUMAN, MOUSE, RAT, 7955, 8364, 9031, 9544, 9615, 9823, 9913, 9940, 9986))

# NCBI files the genes of the two yeasts under their reference strains; HomoloGene and authors name the species.
_SPECIES_OF_STRAIN = {559292: 4932, 284812: FISSION_YEAST}


@dataclass(frozen=True, slots=True)
class Species:
    """`words` are what authors call it; `gene_info` is its file under NCBI's GENE_INFO folder."""

    tax_id: int
    name: str
    words: tuple[str, ...]
    gene_info: str | None = None


SPECIES = (
    Species(HUMAN, "human", ("human", "humans", "sapiens"), "Mammalia/Homo_sapiens"),
    Species(MOUSE, "mouse", ("mouse", "mice", "murine"), "Mammalia/Mus_musculus"),
    Species(RAT, "rat", ("rat", "rats"), "Mammalia/Rattus_norvegicus"),
    Species(7955, "zebrafish", ("zebrafish", "rerio"), "Non-mammalian_vertebrates/Danio_rerio"),
    Species(7227, "fly", ("Drosophila", "drosophila", "fly", "flies"), "Invertebrates/Drosophila_melanogaster"),
    Species(6239, "worm", ("elegans",), "Invertebrates/Caenorhabditis_elegans"),
    Species(4932, "yeast", ("yeast", "cerevisiae"), "Fungi/Saccharomyces_cerevisiae"),
    Species(3702, "arabidopsis", ("Arabidopsis", "thaliana"), "Plants/Arabidopsis_thaliana"),
    Species(9031, "chicken", ("chicken", "chickens", "chick", "broilers"), "Non-mammalian_vertebrates/Gallus_gallus"),
    Species(9913, "cow", ("bovine", "cattle", "cows", "calves"), "Mammalia/Bos_taurus"),
    Species(9823, "pig", ("porcine", "pig", "pigs", "piglets", "swine"), "Mammalia/Sus_scrofa"),
    Species(9615, "dog", ("canine", "dog", "dogs"), "Mammalia/Canis_familiaris"),
    Species(8364, "frog", ("Xenopus",)),
    Species(FISSION_YEAST, "fission yeast", ("pombe",)),
    Species(4530, "rice", ("rice", "Oryza")),
    Species(9544, "macaque", ("macaque", "macaques", "rhesus")),
    Species(9986, "rabbit", ("rabbit", "rabbits")),
    Species(9940, "sheep", ("sheep", "ovine", "ewes")),
    Species(562, "E. coli", ("coli",)),
)


def species_of(tax_id: int) -> int:
    return _SPECIES_OF_STRAIN.get(tax_id, tax_id)


def species_name(tax_id: int) -> str:
    return next((species.name for species in SPECIES if species.tax_id == tax_id), f"taxon {tax_id}")


def parse_species(name: str) -> int:
    """The taxonomy ID for a name such as "mouse", or for the ID itself."""
    if name.strip().isdecimal():
        return species_of(int(name))
    for species in SPECIES:
        if species.name.lower() == name.strip().lower():
            return species.tax_id
    names = ", ".join(species.name for species in SPECIES)
    raise InputError(f"unknown species {name!r}; give an NCBI taxonomy ID or one of: {names}")


def parse_species_list(lists: Iterable[str]) -> tuple[int, ...]:
    """Each item may name several, separated by commas."""
    return tuple(dict.fromkeys(parse_species(name) for listed in lists for name in listed.split(",")))
