"""Which species a document, or one name in it, is about."""

from genonym.passage import Passage
from genonym.reference.species import FISSION_YEAST, HUMAN, SPECIES
from genonym.text.tokens import rough_words

# Stands for every organism that the reference cannot hold.
OTHER_ORGANISM = 0

_TITLE_BONUS = 2
# Articles on human genes mention germs and food in passing, so it takes more than one such word.
_OTHER_ORGANISM_HANDICAP = 1.5
_OTHER_ORGANISM_WORDS = frozenset(
    "bacteria bacterium proteobacteria archaea Bacillus Mycobacterium Pseudomonas Salmonella "
    "Staphylococcus Streptococcus Streptomyces Vibrio Klebsiella Aspergillus Candida Fusarium Plasmodium "
    "Trypanosoma Leishmania fungus fungi plant plants seedlings cultivar cultivars wheat maize tomato "
    "potato soybean barley cotton algae fish teleost teleosts carp salmon trout tilapia catfish shrimp "
    "crab oyster oysters insect insects larvae mosquito mosquitoes moth beetle silkworm bees goat goats "
    "horse horses duck ducks".split()
)
_WORDS_BY_SPECIES = {species.tax_id: species.words for species in SPECIES} | {
    OTHER_ORGANISM: tuple(_OTHER_ORGANISM_WORDS)
}
_SPECIES_OF_WORD = {
    spelling: tax_id
    for tax_id, words in _WORDS_BY_SPECIES.items()
    for word in words
    for spelling in (word, word[0].upper() + word[1:])
}
_KEYWORDS = frozenset(word.encode() for word in _SPECIES_OF_WORD)
_LONGEST_WORD = max(map(len, _SPECIES_OF_WORD))
# Laboratory tools and gene names that hold a species' word without being about it.
_FALSE_FRIENDS = {
    "yeast": ("yeast two", "yeast 2", "yeast one", "fission yeast"),
    "Yeast": ("Yeast two",),
    "bovine": ("bovine serum",),
    "coli": ("polyposis coli",),
    "mouse": ("mouse monoclonal", "mouse anti", "mouse double minute"),
    "murine": ("murine monoclonal", "murine double minute"),
    "rabbit": ("rabbit polyclonal", "rabbit anti"),
    "goat": ("goat anti",),
}


def document_species(passage: Passage) -> int:
    """The species named most often, with the title counting more; human where none is named."""
    document = passage.document
    votes = {HUMAN: 0.0, OTHER_ORGANISM: -_OTHER_ORGANISM_HANDICAP}
    title_words = rough_words(document.title) if document.abstract else []
    for text, words, weight in ((document.title, title_words, _TITLE_BONUS), (passage.text, passage.words, 1)):
        for keyword in sorted(_KEYWORDS.intersection(words)):
            word = keyword.decode()
            count = words.count(keyword) - sum(map(text.count, _FALSE_FRIENDS.get(word, ())))
            votes[_SPECIES_OF_WORD[word]] = votes.get(_SPECIES_OF_WORD[word], 0.0) + weight * count
    votes[FISSION_YEAST] = votes.get(FISSION_YEAST, 0.0) + passage.text.count("fission yeast")
    return max(votes, key=lambda species: (votes[species], species == HUMAN, species != OTHER_ORGANISM))


def stated_species(text: str, start: int) -> int | None:
    """The species named right before the name at `start`, as in "mouse Tcf7"."""
    before = text[max(0, start - _LONGEST_WORD - 2) : start].rsplit(" ", 2)
    return _SPECIES_OF_WORD.get(before[-2]) if len(before) > 1 and not before[-1] else None
