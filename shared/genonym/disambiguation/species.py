"""Which species a document names, and what speaks for each of them at one mention."""

import re
from bisect import bisect_left
from collections import Counter
from enum import IntEnum
from functools import cache, lru_cache
from math import log1p
from typing import NamedTuple

from genonym.disambiguation.ranker import Row
from genonym.passage import Passage
from genonym.reference.species import FISSION_YEAST, HUMAN, MOUSE, RAT, SPECIES, VERTEBRATES

# Stands for every organism that the reference cannot hold.
OTHER_ORGANISM = 0


class Sign(IntEnum):
    NAME = 0
    # People, strains and cell lines.
    HINT = 1


_OTHER_ORGANISM_WORDS = """bacteria bacterium proteobacteria archaea Bacillus Mycobacterium Pseudomonas Salmonella
    Staphylococcus Streptococcus Streptomyces Vibrio Klebsiella Aspergillus Candida Fusarium Plasmodium Trypanosoma
    Leishmania fungus fungi plant plants seedlings cultivar cultivars wheat maize tomato potato soybean barley cotton
    algae fish teleost teleosts carp salmon trout tilapia catfish shrimp crab oyster oysters insect insects larvae
    mosquito mosquitoes moth beetle silkworm bees goat goats horse horses duck ducks Yersinia Brucella Neurospora
    Dictyostelium Chlamydomonas Toxoplasma Helicobacter Listeria tobacco floral flowering meningococcal"""
_HINTS = {
    HUMAN: """patient patients women men children proband probands infants volunteers participants cohort HeLa HEK293
        HEK293T 293T MCF MCF7 MDA HepG2 Huh7 A549 H1299 HUVEC HUVECs THP Jurkat K562 U937 HL60 HCT116 HT29 SW480 Caco
        SY5Y LNCaP DU145 U2OS U87 HaCaT SKOV3 PBMC PBMCs hESCs hMSCs xenograft xenografts""",
    MOUSE: """C57BL BALB 3T3 NIH3T3 MEF MEFs RAW264 C2C12 MC3T3 B16 BV2 Neuro2a MIN6 4T1 ATDC5 knockout littermates
        BMDMs mESCs Cre""",
    RAT: "Wistar Dawley PC12 H9c2 H9C2 SHR",
}
_SIGNS = {
    spelling.encode(): (tax_id, sign)
    for tax_id, sign, words in (
        *((species.tax_id, Sign.NAME, species.words) for species in SPECIES),
        (OTHER_ORGANISM, Sign.NAME, _OTHER_ORGANISM_WORDS.split()),
        *((tax_id, Sign.HINT, words.split()) for tax_id, words in _HINTS.items()),
    )
    for word in words
    for spelling in (word, word[0].upper() + word[1:])
}
_KEYWORDS = frozenset(_SIGNS)
# Laboratory tools and gene names that hold a species' word without being about it.
_FALSE_FRIEND = re.compile(
    r"(?i)yeast[ -](?:two|2|one)|bovine serum|(?<=polyposis )coli|(?:mouse|murine) (?:monoclonal|anti|double minute)"
    r"|rabbit (?:polyclonal|anti)|goat anti|human (?:immunodeficiency|papilloma|epidermal growth|leukocyte antigen)"
)
_PREFIX = re.compile(r"(h|hu|m|r|d|x|y|z|At|Sc)-?(?=[A-Z].)")
_PREFIXES = {
    "h": HUMAN,
    "hu": HUMAN,
    "m": MOUSE,
    "r": RAT,
    "d": 7227,
    "x": 8364,
    "y": 4932,
    "z": 7955,
    "At": 3702,
    "Sc": 4932,
}
_CASES = (re.compile(r"[^a-z]{3,}"), re.compile(r"[A-Z][a-z]{1,4}-?(?:\d\w*)?"), re.compile(r"[a-z]{2,5}-?\d\w*"))
# Papers that describe a new gene treat species otherwise than those that knock one out.
_TOPICS = tuple(
    map(re.compile, ("clon(?:ed|ing)|cDNA|amino acid|homolog|ortholog", "-/-|knockout|deficient", "oocytes"))
)
_CAPITALS, _CAPITALISED = range(2)
_ADJACENT = 2
_NEAR = 30
_MAX_SPECIES = 5


