"""Tells when a name is only a part of the phrase that a cue such as "also known as" refers to."""

import re

from genonym.passage import Passage
from genonym.text.definitions import Span

_REACH = 60
_PART_OF_PHRASE = re.compile(
    r"""\b(?:receptors?|ligands?|inhibitors?|antagonists?|agonists?|homolog(?:ue)?s?|ortholog(?:ue)?s?|paralog(?:ue)?s?
        |isoforms?|variants?|forms?|fragments?|residues|domains?|regions?|terminus|subunits?|targets?|substrates?
        |partners?|regulators?|activators?|components?|members?|mutants?|products?|analog(?:ue)?s?|antibod(?:y|ies)
        |derivatives?|attachment|portion|version|effectors?|upstream|downstream|related|similar|homologous|homology)
        (?:\ \w+)?\ (?:of|for|to|against)\ (?:the\ )?(?:\w+\ )?$
      | \b(?:interact\w*|associat\w+|binds?|binding)\ (?:with\ |to\ )?$""",
    re.VERBOSE,
)
_COLLECTIVE = re.compile(
    r"\b(?:complex|dimer|heterodimer|trimer|fusion|combination|between|composed|consisting)\b[^,;.]*$"
)
_APPOSITION = re.compile(r", (?:the|an?) (?:[\w-]+ ){0,2}$")


def is_part_of_phrase(passage: Passage, name: Span) -> bool:
    """As in "a homolog of X" and "the receptor for X"."""
    return bool(_search_before(_PART_OF_PHRASE, passage, name.start))


def described_name(passage: Passage, name: Span) -> Span | None:
    """The A of "A, the receptor for B", given B."""
    phrase = _search_before(_PART_OF_PHRASE, passage, name.start)
    apposition = phrase and _search_before(_APPOSITION, passage, phrase.start())
    mention = passage.mention_ending.get(apposition.start()) if apposition else None
    return Span(mention.start, mention.end) if mention else None


def is_in_collective(passage: Passage, name: Span) -> bool:
    """As in "a dimer of X and Y"."""
    return bool(_search_before(_COLLECTIVE, passage, name.start))


def _search_before(pattern: re.Pattern[str], passage: Passage, end: int) -> re.Match[str] | None:
    return pattern.search(passage.text, max(0, end - _REACH), end)
