"""Which species a document, or one name in it, is about."""

import re
from collections import Counter

from genonym.records import Document
from genonym.reference.species import HUMAN, SPECIES

_TITLE_WEIGHT = 3
_SPECIES_OF_WORD = {
    spelling: species.tax_id
    for species in SPECIES
    for word in species.words
    for spelling in (word, word[0].upper() + word[1:])
}
_LONGEST_WORD = max(map(len, _SPECIES_OF_WORD))
_WORDS = "|".join(map(re.escape, sorted(_SPECIES_OF_WORD, key=len, reverse=True)))
_SPECIES_WORD = re.compile(
    rf"\b(?:{_WORDS})\b(?![ -](?i:two|2|one|serum|monoclonal|polyclonal|anti|ash|double minute))"
)
_SPECIES_BEFORE = re.compile(rf"\b({_WORDS}) $")


def document_species(document: Document) -> int:
    """The species named most often, with the title counting more; human where none is named."""
    votes: Counter[int] = Counter()
    for word in _SPECIES_WORD.finditer(document.text):
        votes[_SPECIES_OF_WORD[word[0]]] += _TITLE_WEIGHT if word.start() < len(document.title) else 1
    return max(votes, key=lambda species: (votes[species], species == HUMAN), default=HUMAN)


def stated_species(text: str, start: int) -> int | None:
    """The species named right before the name at `start`, as in "mouse Tcf7"."""
    word = _SPECIES_BEFORE.search(text, max(0, start - _LONGEST_WORD - 1), start)
    return _SPECIES_OF_WORD[word[1]] if word else None
