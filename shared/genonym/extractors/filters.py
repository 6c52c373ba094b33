"""Turns away neighbouring names that are related but not the same: mutants, fragments, siblings and fusions."""

import re
from functools import lru_cache

from genonym.passage import Passage
from genonym.text.definitions import Span
from genonym.text.names import name_key

MAX_NAME_LENGTH = 150

_RESIDUE = "(?:Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val|Ter)"
_MUTANT = rf"""(?:^|^p\.?|(?<=[a-z\d][a-z\d(-]))[ACDEFGHIKLMNPQRSTVWY]\d{{2,4}}[ACDEFGHIKLMNPQRSTVWYX*]\)?$
    | {_RESIDUE}-?\d{{2,}} | \brs\d{{3,}} | ^[cgpm]\.\s?\w | \d[ACGT]>[ACGT] | [+−-]/[+−-] | fl/fl | flox | Δ
    | (?:KO|-null|-Cre|-WT)$ | ^H[1-4][AB]?[KRSTY]\d | ^tm[A-Z\d] | \dfl$"""
_CONSTRUCT = r"""(?i:flag)$ | .(?:GFP|YFP|-Fc|-HA|-luc)$ | ^(?:E?[GY]FP|GST|FLAG|Flag|HA)-. | \(\d+[-–]\d+\)
    | ^[AC-IK-NP-TVWY]{11,}$ | ^[ACGTU]{7,}$ | \d–\w?\d+$"""
_IDENTIFIER = r"""^(?:NM|NP|NG|XM|OMIM|MIM|EC|NCT|HGNC|PDB|EMDB?|ENSG|RRID)[\s_:#-]*\d
    | ^[OPQ]\d[A-Z\d]{3}\d$ | ^[A-Z]{1,3}\d{5,6}(?:\.\d)?$ | ^TRCN\d | ^RP\d+-\d+[A-Z]\d+$"""
_MEASURE = r"^\d+[pq]\d | ^[\d\W]+$ | ^[\d.]+[\s-]?kDa?$"
_NO_NAME = re.compile("|".join((_MUTANT, _CONSTRUCT, _IDENTIFIER, _MEASURE)), re.VERBOSE)
_SEVERAL_NAMES = re.compile(r"\d[A-Za-z]?/-?\d|\d(?:,| and| or) -?\d|[αβγ]/[αβγδ]|(?:alpha|beta)/(?:beta|gamma)")
_NUMBER = re.compile(r"\d+")
_JOINT_THING = re.compile(
    r"[)\]]?[ -](?:fusion|chimer|complex|heterodimer|dimer|axis|ratio|pathway|signal|cascade|interaction|double|system)"
)
_BARE_BRACKET = re.compile(r" ?\(")
_REAGENTS = re.compile(
    r"[Aa]ntibodies|mAbs|\bclones?:|conjugate|\bFITC|\bPE-|#\s?\d|Bio[Ll]egend|[Bb]iosciences?|Pharmingen"
)
_TREATMENTS = re.compile(r"inhibitor|gonist|blocker|treat|stimulat")
_PRODUCT_CODE = re.compile(r"(?!ZNF|TMEM|CCDC|GPR|FAM|CEP|NUP|RNF|HSP|CD|KIAA)[A-Z]{2,4}[- ]?\d{3,}[A-Za-z]?")
_APPROVED_SHAPE = re.compile(r"[A-Za-z]{3,}-?\d?[A-Za-z]?")
_JOINED = re.compile(r"\s?[/:‐‑–-]\s?")


def may_be_synonyms(passage: Passage, first: Span, second: Span) -> bool:
    name_a, name_b = passage.name(first), passage.name(second)
    return (
        _is_one_name(name_a)
        and _is_one_name(name_b)
        and not _are_relatives(name_key(name_a), name_key(name_b))
        and not (
            _JOINED.fullmatch(passage.text, first.end, second.start) and _JOINT_THING.match(passage.text, second.end)
        )
    )


@lru_cache(maxsize=1 << 12)
def _is_one_name(name: str) -> bool:
    is_sized = len(name_key(name)) > 1 and len(name) <= MAX_NAME_LENGTH
    return is_sized and not _NO_NAME.search(name) and not _SEVERAL_NAMES.search(name)


def _are_relatives(key_a: str, key_b: str) -> bool:
    """The same name, siblings (CDK4, CDK6), or a name and a piece of it (SLX4, SLX4-N)."""
    short, long = sorted((key_a, key_b), key=len)
    if _NUMBER.sub("0", short) == _NUMBER.sub("0", long):
        return True
    if short[:-1] == long[:-1] and len(short) > 3:
        return True
    return long.startswith(short) and short[-1].isdigit() and len(long) - len(short) <= 4


def is_reagent(passage: Passage, first: Span, second: Span) -> bool:
    """Where a sentence lists antibodies or drugs, a bare bracket after a gene holds the product: "CD25 (PC61)"."""
    if not _BARE_BRACKET.fullmatch(passage.text, first.end, second.start) or " " in passage.name(second):
        return False
    start, end = passage.sentences.span(first.start, second.end)
    if _PRODUCT_CODE.fullmatch(passage.name(second)) and _TREATMENTS.search(passage.text, start, end):
        return True
    return bool(_REAGENTS.search(passage.text, start, end) and not _APPROVED_SHAPE.fullmatch(passage.name(second)))


def is_in_definition(passage: Passage, first: Span, second: Span) -> bool:
    """Whether one is a short form and the other its long form, or a part: "inhibitor of activated STAT1 (PIAS1)"."""
    for short, other in ((second, first), (first, second)):
        long = passage.long_forms.get(short.start)
        if long and long.start < other.end and other.start < long.end:
            return True
    return False
