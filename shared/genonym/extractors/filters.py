"""Turns away neighbouring names that are related but not the same: mutants, fragments, siblings and fusions."""

import re
from functools import lru_cache

from genonym.passage import Passage
from genonym.records import Mention
from genonym.text.definitions import Span
from genonym.text.names import name_key

MAX_NAME_LENGTH = 150

_RESIDUE = "(?:Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val|Ter)"
_VARIANT = re.compile(
    rf"""^(?:p\.?)?[ACDEFGHIKLMNPQRSTVWY]\d{{2,4}}[ACDEFGHIKLMNPQRSTVWYX*]$
       | {_RESIDUE}-?\d{{2,}} | \brs\d{{3,}} | ^[cgpm]\.\s?\w | \d[ACGT]>[ACGT] | [+-]/[+-] | fl/fl | flox | Δ
       | ^(?:NM|NP|NG|XM|OMIM|MIM|EC|NCT|HGNC|PDB|ENSG)[\s_:#]*\d | ^\d+[pq]\d | ^[\d\W]+$ | ^[\d.]+[\s-]?kDa?$
       | (?:KO|-null|-Cre|-WT|-/-)$""",
    re.VERBOSE,
)
_SEVERAL_NAMES = re.compile(r"\d[A-Za-z]?/-?\d|\d(?:,| and| or) -?\d|[αβγ]/[αβγδ]|(?:alpha|beta)/(?:beta|gamma)")
_NUMBER = re.compile(r"\d+")
_JOINT_THING = re.compile(
    r"[)\]]?[ -](?:fusion|chimer|complex|heterodimer|dimer|axis|ratio|pathway|signal|cascade|interaction|double|system)"
)
_OPENS_BRACKET = re.compile(r"\s?[(\[]\s?")
_ENDS_ITEM = re.compile(r"\s?[)\],;/]| or | (?:gene|protein)[)\]]| in (?:human|mice|mammals|yeast)")
_JOINED = re.compile(r"\s?[/:‐‑–-]\s?")


def may_be_synonyms(passage: Passage, first: Span, second: Span) -> bool:
    name_a, name_b = passage.name(first), passage.name(second)
    return (
        _is_one_name(name_a)
        and _is_one_name(name_b)
        and not _are_relatives(name_key(name_a), name_key(name_b))
        and not _is_part_of_long_form(passage, first, second)
        and not (
            _JOINED.fullmatch(passage.text, first.end, second.start) and _JOINT_THING.match(passage.text, second.end)
        )
    )


def may_stand_for_each_other(passage: Passage, first: Mention, second: Mention) -> bool:
    """Further doubts where no cue vouches for a pair, and only brackets or a slash join it."""
    if passage.long_forms.get(second.start) == (first.start, first.end):
        return True
    # A class and one of its members: "a demethylase (PHF8)".
    if first.type is not second.type:
        return False
    # The bracket goes on about something else: "(LanM enzymes)", "(IbpA and IbpB)".
    is_bracketed = _OPENS_BRACKET.fullmatch(passage.text, first.end, second.start)
    return not is_bracketed or bool(_ENDS_ITEM.match(passage.text, second.end))


@lru_cache(maxsize=1 << 12)
def _is_one_name(name: str) -> bool:
    is_sized = len(name_key(name)) > 1 and len(name) <= MAX_NAME_LENGTH
    return is_sized and not _VARIANT.search(name) and not _SEVERAL_NAMES.search(name)


def _are_relatives(key_a: str, key_b: str) -> bool:
    """The same name, siblings (CDK4, CDK6), or a name and a piece of it (SLX4, SLX4-N)."""
    short, long = sorted((key_a, key_b), key=len)
    if _NUMBER.sub("0", short) == _NUMBER.sub("0", long):
        return True
    if short[:-1] == long[:-1] and len(short) > 3:
        return True
    return long.startswith(short) and short[-1].isdigit() and len(long) - len(short) <= 4


def _is_part_of_long_form(passage: Passage, first: Span, second: Span) -> bool:
    """In "inhibitor of activated STAT1 (PIAS1)", PIAS1 names the whole phrase and not STAT1."""
    for short, other in ((second, first), (first, second)):
        long = passage.long_forms.get(short.start)
        if long and long != other and long.start < other.end and other.start < long.end:
            return True
    return False
