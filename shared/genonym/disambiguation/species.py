"""Which species a document names, and what speaks for each of them at one mention."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from math import log1p
from typing import NamedTuple

from genonym.disambiguation.ranker import Row, as_row
from genonym.passage import Passage
from genonym.records import Mention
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
    r"|Xenopus (?:laevis )?oocyte|(?<=ssed in E. )coli|(?<=ssed in Escherichia )coli|insect cell|MDA(?![- ]?MB)"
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
_TOPICS = [
    frozenset(words.split())
    for words in (
        b"cloned cloning Cloning cDNA cDNAs amino homolog homologs homologue homologues ortholog orthologs orthologue",
        b"knockout deficient null transgenic KO",
        b"oocytes transfected",
    )
]
_CASE_ROWS = [as_row(*(case == other for other in range(len(_CASES)))) for case in range(len(_CASES) + 1)]
_CAPITALS, _CAPITALISED = range(2)
_ADJACENT = 2
_NEAR = 30
_MAX_SPECIES = 5


class Place(NamedTuple):
    """All that matters of one mention: its letter case, its prefix's species, and the species named around it."""

    case: int
    prefix: int | None
    adjacent: int | None
    near: int | None
    previous: int | None
    in_sentence: frozenset[int]


class SpeciesSigns:
    """`candidates` are human, which needs no naming, and those that words or the names' spelling point to most."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._signs = sorted(sign for word in _KEYWORDS & passage.distinct_words for sign in self._find(word))
        named = [species for _, _, species, _ in self._signs]
        ranked = sorted(set(named), key=lambda species: (-named.count(species), species))
        self._cases = [_read_spelling(name)[0] for name in passage.names]
        is_spelled_as_in_mice = self._cases.count(_CAPITALISED) > max(self._cases.count(_CAPITALS), 2)
        self.candidates = list(dict.fromkeys((HUMAN, *ranked[:_MAX_SPECIES], *[MOUSE] * is_spelled_as_in_mice)))

    def places(self, mentions: Sequence[Mention]) -> list[Place]:
        sentences, signs = self._passage.sentences, self._signs
        starts, in_sentence = [sign[0] for sign in signs], defaultdict[int, frozenset[int]](frozenset)
        for start, _, species, _ in signs:
            in_sentence[sentences.number(start)] |= {species}
        places = []
        for mention in mentions:
            sentence, following = sentences.number(mention.start), bisect_right(starts, mention.start)
            previous = near = adjacent = None
            if following:
                _, end, previous, _ = signs[following - 1]
                if mention.start - end <= _NEAR and sentences.number(end - 1) == sentence:
                    near, adjacent = previous, previous if mention.start - end <= _ADJACENT else None
            places.append(Place._make(_read_spelling(mention.text) + (adjacent, near, previous, in_sentence[sentence])))
        return places

    def row(self, place: Place, species: int) -> Row:
        agreement = {None: 0.0, species: 1.0}.get
        return self._rows[species] + _CASE_ROWS[place.case] + as_row(
            agreement(place.prefix, -1.0), agreement(place.adjacent, -1.0),
            agreement(place.near, -1.0), agreement(place.previous, -1.0),
            species in place.in_sentence, len(place.in_sentence) > (species in place.in_sentence),
        )  # fmt: skip

    def _find(self, keyword: bytes) -> list[tuple[int, int, int, Sign]]:
        text, (species, sign) = self._passage.text, _SIGNS[keyword]
        return [
            (start, end, FISSION_YEAST if text.endswith("ission ", 0, start) else species, sign)
            for start, end in map(re.Match.span, _word_pattern(keyword).finditer(text))
            if not (text[start - 1 : start].isalpha() or _FALSE_FRIEND.match(text, start))
        ]

    @cached_property
    def _rows(self) -> dict[int, Row]:
        words, names = self._passage.distinct_words, len(self._cases)
        shared = as_row(
            *(self._cases.count(case) / (names + 1) for case in range(len(_CASES))),
            *(log1p(len(self.candidates)), not self._signs, log1p(names)),
            *(log1p(len(topic & words)) for topic in _TOPICS),
        )
        return {species: self._document_row(species) + shared for species in self.candidates}

    def _document_row(self, species: int) -> Row:
        title_end = len(self._passage.document.title) if self._passage.document.abstract else 0
        # Names, hints and signs in the title: of this species, and then of the others.
        counts = [0] * 6
        for start, _, named, sign in self._signs:
            offset = 0 if named == species else 3
            counts[offset + sign] += 1
            counts[offset + 2] += start < title_end
        return as_row(
            *map(log1p, counts),
            (counts[0] + counts[1] + 0.5 * (species == HUMAN)) / (len(self._signs) + 0.5),
            *(bool(self._signs) and self._signs[end][2] == species for end in (0, -1)),
            *(species == known for known in (HUMAN, MOUSE, RAT, OTHER_ORGANISM)),
            species in VERTEBRATES,
        )


@lru_cache(maxsize=1 << 13)
def _read_spelling(name: str) -> tuple[int, int | None]:
    prefix = _PREFIX.match(name)
    case = next((number for number, pattern in enumerate(_CASES) if pattern.fullmatch(name)), len(_CASES))
    return case, _PREFIXES[prefix[1]] if prefix else None


@cache
def _word_pattern(word: bytes) -> re.Pattern[str]:
    return re.compile(rf"{word.decode()}\b")