class Place(NamedTuple):
    """All that matters of one mention: its letter case, its prefix's species, and the species named around it."""

    case: int
    prefix: int | None
    adjacent: int | None = None
    near: int | None = None
    previous: int | None = None
    in_sentence: frozenset[int] = frozenset()


class SpeciesSigns:
    """`candidates` are human, which needs no naming, and those that words or the names' spelling point to most."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._signs = sorted(sign for word in _KEYWORDS.intersection(passage.words) for sign in self._find(word))
        self._counts = Counter(species for _, _, species, _ in self._signs)
        ranked = sorted(self._counts, key=lambda species: (-self._counts[species], species))
        self._cases = Counter(_read_spelling(name)[0] for name in passage.names)
        is_spelled_as_in_mice = self._cases[_CAPITALISED] > max(self._cases[_CAPITALS], 2)
        self.candidates = list(dict.fromkeys((HUMAN, *ranked[:_MAX_SPECIES], *[MOUSE] * is_spelled_as_in_mice)))
        self._rows = {species: self._document_row(species) for species in self.candidates}

    def share(self, species: int) -> float:
        """Of all signs of species, with human counting as half a sign more."""
        return (self._counts[species] + 0.5 * (species == HUMAN)) / (len(self._signs) + 0.5)

    def place(self, name: str, start: int) -> Place:
        case, prefix = _read_spelling(name)
        if len(self.candidates) == 1:
            return Place(case, prefix)
        following = bisect_left(self._signs, (start + 1,))
        first, last = self._passage.sentences.span(start, start + 1)
        around = self._signs[bisect_left(self._signs, (first,)) : bisect_left(self._signs, (last,))]
        in_sentence = frozenset(species for _, _, species, _ in around)
        if not following:
            return Place(case, prefix, in_sentence=in_sentence)
        _, end, previous, _ = self._signs[following - 1]
        adjacent, near = (previous if start - end <= reach and end > first else None for reach in (_ADJACENT, _NEAR))
        return Place(case, prefix, adjacent, near, previous, in_sentence)

    def row(self, place: Place, species: int) -> Row:
        return (
            *self._rows[species],
            *(float(place.case == case) for case in range(len(_CASES))),
            *(_agreement(other, species) for other in (place.prefix, place.adjacent, place.near, place.previous)),
            float(species in place.in_sentence),
            float(bool(place.in_sentence - {species})),
        )

    def _find(self, keyword: bytes) -> list[tuple[int, int, int, Sign]]:
        text, (species, sign) = self._passage.text, _SIGNS[keyword]
        return [
            (start, end, FISSION_YEAST if text.endswith("ission ", 0, start) else species, sign)
            for start, end in map(re.Match.span, _word_pattern(keyword).finditer(text))
            if not (text[start - 1 : start].isalpha() or _FALSE_FRIEND.match(text, start))
        ]

    def _document_row(self, species: int) -> Row:
        title_end = len(self._passage.document.title) if self._passage.document.abstract else 0
        counts = [0] * 6
        for start, _, named, sign in self._signs:
            offset = 0 if named == species else 3
            counts[offset + sign] += 1
            counts[offset + 2] += start < title_end
        return (
            *map(log1p, counts),
            self.share(species),
            *(float(bool(self._signs) and self._signs[end][2] == species) for end in (0, -1)),
            *(float(species == known) for known in (HUMAN, MOUSE, RAT, OTHER_ORGANISM)),
            float(species in VERTEBRATES),
            *(log1p(len(self.candidates)), float(not self._signs), log1p(len(self._passage.names))),
            *(log1p(len(pattern.findall(self._passage.text))) for pattern in _TOPICS),
            *(self._cases[case] / (len(self._passage.names) + 1) for case in range(len(_CASES))),
        )


@lru_cache(maxsize=1 << 15)
def _read_spelling(name: str) -> tuple[int, int | None]:
    prefix = _PREFIX.match(name)
    case = next((number for number, pattern in enumerate(_CASES) if pattern.fullmatch(name)), len(_CASES))
    return case, _PREFIXES[prefix[1]] if prefix else None


@cache
def _word_pattern(word: bytes) -> re.Pattern[str]:
    return re.compile(rf"{word.decode()}\b")


def _agreement(named: int | None, species: int) -> float:
    return 0.0 if named is None else 1.0 if named == species else -1.0
